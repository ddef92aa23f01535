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
from spider_eig.scenes.objects import Body
from spider_eig.scenes.tracking import FOLLOWS
from spider_eig.scenes.world import POST_RADIUS, Furniture, world_spec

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
    furniture: Furniture
    start: Motion
    """Each object's first pose: where it has come to rest, unless it tips over or is in a hand."""
    in_hand: frozenset[int]
    tipping: dict[int, float]
    """For objects that tip over untouched, the radians by which they then differ from the recording."""


def furnish(bodies: Sequence[Body], lowest_touch: float, touched: Sequence[bool], friction: float) -> Rest:
    """The table and props, and how each object starts.

    `lowest_touch` is the height of the lowest human keypoint while a hand is at an object. `touched` tells which
    objects have a hand at them in the first frame.
    """
    lowest = [body.motion.lowest(body.corners) for body in bodies]
    starts = np.array([heights[0] for heights in lowest])
    table = starts[starts < starts.min() + _HEIGHT_ERROR].mean()
    deepest = min(heights.min() for heights in lowest)
    if deepest < table - _OBJECT_DIP:
        table = deepest
    if lowest_touch < table - _HAND_DIP:
        table = lowest_touch - 0.015
    # From the bottom up, since one object may stand on another.
    furniture, poses, order = Furniture(float(table), np.empty((0, 3))), np.empty((0, 7)), np.argsort(starts)
    owners: list[int] = []
    steady, unsettled, tipping = {}, {}, {}
    for count, index in enumerate(order, 1):
        stack = [bodies[index] for index in order[:count]]
        fault, supported, settled = _rest(stack, furniture, poses, friction)
        needs_help = fault >= 1 or len(supported.posts) > len(furniture.posts)
        if needs_help and not touched[index] and (tipped := _tipped(stack, furniture, poses, friction)):
            fault, supported, (unsettled[index], settled, tipping[int(index)]) = 0.0, furniture, tipped
        furniture, poses, steady[index] = supported, settled, fault < 1
        owners += [index] * (len(furniture.posts) - len(owners))
    poses, owner = poses[np.argsort(order)], np.array(owners)
    # An object that is already in a hand, and cannot be supported or is taken down through its support, has none.
    in_hand = [
        i
        for i, body in enumerate(bodies)
        if touched[i] and (not steady[i] or _obstructed(body, furniture.posts[owner == i]))
    ]
    for index in in_hand:
        poses[index] = bodies[index].motion.take([0]).poses()[0]
    for index, pose in unsettled.items():
        poses[index] = pose
    kept = Furniture(furniture.table, furniture.posts[~np.isin(owner, in_hand)])
    return Rest(kept, Motion.from_poses(poses), frozenset(in_hand), tipping)


def _on_table(body: Body, table: float) -> Motion | None:
    """The first recorded pose, set exactly on the table, if it is about there."""
    recorded = body.motion.take([0])
    height = recorded.lowest(body.corners)[0] - table
    return Motion(recorded.position - [0, 0, height], recorded.rotation) if abs(height) < _HEIGHT_ERROR else None


def _model(bodies: Sequence[Body], furniture: Furniture, poses: Poses, friction: float) -> mujoco.MjModel:
    spec = world_spec(furniture, bodies, Motion.from_poses(poses))
    set_contacts(spec, friction)
    return spec.compile()


def _tipped(
    bodies: Sequence[Body], furniture: Furniture, placed: Poses, friction: float
) -> tuple[Float[np.ndarray, " 7"], Poses, float] | None:
    """Ease the last body down as far as a start may differ from the recording, and let go.

    If all then lie still near their places: its pose when let go, their last poses, and its angle from the recording.
    """
    if not (lowered := _on_table(bodies[-1], furniture.table)):
        return None
    wanted, start = (np.vstack([placed, motion.poses()]) for motion in (bodies[-1].motion.take([0]), lowered))
    model = _model(bodies, furniture, start, friction)
    data = mujoco.MjData(model)
    poses = data.qpos.reshape(-1, 7)
    for _ in range(100):
        mujoco.mj_step(model, data, steps(0.03))
        if _astray(bodies, poses, wanted) >= 1:
            break
        start, data.qvel[:] = poses.copy(), 0
    poses[:], data.qvel[:] = start, 0
    mujoco.mj_step(model, data, steps(TIPPING_SECONDS))
    fallen, errors = poses.copy(), _errors(bodies, poses, wanted)
    mujoco.mj_step(model, data, steps(1.5))
    still = _errors(bodies, poses, fallen)[:, 0].max() < _CREEP
    return (start[-1], fallen, float(errors[-1, 1])) if still and (errors < _TIPPED).all() else None


def _obstructed(body: Body, posts: Float[np.ndarray, "posts 3"]) -> bool:
    below_tops = posts - [0, 0, _OBJECT_DIP]
    path = body.motion.take(slice(0, steps(10)))
    return bool(len(posts)) and bool((body.field(path)(below_tops[None])[0] < POST_RADIUS).any())


def _rest(
    bodies: Sequence[Body], furniture: Furniture, placed: Poses, friction: float
) -> tuple[float, Furniture, Poses]:
    """Add the last body, on the least support that keeps all in their places, or else moves them least.

    The first figure is under 1 if they all stay.
    """
    body, attempts = bodies[-1], []
    lowered = _on_table(body, furniture.table)
    start, on_table = lowered or body.motion.take([0]), lowered is not None
    # Those already placed must stay where they are, and this one near its recording.
    wanted = np.vstack([placed, body.motion.take([0]).poses()])
    unsupported = [np.empty((0, 3))] if on_table or len(placed) else []
    for posts in chain(unsupported, _supports(body, start, furniture.table, on_table)):
        trial = Furniture(furniture.table, np.vstack([furniture.posts, posts]))
        poses = np.vstack([placed, start.poses()])
        model = _model(bodies, trial, poses, friction)
        settled, later = _settle(model, poses)
        creep = _errors(bodies, later, settled)[:, 0].max()
        fault = max(_astray(bodies, settled, wanted), _astray(bodies, later, wanted), creep / _CREEP)
        if fault < 1 and len(posts):
            nudged = (_settle(model, settled + np.r_[nudge, np.zeros(5)])[1] for nudge in _NUDGES)
            # A support that merely holds still ranks above any that does not.
            fault = max(fault, min(max(_astray(bodies, poses, wanted) for poses in nudged), 1.0))
        attempts.append((fault, trial, settled))
        if fault < 1:
            break
    return min(attempts, key=lambda attempt: attempt[0])


def _errors(bodies: Sequence[Body], poses: Poses, wanted: Poses) -> Float[np.ndarray, "objects 2"]:
    return pose_errors(poses, wanted, np.array([body.centre for body in bodies]))


def _astray(bodies: Sequence[Body], poses: Poses, wanted: Poses) -> float:
    """1 is as far as an object may settle."""
    return float((_errors(bodies, poses, wanted) / _ALLOWED).max())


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


def _supports(body: Body, pose: Motion, table: float, on_table: bool) -> Iterator[Float[np.ndarray, "posts 3"]]:
    corners, centre = pose.apply(body.corners)[0], body.centred(pose).position[0]
    axes = np.linalg.svd(corners[:, :2] - centre[:2], full_matrices=False)[2]
    signs = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])
    reach = (corners[:, :2] - centre[:2]) @ axes.T
    box = np.where(signs > 0, reach.max(0), reach.min(0)) + signs * POST_RADIUS

    def first_touch(paths: Float[np.ndarray, "posts samples 3"], play: float = 0.0) -> Float[np.ndarray, "touching 3"]:
        """The last free point along each path of a post's top that runs into the object."""
        blocked = body.field(pose)(paths.reshape(1, -1, 3))[0].reshape(paths.shape[:2]) < POST_RADIUS + play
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
    inward = np.linspace(body.radius + 0.01, 0, 600)[:, None] * np.vstack([axes, -axes])[:, None]
    for level in (0.45, 1.0):
        height = corners[:, 2].min() + level * (centre[2] - corners[:, 2].min())
        rack = first_touch(np.concatenate([centre[:2] + inward, np.full((4, 600, 1), height)], -1), _RACK_PLAY)
        if on_table:
            yield rack
        yield np.vstack([rack, cradles[1]])
