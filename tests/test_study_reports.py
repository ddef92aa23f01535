"""The statistics and reports of studies, on made-up rows."""

import csv
import re
import runpy
import shutil
from pathlib import Path

import browsing
import numpy as np
import pytest
from fake_solvers import pretend
from scipy import stats

from spider_eig.cli.main import main
from spider_eig.errors import InputError
from spider_eig.search.settings import Settings
from spider_eig.studies.folder import StudyFolder
from spider_eig.studies.job import Outcome, failure
from spider_eig.studies.plan import make_plan
from spider_eig.studies.statistics import mean, relative_change
from spider_eig.studies.study import Group, load_study

page = browsing.page
SIMULATION = runpy.run_path(str(Path(__file__).parents[1] / "scripts/check_intervals.py"))
STORED = Path(__file__).parent / "stored/study-v1"
"""As release 0.1.0 wrote it, without its results and the figures' content."""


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
    assert mean(values.reshape(shape))[1:] == pytest.approx(expected)


def test_clips_with_unequal_counts_of_runs_give_the_jackknifes_interval():
    table = np.array([[1.0, 1.0, 1.0], [4.0, 4.0, np.nan], [np.nan, 9.0, np.nan], [2.0, 2.0, 2.0]])
    left_out = [np.nanmean(np.delete(table, clip, 0)) for clip in range(4)]
    assert mean(table).high - mean(table).value == pytest.approx(stats.t.ppf(0.975, 3) * np.sqrt(3 * np.var(left_out)))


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
        metrics = {"solved": easy or job.run.condition == "joint", "simulated_steps": 100 if easy else 900}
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
    assert (released["pairs"], released["cost_verdict"], random["pairs"]) == ("30", "better", "30")
    assert float(released["cost_low"]) < -0.2 < float(released["cost_high"])
    assert random["cost_verdict"] == "no difference shown"


def test_a_sweep_of_one_noise_is_reported_against_its_first_value(tmp_path, capsys):
    fill(tmp_path, make_plan([], ["inspire"], sweeps=["effort=1,2,0.5"], seeds=2))
    assert main(["report", str(tmp_path)]) == 0
    text, (first, more, less) = capsys.readouterr().out, summary(tmp_path).values()
    assert "Change against eigendexplore:effort=1\n" in text and "effort 1.0 or 2.0 or 0.5" in text
    assert [row["cost_verdict"] for row in (first, more, less)] == ["", "better", "worse"]
    assert float(more["cost_low"]) < -0.5 < float(more["cost_high"])
    assert "eigendexplore:effort=2 against" in (tmp_path / "figures/changes.svg").read_text()
    assert main(["report", str(tmp_path)]) == 0


@pytest.mark.parametrize(
    ("baseline", "against"),
    [
        (None, ["joint:effort=1", "joint:effort=2", "joint:effort=1", "joint:effort=1"]),
        ("eigen", ["eigen:effort=1", "eigen:effort=1", "eigen:effort=1", "eigen:effort=2"]),
        ("eigen:effort=2", ["eigen:effort=2"] * 4),
    ],
)
def test_noises_are_paired_under_the_same_settings(baseline, against, tmp_path, monkeypatch):
    monkeypatch.setattr("spider_eig.studies.report.pictures", lambda study: [])
    plan = make_plan(["pour_mug", "stir_rod"], ["inspire"], ["eigen", "joint"], sweeps=["effort=1,2"])
    costs = dict(zip(plan.conditions, [2.0, 3.0, 5.0, 7.0], strict=True))
    fill(tmp_path, plan, lambda job: Outcome("ran", {"solved": True, "cost": costs[job.run.condition]}, {}))
    assert main(["report", str(tmp_path), *["--baseline", baseline] * bool(baseline)]) == 0
    text = (tmp_path / "report.md").read_text()
    for row, other in zip(summary(tmp_path).values(), against, strict=True):
        assert row["baseline"] == other
        if row["noise"] != other:
            assert float(row["cost_change"]) == pytest.approx(costs[row["noise"]] / costs[other] - 1)
            assert f"| {row['noise']} | {other} |" in text or f"## Change against {other}" in text


def test_the_papers_figures_never_mix_settings(tmp_path, monkeypatch):
    drawn, noises = [], ["joint", "released", "eigen:retained=0.5,0.9"]
    fill(tmp_path, make_plan(["pour_mug"], ["inspire"], noises, sweeps=["recipe=anchored,spider"]))
    monkeypatch.setattr("spider_eig.studies.figures._svg", lambda figure: drawn.append(figure.axes[0]) or b"")
    assert main(["report", str(tmp_path)]) == 0
    labels = [f"{noise}:recipe={recipe}" for noise in ("eigen", "joint") for recipe in ("anchored", "spider")]
    assert [line.get_label() for line in drawn[1].lines] == labels
    ((name, joint),) = re.findall(r"\| (\S+) \| 0.1167 \| \S+ \| \S+ \| (\S+)", (tmp_path / "report.md").read_text())
    assert name == "inspire:recipe=spider"
    assert joint == f"{float(summary(tmp_path)['inspire', 'joint:recipe=spider']['cost']):.4f}"


def test_a_sweep_of_the_costs_own_weights_is_flagged(tmp_path, capsys):
    fill(tmp_path, make_plan(["pour_mug"], ["inspire"], sweeps=["protocol.finger_weight=0,1"]))
    assert main(["report", str(tmp_path)]) == 0
    assert "The cost itself is defined by protocol.finger_weight" in (tmp_path / "report.md").read_text()


def test_names_that_a_study_lacks_are_refused():
    with pytest.raises(InputError, match="no condition 'eigen'"):
        load_study(STORED, "eigen")
    for group, cause in [(Group("wuji", "joint"), "no hand 'wuji'"), (Group("inspire", noise="pink"), "no condition")]:
        with pytest.raises(InputError, match=cause):
            load_study(STORED).change(group)


@pytest.mark.parametrize("count", [0, 1])
def test_a_study_that_has_barely_begun_is_reported(count, tmp_path):
    fill(tmp_path, make_plan([], ["inspire", "wuji"], ["joint", "eigen"]), count=count)
    (tmp_path / "summary.csv").touch()  # As the first release left it.
    assert main(["report", str(tmp_path)]) == 0
    assert f"Partial study: {count} of" in (tmp_path / "report.md").read_text()


def costed(costs):
    """Runs that cost as the table says, by clip and noise, and crash where it says None."""

    def outcome(job):
        cost = costs[job.run.clip][job.run.condition != "joint"]
        if cost is None:
            return failure("crashed", "a fault")
        return Outcome("ran", {"solved": True, "cost": cost, "simulated_steps": 1000 * cost, "position_cm": cost}, {})

    return outcome


@pytest.mark.parametrize("crash", [False, True])
def test_a_noise_that_lacks_the_costly_clip_does_not_seem_cheap(crash, tmp_path, monkeypatch):
    costs, drawn = {"pour_mug": (1.0, 2.0), "stir_rod": (23.0, None)}, []
    fill(tmp_path, make_plan(list(costs), ["inspire"], ["joint", "eigen"]), costed(costs), count=3 + crash)
    monkeypatch.setattr("spider_eig.studies.figures._svg", lambda figure: drawn.append(figure.axes[0]) or b"")
    assert main(["report", str(tmp_path)]) == 0
    joint, eigen = summary(tmp_path).values()
    for measure, unit in (("cost", 1), ("position_cm", 1), ("steps_per_run", 1000), ("steps_per_solution", 1000)):
        assert (float(joint[measure]), float(eigen[measure])) == (unit, 2 * unit)
    assert joint["runs"] == eigen["runs"] == eigen["pairs"] == str(1 + crash) and eigen["measured"] == "1"
    bars, steps = drawn
    assert [bar.get_width() for bar in bars.patches] == [1, 2]
    assert bars.get_yticklabels()[0].get_text() == "inspire\n1 pair"
    assert [line.get_ydata()[-1] for line in steps.lines] == [100, 100 / (1 + crash)]
    assert ("2 (1 measured)" if crash else "leaves out 1 finished run") in (tmp_path / "report.md").read_text()


@pytest.mark.parametrize("seed", range(8))
def test_every_line_of_a_stopped_study_rests_on_the_same_clips(seed, tmp_path):
    """A run's cost depends on its clip alone, so like sets give equal costs."""
    costs = {"pour_mug": (1.0, 1.0), "stir_rod": (10.0, 10.0), "lift_box": (100.0, 100.0)}
    fill(tmp_path, make_plan(list(costs), ["inspire", "wuji"], ["joint", "eigen"], seeds=3), costed(costs))
    for number in np.random.default_rng(seed).choice(36, 6, replace=False):
        (tmp_path / f"rows/{number:06}.json").unlink()
    study = load_study(tmp_path)
    assert len(study.groups()) == 6 and study.waiting
    assert np.ptp([[study.cost(group).value, study.figures(group)["cost"]] for group in study.groups()]) < 1e-9


@pytest.mark.parametrize(("count", "runs"), [(3, [2]), (5, [2, 2]), (6, [2, 4])])
def test_variants_count_once_every_clip_has_them(count, runs, tmp_path):
    fill(tmp_path, make_plan(["pour_mug", "stir_rod"], ["inspire"], variants=2), count=count)
    study = load_study(tmp_path)
    assert [study.figures(group)["runs"] for group in study.groups()] == runs


def test_the_report_names_clips_failures_props_and_every_measure(tmp_path, capsys):
    def outcome(job):
        ran = pretend(job, None)
        if job.run.clip == "lift_box":
            return failure("refused", "nothing moves")
        solved = job.run.clip == "pour_mug"
        verdict = {"solved": solved, "faithful": solved, "transfer": 0.75 * solved, "support_posts": 4 * solved}
        return ran._replace(metrics=ran.metrics | verdict | {"reason": "" if solved else "slipped at 1.8 s"})

    fill(tmp_path, make_plan(["pour_mug", "stir_rod", "lift_box"], ["inspire"], ["joint"], seeds=2), outcome)
    assert main(["report", str(tmp_path)]) == 0
    for text in (capsys.readouterr().out, (tmp_path / "report.md").read_text(), (tmp_path / "report.html").read_text()):
        assert re.search(r"pour_mug.*2/2 \(100%\), 2 on added props", text)
        assert re.search(r"stir_rod.*inspire.*joint.*0, 1.*slipped at 1\.8 s", text)
        assert re.search(r"lift_box.*refused: nothing moves", text)
        assert re.search(r"inspire.*joint.*33%.*0\.75", text) and re.search(r"inspire.*joint.*\b21\b.*2\b.*3\b", text)
    wanted = {"transfer": "0.75", "newtons_objects": "21.0", "newtons_itself": "2.0", "newtons_surroundings": "3.0"}
    first = next(csv.DictReader((tmp_path / "runs.csv").read_text().splitlines()))
    assert first.items() >= (wanted | {"faithful": "True", "support_posts": "4"}).items()
    assert summary(tmp_path)["inspire", "joint"].items() >= (wanted | {"faithful_share": str(1 / 3)}).items()


def test_a_study_of_the_first_release_is_reported_whole(tmp_path):
    study = shutil.copytree(STORED, tmp_path / "study")
    assert main(["report", str(study)]) == 0
    for key, before in summary(STORED).items():
        after = summary(study)[key]
        assert list(after.items())[: len(before)] == list(before.items())
        assert after["faithful_share"] == after["transfer"] == after["newtons_objects"] == ""
    text = (study / "report.md").read_text()
    assert "earlier release" in text and "| 50% | - | 1.00 | - | 0.0112 |" in text and "壊れた" in text
    assert (study / "runs.csv").read_bytes() == (STORED / "runs.csv").read_bytes()


@pytest.mark.parametrize("name", ["report.md", "report.html", "summary.csv", "figures/cost.svg"])
def test_a_report_replaces_its_own_files_only(name, tmp_path, capsys):
    fill(tmp_path, make_plan(["pour_mug"], ["inspire"]))
    assert main(["report", str(tmp_path)]) == main(["report", str(tmp_path)]) == 0
    (tmp_path / name).write_text("# Mine")
    assert main(["report", str(tmp_path)]) == 2
    assert "Rename it" in capsys.readouterr().err and (tmp_path / name).read_text() == "# Mine"


@pytest.mark.parametrize("width", [390, 820, 1280])
def test_the_report_is_read_without_scrolling_sideways(page, width, tmp_path):
    name = "杯子<i>" + "long_name" * 12
    (tmp_path / f"{name}.npz").touch()
    noises = ["joint", "released:anneal_eigen=true:eigen_scale=0.5"]
    fill(tmp_path, make_plan([tmp_path / f"{name}.npz", "pour_mug"], ["inspire", "wuji"], noises, seeds=2))
    assert main(["report", str(tmp_path)]) == 0
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((tmp_path / "report.html").as_uri())
    assert page.get_by_text(name, exact=True).first.is_visible()
    edges = page.locator("td, p, img").evaluate_all("all => all.map(one => one.getBoundingClientRect().right)")
    assert max(edges) <= width
    assert page.evaluate("Math.min(...[...document.images].map(image => image.width / image.naturalWidth))") > 0.7


def test_names_stay_text(tmp_path, capsys):
    name, out = "=1+[red]<b>|$x", tmp_path / "study"
    (tmp_path / f"{name}.npz").touch()
    fill(out, make_plan([tmp_path / f"{name}.npz"], ["inspire"]), lambda job: failure("refused", "bad"))
    assert main(["report", str(out)]) == 0
    assert name in capsys.readouterr().out
    assert f"\n'{name}," in (out / "runs.csv").read_text()
    assert "&lt;b&gt;" in (out / "report.html").read_text()
    assert r"\[red\]\<b\>\|\$x" in (out / "report.md").read_text()


@pytest.mark.parametrize(("plan", "cause"), [("{", "damaged"), ("[]", "damaged"), ('{"format_version": 99}', "newer")])
def test_an_unreadable_study_is_refused(plan, cause, tmp_path, capsys):
    (tmp_path / "plan.json").write_text(plan)
    assert main(["report", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
