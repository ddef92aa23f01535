"""The cost of a step: SPIDER's norm of weighted errors, with the terms that the anchored recipe and users add."""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import NamedTuple

import jax
import jax.numpy as jnp
import mujoco
import numpy as np
from jaxtyping import Array, Float

from spider_eig.anatomy import FINGERS
from spider_eig.clips.clip import fingertips
from spider_eig.physics.interface import Piece
from spider_eig.scenes.arm import Arm
from spider_eig.scenes.motion import STEP
from spider_eig.scenes.scene import Scene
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
    qpos: Float[np.ndarray, " nq"]
    """Zero on quaternions, which `rotations` weighs."""
    rotations: Float[np.ndarray, " objects"]
    velocity: Float[np.ndarray, ""]
    tips: Float[np.ndarray, " tips"]
    """On the distance to the human's fingertips."""
    overlaps: Float[np.ndarray, " hands"]
    """1 for the hands whose deepest overlap is reported."""


def spider_weights(scene: Scene, protocol: Protocol) -> Weights:
    qpos = np.zeros(scene.model.nq)
    for index in range(len(scene.bodies)):
        qpos[scene.object_qpos(index)[:3]] = protocol.object_weights[0]
    for arm in scene.arms:
        qpos[arm.qpos] = np.r_[np.repeat(protocol.wrist_weights, 3), np.full(len(arm.qpos) - 6, protocol.finger_weight)]
    rotations = np.full(len(scene.bodies), protocol.object_weights[1])
    tips = np.zeros(sum(len(arm.hand.fingers) for arm in scene.arms))
    return Weights(qpos, rotations, np.array(protocol.velocity_weight), tips, np.zeros(len(scene.arms)))


def human_tips(arm: Arm) -> Float[np.ndarray, "steps fingers 3"]:
    return fingertips(arm.keypoints)[:, [FINGERS.index(finger) for finger in arm.hand.fingers]]


def reference(scene: Scene) -> Float[np.ndarray, "steps columns"]:
    """What each step is compared with, packed for one transfer: qpos, qvel, fingertips and time."""
    qpos = scene.qpos(scene.path)
    for index, body in enumerate(scene.bodies):
        qpos[:, scene.object_qpos(index)] = body.motion.poses()
    qvel = np.zeros((len(qpos), scene.model.nv))
    for row in range(1, len(qpos)):
        mujoco.mj_differentiatePos(scene.model, qvel[row], STEP, qpos[row - 1], qpos[row])
    tips = [human_tips(arm).reshape(len(qpos), -1) for arm in scene.arms]
    return np.hstack([qpos, qvel, *tips, scene.times[:, None]]).astype(np.float32)


def step_costs(
    weights: Weights,
    wanted: Float[np.ndarray | Array, "steps columns"],
    piece: Piece,
    extra: ExtraCost | None = None,
    xp: ModuleType = jnp,
) -> Float[Array, "candidates steps"]:
    """`xp` may be NumPy, which costs one finished replay sooner than JAX can compile for its length."""
    qpos, qvel, sensors = (xp.asarray(part) for part in piece[:3])
    nq, nv, objects = qpos.shape[-1], qvel.shape[-1], len(weights.rotations)
    poses, wanted_poses = (q[..., : 7 * objects].reshape(*q.shape[:-1], objects, 7) for q in (qpos, wanted))
    # The chord between unit quaternions keeps small angles exact in single precision, which their dot product does not.
    apart, opposed = (xp.linalg.norm(poses[..., 3:] + sign * wanted_poses[..., 3:], axis=-1) for sign in (-1, 1))
    angles = 4 * xp.arcsin(xp.minimum(apart, opposed) / 2)
    errors = xp.concatenate([weights.qpos * (qpos - wanted[:, :nq]), weights.rotations * angles], -1)
    velocity_error = xp.linalg.norm(qvel - wanted[:, nq : nq + nv], axis=-1)
    tips = sensors[..., len(weights.overlaps) :].reshape(*qpos.shape[:2], -1, 3)
    tip_errors = xp.linalg.norm(tips - wanted[:, nq + nv : -1].reshape(len(wanted), -1, 3), axis=-1)
    costs = xp.linalg.norm(errors, axis=-1) + weights.velocity * velocity_error + (tip_errors * weights.tips).sum(-1)
    return costs + extra(Steps(xp.asarray(wanted[:, -1]), qpos, qvel, xp.asarray(poses), tips)) if extra else costs


@partial(jax.jit, static_argnames="extra")
def piece_costs(
    weights: Weights, wanted: Float[np.ndarray, "steps columns"], length: int, piece: Piece, extra: ExtraCost | None
) -> Float[Array, "3 candidates"]:
    """Over a piece's first `length` steps: the summed cost, the last step's cost, and the deepest overlap."""
    counted = jnp.arange(len(wanted)) < length
    costs = step_costs(weights, wanted, piece, extra)
    total = jnp.where(counted, costs, 0).sum(1)
    overlaps = -piece.sensors[..., : len(weights.overlaps)] * weights.overlaps * counted[:, None]
    total = jnp.where(piece.valid & jnp.isfinite(total), total, jnp.inf)
    return jnp.stack([total, costs[:, length - 1], overlaps.max((1, 2))])
