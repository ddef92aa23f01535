"""The files that release 0.1.0 stored open whole."""

import json
import shutil

import numpy as np
import pytest
from stored_files import HAND, PRIOR, READERS, STORED, flat

from spider_eig import Noise, Settings, load_clip, load_hand, retarget, save_clip

RECORDED = json.loads((STORED / "readings.json").read_bytes())


@pytest.mark.parametrize("kind", RECORDED)
def test_a_file_reads_as_it_did_in_that_release(kind):
    read = flat(READERS[kind]())
    for path, value in RECORDED[kind].items():
        assert read[path] == (pytest.approx(value, rel=1e-9) if isinstance(value, float) else value), path


def test_a_stored_hand_prior_and_clip_work_together():
    clip, settings = STORED / "clips-1/one_hand.npz", Settings(samples=4, iterations=1, threads=1)
    result = retarget(clip, HAND, noise=Noise(prior=PRIOR), settings=settings)
    motors = [result.model.actuator(index).name for index in range(6, result.model.nu)]
    assert motors == list(load_hand(HAND, "right").motors) and np.isfinite(result.qpos).all()
    assert result.time[-1] == pytest.approx(load_clip(clip).duration, abs=0.01)
    assert result.metrics["object_mass"] == [0.06] and result.metrics["description"].endswith("Räum auf.")


def test_a_stored_clip_is_known_for_ours(tmp_path):
    clips = shutil.copytree(STORED / "clips-1", tmp_path / "clips")
    save_clip(load_clip(clips / "two_hands.npz"), clips / "one_hand.npz", overwrite=True)
    assert list(load_clip(clips / "one_hand.npz").hands) == ["right", "left"]
