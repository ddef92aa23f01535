"""Clips whose frames carry their own times."""

import numpy as np
import pytest
from clip_tools import assert_same, fields, write

from spider_eig.clips.build import make_clip
from spider_eig.clips.clock import resample_keypoints, resample_poses
from spider_eig.clips.files import load_clip
from spider_eig.clips.fixes import ClipFixes
from spider_eig.errors import InputError


@pytest.fixture(scope="module")
def mug():
    return load_clip("pour_mug")


def stamped(clip, rows, origin=0.0):
    arrays = fields(clip)
    chosen = {key: arrays[key][rows] for key in ("right_hand", "object_pose")}
    return arrays | chosen | {"fps": None, "timestamps": origin + clip.times[rows]}


@pytest.mark.parametrize(("seed", "origin"), [(0, 0), (1, -3), (2, 1.7e9), (3, 12345.678)])
def test_dropped_and_repeated_frames_give_the_same_motion(mug, tmp_path, seed, origin):
    rng, last = np.random.default_rng(seed), len(mug.times) - 1
    rows = np.sort(np.r_[0:last:2, rng.choice(last, 60), last])
    arrays = stamped(mug, rows[np.r_[True, np.diff(rows) > 0] | (rng.random(len(rows)) < 0.3)], origin)
    arrays["right_hand"][3] = np.nan
    clip = load_clip(write(tmp_path, arrays | {"fps": 19.0}))
    assert_same(clip, mug, within=0.006)
    assert "untracked" in clip.notes[0] and "resampled" in clip.notes[-1]


def test_an_even_clock_rounded_to_milliseconds_changes_no_frame(mug):
    clip = make_clip(**fields(mug) | {"timestamps": (5 + mug.times).round(3)})
    assert_same(clip, mug)
    assert not clip.notes


def test_a_long_gap_in_the_clock_names_the_frames_to_keep(mug):
    arrays = stamped(mug, np.r_[0:5, 25:166])
    with pytest.raises(InputError, match=r"after frame 4 \(0.67 s\).*--frames 5 146"):
        make_clip(**arrays)
    np.testing.assert_array_equal(
        make_clip(**arrays, fixes=ClipFixes(frames=(5, 146))).hands["right"], mug.hands["right"][25:]
    )


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda times: 1000 * times, "1000 if it is in milliseconds"),
        (lambda times: 1_700_000_000 * 10**9 + (1e9 * times).astype("i8"), "nanoseconds"),
        (lambda times: np.arange(len(times)), "must be in seconds"),
        (lambda times: (1.7e9 + times).astype("f4"), "float32"),
        (lambda times: np.roll(times, 7), "goes back by 5.5 at frame 7"),
        (lambda times: np.where(times == 1, np.nan, times), "frame 30"),
        (lambda times: times[1:], "timestamps has 165"),
    ],
)
def test_bad_clocks_are_refused_unless_fps_replaces_them(mug, change, says):
    arrays = fields(mug) | {"timestamps": change(mug.times)}
    with pytest.raises(InputError, match=says):
        make_clip(**arrays)
    assert_same(make_clip(**arrays, fixes=ClipFixes(fps=30)), mug)


def test_resampling_leaves_what_is_unknown_untracked(mug):
    rows = np.r_[10:50, 70:166]
    hand, pose = mug.hands["right"][rows], mug.object_pose[rows, 0]
    hand[5], pose[5], pose[::2, 3:] = 0, np.nan, -pose[::2, 3:]
    unknown = np.r_[0:10, 15, 50:70]
    for resample, values in ((resample_keypoints, hand), (resample_poses, pose)):
        frames = resample(values, mug.times[rows], mug.times).reshape(166, -1)
        np.testing.assert_array_equal(np.flatnonzero(np.isnan(frames[:, 0])), unknown)
    halfway = resample_poses(pose, mug.times[rows], mug.times[70:-1] + 1 / 60)
    mean = (mug.object_pose[70:-1, 0] + mug.object_pose[71:, 0]) / 2
    np.testing.assert_allclose(np.abs(halfway), np.abs(mean), atol=1e-3)
