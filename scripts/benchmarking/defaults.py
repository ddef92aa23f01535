"""What each default of the anchored recipe is worth: the same runs with one thing changed."""

import importlib
from unittest.mock import patch

import numpy as np

from benchmarking.runs import api_run, column, in_parallel, table

CHANGES = {
    "The defaults": None,
    "No pinch planning: only the human's fingertips, shaken": ("anchored.guessing", "PLAIN", 16),
    "One try at each pinch, not 32": ("anchored.grasping", "TRIES", 1),
    "One strength of squeeze": ("anchored.grasping", "STRENGTHS", (1,)),
    "96 samples an update, not 32": ("anchored.recipe", "SAMPLES", 96),
    "Races in the true world, not the harsh one": ("anchored.recipe", "HARSHNESS", 0.0),
    "No pruning": ("race", "KEPT", 1.0),
    "No steering": ("anchored.steering", "GAIN", 0.0),
    "No softening of the squeeze": ("anchored.quest", "SOFTENINGS", 0),
    "Stop at the first solved trial": ("anchored.quest", "GOOD_ENOUGH", 3.0),
}


def changed_run(change, clip, hand):
    if CHANGES[change] is None:
        return api_run(clip, hand, None)
    module, name, value = CHANGES[change]
    with patch.object(importlib.import_module(f"spider_eig.search.{module}"), name, value):
        return api_run(clip, hand, None)


def ablate(runs):
    everything, lines = in_parallel(changed_run, [(change, *run) for change in CHANGES for run in runs]), []
    for index, change in enumerate(CHANGES):
        rows = everything[index * len(runs) :][: len(runs)]
        solved = [row for row in rows if row["solved"]]
        means = [f"{column(solved, key).mean():.2f}" for key in ("robustness", "position_cm", "motor_effort")]
        tips, steps = np.median(column(rows, "fingertip_cm")), column(rows, "simulated_steps").sum() / len(solved)
        lines.append([change, f"{len(solved)} of {len(rows)}", *means, f"{tips:.1f}", f"{steps:,.0f}"])
    table(["", "Solved", "Robustness", "Position, cm", "Motor effort", "Fingertips, cm", "Steps a solution"], lines)
