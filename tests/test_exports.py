import csv
import json
import os
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import imageio_ffmpeg
import mujoco
import numpy as np
import pyarrow
import pyarrow.parquet as parquet
import pytest
from results_on_disk import copy_result, make_study
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import FINGERS
from spider_eig.cli.main import main
from spider_eig.clips.files import load_clip
from spider_eig.errors import InputError
from spider_eig.hands.hand import load_hand
from spider_eig.outputs.exports.exporting import export
from spider_eig.outputs.exports.features import features
from spider_eig.outputs.exports.lerobot import FILES
from spider_eig.outputs.exports.options import ExportOptions
from spider_eig.outputs.exports.signals import sample
from spider_eig.outputs.result import load_result
from spider_eig.outputs.viewing import camera
from spider_eig.priors.egosteer import read_egosteer
from spider_eig.priors.episode import Source
from spider_eig.scenes.task import build_task

PAGE = Path(__file__).parents[1] / "docs" / "view-and-export.md"
POSE = ("x [m]", "y [m]", "z [m]", "qw", "qx", "qy", "qz")
FRAMES = "data/chunk-000/file-000.parquet"


@pytest.fixture(scope="module")
def result(solved_result):
    return load_result(solved_result)


@pytest.fixture(scope="module")
def study(solved_result, tmp_path_factory):
    return make_study(solved_result, tmp_path_factory.mktemp("exports") / "study")


@pytest.fixture(scope="module")
def two_hands(result):
    """Two four-fingered hands that follow the kinematic solution exactly."""
    task = build_task(load_clip("lift_box"), {side: load_hand("allegro", side) for side in ("right", "left")})
    scene, reference = task.scene, task.reference
    human = dict(zip(("right", "left"), reference.keypoints, strict=True))
    motion = {"time": reference.times, "qpos": scene.qpos(reference.path), "ctrl": reference.path[:-1], "human": human}
    return task, replace(result, scene_xml=scene.xml, **motion)


@pytest.fixture
def opengl():
    try:
        camera.gl_backend()
    except InputError:
        pytest.skip("neither EGL nor OSMesa is installed")


def table(folder, path, **options):
    export(folder, "csv", path, ExportOptions(**options))
    header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
    return dict(zip(header, np.array(rows, float).T, strict=True))


def pose(columns, prefix):
    values = np.stack([columns[f"{prefix}_{part}"] for part in POSE], 1)
    return values[:, :3], Rotation.from_quat(values[:, 3:], scalar_first=True)


def posed(result, row):
    data = mujoco.MjData(result.model)
    data.qpos = result.qpos[row]
    mujoco.mj_kinematics(result.model, data)
    return data


def test_csv_has_the_controls_under_the_makers_names_and_no_coupled_joints(solved_result, result, tmp_path):
    columns, hand = table(solved_result, tmp_path / "a.csv"), load_hand("schunk", "right")
    motors = [name for name in columns if name.endswith("[rad]")]
    assert motors == [f"{name} [rad]" for name in hand.motors]
    assert len(motors) == 9 < hand.model.njnt
    np.testing.assert_allclose(columns["time [s]"], result.time, atol=1e-7)
    np.testing.assert_allclose(np.transpose([columns[name][:-1] for name in motors]), result.ctrl[:, 6:], atol=1e-6)


def test_csv_wrist_is_the_palm_or_the_makers_base(solved_result, result, tmp_path):
    columns = table(solved_result, tmp_path / "palm.csv", wrist_frame="palm")
    palm, turn = pose(columns, "right_wrist")
    np.testing.assert_allclose(palm[150], posed(result, 150).body("right_palm").xpos, atol=1e-6)
    np.testing.assert_allclose(turn[150].as_matrix().ravel(), posed(result, 150).body("right_palm").xmat, atol=1e-6)
    target, target_turn = pose(columns, "right_wrist_target")
    np.testing.assert_allclose(target[:-1], result.ctrl[:, :3], atol=2e-5)
    assert 1e-4 < (turn.inv() * target_turn).magnitude().max() < 0.3
    base, base_turn = pose(table(solved_result, tmp_path / "base.csv"), "right_wrist")
    stated = json.loads((load_hand("schunk", "right").folder / "hand.json").read_text())["sides"]["right"]["base_frame"]
    assert np.abs(turn.inv().apply(base - palm) - stated["position"]).max() < 1e-6
    assert (turn * Rotation.from_quat(stated["quaternion"], scalar_first=True)).approx_equal(base_turn, 1e-5).all()


@pytest.mark.parametrize("rate", [1, 29.97, 50, 1000])
def test_csv_covers_the_whole_result_at_any_rate(solved_result, result, tmp_path, rate):
    columns = table(solved_result, tmp_path / "a.csv", rate=rate)
    time, motor = columns["time [s]"], result.model.actuator(7).name
    np.testing.assert_allclose(np.diff(time), 1 / rate, atol=2e-7)
    assert time[0] == pytest.approx(result.time[0]) and -1e-6 < time[-1] - result.time[-1] < 1 / rate
    np.testing.assert_allclose(
        columns[f"{motor} [rad]"], np.interp(time, result.time[:-1], result.ctrl[:, 7]), atol=1e-5
    )


def test_csv_quaternions_keep_their_sign_and_names_stay_text(result, tmp_path):
    qpos, motor = result.qpos.copy(), result.model.actuator(6).name
    qpos[:, result.model.joint("right_wrist_yaw").qposadr[0]] = np.linspace(0, 15, len(qpos))
    replace(result, qpos=qpos, scene_xml=result.scene_xml.replace(f'"{motor}"', '"=1+1,x"')).save(
        tmp_path / "r", picture=False
    )
    columns = table(tmp_path / "r", tmp_path / "a.csv")
    assert "'=1+1,x [rad]" in columns
    assert np.abs(np.diff([columns[f"right_wrist_{part}"] for part in POSE[3:]])).max() < 0.2


def test_a_study_gives_a_file_for_each_run_and_names_the_unsolved(study, tmp_path, capsys):
    assert main(["export", str(study), str(study / "a"), "--format", "csv", "--out", str(tmp_path)]) == 0
    written = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file())
    assert written == [f"{name}/seed0.csv" for name in "abc"]
    assert ["not solved" in line for line in capsys.readouterr().out.splitlines()] == [False, False, True]


def test_lerobot_holds_the_solved_runs(study, result, tmp_path):
    export(study, "lerobot", tmp_path, ExportOptions(rate=50))
    info, stats = (json.loads((tmp_path / "meta" / f"{name}.json").read_text()) for name in ("info", "stats"))
    frames = parquet.read_table(tmp_path / FRAMES).to_pydict()
    first, second = parquet.read_table(tmp_path / "meta/episodes/chunk-000/file-000.parquet").to_pylist()
    tasks = parquet.read_table(tmp_path / "meta/tasks.parquet")["task"].to_pylist()
    assert (info["codebase_version"], info["fps"], info["total_episodes"]) == ("v3.0", 50, 2)
    assert tasks == first["tasks"] + second["tasks"] == [result.metrics["description"], "räum <b>auf</b>"]
    assert first["dataset_to_index"] == second["dataset_from_index"] == second["length"] == info["total_frames"] / 2
    assert frames["episode_index"] == frames["task_index"] == [0] * first["length"] + [1] * second["length"]
    np.testing.assert_allclose(frames["timestamp"], np.divide(frames["frame_index"], 50), atol=1e-6)
    for key, feature in info["features"].items():
        values = np.reshape(frames[key], (info["total_frames"], *feature["shape"]))
        np.testing.assert_allclose(stats[key]["mean"], values.mean(0), atol=1e-6)
    motors = result.model.jnt_qposadr[result.model.actuator_trnid[6:, 0]]
    np.testing.assert_allclose(frames["action"][80][9:], result.ctrl[160, 6:], atol=1e-6)
    np.testing.assert_allclose(frames["observation.state"][80][9:], result.qpos[160, motors], atol=1e-6)
    np.testing.assert_allclose(frames["observation.environment_state"][80][:3], result.qpos[160, :3], atol=1e-6)


def test_egosteer_layout_is_read_back_by_the_egosteer_reader(solved_result, result, tmp_path):
    export(solved_result, "lerobot", tmp_path, ExportOptions(rate=100, layout="egosteer"))
    (episode,), data = read_egosteer(Source(tmp_path / FRAMES)), posed(result, 180)
    points = [data.body("right_palm").xpos, *(data.site(f"right_{finger}_tip").xpos for finger in FINGERS)]
    np.testing.assert_allclose(episode.keypoints[180], points, atol=1e-6)
    np.testing.assert_allclose(episode.wrist_rotation[180].ravel(), data.body("right_palm").xmat, atol=1e-6)


def test_commanded_fingertips_obey_the_couplings(result):
    hand, target = load_hand("schunk", "right"), sample(result, 100, "palm").hands["right"].target
    data = mujoco.MjData(hand.model)
    data.qpos = hand.joint_angles(result.ctrl[180, 6:])
    mujoco.mj_kinematics(hand.model, data)
    np.testing.assert_allclose(target.tips[180], target.wrist.apply(data.site_xpos[hand.sites("tip")])[180], atol=1e-5)


def test_two_hands_with_four_fingers_mix_with_another_hand(two_hands, result):
    task, both = two_hands
    episodes = [sample(run, 100, "palm") for run in (both, result)]
    for robot in task.scene.robots:
        target = episodes[0].hands[robot.hand.side].target
        expected = robot.pose(task.reference.path[:-1, robot.controls])
        np.testing.assert_allclose(target.wrist.rotation[:-1], expected.rotation, atol=1e-4)
        np.testing.assert_allclose(target.motors[:-1], expected.motors, atol=1e-6)
    found = features(episodes, "egosteer")
    state, data = found["observation.state"].values, posed(both, 0)
    assert state.shape[1] == 74 and found["observation.hand_presence"].values[[0, -1]].tolist() == [3, 2]
    np.testing.assert_allclose(state[0, 26:29], data.body("left_palm").xpos, atol=1e-6)
    np.testing.assert_allclose(state[0, 53:59], np.tile(data.site("left_ring_tip").xpos, 2), atol=1e-6)
    assert not state[-1, :35].any() and not state[-1, 44:59].any()
    assert len(set(features(episodes[:1], "motors")["action"].names)) == 2 * (9 + 16)
    with pytest.raises(InputError, match="different motors"):
        features(episodes, "motors")


@pytest.mark.filterwarnings("ignore:os.fork")
def test_mp4_shows_each_result_moving_in_its_own_tile(solved_result, result, tmp_path, opengl):
    still = replace(result, qpos=np.tile(result.qpos[0], (len(result.time), 1))).save(tmp_path / "still", picture=False)
    export([solved_result, still], "mp4", tmp_path / "a:b.mp4", ExportOptions(rate=2, width=483, ghosts=False))
    facts, *frames = imageio_ffmpeg.read_frames(tmp_path / "a:b.mp4")
    assert (facts["size"], facts["fps"], len(frames)) == ((480, 180), 2, int(2 * np.ptp(result.time)) + 1)
    first, last = (
        np.frombuffer(frame, np.uint8).reshape(180, 2, 240, 3).astype(int) for frame in (frames[0], frames[-1])
    )
    assert ((first[..., 0] - first[..., 2] > 80).mean((0, 2)) > 0.005).all(), "the orange object is in both tiles"
    changed = (np.abs(last - first).max(-1) > 50).mean((0, 2))
    assert changed[0] > 0.02 and changed[1] < 0.001


def test_mp4_without_opengl_says_what_to_install(solved_result, tmp_path):
    (tmp_path / "OpenGL.py").write_text("raise ImportError('no such library')")
    environment = {name: value for name, value in os.environ.items() if name != "MUJOCO_GL"}
    command = [
        sys.executable,
        "-m",
        "spider_eig",
        "export",
        solved_result,
        "--format",
        "mp4",
        "--out",
        tmp_path / "a.mp4",
    ]
    run = subprocess.run(command, env=environment | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)
    assert run.returncode == 2 and "apt install libosmesa6" in run.stderr and "Traceback" not in run.stderr
    assert not list(tmp_path.glob("*.mp4")) + list(tmp_path.glob(".partial*"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nowhere --format csv --out a.csv", "not a folder"),
        ("mine --format csv --out a.csv", "no metrics.json"),
        ("study --format csv --out a.csv", "Give a folder"),
        ("study/a --format csv --out a.mp4", "named as mp4"),
        ("study/a --format csv --out mine/notes.csv --overwrite", "Choose another --out"),
        ("study/a --format csv --out mine/notes.csv/a.csv", "is a file"),
        ("study/a --format csv --out a.csv --rate nan", "from 1 to 1,000"),
        ("study/a --format mp4 --out a.mp4 --rate 0", "from 1 to 100"),
        ("study/a --format mp4 --out a.mp4 --width 9999", "width"),
        ("study/a --format lerobot --out set --rate 29.97", "whole number"),
        ("study/a --format lerobot --out mine --overwrite", "other files"),
        ("study/c --format lerobot --out set", "none of these is solved"),
        ("study other --format lerobot --out set", "schunk, wuji"),
        ("study --format lerobot --out set --hand wuji", "They have: schunk"),
        ("damaged --format csv --out a.csv", "damaged"),
        ("newer --format csv --out a.csv", "newer"),
    ],
)
def test_bad_input_names_the_cause_and_writes_nothing(
    study, solved_result, tmp_path, monkeypatch, capsys, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    Path("study").symlink_to(study)
    Path("mine").mkdir()
    Path("mine/notes.csv").write_text("mine")
    copy_result(solved_result, Path("other"), hand="wuji")
    copy_result(solved_result, Path("newer"), format_version=99)
    (copy_result(solved_result, Path("damaged")) / "trajectory.npz").write_bytes(b"PK")
    before = set(tmp_path.rglob("*"))
    assert main(["export", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert set(tmp_path.rglob("*")) == before and Path("mine/notes.csv").read_text() == "mine"


@pytest.mark.parametrize("overwrite", [[], ["--overwrite"]])
@pytest.mark.parametrize(
    ("format", "out"),
    [
        ("csv", "study/runs.csv"),
        ("csv", "link.csv"),
        ("csv", "."),
        ("html", "a.html"),
        ("mp4", "a.mp4"),
        ("lerobot", "set"),
    ],
)
def test_no_other_file_is_replaced_nor_is_that_advised(
    solved_result, tmp_path, monkeypatch, capsys, format, out, overwrite
):
    monkeypatch.chdir(tmp_path)
    make_study(solved_result, Path("study"))
    Path("link.csv").symlink_to("study/a/seed0/trajectory.npz")
    for name in ("seed0.csv", "a.html", "a.mp4"):
        Path(name).write_text("time [s],mine")
    for name in FILES:
        Path("set", name).parent.mkdir(parents=True, exist_ok=True)
        parquet.write_table(pyarrow.table({"observation.state": [1.0], "action": [1.0]}), Path("set", name))
    before = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}
    assert main(["export", "study/a", "--format", format, "--out", out, *overwrite]) == 2
    complaint = capsys.readouterr().err
    assert "Choose another --out" in complaint and "--overwrite" not in complaint
    assert {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()} == before


@pytest.mark.parametrize("format", ["csv", "html", "mp4"])
def test_an_earlier_export_is_replaced_only_when_asked(solved_result, tmp_path, request, format):
    if format == "mp4":
        request.getfixturevalue("opengl")
    (file,) = export(solved_result, format, tmp_path, ExportOptions(rate=1, width=160))
    first, again = file.read_bytes(), ExportOptions(rate=2, width=160)
    with pytest.raises(InputError, match="--overwrite"):
        export(solved_result, format, tmp_path, again)
    export(solved_result, format, tmp_path, again, overwrite=True)
    assert file.read_bytes() != first


def test_a_data_set_is_replaced_only_when_asked(study, tmp_path):
    export(study, "lerobot", tmp_path)
    with pytest.raises(InputError, match="--overwrite"):
        export(study / "a", "lerobot", tmp_path)
    export(study / "a", "lerobot", tmp_path, overwrite=True)
    assert set(parquet.read_table(tmp_path / FRAMES)["episode_index"].to_pylist()) == {0}


def test_the_manuals_exports_run(solved_result, tmp_path, monkeypatch, opengl):
    monkeypatch.chdir(tmp_path)
    copy_result(solved_result, Path("runs/one"))
    make_study(solved_result, Path("runs/study"))
    commands = [shlex.split(line) for line in re.findall(r"^spider-eig (export .*)", PAGE.read_text(), re.MULTILINE)]
    assert {command[command.index("--format") + 1] for command in commands} == {"csv", "lerobot", "mp4", "html"}
    for command in commands:
        assert main(command) == 0 and Path(command[command.index("--out") + 1]).exists()
    exec(re.search(r"```python\n(from spider_eig.*?)```", PAGE.read_text(), re.DOTALL)[1], {})
    assert Path("fast.csv").exists()
