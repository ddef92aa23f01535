"""What a search needs of a simulator."""

from typing import NamedTuple, Protocol

import mujoco
import numpy as np
from jaxtyping import Array, Bool, Float

PIECE = 16
"""Rollouts advance this many steps at a time, so that a search can drop hopeless candidates between pieces."""


class State(NamedTuple):
    """Everything that the next step depends on, so that rollouts join exactly."""

    qpos: Float[np.ndarray, "*batch nq"]
    qvel: Float[np.ndarray, "*batch nv"]
    warmstart: Float[np.ndarray, "*batch nv"]

    @staticmethod
    def at_rest(model: mujoco.MjModel, qpos: Float[np.ndarray, " nq"]) -> "State":
        return State(qpos, np.zeros(model.nv), np.zeros(model.nv))


class Piece(NamedTuple):
    """The state after each step. As in MuJoCo, sensors describe the state before it."""

    qpos: Float[np.ndarray | Array, "candidates steps nq"]
    qvel: Float[np.ndarray | Array, "candidates steps nv"]
    sensors: Float[np.ndarray | Array, "candidates steps sensors"]
    valid: Bool[np.ndarray | Array, " candidates"]
    """False once a rollout has diverged, warned or overflowed a contact buffer."""


class Physics(Protocol):
    simulated_steps: int

    def start(self, state: State, controls: Float[np.ndarray | Array, "candidates steps nu"]) -> None:
        """Begin a rollout of each candidate. Their length is a multiple of PIECE."""

    def advance(self, alive: Bool[np.ndarray, " candidates"]) -> Piece:
        """The next piece. The rows of candidates that are not alive mean nothing."""
