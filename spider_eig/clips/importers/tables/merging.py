"""Bring tracks from their own clocks onto one."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from spider_eig.clips import clock
from spider_eig.clips.clock import Times
from spider_eig.clips.importers.tables.tracks import CapturedTrack
from spider_eig.clips.mend import mend_hand, mend_pose
from spider_eig.errors import InputError

# Tracks that share less of their time than this are more likely misread than meant so.
_LEAST_SHARED = 0.5
_SAME_LENGTH = 0.9


def shared_times(
    hands: Sequence[CapturedTrack], objects: Sequence[CapturedTrack], trim: bool, notes: list[str]
) -> Times:
    """The samples of the object that moves most, while everything is tracked.

    That object's poses thus stay as recorded, and a tracker's flip or glitch in them is still one step.
    """
    tracks = [*hands, *objects]
    start, stop = max(track.times[0] for track in tracks), min(track.times[-1] for track in tracks)
    spans = "; ".join(f"{track.title} from {track.times[0]:.3f} to {track.times[-1]:.3f} s" for track in tracks)
    lengths = {track: float(np.ptp(track.times)) for track in tracks}
    counted = [length for track, length in lengths.items() if track.counted]
    main = max(objects, key=lambda track: np.ptp(track.values[:, :3], axis=0).max())
    slack = 1e-3 * clock.usual_step(main.times)
    times = main.times[(start - slack <= main.times) & (main.times <= stop + slack)]
    if len(times) < 2 or (not trim and stop - start < _LEAST_SHARED * min(lengths.values())):
        raise InputError(
            f"The clocks share too little time: {spans}. If the files began at the same moment, pass --start-together. "
            "Otherwise give the seconds to add to each with --offsets, or pass --trim to keep what they share."
        )
    if (
        not trim
        and counted
        and len({len(track.times) for track in tracks}) > 1
        and min(counted) < _SAME_LENGTH * max(counted)
    ):
        raise InputError(
            f"At that --fps the tracks differ in length: {spans}. Give each file's own rate with --rates, or pass "
            "--trim to keep what they share."
        )
    if not trim and stop - start < _LEAST_SHARED * min(
        max(lengths[track] for track in kind) for kind in (hands, objects)
    ):
        raise InputError(
            f"One track would cut the others short: {spans}. Leave it out with --side, --hands or --objects, or pass "
            "--trim to keep what they share."
        )
    if max(lengths.values()) > np.ptp(times) + 2 * max(clock.usual_step(track.times) for track in tracks):
        notes.append(f"kept the {np.ptp(times):.2f} s in which everything is tracked: {spans}")
    return times


def on_clock(track: CapturedTrack, times: Times, kept: slice, notes: list[str]) -> np.ndarray:
    """The track at these times, with NaN in long gaps. `kept` are the frames that the clip will have."""
    is_hand = track.values.ndim == 3
    values, step = track.values.copy(), clock.usual_step(track.times)
    span = times[kept] if len(times[kept]) else times
    used = (span[0] - 2 * step <= track.times) & (track.times <= span[-1] + 2 * step)
    if missing := int(np.maximum(np.round(np.diff(track.times[used]) / step - 0.25) - 1, 0).sum()):
        notes.append(f"{track.title}: interpolated over about {missing} missing samples")
    if not np.isin(span, track.times).all() and used.sum() > 2:
        # Resampling would spread a one-sample glitch until it looked like motion. A long gap is for make_clip to
        # refuse, since its advice counts the clip's frames.
        with suppress(InputError):
            values[used], mended = (mend_hand if is_hand else mend_pose)(
                values[used], track.times[used], track.title, int(used.argmax())
            )
            notes += mended
    return (clock.resample_keypoints if is_hand else clock.resample_poses)(values, track.times, times)
