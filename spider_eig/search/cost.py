"""The cost of a step: SPIDER's norm of weighted errors, with the terms that the anchored recipe and users add."""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from spider_eig.anatomy import FINGERS
from spider_eig.clips.clip import fingertips
from spider_eig.physics.interface import Piece
from spider_eig.poses import locate
from spider_eig.scenes.arm import Arm
from spider_eig.scenes.motion import velocities
from spider_eig.scenes.scene import Scene
from spider_eig.scenes.sensors import read, strain
from spider_eig.search.settings import Protocol


class Steps(NamedTuple):
    """What an extra cost term sees. It must be written in JAX, and returns a cost for each candidate and step."""

    time: Float[Array, " steps"]
    qpos: Float[Array, "candidates steps nq"]
    qvel: Float[Array, "candidates steps nv"]
    object_pose: Float[Array, "candidates steps objects 7"]
    fingertips: Float[Array, "candidates steps tips 3"]


ExtraCost = Callable[[Steps], Float[Array, "candidates steps"]]


class Weights(NamedTuple):
    joints: Float[np.ndarray, " nq"]
    """Zero on the objects."""
    positions: Float[np.ndarray, " objects"]
    rotations: Float[np.ndarray, " objects"]
    velocity: Float[np.ndarray, ""]
    tips: Float[np.ndarray, " tips"]
    """On the distance to the human's fingertips."""
    centres: Float[np.ndarray, "objects 3"]
    """The point of each object whose motion is compared. A mesh's origin may be anywhere."""
    bounds: Float[np.ndarray, " 4"]
    """The scene's on overlap and forces."""


def spider_weights(scene: Scene, protocol: Protocol) -> Weights:
    joints = np.zeros(scene.model.nq)
    for arm in scene.arms:
        fingers = np.full(len(arm.qpos) - 6, protocol.finger_weight)
        joints[arm.qpos] = np.r_[np.repeat(protocol.wrist_weights, 3), fingers]
    positions, rotations = np.outer(protocol.object_weights, np.ones(len(scene.bodies)))
    tips = np.zeros(sum(len(arm.hand.fingers) for arm in scene.arms))
    return Weights(
        joints,
        positions,
        rotations,
        np.array(protocol.velocity_weight),
        tips,
        scene.tracking.centres,
        scene.contact_bounds,
    )


def human_tips(arm: Arm) -> Float[np.ndarray, "steps fingers 3"]:
    return fingertips(arm.keypoints)[:, [FINGERS.index(finger) for finger in arm.hand.fingers]]


class Reference(NamedTuple):
    """What each step is compared with."""

    time: Float[np.ndarray, " steps"]
    qpos: Float[np.ndarray, "steps nq"]
    qvel: Float[np.ndarray, "steps nv"]
    tips: Float[np.ndarray, "steps tips 3"]
    objects: Float[np.ndarray, "steps objects"]
    """1 while an object's error counts."""
    hands: Float[np.ndarray, "steps hands"]
    """1 while a hand's overlap and forces count."""

    def take(self, rows: np.ndarray) -> "Reference":
        """The last step stands for any beyond it."""
        return Reference(*(part.take(rows, 0, mode="clip") for part in self))


def reference(scene: Scene) -> Reference:
    """The recording and the kinematic solution, with every object's error counted and no hand's contacts."""
    qpos = scene.qpos(scene.path)
    for index, body in enumerate(scene.bodies):
        qpos[:, scene.object_qpos(index)] = body.motion.poses()
    qvel = velocities(scene.model, qpos)
    tips = np.concatenate([human_tips(arm) for arm in scene.arms], 1)
    counted = np.ones((len(qpos), len(scene.bodies))), np.zeros((len(qpos), len(scene.arms)))
    return Reference(*(part.astype(np.float32) for part in (scene.times, qpos, qvel, tips, *counted)))


def _objects(values: Array, count: int, width: int) -> Array:
    return values[..., : width * count].reshape(*values.shape[:-1], count, width)


def step_costs(
    weights: Weights, wanted: Reference, piece: Piece, extra: ExtraCost | None = None, xp: ModuleType = jnp
) -> Float[Array, "candidates steps"]:
    """`xp` may be NumPy, which costs one finished replay sooner than JAX can compile for its length."""
    qpos, qvel, sensors = (xp.asarray(part) for part in piece[:3])
    count = len(weights.rotations)
    poses, wanted_poses = (_objects(values, count, 7) for values in (qpos, xp.asarray(wanted.qpos)))
    shifts = locate(poses, weights.centres, xp) - locate(wanted_poses, weights.centres, xp)
    # The chord between unit quaternions keeps small angles exact in single precision, which their dot product does not.
    apart, opposed = (xp.linalg.norm(poses[..., 3:] + sign * wanted_poses[..., 3:], axis=-1) for sign in (-1, 1))
    angles = 4 * xp.arcsin(xp.minimum(apart, opposed) / 2)
    of_objects = (weights.positions**2 * (shifts**2).sum(-1) + (weights.rotations * angles) ** 2) * wanted.objects
    of_joints = (weights.joints * (qpos - wanted.qpos)) ** 2
    velocity_error = _centred_velocities(qvel, poses, weights.centres, xp)
    velocity_error -= _centred_velocities(xp.asarray(wanted.qvel), wanted_poses, weights.centres, xp)
    tips = xp.asarray(read(sensors, wanted.hands.shape[1]).tips)
    costs = (
        xp.sqrt(of_objects.sum(-1) + of_joints.sum(-1))
        + weights.velocity * xp.linalg.norm(velocity_error, axis=-1)
        + (xp.linalg.norm(tips - wanted.tips, axis=-1) * weights.tips).sum(-1)
    )
    return costs + extra(Steps(xp.asarray(wanted.time), qpos, qvel, poses, tips)) if extra else costs


def spider_cost(
    scene: Scene, protocol: Protocol, qpos: Float[np.ndarray, "steps nq"], qvel: Float[np.ndarray, "steps nv"]
) -> float:
    """The mean step cost of a trajectory from the clip's time 0, whichever recipe found it."""
    rows = np.flatnonzero(scene.times > 0)
    piece = Piece(
        qpos[None, rows], qvel[None, rows], np.zeros((1, len(rows), scene.model.nsensordata)), np.ones(1, bool)
    )
    return float(step_costs(spider_weights(scene, protocol), reference(scene).take(rows), piece, xp=np).mean())


def _centred_velocities(qvel: Array, poses: Array, centres: np.ndarray, xp: ModuleType) -> Array:
    """`qvel` with each object's linear velocity taken at its centre."""
    twists = _objects(qvel, len(centres), 6)
    linear = locate(xp.concatenate([twists[..., :3], poses[..., 3:]], -1), xp.cross(twists[..., 3:], centres), xp)
    twists = xp.concatenate([linear, twists[..., 3:]], -1).reshape(*qvel.shape[:-1], -1)
    return xp.concatenate([twists, qvel[..., 6 * len(centres) :]], -1)


@partial(jax.jit, static_argnames="extra")
def piece_costs(
    weights: Weights, wanted: Reference, length: int, piece: Piece, extra: ExtraCost | None
) -> Float[Array, "3 candidates"]:
    """Over a piece's first `length` steps: the summed cost, the last step's cost, and the greatest strain."""
    counted = jnp.arange(len(wanted.time)) < length
    costs = step_costs(weights, wanted, piece, extra)
    total = jnp.where(counted, costs, 0).sum(1)
    total = jnp.where(piece.valid & jnp.isfinite(total), total, jnp.inf)
    strains = strain(read(piece.sensors, wanted.hands.shape[1]), weights.bounds, wanted.hands, jnp)
    return jnp.stack([total, costs[:, length - 1], jnp.where(counted, strains, 0).max(1)])
