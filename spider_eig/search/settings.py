"""What a user can set about a search. Light to import, since the command line is generated from it."""

from dataclasses import dataclass, field
from typing import Literal

from spider_eig.errors import InputError
from spider_eig.search.anchored.config import AnchoredConfig, check_figures

MOST_SAMPLES = 65_536


@dataclass(frozen=True)
class Protocol:
    """The figures of the `spider` recipe; the defaults are the paper's."""

    horizon: float = 3.0
    """Seconds that each window looks ahead."""
    commit: float = 1.5
    """Seconds executed before the window shifts."""
    knots: int = 3
    """Noise knots, spread evenly over the horizon."""
    motor_noise: tuple[float, float] = (0.2, 0.4)
    """Radians, at the first knot and the last."""
    wrist_noise: tuple[float, float] = (0.02, 0.04)
    """Metres and radians, at the first knot and the last."""
    final_scale: float = 0.01
    """Update i of n scales the noise by this to the power i / n."""
    quiet_share: float = 0.01
    """Share of samples that get only `quiet_scale` of the noise."""
    quiet_scale: float = 0.01
    """The noise of the quiet samples, against the others'."""
    elite_share: float = 0.1
    """Share of samples that the update averages."""
    temperature: float = 1.0
    """Of the softmax over the elite's standardised costs."""
    object_weights: tuple[float, float] = (1.0, 0.3)
    """Cost of an object's position and rotation error."""
    wrist_weights: tuple[float, float] = (0.1, 0.03)
    """Cost of the wrist's position and rotation error."""
    finger_weight: float = 0.003
    """Cost of the finger joints' error."""
    velocity_weight: float = 1e-4
    """Cost of the velocity error."""

    def __post_init__(self) -> None:
        check_figures(self, "protocol")
        if not 0.01 <= self.commit <= self.horizon <= 60:
            raise InputError("The protocol needs 0.01 s <= commit <= horizon <= 60 s.")
        if not 2 <= self.knots <= 1000:
            raise InputError("The protocol needs from 2 to 1,000 knots.")
        if not (0 < self.elite_share <= 1 and self.quiet_share <= 1):
            raise InputError("The protocol's shares must be at most 1, and its elite share above 0.")
        if min(self.temperature, *self.motor_noise, *self.wrist_noise) <= 0:
            raise InputError("The protocol's temperature and noise must be above 0.")


@dataclass(frozen=True)
class Settings:
    """How to search. A figure outside its range raises `InputError`."""

    recipe: Literal["anchored", "spider"] = "anchored"
    """`anchored` searches for a grasp fixed to the object; `spider` is the paper's protocol."""
    backend: Literal["auto", "native", "mjx", "mjx-warp"] = "auto"
    """The physics of the search. `auto` is native MuJoCo, the fastest that has been measured."""
    samples: int | None = None
    """Candidates per update. By default 32 for `anchored` (2,048 on an accelerator) and 1,024 for `spider`."""
    iterations: int | None = None
    """Updates: for `spider` per commit (16), for `anchored` the most per segment (70 or more, times the effort)."""
    effort: float = 1.0
    """Multiplies how long `anchored` keeps trying. Raise it when a clip is not solved."""
    friction: float = 1.0
    """Sliding friction of every contact, at most 1."""
    threads: int = 0
    """CPU threads for physics; 0 takes every core. The result does not depend on it."""
    protocol: Protocol = field(default_factory=Protocol)
    """The figures of the `spider` recipe."""
    anchored: AnchoredConfig = field(default_factory=AnchoredConfig)
    """The figures of the `anchored` recipe."""

    def __post_init__(self) -> None:
        if self.recipe not in ("anchored", "spider"):
            raise InputError(f"Unknown recipe {self.recipe!r}. The recipes are anchored and spider.")
        if self.backend not in ("auto", "native", "mjx", "mjx-warp"):
            raise InputError(f"Unknown back end {self.backend!r}. They are auto, native, mjx and mjx-warp.")
        if self.samples is not None and not 2 <= self.samples <= MOST_SAMPLES:
            raise InputError(f"Samples must be from 2 to {MOST_SAMPLES:,}, not {self.samples}.")
        if self.iterations is not None and self.iterations < 1:
            raise InputError(f"Iterations must be at least 1, not {self.iterations}.")
        if not 0 < self.effort <= 1000:
            raise InputError(f"Effort must be above 0 and at most 1,000, not {self.effort}.")
        if not 0 < self.friction <= 1:
            raise InputError(f"Friction must be above 0 and at most 1, not {self.friction}.")
        if not 0 <= self.threads <= 1024:
            raise InputError(f"Threads must be from 0 to 1,024, not {self.threads}.")
