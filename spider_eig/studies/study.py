"""A study's rows as tables of clips x seeds, and what they show. Only like sets of clips are compared."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.errors import InputError
from spider_eig.studies.conditions import BASELINE, split_name
from spider_eig.studies.folder import FORCES, StudyFolder
from spider_eig.studies.statistics import ClipsBySeeds, Estimate, mean, relative_change

_SHARES = ("tight", "faithful")
_WHEN_SOLVED = ("robustness", "transfer")
_MEDIANS = ("position_cm", "rotation_deg", "fingertip_cm", "search_seconds", "palm_deg", *FORCES)
_MEASURES = ("ran", "solved", "support_posts", "cost", "simulated_steps", *_SHARES, *_WHEN_SOLVED, *_MEDIANS)


class Group(NamedTuple):
    """The runs behind one line of a report."""

    hand: str | None
    """None pools all hands."""
    noise: str
    """The condition's name, as in the `noise` column of runs.csv: `eigen`, or `eigen:samples=16`."""
    variants: bool = False
    """The variants' runs, in place of those on the clips as recorded."""

    @property
    def label(self) -> str:
        """The group's name in a report, without its hand."""
        return self.noise + ", variants" * self.variants


class Change(NamedTuple):
    """Against a baseline, clip by clip and seed by seed."""

    pairs: int
    solved: Estimate
    """The difference in share: 0.1 is ten points more."""
    cost: Estimate
    """Relative, as is the next: -0.2 is a fifth less."""
    steps_per_solution: Estimate


class UnsolvedRun(NamedTuple):
    """A run that was not solved."""

    clip: str
    hand: str
    condition: str
    seed: int
    variant: int
    status: str
    reason: str


@dataclass(frozen=True, eq=False)
class Study:
    """The finished runs of a study, from `load_study`."""

    name: str
    plan: dict[str, Any]
    """The content of plan.json, in which `noises` names the conditions and `settings` has dotted keys."""
    baseline: str
    """The condition that is compared with no other."""
    by_settings: bool
    """Compare each condition with the baseline's noise under its own settings, where the study has that."""
    measures: dict[str, Float[np.ndarray, "hands conditions variants clips seeds"]]
    """NaN where a run is not done, or ended without that measure."""
    failures: list[UnsolvedRun]

    @property
    def conditions(self) -> list[str]:
        """Their names, in the plan's order."""
        return self.plan["noises"]

    @property
    def done(self) -> int:
        """How many runs have ended, in any way."""
        return int(np.isfinite(self.measures["ran"]).sum())

    @cached_property
    def compared(self) -> Bool[np.ndarray, "variants clips seeds"]:
        """What every hand and condition has done. A variant counts once all clips have it, as their originals do."""
        whole = np.asarray(np.isfinite(self.measures["ran"]).all((0, 1)))
        whole[1:] &= whole[1:].all((1, 2), keepdims=True)
        return whole

    @property
    def waiting(self) -> int:
        """How many finished runs are left out until those that they are compared with are done."""
        return int(np.isfinite(self.measures["ran"][:, :, ~self.compared]).sum())

    def settings(self, condition: str) -> dict[str, Any]:
        """Look up how a condition searched.

        Args:
            condition: One of `conditions`.

        Returns:
            The values of `Settings` by dotted path, with lists for tuples. A field that the study did not store has
            its default.

        Raises:
            InputError: The study has no such condition.
        """
        _index("condition", condition, self.conditions)
        return self.plan["settings"] | self.plan["swept_settings"][condition]

    def counterpart(self, condition: str, noise: str) -> str | None:
        """Find the condition that has the same settings and another noise.

        Args:
            condition: One of `conditions`.
            noise: A condition's name without its settings, such as `joint` or `eigen:retained=0.5`.

        Returns:
            Its name, or None if the study has none.

        Raises:
            InputError: The study has no such condition.
        """
        wanted = self.settings(condition)
        alike = (other for other in self.conditions if split_name(other)[0] == noise)
        return next((other for other in alike if self.settings(other) == wanted), None)

    def against(self, condition: str) -> str:
        """Say what a condition's change is measured against.

        Args:
            condition: One of `conditions`.

        Returns:
            The baseline's noise under the same settings, so that one thing differs at a time. That noise itself, and a
            condition with no such counterpart, get `baseline`; so do all, if `load_study` was told a condition.

        Raises:
            InputError: The study has no such condition.
        """
        counterpart = self.counterpart(condition, split_name(self.baseline)[0])
        return counterpart if self.by_settings and counterpart and counterpart != condition else self.baseline

    def groups(self) -> list[Group]:
        """List the lines of a report.

        Returns:
            The groups that have any runs to compare: each hand's, and with several hands the pooled ones.
        """
        hands = self.plan["hands"] + [None] * (len(self.plan["hands"]) > 1)
        every = [Group(hand, name, kind) for hand in hands for kind in (False, True) for name in self.conditions]
        return [group for group in every if np.isfinite(self.values(group, "ran")).any()]

    def values(self, group: Group, measure: str) -> Float[np.ndarray, "repeats clips seeds"]:
        """Take one measure of a group's compared runs.

        Args:
            group: Whose runs.
            measure: A key of `measures`: `ran`, or a column of runs.csv, in that column's unit.

        Returns:
            A table for each hand and variant of the group, with NaN where no run is compared.

        Raises:
            InputError: The study has no such hand, condition or measure.
        """
        _index("measure", measure, list(self.measures))
        hands = slice(None) if group.hand is None else _index("hand", group.hand, self.plan["hands"])
        variants = slice(1, None) if group.variants else 0
        chosen = self.measures[measure][hands, _index("condition", group.noise, self.conditions), variants]
        return np.where(self.compared[variants], chosen, np.nan).reshape(-1, *chosen.shape[-2:])

    def measured(self, group: Group, measure: str) -> Float[np.ndarray, "repeats clips seeds"]:
        """Take one measure where every condition ran to its end, so that crashing on costly clips seems no saving.

        Args:
            group: Whose runs.
            measure: As for `values`.

        Returns:
            The tables of `values`, with NaN too where any condition was refused or crashed.

        Raises:
            InputError: The study has no such hand, condition or measure.
        """
        ran = [self.values(group._replace(noise=name), "ran") == 1 for name in self.conditions]
        # A condition that never ran has no figures, and takes none from the others.
        return np.where(np.all([one for one in ran if one.any()] or ran, 0), self.values(group, measure), np.nan)

    def cost(self, group: Group) -> Estimate:
        """Estimate a group's mean cost: SPIDER's weighted tracking error per step.

        Args:
            group: Whose measured runs.

        Returns:
            The mean and its own 95% interval, which is wider than that of a paired `change`.

        Raises:
            InputError: The study has no such hand or condition.
        """
        return mean(_pooled(self.measured(group, "cost")))

    def figures(self, group: Group) -> dict[str, float]:
        """Summarise a group's runs. One that was refused or crashed counts as unsolved.

        Args:
            group: Whose compared runs.

        Returns:
            The figures of its line in summary.csv: counts of runs, shares from 0 to 1, mean cost and simulated steps,
            and medians in the units that their names give. A measure that no run has is NaN.

        Raises:
            InputError: The study has no such hand or condition.
        """
        ran, solved = self.values(group, "ran"), self.values(group, "solved") == 1
        runs, solutions = int(np.isfinite(ran).sum()), self.measured(group, "solved") == 1
        steps, posts = self.measured(group, "simulated_steps"), self.values(group, "support_posts")
        return {
            "runs": runs,
            "failed": int((ran == 0).sum()),
            "solved": int(solved.sum()),
            "solved_share": solved.sum() / runs if runs else np.nan,
            **{f"{name}_share": _over(np.sum, self.values(group, name)) / max(runs, 1) for name in _SHARES},
            **{name: _over(np.mean, self.measured(group, name)[solutions]) for name in _WHEN_SOLVED},
            "cost": _over(np.mean, self.measured(group, "cost")),
            "steps_per_run": _over(np.mean, steps),
            # Unsolved runs count with all that they spent, so that giving up on hard clips gains nothing.
            "steps_per_solution": _over(np.sum, steps) / solutions.sum() if solutions.any() else np.nan,
            **{name: _over(np.median, self.measured(group, name)) for name in _MEDIANS},
            "solved_on_props": int((solved & (posts > 0)).sum()) if np.isfinite(posts).any() else np.nan,
            "measured": int((self.measured(group, "ran") == 1).sum()),
        }

    def change(self, group: Group, baseline: str | None = None) -> Change:
        """Compare a group with another condition, on the same hands, clips and seeds.

        Args:
            group: Whose runs.
            baseline: The other condition's name. By default the one that `against` gives.

        Returns:
            The count of pairs, and the changes in the share solved, the cost and the steps per solution, as fractions
            with 95% intervals.

        Raises:
            InputError: The study has no such hand or condition.
        """
        sides = group, group._replace(noise=baseline or self.against(group.noise))

        def paired(*measures: str) -> list[ClipsBySeeds]:
            values = np.array([self.measured(side, measure) for measure in measures for side in sides])
            return [_pooled(table) for table in np.where(np.isfinite(values).all(0), values, np.nan)]

        gained = self.values(sides[0], "solved") - self.values(sides[1], "solved")
        cost, base_cost = paired("cost")
        steps, base_steps, solutions, base_solutions = paired("simulated_steps", "solved")
        return Change(
            int(np.isfinite(gained).sum()),
            mean(_pooled(gained)),
            relative_change([cost], [base_cost]),
            relative_change([steps, base_solutions], [base_steps, solutions]),
        )


def _index(kind: str, name: str, names: list[str]) -> int:
    if name not in names:
        raise InputError(f"The study has no {kind} {name!r}. It has {', '.join(names)}.")
    return names.index(name)


def _baseline(conditions: list[str], wanted: str | None) -> str:
    """A noise's name stands for its first condition."""
    noises = [split_name(condition)[0] for condition in conditions]
    wanted = wanted or (BASELINE if BASELINE in noises else conditions[0])
    if wanted in noises and wanted not in conditions:
        return conditions[noises.index(wanted)]
    return conditions[_index("condition", wanted, conditions)]


def _over(statistic: Callable[[np.ndarray], Any], values: np.ndarray) -> float:
    """Over the values that are known."""
    known = values[np.isfinite(values)]
    return float(statistic(known)) if len(known) else np.nan


def _pooled(values: Float[np.ndarray, "repeats clips seeds"]) -> ClipsBySeeds:
    """Hands and variants share their clip and seed, so they are averaged rather than counted as more samples."""
    with np.errstate(invalid="ignore"):
        return np.nansum(values, 0) / np.isfinite(values).sum(0)


def load_study(path: str | Path, baseline: str | None = None) -> Study:
    """Read the runs that a study's folder holds so far, even while it is running.

    Args:
        path: The folder that `run_study`, `bench` or `compare` wrote, in any release.
        baseline: A condition's name compares all others with it. A noise's name without its swept settings compares
            each condition with that noise under the same settings. By default the noise `joint`, or else the first.

    Returns:
        The study, whose methods give each group's figures and paired changes.

    Raises:
        InputError: The folder is no study, is damaged or is from a newer release, or the study has no such baseline.
    """
    folder = StudyFolder(Path(path))
    plan = folder.plan()
    conditions, seeds = plan["noises"], plan["seeds"]
    first = _baseline(conditions, baseline)
    axes = {
        "hand": plan["hands"],
        "condition": conditions,
        "variant": range(1 + plan["variants"]),
        "clip": plan["clips"],
        "seed": range(seeds["first"], seeds["first"] + seeds["count"]),
    }
    measures = {measure: np.full([len(axis) for axis in axes.values()], np.nan) for measure in _MEASURES}
    failures = []
    for row in folder.rows():
        row |= {"ran": row["status"] == "ran", "condition": row["noise"]}
        try:
            place = tuple(axis.index(row[column]) for column, axis in axes.items())
            for measure, values in measures.items():
                values[place] = row[measure]
        except (TypeError, ValueError) as error:
            raise InputError(f"A row in {path} does not belong to its plan: {error}") from error
        if not row["solved"]:
            failures.append(UnsolvedRun._make(map(row.get, UnsolvedRun._fields))._replace(reason=row["reason"] or ""))
    return Study(folder.path.resolve().name, plan, first, first != baseline, measures, failures)
