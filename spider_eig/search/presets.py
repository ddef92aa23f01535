"""Exploration noise as a few fields of data, and its named presets."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from spider_eig.errors import InputError


@dataclass(frozen=True)
class Noise:
    """Noise on the motors: a part drawn per joint, plus a part drawn along directions that couple the joints."""

    joint_scale: float = 0.5**0.5
    """RMS of the per-joint part; 1 is the baseline's."""
    eigen_scale: float = 0.5**0.5
    """RMS of the eigen part, in the unit that `eigen_unit` names."""
    eigen_unit: Literal["baseline", "human"] = "baseline"
    """`human` makes the unit the RMS of human postures, where the baseline has 0.4 rad. On a built-in hand that is
    the figure of EigenDEXplore's benchmark; on another hand, or with `prior`, it is the prior's own."""
    directions: Literal["human", "random", "independent"] = "human"
    """Principal components, random orthonormal directions with their spectrum, or the joints' own axes."""
    spectrum: Literal["text", "released"] = "text"
    """Scale by the root of the eigenvalue in normalised coordinates, or by the eigenvalue itself in radians."""
    retained: float = 0.9
    """Share of the human variance that the components hold."""
    statistic: Literal["posture", "change", "grasp"] = "posture"
    """Take the components of all postures, of changes in posture, or of grasping postures."""
    anneal_joint: bool = True
    """Shrink the per-joint part as the search goes on."""
    anneal_eigen: bool = True
    """Shrink the eigen part as the search goes on."""
    human_timing: bool = False
    """Correlate the noise in time as the recorded human motion is."""
    prior: Path | None = None
    """A file from fit-prior, in place of the hand's own prior."""

    def __post_init__(self) -> None:
        if not 0 < self.retained <= 1:
            raise InputError(f"The retained variance must be above 0 and at most 1, not {self.retained}.")
        if not (0 <= self.joint_scale <= 100 and 0 <= self.eigen_scale <= 100):
            raise InputError(f"Noise scales must be from 0 to 100, not {self.joint_scale} and {self.eigen_scale}.")


_RELEASED = Noise(joint_scale=1, eigen_scale=1, eigen_unit="human", spectrum="released", anneal_eigen=False)
PRESETS = {
    "joint": Noise(joint_scale=1, eigen_scale=0),
    "eigendexplore": Noise(),
    "eigen": Noise(joint_scale=0, eigen_scale=1),
    "random": Noise(directions="random"),
    "released": _RELEASED,
    "released-joint": replace(_RELEASED, directions="independent"),
    "temporal": Noise(human_timing=True),
    "eigen-change": Noise(statistic="change"),
    "eigen-grasp": Noise(statistic="grasp"),
}
DEFAULT_NOISE = "eigendexplore"


def preset(name: str) -> Noise:
    """The `Noise` of a preset's name, such as "joint" or "eigendexplore". An unknown name raises `InputError`."""
    if name not in PRESETS:
        raise InputError(f"Unknown noise {name!r}. The presets are {', '.join(PRESETS)}.")
    return PRESETS[name]
