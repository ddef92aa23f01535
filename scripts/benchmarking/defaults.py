"""What each default of the anchored recipe is worth: the same runs with one figure changed."""

import numpy as np

from benchmarking.runs import api_run, column, in_parallel, table

CHANGES = {
    "The defaults": {},
    "No pinch planning": {"unplanned": 20},
    "One try at each pinch": {"tries": 1},
    "No worst-case model": {"worst_case": 0.0},
    "No detours": {"detours": ()},
    "No updates: one batch of proposals": {"budget": (1.0, 0.0)},
    "No refinement": {"refinements": 0},
    "No pruning": {"kept": 1.0},
    "No object servo": {"servo_gain": 0.0},
    "No softening": {"softenings": 0},
    "Stop at the first solution": {"good_enough": (3.0, 0.0)},
}
HEADER = ["", "Solved", "Tight", "Faithful", "Robustness", "Transfer", "Position, cm", "Motor effort"]


def line(name, rows, defaults):
    solved, steps = [row for row in rows if row["solved"]], column(rows, "simulated_steps")
    ratios = np.log(steps / column(defaults, "simulated_steps"))
    low, middle, high = np.exp(ratios.mean() + np.array([-1.96, 0, 1.96]) * ratios.std(ddof=1) / len(rows) ** 0.5)
    return [
        name,
        *(column(rows, key).sum() for key in ("solved", "tight", "faithful")),
        *(f"{column(solved, key).mean():.2f}" for key in ("robustness", "transfer", "position_cm", "motor_effort")),
        f"{steps.sum() / len(solved):,.0f}",
        "" if rows is defaults else f"{middle:.2f} ({low:.2f} to {high:.2f})",
    ]


def ablate(runs):
    jobs = [(*run, None, figures) for figures in CHANGES.values() for run in runs]
    everything = in_parallel(api_run, jobs)
    groups = [everything[begin : begin + len(runs)] for begin in range(0, len(jobs), len(runs))]
    print(f"{len(runs)} runs each.\n")
    lines = [line(name, rows, groups[0]) for name, rows in zip(CHANGES, groups, strict=True)]
    table([*HEADER, "Steps a solution", "Steps of a run, against the defaults"], lines)
