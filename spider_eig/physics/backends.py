"""The simulators of a search."""

from collections.abc import Sequence

import jax
import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.physics.choice import resolve
from spider_eig.physics.interface import Physics
from spider_eig.physics.native import NativePhysics
from spider_eig.physics.worlds import World, Worlds


class Engines:
    """The simulators of one run, and the steps that they have taken between them."""

    def __init__(self, model: mujoco.MjModel, backend: str, threads: int) -> None:
        self.backend, self._threads = resolve(backend), threads
        self.accelerated = self.backend != "native" and jax.default_backend() != "cpu"
        self._opened: list[Physics] = []
        self.native = self.cpu([model])

    @property
    def simulated_steps(self) -> int:
        return sum(physics.simulated_steps for physics in self._opened)

    def cpu(self, models: Sequence[mujoco.MjModel]) -> NativePhysics:
        physics = NativePhysics(models, self._threads)
        self._opened.append(physics)
        return physics

    def worlds(self, model: mujoco.MjModel, worlds: Sequence[World], centres: Float[np.ndarray, "objects 3"]) -> Worlds:
        opened = Worlds(model, worlds, centres, self._threads)
        self._opened.append(opened.physics)
        return opened

    def explorer(self, model: mujoco.MjModel) -> Physics:
        """The back end that the user chose."""
        if self.backend == "native":
            return self.cpu([model])
        # MJX takes most of a second to import.
        from spider_eig.physics.accelerated import MjxPhysics

        self._opened.append(MjxPhysics(model, "warp" if self.backend == "mjx-warp" else "jax"))
        return self._opened[-1]
