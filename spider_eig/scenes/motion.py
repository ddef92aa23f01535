"""Rigid motion as arrays of positions and rotation matrices, with the few operations that planning needs."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation, Slerp

STEP = 0.01
"""Seconds of one physics step."""


class Motion(NamedTuple):
    """A rigid body's pose at each of many moments."""

    position: Float[np.ndarray, "moments 3"]
    rotation: Float[np.ndarray, "moments 3 3"]

    @staticmethod
    def from_poses(poses: Float[np.ndarray, "moments 7"]) -> "Motion":
        return Motion(poses[:, :3].astype(float), Rotation.from_quat(poses[:, 3:], scalar_first=True).as_matrix())

    def poses(self) -> Float[np.ndarray, "moments 7"]:
        return np.hstack([self.position, turns(self.rotation).as_quat(scalar_first=True)])

    def take(self, rows: np.ndarray | slice | list[int]) -> "Motion":
        return Motion(self.position[rows], self.rotation[rows])

    def inverse(self) -> "Motion":
        back = self.rotation.swapaxes(1, 2)
        return Motion(-(back @ self.position[..., None])[..., 0], back)

    def apply(self, points: Float[np.ndarray, "*#moments points 3"]) -> Float[np.ndarray, "moments points 3"]:
        return points @ self.rotation.swapaxes(1, 2) + self.position[:, None]

    def lowest(self, points: Float[np.ndarray, "points 3"]) -> Float[np.ndarray, " moments"]:
        """The height of the lowest of some points that ride on the body."""
        return (self.rotation[:, 2] @ points.T).min(1) + self.position[:, 2]

    def smoothed(self, sigma: float) -> "Motion":
        return Motion(smooth(self.position, sigma), smooth_rotations(self.rotation, sigma))


def turns(matrices: Float[np.ndarray, "*batch 3 3"]) -> Rotation:
    return Rotation.from_matrix(matrices, assume_valid=True)


def steps(seconds: float) -> int:
    return round(seconds / STEP)


def smooth(values: np.ndarray, sigma: float) -> np.ndarray:
    """A Gaussian filter along the first axis; sigma counts rows."""
    return gaussian_filter1d(values, sigma, axis=0, mode="nearest")


def smooth_rotations(rotation: Float[np.ndarray, "moments 3 3"], sigma: float) -> Float[np.ndarray, "moments 3 3"]:
    quaternions = turns(rotation).as_quat()
    flips = np.einsum("ti,ti->t", quaternions[1:], quaternions[:-1]) < 0
    quaternions[1:] *= np.where(np.cumsum(flips) % 2, -1, 1)[:, None]
    return Rotation.from_quat(smooth(quaternions, sigma)).as_matrix()


def ease(values: np.ndarray, start: float, end: float) -> np.ndarray:
    """0 up to start, 1 from end, and a smooth ramp between."""
    ramp = np.clip((values - start) / max(end - start, 1e-9), 0, 1)
    return ramp * ramp * (3 - 2 * ramp)


def interpolate(values: np.ndarray, given: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Linear interpolation along the first axis, held still beyond the ends."""
    place = np.interp(wanted, given, np.arange(len(given)))
    before = np.minimum(place.astype(int), len(given) - 2)
    share = (place - before).reshape(-1, *[1] * (values.ndim - 1))
    return (1 - share) * values[before] + share * values[before + 1]


def resample(motion: Motion, given: np.ndarray, wanted: np.ndarray) -> Motion:
    rotation = Slerp(given, turns(motion.rotation))(np.clip(wanted, given[0], given[-1]))
    return Motion(interpolate(motion.position, given, wanted), rotation.as_matrix())


def between(first: Motion, second: Motion, share: Float[np.ndarray, " moments"]) -> Motion:
    """A share of the way from one pose to another."""
    turn = turns(first.rotation.swapaxes(1, 2) @ second.rotation).as_rotvec()
    return Motion(
        first.position + share[:, None] * (second.position - first.position),
        first.rotation @ Rotation.from_rotvec(share[:, None] * turn).as_matrix(),
    )


def separation(first: Motion, second: Motion) -> tuple[Float[np.ndarray, " moments"], Float[np.ndarray, " moments"]]:
    """Metres and radians."""
    cosine = ((first.rotation * second.rotation).sum((1, 2)) - 1) / 2
    return np.linalg.norm(first.position - second.position, axis=1), np.arccos(np.clip(cosine, -1, 1))
