"""95% intervals for means and their ratios, when both the clips and the seeds are samples.

Tables are clips x seeds, NaN where a run is missing. Conditions are paired by taking their difference within each cell.

An interval is Student's t, with one degree of freedom fewer than there are clips. Its variance is the jackknife's over
clips, plus the seeds' component from a two-way analysis of variance. Ratios are linearised in their logarithm (the
delta method). scripts/check_intervals.py measures the coverage.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Float
from scipy.special import ndtri, stdtrit

ClipsBySeeds = Float[np.ndarray, "clips seeds"]
_NO_SPREAD = 1e-12


class Estimate(NamedTuple):
    """A figure and the bounds of its 95% interval."""

    value: float
    """NaN when the data give none; likewise the bounds."""
    low: float = np.nan
    high: float = np.nan

    @property
    def has_interval(self) -> bool:
        return not np.isnan(self.low)


def mean(table: ClipsBySeeds) -> Estimate:
    if np.isnan(table).all():
        return Estimate(np.nan)
    value = float(np.nanmean(table))
    margin = _margin(table - value, np.isfinite(table) * 1.0)
    return Estimate(value, value - margin, value + margin)


def relative_change(above: Sequence[ClipsBySeeds], below: Sequence[ClipsBySeeds]) -> Estimate:
    """The product of the means of `above`, over that of `below`, less one. Only cells that all tables have count."""
    tables = np.array([*above, *below], float)
    shared = np.isfinite(tables).all(0)
    if not shared.any() or (means := tables[:, shared].mean(1)).min() <= 0:
        return Estimate(np.nan)
    signs = np.repeat([1, -1], [len(above), len(below)])
    logarithm, relative = signs @ np.log(means), np.where(shared, tables / means[:, None, None], np.nan)
    margin = _margin(np.tensordot(signs, relative, 1), relative.mean(0))
    with np.errstate(over="ignore"):
        return Estimate(*np.expm1([logarithm, logarithm - margin, logarithm + margin]).tolist())


def _margin(effects: ClipsBySeeds, weights: ClipsBySeeds) -> float:
    """Half the interval's width, from what each cell adds to the estimate and how much of the estimate it is."""
    present = np.isfinite(effects)
    kept = np.ix_(present.any(1), present.any(0))
    effects, weights, present = effects[kept], weights[kept], present[kept]
    if len(effects) == 1:
        # With one clip the seeds are the sample.
        effects, weights, present = effects.T, weights.T, present.T
    (clips, seeds), cells = effects.shape, present.sum()
    share = np.nansum(weights, 1) / np.nansum(weights)
    if share.max() > 1 - _NO_SPREAD:
        return np.nan
    # Leaving a clip out moves the estimate by its effects over the weight of the other clips.
    of_clips = (clips - 1) * np.var(np.nansum(effects, 1) / (1 - share) / cells)
    of_seeds, scatter, spare = 0.0, 0.0, cells - clips - seeds + 1
    if spare > 0:
        within = effects - np.nanmean(effects, 1, keepdims=True)
        scatter = np.nansum((within - np.nanmean(within, 0)) ** 2) / spare / cells
        # The clips' variance holds the runs' scatter already.
        of_seeds = max(0.0, seeds * np.var(np.nansum(within, 0) / cells, ddof=1) - scatter)
    # Runs can cancel within each clip by chance. The clips then agree, but the estimate is no surer for it.
    margin = max(stdtrit(clips - 1, 0.975) * np.sqrt(of_clips + of_seeds), ndtri(0.95) * np.sqrt(scatter))
    return float(margin) if margin > _NO_SPREAD else np.nan
