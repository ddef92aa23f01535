"""How many clips are solved, and how well."""

import numpy as np

from benchmarking.runs import HANDS, api_run, column, in_parallel, table

HEADER = ["Runs", "Solved", "Tight", "Faithful", "Robustness", "Transfer", "Fingertips, cm", "Steps, median"]


def summary(name, rows):
    solved = column(rows, "solved")
    return [
        name,
        f"{solved.sum()} of {len(rows)} ({solved.mean():.1%})",
        f"{column(rows, 'tight').mean():.0%}",
        f"{column(rows, 'faithful').mean():.0%}",
        *(f"{column(rows, key)[solved].mean():.2f}" if solved.any() else "" for key in ("robustness", "transfer")),
        f"{np.median(column(rows, 'fingertip_cm')):.1f}",
        f"{np.median(column(rows, 'simulated_steps')):,.0f}",
    ]


def by(key, rows):
    return [summary(name, [row for row in rows if row[key] == name]) for name in dict.fromkeys(column(rows, key))]


def forces(rows):
    solved = column([row for row in rows if row["solved"]], "newtons")
    peaks = {load: column(solved, load) for load in solved[0]} if len(solved) else {}
    lines = [[load, *np.percentile(values, [50, 95, 100]).round().astype(int)] for load, values in peaks.items()]
    table(["Peak newtons of solved runs, on", "Median", "95th percentile", "Most"], lines)
    print(f"{np.count_nonzero(column(rows, 'support_posts'))} runs start with an object on props.")


def failures(rows):
    forces(rows)
    if rows[0]["refereed"]:
        print(f"The product's own verdict agrees on {column(rows, 'agrees').sum()} of {len(rows)}.")
    print()
    lost = [
        [
            row["clip"],
            row["hand"],
            (row["reason"] or "; ".join(row["faults"])) + " (the referee passes it)" * row["solved"],
        ]
        for row in rows
        if not (row["solved"] and row["agrees"])
    ]
    if lost:
        table(["Not solved", "Hand", "Reason"], lost)


def rotation(clips):
    """Two hands for each clip, so that every third clip also meets all six."""
    return [(clip, HANDS[(index // 3 + index % 3 + shift) % 6]) for index, clip in enumerate(clips) for shift in (0, 3)]


def wide(clips, referee):
    """The defaults were tuned on every third clip, from the first."""
    rows = in_parallel(api_run, [(*run, referee) for run in rotation(clips)])
    tuning = [row for index, row in enumerate(rows) if index // 2 % 3 == 0]
    others = [row for index, row in enumerate(rows) if index // 2 % 3]
    table(
        HEADER, [summary("All", rows), summary("Tuning third", tuning), summary("The rest", others), *by("hand", rows)]
    )
    print(f"{np.count_nonzero(column(rows, 'batches') == 1)} searches end with their first batch, before any update.\n")
    failures(rows)


def every_hand(clips, referee):
    rows = in_parallel(api_run, [(clip, hand, referee) for clip in clips for hand in HANDS])
    table(HEADER, [summary("All", rows), *by("clip", rows)])
    failures(rows)
