"""A study's rows as tables of clips x seeds, and what they show. Only like sets of clips are compared."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.errors import InputError
from spider_eig.studies.arms import BASELINE
from spider_eig.studies.folder import FORCES, StudyFolder
from spider_eig.studies.statistics import Estimate, Table, mean, relative_change

_SHARES = ("tight", "faithful")
_WHEN_SOLVED = ("robustness", "transfer")
_MEDIANS = ("position_cm", "rotation_deg", "fingertip_cm", "search_seconds", "palm_deg", *FORCES)
_MEASURES = ("ran", "solved", "support_posts", "cost", "simulated_steps", *_SHARES, *_WHEN_SOLVED, *_MEDIANS)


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
    """Against the baseline, clip by clip and seed by seed."""

    pairs: int
    solved: Estimate
    """The difference in share."""
    cost: Estimate
    """Relative, as is the next."""
    steps_per_solution: Estimate


class Failure(NamedTuple):
    """A run that was not solved."""

    clip: str
    hand: str
    noise: str
    seed: int
    variant: int
    status: str
    reason: str


@dataclass(frozen=True, eq=False)
class Study:
    name: str
    plan: dict[str, Any]
    baseline: str
    measures: dict[str, Float[np.ndarray, "hands noises variants clips seeds"]]
    """NaN where a run is not done, or ended without that measure."""
    failures: list[Failure]

    @property
    def done(self) -> int:
        return int(np.isfinite(self.measures["ran"]).sum())

    @cached_property
    def compared(self) -> Bool[np.ndarray, "variants clips seeds"]:
        """What every hand and noise has done. A variant counts once all clips have it, as their originals do."""
        whole = np.asarray(np.isfinite(self.measures["ran"]).all((0, 1)))
        whole[1:] &= whole[1:].all((1, 2), keepdims=True)
        return whole

    @property
    def waiting(self) -> int:
        """Finished runs that are left out until those that they are compared with are done."""
        return int(np.isfinite(self.measures["ran"][:, :, ~self.compared]).sum())

    def groups(self) -> list[Group]:
        """Those that have any runs to compare."""
        hands = self.plan["hands"] + [None] * (len(self.plan["hands"]) > 1)
        kinds = (False, True)
        every = [Group(hand, noise, kind) for hand in hands for kind in kinds for noise in self.plan["noises"]]
        return [group for group in every if np.isfinite(self.values(group, "ran")).any()]

    def values(self, group: Group, measure: str) -> Float[np.ndarray, "repeats clips seeds"]:
        """Of the compared runs, and NaN elsewhere."""
        hands = slice(None) if group.hand is None else self.plan["hands"].index(group.hand)
        variants = slice(1, None) if group.variants else 0
        chosen = self.measures[measure][hands, self.plan["noises"].index(group.noise), variants]
        return np.where(self.compared[variants], chosen, np.nan).reshape(-1, *chosen.shape[-2:])

    def measured(self, group: Group, measure: str) -> Float[np.ndarray, "repeats clips seeds"]:
        """Only where every noise ran to its end, or one that crashed on the costly clips would seem cheap."""
        ran = [self.values(group._replace(noise=noise), "ran") == 1 for noise in self.plan["noises"]]
        # A noise that never ran has no figures, and takes none from the others.
        return np.where(np.all([one for one in ran if one.any()] or ran, 0), self.values(group, measure), np.nan)

    def cost(self, group: Group) -> Estimate:
        return mean(_pooled(self.measured(group, "cost")))

    def figures(self, group: Group) -> dict[str, float]:
        """A run that was refused or crashed counts as unsolved. A measure that no run has is NaN."""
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
        arms = group, group._replace(noise=baseline or self.baseline)

        def paired(*measures: str) -> list[Table]:
            values = np.array([self.measured(arm, measure) for measure in measures for arm in arms])
            return [_pooled(table) for table in np.where(np.isfinite(values).all(0), values, np.nan)]

        gained = self.values(arms[0], "solved") - self.values(arms[1], "solved")
        cost, base_cost = paired("cost")
        steps, base_steps, solutions, base_solutions = paired("simulated_steps", "solved")
        return Change(
            int(np.isfinite(gained).sum()),
            mean(_pooled(gained)),
            relative_change([cost], [base_cost]),
            relative_change([steps, base_solutions], [base_steps, solutions]),
        )


def _over(statistic: Callable[[np.ndarray], Any], values: np.ndarray) -> float:
    """Over the values that are known."""
    known = values[np.isfinite(values)]
    return float(statistic(known)) if len(known) else np.nan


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
    failures = []
    for row in folder.rows():
        row["ran"] = row["status"] == "ran"
        try:
            place = tuple(axis.index(row[column]) for column, axis in axes.items())
            for measure, values in measures.items():
                values[place] = row[measure]
        except (TypeError, ValueError) as error:
            raise InputError(f"A row in {path} does not belong to its plan: {error}") from error
        if not row["solved"]:
            failures.append(Failure._make(map(row.get, Failure._fields))._replace(reason=row["reason"] or ""))
    baseline = baseline or (BASELINE if BASELINE in noises else noises[0])
    return Study(folder.path.resolve().name, plan, baseline, measures, failures)
