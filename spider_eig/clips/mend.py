"""Repairs that have only one right answer. Sound frames pass through untouched."""

import numpy as np
from jaxtyping import Bool, Float
from scipy.spatial.transform import Rotation, Slerp

from spider_eig.errors import InputError

MAX_GAP_SECONDS = 0.35
# A glitch leaves its neighbours and comes straight back. Real reversals of a fast hand stay below these at 30 Hz.
HAND_GLITCH_METRES = 0.04
OBJECT_GLITCH_METRES = 0.015
GLITCH_RADIANS = 0.3


def mend_hand(
    keypoints: Float[np.ndarray, "frames keypoints 3"], fps: float, label: str, first: int = 0
) -> tuple[Float[np.ndarray, "frames keypoints 3"], list[str]]:
    """`first` is the recording's number for the first frame, which messages count from."""
    # Trackers mark a lost hand with NaN, or by collapsing it to one point such as the origin.
    lost = ~np.isfinite(keypoints).all((1, 2)) | (keypoints == keypoints[:, :1]).all((1, 2))
    _refuse_long_gaps(lost, fps, label, first)
    keypoints = _interpolate(keypoints, lost)
    glitched = _position_glitches(keypoints, HAND_GLITCH_METRES, fps)
    return _interpolate(keypoints, lost | glitched), _notes(label, lost, glitched, first)


def mend_pose(
    pose: Float[np.ndarray, "frames 7"], fps: float, label: str, first: int = 0
) -> tuple[Float[np.ndarray, "frames 7"], list[str]]:
    lost = ~np.isfinite(pose).all(1) | ~pose[:, 3:].any(1)
    _refuse_long_gaps(lost, fps, label, first)
    lengths = np.linalg.norm(pose[~lost, 3:], axis=1)
    if np.abs(lengths - 1).max() > 0.1:
        raise InputError(
            f"{label}: the last four numbers are not a unit quaternion (lengths {lengths.min():.2f} to "
            f"{lengths.max():.2f}). A pose is the position, then the quaternion."
        )
    pose = _interpolate_pose(pose, lost)
    glitched = _position_glitches(pose[:, None, :3], OBJECT_GLITCH_METRES, fps)
    glitched |= _rotation_glitches(pose[:, 3:], fps)
    pose = _interpolate_pose(pose, lost | glitched)
    quaternions = pose[:, 3:] / np.linalg.norm(pose[:, 3:], axis=1, keepdims=True)
    flips = (quaternions[1:] * quaternions[:-1]).sum(1) < 0
    quaternions[1:] *= np.cumprod(np.where(flips, -1.0, 1.0))[:, None]
    notes = _notes(label, lost, glitched, first)
    if flips.any():
        notes.append(f"{label}: undid quaternion sign flips ({flips.sum()})")
    return np.hstack([pose[:, :3], quaternions]), notes


def _refuse_long_gaps(lost: Bool[np.ndarray, " frames"], fps: float, label: str, first: int) -> None:
    if lost.all():
        raise InputError(f"{label} is not tracked in any frame. Leave it out of the clip.")
    long = np.zeros_like(lost)
    for start, stop in _runs(lost):
        long[start:stop] = stop - start > max(1, MAX_GAP_SECONDS * fps)
    if long.any():
        start, stop = _runs(long)[0]
        keep = max(_runs(~long), key=lambda run: run[1] - run[0])
        raise InputError(
            f"{label} is not tracked in frames {first + start} to {first + stop - 1} ({(stop - start) / fps:.2f} s), "
            f"and only gaps up to {MAX_GAP_SECONDS} s are filled. Its longest sound stretch is "
            f"--frames {first + keep[0]} {first + keep[1]}."
        )


def _runs(flags: Bool[np.ndarray, " frames"]) -> list[list[int]]:
    """Start and stop of each stretch of true values."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist()


def _spikes(step: np.ndarray, skip: np.ndarray, threshold: float, fps: float) -> Bool[np.ndarray, " frames"]:
    """Frames far from both neighbours, given distances between frames one apart (step) and two apart (skip)."""
    spikes = np.zeros(len(step) + 1, bool)
    if len(spikes) < 5:
        return spikes
    # At low frame rates, real motion can turn round within a frame.
    threshold *= max(1.0, 30 / fps) ** 2
    excess = np.minimum(step[:-1], step[1:]) - skip
    # A real shake is fast on both sides of its turn as well.
    outer = np.pad(step, ((1, 1), (0, 0)), constant_values=np.inf)
    spikes[1:-1] = (excess > np.maximum(threshold, np.minimum(outer[:-3], outer[3:]))).any(1)
    # The first and last frames have one neighbour, so they need a clearer jump.
    spikes[[0, -1]] = (step[[0, -1]] > 2.5 * threshold + 3 * step[[1, -2]]).any(1)
    # A sound frame between two glitches looks like a third: keep the outer two.
    for start, stop in _runs(spikes):
        spikes[start + 1 : stop : 2] = False
    return spikes


def _position_glitches(
    points: Float[np.ndarray, "frames points 3"], metres: float, fps: float
) -> Bool[np.ndarray, " frames"]:
    step, skip = (np.linalg.norm(points[n:] - points[:-n], axis=-1) for n in (1, 2))
    return _spikes(step, skip, metres, fps)


def _rotation_glitches(quaternions: Float[np.ndarray, "frames 4"], fps: float) -> Bool[np.ndarray, " frames"]:
    unit = quaternions / np.linalg.norm(quaternions, axis=1, keepdims=True)
    step, skip = (2 * np.arccos(np.abs((unit[n:] * unit[:-n]).sum(1, keepdims=True)).clip(max=1)) for n in (1, 2))
    return _spikes(step, skip, GLITCH_RADIANS, fps)


def _interpolate(values: np.ndarray, bad: Bool[np.ndarray, " frames"]) -> np.ndarray:
    if not bad.any():
        return values
    flat = values.reshape(len(values), -1).copy()
    for column in flat.T:
        column[bad] = np.interp(np.flatnonzero(bad), np.flatnonzero(~bad), column[~bad])
    return flat.reshape(values.shape)


def _interpolate_pose(
    pose: Float[np.ndarray, "frames 7"], bad: Bool[np.ndarray, " frames"]
) -> Float[np.ndarray, "frames 7"]:
    filled, good = _interpolate(pose, bad), np.flatnonzero(~bad)
    if bad.any() and len(good) > 1:
        turn = Slerp(good, Rotation.from_quat(pose[good, 3:], scalar_first=True))
        filled[bad, 3:] = turn(np.flatnonzero(bad).clip(good[0], good[-1])).as_quat(scalar_first=True)
    return filled


def _notes(
    label: str, lost: Bool[np.ndarray, " frames"], glitched: Bool[np.ndarray, " frames"], first: int
) -> list[str]:
    repairs = {"filled untracked frames": lost, "replaced single-frame glitches": glitched & ~lost}
    return [
        f"{label}: {repair} ({frames.sum()}, the first at frame {first + frames.argmax()})"
        for repair, frames in repairs.items()
        if frames.any()
    ]
