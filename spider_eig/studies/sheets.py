"""A report's tables in words and figures, ready for a terminal, Markdown or HTML."""

import itertools
import math
import re
from typing import Any, NamedTuple

from spider_eig.studies.conditions import split_name
from spider_eig.studies.fields import value_text
from spider_eig.studies.folder import FORCES, default_settings
from spider_eig.studies.statistics import Estimate
from spider_eig.studies.study import Change, Group, Study

PAPER_COSTS = {
    "sharpa": (0.0893, 0.0666, -25.4),
    "wuji": (0.0962, 0.0661, -31.2),
    "allegro": (0.1860, 0.1460, -21.5),
    "xhand": (0.1452, 0.1244, -14.3),
    "schunk": (0.1117, 0.1078, -3.5),
    "inspire": (0.1167, 0.1162, -0.4),
}
"""Joint noise, joint plus eigen noise, and the change in percent (EigenDEXplore, arXiv 2610.07681)."""
_OUTCOMES = {
    "Tight": "{tight_share:.0%}",
    "Faithful": "{faithful_share:.0%}",
    "Robust": "{robustness:.2f}",
    "Transfer": "{transfer:.2f}",
    "Cost": "{cost:.4f}",
    "Steps / run": "{steps_per_run:,.0f}",
    "Steps / solution": "{steps_per_solution:,.0f}",
    "Search s": "{search_seconds:.1f}",
}
_ERRORS = {
    "Pos. cm": "{position_cm:.1f}",
    "Rot. deg": "{rotation_deg:.1f}",
    "Tips cm": "{fingertip_cm:.1f}",
    "Palm deg": "{palm_deg:.0f}",
    "On objects N": "{newtons_objects:.0f}",
    "On itself N": "{newtons_itself:.0f}",
    "On surroundings N": "{newtons_surroundings:.0f}",
}
_COST_WEIGHTS = (
    "protocol.object_weights",
    "protocol.wrist_weights",
    "protocol.finger_weight",
    "protocol.velocity_weight",
)
# Programs may read summary.csv by position, so the columns that version 1 lacked come last.
_LAST_COLUMNS = ("faithful_share", "transfer", "palm_deg", *FORCES, "solved_on_props", "measured")


class Sheet(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str
    names: int = 2
    """How many of the first columns name a row."""


def headline(study: Study) -> str:
    plan = study.plan
    counts = {"clip": len(plan["clips"]), "hand": len(plan["hands"]), "condition": len(study.conditions)}
    counts["seed"] = plan["seeds"]["count"]
    size = " x ".join(counted(count, word) for word, count in counts.items())
    variants = f", with variants ({plan['variants']} of each)" if plan["variants"] else ""
    partial = "Partial study: " if study.done < plan["runs"] else ""
    versions = ", ".join(f"{name} {number}" for name, number in plan["versions"].items())
    sentences = [f"{partial}{study.done:,} of {plan['runs']:,} runs: {size}{variants}."]
    sentences.append(f"With {_settings(study)}; {versions}.")
    if study.waiting:
        sentences.append(
            "Tables and figures count only the clips and seeds that every hand and condition has done, which leaves "
            f"out {counted(study.waiting, 'finished run')}."
        )
    if plan.get("result_format", 1) == 1:
        sentences.append(
            "An earlier release judged these runs, by a looser verdict. It did not record faithfulness, transfer, "
            "forces or props, so those show as dashes."
        )
        if any(fields["eigen_unit"] == "human" for fields in plan["noise_fields"].values()):
            sentences.append("Its released noise had the prior's RMS, and not the authors'.")
    return " ".join(sentences)


def _settings(study: Study) -> str:
    """The main ones, and any other that is not at its default."""
    each, defaults = [study.settings(condition) for condition in study.conditions], default_settings()
    shown = []
    for path in study.plan["settings"]:
        if path in ("recipe", "backend", "effort") or any(own[path] != defaults.get(path) for own in each):
            shown.append(f"{path} {' or '.join(dict.fromkeys(value_text(own[path]) for own in each))}")
    return ", ".join(shown)


def counted(count: int, word: str) -> str:
    return f"{count:,} {word}{'s' * (count != 1)}"


def sheets(study: Study) -> list[Sheet]:
    return [sheet for make in (_results, _errors, _changes, _paper) if (sheet := make(study)).rows]


def summary_rows(study: Study) -> list[list[Any]]:
    """A header, and the same figures unrounded, for a spreadsheet. Changes are fractions."""
    header = _summary(study, Group(None, study.baseline))
    return [list(header), *(list(_summary(study, group).values()) for group in study.groups())]


def _summary(study: Study, group: Group) -> dict[str, Any]:
    row = group._asdict() | {"hand": group.hand or "all"} | study.figures(group)
    row["baseline"] = study.against(group.noise)
    change = Change(0, *[Estimate(math.nan)] * 3) if group.noise == study.baseline else study.change(group)
    row["pairs"] = change.pairs
    for measure, estimate, better in _judged(change):
        row |= {f"{measure}_{part}": figure for part, figure in zip(("change", "low", "high"), estimate, strict=True)}
        row[f"{measure}_verdict"] = verdict(estimate, better) if change.pairs else ""
    row |= {key: row.pop(key) for key in _LAST_COLUMNS}
    return {key: "" if isinstance(cell, float) and math.isnan(cell) else cell for key, cell in row.items()}


def _judged(change: Change) -> list[tuple[str, Estimate, int]]:
    return [
        ("solved", change.solved, 1),
        ("cost", change.cost, -1),
        ("steps_per_solution", change.steps_per_solution, -1),
    ]


def verdict(change: Estimate, better: int) -> str:
    """`better` is the sign of an improvement."""
    if not change.has_interval:
        return "no interval"
    if change.low <= 0 <= change.high:
        return "no difference shown"
    return "better" if change.value * better > 0 else "worse"


def _described(change: Estimate, better: int, unit: str = "%") -> str:
    value, low, high = (f"{100 * figure:+.1f}" if figure < 100 else "over +10,000" for figure in change)
    if math.isnan(change.value):
        return "-"
    return f"{value}{unit}{f' ({low} to {high})' if change.has_interval else ''}: {verdict(change, better)}"


def _names(group: Group) -> list[str]:
    return [group.hand or "all", group.label]


def _number(pattern: str, **figures: float) -> str:
    return re.sub("nan%?", "-", pattern.format(**figures))


def solved_share(solved: float, runs: float, on_props: float) -> str:
    return f"{solved}/{runs} ({solved / runs:.0%})" + f", {on_props} on added props" * bool(on_props > 0)


def _results(study: Study) -> Sheet:
    rows = []
    for group in study.groups():
        figures = study.figures(group)
        solved = solved_share(figures["solved"], figures["runs"], figures["solved_on_props"])
        cells = [_number(pattern, **figures) for pattern in _OUTCOMES.values()]
        rows.append([*_names(group), solved, *cells, str(figures["measured"])])
    note = (
        "Solved, tight and faithful are shares of all compared runs. The rest is over the measured ones: those that "
        "every condition ran to the end. Cost and steps are means, and time a median. Robust and transfer are means "
        "over solved runs. Steps per solution is all steps, the unsolved runs' too, over the number solved."
    )
    return Sheet("Results", ["Hand", "Condition", "Solved", *_OUTCOMES, "Measured"], rows, note)


def _errors(study: Study) -> Sheet:
    rows = []
    for group in study.groups():
        figures = study.figures(group)
        cells = [_number(pattern, **figures) for pattern in _ERRORS.values()]
        rows.append([*_names(group), *cells, str(figures["measured"])])
    note = (
        "Medians over the measured runs: of the object's, the fingertips' and the palm's mean errors, and of the "
        "robot's greatest summed normal force over 0.1 s."
    )
    return Sheet("Errors and forces", ["Hand", "Condition", *_ERRORS, "Measured"], rows, note)


def _pairs(study: Study, group: Group, baseline: str) -> str:
    """Cost and steps rest on fewer pairs than the share solved, if some runs were refused or crashed."""
    own, other = (study.figures(side) for side in (group, group._replace(noise=baseline)))
    measured = min(own["measured"], other["measured"])
    return f"{own['runs']}" + f" ({measured} measured)" * (measured < own["runs"])


def _changes(study: Study) -> Sheet:
    rows, several = [], len({study.against(condition) for condition in study.conditions}) > 1
    for group in study.groups():
        if group.noise != study.baseline:
            change, baseline = study.change(group), study.against(group.noise)
            cells = [_described(one, better, " points" if better > 0 else "%") for _, one, better in _judged(change)]
            rows.append([*_names(group), *[baseline] * several, _pairs(study, group, baseline), *cells])
    note = (
        "Paired changes with 95% intervals, by Student's t from the variance between clips and between seeds. There "
        "is no interval from one pair, or when every pair changed alike. Each interval stands alone, so one in twenty "
        "misses by chance."
    )
    if study.plan["seeds"]["count"] < 5:
        note += " With so few seeds, a seed that favours one condition on every clip can pass for an effect."
    if len(study.plan["clips"]) == 1:
        note += " With one clip, they speak of that clip only."
    if weights := [path for path in _COST_WEIGHTS if any(path in own for own in study.plan["swept_settings"].values())]:
        note += f" The cost itself is defined by {' and '.join(weights)}, so costs at other values do not compare."
    header = ["Hand", "Condition", *["Against"] * several, "Pairs", "Solved", "Cost", "Steps / solution"]
    return Sheet(f"Change against {split_name(study.baseline)[0] if several else study.baseline}", header, rows, note)


def _paper(study: Study) -> Sheet:
    rows, groups = [], study.groups()
    # Conditions with the same settings share a line.
    lines: dict[tuple[str, ...], str] = {}
    for condition in study.conditions:
        if study.settings(condition)["recipe"] == "spider":
            pair = tuple(study.counterpart(condition, noise) or "" for noise in ("joint", "released"))
            lines.setdefault(pair, split_name(condition)[1])
    for hand, (pair, swept) in itertools.product(study.plan["hands"], lines.items()):
        if hand in PAPER_COSTS:
            joint, released = sides = [Group(hand, condition) for condition in pair]
            ours = [_number("{cost:.4f}", **study.figures(side)) if side in groups else "-" for side in sides]
            change = ["-", "0"]
            if joint in groups and released in groups:
                change = [
                    _described(study.change(released, joint.noise).cost, -1),
                    _pairs(study, released, joint.noise),
                ]
            rows.append([hand + swept, *"{:.4f} {:.4f} {:+.1f}%".format(*PAPER_COSTS[hand]).split(), *ours, *change])
    header = ["Hand", "Paper: joint", "Paper: released", "Paper: change", "Joint", "Released", "Change", "Pairs"]
    note = (
        "The paper ran 10 OakInk2 clips x 10 seeds with 1,024 samples and 16 updates, on MuJoCo 3.7. In its scenes "
        "the hand passes through the table and coupled joints have motors, so compare the changes, not the costs."
    )
    return Sheet("Cost beside the paper's", header, rows, note, names=1)
