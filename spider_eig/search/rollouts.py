"""The costs of candidates, rolled out chunk by chunk so that the hopeless can be dropped on the way."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from spider_eig.physics.simulator import CHUNK, Rollout, Simulator, State
from spider_eig.poses import Vectors
from spider_eig.scenes.costs import PEAK_TERMS, Costs, Targets
from spider_eig.stopwatch import Stopwatch

_LOST = 0.12
"""When every candidate's step costs this much, none goes on."""


class Window(NamedTuple):
    """A stretch of time to search over."""

    state: State
    targets: Targets
    costs: Costs
    prune_from: float = np.inf
    kept: float = 1.0
    """From the step `prune_from`, this share of the candidates goes on after each chunk."""
    handicaps: Float[np.ndarray, " candidates"] | float = 0.0
    """Added to each candidate's cost: what is known against it before it runs."""


def rollout_costs(
    simulator: Simulator,
    window: Window,
    controls: Float[Vectors, "candidates steps nu"],
    finishers: int,
    stopwatch: Stopwatch,
) -> Float[np.ndarray, " candidates"]:
    """Infinite for a candidate that was dropped, or whose simulation went wrong. At least `finishers` are kept."""
    length, count, controls = len(window.targets.time), len(controls), simulator.xp.asarray(controls, np.float32)
    total, peak, alive = np.zeros(count), np.zeros(count), np.ones(count, bool)
    simulator.reset(window.state.repeat(count))
    for begin in range(0, length, CHUNK):
        rows, end = begin + np.arange(CHUNK), min(begin + CHUNK, length)
        with stopwatch("physics"):
            rollout = simulator.rollout(commands := controls.take(rows, 1, mode="clip"), alive)
        chunk = _chunk_costs(window.costs, window.targets.take(rows), commands, rollout, end - begin)
        summed, last, worst = np.asarray(chunk)
        total, peak = total + summed, np.fmax(peak, worst)
        alive &= np.isfinite(total)
        # The present error is carried to the end, since what has slipped seldom comes back.
        mean = (total + (length - end) * np.nan_to_num(last)) / length
        outlook = np.where(alive, mean + peak + window.handicaps, np.inf)
        if not alive.any() or (window.prune_from <= end and not (last[alive] < _LOST).any()):
            break
        if window.prune_from <= end:
            alive[np.argsort(outlook, kind="stable")[max(finishers, int(window.kept * alive.sum())) :]] = False
    return outlook.astype(np.float32)


@jax.jit
def _chunk_costs(costs: Costs, targets: Targets, controls: Array, rollout: Rollout, length: int) -> Array:
    """Over the first `length` steps: the running terms' sum and last value, and the peak terms' worst."""
    terms, counted = costs.terms(costs.observe(targets, controls, rollout), targets), jnp.arange(CHUNK) < length
    peak = jnp.asarray(sum(terms.pop(name) for name in PEAK_TERMS)).max(1, where=counted, initial=0)
    running = jnp.asarray(sum(terms.values()))
    total = running.sum(1, where=counted)
    return jnp.stack([jnp.where(rollout.valid & jnp.isfinite(total), total, jnp.inf), running[:, length - 1], peak])
