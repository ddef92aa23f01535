"""The main job, end to end."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import mujoco
import numpy as np
import pytest

from spider_eig import (
    AnchoredConfig,
    ClipFixes,
    EigenNoise,
    InputError,
    Protocol,
    Settings,
    built_in_hands,
    load_clip,
    load_hand,
    load_prior,
    load_result,
    mirror_clip,
    retarget,
    save_clip,
)
from spider_eig.cli.main import COMMANDS, main
from spider_eig.errors import require
from spider_eig.scenes.mounts import FloatingWrist
from spider_eig.search import run
from spider_eig.search.anchored.evaluator import Evaluator
from spider_eig.search.optimizer import Optimizer
from spider_eig.studies.variants import Variation, vary_clip

SHARED = Path(__file__).parents[2] / "shared"
LIFT = ClipFixes(frames=(0, 75))


@pytest.fixture(scope="module")
def lift():
    return load_clip("pour_mug", LIFT)


@pytest.fixture(scope="module")
def lifted(lift):
    return retarget(lift, "xhand")


def assert_replays(result):
    data = mujoco.MjData(result.model)
    data.qpos[:], data.qvel[:] = result.qpos[0], result.qvel[0]
    mujoco.mj_forward(result.model, data)
    assert not any(data.sensor(f"{side}_overlap").data[0] < 0 for side in result.human)
    data = mujoco.MjData(result.model)
    data.qpos[:], data.qvel[:] = result.qpos[0], result.qvel[0]
    for command, expected in zip(result.ctrl, result.qpos[1:], strict=True):
        data.ctrl[:] = command
        mujoco.mj_step(result.model, data)
        assert np.array_equal(data.qpos, expected)


@pytest.mark.parametrize("name", built_in_hands())
def test_each_hand_lifts_the_mug_with_commands_that_it_could_follow(lift, name):
    result, hand = retarget(lift, name), load_hand(name, "right")
    assert result.solved, result.metrics["reason"]
    assert result.qpos[-1, 2] - result.qpos[0, 2] > 0.05
    assert_replays(result)
    motors, joints = result.ctrl[:, 6:], result.qpos[:, 13:]
    assert (motors >= hand.lower).all() and (motors <= hand.upper).all()
    assert (np.abs(np.diff(motors, axis=0)) <= 0.01 * hand.speed_limits).all()
    assert np.abs(np.diff(result.ctrl[:, :3], 2, axis=0)).max() < 0.003
    assert joints == pytest.approx(hand.joint_angles(joints[:, hand.motor_joints]), abs=0.03)


@pytest.mark.parametrize(
    ("task", "hand"),
    [("rearrange_cup", "schunk"), ("lift_box", "allegro"), ("hand_over", "xhand"), ("stir_rod", "sharpa")],
)
def test_whole_manipulations_are_solved(task, hand):
    result = retarget(task, hand)
    assert result.solved, result.metrics["reason"]
    assert_replays(result)


def test_the_hand_leaves_without_knocking_the_object():
    result = retarget("pour_mug", "wuji")
    assert result.solved and (result.errors[-1, 0] < [0.015, np.radians(15)]).all()


def test_the_search_counts_the_error_of_an_object_that_was_let_go_long_ago(monkeypatch):
    verdicts, real = [], Evaluator.__call__
    monkeypatch.setattr(Evaluator, "__call__", lambda *given: (verdicts.append(real(*given)), verdicts[-1])[1])
    clip = load_clip("uncap_burner")
    rows = np.minimum(np.arange(len(clip.times) + 120), len(clip.times) - 1)
    resting = replace(clip, hands={"right": clip.hands["right"][rows]}, object_pose=clip.object_pose[rows])
    assert retarget(resting, "xhand", settings=Settings(iterations=3)).solved and verdicts[0].solved
    verdicts.clear()
    resting.object_pose[-90:, 0, 0] += np.linspace(0, 0.07, 90)
    result = retarget(resting, "xhand", settings=Settings(iterations=3))
    assert not result.solved and len(result.search_costs) == 3 and not any(one.solved for one in verdicts)


def test_the_seed_decides_the_result_and_the_thread_count_does_not(lift):
    heavy = replace(lift, masses=(3.0,))
    one, three, other = (
        retarget(heavy, "wuji", seed=seed, settings=Settings(threads=threads, iterations=4))
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    )
    assert len(one.search_costs) > 1
    assert np.array_equal(one.ctrl, three.ctrl) and np.array_equal(one.search_costs, three.search_costs)
    assert not np.array_equal(one.search_costs, other.search_costs)


def test_a_grasp_that_fails_later_is_refined_from_before_the_slip(monkeypatch):
    clip, seen, real = load_clip("shake_flask"), [], Evaluator.__call__
    monkeypatch.setattr(Evaluator, "__call__", lambda *given: (seen.append(real(*given)), seen[-1])[1])
    # A jolt that no choice of grasp sees, since it lies beyond the horizon.
    clip.object_pose[90:93, 0, 0] += [0.08, 0.16, 0.08]
    figures = AnchoredConfig(horizon=0.6, updates=2, refine_seconds=0.4, promising=1)
    retarget(clip, "xhand", settings=Settings(iterations=6, anchored=figures))
    first = next(index for index, one in enumerate(seen) if 0 < one.plan.settled < len(one.controls))
    refined, kept = seen[first].plan, seen[first].plan.settled
    slipped = [one for one in seen[:first] if np.allclose(one.controls[:kept], refined.controls[:kept], atol=1e-5)]
    assert any(kept < one.failure_step < len(one.controls) for one in slipped)
    assert not any(np.allclose(one.controls, refined.controls, atol=1e-3) for one in slipped)


@pytest.mark.parametrize("hands", [1, 2])
def test_two_objects_are_each_carried_by_one_hand_in_turn_or_by_two_at_once(hands):
    clip = load_clip("rearrange_cup", ClipFixes(frames=(0, 120)))
    other, rows = mirror_clip(clip), np.arange(len(clip.times))
    if hands == 2:
        aside = 0.5 * np.eye(3)[np.abs(other.hands["left"] - clip.hands["right"]).mean((0, 1)).argmax()]
        human = {"right": clip.hands["right"], "left": other.hands["left"] + aside}
        poses = np.hstack([clip.object_pose, other.object_pose + np.r_[aside, np.zeros(4)]])
    else:
        aside, right = np.array([0.4, 0.4, 0]), clip.hands["right"]
        across = np.linspace(right[-1], right[0] + aside, 30)
        human = {"right": np.vstack([right, across, right + aside])}
        played = np.arange(2 * len(rows) + 30)
        first, second = (clip.object_pose.take(played - late, 0, mode="clip") for late in (0, len(rows) + 30))
        poses = np.hstack([first, second + np.r_[aside, np.zeros(4)]])
    meshes = (*clip.meshes, *(other if hands == 2 else clip).meshes)
    result = retarget(replace(clip, hands=human, object_pose=poses, meshes=meshes, masses=2 * clip.masses), "xhand")
    assert result.solved, result.metrics["reason"]
    assert {hold["object"] for hold in result.metrics["holds"]} == {0, 1}
    assert (np.linalg.norm(np.ptp(result.qpos[:, :14], axis=0).reshape(2, 7)[:, :3], axis=1) > 0.08).all()
    assert_replays(result)


def test_a_small_object_that_is_turned_in_place_is_held_and_turned():
    clip = load_clip("uncap_burner", ClipFixes(frames=(0, 61), trust=True))
    result = retarget(clip, "sharpa", settings=Settings(iterations=10))
    assert np.ptp(clip.object_pose[..., :3], axis=0).max() < 0.001
    assert result.solved, result.metrics["reason"]


def test_a_grasp_that_the_servo_spoils_is_kept_without_it(lift):
    result = retarget(lift, "xhand", settings=Settings(iterations=1, anchored=AnchoredConfig(servo_gain=30)))
    assert result.solved, result.metrics["reason"]


class Telescope:
    """A mount of seven joints: the floating wrist, and then a slide that it holds at 2 cm."""

    speed_limits, endless = np.r_[FloatingWrist.speed_limits, 1], np.r_[FloatingWrist.endless, False]

    def __init__(self, wrist):
        self.wrist = wrist

    def attach(self, spec, side):
        outer = self.wrist.attach(spec, side)
        outer.add_geom(size=[0.005, 0, 0], contype=0, conaffinity=0)
        body = outer.add_body(name="telescope")
        body.add_joint(name="telescope", type=mujoco.mjtJoint.mjJNT_SLIDE, axis=[0, 0, 1], armature=1)
        motor = spec.add_actuator(name="telescope", target="telescope", trntype=mujoco.mjtTrn.mjTRN_JOINT)
        motor.set_to_position(kp=8000, kv=200)
        motor.forcerange = [-80, 80]
        return body

    def joints(self, palm):
        return np.insert(self.wrist.joints(palm.about(np.array([0, 0, -0.02]))), 6, 0.02, -1)

    def palm(self, joints):
        return self.wrist.palm(joints[..., :6]).about(joints[..., 6:] * np.eye(3)[2])

    def twist_map(self, joints, pivot):
        return np.insert(self.wrist.twist_map(joints[:, :6], pivot + np.array([0, 0, 0.02])), 6, 0, 1)

    def feedforward(self, joints, mass):
        return np.insert(self.wrist.feedforward(joints[..., :6], mass), 6, 0, -1)


def test_another_mount_needs_no_change_to_the_search_or_the_verdict(lift, lifted, monkeypatch):
    monkeypatch.setattr(FloatingWrist, "suited_to", lambda turns, real=FloatingWrist.suited_to: Telescope(real(turns)))
    settings = Settings(iterations=3, anchored=AnchoredConfig(good_enough=(0, 0)))
    result = retarget(lift, "xhand", settings=settings)
    assert result.solved and result.model.nu == lifted.model.nu + 1, result.metrics["reason"]
    assert len(result.search_costs) == 3 and result.metrics["newtons"]["objects"] > 1
    assert_replays(result)


@pytest.mark.parametrize(
    "figures",
    [
        {"tries": 0},
        {"unplanned": 99},
        {"updates": 0},
        {"kept": 2},
        {"grip": (1, np.nan)},
        {"horizon": 0},
    ],
)
def test_a_figure_that_the_recipe_cannot_use_is_refused(figures):
    with pytest.raises(InputError, match=next(iter(figures))):
        AnchoredConfig(**figures)


def test_the_squeeze_is_no_more_than_the_hold_needs(lift):
    def effort(mass):
        result = retarget(replace(lift, masses=(mass,)), "xhand")
        assert result.solved
        return np.abs(result.ctrl[-1, 6:] - result.qpos[-1, 13:]).sum()

    assert effort(0.03) < 0.5 * effort(0.6)


def test_a_failure_says_why_and_when(lift):
    result = retarget(replace(lift, masses=(30.0,)), "wuji", settings=Settings(iterations=1))
    assert not result.solved and result.metrics["robustness"] == 0
    assert re.match(r"too heavy for these motors.* at \d\.\d s", result.metrics["reason"])


def test_a_variant_starts_from_the_first_solution(lift, lifted):
    variant = vary_clip(lift, Variation(0.2, -0.1, 80, 1.03, 0.9, 1.0))
    result = retarget(variant, "xhand", warm_start=lifted)
    assert result.solved and not len(result.search_costs)
    with pytest.raises(InputError, match="another hand"):
        retarget(variant, "wuji", warm_start=lifted)


def test_a_noise_of_ones_own_is_used_or_refused(lift, monkeypatch):
    motors, drawn = len(load_hand("xhand", "right").motors), []
    monkeypatch.setattr(
        Optimizer, "sample", lambda *given, real=Optimizer.sample: (drawn.append(real(*given)), drawn[-1])[1]
    )
    own = EigenNoise(np.zeros(motors), np.eye(motors)[:1], np.array([3.0]))
    given = retarget(lift, "xhand", noise=own, settings=Settings(iterations=1))
    assert np.asarray(drawn[0]).any((0, 1, 2)).tolist() == [True] * 7 + [False] * (motors - 1)
    assert given.metrics["noise_fields"] is None
    for wrong in (own._replace(joint_std=np.ones(3)), own._replace(eigen_std=np.array([np.nan])), 0.3, lambda prior: 1):
        with pytest.raises(InputError, match="noise"):
            retarget(lift, "xhand", noise=wrong)


def test_an_extra_cost_steers_the_search():
    settings = Settings(recipe="spider", samples=16, iterations=3, protocol=Protocol(horizon=0.5, commit=0.5))
    short = load_clip("pour_mug", ClipFixes(frames=(0, 15), trust=True))
    low, high = (
        retarget(short, "inspire", settings=settings, cost=lambda steps, sign=sign: sign * steps.qpos[..., 9])
        for sign in (5, -5)
    )
    assert high.qpos[-1, 9] > low.qpos[-1, 9] + 0.02


def test_an_extra_cost_sees_controls_contacts_and_forces_and_is_reported(lift):
    seen = []

    def grip(steps):
        seen.append(steps)
        return 1e-4 * steps.forces[..., 0, 0] + steps.ctrl.at[...].set(0)[..., 0]

    result = retarget(lift, "xhand", cost=grip)
    last, count = seen[-1], len(seen[-1].time)
    assert result.solved and np.allclose(last.ctrl[0], result.ctrl[-count:], atol=1e-6)
    assert result.metrics["cost_terms"]["extra"] == pytest.approx(1e-4 * np.mean(last.forces[..., 0, 0]).item())
    assert not last.finger_forces[0, 0].any() and not last.human_contacts[0].any() and last.human_contacts[-1, 0, 0]
    # The hand holds the mug up.
    assert last.finger_forces[0, -10:, :, 0, 2].sum(1).mean().item() == pytest.approx(9.81 * lift.masses[0], rel=0.3)


def test_the_spider_recipe_solves_a_small_clip_from_its_cold_start():
    clip = load_clip("wipe_board", ClipFixes(frames=(30, 56), trust=True))

    def solves(samples, iterations):
        settings = Settings("spider", samples=samples, iterations=iterations, protocol=Protocol(horizon=1, commit=1))
        return any(retarget(clip, "inspire", seed=seed, settings=settings).solved for seed in range(1, 5))

    # With a tenth of the paper's samples, some seeds fail.
    assert solves(96, 8) and not solves(2, 1)


def test_the_spider_recipe_follows_the_papers_protocol(monkeypatch):
    clip, batches = load_clip("pour_mug", ClipFixes(frames=(0, 50), trust=True)), []

    def watched(simulator, window, controls, *_):
        batches.append(np.asarray(controls)[:, :300])
        return np.ones(len(controls), "f")

    monkeypatch.setattr(run, "rollout_costs", watched)
    result = retarget(clip, "inspire", noise="joint", settings=Settings(recipe="spider"))
    mean = load_prior(load_hand("inspire", "right")).mean
    assert [batch.shape for batch in batches] == [(1024, 300, 12)] * 32
    assert result.time[0] == 0 and result.qpos[0, 13:][load_hand("inspire", "right").motor_joints] == pytest.approx(
        mean
    )
    assert batches[0][0, :, 6:] == pytest.approx(np.tile(mean, (300, 1)), abs=1e-6)
    for update in (0, 8, 15):
        noise = batches[update][1:, :, :6] - batches[update][0, :, :6]
        assert noise[:-10, [0, -1]].std((0, 2)) == pytest.approx(
            np.array([0.02, 0.04]) * 0.01 ** (update / 16), rel=0.05
        )
        assert noise[-10:].std() < 0.02 * noise[:-10].std()
    assert_replays(result)


def test_the_command_writes_a_folder_that_moves_and_is_never_overwritten_unasked(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    command = ["retarget", "pour_mug", "--hand", "xhand", "--frames", "0", "75"]
    assert main(command) == 0 and "Solved" in capsys.readouterr().out
    first = tmp_path / "runs" / "pour_mug-xhand"
    before = {file.name: file.read_bytes() for file in first.iterdir()}
    assert sorted(before) == ["metrics.json", "scene.xml", "summary.png", "trajectory.npz"]
    assert main([*command, "--out", str(first)]) == 2 and "--overwrite" in capsys.readouterr().err
    assert main([*command, "--mass", "8", "--iterations", "1"]) == 1 and "--effort" in capsys.readouterr().out
    assert before == {file.name: file.read_bytes() for file in first.iterdir()}
    assert not load_result(tmp_path / "runs" / "pour_mug-xhand-2").solved
    assert_replays(load_result(shutil.move(first, tmp_path / "elsewhere")))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["pour_mug", "--hand", "claw"], "sharpa"),
        (["absent.npz", "--hand", "wuji"], "absent.npz"),
        ([__file__, "--hand", "wuji"], "npz"),
        (["pour_mug", "--hand", "wuji", "--noise", "pink"], "eigendexplore"),
        (["pour_mug", "--hand", "wuji", "--samples", "0"], "Samples"),
        (["pour_mug", "--hand", "wuji", "--seed", "-1"], "seed"),
        (["pour_mug", "--hand", "wuji", "--friction", "1.5"], "Friction"),
        (["pour_mug", "--hand", "wuji", "--out", __file__], "file"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(arguments, cause, capsys):
    try:
        status = main(["retarget", *arguments])
    except SystemExit as stop:
        status = stop.code
    assert status == 2 and cause in capsys.readouterr().err


def test_a_result_from_a_newer_release_or_a_damaged_one_is_refused(lifted, tmp_path):
    folder = lifted.save(tmp_path, picture=False)
    assert np.array_equal(load_result(folder).ctrl, lifted.ctrl)
    (folder / "trajectory.npz").write_bytes(b"cut short")
    with pytest.raises(InputError, match="damaged"):
        load_result(folder)
    (folder / "metrics.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="newer"):
        load_result(folder)


def test_help_loads_no_heavy_library():
    program = f"""
import contextlib, sys
from spider_eig.cli.main import main
for command in {[[], *([name] for name in COMMANDS)]}:
    with contextlib.suppress(SystemExit):
        main([*command, "--help"])
sys.exit(str(sorted({{"jax", "mujoco", "scipy", "trimesh", "matplotlib"}} & set(sys.modules))))"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stderr.strip() == "[]" and "--effort" in run.stdout


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the outside referee")
@pytest.mark.parametrize("mass", [0.28, 8.0])
def test_the_verdict_agrees_with_the_outside_referee(lift, mass, tmp_path):
    save_clip(replace(lift, masses=(mass,)), tmp_path / "clip.npz")
    result = retarget(tmp_path / "clip.npz", "schunk", settings=Settings(iterations=5))
    command = [
        sys.executable,
        "-B",
        SHARED / "referee.py",
        tmp_path / "clip.npz",
        result.save(tmp_path / "result", picture=False),
    ]
    verdict = json.loads(subprocess.run(command, capture_output=True).stdout)
    assert verdict["solved"] == result.solved == (mass < 1) and not verdict["faults"]
    for key in verdict.keys() - {"transfer", "faults", "hinge_deg", "props", "slowdown"}:
        assert result.metrics[key] == pytest.approx(verdict[key], abs=0.1), key
    # Each has 16 draws of its own.
    assert result.metrics["transfer"] == pytest.approx(verdict["transfer"], abs=0.35)


def test_a_clip_that_begins_in_mid_air_in_the_hand_is_put_down(lift):
    grasped, height = 42, np.cos(np.linspace(0, np.pi / 2, 40))[:, None, None] ** 2 * 0.15
    hand, pose = lift.hands["right"][grasped] + height * np.eye(3)[2], lift.object_pose[grasped] + height * np.eye(7)[2]
    result = retarget(replace(lift, hands={"right": hand}, object_pose=pose), "xhand")
    assert result.solved, result.metrics["reason"]
    assert result.metrics["support_posts"] == 0 and result.qpos[0, 2] > result.qpos[-1, 2] + 0.05
    assert_replays(result)


def test_a_missing_extra_gives_the_command_that_installs_it():
    with pytest.raises(InputError, match=r"spider-eig\[view\]. Run: .* -m pip install 'viser[<>]"):
        require("no_such_module", "view")
