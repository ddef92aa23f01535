"""Where the table goes, and how each object rests before it is touched."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.poses import pose_errors
from spider_eig.scenes.contacts import set_contacts
from spider_eig.scenes.motion import Motion, steps
from spider_eig.scenes.objects import Object
from spider_eig.scenes.success import FOLLOWS
from spider_eig.scenes.world import POST_RADIUS, Fixtures, world_spec

Poses = Float[np.ndarray, "objects 7"]
_HEIGHT_ERROR = 0.012
"""A recorded resting height is about this good."""
_OBJECT_DIP, _HAND_DIP = 0.03, 0.045
"""Recordings dip this far into a real table. Anything lower shows that the object began above it."""
_RACK_PLAY, _CREEP = 0.001, 0.002
_NUDGES = 0.002 * np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])
"""A support must not be a balancing act."""
_ALLOWED = np.array([0.014, np.radians(13)])
"""How far an object may settle from its first recorded pose."""
_TIPPED, TIPPING_SECONDS = 0.9 * FOLLOWS[:2], 1.0
"""One that tips onto the table by no more than this, and lies still by then, was tracked poorly and needs no props."""


class Rest(NamedTuple):
    fixtures: Fixtures
    start: Motion
    """Each object's first pose: where it has come to rest, unless it tips over or is in a hand."""
    in_hand: frozenset[int]
    tipping: dict[int, float]
    """For objects that tip over untouched, the radians by which they then differ from the recording."""


def find_rest(
    objects: Sequence[Object], motions: Sequence[Motion], lowest_touch: float, touched: Sequence[bool], friction: float
) -> Rest:
    """The table and props, and how each object starts.

    `lowest_touch` is the height of the lowest human keypoint while a hand is at an object. `touched` tells which
    objects have a hand at them in the first frame.
    """
    lowest = [motion.lowest(part.corners) for part, motion in zip(objects, motions, strict=True)]
    starts = np.array([heights[0] for heights in lowest])
    table = starts[starts < starts.min() + _HEIGHT_ERROR].mean()
    deepest = min(heights.min() for heights in lowest)
    if deepest < table - _OBJECT_DIP:
        table = deepest
    if lowest_touch < table - _HAND_DIP:
        table = lowest_touch - 0.015
    # From the bottom up, since one object may stand on another.
    fixtures, poses, order = Fixtures(float(table), np.empty((0, 3))), np.empty((0, 7)), np.argsort(starts)
    owners: list[int] = []
    steady, unsettled, tipping = {}, {}, {}
    for count, index in enumerate(order, 1):
        stack, recorded = [objects[index] for index in order[:count]], motions[index].take([0])
        fault, supported, settled = _rest(stack, recorded, fixtures, poses, friction)
        needs_help = fault >= 1 or len(supported.posts) > len(fixtures.posts)
        if needs_help and not touched[index] and (tipped := _tipped(stack, recorded, fixtures, poses, friction)):
            fault, supported, (unsettled[index], settled, tipping[int(index)]) = 0.0, fixtures, tipped
        fixtures, poses, steady[index] = supported, settled, fault < 1
        owners += [index] * (len(fixtures.posts) - len(owners))
    poses, owner = poses[np.argsort(order)], np.array(owners)
    # An object that is already in a hand, and cannot be supported or is taken down through its support, has none.
    blocked = [_obstructed(part, motions[i], fixtures.posts[owner == i]) for i, part in enumerate(objects)]
    in_hand = [index for index in range(len(objects)) if touched[index] and (not steady[index] or blocked[index])]
    for index, pose in (unsettled | {index: motions[index].take([0]).poses()[0] for index in in_hand}).items():
        poses[index] = pose
    kept = Fixtures(fixtures.table, fixtures.posts[~np.isin(owner, in_hand)])
    return Rest(kept, Motion.from_poses(poses), frozenset(in_hand), tipping)


def _on_table(part: Object, recorded: Motion, table: float) -> Motion | None:
    """The first recorded pose, set exactly on the table, if it is about there."""
    height = recorded.lowest(part.corners)[0] - table
    return Motion(recorded.position - [0, 0, height], recorded.rotation) if abs(height) < _HEIGHT_ERROR else None


def _model(objects: Sequence[Object], fixtures: Fixtures, poses: Poses, friction: float) -> mujoco.MjModel:
    spec = world_spec(fixtures, objects, Motion.from_poses(poses))
    set_contacts(spec, friction)
    return spec.compile()


def _tipped(
    objects: Sequence[Object], recorded: Motion, fixtures: Fixtures, placed: Poses, friction: float
) -> tuple[Float[np.ndarray, " 7"], Poses, float] | None:
    """Ease the last object down as far as a start may differ from the recording, and let go.

    If all then lie still near their places: its pose when let go, their last poses, and its angle from the recording.
    """
    if not (lowered := _on_table(objects[-1], recorded, fixtures.table)):
        return None
    wanted, start = (np.vstack([placed, motion.poses()]) for motion in (recorded, lowered))
    model = _model(objects, fixtures, start, friction)
    data = mujoco.MjData(model)
    poses = data.qpos.reshape(-1, 7)
    for _ in range(100):
        mujoco.mj_step(model, data, steps(0.03))
        if _astray(objects, poses, wanted) >= 1:
            break
        start, data.qvel[:] = poses.copy(), 0
    poses[:], data.qvel[:] = start, 0
    mujoco.mj_step(model, data, steps(TIPPING_SECONDS))
    fallen, errors = poses.copy(), _errors(objects, poses, wanted)
    mujoco.mj_step(model, data, steps(1.5))
    still = _errors(objects, poses, fallen)[:, 0].max() < _CREEP
    return (start[-1], fallen, float(errors[-1, 1])) if still and (errors < _TIPPED).all() else None


def _obstructed(part: Object, motion: Motion, posts: Float[np.ndarray, "posts 3"]) -> bool:
    below_tops = posts - [0, 0, _OBJECT_DIP]
    path = motion.take(slice(0, steps(10)))
    return bool(len(posts)) and bool((part.field(path)(below_tops[None])[0] < POST_RADIUS).any())


def _rest(
    objects: Sequence[Object], recorded: Motion, fixtures: Fixtures, placed: Poses, friction: float
) -> tuple[float, Fixtures, Poses]:
    """Add the last object, on the least support that keeps all in their places, or else moves them least.

    The first figure is under 1 if they all stay.
    """
    part, attempts = objects[-1], []
    lowered = _on_table(part, recorded, fixtures.table)
    start, on_table = lowered or recorded, lowered is not None
    # Those already placed must stay where they are, and this one near its recording.
    wanted = np.vstack([placed, recorded.poses()])
    unsupported = [np.empty((0, 3))] if on_table or len(placed) else []
    for posts in chain(unsupported, _supports(part, start, fixtures.table, on_table)):
        trial = Fixtures(fixtures.table, np.vstack([fixtures.posts, posts]))
        poses = np.vstack([placed, start.poses()])
        model = _model(objects, trial, poses, friction)
        settled, later = _settle(model, poses)
        creep = _errors(objects, later, settled)[:, 0].max()
        fault = max(_astray(objects, settled, wanted), _astray(objects, later, wanted), creep / _CREEP)
        if fault < 1 and len(posts):
            nudged = (_settle(model, settled + np.r_[nudge, np.zeros(5)])[1] for nudge in _NUDGES)
            # A support that merely holds still ranks above any that does not.
            fault = max(fault, min(max(_astray(objects, poses, wanted) for poses in nudged), 1.0))
        attempts.append((fault, trial, settled))
        if fault < 1:
            break
    return min(attempts, key=lambda attempt: attempt[0])


def _errors(objects: Sequence[Object], poses: Poses, wanted: Poses) -> Float[np.ndarray, "objects 2"]:
    return pose_errors(poses, wanted, np.array([part.centre for part in objects]))


def _astray(objects: Sequence[Object], poses: Poses, wanted: Poses) -> float:
    """1 is as far as an object may settle."""
    return float((_errors(objects, poses, wanted) / _ALLOWED).max())


def _settle(model: mujoco.MjModel, start: Poses) -> tuple[Poses, Poses]:
    """The poses after a second of damped settling, and after another second and a half untouched."""
    data = mujoco.MjData(model)
    data.qpos[:] = start.ravel()
    for _ in range(20):
        mujoco.mj_step(model, data, steps(0.05))
        data.qvel[:] = 0
    settled = data.qpos.reshape(-1, 7).copy()
    mujoco.mj_step(model, data, steps(1.5))
    return settled, data.qpos.reshape(-1, 7).copy()


def _supports(part: Object, pose: Motion, table: float, on_table: bool) -> Iterator[Float[np.ndarray, "posts 3"]]:
    corners, centre = pose.apply(part.corners)[0], part.centred(pose).position[0]
    axes = np.linalg.svd(corners[:, :2] - centre[:2], full_matrices=False)[2]
    signs = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])
    reach = (corners[:, :2] - centre[:2]) @ axes.T
    box = np.where(signs > 0, reach.max(0), reach.min(0)) + signs * POST_RADIUS

    def first_touch(paths: Float[np.ndarray, "posts samples 3"], play: float = 0.0) -> Float[np.ndarray, "touching 3"]:
        """The last free point along each path of a post's top that runs into the object."""
        blocked = part.field(pose)(paths.reshape(1, -1, 3))[0].reshape(paths.shape[:2]) < POST_RADIUS + play
        tops = paths[np.arange(len(paths)), np.maximum(blocked.argmax(1) - 1, 0)]
        return tops[blocked.any(1) & ~blocked[:, 0] & (tops[:, 2] > table - POST_RADIUS / 2)]

    heights = np.arange(corners[:, 2].min() - 2 * POST_RADIUS, corners[:, 2].max(), 0.0003)
    cradles = []
    for spread in ([0.5, 0.6], [0.3, 0.3], [0.7, 0.15]):
        feet = centre[:2] + (box * spread) @ axes
        paths = np.concatenate(np.broadcast_arrays(feet[:, None, :1], feet[:, None, 1:], heights[:, None]), -1)
        cradles.append(first_touch(paths))
        yield cradles[-1]
    # Something tall and narrow needs a rack: posts that close in on it from four sides.
    inward = np.linspace(part.radius + 0.01, 0, 600)[:, None] * np.vstack([axes, -axes])[:, None]
    for level in (0.45, 1.0):
        height = corners[:, 2].min() + level * (centre[2] - corners[:, 2].min())
        rack = first_touch(np.concatenate([centre[:2] + inward, np.full((4, 600, 1), height)], -1), _RACK_PLAY)
        if on_table:
            yield rack
        yield np.vstack([rack, cradles[1]])
