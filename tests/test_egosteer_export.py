"""The wrist axes of the export in EgoSteer's layout."""

import numpy as np
import pyarrow.parquet as pq
import pytest
from scipy.spatial.transform import Rotation

from spider_eig.clips.skeleton import REST_BONES, keypoints_from_bones
from spider_eig.hands.palm import palm_axes
from spider_eig.outputs.exports.lerobot import FILES, LeRobotEpisode, write_lerobot
from spider_eig.outputs.exports.signals import HandSignals, Signals, Track
from spider_eig.priors.egosteer import read_egosteer
from spider_eig.priors.episode import Source
from spider_eig.scenes.motion import Motion


@pytest.mark.parametrize(("side", "columns"), [("right", slice(38, 44)), ("left", slice(29, 35))])
def test_a_mano_hand_is_exported_with_its_own_wrist_rotation(tmp_path, side, columns):
    turns = Rotation.random(5, rng=np.random.default_rng(0)).as_matrix()
    keypoints = keypoints_from_bones(REST_BONES * [1 if side == "right" else -1, 1, 1]) @ turns.swapaxes(1, 2)
    # The palm frame has z out of the back of either hand.
    palm = palm_axes(keypoints) * ([1, 1, 1] if side == "right" else [1, -1, -1])
    wrist = Motion(keypoints[:, 0], palm)
    track = Track(wrist, np.zeros((5, 0)), keypoints[:, 4::4])
    signals = Signals(np.arange(5) / 30, {side: HandSignals({}, track, track)}, [wrist])
    write_lerobot([LeRobotEpisode(signals, "wave", "run")], tmp_path, 30, "egosteer", "human")

    table = pq.read_table(tmp_path / FILES[0])
    for key in ("observation.state", "action"):
        written = np.array(table[key].to_pylist())[:, columns].reshape(5, 2, 3)
        # MANO's rest hand lies about 10 degrees off its axes; a wrong axis is 90 off.
        assert np.einsum("tcx,txc->tc", written, turns[:, :, :2]).min() > np.cos(np.radians(15))
    (episode,) = read_egosteer(Source(tmp_path / FILES[0]))
    np.testing.assert_allclose(episode.wrist_rotation, palm, atol=1e-6)
