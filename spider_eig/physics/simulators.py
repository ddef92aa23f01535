"""The simulators of one run."""

from collections.abc import Sequence

import jax
import mujoco

from spider_eig.physics.choice import resolve
from spider_eig.physics.native import NativeSimulator
from spider_eig.physics.simulator import Simulator
from spider_eig.physics.worlds import World


class Simulators:
    """Opens simulators of one model, and counts the steps that they take between them."""

    def __init__(self, model: mujoco.MjModel, backend: str, threads: int) -> None:
        self.backend, self._model, self._threads = resolve(backend), model, threads
        self.accelerated = self.backend != "native" and jax.default_backend() != "cpu"
        self._opened: list[Simulator] = []
        self.native = self.open("native")

    @property
    def simulated_steps(self) -> int:
        return sum(simulator.simulated_steps for simulator in self._opened)

    def open(self, backend: str, worlds: Sequence[World] = ()) -> Simulator:
        if backend == "native":
            self._opened.append(NativeSimulator(self._model, worlds, self._threads))
        else:
            # MJX takes most of a second to import.
            from spider_eig.physics.mjx import MjxSimulator

            self._opened.append(MjxSimulator(self._model, worlds, "warp" if backend == "mjx-warp" else "jax"))
        return self._opened[-1]
