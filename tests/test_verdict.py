"""The measures, and `score`, which applies them to anything in a result's scene."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import mujoco
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from spider_eig import ClipFixes, InputError, Settings, load_clip, load_result, retarget, save_clip, score
from spider_eig.cli.main import main
from spider_eig.poses import locate
from spider_eig.scenes.success import SuccessTest

RELEASED = Path(__file__).parent / "stored" / "result-1"
REST = np.array([0, 0, 0, 1.0, 0, 0, 0])


@pytest.fixture(scope="module")
def lift():
    return load_clip("pour_mug", ClipFixes(frames=(0, 75)))


@pytest.fixture(scope="module")
def lifted(lift):
    result = retarget(lift, "xhand")
    assert result.solved, result.metrics["reason"]
    return result


def poses(height=0.0, degrees=0.0):
    """One object for 10 s."""
    path = np.tile(REST, (1000, 1))
    path[:, 2] = height
    angles = np.broadcast_to(degrees, 1000)[:, None]
    path[:, 3:] = Rotation.from_euler("z", angles, degrees=True).as_quat(scalar_first=True)
    return path[:, None]


def during(begin, end):
    return (begin <= np.arange(1000)) & (np.arange(1000) < end)


def follows(recorded, actual, centre=(0, 0, 0)):
    test = SuccessTest(recorded, np.tile(centre, (recorded.shape[1], 1)), 0.01)
    return bool(test.follows(test.figures(test.errors(actual))))


@pytest.mark.parametrize(
    "recorded",
    [
        poses(height=0.08 * during(100, 160)),
        poses(degrees=50 * during(100, 160)),
        poses(height=0.025 * during(9, 1000)),
    ],
    ids=["a brief lift", "a brief turn in place", "a small lift"],
)
def test_standing_still_never_follows(recorded):
    assert follows(recorded, recorded) and not follows(recorded, poses())


def test_nothing_follows_a_clip_in_which_nothing_moves(lift):
    assert not follows(poses(height=0.019, degrees=19 * during(5, 1000)), poses(height=0.019))
    still = replace(lift, object_pose=lift.object_pose[[0] * len(lift.times)])
    assert retarget(still, "xhand").metrics["reason"] == "nothing moves in the clip"


@pytest.mark.parametrize(
    ("fair", "unfair"),
    [
        ({"height": 0.029}, {"height": 0.031}),
        ({"degrees": 29}, {"degrees": 31}),
        ({"height": 0.049 * during(990, 1000)}, {"height": 0.051 * during(990, 1000)}),
        ({"degrees": 44 * during(990, 1000)}, {"degrees": 46 * during(990, 1000)}),
        ({"height": 0.099 * during(500, 550)}, {"height": 0.101 * during(500, 550)}),
        ({"degrees": 59 * during(500, 550)}, {"degrees": 61 * during(500, 550)}),
    ],
)
def test_each_bound_of_following(fair, unfair):
    lift = 0.3 * during(100, 1000)
    for error, expected in ((fair, True), (unfair, False)):
        assert follows(poses(lift), poses(lift + error.get("height", 0), error.get("degrees", 0))) == expected


def test_an_object_that_should_stand_still_counts_too():
    recorded = np.hstack([poses(0.3 * during(100, 1000)), poses()])
    knocked = np.hstack([recorded[:, :1], poses(degrees=90 * during(900, 1000))])
    assert follows(recorded, recorded) and not follows(recorded, knocked)


def test_position_is_taken_at_the_centre_of_the_mesh():
    centre, lift = np.array([2.0, 0, 0]), 0.3 * during(100, 1000)
    recorded, turned = poses(lift), poses(lift, 10)
    assert not follows(recorded, turned, centre)
    turned[..., :3] += locate(recorded, centre) - locate(turned, centre)
    assert follows(recorded, turned, centre)


def test_scoring_a_result_repeats_its_metrics(lifted, lift):
    assert score(lifted).metrics == lifted.metrics
    assert score(lifted, lift).metrics == lifted.metrics
    assert lifted.metrics["faithful"] and lifted.metrics["failure_time"] is None and not lifted.metrics["support_posts"]


def test_a_palm_or_fingertips_far_from_the_humans_are_not_faithful(lifted):
    human = lifted.human["right"]
    turned = human.copy()
    turned[:, [5, 17]] = human[:, [17, 5]]
    for keypoints, measure, bound in ((turned, "palm_deg", 30), (human + 0.03, "fingertip_cm", 3)):
        metrics = score(replace(lifted, human={"right": keypoints})).metrics
        assert metrics["solved"] and not metrics["faithful"] and metrics[measure] > bound


def edited(result, edit):
    spec = mujoco.MjSpec.from_string(result.scene_xml)
    edit(spec)
    spec.compile()
    return replace(result, scene_xml=spec.to_xml())


def weld(spec):
    spec.add_equality(
        type=mujoco.mjtEq.mjEQ_WELD, objtype=mujoco.mjtObj.mjOBJ_BODY, name1="object0", name2="right_palm"
    )


def tether(spec):
    spec.body("object0").add_site(name="knot")
    tendon = spec.add_tendon()
    tendon.wrap_site("knot"), tendon.wrap_site("right_thumb_tip")


def shrink(spec):
    for mesh in spec.meshes:
        mesh.scale = [0.8] * 3


def spin_heavily(spec):
    spec.body("object0").inertia = [0.1] * 3


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda spec: setattr(spec.option, "gravity", [0, 0, -5]), "gravity"),
        (lambda spec: setattr(spec.option, "viscosity", 0.1), "the air"),
        (lambda spec: setattr(spec.option, "timestep", 0.02), "over 10 ms"),
        (lambda spec: setattr(spec.option, "timestep", 0.005), "time does not advance"),
        (lambda spec: setattr(spec.geoms[-1], "friction", [2, 0.005, 0]), "friction"),
        (lambda spec: setattr(spec.geoms[-1], "adhesion", 5), "adheres"),
        (lambda spec: setattr(spec.actuators[-1], "forcerange", [-500, 500]), "torque limit"),
        (lambda spec: setattr(spec.body("object0"), "gravcomp", 1), "buoyed"),
        (lambda spec: setattr(spec.body("object0"), "mass", 0.1), "mass"),
        (weld, "ties bodies"),
        (tether, "tendon"),
        (shrink, "collision shape"),
        (spin_heavily, "inertia"),
    ],
)
def test_each_unfair_scene_is_caught(lifted, edit, fault):
    metrics = score(edited(lifted, edit), controls=lifted.ctrl).metrics
    assert not metrics["solved"] and not metrics["fair"] and any(fault in text for text in metrics["faults"])


def pressing(result, depth):
    """The wrist is commanded down, through the table, until the hand sets out."""
    controls = result.ctrl.copy()
    controls[:, :] = controls[0]
    controls[:, 2] -= np.minimum(0.004 * np.arange(len(controls)), depth)
    return controls


def test_leaning_on_the_table_is_caught_and_so_is_passing_through_it(lifted):
    metrics = score(lifted, controls=pressing(lifted, 0.4)).metrics
    # The wrist's drive gives at most 80 N, and the hand has some weight.
    assert 80 < metrics["newtons"]["surroundings"] < 130 and "presses on its surroundings" in metrics["reason"]

    def ghost(spec):
        for body in spec.bodies[2:]:
            spec.add_exclude(bodyname1="world", bodyname2=body.name)

    metrics = score(edited(lifted, ghost), controls=pressing(lifted, 0.4)).metrics
    assert metrics["newtons"]["surroundings"] == 0 and "shapes overlap" in metrics["reason"]


def strengthen(spec):
    for actuator in spec.actuators[6:]:
        actuator.set_to_position(kp=60, kv=2)
        actuator.forcerange = [-20, 20]


def test_crushing_and_jamming_are_caught(lifted):
    strong = edited(lifted, strengthen)
    assert "crushes an object" in score(strong, controls=lifted.ctrl).metrics["reason"]
    fist = pressing(lifted, 0)
    fist[:, 6:] = lifted.model.actuator_ctrlrange[6:, 1]
    assert "jams against itself" in score(strong, controls=fist).metrics["reason"]


def test_states_can_follow_but_only_controls_solve(lifted):
    metrics = score(lifted, states=lifted.qpos).metrics
    assert metrics["follows"] and not metrics["solved"] and metrics["newtons"] is None
    assert metrics["position_cm"] == lifted.metrics["position_cm"]
    floating = np.tile(lifted.qpos[0], (len(lifted.time), 1))
    floating[:, :7] = lifted.object_pose[:, 0]
    assert "not what the controls give" in score(replace(lifted, qpos=floating)).metrics["reason"]


def test_a_trajectory_that_stops_early_is_not_solved(lifted):
    arrays = ("time", "qpos", "qvel", "ctrl", "object_pose")
    short = replace(lifted, human={"right": lifted.human["right"][:-9]}, **{k: getattr(lifted, k)[:-9] for k in arrays})
    assert score(short).metrics["faults"] == ["the trajectory does not cover the clip"]


def test_a_result_does_not_depend_on_the_meshs_origin(lift, lifted):
    offset, pose = np.array([1.2, -1.3, 0.9]), lift.object_pose.copy()
    pose[..., :3] = locate(pose, -offset)
    far = retarget(replace(lift, object_pose=pose, meshes=(lift.meshes[0].copy().apply_translation(offset),)), "xhand")
    assert far.metrics["tight"] and far.metrics["faithful"] and far.metrics["holds"] == lifted.metrics["holds"]
    assert locate(far.object_pose, offset) == pytest.approx(lifted.object_pose[..., :3], abs=1e-6)
    assert locate(far.qpos[0, :7], offset) == pytest.approx(lifted.qpos[0, :3], abs=0.001)
    # MuJoCo integrates a free body about its origin, so the two replays cannot be the same to the last digit.
    for key, bound in (("position_cm", 0.2), ("rotation_deg", 1)):
        assert far.metrics[key] == pytest.approx(lifted.metrics[key], abs=bound), key


def test_the_command_scores_results_controls_states_and_other_programs_folders(lifted, lift, tmp_path, capsys):
    folder = lifted.save(tmp_path / "result", picture=False)
    assert main(["score", str(folder), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == lifted.metrics
    np.save(tmp_path / "idle.npy", pressing(lifted, 0))
    assert main(["score", str(folder), "--controls", str(tmp_path / "idle.npy"), "--out", str(tmp_path / "idle")]) == 1
    assert "Not solved" in capsys.readouterr().out
    idle = load_result(tmp_path / "idle")
    assert not idle.solved and idle.qpos[-1, 2] == pytest.approx(idle.qpos[0, 2], abs=0.001)
    assert main(["score", str(folder), "--states", str(folder / "trajectory.npz")]) == 1
    assert "Follows, but" in capsys.readouterr().out

    foreign = tmp_path / "foreign"
    foreign.mkdir()
    shutil.copy(folder / "scene.xml", foreign / "world.xml")
    (foreign / "scene.xml").write_text('<mujoco><include file="world.xml"/></mujoco>')
    np.savez(foreign / "trajectory.npz", time=lifted.time, qpos=lifted.qpos, qvel=lifted.qvel, ctrl=lifted.ctrl)
    save_clip(lift, tmp_path / "clip.npz")
    assert main(["score", str(foreign), "--clip", str(tmp_path / "clip.npz")]) == 0
    assert main(["score", str(foreign), "--clip", str(tmp_path / "clip.npz"), "--mass", "2"]) == 1
    assert "mass is not the clip's" in capsys.readouterr().out
    assert main(["score", str(foreign)]) == 2 and "--clip" in capsys.readouterr().err
    assert main(["score", str(foreign), "--clip", str(tmp_path / "clip.npz"), "--out", str(tmp_path / "copy")]) == 2
    assert "other files" in capsys.readouterr().err and not (tmp_path / "copy").exists()
    assert main(["score", str(folder), "--out", str(folder), "--overwrite"]) == 2
    assert "own input" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (lambda result: {"controls": result.ctrl[1:]}, "shape"),
        (lambda result: {"controls": np.where(result.ctrl > 0.5, np.nan, result.ctrl)}, "not finite"),
        (lambda result: {"states": result.ctrl}, "shape"),
        (lambda result: {"states": result.qpos, "controls": result.ctrl}, "not both"),
        (lambda result: {"clip": "lift_box"}, "left_palm"),
    ],
)
def test_what_does_not_fit_the_scene_is_refused(lifted, arguments, cause):
    with pytest.raises(InputError, match=cause):
        score(lifted, **arguments(lifted))


def test_a_result_of_format_1_opens_whole_and_is_scored_by_todays_measures():
    result, stored = load_result(RELEASED), np.load(RELEASED / "trajectory.npz")
    assert (
        result.metrics == json.loads((RELEASED / "metrics.json").read_text()) and result.metrics["format_version"] == 1
    )
    for key in stored:
        assert np.array_equal(result.human[key[:-5]] if key.endswith("_hand") else getattr(result, key), stored[key])
    assert result.object_bounds[0] == pytest.approx(load_clip("wipe_board").meshes[0].bounds, abs=0.001)
    # Another kind of CPU rounds otherwise, so the stored states may differ from a replay here.
    metrics = score(result, controls=result.ctrl).metrics
    assert metrics["format_version"] == 2 and metrics["follows"] and metrics["newtons"]["objects"] > 0
    assert metrics["position_cm"] == pytest.approx(result.metrics["position_cm"], abs=0.3)


def test_retarget_replaces_neither_its_input_nor_anothers_files(lift, lifted, tmp_path, capsys):
    take, options = tmp_path / "take", ["--hand", "xhand", "--out"]
    save_clip(lift, take / "trajectory.npz")
    before = (take / "trajectory.npz").read_bytes()
    for clip in (str(take / "trajectory.npz"), "pour_mug"):
        for more in ([], ["--overwrite"]):
            assert main(["retarget", clip, *options, str(take), *more]) == 2
            assert "--overwrite" not in capsys.readouterr().err
    assert (take / "trajectory.npz").read_bytes() == before
    for name in ("scene.xml", "metrics.json", "summary.png"):
        folder = tmp_path / name.replace(".", "-")
        folder.mkdir() if name == "scene.xml" else lifted.save(folder, picture=False)
        (folder / name).write_text("{}")
        with pytest.raises(InputError, match="not as a result"):
            lifted.save(folder, overwrite=True, picture=False)
    own = lifted.save(tmp_path / "own")
    assert load_result(replace(lifted, ctrl=0 * lifted.ctrl).save(own, overwrite=True, picture=False)).ctrl.max() == 0


def test_the_verdict_says_when_an_object_starts_on_props(tmp_path, capsys):
    main(["retarget", "pour_tube", "--hand", "xhand", "--iterations", "1", "--out", str(tmp_path)])
    assert load_result(tmp_path).metrics["support_posts"] > 0
    assert "olved" in next(line for line in capsys.readouterr().out.splitlines() if "started on props" in line)


def test_a_small_lift_that_fails_is_not_hidden_by_a_long_wait(lift):
    rows = np.r_[0:52, 50:40:-1, [40] * 100]
    heavy = replace(
        lift, hands={"right": lift.hands["right"][rows]}, object_pose=lift.object_pose[rows], masses=(30.0,)
    )
    metrics = retarget(heavy, "xhand", settings=Settings(iterations=1)).metrics
    assert metrics["position_cm"] < 1 and not metrics["follows"] and not metrics["tight"]
