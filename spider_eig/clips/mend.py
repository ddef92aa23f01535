"""Repairs that have only one right answer. Sound frames pass through untouched."""

from collections.abc import Callable

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.clips import clock
from spider_eig.clips.clock import MAX_GAP_SECONDS, Times
from spider_eig.clips.faults import Fault
from spider_eig.errors import InputError

# A glitch leaves its neighbours and comes straight back. Real reversals of a fast hand stay below these at 30 Hz.
HAND_GLITCH_METRES = 0.04
OBJECT_GLITCH_METRES = 0.015
GLITCH_RADIANS = 0.3


def mend_hand(
    keypoints: Float[np.ndarray, "frames keypoints 3"], times: Times, label: str, first: int = 0
) -> tuple[Float[np.ndarray, "frames keypoints 3"], list[str]]:
    """`first` is the recording's number for the first frame, which messages count from."""
    lost = clock.untracked_keypoints(keypoints)
    _refuse_long_gaps(lost, times, label, first)
    keypoints = _fill(keypoints, lost, times, clock.interpolate)
    glitched = _position_glitches(keypoints, HAND_GLITCH_METRES, times)
    return _fill(keypoints, lost | glitched, times, clock.interpolate), _notes(label, lost, glitched, first)


def mend_pose(
    pose: Float[np.ndarray, "frames 7"], times: Times, label: str, first: int = 0
) -> tuple[Float[np.ndarray, "frames 7"], list[str]]:
    lost = clock.untracked_poses(pose)
    _refuse_long_gaps(lost, times, label, first)
    lengths = np.linalg.norm(pose[~lost, 3:], axis=1)
    if np.abs(lengths - 1).max() > 0.1:
        raise InputError(
            f"{label}: the last four numbers are not a unit quaternion (lengths {lengths.min():.2f} to "
            f"{lengths.max():.2f}). A pose is the position, then the quaternion."
        )
    pose = _fill(pose, lost, times, clock.interpolate_poses)
    glitched = _position_glitches(pose[:, None, :3], OBJECT_GLITCH_METRES, times)
    glitched |= _rotation_glitches(pose[:, 3:], times)
    pose = _fill(pose, lost | glitched, times, clock.interpolate_poses)
    quaternions = pose[:, 3:] / np.linalg.norm(pose[:, 3:], axis=1, keepdims=True)
    flips = (quaternions[1:] * quaternions[:-1]).sum(1) < 0
    quaternions[1:] *= np.cumprod(np.where(flips, -1.0, 1.0))[:, None]
    notes = _notes(label, lost, glitched, first)
    if flips.any():
        notes.append(f"{label}: undid quaternion sign flips ({flips.sum()})")
    return np.hstack([pose[:, :3], quaternions]), notes


def _refuse_long_gaps(lost: Bool[np.ndarray, " frames"], times: Times, label: str, first: int) -> None:
    """A gap is a run of untracked frames, or a jump of the clock."""
    if lost.all():
        raise InputError(f"{label} is not tracked in any frame. Leave it out of the clip.")
    step = clock.usual_step(times)
    # The frames just outside the recording count as tracked, so that a gap at either end is like any other.
    tracked = np.r_[-1, np.flatnonzero(~lost), len(lost)]
    between = np.diff(np.r_[times[0] - step, times[~lost], times[-1] + step])
    if len(gaps := np.flatnonzero(clock.is_long_gap(between, step))):
        stretches = zip(np.r_[0, tracked[gaps + 1]], np.r_[tracked[gaps] + 1, len(lost)], strict=True)
        keep = first + np.array(max(stretches, key=lambda run: run[1] - run[0]))
        before, after = first + tracked[gaps[0] : gaps[0] + 2]
        where = f"in frames {before + 1} to {after - 1}" if after > before + 1 else f"after frame {before}"
        raise Fault(
            f"{label} is not tracked {where} ({between[gaps[0]] - step:.2f} s), and only gaps up to "
            f"{MAX_GAP_SECONDS} s are filled. Its longest stretch without one is frames {keep[0]} to {keep[1] - 1}.",
            judgement=False,
            frames=tuple(keep.tolist()),
        )


def runs(flags: Bool[np.ndarray, " frames"]) -> list[list[int]]:
    """Start and stop of each stretch of true values."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist()


def _spikes(step: np.ndarray, skip: np.ndarray, threshold: float, times: Times) -> Bool[np.ndarray, " frames"]:
    """Frames far from both neighbours, given distances between frames one apart (step) and two apart (skip)."""
    spikes = np.zeros(len(step) + 1, bool)
    if len(spikes) < 5:
        return spikes
    # At low frame rates, real motion can turn round within a frame.
    limit = threshold * np.maximum(1.0, 30 * np.diff(times))[:, None] ** 2
    excess = np.minimum(step[:-1], step[1:]) - skip
    # A real shake is fast on both sides of its turn as well.
    outer = np.pad(step, ((1, 1), (0, 0)), constant_values=np.inf)
    spikes[1:-1] = (excess > np.maximum(np.maximum(limit[:-1], limit[1:]), np.minimum(outer[:-3], outer[3:]))).any(1)
    # The first and last frames have one neighbour, so they need a clearer jump.
    spikes[[0, -1]] = (step[[0, -1]] > 2.5 * limit[[0, -1]] + 3 * step[[1, -2]]).any(1)
    # A sound frame between two glitches looks like a third: keep the outer two.
    for start, stop in runs(spikes):
        spikes[start + 1 : stop : 2] = False
    return spikes


def _position_glitches(
    points: Float[np.ndarray, "frames points 3"], metres: float, times: Times
) -> Bool[np.ndarray, " frames"]:
    step, skip = (np.linalg.norm(points[n:] - points[:-n], axis=-1) for n in (1, 2))
    return _spikes(step, skip, metres, times)


def _rotation_glitches(quaternions: Float[np.ndarray, "frames 4"], times: Times) -> Bool[np.ndarray, " frames"]:
    unit = quaternions / np.linalg.norm(quaternions, axis=1, keepdims=True)
    step, skip = (2 * np.arccos(np.abs((unit[n:] * unit[:-n]).sum(1, keepdims=True)).clip(max=1)) for n in (1, 2))
    return _spikes(step, skip, GLITCH_RADIANS, times)


def _fill(
    values: np.ndarray, bad: Bool[np.ndarray, " frames"], times: Times, interpolate: Callable[..., np.ndarray]
) -> np.ndarray:
    if not bad.any():
        return values
    filled = values.copy()
    filled[bad] = interpolate(values[~bad], times[~bad], times[bad])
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
