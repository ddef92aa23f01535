"""A study's rows as tables of clips x seeds, and what they show."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float

from spider_eig.errors import InputError
from spider_eig.studies.arms import BASELINE
from spider_eig.studies.folder import StudyFolder
from spider_eig.studies.statistics import Estimate, Table, mean, relative_change

_MEDIANS = ("position_cm", "rotation_deg", "fingertip_cm", "search_seconds")
_MEASURES = ("ran", "solved", "tight", "robustness", "cost", "simulated_steps", *_MEDIANS)


class Group(NamedTuple):
    """The runs behind one line of a report."""

    hand: str | None
    """None pools all hands."""
    noise: str
    variants: bool = False

    @property
    def label(self) -> str:
        return self.noise + ", variants" * self.variants


class Change(NamedTuple):
    """Against the baseline, over the runs that both arms have done."""

    pairs: int
    solved: Estimate
    """The difference in share."""
    cost: Estimate
    """Relative, as is the next."""
    steps_per_solution: Estimate


@dataclass(frozen=True, eq=False)
class Study:
    name: str
    plan: dict[str, Any]
    baseline: str
    measures: dict[str, Float[np.ndarray, "hands noises variants clips seeds"]]
    """NaN where a run is not done, or ended without that measure."""
    reasons: Counter[str]
    """Why runs were refused or crashed."""

    @property
    def done(self) -> int:
        return int(np.isfinite(self.measures["ran"]).sum())

    def groups(self) -> list[Group]:
        """Those that have any runs."""
        hands = self.plan["hands"] + [None] * (len(self.plan["hands"]) > 1)
        kinds = (False, True)
        every = [Group(hand, noise, kind) for hand in hands for kind in kinds for noise in self.plan["noises"]]
        return [group for group in every if np.isfinite(self.values(group, "ran")).any()]

    def values(self, group: Group, measure: str) -> Float[np.ndarray, "repeats clips seeds"]:
        hands = slice(None) if group.hand is None else self.plan["hands"].index(group.hand)
        variants = slice(1, None) if group.variants else 0
        chosen = self.measures[measure][hands, self.plan["noises"].index(group.noise), variants]
        return chosen.reshape(-1, *chosen.shape[-2:])

    def cost(self, group: Group) -> Estimate:
        return mean(_pooled(self.values(group, "cost")))

    def figures(self, group: Group) -> dict[str, float]:
        """A run that was refused or crashed counts as unsolved, and has no other measure."""
        every = {measure: self.values(group, measure).ravel() for measure in _MEASURES}
        known = {measure: values[np.isfinite(values)] for measure, values in every.items()}
        runs, solved, steps = len(known["ran"]), int(known["solved"].sum()), known["simulated_steps"]
        return {
            "runs": runs,
            "failed": int(runs - known["ran"].sum()),
            "solved": solved,
            "solved_share": solved / runs,
            "tight_share": known["tight"].sum() / runs,
            "robustness": known["robustness"].sum() / solved if solved else np.nan,
            "cost": known["cost"].mean() if len(known["cost"]) else np.nan,
            "steps_per_run": steps.mean() if len(steps) else np.nan,
            # Unsolved runs count with all that they spent, so that giving up on hard clips gains nothing.
            "steps_per_solution": steps.sum() / solved if solved else np.nan,
            **{measure: np.median(known[measure]) if len(known[measure]) else np.nan for measure in _MEDIANS},
        }

    def change(self, group: Group, baseline: str | None = None) -> Change:
        arms = group, group._replace(noise=baseline or self.baseline)

        def paired(*measures: str) -> list[Table]:
            values = np.array([self.values(arm, measure) for measure in measures for arm in arms])
            return [_pooled(table) for table in np.where(np.isfinite(values).all(0), values, np.nan)]

        solved, base_solved = paired("solved")
        cost, base_cost = paired("cost")
        steps, base_steps, solutions, base_solutions = paired("simulated_steps", "solved")
        return Change(
            int(np.isfinite([self.values(arm, "ran") for arm in arms]).all(0).sum()),
            mean(solved - base_solved),
            relative_change([cost], [base_cost]),
            relative_change([steps, base_solutions], [base_steps, solutions]),
        )


def _pooled(values: Float[np.ndarray, "repeats clips seeds"]) -> Table:
    """Hands and variants share their clip and seed, so they are averaged rather than counted as more samples."""
    with np.errstate(invalid="ignore"):
        return np.nansum(values, 0) / np.isfinite(values).sum(0)


def load_study(path: str | Path, baseline: str | None = None) -> Study:
    """What a study's folder holds so far. The baseline is by default `joint`, or without it the first noise."""
    folder = StudyFolder(Path(path))
    plan = folder.plan()
    noises, seeds = plan["noises"], plan["seeds"]
    if baseline is not None and baseline not in noises:
        raise InputError(f"The study has no noise {baseline!r}. It has {', '.join(noises)}.")
    axes = {
        "hand": plan["hands"],
        "noise": noises,
        "variant": range(1 + plan["variants"]),
        "clip": plan["clips"],
        "seed": range(seeds["first"], seeds["first"] + seeds["count"]),
    }
    measures = {measure: np.full([len(axis) for axis in axes.values()], np.nan) for measure in _MEASURES}
    reasons: Counter[str] = Counter()
    for row in folder.rows():
        row["ran"] = row["status"] == "ran"
        try:
            place = tuple(axis.index(row[column]) for column, axis in axes.items())
            for measure, values in measures.items():
                values[place] = row[measure]
        except (TypeError, ValueError) as error:
            raise InputError(f"A row in {path} does not belong to its plan: {error}") from error
        if not row["ran"]:
            reasons[f"{row['clip']}: {row['reason']}"] += 1
    baseline = baseline or (BASELINE if BASELINE in noises else noises[0])
    return Study(folder.path.resolve().name, plan, baseline, measures, reasons)
