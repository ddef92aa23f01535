"""A batch of simulations of one model, each row in a world of its own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from types import ModuleType
from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Bool, Float

from spider_eig.physics.layout import ObjectJoints, finger_motors, object_bodies
from spider_eig.physics.worlds import World, misplaced, randomized
from spider_eig.poses import Vectors

CHUNK = 16
"""A search rolls out this many steps at a time, so that it can drop hopeless candidates in between."""
Mask = Bool[np.ndarray, " rows"]


class State(NamedTuple):
    """Everything that the next step depends on, so that rollouts join exactly."""

    qpos: Float[Vectors, "*rows nq"]
    qvel: Float[Vectors, "*rows nv"]
    warmstart: Float[Vectors, "*rows nv"]

    @staticmethod
    def at_rest(model: mujoco.MjModel, qpos: Float[np.ndarray, " nq"]) -> "State":
        return State(qpos, np.zeros(model.nv), np.zeros(model.nv))

    def repeat(self, rows: int) -> "State":
        return State(*(np.broadcast_to(part, (rows, part.shape[-1])).copy() for part in self))

    def row(self, index: int) -> "State":
        return State(*(part[index] for part in self))


class Rollout(NamedTuple):
    """The state after each step. As in MuJoCo, sensors describe the state before it."""

    qpos: Float[Vectors, "*rows steps nq"]
    qvel: Float[Vectors, "*rows steps nv"]
    sensors: Float[Vectors, "*rows steps sensors"]
    valid: Bool[Vectors, "*rows"]
    """False once a row has diverged, warned or overflowed a contact buffer, until it is reset."""


class Simulator(ABC):
    """Row i runs in world i, modulo their number, or else in the model as it is. A back end gives three methods."""

    xp: ModuleType = np
    """The library whose arrays it works in."""

    def __init__(self, model: mujoco.MjModel, worlds: Sequence[World] = ()) -> None:
        self.simulated_steps, self.worlds, self.joints = 0, worlds or [World()], ObjectJoints.of(model)
        self._models = [randomized(model, world) for world in worlds] or [model]
        self._centres = model.body_ipos[object_bodies(model)]
        self._delays = np.outer([round(one.delay / model.opt.timestep) for one in self.worlds], finger_motors(model))

    def reset(self, state: State, mask: Mask | None = None) -> None:
        """Start the rows of a mask again, or without one a new batch of as many rows as `state` has.

        Each row's world sets its objects aside from where `state` has them.
        """
        state = state.repeat(len(state.qpos if mask is None else mask))
        rows, poses = len(state.qpos), self.joints.poses(state.qpos)
        worlds = np.arange(rows) % len(self.worlds)
        poses = np.array([misplaced(poses[row], self._centres, self.worlds[worlds[row]]) for row in range(rows)])
        if mask is None:
            self._lags, self._uncommanded = self._delays[worlds], np.ones(rows, bool)
            self._recent = np.zeros((rows, self._delays.max(initial=0), self._delays.shape[1]), np.float32)
        self._uncommanded[mask] = True
        self._load(state._replace(qpos=self.joints.placed(state.qpos, poses)), mask)

    def rollout(self, controls: Float[Vectors, "rows steps nu"], mask: Mask | None = None) -> Rollout:
        """Go on from the present state. Rows outside the mask keep theirs, and their records mean nothing."""
        mask = np.ones(len(controls), bool) if mask is None else mask
        return self._advance(self._delayed(controls, mask) if self._recent.size else controls, mask)

    def step(self, controls: Float[Vectors, "rows nu"], mask: Mask | None = None) -> Rollout:
        """A rollout of one step, for controls that depend on the state."""
        return self.rollout(controls[:, None], mask)

    def replay(self, state: State, controls: Float[np.ndarray, "steps nu"]) -> tuple[Rollout, State]:
        """One row from a state, and the state that it ends in, both without the row axis."""
        self.reset(state.repeat(1))
        return Rollout(*(part[0] for part in self.rollout(controls[None]))), self.state.row(0)

    def object_paths(
        self, state: State, controls: Float[np.ndarray, "steps nu"]
    ) -> tuple[Float[np.ndarray, "worlds steps+1 objects 7"], Bool[np.ndarray, " worlds"]]:
        """The objects' poses from the start on, under one plan in every world, and whether each row stayed valid."""
        self.reset(state.repeat(len(self.worlds)))
        poses = [self.joints.poses(self.state.qpos)[:, None]]
        # In parts, so that memory does not grow with the clip.
        for part in np.split(controls, range(4 * CHUNK, len(controls), 4 * CHUNK)):
            rollout = self.rollout(np.tile(part, (len(self.worlds), 1, 1)))
            poses.append(self.joints.poses(rollout.qpos))
        return np.concatenate(poses, 1), np.asarray(rollout.valid)

    def _delayed(self, controls: Float[Vectors, "rows steps nu"], mask: Mask) -> Float[Vectors, "rows steps nu"]:
        """The commands as the motors get them. Until a row's first has arrived, its motors hold that one."""
        xp, longest = self.xp, self._recent.shape[1]
        sent = xp.concatenate([xp.where(self._uncommanded[:, None, None], controls[:, :1], self._recent), controls], 1)
        self._recent = xp.where(mask[:, None, None], sent[:, -longest:], self._recent)
        self._uncommanded = self._uncommanded & ~mask
        return xp.take_along_axis(sent, longest + np.arange(controls.shape[1])[:, None] - self._lags[:, None], 1)

    @property
    @abstractmethod
    def state(self) -> State:
        """Every row's, now."""

    @abstractmethod
    def _load(self, state: State, mask: Mask | None) -> None:
        """`reset`, for a state that has every row and is already misplaced."""

    @abstractmethod
    def _advance(self, controls: Float[Vectors, "rows steps nu"], mask: Mask) -> Rollout:
        """`rollout`, for commands that are already delayed."""
