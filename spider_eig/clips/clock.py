"""From a recording's own clock to evenly spaced frames."""

import numpy as np
from jaxtyping import Bool, Float, Int
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from spider_eig.clips.arrays import FPS_RANGE, MAX_FRAMES, MAX_SECONDS, numbers
from spider_eig.errors import InputError

Times = Float[np.ndarray, " samples"]

MAX_GAP_SECONDS = 0.35
_TICKS_PER_SECOND = {"milliseconds": 1e3, "microseconds": 1e6, "nanoseconds": 1e9}
_MAX_REPEATED = 0.2
# As a share of the step. Rounding a 120 Hz clock to milliseconds stays within it.
_ROUNDING = 0.1


def read_clock(timestamps: ArrayLike, label: str = "timestamps") -> Times:
    """Checked seconds, from the origin that they were given with. They never go back, but a few may repeat."""
    times = numbers(timestamps, label)
    if times.ndim == 0 or len(times) < 2 or times.size != len(times):
        raise InputError(f"{label} has shape {times.shape}, but needs one time for each of at least 2 frames.")
    times = times.ravel()
    if not np.isfinite(times).all():
        raise InputError(f"{label} is not a finite number at frame {np.isfinite(times).argmin()}.")
    steps = np.diff(times)
    if (steps < 0).any():
        frame = int(np.argmax(steps < 0)) + 1
        raise InputError(f"{label} goes back by {-steps[frame - 1]:.3g} at frame {frame}. Sort the frames by time.")
    if (steps == 0).sum() > _MAX_REPEATED * len(steps):
        raise InputError(
            f"{label} repeats at {(steps == 0).sum()} of {len(times)} frames, so it is too coarse, as float32 is for a "
            "time since 1970. Store it as float64, or pass --fps if the frames are evenly spaced."
        )
    step = usual_step(times)
    if not FPS_RANGE[0] < 1 / step <= FPS_RANGE[1]:
        units = [f"{ticks:g} if it is in {name}" for name, ticks in _TICKS_PER_SECOND.items() if 2 < ticks / step < 2e3]
        raise InputError(
            f"{label} advances by {step:.4g} a frame, but must be in seconds. "
            + (f"Divide it by {units[0]}, or pass" if units else "Pass")
            + " --fps if the frames are evenly spaced."
        )
    return times


def usual_step(times: Times) -> float:
    """The step of a clock that jitters, or that drops any share of its frames up to three quarters."""
    steps = np.diff(times)
    # Frames that were stamped as they arrived come in bursts, which are no sign of a fast clock.
    steps = steps[steps > 0.2 * np.quantile(steps, 0.75)]
    return float(np.median(steps[steps < 1.75 * np.quantile(steps, 0.25)]))


def is_even(times: Times) -> bool:
    """Whether the clock is even, but for rounding."""
    even, step = np.linspace(times[0], times[-1], len(times), retstep=True)
    return bool(np.abs(times - even).max() <= _ROUNDING * step)


def even_times(times: Times) -> tuple[Float[np.ndarray, " frames"], float]:
    """Evenly spaced times from the first to the last, at about the clock's usual rate, and that rate."""
    span = float(times[-1] - times[0])
    frames = len(times) if is_even(times) else round(span / usual_step(times)) + 1
    if frames > MAX_FRAMES or span > MAX_SECONDS:
        raise InputError(
            f"The clock spans {span:,.0f} s, or {frames:,} even frames, and the limits are {MAX_SECONDS:,} s and "
            f"{MAX_FRAMES:,} frames. Choose a part with --frames START STOP."
        )
    return np.linspace(times[0], times[-1], frames), round((frames - 1) / span, 4)


def is_long_gap(between: np.ndarray, step: float) -> np.ndarray:
    """Whether too much is missing between two tracked samples that are this many seconds apart."""
    return np.asarray(between - step > max(1.5 * step, MAX_GAP_SECONDS + 1e-6))


def untracked_keypoints(keypoints: Float[np.ndarray, "samples keypoints 3"]) -> Bool[np.ndarray, " samples"]:
    """Trackers mark a lost hand with NaN, or by collapsing it to one point such as the origin."""
    return ~np.isfinite(keypoints).all((1, 2)) | (keypoints == keypoints[:, :1]).all((1, 2))


def untracked_poses(poses: Float[np.ndarray, "samples 7"]) -> Bool[np.ndarray, " samples"]:
    return ~np.isfinite(poses).all(1) | ~poses[:, 3:].any(1)


def resample_keypoints(
    keypoints: Float[np.ndarray, "samples keypoints 3"], times: Times, wanted: Float[np.ndarray, " frames"]
) -> Float[np.ndarray, "frames keypoints 3"]:
    """A hand at other times. It is NaN next to an untracked sample, in a long gap of the clock, and beyond its ends."""
    lost = untracked_keypoints(keypoints)
    known = _is_known(times, lost, wanted)
    frames = np.full((len(wanted), *keypoints.shape[1:]), np.nan)
    if known.any():
        frames[known] = interpolate(keypoints[~lost], times[~lost], wanted[known])
    return frames


def resample_poses(
    poses: Float[np.ndarray, "samples 7"], times: Times, wanted: Float[np.ndarray, " frames"]
) -> Float[np.ndarray, "frames 7"]:
    """One object's poses at other times, with NaN as for a hand. The quaternions keep their order, whichever it is."""
    lost = untracked_poses(poses)
    known = _is_known(times, lost, wanted)
    frames = np.full((len(wanted), 7), np.nan)
    if known.any():
        frames[known] = interpolate_poses(poses[~lost], times[~lost], wanted[known])
    return frames


def interpolate(values: np.ndarray, times: Times, wanted: Float[np.ndarray, " frames"]) -> np.ndarray:
    """Linear along the first axis, and constant beyond the ends."""
    before, after, share = _neighbours(times, wanted)
    return values[before] + share.reshape(-1, *[1] * (values.ndim - 1)) * (values[after] - values[before])


def interpolate_poses(
    poses: Float[np.ndarray, "samples 7"], times: Times, wanted: Float[np.ndarray, " frames"]
) -> Float[np.ndarray, "frames 7"]:
    """Each turn goes the short way. Lengths are interpolated too, so that what is no quaternion is still refused."""
    before, after, share = _neighbours(times, wanted)
    first, second = Rotation.from_quat(poses[before, 3:]), Rotation.from_quat(poses[after, 3:])
    turned = first * Rotation.from_rotvec(share[:, None] * (first.inv() * second).as_rotvec())
    lengths = interpolate(np.linalg.norm(poses[:, 3:], axis=1, keepdims=True), times, wanted)
    return np.hstack([interpolate(poses[:, :3], times, wanted), lengths * turned.as_quat()])


def _neighbours(
    times: Times, wanted: Float[np.ndarray, " frames"]
) -> tuple[Int[np.ndarray, " frames"], Int[np.ndarray, " frames"], Float[np.ndarray, " frames"]]:
    """The samples before and after each wanted time, which are one sample on a hit, and the share of the way."""
    place = np.interp(wanted, times, np.arange(len(times)))
    # Seconds since 1970 are only good to a fraction of a microsecond.
    place = np.where(np.abs(place - place.round()) < 1e-3, place.round(), place)
    return np.floor(place).astype(int), np.ceil(place).astype(int), place % 1


def _is_known(
    times: Times, lost: Bool[np.ndarray, " samples"], wanted: Float[np.ndarray, " frames"]
) -> Bool[np.ndarray, " frames"]:
    before, after, _ = _neighbours(times, wanted)
    step = usual_step(times)
    within = (times[0] - step / 2 <= wanted) & (wanted <= times[-1] + step / 2)
    return within & ~lost[before] & ~lost[after] & ~is_long_gap(times[after] - times[before], step)
