"""What human postures look like on one robot hand."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
from jaxtyping import Float

from spider_eig.errors import InputError
from spider_eig.hands.hand import Hand
from spider_eig.paths import replacing

FORMAT_VERSION = 1
Statistic = Literal["posture", "change", "grasp"]
_NOT_A_PRIOR = (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError, EOFError)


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
    published_rms: float | None = None
    """The RMS of human postures that EigenDEXplore's benchmark has for this hand. Only the hand's own prior has it."""

    @property
    def rms(self) -> float:
        """Radians: how far human postures spread, for the noise that is scaled by it."""
        return self.published_rms or float(np.sqrt(self.covariances["posture"].diagonal().mean()))

    def components(
        self, retained: float = 0.9, statistic: Statistic = "posture", normalised: bool = True
    ) -> tuple[Float[np.ndarray, "components motors"], Float[np.ndarray, " components"]]:
        """The fewest principal components that hold a share of the variance.

        Args:
            retained: That share, from 0 to 1.
            statistic: Which of `covariances` to decompose.
            normalised: Measure each motor in half ranges, as the paper does, and not in radians.

        Returns:
            The components as orthonormal rows, largest first, and their variances in that unit squared.

        Raises:
            KeyError: The corpus lacked that statistic.
        """
        unit = self.half_range if normalised else np.ones_like(self.half_range)
        variances, vectors = np.linalg.eigh(self.covariances[statistic] / np.outer(unit, unit))
        variances, vectors = np.maximum(variances[::-1], 0), vectors.T[::-1]
        count = np.searchsorted(np.cumsum(variances) / variances.sum(), retained - 1e-9) + 1
        return vectors[:count], variances[:count]


@dataclass(frozen=True)
class Provenance:
    """What a prior was fitted on."""

    sources: tuple[str, ...]
    frames: int
    """Read, counting each hand's apart."""
    dropped: dict[str, int]
    """Frames, by the level of the filter that dropped them."""
    used: dict[Statistic, int]
    """The frames, or pairs of frames, behind each statistic."""
    credit: str

    @property
    def losses(self) -> str:
        return "Frames dropped: " + ", ".join(f"{level} {count:,}" for level, count in self.dropped.items()) + "."


@dataclass(frozen=True, eq=False)
class FittedPrior:
    """The content of a prior file."""

    priors: dict[Hand, Prior]
    """One for each side of the robot."""
    provenance: Provenance


def prior_sources(path: Path) -> tuple[str, ...] | None:
    """What the prior in a file was fitted on; None if the file holds no prior."""
    try:
        with path.open("rb") as stream, np.lib.npyio.NpzFile(stream) as stored:
            return tuple(json.loads(str(stored["provenance"]))["sources"]) if "correlation_seconds" in stored else None
    except (OSError, *_NOT_A_PRIOR):
        return None


def check_prior_path(path: Path, overwrite: bool) -> None:
    """Only a prior is ever replaced."""
    if path.exists() and prior_sources(path) is None:
        raise InputError(f"{path} exists and is not a prior file. Choose another name.")
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists already. Choose another name, or pass --overwrite.")


def save_prior(fitted: FittedPrior, path: str | Path, overwrite: bool = False) -> None:
    """Write a prior file.

    Args:
        fitted: From `fit_prior`.
        path: The .npz file. Its folder is made if need be.
        overwrite: Replace an earlier prior. No other file is ever replaced.

    Raises:
        InputError: A file is there that may not be replaced.
    """
    check_prior_path(Path(path), overwrite)
    arrays: dict[str, Any] = {"format_version": FORMAT_VERSION, "provenance": json.dumps(asdict(fitted.provenance))}
    for hand, prior in fitted.priors.items():
        # The components follow from the covariance. They are stored for readers that have only numpy.
        components, variances = prior.components(retained=np.inf)
        side = {"motors": hand.motors, "limits": [hand.lower, hand.upper], "mean": prior.mean}
        side |= {"components": components, "variances": variances}
        arrays |= {f"{hand.side}_{key}": value for key, value in [*side.items(), *prior.covariances.items()]}
        arrays |= {"hand": hand.name, "correlation_seconds": prior.correlation_seconds}
    with replacing(Path(path)) as file:
        np.savez_compressed(file, **arrays)


def load_prior(hand: Hand, path: Path | None = None) -> Prior:
    """Read the prior for one side of a hand.

    Args:
        hand: From `load_hand`.
        path: A file from `save_prior`. By default, the one in the hand's folder.

    Returns:
        The prior, in radians and in the order of the hand's motors.

    Raises:
        InputError: The file is missing, damaged, of a newer format, or was fitted for another hand.
    """
    file = Path(path or hand.folder / "prior.npz")
    if not file.is_file():
        raise InputError(f"There is no prior file {file}. Make one with fit-prior.")
    try:
        with file.open("rb") as stream, np.lib.npyio.NpzFile(stream) as stored:
            if stored["format_version"] > FORMAT_VERSION:
                raise InputError(f"{file} was made by a newer spider-eig. Upgrade to use it.")
            if difference := _difference(hand, stored, own=path is None):
                raise InputError(f"{file} was fitted for another hand: {difference}. Fit one with fit-prior.")
            keys = {statistic: f"{hand.side}_{statistic}" for statistic in get_args(Statistic)}
            prior = Prior(
                stored[f"{hand.side}_mean"],
                {statistic: stored[key] for statistic, key in keys.items() if key in stored or statistic == "posture"},
                (hand.upper - hand.lower) / 2,
                float(stored["correlation_seconds"]),
                hand.released_noise_rms if path is None else None,
            )
        size = len(hand.motors)
        values = np.vstack([prior.mean, *(matrix.reshape(size, size) for matrix in prior.covariances.values())])
        if not (np.isfinite(values).all() and prior.correlation_seconds > 0):
            raise ValueError("it holds impossible values")
        return prior
    except InputError:
        raise
    except _NOT_A_PRIOR as error:
        raise InputError(f"{file} is not a prior file from fit-prior ({error}).") from error


def _difference(hand: Hand, stored: Mapping[str, np.ndarray], own: bool) -> str | None:
    """A hand's own prior goes on serving when its name or limits are edited."""
    if not own and str(stored["hand"]) != hand.name:
        return f"{stored['hand']}, not {hand.name}"
    if f"{hand.side}_motors" not in stored:
        return f"it has no {hand.side} side"
    if tuple(stored[f"{hand.side}_motors"]) != hand.motors:
        return f"its motors are not those of {hand.name}"
    if not own and not np.allclose(stored[f"{hand.side}_limits"], [hand.lower, hand.upper], atol=1e-3):
        return f"its joint limits are not those of {hand.name}"
    return None
