"""The scripted demonstrations are motions that a hand could make."""

from functools import cache

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import FINGERS
from spider_eig.clips.files import load_clip
from spider_eig.clips.finding import find_clips
from spider_eig.clips.scripted import human
from spider_eig.clips.scripted.motion import perform
from spider_eig.clips.scripted.script import read_script
from spider_eig.clips.scripted.shapes import signed_distance
from spider_eig.clips.skeleton import finger_chains
from spider_eig.paths import TASKS

every_task = pytest.mark.parametrize("name", find_clips([]))


@cache
def task(name):
    return read_script(TASKS / f"{name}.toml"), load_clip(name)


def rotations(clip):
    return Rotation.from_quat(clip.object_pose[:, 0, 3:], scalar_first=True)


def test_there_are_ten_one_handed_tasks_and_two_two_handed():
    assert sorted(len(task(name)[1].hands) for name in find_clips([])) == 10 * [1] + 2 * [2]


@every_task
def test_the_hand_moves_like_a_hand(name):
    _, clip = task(name)
    assert 3 <= clip.duration <= 6 and clip.description
    # These two begin upright in a rack, which is not recorded.
    assert ["lean on something" in note for note in clip.notes] == [True] * (clip.name in ("pour_tube", "stir_rod"))
    for keypoints in clip.hands.values():
        bones = np.diff(finger_chains(keypoints), axis=-2)
        lengths = np.linalg.norm(bones, axis=-1, keepdims=True)
        assert np.ptp(lengths, axis=0).max() < 1e-9
        directions = bones / lengths
        bends = np.degrees(np.arccos((directions[:, :, 1:] * directions[:, :, :-1]).sum(-1).clip(-1, 1)))
        assert (bends.max((0, 1)) < [95, 105, 80]).all()
        assert np.linalg.norm(np.diff(keypoints, axis=0), axis=-1).max() * clip.fps < 1.0
        assert np.linalg.norm(np.diff(keypoints, 2, axis=0), axis=-1).max() * clip.fps**2 < 8.0


@every_task
def test_pads_touch_and_nothing_passes_through(name):
    script, clip = task(name)
    position, axes = 1000 * clip.object_pose[:, 0, :3], rotations(clip).as_matrix()
    assert ((1000 * clip.meshes[0].vertices @ axes[:, 2].T).min(0) + position[:, 2]).min() > -0.1
    held = np.zeros(len(position), bool)
    for hold in script.holds:
        centres = human.flesh(1000 * clip.hands[hold.side])
        on_parts = (centres - position[:, None, None]) @ axes[:, None] + script.pivot
        clear = signed_distance(script.parts, on_parts) - human.FLESH_RADII
        during = (clip.times >= hold.reach[1]) & (clip.times <= (hold.release or [np.inf])[0])
        assert np.abs(clear[during][:, [FINGERS.index(finger) for finger in hold.pads], -1]).max() < 0.5
        assert min(clear.min(), (centres[..., 2] - human.FLESH_RADII).min(), human.finger_gaps(centres).min()) > -0.5
        assert clear[0].min() > 30
        held |= during
    assert np.abs(np.diff(clip.object_pose, axis=0))[~held[1:]].max() < 1e-12


@every_task
def test_the_mesh_is_the_solid_that_the_fingers_were_fitted_to(name):
    script, clip = task(name)
    assert 100 < script.mass / clip.meshes[0].volume < 2600
    for part in script.parts:
        mesh = part.mesh()
        assert mesh.is_volume
        assert np.abs(part.distance(mesh.triangles_center)).max() < (5 if "Handle" in repr(part) else 0.7)


@pytest.mark.parametrize("name", ["pour_mug", "rearrange_cup", "pour_tube", "shake_flask", "uncap_burner"])
def test_vessels_are_hollow(name):
    mesh = task(name)[1].meshes[0]
    assert mesh.volume < 0.4 * mesh.convex_hull.volume


def test_the_cap_turns_under_a_still_wrist():
    _, clip = task("uncap_burner")
    start, stop = 39, 60
    assert np.degrees((rotations(clip)[stop] * rotations(clip)[start].inv()).magnitude()) == pytest.approx(35)
    palm = clip.hands["right"][[start, stop]][:, [0, 5, 17]]
    np.testing.assert_allclose(palm[0], palm[1], atol=1e-9)


def test_generation_repeats_and_matches_the_cache():
    script, clip = task("rearrange_pencil")
    np.testing.assert_array_equal(perform(script, clip.name).hands["right"], clip.hands["right"])
