"""Do the objects, as sized and posed, make sense beside the hands and under gravity?"""

from collections.abc import Iterator, Sequence

import numpy as np

from spider_eig.clips.carried import Carried, Reading, find_carried
from spider_eig.clips.clip import Clip
from spider_eig.clips.conventions import up_vector
from spider_eig.clips.faults import Fault
from spider_eig.clips.fixes import METRES_PER_UNIT, ClipFixes
from spider_eig.clips.gravity import gravity_fault
from spider_eig.clips.hand_checks import hand_span
from spider_eig.clips.readings import UNIT_SCALES, reading_fault
from spider_eig.clips.resting import Resting
from spider_eig.clips.solid import Solid
from spider_eig.poses import MOVED

HAND_SPAN_RANGE = (0.07, 0.35)
OBJECT_SIZE_RANGE = (0.005, 2.0)
MAX_MASS = 30.0
_MAX_DENSITY = 12_000
_USUAL_HAND_SPAN, _USUAL_OBJECT_SIZE = 0.16, 0.15
_NEAR, _NO_FINGER, _LOOSE, _BURIED = 0.05, 0.027, 0.015, 0.004
_UNIT_NAMES = {"m": "metres", "cm": "centimetres", "mm": "millimetres", "in": "inches"}


def unit_fault(clip: Clip, fixes: ClipFixes) -> Fault | None:
    for span in map(hand_span, clip.hands.values()):
        if not HAND_SPAN_RANGE[0] < span < HAND_SPAN_RANGE[1]:
            raw = span / METRES_PER_UNIT[fixes.units]
            unit = min(METRES_PER_UNIT, key=lambda name: _ratio(raw * METRES_PER_UNIT[name], _USUAL_HAND_SPAN))
            if unit == fixes.units:
                return Fault(f"A hand is {span:.3g} m long. Scale the clip to metres.")
            return Fault(
                f"A hand is {span:.3g} m long, so the recording seems to be in {_UNIT_NAMES[unit]}.", units=unit
            )
    return None


def object_faults(clip: Clip, solids: Sequence[Solid], fixes: ClipFixes) -> Iterator[Fault | None]:
    """What each check finds. Each may assume that those before it found nothing certain."""
    carried = {index: each for index, solid in enumerate(solids) if (each := find_carried(clip, index, solid))}
    as_read = [Reading(pose) for pose in clip.object_pose.swapaxes(0, 1)]
    for index, solid in enumerate(solids):
        yield _size_fault(index, solid, carried.get(index), as_read[index], fixes)
    if not carried:
        cause = f"Nothing moves: no object is ever {100 * MOVED[0]:g} cm or {np.degrees(MOVED[1]):.0f} degrees from"
        yield Fault(f"{cause} its first pose, so there is nothing for a robot to do.", judgement=False)
    up = up_vector(fixes.up)
    gravity = gravity_fault([Resting(clip, *each) for each in zip(solids, as_read, strict=True)], up)
    distance = _distance_fault(carried, solids, as_read)
    misread = reading_fault(clip, carried, fixes, up, suspect=bool(gravity and gravity.certain))
    yield distance if distance and not (misread and misread.certain and misread.changes) else misread
    yield None if misread else _grip_doubt(carried, as_read)
    yield _mass_fault(clip)
    yield None if misread else gravity


def _size_fault(index: int, solid: Solid, carried: Carried | None, read: Reading, fixes: ClipFixes) -> Fault | None:
    size = solid.mesh.extents.max()
    if OBJECT_SIZE_RANGE[0] < size < OBJECT_SIZE_RANGE[1]:
        return None

    def misfit(scale: float) -> float:
        unusual = np.log(_ratio(scale * size / fixes.mesh_scale, _USUAL_OBJECT_SIZE))
        return unusual + (carried.misfit(Reading(read.pose, scale=scale / fixes.mesh_scale)) if carried else 0)

    possible = [
        scale for scale in (1, *UNIT_SCALES) if 0.01 < scale * size / fixes.mesh_scale < OBJECT_SIZE_RANGE[1] / 2
    ]
    cause = f"Object {index} is {size:.3g} m long, so its mesh is at another scale."
    return Fault(cause, mesh_scale=min(possible, key=misfit)) if possible else Fault(cause)


def _mass_fault(clip: Clip) -> Fault | None:
    for index, (mesh, mass) in enumerate(zip(clip.meshes, clip.masses or (), strict=False)):
        if mass > min(MAX_MASS, _MAX_DENSITY * mesh.extents.clip(min=0.002).prod()):
            cause = f"Object {index} is {mesh.extents.max():.3g} m long and weighs {mass:g} kg, which may mean grams."
            return Fault(cause, mass=tuple(each / 1000 for each in clip.masses or ()))
    return None


def _ratio(first: float, second: float) -> float:
    return max(first, second) / max(min(first, second), 1e-12)


def _distance_fault(carried: dict[int, Carried], solids: Sequence[Solid], as_read: Sequence[Reading]) -> Fault | None:
    gaps = {index: each.gaps(as_read[index]).min() for index, each in carried.items()}
    held = [index for index, gap in gaps.items() if gap < _NEAR]
    for index in gaps.keys() - held:
        # A tool in the hand may be what moves it.
        frames = carried[index].frames
        tools = [as_read[tool].to_world(solids[tool].points[::20], frames) for tool in held]
        if not any(solids[index].nearest(as_read[index].to_mesh(tool, frames))[0].min() < _NEAR for tool in tools):
            return Fault(
                f"Object {index} moves, but no hand comes near it: the gap is {gaps[index]:.3g} m. Hands and poses "
                "must share one world, unit and clock, the pose must go from mesh to world, and the mesh must be the "
                "tracked one."
            )
    return None


def _grip_doubt(carried: dict[int, Carried], as_read: Sequence[Reading]) -> Fault | None:
    """For a fit that is poor, though no other reading is better."""
    for index, each in carried.items():
        tips, depth = each.measures(as_read[index])[:2]
        if depth > _BURIED or tips > _NO_FINGER or np.median(each.gaps(as_read[index])) > _LOOSE:
            where = "pierced by the fingers" if depth > _BURIED else "mostly out of the fingers' reach"
            cause = f"Object {index} is {where} while it moves. Check that its mesh is the very file that was tracked."
            return Fault(cause, certain=False)
    return None
