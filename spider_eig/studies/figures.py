"""The paper's figures 6, 7b and 12, the paired changes, and the share solved against the steps spent."""

import io
import json
import math
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator

from spider_eig.studies.sheets import counted
from spider_eig.studies.study import Group, Study

_STYLE: Any = {
    # Names are the user's text, not formulas, and the browser has fonts for scripts that Matplotlib lacks.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.hashsalt": "study",
}
_WIDTH = 5
"""Inches: narrow enough to be read on a phone."""
_UNPAIRED = "The 95% intervals are each condition's own, and so wider than those of the paired changes."


class Picture(NamedTuple):
    name: str
    title: str
    caption: str
    svg: bytes


def pictures(study: Study) -> list[Picture]:
    """Those that the study's conditions allow."""
    if not any(np.isfinite(study.measured(group, "cost")).any() for group in study.groups()):
        return []
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        return [Picture(name, title, caption, _svg(figure)) for name, title, caption, figure in _figures(study)]


def _figures(study: Study) -> Iterator[tuple[str, str, str, Figure]]:
    yield "cost", "Cost per hand", f"As the paper's figure 6. {_UNPAIRED}", _bars(study, study.conditions)
    if sweeps := _families(study, "retained"):
        yield "retained", "Retained variance", f"As the paper's figure 7b. {_UNPAIRED}", _retained(study, sweeps)
    fields = study.plan["noise_fields"]
    if random := [name for name in fields if fields[name]["directions"] == "random"]:
        twins = [name for family in _families(study, "directions") if set(family) & set(random) for name in family]
        figure = _bars(study, list(dict.fromkeys([*map(study.against, random), *twins, *random])))
        yield "directions", "Human against random directions", f"As the paper's figure 12. {_UNPAIRED}", figure
    if any(study.plan["swept_settings"].values()) and len(study.conditions) > 1:
        caption = "Over all hands, with the 95% intervals of the table of changes. An arrow is a bound off the scale."
        yield "changes", "Paired changes", caption, _changes(study)
    caption = "The share of all compared runs that ended solved within so many simulated steps."
    yield "steps", "Solved against steps spent", caption, _steps(study)


def _families(study: Study, field: str) -> list[list[str]]:
    """Conditions that differ in this field of the noise alone."""
    families: dict[str, list[str]] = {}
    for name, fields in study.plan["noise_fields"].items():
        own_prior = [part for part in name.split(":") if part.startswith("prior=")]
        families.setdefault(json.dumps([fields | {field: None}, own_prior, study.settings(name)]), []).append(name)
    return [family for family in families.values() if len(family) > 1]


def _colour(study: Study, name: str) -> tuple[float, ...] | str:
    others = [other for other in study.conditions if other != study.baseline]
    if name not in others:
        return "0.4"
    if len(others) > 7:  # The palette's eighth colour is the baseline's grey.
        return matplotlib.colormaps["turbo"](others.index(name) / (len(others) - 1))
    return f"C{others.index(name)}"


def _costs(study: Study, groups: Sequence[Group]) -> tuple[np.ndarray, ...]:
    """Values, and lower and upper bounds. No cost is negative."""
    return tuple(np.maximum([study.cost(group) for group in groups], 0).T)


def _measured(study: Study, hand: str) -> int:
    return max(int((study.measured(Group(hand, name), "ran") == 1).sum()) for name in study.conditions)


def _hand_label(study: Study, hand: str, count: int, width: int) -> str:
    """With how many runs of each condition its part of the figure rests on."""
    return f"{textwrap.fill(hand, width)}\n{counted(count, 'pair' if len(study.conditions) > 1 else 'run')}"


def _bars(study: Study, names: Sequence[str]) -> Figure:
    hands, width = study.plan["hands"], 0.8 / len(names)
    figure = Figure((_WIDTH, 0.9 + len(hands) * max(0.55, 0.2 + 0.14 * len(names))), layout="constrained")
    axes = figure.subplots()
    for index, name in enumerate(names):
        cost, low, high = _costs(study, [Group(hand, name) for hand in hands])
        places = np.arange(len(hands)) - 0.4 + (index + 0.5) * width
        axes.barh(places, cost, 0.92 * width, xerr=[cost - low, high - cost], color=_colour(study, name), label=name)
    axes.set_yticks(range(len(hands)), [_hand_label(study, hand, _measured(study, hand), 14) for hand in hands])
    axes.set(xlabel="Cost", xlim=(0, None), ylim=(len(hands) - 0.5, -0.5))
    axes.locator_params("x", nbins=6)
    return figure


def _panels(study: Study, x_label: str, y_label: str, count: Callable[[str], int]) -> tuple[Figure, dict[str, Axes]]:
    hands = study.plan["hands"]
    columns = min(2, len(hands))
    rows = math.ceil(len(hands) / columns)
    figure = Figure((_WIDTH, 1 + 1.8 * rows), layout="constrained")
    panels: dict[str, Axes] = {}
    for index, hand in enumerate(hands):
        panels[hand] = figure.add_subplot(rows, columns, index + 1, sharex=panels.get(hands[0]))
        panels[hand].set_title(_hand_label(study, hand, count(hand), 22), fontsize=10)
        panels[hand].set(xlabel=x_label * (index + columns >= len(hands)), ylabel=y_label * (index % columns == 0))
    return figure, panels


def _retained(study: Study, sweeps: list[list[str]]) -> Figure:
    figure, panels = _panels(study, "Retained variance, %", "Cost", lambda hand: _measured(study, hand))
    shares = {name: 100 * fields["retained"] for name, fields in study.plan["noise_fields"].items()}
    for hand, axes in panels.items():
        for index, family in enumerate(sweeps):
            names = sorted(family, key=shares.__getitem__)
            retained = [shares[name] for name in names]
            cost, low, high = _costs(study, [Group(hand, name) for name in names])
            label = ":".join(part for part in names[0].split(":") if not part.startswith("retained="))
            axes.plot(retained, cost, "o-", color=f"C{index}", label=label)
            axes.fill_between(retained, low, high, color=f"C{index}", alpha=0.15, linewidth=0)
        for baseline in dict.fromkeys(study.against(family[-1]) for family in sweeps):
            level = study.cost(Group(hand, baseline)).value
            axes.axhline(level, color=_colour(study, baseline), linestyle="--", label=baseline)
    return figure


def _changes(study: Study) -> Figure:
    names = [name for name in study.conditions if name != study.baseline]
    figure = Figure((_WIDTH, 1.8 + 0.45 * len(names)), layout="constrained")
    titles = {"solved": "Solved, points", "cost": "Cost, %", "steps_per_solution": "Steps per solution, %"}
    panels = dict(zip(titles, figure.subplots(len(titles)), strict=True))
    for place, name in enumerate(names):
        change, colour = study.change(Group(None, name)), _colour(study, name)
        for measure, axes in panels.items():
            value, low, high = 100 * np.array(getattr(change, measure))
            # With few solutions a ratio's upper bound is vast, and would flatten the other lines.
            end = min(high, max(200, 2 * value))
            axes.plot([low, end], [place, place], ">-", markevery=[1] * int(end < high), color=colour)
            axes.plot(value, place, "o", color=colour, label=f"{name} against {study.against(name)}")
    for measure, axes in panels.items():
        axes.axvline(0, color="0.4", linestyle="--")
        axes.set(xlabel=titles[measure], yticks=[], ylim=(len(names) - 0.5, -0.5))
    return figure


def _steps(study: Study) -> Figure:
    figure, panels = _panels(study, "Simulated steps", "Solved, %", lambda hand: int(study.compared[0].sum()))
    spent = np.fmax(study.measures["simulated_steps"], 1)[study.measures["ran"] == 1]
    least, most = spent.min() / 1.5, spent.max() * 1.5
    for group in study.groups():
        if group.hand is not None:
            solved = study.values(group, "solved")
            steps = np.sort(study.values(group, "simulated_steps")[solved == 1])
            shares = 100 * np.append(np.arange(len(steps) + 1), len(steps)) / np.isfinite(solved).sum()
            line, colour = "--" if group.variants else "-", _colour(study, group.noise)
            panels[group.hand].step([least, *steps, most], shares, line, where="post", label=group.label, color=colour)
    for axes in panels.values():
        axes.set(xscale="log", xlim=(least, most), ylim=(-2, 102))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if most < 30 * least else (1,), numticks=6))
        axes.xaxis.set_minor_formatter("")
    return figure


def _svg(figure: Figure) -> bytes:
    entries = {
        label: handle for axes in figure.axes for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    labels = [textwrap.fill(label, 48) for label in entries]
    columns = max(1, 62 // (9 + max(map(len, labels))))
    lines = math.ceil(len(labels) / columns) + sum(label.count("\n") for label in labels)
    figure.set_figheight(figure.get_figheight() + 0.22 * lines)
    figure.legend(entries.values(), labels, loc="outside upper center", ncols=columns, frameon=False)
    stream = io.BytesIO()
    figure.savefig(stream, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return stream.getvalue()
