"""The one optimizer that every recipe, back end and noise shares: sample, roll out, move to the elite's mean."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import jax
import numpy as np
from jaxtyping import Array, Float

from spider_eig.physics.interface import Physics
from spider_eig.priors.prior import Prior
from spider_eig.search.cost import ExtraCost
from spider_eig.search.noise import EigenNoise
from spider_eig.search.presets import Noise
from spider_eig.search.race import Window, bucket, padded, race
from spider_eig.search.sampling import Basis, Limits, candidates, draw_knots, updated
from spider_eig.search.settings import Protocol
from spider_eig.stopwatch import Stopwatch

Progress = Callable[[str, float], None]
"""Told what the search is doing, and the share of its budget that is spent."""


class Update(NamedTuple):
    plan: Float[np.ndarray, "steps nu"]
    """The nominal targets after the update."""
    best: Float[np.ndarray, "steps nu"]
    """The controls of this update's best candidate."""
    cost: float


@dataclass(eq=False)
class Optimizer:
    noise: Noise
    noises: tuple[EigenNoise, ...]
    """One for each hand."""
    priors: tuple[Prior, ...]
    protocol: Protocol
    seed: int
    extra: ExtraCost | None
    stopwatch: Stopwatch
    progress: Progress
    history: list[float] = field(default_factory=list)
    """The best cost of each batch of candidates."""

    def draw(
        self, scales: np.ndarray, timing: np.ndarray, scale: float, loudness: Float[np.ndarray, " candidates"]
    ) -> Array:
        """The stream depends only on the seed and the number of batches so far, so that arms of a study are paired."""
        stream = np.random.SeedSequence([self.seed, len(self.history)]).generate_state(2)
        gains = np.array([scale, scale if self.noise.anneal_joint else 1, scale if self.noise.anneal_eigen else 1])
        return draw_knots(stream, self.noises, scales, timing, gains, loudness)

    def timing(self, knot_times: Float[np.ndarray, " knots"]) -> Float[np.ndarray, "knots knots"]:
        """Knots are independent, or else correlated as human postures are over the time between them."""
        if not self.noise.human_timing:
            return np.eye(len(knot_times))
        lags = np.abs(knot_times[:, None] - knot_times) / self.priors[0].correlation_seconds
        return np.linalg.cholesky(np.exp(-lags) + 1e-9 * np.eye(len(lags)))

    def elite(self, samples: int) -> int:
        return max(1, int(self.protocol.elite_share * samples))

    def evaluate(
        self, physics: Physics, window: Window, controls: np.ndarray | Array
    ) -> Float[np.ndarray, " candidates"]:
        costs = race(physics, window, controls, self.elite(len(controls)) + 1, self.extra, self.stopwatch)
        self.history.append(float(costs.min()))
        return costs

    def improve(
        self,
        physics: Physics,
        window: Window,
        plan: Float[np.ndarray, "steps nu"],
        basis: Basis,
        limits: Limits,
        samples: int,
        schedule: Sequence[float],
    ) -> Iterator[Update]:
        """One update for each noise scale in the schedule. The caller may stop at any."""
        length, size = len(plan), bucket(len(plan))
        plan = padded(plan, size)
        basis = jax.device_put(
            basis._replace(envelopes=padded(basis.envelopes, size), wrist_maps=padded(basis.wrist_maps, size))
        )
        loudness = np.ones(samples, np.float32)
        loudness[samples - int(self.protocol.quiet_share * samples) :] = self.protocol.quiet_scale
        loudness[0] = 0
        for scale in schedule:
            knots = self.draw(basis.scales, basis.timing, scale, loudness)
            controls = candidates(plan, basis, limits, knots)
            costs = self.evaluate(physics, window, controls)
            plan = np.asarray(updated(plan, basis, knots, costs, self.elite(samples), self.protocol.temperature))
            best = np.asarray(_row(controls, costs.argmin()))
            yield Update(plan[:length], best[:length], float(costs.min()))


@jax.jit
def _row(controls: Array, index: np.intp) -> Array:
    """Compiled, so that only the winner leaves the device."""
    return controls[index]
