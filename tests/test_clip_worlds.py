"""Clips whose world, mesh frame or tracking is misread, and sound ones that only look so."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import trimesh
from clip_tools import advised, assert_same, fields, surface_in_world, write
from scipy.spatial.transform import Rotation

from spider_eig.cli.main import main
from spider_eig.clips.build import make_clip
from spider_eig.clips.clip import DOUBT, Clip
from spider_eig.clips.conventions import move_world, turn_upright
from spider_eig.clips.files import load_clip
from spider_eig.clips.fixes import ClipFixes
from spider_eig.errors import InputError
from spider_eig.poses import locate, pose_errors

FAILING = Path(__file__).parents[2] / "shared" / "data" / "failing"
TIMES = np.arange(75) / 30
BOX, CAN = trimesh.creation.box([0.06, 0.16, 0.08]), trimesh.creation.cylinder(0.03, 0.08, sections=48)


def ramp(start, stop):
    return 0.5 - 0.5 * np.cos(np.pi * ((TIMES - start) / (stop - start)).clip(0, 1))


def about(axis, degrees):
    return Rotation.from_rotvec(np.multiply.outer(degrees, np.eye(3)["xyz".index(axis)]), degrees=True)


def grasp(mesh=BOX, rise=0.2, turn=0.0):
    """A scripted right hand comes down on an object, then lifts it and turns it about z."""
    points = np.array([[-90, 0, 110], [-32, 20, 20], [32, 32, 20], [32, 11, 20], [32, -10, 20], [32, -31, 20]]) / 1000
    if mesh is CAN:
        points[1:, :2] *= 0.032 / np.linalg.norm(points[1:, :2], axis=1, keepdims=True)
    turns, position = about("z", turn * ramp(1, 2.3)), np.outer(0.04 + rise * ramp(1, 2.3), [0, 0, 1])
    hand = points @ turns.as_matrix().swapaxes(1, 2) + (position + np.outer(1 - ramp(0, 0.8), [0, 0, 0.12]))[:, None]
    pose = np.hstack([position, turns.as_quat(scalar_first=True)])
    return Clip("grasp", 30, {"right": hand}, pose[:, None], (mesh,), (0.28,))


def checked(clip, **fixes):
    return make_clip(**fields(clip), fixes=ClipFixes(**fixes))


def with_mesh(clip, change):
    return replace(clip, meshes=(trimesh.Trimesh(change(np.array(clip.meshes[0].vertices)), clip.meshes[0].faces),))


def with_origin(clip, origin):
    pose = np.concatenate([locate(clip.object_pose, np.array(origin)), clip.object_pose[..., 3:]], -1)
    return replace(with_mesh(clip, lambda vertices: vertices - origin), object_pose=pose)


def tracked_as(clip, turns):
    """The tracker adds these turns about the object's middle."""
    pose, middle = clip.object_pose[:, 0], clip.meshes[0].bounds.mean(0)
    rotations = Rotation.from_quat(pose[:, 3:], scalar_first=True) * turns
    pose = np.hstack([locate(pose, middle) - rotations.apply(middle), rotations.as_quat(scalar_first=True)])
    return replace(clip, object_pose=pose[:, None])


def follow_refusal(clip, folder, capsys):
    path = write(folder, fields(clip))
    assert main(["check", path]) == 2
    assert main(["check", *advised(capsys.readouterr().err), "--out", str(folder / "fixed.npz"), "--", path]) == 0
    return load_clip(folder / "fixed.npz")


@pytest.mark.parametrize("degrees", [20, 40, 70, 125, 180])
@pytest.mark.parametrize("mesh", [BOX, CAN], ids=["box", "can"])
def test_a_tilted_world_is_refused_with_the_option_that_levels_it(tmp_path, capsys, mesh, degrees):
    truth = grasp(mesh, turn=40)
    fixed = follow_refusal(
        move_world(truth, Rotation.from_rotvec([0.6 * degrees, 0.8 * degrees, 0], True)), tmp_path, capsys
    )
    np.testing.assert_allclose(fixed.hands["right"][..., 2], truth.hands["right"][..., 2], atol=1e-3)
    assert not fixed.notes


@pytest.mark.parametrize(("mesh_turn", "columns"), [(-90, [3, 4, 5, 6]), (0, [4, 5, 6, 3])], ids=["Blender", "xyzw"])
def test_one_refusal_settles_several_faults(tmp_path, capsys, mesh_turn, columns):
    truth = load_clip("shake_flask")
    clip = with_mesh(turn_upright(truth, "-y"), lambda vertices: 1000 * about("x", mesh_turn).apply(vertices))
    clip = replace(clip, object_pose=clip.object_pose[..., [0, 1, 2, *columns]])
    assert_same(follow_refusal(clip, tmp_path, capsys), truth)


def test_objects_that_stay_put_help_to_level_the_world():
    clip = grasp()
    poses = np.hstack([clip.object_pose, *(clip.object_pose[[0] * 75] + 0.2 * n * np.eye(7)[0] for n in range(1, 9))])
    tilted = move_world(replace(clip, object_pose=poses), about("x", 20))
    with pytest.raises(InputError, match=r"--up=0,-0\.342,0\.94\."):
        make_clip(fps=30, right_hand=tilted.hands["right"], object_pose=tilted.object_pose, object_mesh=[BOX] * 9)


def test_a_mesh_with_another_origin_is_refused(tmp_path, capsys):
    truth = grasp(turn=40)
    assert_same(
        follow_refusal(with_mesh(truth, lambda vertices: vertices + np.array([0, 0.13, 0.04])), tmp_path, capsys), truth
    )


def test_no_option_is_named_unless_it_gives_a_sound_clip():
    clip = grasp()
    clip = replace(
        clip,
        hands={"right": 1000 * clip.hands["right"] + 500},
        object_pose=clip.object_pose * np.repeat([1000, 1], [3, 4]),
    )
    with pytest.raises(InputError, match=r"millimetres.*no hand comes near") as refusal:
        checked(clip)
    assert not advised(str(refusal.value))


def test_a_camera_pose_and_a_mesh_frame_can_be_given():
    truth, camera, place = grasp(turn=40), Rotation.from_euler("xyz", [2, 0.3, -1]), np.array([0.3, -0.5, 0.7])
    seen = move_world(truth, camera.inv(), -camera.inv().apply(place))
    seen = with_mesh(seen, lambda vertices: Rotation.from_euler("xyz", [10, 20, 30], True).inv().apply(vertices - 0.1))
    matrix = np.block([[camera.as_matrix(), place[:, None]], [np.eye(4)[3]]])
    for pose in ((*place, *camera.as_quat(scalar_first=True)), tuple(matrix.ravel())):
        assert_same(checked(seen, camera_pose=pose, mesh_turn=(10, 20, 30), mesh_shift=(0.1, 0.1, 0.1)), truth)


@pytest.mark.parametrize("option", ["--up=w", "--up=0,0,0", "--up=1,2", "--camera-pose 0 0 0 1", "--mesh-turn 90"])
def test_malformed_frames_name_their_option(capsys, option):
    assert main(["check", "pour_mug", *option.split()]) == 2
    assert option[:4] in capsys.readouterr().err


@pytest.mark.parametrize("origin", [[0, 0, 0], [2, 0, 0], [0, 0.08, -0.04]])
@pytest.mark.parametrize("motion", [{}, {"rise": 0, "turn": 60}], ids=["lifted", "turned in place"])
def test_sound_clips_pass_in_silence_wherever_the_origin_is(origin, motion):
    assert not checked(with_origin(grasp(**motion), origin)).notes


@pytest.mark.parametrize("origin", [[0, 0, 0], [2, 0, 0]])
def test_a_clip_in_which_nothing_moves_is_refused(origin):
    with pytest.raises(InputError, match="Nothing moves"):
        checked(with_origin(grasp(rise=0.01, turn=10), origin))


def test_turning_in_place_is_checked_like_any_motion():
    clip = grasp(rise=0, turn=60)
    with pytest.raises(InputError, match="no hand comes near"):
        checked(replace(clip, hands={"right": clip.hands["right"] + 0.5}))


def test_an_object_on_an_unrecorded_wedge_or_in_the_hand_is_only_in_doubt():
    clip, tilt = grasp(), about("x", 25)
    path = clip.object_pose[:, :, :3]
    leaning = move_world(clip, tilt, path - path @ tilt.as_matrix().T)
    for frames, says in (((0, 75), "lean on something unrecorded"), ((40, 65), "No object is seen to stand")):
        (note,) = checked(leaning, frames=frames).notes
        assert note.startswith(DOUBT) and says in note and not advised(note)


def test_a_world_tilted_about_the_axis_of_a_lying_can_is_in_doubt():
    can = trimesh.creation.cylinder(
        0.03, 0.16, sections=48, transform=trimesh.transformations.euler_matrix(np.pi / 2, 0, 0)
    )
    lying = replace(grasp(), meshes=(can,))
    lying.object_pose[..., 2] += 0.02
    assert not checked(lying).notes
    (note,) = checked(move_world(lying, about("y", 12))).notes
    assert note.startswith(DOUBT) and "hardly shows which way is up" in note and not advised(note)


def between(start, stop):
    return (start <= TIMES) & (stop > TIMES)


TRACKER_FAULTS = {
    "half turns": (CAN, about("z", 180 * between(1.3, 1.8))),
    "end over end for good": (CAN, about("x", 180 * between(1.5, 9))),
    "a smoothed flip": (BOX, about("x", 180 * ramp(1.5, 1.6))),
    "a ball's spin": (
        trimesh.creation.icosphere(3, 0.038),
        Rotation.from_rotvec(np.outer(ramp(1.2, 2.2), [1, 1.2, 0.8])),
    ),
    "any angle": (CAN, about("z", 70 * between(0.3, 1.5) - 110 * between(1.5, 2))),
    "flicker": (BOX, about("y", 180 * (np.random.default_rng(0).random(75) < 0.3 * between(0.5, 2)))),
    "spin in the fingers": (CAN, about("z", 150 * ramp(1.2, 2.2))),
    "drift before the touch": (CAN, about("z", 60 * ramp(0, 0.35))),
}


@pytest.mark.parametrize("origin", [[0, 0, 0], [0.5, 0.1, 0]])
@pytest.mark.parametrize("fault", TRACKER_FAULTS)
def test_a_trackers_turns_of_a_symmetric_object_are_undone(fault, origin):
    mesh, turns = TRACKER_FAULTS[fault]
    truth = with_origin(replace(grasp(BOX if mesh is BOX else CAN, turn=45), meshes=(mesh,)), origin)
    clip = checked(tracked_as(truth, turns))
    errors = pose_errors(clip.object_pose, truth.object_pose, truth.meshes[0].bounds.mean(0))
    assert (errors < [0.001, np.radians(2)]).all()
    assert "undid the tracker's" in clip.notes[0]


def test_a_flip_during_a_gap_is_not_filled_in_as_a_tumble():
    truth = grasp(CAN)
    clip = tracked_as(truth, about("x", 180 * between(1.5, 9)))
    clip.object_pose[42:48] = np.nan
    np.testing.assert_allclose(surface_in_world(checked(clip)), surface_in_world(truth), atol=0.003)


def real_turns():
    yield "with the hand", grasp(CAN, turn=170)
    rolled = grasp(CAN, turn=80)
    rolled.hands["right"][:, 0] = grasp(CAN).hands["right"][:, 0]
    yield "by the fingers", rolled
    yield "the hand alone", replace(grasp(CAN), hands=grasp(CAN, turn=70).hands)
    pushed, travel = grasp(CAN, rise=0), np.outer(0.09 * ramp(1, 2.3), [0, 1, 0])
    pushed.hands["right"][:] += travel[:, None]
    pushed.object_pose[:, 0, :3] += travel
    yield "rolling", move_world(tracked_as(pushed, about("z", np.degrees(travel[:, 1] / 0.03))), about("y", 90))
    yield "a shape that shows it", tracked_as(grasp(), about("z", 90 * between(1.5, 9)))


@pytest.mark.parametrize("kind", dict(real_turns()))
def test_real_turning_is_left_alone(kind):
    truth = dict(real_turns())[kind]
    assert_same(checked(truth, trust=True), truth)


@pytest.mark.skipif(not FAILING.exists(), reason="needs ../shared")
def test_the_shared_inputs(tmp_path, capsys):
    for name in ("box_good", "can_good", "far_origin", "never_lifted", "sound_mug", "relative_indices"):
        assert not load_clip(FAILING / f"{name}.npz").notes
    for name, says in (("frozen", "Nothing moves"), ("mesh_origin_at_end", "frame is not the poses'")):
        with pytest.raises(InputError, match=says):
            load_clip(FAILING / f"{name}.npz")
    box, can = (replace(load_clip(FAILING / f"{name}_good.npz"), masses=(0.2,)) for name in ("box", "can"))
    assert_same(load_clip(FAILING / "can_flips.npz"), can)
    assert_same(load_clip(FAILING / "uneven_time.npz"), box, within=0.002)
    for name in ("tilted_20deg", "camera_frame"):
        assert main(["check", str(FAILING / f"{name}.npz")]) == 2
        options = [*advised(capsys.readouterr().err), "--out", str(tmp_path / f"{name}.npz")]
        assert main(["check", str(FAILING / f"{name}.npz"), *options]) == 0
        assert_same(load_clip(tmp_path / f"{name}.npz"), box, within=0.001)
