"""MuJoCo's own engine, on a pool of CPU threads."""

import contextlib
import copy
from collections.abc import Iterator, Sequence

import mujoco
import numpy as np
from jaxtyping import Float
from mujoco.batch import Batch, SimulationError

from spider_eig.physics.simulator import Mask, Rollout, Simulator, State
from spider_eig.physics.worlds import World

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


class NativeSimulator(Simulator):
    """In double precision. Results are the same at any thread count."""

    def __init__(
        self, model: mujoco.MjModel, worlds: Sequence[World] = (), threads: int = 0, substeps: int = 1
    ) -> None:
        """Each of the model's steps is taken as `substeps` shorter ones."""
        super().__init__(model, worlds)
        self._threads, self._substeps = threads, substeps
        if substeps > 1:
            self._models = [copy.copy(one) for one in self._models]
            for one in self._models:
                one.opt.timestep /= substeps
        self._batches: dict[int, Batch] = {}

    @property
    def state(self) -> State:
        return State(self._batch.qpos.copy(), self._batch.qvel.copy(), self._batch.qacc_warmstart.copy())

    def _load(self, state: State, mask: Mask | None) -> None:
        if mask is None:
            count = len(state.qpos)
            if count not in self._batches:
                self._batches[count] = Batch(self._models[0], count, self._threads if count > 1 else 1)
                self._batches[count].set_models([self._models[row % len(self._models)] for row in range(count)])
            self._batch, self._failed, mask = self._batches[count], np.zeros(count, bool), np.ones(count, bool)
        for field, values in zip((self._batch.qpos, self._batch.qvel, self._batch.qacc_warmstart), state, strict=True):
            field[mask] = values[mask]
        self._batch.warning[mask], self._failed[mask] = 0, False

    def _advance(self, controls: Float[np.ndarray, "rows steps nu"], mask: Mask) -> Rollout:
        model, batch, ids, every = self._models[0], self._batch, np.flatnonzero(mask), self._substeps
        commands, sizes = np.asarray(controls)[ids].repeat(every, 1), (model.nq, model.nv, model.nsensordata)
        out = {name: np.zeros((*commands.shape[:2], size)) for name, size in zip(_RECORDED, sizes, strict=True)}
        if commands.size:
            # The rows that raise keep their state and are marked; the others run on.
            with contextlib.suppress(SimulationError):
                batch.rollout(commands.shape[1], commands, record=_RECORDED, ids=ids, out=out)
            self._failed[ids] |= (batch.status[ids] != 0) | batch.warning[ids].reshape(len(ids), -1).any(1)
        self.simulated_steps += len(ids) * commands.shape[1]
        # Any row's records will do for those that did not run.
        rows = slice(None) if len(ids) == len(mask) else np.cumsum(mask) - 1
        qpos, qvel, sensors = (record[rows, every - 1 :: every] for record in out.values())
        return Rollout(qpos, qvel, sensors, ~self._failed)
