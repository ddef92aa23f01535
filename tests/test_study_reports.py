"""The statistics and reports of studies, on made-up rows."""

import csv
import runpy
from pathlib import Path

import numpy as np
import pytest
from fake_solvers import pretend
from scipy import stats

from spider_eig.cli.main import main
from spider_eig.search.settings import Settings
from spider_eig.studies.folder import StudyFolder
from spider_eig.studies.job import Outcome, failure
from spider_eig.studies.plan import make_plan
from spider_eig.studies.statistics import mean, relative_change
from spider_eig.studies.study import Group, load_study

SIMULATION = runpy.run_path(str(Path(__file__).parents[1] / "scripts/check_intervals.py"))


def fill(path, plan, outcome=lambda job: pretend(job, None), count=None):
    folder = StudyFolder(path)
    with folder.claimed(plan.record()):
        for run in list(plan.runs())[:count]:
            folder.add(run, outcome(plan.job(run))._replace(files={}))


def summary(path):
    with open(path / "summary.csv", newline="") as file:
        return {(row["hand"], row["noise"]): row for row in csv.DictReader(file)}


@pytest.mark.parametrize(("case", "clips", "seeds"), [("cost", 2, 1), ("cost", 10, 3), ("steps per solution", 10, 10)])
def test_intervals_cover_about_95_percent_without_an_effect(case, clips, seeds):
    assert 0.925 < SIMULATION["coverage"](case, clips, seeds, 600) < 0.98


def test_a_real_effect_is_found():
    random = np.random.default_rng(0)
    # The estimates are distances from the truth, of -25%.
    assert np.mean([SIMULATION["cost"](random, 20, 3, change=-0.25).high < 0.25 for _ in range(100)]) > 0.65


@pytest.mark.parametrize("shape", [(8, 1), (1, 8)])
def test_one_seed_or_one_clip_gives_students_interval(shape):
    values = np.random.default_rng(1).normal(size=8)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean(values.reshape(shape))[1:] == pytest.approx(expected, abs=0.02)


def test_a_seed_that_sways_every_clip_widens_the_interval():
    scatter = np.random.default_rng(2).normal(size=(30, 4))
    plain, swayed = mean(scatter), mean(scatter + np.array([-2, -1, 1, 2]))
    assert swayed.high - swayed.low > 4 * (plain.high - plain.low)


@pytest.mark.parametrize("seed", range(5))
def test_runs_that_cancel_within_each_clip_still_widen_the_interval(seed):
    changes = np.random.default_rng(seed).normal(size=(10, 3))
    changes -= changes.mean(1, keepdims=True)
    changes -= changes.mean(0)
    assert mean(changes).high > 1.5 * stats.sem(changes, axis=None)


def test_there_is_no_interval_without_spread_and_no_pair_without_both():
    assert not mean(np.array([[1.0]])).has_interval
    assert not mean(np.ones((3, 2))).has_interval
    change = relative_change([np.array([[1.0, 9.0]])], [np.array([[2.0, np.nan]])])
    assert change.value == pytest.approx(-0.5) and not change.has_interval


def test_giving_up_on_hard_clips_does_not_lower_steps_per_solution(tmp_path):
    def outcome(job):
        easy = job.run.clip == "pour_mug"
        metrics = {"solved": easy or job.run.noise == "joint", "simulated_steps": 100 if easy else 900}
        return Outcome("ran", metrics, {})

    fill(tmp_path, make_plan(["pour_mug", "stir_rod"], ["inspire"], ["joint", "eigen"]), outcome)
    study = load_study(tmp_path)
    assert study.figures(Group("inspire", "eigen"))["steps_per_solution"] == 1000
    assert study.change(Group("inspire", "eigen")).steps_per_solution.value == pytest.approx(1.0)


def test_a_partial_study_is_reported_with_every_figure(tmp_path, capsys):
    noises = ["random", "joint", "released", "eigendexplore:retained=0.5,0.9"]
    fill(tmp_path, make_plan([], ["inspire"], noises, seeds=3, settings=Settings(recipe="spider")), count=152)
    assert main(["report", str(tmp_path)]) == 0
    for text in (capsys.readouterr().out, (tmp_path / "report.md").read_text(), (tmp_path / "report.html").read_text()):
        assert all(words in text for words in ("Partial study: 152 of", "no difference shown", "0.1167"))
    assert {file.stem for file in tmp_path.glob("figures/*")} == {"cost", "retained", "directions", "steps"}
    assert text.count('src="data:') == text.count("src=") == 4
    released, random = summary(tmp_path)["inspire", "released"], summary(tmp_path)["inspire", "random"]
    assert (released["pairs"], released["cost_verdict"], random["pairs"]) == ("30", "better", "31")
    assert float(released["cost_low"]) < -0.2 < float(released["cost_high"])
    assert random["cost_verdict"] == "no difference shown"


@pytest.mark.parametrize("count", [0, 1])
def test_a_study_that_has_barely_begun_is_reported(count, tmp_path):
    fill(tmp_path, make_plan([], ["inspire", "wuji"], ["joint", "eigen"]), count=count)
    assert main(["report", str(tmp_path)]) == 0
    assert f"Partial study: {count} of" in (tmp_path / "report.md").read_text()


def test_names_stay_text(tmp_path, capsys):
    name, out = "=1+[red]<b>|$x", tmp_path / "study"
    (tmp_path / f"{name}.npz").touch()
    fill(out, make_plan([tmp_path / f"{name}.npz"], ["inspire"]), lambda job: failure("refused", "bad"))
    assert main(["report", str(out)]) == 0
    assert name in capsys.readouterr().out
    assert f"\n'{name}," in (out / "runs.csv").read_text()
    assert "&lt;b&gt;" in (out / "report.html").read_text()
    assert r"\[red\]\<b\>\|\$x" in (out / "report.md").read_text()


@pytest.mark.parametrize(("plan", "cause"), [("{", "damaged"), ("[]", "damaged"), ('{"format_version": 2}', "newer")])
def test_an_unreadable_study_is_refused(plan, cause, tmp_path, capsys):
    (tmp_path / "plan.json").write_text(plan)
    assert main(["report", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
