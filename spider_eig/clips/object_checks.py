"""Do the objects, as sized and posed, make sense beside the hands and under gravity?

Each check measures the clip as it was read and as it would be under another convention. It objects only when the
first is poor and the second is good, and then it can name the option to pass.
"""

from dataclasses import replace

import numpy as np
import trimesh

from spider_eig.clips.carried import Carried, find_carried
from spider_eig.clips.clip import Clip
from spider_eig.clips.conventions import UP_AXES
from spider_eig.clips.fixes import METRES_PER_UNIT, ClipFixes
from spider_eig.clips.hand_checks import hand_span

HAND_SPAN_RANGE = (0.07, 0.35)
OBJECT_SIZE_RANGE = (0.005, 2.0)
MAX_MASS = 30.0
_MAX_DENSITY = 12_000
_USUAL_HAND_SPAN, _USUAL_OBJECT_SIZE = 0.16, 0.15
_TOUCHING, _NEAR = 0.012, 0.05
_MESH_SCALES = (0.001, 0.01, 0.0254, 0.1, 0.25, 0.5, 2, 4, 10, 100, 1000)
_UNIT_NAMES = {"cm": "centimetres", "mm": "millimetres", "in": "inches"}


def unit_fault(clip: Clip, fixes: ClipFixes) -> str | None:
    for span in map(hand_span, clip.hands.values()):
        if not HAND_SPAN_RANGE[0] < span < HAND_SPAN_RANGE[1]:
            raw = span / METRES_PER_UNIT[fixes.units]
            unit = min(METRES_PER_UNIT, key=lambda name: _ratio(raw * METRES_PER_UNIT[name], _USUAL_HAND_SPAN))
            remedy = f"The recording seems to be in {_UNIT_NAMES.get(unit, 'metres')}: pass --units {unit}."
            faults = [f"A hand is {span:.3g} m long.", remedy if unit != fixes.units else "Scale the clip to metres."]
            # The meshes are often in the same unit, and one message should settle both.
            if fault := _size_fault(clip.meshes[0], fixes):
                faults.append(f"Object 0 {fault}")
            return " ".join(faults)
    return None


def _size_fault(mesh: trimesh.Trimesh, fixes: ClipFixes) -> str | None:
    size = mesh.extents.max()
    if OBJECT_SIZE_RANGE[0] < size < OBJECT_SIZE_RANGE[1]:
        return None
    scale = min(
        (0.001, 0.01, 0.0254, 1, 100, 1000),
        key=lambda scale: _ratio(scale * size / fixes.mesh_scale, _USUAL_OBJECT_SIZE),
    )
    return f"is {size:.3g} m long, so its mesh is at another scale: pass --mesh-scale {scale:g}."


def _mass_fault(mesh: trimesh.Trimesh, mass: float) -> str | None:
    if mass <= min(MAX_MASS, _MAX_DENSITY * mesh.extents.clip(min=0.002).prod()):
        return None
    return (
        f"is {mesh.extents.max():.3g} m long and weighs {mass:g} kg. If that is in grams, pass --mass "
        f"{mass / 1000:g}. If the mesh is too small, pass --mesh-scale."
    )


def _ratio(first: float, second: float) -> float:
    return max(first, second) / max(min(first, second), 1e-12)


def object_fault(clip: Clip, fixes: ClipFixes) -> str | None:
    carried = {index: each for index in range(len(clip.meshes)) if (each := find_carried(clip, index))}
    for index, mesh in enumerate(clip.meshes):
        each = carried.get(index)
        if fault := (
            (each and _scale_fault(each, fixes))
            or _size_fault(mesh, fixes)
            or (each and (_quaternion_fault(each, fixes) or _distance_fault(each)))
            or (clip.masses and _mass_fault(mesh, clip.masses[index]))
        ):
            return f"Object {index} {fault}"
    return _up_fault(list(carried.values()), fixes) if carried else None


def _quaternion_fault(read: Carried, fixes: ClipFixes) -> str | None:
    order, columns = ("xyzw", [6, 3, 4, 5]) if fixes.quaternions == "wxyz" else ("wxyz", [4, 5, 6, 3])
    other = replace(read, pose=read.pose[:, [0, 1, 2, *columns]])
    now, then = (each.grip() + each.slip() for each in (read, other))
    # Standing straight only supports a reading that the hand already favours: it could also mean another up axis.
    if then < now and read.is_reached_for():
        now, then = (
            cost + 0.5 * each.lever(np.array(UP_AXES[fixes.up])) for cost, each in ((now, read), (then, other))
        )
    if now > 1.3 * then + 0.002 and other.grip() < 2.5 * _TOUCHING:
        return (
            f"follows the hand much better with its quaternions read as {'-'.join(order)}. Pass --quaternions {order}."
        )
    return None


def _scale_fault(read: Carried, fixes: ClipFixes) -> str | None:
    if (grip := read.grip()) < _TOUCHING:
        return None
    scale = min(_MESH_SCALES, key=read.grip)
    if read.grip(scale) > min(0.4 * grip, 0.011):
        return None
    return (
        f"is {grip:.2g} m from the fingertips while it moves, but would fit them at about {scale:g} times its size. "
        f"Its mesh seems to be at another scale: pass --mesh-scale {scale * fixes.mesh_scale:g}."
    )


def _distance_fault(read: Carried) -> str | None:
    if (gap := np.quantile(read.gaps(), 0.1)) < _NEAR:
        return None
    return (
        f"moves, but no hand comes near it: the gap is {gap:.3g} m. Hands and poses must share one world, unit "
        "(--units) and clock, the pose must go from mesh to world, and the mesh must be the tracked one (--mesh-scale)."
    )


def _up_fault(carried: list[Carried], fixes: ClipFixes) -> str | None:
    # Only an object that a hand walks up to, or leaves behind, shows where the table is.
    taken = [each for each in carried if each.is_reached_for()]
    taken = taken or [back for each in carried if (back := each.backwards()).is_reached_for()]
    if not taken:
        return None
    oddness = {
        axis: np.mean([_oddness(each, np.array(up), may_slide=axis == fixes.up) for each in taken])
        for axis, up in UP_AXES.items()
    }
    best = min(oddness, key=lambda axis: oddness[axis])
    if oddness[best] > 0.05 or oddness[fixes.up] < oddness[best] + 0.03:
        return None
    return f"The object seems to stand and be lifted with {best} up, not {fixes.up} up. Pass --up={best}."


def _oddness(read: Carried, up: np.ndarray, may_slide: bool) -> float:
    """In metres, how unlike taking an object from a table this is: it topples, sinks, or is not lifted."""
    frames = np.r_[0, read.moving]
    bottom = (read.skin.data @ (up @ read.rotation(frames)).T).min(0) + read.pose[frames, :3] @ up
    hand = min((hand[read.moving[0]] @ up).min() for hand in read.hands)
    travel = read.pose[:, :3] - read.pose[0, :3]
    distance = np.linalg.norm(travel, axis=1)
    departure = travel[np.argmax(distance >= min(0.06, distance.max()))]
    slides = may_slide and np.ptp(bottom) < 0.008
    rise = 1 if slides else departure @ up / np.linalg.norm(departure)
    sinking = bottom[0] - bottom.min() + max(0, bottom[0] - hand)
    return float(min(2 * read.lever(up), 0.03) + sinking + 0.06 * (1 - rise))
