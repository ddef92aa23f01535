"""Where the table goes, and how each object rests before it is touched."""

from collections.abc import Iterator, Sequence
from itertools import chain

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.poses import pose_errors
from spider_eig.scenes.contacts import set_contacts
from spider_eig.scenes.motion import Motion, steps
from spider_eig.scenes.objects import Body
from spider_eig.scenes.world import POST_RADIUS, Furniture, world_spec

Poses = Float[np.ndarray, "objects 7"]
_HEIGHT_ERROR = 0.012
"""A recorded resting height is about this good."""
_OBJECT_DIP, _HAND_DIP = 0.03, 0.045
"""Recordings dip this far into a real table. Anything lower shows that the object began above it."""
_RACK_PLAY = 0.001
_NUDGES = 0.002 * np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])
"""A support must not be a balancing act."""
_ALLOWED = np.array([0.014, np.radians(13)])
"""How far an object may settle from its first recorded pose."""


def furnish(
    bodies: Sequence[Body], lowest_touch: float, touched: Sequence[bool], friction: float
) -> tuple[Furniture, Motion, frozenset[int]]:
    """The table and supports, the pose in which each object has come to rest, and the objects that start in a hand.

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
    steady = {}
    for count, index in enumerate(order, 1):
        fault, furniture, poses = _rest([bodies[index] for index in order[:count]], furniture, poses, friction)
        steady[index] = fault < 1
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
    kept = Furniture(furniture.table, furniture.posts[~np.isin(owner, in_hand)])
    return kept, Motion.from_poses(poses), frozenset(in_hand)


def _obstructed(body: Body, posts: Float[np.ndarray, "posts 3"]) -> bool:
    below_tops = posts - [0, 0, _OBJECT_DIP]
    path = body.motion.take(slice(0, steps(10)))
    return bool(len(posts)) and bool((body.field(path)(below_tops[None])[0] < POST_RADIUS).any())


def _rest(
    bodies: Sequence[Body], furniture: Furniture, placed: Poses, friction: float
) -> tuple[float, Furniture, Poses]:
    """Add the last body, on the least support that keeps all where they were recorded, or else moves them least.

    The first figure is under 1 if they all stay.
    """
    body, attempts = bodies[-1], []
    recorded = body.motion.take([0])
    height = recorded.lowest(body.corners)[0] - furniture.table
    on_table = abs(height) < _HEIGHT_ERROR
    start = Motion(recorded.position - [0, 0, height * on_table], recorded.rotation)
    unsupported = [np.empty((0, 3))] if on_table or len(placed) else []
    for posts in chain(unsupported, _supports(body, start, furniture.table, on_table)):
        trial = Furniture(furniture.table, np.vstack([furniture.posts, posts]))
        poses = np.vstack([placed, start.poses()])
        spec = world_spec(trial, bodies, Motion.from_poses(poses))
        set_contacts(spec, friction)
        model = spec.compile()
        settled, later = _settle(model, poses)
        creep = _errors(bodies, later, settled)[:, 0].max()
        fault = max(_astray(bodies, settled), _astray(bodies, later), creep / 0.002)
        if fault < 1 and len(posts):
            nudged = (_settle(model, settled + np.r_[nudge, np.zeros(5)])[1] for nudge in _NUDGES)
            # A support that merely holds still ranks above any that does not.
            fault = max(fault, min(max(_astray(bodies, poses) for poses in nudged), 1.0))
        attempts.append((fault, trial, settled))
        if fault < 1:
            break
    return min(attempts, key=lambda attempt: attempt[0])


def _errors(bodies: Sequence[Body], poses: Poses, wanted: Poses) -> Float[np.ndarray, "objects 2"]:
    return pose_errors(poses, wanted, np.array([body.centre for body in bodies]))


def _astray(bodies: Sequence[Body], poses: Poses) -> float:
    """1 is as far from its first recorded pose as an object may be."""
    recorded = np.vstack([body.motion.take([0]).poses() for body in bodies])
    return float((_errors(bodies, poses, recorded) / _ALLOWED).max())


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
