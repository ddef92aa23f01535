"""What human postures look like on one robot hand."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from jaxtyping import Float

from spider_eig.hands.hand import Hand

Statistic = Literal["posture", "change", "grasp"]


@dataclass(frozen=True, eq=False)
class Prior:
    """Moments of retargeted human postures, in radians, in the order of the hand's motors."""

    mean: Float[np.ndarray, " motors"]
    covariances: dict[Statistic, Float[np.ndarray, "motors motors"]]
    """Of all postures, of changes in posture, and of grasping postures; a corpus may lack the last two."""
    half_range: Float[np.ndarray, " motors"]
    """Dividing by this gives the paper's normalised coordinates."""
    correlation_seconds: float
    """The time over which a posture's autocorrelation falls to 1/e."""

    def components(
        self, retained: float = 0.9, statistic: Statistic = "posture", normalised: bool = True
    ) -> tuple[Float[np.ndarray, "components motors"], Float[np.ndarray, " components"]]:
        """The fewest orthonormal principal components that hold a share of the variance, and their variances."""
        unit = self.half_range if normalised else np.ones_like(self.half_range)
        variances, vectors = np.linalg.eigh(self.covariances[statistic] / np.outer(unit, unit))
        variances, vectors = np.maximum(variances[::-1], 0), vectors.T[::-1]
        count = np.searchsorted(np.cumsum(variances) / variances.sum(), retained - 1e-9) + 1
        return vectors[:count], variances[:count]


def load_prior(hand: Hand, path: Path | None = None) -> Prior:
    """The prior in a file, or the one in the hand's folder."""
    with np.load(path or hand.folder / "prior.npz") as stored:
        return Prior(
            stored[f"{hand.side}_mean"],
            {"posture": stored[f"{hand.side}_posture"]},
            (hand.upper - hand.lower) / 2,
            float(stored["correlation_seconds"]),
        )
