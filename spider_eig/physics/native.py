"""Rollouts in MuJoCo's own engine, on a pool of CPU threads."""

import contextlib
from collections.abc import Iterator, Sequence

import mujoco
import numpy as np
from jaxtyping import Array, Bool, Float
from mujoco.batch import Batch, SimulationError

from spider_eig.physics.interface import PIECE, Piece, State

_RECORDED = ("qpos", "qvel", "sensordata")


@contextlib.contextmanager
def quiet() -> Iterator[None]:
    """A candidate that diverges is an ordinary loser, which MuJoCo would print and log to a file."""
    before = mujoco.get_mju_user_warning()
    mujoco.set_mju_user_warning(lambda message: None)
    try:
        yield
    finally:
        mujoco.set_mju_user_warning(before)


class NativePhysics:
    """Candidate i runs on model i, modulo their number. Results are the same at any thread count."""

    def __init__(self, models: Sequence[mujoco.MjModel], threads: int = 0) -> None:
        self.simulated_steps = 0
        self._models, self._threads = models, threads
        self._batches: dict[int, Batch] = {}

    def start(self, state: State, controls: Float[np.ndarray | Array, "candidates steps nu"]) -> None:
        self._controls, self._step = np.asarray(controls), 0
        self._load(state, len(controls))
        model = self._models[0]
        sizes = model.nq, model.nv, model.nsensordata
        self._records = [np.zeros((len(controls), PIECE, size), np.float32) for size in sizes]

    def advance(self, alive: Bool[np.ndarray, " candidates"]) -> Piece:
        ids = np.flatnonzero(alive)
        recorded = self._roll(self._controls[ids, self._step : self._step + PIECE], ids)
        for record, values in zip(self._records, recorded, strict=True):
            record[ids] = values
        self._step += PIECE
        return Piece(self._records[0], self._records[1], self._records[2], self._valid())

    def run(self, state: State, controls: Float[np.ndarray, "candidates steps nu"]) -> tuple[Piece, State]:
        """Whole rollouts in double precision, and the states that they end in."""
        batch = self._load(state, len(controls))
        qpos, qvel, sensors = self._roll(controls, np.arange(len(controls)))
        end = State(batch.qpos.copy(), batch.qvel.copy(), batch.qacc_warmstart.copy())
        return Piece(qpos, qvel, sensors, self._valid()), end

    def replay(self, state: State, controls: Float[np.ndarray, "steps nu"]) -> tuple[Piece, State]:
        """`run` for one candidate, without the candidate axis."""
        piece, end = self.run(state, controls[None])
        return Piece(*(part[0] for part in piece)), State(*(part[0] for part in end))

    def _load(self, state: State, count: int) -> Batch:
        if count not in self._batches:
            batch = self._batches[count] = Batch(self._models[0], count, self._threads if count > 1 else 1)
            batch.set_models([self._models[index % len(self._models)] for index in range(count)])
        batch = self._batch = self._batches[count]
        batch.qpos, batch.qvel, batch.qacc_warmstart = state
        batch.warning[:] = 0
        self._failed = np.zeros(count, bool)
        return batch

    def _roll(self, controls: Float[np.ndarray, "rows steps nu"], ids: np.ndarray) -> list[np.ndarray]:
        model, (count, length, _) = self._models[0], controls.shape
        records = [np.zeros((count, length, size)) for size in (model.nq, model.nv, model.nsensordata)]
        if length and count:
            # The rollouts that raise keep their state and are marked; the others run on.
            with contextlib.suppress(SimulationError):
                out = dict(zip(_RECORDED, records, strict=True))
                self._batch.rollout(length, controls, record=_RECORDED, ids=ids, out=out)
            self._failed[ids] |= self._batch.status[ids] != 0
        self.simulated_steps += count * length
        return records

    def _valid(self) -> Bool[np.ndarray, " candidates"]:
        return ~(self._failed | self._batch.warning.reshape(len(self._failed), -1).any(1))
