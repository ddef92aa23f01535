"""The test of success: the errors and bounds that define "follows", "tight" and "faithful"."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jaxtyping import Bool, Float
from scipy.ndimage import uniform_filter1d

from spider_eig.poses import MOVED, pose_errors

FOLLOWS = np.array([0.03, np.radians(30), 0.05, np.radians(45), 0.1, np.radians(60)])
"""Bounds on position (m) and rotation (rad) error: the mean, the last, and the mean of the worst half second."""
TIGHT = np.r_[0.01, np.radians(10), FOLLOWS[2:]]
FAITHFUL = np.array([0.03, np.radians(30)])
"""Bounds on the mean distance from the human's fingertips, and on the mean angle from the human's palm."""
_WORST_SECONDS = 0.5

Errors = Float[np.ndarray, "*batch steps objects 2"]
Figures = Float[np.ndarray, "*batch objects 6"]


@dataclass(frozen=True, eq=False)
class SuccessTest:
    """How well objects follow their recording. The search and the verdict both ask it."""

    recorded: Float[np.ndarray, "steps objects 7"]
    centres: Float[np.ndarray, "objects 3"]
    """Of the meshes' bounds, where position is taken."""
    step: float
    """Seconds between rows."""

    @cached_property
    def _idle(self) -> Errors:
        """The errors of objects that stand still."""
        return self.errors(self.recorded[0])

    @cached_property
    def moves(self) -> Bool[np.ndarray, " objects"]:
        return np.asarray((self._idle > MOVED).any((0, 2)))

    @cached_property
    def first(self) -> int:
        """The step at which an object first counts as moving. Means run from here."""
        return int((self._idle > MOVED).any((1, 2)).argmax())

    @cached_property
    def standing_still(self) -> Float[np.ndarray, "objects 2"]:
        """The mean errors of doing nothing."""
        return self._idle[self.first :].mean(0)

    def errors(self, poses: Float[np.ndarray, "*batch objects 7"], rows: np.ndarray | slice = slice(None)) -> Errors:
        """Metres and radians from the recording at some of its steps."""
        return pose_errors(poses, self.recorded[rows], self.centres)

    def figures(self, errors: Errors, first: int | None = None) -> Figures:
        """What FOLLOWS bounds. `first` counts the rows of `errors`, if those are not the whole clip's."""
        means = errors[..., self.first if first is None else first :, :, :].mean(-3)
        worst = uniform_filter1d(errors, round(_WORST_SECONDS / self.step), axis=-3, mode="nearest").max(-3)
        return np.concatenate([means, errors[..., -1, :, :], worst], -1)

    def progresses(self, figures: Figures) -> Bool[np.ndarray, "*batch objects"]:
        """An object that moves must do twice as well as standing still, or a long wait would hide a failed lift."""
        return np.asarray((figures[..., :2] < self.standing_still / 2).any(-1) | ~self.moves)

    def follows(self, figures: Figures) -> Bool[np.ndarray, "*batch"]:
        return np.asarray(((figures < FOLLOWS).all(-1) & self.progresses(figures)).all(-1) & self.moves.any())
