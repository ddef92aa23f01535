"""Running statistics of postures, which do not grow with the corpus."""

import numpy as np
from jaxtyping import Float

from spider_eig.priors.episode import CHANGE_SECONDS, Episode
from spider_eig.priors.prior import Statistic

FEWEST_FRAMES = 30
_LAGS = np.geomspace(0.05, 30, 41)


def statistic_rows(episode: Episode, postures: Float[np.ndarray, "frames values"]) -> dict[Statistic, np.ndarray]:
    """What the episode gives to each statistic. A row of `change` holds a posture and a later one, stacked."""
    tracked = episode.tracked
    rows: dict[Statistic, np.ndarray] = {"posture": postures[tracked]}
    if episode.grasping is not None:
        rows["grasp"] = postures[tracked & episode.grasping]
    if episode.fps is not None:
        lag = max(1, round(CHANGE_SECONDS * episode.fps))
        rows["change"] = np.stack([postures[:-lag], postures[lag:]], 1)[tracked[:-lag] & tracked[lag:]]
    return rows


class Moments:
    """The mean and covariance of rows."""

    def __init__(self, size: int) -> None:
        self.count, self._sum, self._products = 0, np.zeros(size), np.zeros((size, size))

    def add(self, rows: Float[np.ndarray, "rows values"], centred: bool = True) -> None:
        self.count += len(rows)
        self._sum += centred * rows.sum(0)
        self._products += np.einsum("ni,nj->ij", rows, rows)

    @property
    def mean(self) -> Float[np.ndarray, " values"]:
        return self._sum / self.count

    @property
    def covariance(self) -> Float[np.ndarray, "values values"]:
        return self._products / self.count - np.outer(self.mean, self.mean)


class Autocorrelation:
    """Of posture about each episode's own mean, since what differs between people and trackers is not motion."""

    def __init__(self) -> None:
        self._products, self._power = np.zeros(len(_LAGS)), 0.0

    def add(self, episode: Episode, postures: Float[np.ndarray, "frames values"]) -> None:
        tracked = episode.tracked
        if episode.fps is None or not tracked.any():
            return
        centred = np.where(tracked[:, None], postures - postures[tracked].mean(0), 0)
        # Sums of products at every lag at once, by the Wiener-Khinchin theorem; likewise the counts of pairs.
        sums, pairs = (
            np.fft.irfft((np.abs(np.fft.rfft(series, 2 * len(series), axis=0)) ** 2).sum(1))[: len(series)]
            for series in (centred, tracked[:, None].astype(float))
        )
        # Gaps remove pairs, which must not pass for a loss of correlation.
        sums *= tracked.mean() * np.arange(len(sums), 0, -1) / np.maximum(pairs, 1)
        self._products += np.interp(_LAGS, np.arange(len(sums)) / episode.fps, sums, right=0)
        self._power += sums[0]

    @property
    def seconds(self) -> float | None:
        """When it first falls to 1/e; None without timed motion."""
        if self._power < 1e-9:
            return None
        falling = np.minimum.accumulate(np.r_[1, self._products / self._power])
        return float(np.interp(-1 / np.e, -falling, np.r_[0, _LAGS]))
