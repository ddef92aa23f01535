"""The named cost terms. Each gives a cost for each candidate and step, in NumPy or under JAX's `jit`."""

from collections.abc import Callable
from typing import NamedTuple

import jax
import numpy as np
from jaxtyping import Array, Bool, Float

from spider_eig.physics.layout import ObjectJoints
from spider_eig.physics.simulator import Rollout
from spider_eig.poses import Vectors, pose_errors
from spider_eig.scenes.contacts import contact_loads
from spider_eig.scenes.sensors import read


class Steps(NamedTuple):
    """What a cost term sees, in SI units and the world's frame. All from `overlaps` on are sensed as a step begins."""

    time: Float[Array, " steps"]
    qpos: Float[Array, "candidates steps nq"]
    qvel: Float[Array, "candidates steps nv"]
    object_pose: Float[Array, "candidates steps objects 7"]
    fingertips: Float[Array, "candidates steps tips 3"]
    ctrl: Float[Array, "candidates steps nu"]
    overlaps: Float[Array, "candidates steps hands"]
    """How deep each robot is in anything."""
    forces: Float[Array, "candidates steps hands 3"]
    """Each robot's summed normal force on the objects, on itself and on the fixtures."""
    finger_forces: Float[Array, "candidates steps tips objects 3"]
    """The net force of each finger on each object: zero unless they touch."""
    human_contacts: Bool[Array, "steps tips objects"]
    """Whether the human's fingertip is at the object."""


ExtraCost = Callable[[Steps], Float[Array, "candidates steps"]]


class Targets(NamedTuple):
    """What each step is compared with, and how much each object, fingertip and robot counts in it."""

    time: Float[np.ndarray, " steps"]
    qpos: Float[np.ndarray, "steps nq"]
    qvel: Float[np.ndarray, "steps nv"]
    fingertips: Float[np.ndarray, "steps tips 3"]
    contacts: Bool[np.ndarray, "steps tips objects"]
    object_weights: Float[np.ndarray, "steps objects"]
    tip_weights: Float[np.ndarray, "steps tips"]
    robot_weights: Float[np.ndarray, "steps hands"]

    def take(self, rows: np.ndarray) -> "Targets":
        """The last step stands for any beyond it."""
        return Targets(*(part.take(rows, 0, mode="clip") for part in self))


class Costs(NamedTuple):
    """The terms with their weights, for one scene. It is a JAX pytree, so all weights share compiled code."""

    joints: ObjectJoints
    centres: Float[np.ndarray, "objects 3"]
    contact_bounds: Float[np.ndarray, " 4"]
    joint_weights: Float[np.ndarray, " nq"]
    object_weights: tuple[float, float] = (0.0, 0.0)
    velocity_weight: float = 0.0
    fingertip_weight: float = 0.0
    load_weight: float = 0.0
    free_load: float = 0.0
    extra: jax.tree_util.Partial | None = None

    def observe(self, targets: Targets, controls: Float[Vectors, "*batch steps nu"], rollout: Rollout) -> Steps:
        overlaps, forces, tips, touches = read(rollout.sensors, targets.robot_weights.shape[1], len(self.centres))
        state = targets.time, rollout.qpos, rollout.qvel, self.joints.poses(rollout.qpos), tips
        return Steps._make([*state, controls, overlaps, forces, touches, targets.contacts])

    def terms(self, steps: Steps, targets: Targets) -> dict[str, Float[Vectors, "*batch steps"]]:
        named = {name: term(self, steps, targets) for name, term in TERMS.items()}
        return named | ({"extra": self.extra(jax.device_put(steps))} if self.extra else {})

    def object_errors(self, steps: Steps, targets: Targets) -> Float[Vectors, "*batch steps objects 2"]:
        errors = pose_errors(steps.object_pose, self.joints.poses(targets.qpos), self.centres)
        return errors * targets.object_weights[..., None]

    def load(self, steps: Steps, targets: Targets) -> Float[Vectors, "*batch steps"]:
        """The largest share of its bound that the overlap or a force reaches. Under 1 is fair."""
        counted = targets.robot_weights
        loads = contact_loads((steps.overlaps * counted).max(-1), (steps.forces * counted[..., None]).sum(-2))
        return (loads / self.contact_bounds).max(-1)


def _pose(costs: Costs, steps: Steps, targets: Targets) -> Vectors:
    errors, (position, rotation) = costs.object_errors(steps, targets), costs.object_weights
    of_objects = (position * errors[..., 0]) ** 2 + (rotation * errors[..., 1]) ** 2
    return (of_objects.sum(-1) + ((costs.joint_weights * (steps.qpos - targets.qpos)) ** 2).sum(-1)) ** 0.5


def _velocity(costs: Costs, steps: Steps, targets: Targets) -> Vectors:
    actual, wanted = (costs.joints.centred_velocities(one.qpos, one.qvel, costs.centres) for one in (steps, targets))
    return costs.velocity_weight * ((actual - wanted) ** 2).sum(-1) ** 0.5


def fingertip_error(steps: Steps, targets: Targets) -> Float[Vectors, "*batch steps"]:
    return (((steps.fingertips - targets.fingertips) ** 2).sum(-1) ** 0.5 * targets.tip_weights).sum(-1)


TERMS: dict[str, Callable[[Costs, Steps, Targets], Vectors]] = {
    "pose": _pose,
    "velocity": _velocity,
    "fingertips": lambda costs, steps, targets: costs.fingertip_weight * fingertip_error(steps, targets),
    "load": lambda costs, steps, targets: costs.load_weight * (costs.load(steps, targets) - costs.free_load).clip(0),
}
PEAK_TERMS = ("load",)
"""A rollout pays for its worst step in these, and for its mean in the others."""
