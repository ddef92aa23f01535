"""Roll candidates out piece by piece and cost them, dropping the hopeless on the way."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Array, Float

from spider_eig.physics.interface import PIECE, Physics, State
from spider_eig.search.cost import ExtraCost, Reference, Weights, piece_costs
from spider_eig.stopwatch import Stopwatch

FREE_STRAIN, STRAIN_COST = 0.6, 0.075
"""Overlap and forces are free up to this share of their bounds, and cost this for each whole bound beyond."""
KEPT = 0.7
"""The share of candidates that go on after each piece."""
_LOST = 0.12
"""When every candidate's step costs this much, the race is over."""


@dataclass(frozen=True, eq=False)
class Window:
    """A stretch of time to search over."""

    state: State
    wanted: Reference
    """The reference after each step."""
    weights: Weights
    prune_from: int | None = None
    """The step from which the worse candidates are dropped after each piece."""
    handicaps: Float[np.ndarray, " candidates"] | float = 0.0
    """What is known against each candidate before it runs, which is added to its cost."""


def padded(values: np.ndarray, length: int, axis: int = 0) -> np.ndarray:
    """Single precision, with the last row repeated up to a length."""
    return values.take(np.arange(length), axis, mode="clip").astype(np.float32)


def bucket(length: int) -> int:
    """A few lengths serve all windows, so that compiled code is reused."""
    return 20 * PIECE * 2 ** max(0, int(np.ceil(np.log2(length / (20 * PIECE)))))


def race(
    physics: Physics,
    window: Window,
    controls: Float[np.ndarray | Array, "candidates steps nu"],
    finishers: int,
    extra: ExtraCost | None,
    stopwatch: Stopwatch,
) -> Float[np.ndarray, " candidates"]:
    """Each candidate's mean step cost; infinite if it was dropped or its simulation went wrong."""
    length, count = len(window.wanted.time), len(controls)
    total, strain, alive = np.zeros(count), np.zeros(count), np.ones(count, bool)
    physics.start(window.state, controls)
    for begin in range(0, length, PIECE):
        end = min(begin + PIECE, length)
        with stopwatch("physics"):
            piece = physics.advance(alive)
        wanted = window.wanted.take(begin + np.arange(PIECE))
        summed, last, strained = np.asarray(piece_costs(window.weights, wanted, end - begin, piece, extra))
        total, strain = total + summed, np.fmax(strain, strained)
        alive &= np.isfinite(total)
        penalty = STRAIN_COST * np.maximum(strain - FREE_STRAIN, 0) + window.handicaps
        # The present error is carried to the end, since what has slipped seldom comes back.
        outlook = np.where(alive, (total + (length - end) * np.nan_to_num(last)) / length + penalty, np.inf)
        if window.prune_from is not None and window.prune_from <= end < length:
            if not (last[alive] < _LOST).any():
                break
            behind = np.argsort(outlook, kind="stable")[max(finishers, int(KEPT * alive.sum())) :]
            alive[behind] = False
    return outlook.astype(np.float32)
