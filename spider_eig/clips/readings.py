"""Are the quaternions in the stated order, and is each mesh in the frame and unit that its poses expect?

Each likely reading is weighed by how the hands fit the object and how the object rests, plus a cost for supposing it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.clips.carried import Carried, Reading, as_misfit
from spider_eig.clips.clip import Clip, fingertips
from spider_eig.clips.conventions import euler_degrees, mesh_frames
from spider_eig.clips.faults import Fault
from spider_eig.clips.fixes import ClipFixes
from spider_eig.clips.gravity import weigh_gravity
from spider_eig.clips.resting import Resting

UNIT_SCALES = (0.001, 0.01, 0.0254, 0.1, 10, 100, 1000)
# Blender's GLB export, and its OBJ export by default, turn z up into y up. This undoes that.
_Y_UP_MESH = Rotation.from_euler("x", 90, degrees=True).as_matrix().round()
_QUARTER_TURNS = Rotation.create_group("O").as_matrix().round()
_CERTAIN, _FELT, _CLEAR = 4.0, 1.5, 1.0
# A reading that costs no more than this to suppose is a common mistake. Others need more proof.
_COMMON, _MORE_PROOF = 1.5, 3.0
_SHORTLIST, _FINALISTS = 5, 3
# How it rests can make up only so much of a worse fit.
_WORLD_SHARE = 4.0
# The gap at the fingertips and the depth of flesh in the object, in a good grasp, and the gap in a poor one.
_SNUG, _LOOSE = np.array([0.007, 0.0004]), 0.012
_SAME_SURFACE = 0.012
_LEAST_SHIFT = 0.025


@dataclass(frozen=True, eq=False)
class _Weighed:
    reading: Reading
    supposing: float
    misfit: float
    world: float = 0.0

    @property
    def cost(self) -> float:
        return self.supposing + self.misfit + self.world

    @property
    def is_common(self) -> bool:
        return self.supposing <= _COMMON


def _cheapest(weighed: Iterable[_Weighed]) -> list[_Weighed]:
    return sorted(weighed, key=lambda each: each.cost)


def _likeliest(weighed: Sequence[_Weighed]) -> _Weighed:
    """Of those that beat the first, a common mistake unless a rare one is clearly better."""
    better = [each for each in weighed if each.cost < weighed[0].cost]
    return min(better, key=lambda each: each.cost + _FELT * (not each.is_common), default=weighed[0])


def reading_fault(
    clip: Clip, carried: dict[int, Carried], fixes: ClipFixes, up: Float[np.ndarray, " 3"], suspect: bool
) -> Fault | None:
    """`suspect` says that the clip is already known to be wrong as read, so that a common mistake needs less proof."""
    other_order, columns = ("xyzw", [6, 3, 4, 5]) if fixes.quaternions == "wxyz" else ("wxyz", [4, 5, 6, 3])
    poses = clip.object_pose, clip.object_pose[..., [0, 1, 2, *columns]]
    ranked = {index: _weigh(clip, each, [pose[:, index] for pose in poses], up) for index, each in carried.items()}
    # All objects share one order of quaternions.
    order = int(np.argmin([sum(_likeliest(orders[order]).cost for orders in ranked.values()) for order in (0, 1)]))
    best = {index: _likeliest(orders[order]) for index, orders in ranked.items()}
    gains = {index: ranked[index][0][0].cost - each.cost for index, each in best.items()}
    index, margin = max(gains, key=gains.__getitem__), sum(gains.values())
    as_read, found = ranked[index][0][0], best[index]
    # The hands must agree: that an object would stand better if turned may only mean that it leans on something.
    felt = as_read.misfit - found.misfit > _FELT
    if margin <= (0 if felt else _FELT):
        return None
    proof = margin - max(0, as_read.world - found.world - _FELT) - _MORE_PROOF * (not found.is_common)
    certain = bool((felt and proof > _CERTAIN) or (suspect and (found.is_common or margin > _CERTAIN)))
    if suspect and not certain:
        return None
    # One object's proof does not vouch for a guess about another.
    readings = {
        other: (each if other == index or gains[other] > _CLEAR else ranked[other][order][0]).reading
        for other, each in best.items()
    }
    changes: dict[str, Any] = {"quaternions": other_order} if order else {}
    changes |= _mesh_changes(readings, fixes, len(clip.meshes))
    better = f"Object {index} fits the hand and the table {'much ' * certain}better"
    rivals = [
        each.reading
        for each in (*ranked[index][0][1:], *ranked[index][1])
        if each.cost < found.cost + _CLEAR * (2 - found.is_common) and (each.is_common or not found.is_common)
    ]
    if not (certain or found.is_common) or any(_differs(carried[index], rival, found.reading) for rival in rivals):
        return Fault(
            f"{better} when read another way, so the mesh's frame {'is not' if certain else 'may not be'} the poses'. "
            "The clip does not tell which way: check that the mesh is the very file that was tracked.",
            certain=certain,
        )
    return Fault(f"{better} with {_in_words(changes, found.reading)}.", certain=certain, **changes)


def _weigh(
    clip: Clip, carried: Carried, poses: Sequence[np.ndarray], up: Float[np.ndarray, " 3"]
) -> list[list[_Weighed]]:
    """For each order of quaternions, the mesh as it is, and then those of its other readings that could win."""
    measures = np.array([carried.measures(Reading(pose)) for pose in poses])
    plain = [_Weighed(Reading(pose), 0.5 * order, as_misfit(measures)[order]) for order, pose in enumerate(poses)]
    # The fingers' slip is the same whatever is done to the mesh, so it can rule out an order of quaternions.
    slips = as_misfit(measures * [0, 0, 0, 1, 0])
    snug = bool((measures[:, :2] < _SNUG).all(1).any())
    others = _cheapest(
        _Weighed(reading, supposing + 1.5 * order, carried.misfit(reading))
        for order in np.flatnonzero(slips < slips.min() + 2)
        for reading, supposing in _mesh_readings(carried, plain[order].reading, snug)
    )
    shifted = [each for each in others if each.reading.shift.any()]
    if shifted and measures[:, 0].min() > _LOOSE and shifted[0].cost < _cheapest([*plain, *others])[0].cost + 10:
        others = _cheapest([*others, *_refit_shift(carried, shifted[0])])
    bound = _cheapest([*plain, *others])[0].cost + _WORLD_SHARE
    finalists = [each for place, each in enumerate(others) if place < _FINALISTS or each.is_common]
    contenders = [each for each in (*plain, *finalists) if each.cost < bound or each is plain[0]]
    if len(contenders) == 1:
        return [[each] for each in plain]

    def with_world(each: _Weighed) -> _Weighed:
        if each not in contenders:
            return replace(each, world=np.inf)
        gravity = weigh_gravity([Resting(clip, carried.solid, each.reading)], up)
        return replace(each, world=gravity.costs.min() + carried.trespass(each.reading))

    return [[with_world(each) for each in (*plain, *others) if each.reading.pose is pose] for pose in poses]


def _mesh_readings(carried: Carried, base: Reading, snug: bool) -> list[tuple[Reading, float]]:
    """Ways in which a mesh may differ from the tracked one, each with the cost of supposing it.

    If the fingers fit snugly as it is, only the common ones.
    """
    solid = carried.solid

    def shifts(origins: Iterable[np.ndarray], supposing: float) -> list[tuple[Reading, float]]:
        return [(replace(base, shift=-at), supposing) for at in origins if np.linalg.norm(at) > _LEAST_SHIFT]

    # Trackers mostly put the origin in the middle of the bounds, and modellers in the middle of a side.
    common = [
        (replace(base, turn=_Y_UP_MESH), 0.5),
        (replace(base, turn=_Y_UP_MESH.T), 1.5),
        *shifts([solid.centre], 1),
    ]
    if snug:
        return common
    rare = shifts(solid.centre + np.vstack([np.eye(3), -np.eye(3)]) * solid.mesh.extents / 2, 3.0)
    rare += [(replace(base, turn=turn), 2.0) for turn in _QUARTER_TURNS if turn[0, 0] != 1 or turn[1, 1] == -1]
    rare += [(replace(base, scale=scale), 4.0) for scale in (*UNIT_SCALES, 0.25, 0.5, 2, 4)]
    for hand in carried.hands:
        grasp = np.median(base.to_mesh(fingertips(hand[carried.frames]), carried.frames).mean(1), axis=0)
        # A hand that is much further off is in another world, which no change to the mesh would mend.
        if np.linalg.norm(grasp - solid.centre) < 2 * solid.radius + 0.05:
            rare += shifts([solid.centre - grasp], 8.0)
    costs = carried.rough_misfits([reading for reading, _ in rare]) + [supposing for _, supposing in rare]
    return common + [rare[index] for index in costs.argsort()[:_SHORTLIST]]


def _refit_shift(carried: Carried, start: _Weighed) -> Iterator[_Weighed]:
    """The shift that fits best, by pattern search. Three free numbers fit any clip better, so it costs more."""
    reading, misfit = start.reading, start.misfit
    for step in (0.02, 0.01, 0.005):
        for axis in np.eye(3):
            for tried in [replace(reading, shift=reading.shift + sign * step * axis) for sign in (1, -1)]:
                if (cost := carried.misfit(tried)) < misfit:
                    reading, misfit = tried, cost
    if np.linalg.norm(reading.shift) > _LEAST_SHIFT:
        yield _Weighed(reading, 9.0, misfit)


def _differs(carried: Carried, first: Reading, second: Reading) -> bool:
    """Whether two readings put the surface in different places. A symmetric object has several that do not."""
    points = first.to_world(carried.solid.points[::40], carried.frames)
    distance = second.scale * np.abs(carried.solid.nearest(second.to_mesh(points, carried.frames))[0])
    return bool(np.quantile(distance, 0.9) > _SAME_SURFACE)


def _mesh_changes(readings: dict[int, Reading], fixes: ClipFixes, objects: int) -> dict[str, Any]:
    """The options that do to each mesh what the present ones do, and then what its reading does."""
    if scales := [reading.scale for reading in readings.values() if reading.scale != 1]:
        return {"mesh_scale": scales[0] * fixes.mesh_scale}
    turns, shifts = mesh_frames(fixes, objects)
    found = np.array([reading.turn for reading in readings.values()])
    # Objects that stay put show nothing, and were most likely exported like the others.
    unseen = Reading(np.empty(0), found[0] if (found == found[0]).all() else np.eye(3))
    each = [readings.get(index, unseen) for index in range(objects)]
    new_turns = np.array([reading.turn @ turn for reading, turn in zip(each, turns, strict=True)])
    new_shifts = np.array([reading.turn @ shift + reading.shift for reading, shift in zip(each, shifts, strict=True)])
    changes = {}
    if not np.allclose(new_turns, turns):
        changes["mesh_turn"] = _once_or_each(euler_degrees(new_turns).round(1))
    if not np.allclose(new_shifts, shifts):
        changes["mesh_shift"] = _once_or_each(new_shifts.round(3))
    return changes


def _once_or_each(rows: Float[np.ndarray, "objects 3"]) -> tuple[float, ...]:
    return tuple((0.0 + (rows[0] if (rows == rows[0]).all() else rows.ravel())).tolist())


def _in_words(changes: dict[str, Any], reading: Reading) -> str:
    words = []
    if "quaternions" in changes:
        words.append(f"its quaternions read as {'-'.join(changes['quaternions'])}")
    if reading.scale != 1:
        words.append(f"its mesh at {reading.scale:g} times its size")
    if (reading.turn != np.eye(3)).any():
        blender = ", as after Blender's GLB export" if (reading.turn == _Y_UP_MESH).all() else ""
        words.append(f"its mesh turned{blender}")
    if reading.shift.any():
        length = 100 * np.linalg.norm(reading.shift)
        words.append(f"its mesh moved by about {length:.0f} cm")
    moved = changes.keys() & {"mesh_turn", "mesh_shift"}
    return " and ".join(words) + ", which means that the mesh's frame is not the poses'" * bool(moved)
