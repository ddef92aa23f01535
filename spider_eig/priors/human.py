"""Fitted statistics of human postures, from which a new hand gets its prior without any corpus."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import numpy as np
from jaxtyping import Float

from spider_eig.hands.palm import in_palm_frame
from spider_eig.paths import ROBOTS
from spider_eig.priors.episode import Episode
from spider_eig.priors.moments import Autocorrelation, statistic_rows
from spider_eig.priors.prior import FORMAT_VERSION, Statistic

HUMAN_FILE = ROBOTS / "human.npz"
_CLUSTERS = {"posture": 32, "change": 24, "grasp": 12}
_RANK = 20
_RIDGE = 0.1


@dataclass(frozen=True, eq=False)
class Mixture:
    """Gaussians of low rank over flattened palm-frame keypoints."""

    weights: Float[np.ndarray, " clusters"]
    means: Float[np.ndarray, "clusters values"]
    factors: Float[np.ndarray, "clusters rank values"]

    def sample(self, count: int) -> Float[np.ndarray, "keypoint_sets 21 3"]:
        """Always the same draws. Those of `change` alternate between a posture and a later one."""
        rng = np.random.default_rng(0)
        draws = []
        for weight, mean, factor in zip(self.weights, self.means, self.factors, strict=True):
            # Opposite pairs make each cluster's mean exact.
            offsets = rng.standard_normal((round(weight * count / 2), len(factor))) @ factor
            draws += [mean + offsets, mean - offsets]
        return np.concatenate(draws).reshape(-1, 21, 3)


@dataclass(frozen=True, eq=False)
class Human:
    """A right hand."""

    mixtures: dict[Statistic, Mixture]
    correlation_seconds: float
    credit: str


class Completion:
    """The likely 21 keypoints behind a wrist and five tips, by quadratic regression on whole hands.

    Tips alone leave a many-jointed finger's shape open, and the retargeter would fill it in as no human does.
    """

    def __init__(self, examples: Float[np.ndarray, "frames 21 3"]) -> None:
        features = self._features(examples[:, ::4])
        gram = features.T @ features + _RIDGE * np.eye(features.shape[1])
        self._weights = np.linalg.solve(gram, features.T @ examples.reshape(-1, 63))

    def __call__(self, keypoints: Float[np.ndarray, "frames keypoints 3"]) -> Float[np.ndarray, "frames 21 3"]:
        return keypoints if keypoints.shape[1] == 21 else (self._features(keypoints) @ self._weights).reshape(-1, 21, 3)

    @staticmethod
    def _features(keypoints: Float[np.ndarray, "frames 6 3"]) -> Float[np.ndarray, "frames features"]:
        decimetres = np.column_stack([10 * in_palm_frame(keypoints)[:, 1:].reshape(-1, 15), np.ones(len(keypoints))])
        first, second = np.triu_indices(decimetres.shape[1])
        return decimetres[:, first] * decimetres[:, second]


def fit_human(episodes: Iterable[Episode], credit: str) -> Human:
    """Fit the episodes that have 21 keypoints. Unlike fitting a prior, this holds them all in memory."""
    rows, timing = defaultdict(list), Autocorrelation()
    for episode in episodes:
        if episode.keypoints.shape[1] == 21:
            postures = in_palm_frame(episode.keypoints).reshape(-1, 63)
            timing.add(episode, postures)
            for statistic, found in statistic_rows(episode, postures).items():
                rows[statistic].append(found)
    mixtures = {name: _fit_mixture(np.concatenate(found), _CLUSTERS[name]) for name, found in rows.items()}
    assert timing.seconds is not None, "The corpus needs timed episodes."
    return Human(mixtures, timing.seconds, credit)


def _fit_mixture(rows: np.ndarray, clusters: int) -> Mixture:
    from scipy.cluster.vq import kmeans2  # Slow to import, and only needed to regenerate the file.

    rows = rows.reshape(len(rows), -1)
    labels = kmeans2(rows, clusters, iter=30, minit="++", rng=0)[1]
    groups = [rows[labels == label] for label in np.unique(labels)]
    spectra = [np.linalg.eigh(np.cov(group.T, bias=True)) for group in groups]
    return Mixture(
        np.array([len(group) / len(rows) for group in groups]),
        np.array([group.mean(0) for group in groups]),
        np.array([(vectors * np.sqrt(variances.clip(0))).T[-_RANK:] for variances, vectors in spectra]),
    )


def save_human(human: Human, path: Path = HUMAN_FILE) -> None:
    arrays: dict[str, Any] = {
        f"{statistic}_{part}": values.astype(np.float16)
        for statistic, mixture in human.mixtures.items()
        for part, values in vars(mixture).items()
    }
    np.savez_compressed(
        path,
        format_version=FORMAT_VERSION,
        correlation_seconds=human.correlation_seconds,
        credit=human.credit,
        **arrays,
    )


def load_human() -> Human:
    with np.load(HUMAN_FILE) as file:
        mixtures = {
            statistic: Mixture(*(file[f"{statistic}_{part}"].astype(float) for part in ("weights", "means", "factors")))
            for statistic in get_args(Statistic)
        }
        return Human(mixtures, float(file["correlation_seconds"]), str(file["credit"]))
