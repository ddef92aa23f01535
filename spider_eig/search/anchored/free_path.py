"""Where the arms go when they hold nothing: along the human's path, at a safe distance from everything."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Bool, Float
from scipy.ndimage import maximum_filter1d

from spider_eig.hands.kinematics import Pose
from spider_eig.scenes.arm import Arm
from spider_eig.scenes.following import keep_clear
from spider_eig.scenes.motion import STEP, smooth
from spider_eig.scenes.scene import Scene
from spider_eig.search.anchored.phases import Phases

_MARGIN, _LEAST_MARGIN = 0.015, 0.005
_RISES = np.arange(0, 0.3, 0.02)
_STRIDE = 4


def free_path(scene: Scene, holds: Sequence[Phases]) -> Float[np.ndarray, "steps nu"]:
    paths, rows = [], np.arange(len(scene.times))
    for arm in scene.arms:
        own = [phases for phases in holds if phases.hold.side == arm.hand.side]
        pose = keep_clear(arm.kinematics, arm.spheres, arm.wrist.pose(arm.path), scene.bodies, scene.furniture, _MARGIN)
        # Slow fingers take the shape for a grasp well ahead of it.
        for phases in reversed(own):
            motors = pose.motors[: phases.carry + 1]
            slack = 0.25 * STEP * arm.hand.speed_limits * np.maximum(phases.enter - rows[: len(motors), None], 0)
            motors[:] = np.clip(motors, motors[-1] - slack, motors[-1] + slack)
        followed = sum((phases.presence(rows) for phases in own), np.zeros(len(rows))) < 0.2
        pose.position[:, 2] += _rise(scene, arm, pose, followed)
        paths.append(arm.wrist.coordinates(pose))
    return np.hstack(paths)


def _rise(scene: Scene, arm: Arm, pose: Pose, followed: Bool[np.ndarray, " steps"]) -> Float[np.ndarray, " steps"]:
    """Where kinematics left the hand caught in something, it passes over it instead."""
    rise = np.zeros(len(followed))
    checked = np.flatnonzero(followed)[::_STRIDE]
    for rows in np.split(checked, range(256, len(checked), 256)) if len(checked) else []:
        centres = arm.spheres.centres(arm.kinematics(pose.take(rows)))
        for height in _RISES:
            rise[rows] = height
            fields = [scene.furniture.field, *(body.field(body.motion.take(rows)) for body in scene.bodies)]
            gaps = np.min([field(centres + np.array([0, 0, height]))[0] for field in fields], 0) - arm.spheres.radii
            caught = gaps.min(1) < _LEAST_MARGIN
            rows, centres = rows[caught], centres[caught]
            if not len(rows):
                break
    return smooth(maximum_filter1d(rise, 41, mode="nearest"), 8)
