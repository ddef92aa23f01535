"""The way between the human's path and the object swings as wide as it must to miss everything."""

import numpy as np
from jaxtyping import Float

from spider_eig.hands.kinematics import Pose
from spider_eig.scenes.arm import Arm
from spider_eig.scenes.motion import glide
from spider_eig.search.anchored.stage import Stage
from spider_eig.vectors import unit

_WIDTHS = np.array([0, 0.03, 0.06, 0.1, 0.15, 0.22])
_CLEARANCE = 0.004
_CHECKS = 10


def detour(stage: Stage, arm: Arm, paths: Pose, begin: int, end: int) -> Float[np.ndarray, "steps grasps 3"]:
    """What to add to the wrist's position between two of the scene's steps. `paths` has a step axis first."""
    rows, count = stage.rows, paths.position.shape[1]
    swell = glide(rows, begin, begin + 0.4 * (end - begin)) - glide(rows, begin + 0.6 * (end - begin), end)
    inside = np.flatnonzero(swell > 0)
    if not len(inside):
        return np.zeros_like(paths.position)
    checked = inside[np.linspace(0, len(inside) - 1, _CHECKS).astype(int)]
    linkage = arm.kinematics(Pose(*(np.concatenate(part[checked]) for part in paths)))
    centres = arm.spheres.centres(linkage).reshape(_CHECKS, count, -1, 3)
    carried = stage.carried.take(checked)
    outward = unit((centres.mean(2) - stage.body.centred(carried).position[:, None]).mean(0))
    outward[:, 2] = np.abs(outward[:, 2]) + 0.7
    outward = unit(outward)
    others = [body.field(body.motion.take(rows[checked])) for body in stage.scene.bodies if body is not stage.body]
    widths, best = np.zeros(count), np.full(count, -np.inf)
    for width in _WIDTHS:
        moved = (centres + width * swell[checked, None, None, None] * outward[:, None]).reshape(_CHECKS, -1, 3)
        distances = [field(moved)[0] for field in (stage.body.field(carried), stage.scene.furniture.field, *others)]
        gaps = np.min(distances, 0).reshape(centres.shape[:3]) - arm.spheres.radii
        clearance = np.minimum(gaps.min(2) - _CLEARANCE, 0).sum(0)
        widths, best = np.where(clearance > best + 0.001, width, widths), np.maximum(best, clearance)
        if (best > -0.001).all():
            break
    return swell[:, None, None] * widths[:, None] * outward
