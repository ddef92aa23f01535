"""What a recipe is given, and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from spider_eig.physics.simulator import Simulator, State
from spider_eig.physics.simulators import Simulators
from spider_eig.poses import Vectors
from spider_eig.priors.prior import Prior
from spider_eig.scenes.task import Task
from spider_eig.search.optimizer import Key, Optimizer, Parameters
from spider_eig.search.parameterization import Parameterization
from spider_eig.search.rollouts import Window, rollout_costs
from spider_eig.search.settings import Settings
from spider_eig.stopwatch import Stopwatch

Explorer = tuple[Simulator, int]
"""A simulator for updates, and how many candidates each takes."""
Progress = Callable[[str, float], None]
"""Told what the search is doing, and the share of its budget that is spent."""


class Solution(NamedTuple):
    task: Task
    """With the recipe's cost weights, and any lead-in that it added."""
    start: State
    controls: Float[np.ndarray, "steps nu"]


@dataclass(frozen=True, eq=False)
class Search:
    settings: Settings
    seed: int
    optimizer: Optimizer
    priors: tuple[Prior, ...]
    simulators: Simulators
    stopwatch: Stopwatch
    progress: Progress
    history: list[float] = field(default_factory=list)
    """The best cost of each batch of candidates."""

    def costs(self, simulator: Simulator, window: Window, controls: Vectors) -> Float[np.ndarray, " candidates"]:
        costs = rollout_costs(simulator, window, controls, self.optimizer.elite(len(controls)) + 1, self.stopwatch)
        self.history.append(float(costs.min()))
        return costs

    def update(
        self, key: Key, explorer: Explorer, window: Window, space: Parameterization, mean: Parameters, scale: float
    ) -> tuple[Parameters, Float[np.ndarray, "steps nu"], float]:
        """Sample, roll out, update. It gives the new mean, and the best candidate's controls and cost."""
        optimizer, (simulator, samples) = self.optimizer, explorer
        candidates = optimizer.sample(key, mean, space.deviations, space.times, scale, optimizer.amplitudes(samples))
        costs = self.costs(simulator, window, controls := simulator.xp.asarray(space.controls(candidates)))
        best = np.asarray(controls.take(costs.argmin(), 0))[: len(space.nominal)]
        return optimizer.update(mean, candidates, costs), best, float(costs.min())
