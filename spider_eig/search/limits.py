"""What a plan may command, and where it may start."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import mujoco
import numpy as np
from jaxtyping import Array, ArrayLike, Float

from spider_eig.physics.simulator import CHUNK, State
from spider_eig.scenes.motion import STEP
from spider_eig.scenes.scene import Scene

Controls = Float[np.ndarray, "*batch steps nu"]


class Limits(NamedTuple):
    lower: Float[np.ndarray, " nu"]
    upper: Float[np.ndarray, " nu"]
    change: Float[np.ndarray, " nu"]
    """The most that a control may change in one step."""

    @staticmethod
    def of(scene: Scene) -> "Limits":
        """Rounded inward, since candidates are in single precision."""
        model, bounded = scene.model, scene.model.actuator_ctrllimited.astype(bool)[:, None]
        lower, upper = np.where(bounded, model.actuator_ctrlrange + np.array([1e-6, -1e-6]), [-np.inf, np.inf]).T
        speeds = np.concatenate([part.speed_limits for robot in scene.robots for part in (robot.mount, robot.hand)])
        return Limits(lower, upper, 0.999 * STEP * speeds)


@jax.jit
def within(limits: Limits, controls: Float[ArrayLike, "candidates steps nu"]) -> Float[Array, "candidates steps nu"]:
    """The controls kept inside their ranges and, from the first step on, their speeds."""

    def follow(last: Array, wanted: Array) -> tuple[Array, Array]:
        command = jnp.clip(wanted, last - limits.change, last + limits.change)
        return command, command

    by_step = jnp.clip(controls, limits.lower, limits.upper).swapaxes(0, 1)
    return jax.lax.scan(follow, by_step[0], by_step)[1].swapaxes(0, 1)


def padded(values: np.ndarray, length: int, axis: int = 0) -> np.ndarray:
    """Single precision, with the last row repeated up to a length."""
    return values.take(np.arange(length), axis, mode="clip").astype(np.float32)


def bucket(length: int) -> int:
    return 20 * CHUNK * 2 ** max(0, int(np.ceil(np.log2(length / (20 * CHUNK)))))


def unwound(scene: Scene, controls: Controls) -> Controls:
    """Paths that are spliced may be whole turns of an endless hinge apart. The later takes the earlier one's turn."""
    hinges = np.concatenate([robot.controls.start + np.flatnonzero(robot.mount.endless) for robot in scene.robots])
    joined = controls.copy()
    joined[..., hinges] = np.unwrap(controls[..., hinges], axis=-2)
    return joined


def feasible(scene: Scene, controls: Controls) -> Controls:
    """Unwound, and inside the scene's limits."""
    *_, length, width = controls.shape
    inside = within(Limits.of(scene), padded(unwound(scene, controls).reshape(-1, length, width), bucket(length), 1))
    return np.asarray(inside)[:, :length].reshape(controls.shape).astype(float)


def clear_start(scene: Scene, coordinates: Float[np.ndarray, " nu"]) -> tuple[State, Float[np.ndarray, " nu"]]:
    """A first state in which no robot overlaps anything: a hand rises, or straightens its fingers, until it is free."""
    model, data, coordinates = scene.model, mujoco.MjData(scene.model), coordinates.copy()
    for _ in range(200):
        data.qpos[:] = scene.qpos(coordinates)
        mujoco.mj_fwdPosition(model, data)
        roots = model.body_rootid[model.geom_bodyid[data.contact.geom[data.contact.dist < 0]]]
        if not (robot := next((robot for robot in scene.robots if robot.root in roots), None)):
            break
        own = coordinates[robot.controls]
        pose = robot.pose(own[None])
        if ((roots == robot.root).sum(1) == 1).any():
            pose.position[0, 2] += 0.003
        else:
            pose.motors[:] = np.clip(0.9 * pose.motors, robot.hand.lower, robot.hand.upper)
        own[:] = robot.coordinates(pose, own)[0]
    return State.at_rest(model, scene.qpos(coordinates)), coordinates
