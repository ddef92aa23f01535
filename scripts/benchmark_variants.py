"""How much faster variants are solved from the first solution than from scratch. Prints Markdown."""

import time
from dataclasses import replace

import numpy as np
import tyro

from spider_eig.clips.files import load_clip
from spider_eig.retargeting import retarget
from spider_eig.studies.plan import make_plan
from spider_eig.studies.variants import draw_variation, vary_clip


def main(clips: tyro.conf.Positional[tuple[str, ...]] = (), hands: tuple[str, ...] = (), variants: int = 3) -> None:
    """Solve each variant of each solved clip both ways, with the same seed. By default all tasks and hands."""
    plan, measured = make_plan(clips, hands, variants=variants), {"scratch": [], "the first solution": []}
    runs = list(plan.runs())
    for original in (run for run in runs if not run.variant):
        clip, hand = load_clip(plan.clips[original.clip]), plan.hands[original.hand]
        first = retarget(clip, hand)
        for run in (run for run in runs if first.solved and run.variant and plan.original(run) == original):
            variation = draw_variation(run, plan.spread)
            settings = replace(plan.settings, friction=variation.friction_scale)
            # Whichever goes first pays for any compilation, so they take turns.
            for name, start in list(zip(measured, (None, first), strict=True))[:: (-1) ** run.variant]:
                began = time.perf_counter()
                metrics = retarget(vary_clip(clip, variation), hand, settings=settings, warm_start=start).metrics
                whole = time.perf_counter() - began
                measured[name].append([metrics["solved"], metrics["simulated_steps"], metrics["search_seconds"], whole])
    if not measured["scratch"]:
        raise SystemExit("No clip was solved, so there is nothing to start from.")
    print("| Starting from | Solved | Steps per solution | Search s per solution | Whole run s per solution |")
    print("|---" * 5 + "|")
    costs = []
    for name, rows in measured.items():
        solved, *spent = np.sum(rows, axis=0)
        costs.append(np.array(spent) / solved)
        print(f"| {name} | {solved:.0f} of {len(rows)} |", "{:,.0f} | {:.2f} | {:.2f} |".format(*costs[-1]))
    print("| speed-up | |", " | ".join(f"{ratio:.1f}" for ratio in costs[0] / costs[1]), "|")


if __name__ == "__main__":
    tyro.cli(main)
