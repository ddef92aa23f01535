"""Planning, running, stopping and going on with studies. The search is a stand-in, but for one test."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil
import pytest
from fake_solvers import misbehave, pretend
from scipy.spatial.transform import Rotation

from spider_eig.cli.main import main
from spider_eig.clips.files import clip_file, load_clip
from spider_eig.errors import InputError
from spider_eig.hands.hand import hand_folder
from spider_eig.search.settings import Protocol, Settings
from spider_eig.studies.conditions import make_conditions
from spider_eig.studies.fields import field_types, value_text
from spider_eig.studies.folder import default_settings
from spider_eig.studies.job import Run
from spider_eig.studies.options import Execution, Spread
from spider_eig.studies.plan import make_plan
from spider_eig.studies.runner import run_study
from spider_eig.studies.study import load_study
from spider_eig.studies.variants import draw_variation, vary_clip, with_scaled_meshes

TESTS = Path(__file__).parent
TWO = Execution(workers=2)
SMALL = ["pour_mug", "stir_rod", "lift_box"], ["inspire"], ["joint", "eigen"]


def rows(folder):
    with open(folder / "runs.csv", newline="") as file:
        return list(csv.DictReader(file))


def starts(log):
    """The number and process of each run that was started."""
    return [tuple(map(int, line.split())) for line in log.read_text().splitlines()]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def named_clips(folder, *names):
    for name in names:
        (folder / f"{name}.npz").parent.mkdir(exist_ok=True)
        (folder / f"{name}.npz").write_text(name)
    return [folder / f"{name}.npz" for name in names]


def study_process(plan, out, solver):
    code = f"""
import fake_solvers, spider_eig.studies.options as options
from spider_eig.studies.plan import make_plan
from spider_eig.studies.runner import run_study
run_study({plan}, {str(out)!r}, options.Execution(workers=2), solver=fake_solvers.{solver})
"""
    return subprocess.Popen([sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": str(TESTS)})


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setenv("FAKE_LOG", str(tmp_path / "log"))
    (tmp_path / "log").touch()
    return tmp_path / "log"


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    run_study(make_plan(*SMALL, seeds=4), folder, Execution(workers=1), solver=pretend)
    return folder


def test_any_beginning_of_a_plan_is_paired_and_balanced():
    runs = list(make_plan(*SMALL, seeds=2, seed=7, variants=1).runs())
    assert [run.condition for run in runs] == ["joint", "eigen"] * 12
    assert [run.seed for run in runs[:12]] == [7] * 6 + [8] * 6
    assert [run.variant for run in runs] == [0] * 12 + [1] * 12


def test_clips_of_one_name_are_told_apart(tmp_path):
    clips = named_clips(tmp_path, "a/mug", "b/mug", "b/cup")
    assert list(make_plan(clips, ["inspire"]).clips) == ["a/mug", "b/mug", "cup"]


def test_sweeps_make_a_grid_and_leave_the_baseline():
    grid = make_conditions(["joint", "eigen:prior=C:/a.npz"], ["retained=0.5,1", "anneal-eigen=true,False"], Settings())
    assert len(grid) == 5 and grid["joint"].noise.retained == 0.9
    last = grid["eigen:prior=C:/a.npz:retained=1:anneal_eigen=False"].noise
    assert (last.retained, last.anneal_eigen, last.joint_scale, last.prior) == (1, False, 0, Path("C:/a.npz"))


def planned_settings(noises, sweeps, settings):
    plan = make_plan(["pour_mug"], ["inspire"], noises, sweeps=sweeps, settings=settings)
    return {run.condition: plan.job(run).settings for run in plan.runs()}


def test_a_setting_is_swept_on_the_baseline_too():
    planned = planned_settings(["joint", "eigen"], ["retained=0.5", "samples=16,none"], Settings(samples=8, effort=2))
    assert {name: (settings.samples, settings.effort) for name, settings in planned.items()} == {
        "joint:samples=16": (16, 2),
        "joint:samples=none": (None, 2),
        "eigen:retained=0.5:samples=16": (16, 2),
        "eigen:retained=0.5:samples=none": (None, 2),
    }


def test_nested_fields_that_limit_each_other_change_together():
    noises, sweeps = ["joint:protocol.horizon=1"], ["protocol.commit=0.5", "protocol.motor-noise=0.1/0.3"]
    (settings,) = planned_settings(noises, sweeps, Settings(protocol=Protocol(knots=5))).values()
    assert settings.protocol == Protocol(horizon=1, commit=0.5, knots=5, motor_noise=(0.1, 0.3))


def test_every_setting_but_threads_can_be_swept():
    defaults = default_settings() | {"backend": "native"}
    sweeps = [f"{path}={value_text(defaults[path])}" for path in field_types(Settings) if path != "threads"]
    assert list(planned_settings(["joint"], sweeps, Settings()).values()) == [Settings(backend="native")]


@dataclass(frozen=True)
class Servo:
    gain: float = 0.35
    active: bool = True
    strengths: tuple[float, ...] = (1.0,)


@dataclass(frozen=True)
class MoreSettings(Settings):
    servo: Servo = field(default_factory=Servo)


def test_a_new_group_of_settings_is_swept_by_its_type_hints():
    sweeps = ["servo.gain=0", "servo.active=false", "servo.strengths=2,1/2.5/4,none"]
    servos = [settings.servo for settings in planned_settings(["eigen"], sweeps, MoreSettings()).values()]
    assert servos == [Servo(0, False, strengths) for strengths in [(2,), (1, 2.5, 4), ()]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--hands inspire shadow", "Unknown hand"),
        ("--noises joint pink", "Unknown noise"),
        ("--noises joint joint", "twice"),
        ("--sweep colour=1", "The fields are"),
        ("--sweep commit=2", "Did you mean protocol.commit?"),
        ("--sweep sample=2", "Did you mean samples?"),
        ("--sweep protocol=2", "The fields are protocol.horizon, "),
        ("--sweep samples=16,", "FIELD=VALUE,VALUE"),
        ("--sweep samples=16,1", "In joint:samples=1: Samples must be"),
        ("--sweep samples=16.5", "whole number"),
        ("--sweep samples=16 --noises eigen:samples=8", "twice"),
        ("--sweep recipe=anchored,cem", "anchored, spider"),
        ("--sweep protocol.horizon=3,0.5", "commit <= horizon"),
        ("--sweep protocol.motor_noise=0.1,0.2", "2 values with /"),
        ("--sweep threads=1,2", "changes no result"),
        ("--sweep retained=90", "retained variance"),
        ("--sweep joint_scale=nan", "scales"),
        ("--sweep anneal_eigen=maybe", "true, false"),
        (f"--hands wuji --prior {shlex.quote(str(hand_folder('inspire') / 'prior.npz'))}", "another hand"),
        ("--seeds 0", "seeds"),
        ("--seeds 900000", "limit"),
    ],
)
def test_what_would_spoil_every_run_is_refused_first(options, cause, tmp_path, capsys):
    assert main(["compare", *shlex.split(options), "--out", str(tmp_path / "study")]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "study").exists()


def test_a_killed_study_goes_on_and_matches_an_unbroken_one(tmp_path, unbroken, log, monkeypatch):
    out, plan = tmp_path / "study", make_plan(*SMALL, seeds=4)
    monkeypatch.setenv("FAKE_SECONDS", "0.2")
    process = study_process(f"make_plan(*{SMALL}, seeds=4)", out, "pretend")
    wait_for(lambda: len(list(out.glob("rows/*.json"))) >= 3)
    process.kill()
    process.wait()
    wait_for(lambda: all(gone(pid) for _, pid in starts(log)))
    finished = {int(file.stem) for file in out.glob("rows/[0-9]*.json")}
    assert len(finished) < 24
    with open(out / "runs.csv", "a") as table:
        table.write("a torn li")
    log.write_text("")
    monkeypatch.delenv("FAKE_SECONDS")
    run_study(plan, out, TWO, solver=pretend)
    assert sorted(number for number, _ in starts(log)) == sorted(set(range(24)) - finished)
    assert (out / "runs.csv").read_bytes() == (unbroken / "runs.csv").read_bytes()
    assert all((out / row["result"] / "metrics.json").exists() for row in rows(out))


def test_a_busy_folder_is_refused_and_a_busy_worker_ends_with_its_parent(tmp_path, log):
    clips, out = [str(clip) for clip in named_clips(tmp_path, "hangs")], tmp_path / "study"
    process = study_process(f"make_plan({clips}, ['inspire'])", out, "misbehave")
    try:
        wait_for(lambda: starts(log))
        with pytest.raises(InputError, match="Another command"):
            run_study(make_plan(clips, ["inspire"]), out, solver=pretend)
    finally:
        process.kill()
        process.wait()
    wait_for(lambda: gone(starts(log)[0][1]))


def test_changed_settings_and_inputs_are_refused_but_threads_are_not(tmp_path):
    out, clip, mesh, hand = (tmp_path / name for name in ("study", "clip.npz", "mesh.obj", "hand"))
    np.savez(clip, object_mesh="mesh.obj")
    mesh.write_text("v 0 0 0")
    shutil.copytree(hand_folder("inspire"), hand)

    def go_on(**options):
        run_study(make_plan([clip], [hand], **options), out, solver=pretend)

    go_on()
    go_on(settings=Settings(threads=3))
    before = (out / "runs.csv").read_bytes()
    changes = {"samples": {"settings": Settings(samples=8)}, "seeds": {"seeds": 2}, "noises": {"noises": ["eigen"]}}
    for cause, options in changes.items():
        with pytest.raises(InputError, match=cause):
            go_on(**options)
    for cause, file in [("clip", clip), ("clip", mesh), ("hand", hand / "right.xml"), ("prior", hand / "prior.npz")]:
        content = file.read_bytes()
        file.write_bytes(content + b" ")
        with pytest.raises(InputError, match=f"{cause}_content"):
            go_on()
        file.write_bytes(content)
    assert (out / "runs.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("option", "stored", "other"),
    [
        ("--no-trust", {"trust": False}, ""),
        ("--trust", {"trust": True}, "--no-trust"),
        ("--up=0,-0.6,-0.8", {"up": [0, -0.6, -0.8]}, "--up=-y"),
        ("--camera-pose 0 0 1 0 1 0 0", {"camera_pose": [0, 0, 1, 0, 1, 0, 0]}, ""),
        ("--mesh-turn 90 0 0", {"mesh_turn": [90, 0, 0]}, "--mesh-turn 0 90 0"),
    ],
)
def test_a_study_stores_its_clip_options_and_goes_on_only_with_them(
    option, stored, other, tmp_path, monkeypatch, capsys
):
    monkeypatch.setitem(run_study.__kwdefaults__, "solver", pretend)
    monkeypatch.setattr("spider_eig.studies.report.pictures", lambda study: [])
    command = ["bench", "pour_mug", "--hands", "inspire", "--out", str(tmp_path)]
    assert main([*command, *option.split()]) == main([*command, *option.split()]) == 0
    assert json.loads((tmp_path / "plan.json").read_text())["fixes"].items() >= stored.items()
    assert main([*command, *other.split()]) == 2
    assert f"fixes {next(iter(stored))} was" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["runs.csv", "report.md", "plan.json", ".lock", "results/a", "figures/cost.svg"])
def test_a_folder_of_other_files_is_left_as_it_is(name, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = set(tmp_path.rglob("*"))
    with pytest.raises(InputError, match=r"not a study|damaged"):
        run_study(make_plan(*SMALL), tmp_path, solver=pretend)
    assert (tmp_path / name).read_text() == "mine" and set(tmp_path.rglob("*")) == before


def test_going_on_keeps_what_a_user_put_in_the_study(tmp_path, log):
    plan = make_plan(["pour_mug"], ["inspire"])
    run_study(plan, tmp_path / "study", solver=pretend)
    video, table = tmp_path / "study" / rows(tmp_path / "study")[0]["result"] / "a.mp4", tmp_path / "study/runs.csv"
    video.write_text("mine")
    (tmp_path / "study/rows/000000.json").unlink()
    table.write_text(annotated := table.read_text().replace("\n", ",my notes\n"))
    with pytest.raises(InputError, match=r"runs\.csv .* Rename it"):
        run_study(plan, tmp_path / "study", solver=pretend)
    assert table.read_text() == annotated and len(starts(log)) == 1
    table.rename(tmp_path / "mine.csv")
    run_study(plan, tmp_path / "study", solver=pretend)
    assert video.read_text() == "mine" and len(starts(log)) == 2


def test_a_study_of_the_first_release_is_never_continued(tmp_path, capsys):
    out = shutil.copytree(TESTS / "stored/study-v1", tmp_path / "study")
    (out / "rows/000001.json").unlink()
    before = {file: file.read_bytes() for file in out.rglob("[!.]*.*")}
    options = "--hands inspire --noises joint released --frames 0 66 --iterations 2 --samples 8"
    assert main(["compare", "wipe_board", *options.split(), "--out", str(out)]) == 2
    assert "another release" in capsys.readouterr().err
    assert {file: file.read_bytes() for file in out.rglob("[!.]*.*")} == before


def test_a_stored_study_of_format_2_goes_on_with_defaults_for_what_it_lacks(tmp_path, log):
    out = shutil.copytree(TESTS / "stored/study-v2", tmp_path / "study")

    def plan(**more):
        options = {"sweeps": ["retained=0.5"], "seeds": 2, "settings": Settings(samples=8, **more)}
        return make_plan(["wipe_board"], ["inspire"], ["joint", "eigen"], **options)

    # Other software or inputs are refused, as they should be, so the study gets today's.
    today = ("versions", "result_format", "clip_content", "hand_content", "prior_content")
    stored = json.loads((out / "plan.json").read_text()) | {key: plan().record()[key] for key in today}
    del stored["settings"]["protocol"]
    (out / "plan.json").write_text(json.dumps(stored))
    (out / "rows/000003.json").unlink()
    assert load_study(out).settings("joint").items() >= {"samples": 8, "protocol.knots": 3}.items()
    with pytest.raises(InputError, match=r"protocol\.knots was 3, not 4"):
        run_study(plan(protocol=Protocol(knots=4)), out, solver=pretend)
    run_study(plan(), out, Execution(results=False), solver=pretend)
    assert [number for number, _ in starts(log)] == [3] and rows(out) == rows(TESTS / "stored/study-v2")


def test_each_run_gets_its_conditions_settings_and_goes_on_only_with_them(tmp_path, log):
    def go_on(sweep):
        plan = make_plan(["pour_mug"], ["inspire"], sweeps=[sweep], settings=Settings(samples=8, threads=6))
        run_study(plan, tmp_path / "study", TWO, solver=pretend)

    for _ in range(2):
        go_on("protocol.motor_noise=0.1/0.2,0.3/0.4")
    results = [tmp_path / "study" / row["result"] for row in rows(tmp_path / "study")]
    used = [json.loads((result / "metrics.json").read_text())["settings"] for result in results]
    assert [one["protocol"]["motor_noise"] for one in used] == [[0.1, 0.2], [0.3, 0.4]] and len(starts(log)) == 2
    assert {(one["samples"], one["threads"]) for one in used} == {(8, 3)}
    with pytest.raises(InputError, match="other settings"):
        go_on("protocol.motor_noise=0.1/0.2,0.3/0.5")


def test_a_worker_with_other_software_adds_no_verdict(tmp_path):
    run_study(make_plan(named_clips(tmp_path, "older", "other_mujoco"), ["inspire"]), tmp_path, solver=misbehave)
    for row, cause in zip(rows(tmp_path), ["result format 0", "mujoco 3.7"], strict=True):
        assert (row["status"], row["solved"]) == ("crashed", "False") and cause in row["reason"]


def backends(folder):
    """The one in the plan, and those that the workers were given."""
    files = [folder / "plan.json", *folder.glob("results/*/metrics.json")]
    return [json.loads(file.read_text())["settings"]["backend"] for file in files]


def test_auto_is_resolved_once_for_the_whole_study(tmp_path, monkeypatch):
    answers = iter(["mjx", "native"])
    monkeypatch.setattr("spider_eig.studies.plan.resolve", lambda backend: next(answers))
    run_study(make_plan(*SMALL), tmp_path, TWO, solver=pretend)
    assert backends(tmp_path) == ["mjx"] * 7
    with pytest.raises(InputError, match="backend was mjx, not native"):
        run_study(make_plan(*SMALL), tmp_path, solver=pretend)


def test_a_swept_back_end_is_resolved_and_checked_before_any_run(tmp_path, monkeypatch):
    def go_on(sweep, out):
        run_study(make_plan(["pour_mug"], ["inspire"], sweeps=[sweep]), out, solver=pretend)

    monkeypatch.setitem(sys.modules, "warp", None)
    with pytest.raises(InputError, match="needs warp"):
        go_on("backend=native,mjx-warp", tmp_path / "study")
    assert not (tmp_path / "study").exists()
    go_on("backend=auto,mjx", tmp_path)
    assert sorted(backends(tmp_path)) == ["mjx", "native", "native"]
    monkeypatch.setattr("spider_eig.studies.plan.resolve", lambda backend: "mjx")
    with pytest.raises(InputError, match="backend=auto backend was native, not mjx"):
        go_on("backend=auto,mjx", tmp_path)


def test_results_keep_their_clips_names_in_any_script(tmp_path):
    run_study(make_plan(named_clips(tmp_path, "杯子 किताब;$x", "長" * 80), ["inspire"]), tmp_path, solver=pretend)
    first, second = (row["result"] for row in rows(tmp_path))
    assert first == "results/000000-杯子_किताब_x-inspire-eigendexplore-seed0" and (tmp_path / second).is_dir()


def test_a_bad_run_is_a_row_with_its_reason(tmp_path):
    names = "hangs", "refuses", "raises", "dies", "dies_once", "slow", "fine"
    plan, out = make_plan(named_clips(tmp_path, *names), ["inspire"]), tmp_path / "study"
    run_study(plan, out, Execution(workers=2, patience=3), solver=misbehave)
    assert [row["status"] for row in rows(out)] == ["crashed", "refused", "crashed", "crashed", "ran", "ran", "ran"]
    for row, cause in zip(rows(out), ["no progress", "millimetres", "ZeroDivision", "9. last words"], strict=False):
        assert cause in row["reason"] and row["solved"] == "False"
    run_study(plan, out, solver=pretend)
    assert rows(out)[0]["status"] == "crashed"
    run_study(plan, out, Execution(retry=True), solver=pretend)
    assert [row["status"] for row in rows(out)] == ["ran"] * 7


@pytest.mark.parametrize(("clip", "processes"), [("fine", 1), ("leaks", 2)])
def test_a_worker_is_kept_until_it_grows(clip, processes, tmp_path, log):
    plan = make_plan(named_clips(tmp_path, clip), ["inspire"], seeds=5)
    run_study(plan, tmp_path / "study", Execution(workers=1), solver=misbehave)
    assert len({pid for _, pid in starts(log)}) == processes


def test_variants_under_a_recipe_that_starts_cold_are_refused_before_any_run():
    with pytest.raises(InputError, match="anchored"):
        make_plan(*SMALL, sweeps=["recipe=anchored,spider"], variants=1)


def test_variants_start_from_solved_runs_whose_results_alone_are_kept(tmp_path):
    run_study(make_plan(*SMALL, variants=2), tmp_path, Execution(workers=2, results=False), solver=pretend)
    first, later = rows(tmp_path)[:6], rows(tmp_path)[6:]
    assert {row["solved"] for row in first} == {"True", "False"}
    assert [row["warm_start"] for row in later] == [row["solved"] for row in first] * 2
    assert len(list(tmp_path.rglob("metrics.json"))) == 6


@pytest.mark.parametrize("variant", [1, 2, 3])
def test_a_variant_keeps_the_grasp_and_the_table(variant):
    clip = load_clip("rearrange_cup")
    variation = draw_variation(Run(0, "cup", "", "", 0, variant), Spread())
    varied = with_scaled_meshes(vary_clip(clip, variation))

    def seen(clip, frame):
        pose = clip.object_pose[frame, 0]
        turn = Rotation.from_quat(pose[3:], scalar_first=True)
        lowest = turn.apply(np.array(clip.meshes[0].vertices))[:, 2].min() + pose[2]
        return turn.inv().apply(clip.hands["right"][frame] - pose[:3]), lowest

    for frame in (0, -1):
        assert seen(varied, frame)[0] == pytest.approx(variation.size_scale * seen(clip, frame)[0])
    assert seen(varied, 0)[1] == pytest.approx(seen(clip, 0)[1], abs=1e-6)
    assert varied.masses[0] == pytest.approx(variation.mass_scale * clip.masses[0])
    assert not np.allclose(varied.object_pose[0], clip.object_pose[0], atol=1e-3)


def test_friction_is_never_raised():
    with pytest.raises(InputError, match="friction"):
        Spread(friction=(0.9, 1.2))


def test_a_real_bench_with_a_variant_and_a_bad_clip(tmp_path):
    out = tmp_path / "study"
    (tmp_path / "bad.npz").write_text("not a clip")
    options = "--hands inspire --iterations 1 --samples 4 --frames 0 75 --threads 1 --variants 1"
    clips = str(clip_file("rearrange_cup")), str(tmp_path / "bad.npz")
    assert main(["bench", *clips, *options.split(), "--out", str(out)]) == 0
    first, bad, variant, _ = rows(out)
    assert (first["status"], bad["status"], variant["status"]) == ("ran", "refused", "ran"), rows(out)
    metrics = json.loads((out / variant["result"] / "metrics.json").read_text())
    assert float(variant["newtons_objects"]) == metrics["newtons"]["objects"]
    assert (variant["faithful"], float(variant["transfer"])) == (str(metrics["faithful"]), metrics["transfer"])
    assert metrics["cost"] == float(variant["cost"]) != float(first["cost"])
    assert metrics["settings"]["friction"] == float(variant["friction_scale"]) < 1
    saved, original = load_clip(out / variant["result"] / "clip.npz"), load_clip(clips[0])
    assert saved.meshes[0].extents == pytest.approx(float(variant["size_scale"]) * original.meshes[0].extents, abs=1e-5)
    assert list(saved.masses) == pytest.approx(metrics["object_mass"])


@pytest.fixture
def cluster(log, tmp_path, monkeypatch):
    """A real scheduler on loopback, and two workers in processes of their own."""
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("FAKE_SECONDS", "0.1")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    patience = pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "5s"})
    with patience, distributed.LocalCluster(n_workers=0, **loopback) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address, "--nthreads", "1"]
        command += ["--host", "127.0.0.1", "--no-nanny", "--local-directory", str(tmp_path)]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        workers = [subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(TESTS)}) for _ in range(2)]
        try:
            wait_for(lambda: len(local.scheduler.workers) == 2)
            yield local, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_that_loses_a_worker_gives_the_same_numbers(cluster, tmp_path, unbroken, log):
    (local, workers), out = cluster, tmp_path / "study"
    execution = Execution(scheduler=local.scheduler_address)
    with ThreadPoolExecutor(1) as background:
        study = background.submit(run_study, make_plan(*SMALL, seeds=4), out, execution, solver=pretend)
        wait_for(lambda: study.done() or len({pid for _, pid in starts(log)}) == 2)
        workers[0].kill()
        assert len(starts(log)) < 24
        study.result(timeout=120)
    assert (out / "runs.csv").read_bytes() == (unbroken / "runs.csv").read_bytes()
    assert backends(out) == ["native"] * 25

    def stop_scheduler(done, row):
        if done == 2:
            local.close()

    with pytest.raises(InputError, match="same command"):
        run_study(make_plan(*SMALL, seeds=4), tmp_path / "cut", execution, solver=pretend, progress=stop_scheduler)
    assert {row["status"] for row in rows(tmp_path / "cut")} == {"ran"}


def test_the_commands_in_the_docs(tmp_path, monkeypatch):
    """The cluster's command runs on this machine, with built-in tasks for OakInk2's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(run_study.__kwdefaults__, "solver", pretend)
    monkeypatch.setattr("spider_eig.studies.report.pictures", lambda study: [])
    ten = named_clips(tmp_path, *"abcdefghij")
    monkeypatch.setattr("spider_eig.clips.finding.cached_suite", lambda source: ten)
    page = (TESTS.parent / "docs/studies.md").read_text().replace("\\\n", "")
    commands = re.findall(r"^spider-eig (.*)", page, re.MULTILINE)
    assert len(commands) >= 5
    for command in commands:
        assert main(shlex.split(re.sub(r"--scheduler \S+", "--no-results", command))) == 0
    assert len(rows(tmp_path / "studies/paper")) == 1200
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1])
    assert len(rows(tmp_path / "studies/python")) == 20
