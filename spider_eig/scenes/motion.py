"""Rigid motion as arrays of positions and rotation matrices, with the few operations that planning needs."""

from typing import NamedTuple

import mujoco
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

    def about(self, point: Float[np.ndarray, "*#moments 3"]) -> "Motion":
        """The same motion, with its origin at a point of the body."""
        return Motion(self.position + (self.rotation @ point[..., None])[..., 0], self.rotation)

    def inverse(self) -> "Motion":
        back = self.rotation.swapaxes(1, 2)
        return Motion(-(back @ self.position[..., None])[..., 0], back)

    def apply(self, points: Float[np.ndarray, "*#moments points 3"]) -> Float[np.ndarray, "moments points 3"]:
        return points @ self.rotation.swapaxes(1, 2) + self.position[:, None]

    def lowest(self, points: Float[np.ndarray, "points 3"]) -> Float[np.ndarray, " moments"]:
        """The height of the lowest of some points that ride on the body."""
        return (self.rotation[:, 2] @ points.T).min(1) + self.position[:, 2]

    def smoothed(self, sigma: float) -> "Motion":
        quaternions = smooth(_continuous(turns(self.rotation).as_quat()), sigma)
        return Motion(smooth(self.position, sigma), Rotation.from_quat(quaternions).as_matrix())


def turns(matrices: Float[np.ndarray, "*batch 3 3"]) -> Rotation:
    return Rotation.from_matrix(matrices, assume_valid=True)


def velocities(model: mujoco.MjModel, qpos: Float[np.ndarray, "steps nq"]) -> Float[np.ndarray, "steps nv"]:
    """The `qvel` that leads to each state from the one before. The first is at rest."""
    qvel = np.zeros((len(qpos), model.nv))
    for row in range(1, len(qpos)):
        mujoco.mj_differentiatePos(model, qvel[row], model.opt.timestep, qpos[row - 1], qpos[row])
    return qvel


def steps(seconds: float) -> int:
    return round(seconds / STEP)


def smooth(values: np.ndarray, sigma: float) -> np.ndarray:
    """A Gaussian filter along the first axis; sigma counts rows."""
    return gaussian_filter1d(values, sigma, axis=0, mode="nearest")


def _continuous(quaternions: Float[np.ndarray, "moments *batch 4"]) -> Float[np.ndarray, "moments *batch 4"]:
    """Without jumps between the two quaternions of one rotation."""
    flips = (quaternions[1:] * quaternions[:-1]).sum(-1, keepdims=True) < 0
    return np.concatenate([quaternions[:1], quaternions[1:] * np.where(np.cumsum(flips, 0) % 2, -1, 1)])


def ease(values: np.ndarray, start: float, end: float) -> np.ndarray:
    """0 up to start, 1 from end, and a smooth ramp between."""
    ramp = np.clip((values - start) / max(end - start, 1e-9), 0, 1)
    return ramp * ramp * (3 - 2 * ramp)


def glide(values: np.ndarray, start: float, end: float) -> np.ndarray:
    """`ease` with the least jerk, for moving a whole arm: its acceleration starts from nothing."""
    ramp = np.clip((values - start) / max(end - start, 1e-9), 0, 1)
    return ramp**3 * (10 - 15 * ramp + 6 * ramp**2)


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
    """A share of the way from one motion to another, which may have a batch axis after the first.

    Each passage between the two takes the shorter turn at its start, and keeps to it past half a turn.
    """
    share = share.reshape(-1, *[1] * (second.position.ndim - 1))
    rotation = np.where(share[..., None] < 0.5, first.rotation, second.rotation)
    rows = np.flatnonzero((share > 0) & (share < 1))
    for passage in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(rows) else []:
        relative = first.rotation[passage].swapaxes(-1, -2) @ second.rotation[passage]
        quaternions = _continuous(
            turns(relative.reshape(-1, 3, 3)).as_quat(canonical=True).reshape(*relative.shape[:-2], 4)
        )
        sine = np.linalg.norm(quaternions[..., :3], axis=-1, keepdims=True) + 1e-12
        turn = share[passage] * 2 * np.arctan2(sine, quaternions[..., 3:]) * quaternions[..., :3] / sine
        rotation[passage] = first.rotation[passage] @ Rotation.from_rotvec(turn.reshape(-1, 3)).as_matrix().reshape(
            relative.shape
        )
    return Motion(first.position + share * (second.position - first.position), rotation)
