"""Time and memory: of the whole command, against the paper's protocol, of each back end, and of long clips."""

import os
import shutil
import tempfile
import time
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from benchmarking import quality
from benchmarking.runs import HANDS, column, command_run, table


def _cell(row):
    return f"{'solved' if row['solved'] else '**not solved**'}, {row['whole_seconds']:.1f} s"


def commands(clips, referee):
    for index in range(max(len(clips), len(HANDS))):  # Fills the caches.
        command_run(clips[index % len(clips)], HANDS[index % len(HANDS)], None, "--iterations", "2")
    rows = [command_run(clip, hand, referee) for clip in clips for hand in HANDS]
    verdicts = [
        [row["clip"], *(_cell(other) for other in rows[index * len(HANDS) :][: len(HANDS)])]
        for index, row in enumerate(rows[:: len(HANDS)])
    ]
    table(["Whole command", *HANDS], verdicts)
    table(quality.HEADER, [quality.summary("All", rows), *quality.by("hand", rows)])
    quality.failures(rows)
    figures = {
        "Search, s per second of motion": column(rows, "search_seconds") / column(rows, "clip_seconds"),
        "Whole command, s": column(rows, "whole_seconds"),
        "Peak memory, MB": column(rows, "megabytes"),
    }
    table(["", "Median", "Most"], [[name, f"{np.median(x):.3g}", f"{x.max():.3g}"] for name, x in figures.items()])
    spent = {key: column(column(rows, "seconds"), key).mean() for key in rows[0]["seconds"]}
    parts = {
        "Scene": spent["scene"],
        "Kinematics": spent["kinematics"],
        "Search: physics": spent["physics"],
        "Search: proposals": spent["proposals"],
        "Search: sampling, costs and loading compiled code": spent["search"] - spent["physics"] - spent["proposals"],
        "Replay and measures": spent["measures"],
    }
    parts["Start-up, reading, the picture and writing"] = column(rows, "whole_seconds").mean() - sum(parts.values())
    table(["Where the time goes", "Mean s"], [[name, f"{seconds:.2f}"] for name, seconds in parts.items()])
    print(f"Physics is {spent['physics'] / spent['search']:.0%} of search time.\n")


def against_spider(runs, referee):
    lines = []
    for clip, hand in runs:
        ours, theirs = (command_run(clip, hand, referee, "--recipe", recipe) for recipe in ("anchored", "spider"))
        cells = [
            ("solved" if row["solved"] else "not solved")
            + ", {search_seconds:.1f} s, {simulated_steps:,} steps".format(**row)
            for row in (ours, theirs)
        ]
        lines.append([ours["clip"], hand, *cells, f"{theirs['search_seconds'] / ours['search_seconds']:.0f}"])
    table(["Clip", "Hand", "`anchored`", "`spider`", "Times less"], lines)


def first_use(clips):
    """With an empty cache, and then with only the object's shape forgotten."""
    with tempfile.TemporaryDirectory() as cache:
        environment, lines = os.environ | {"SPIDER_EIG_CACHE": cache}, []
        cold = command_run(clips[0], "sharpa", None, environment=environment)["whole_seconds"]
        for clip in clips:
            shutil.rmtree(Path(cache, "shapes"))
            new, known = (command_run(clip, "sharpa", None, environment=environment) for _ in range(2))
            lines.append([new["clip"], f"{new['seconds']['scene'] - known['seconds']['scene']:.1f}"])
    table(["New mesh", "Seconds more"], lines)
    print(f"The very first command, which also compiles, takes {cold:.1f} s.\n")


def back_ends(clip):
    """Each replays one solution in many copies. Warp is left out where it is not installed."""
    from spider_eig import retarget
    from spider_eig.physics.simulator import CHUNK, State
    from spider_eig.physics.simulators import Simulators

    result, lines = retarget(clip, "sharpa"), []
    state, length = State.at_rest(result.model, result.qpos[0]), len(result.ctrl) // CHUNK * CHUNK
    for backend in ("native", "mjx", "mjx-warp")[: 3 if find_spec("warp") else 2]:
        simulators = Simulators(result.model, backend, 2)
        count = 2048 if simulators.accelerated else 256 if backend == "native" else 16
        simulator, marks = simulators.open(backend), [time.perf_counter()]
        simulator.reset(state.repeat(count))
        for chunk in result.ctrl[:length].astype(np.float32).reshape(-1, CHUNK, result.model.nu):
            np.asarray(simulator.rollout(np.tile(chunk, (count, 1, 1))).valid)
            marks.append(time.perf_counter())
        rate = count * (length - CHUNK) / (marks[-1] - marks[1])
        lines.append([backend, count, f"{rate:,.0f}", f"{marks[1] - marks[0]:.1f}"])
    table(["Back end", "Candidates", "Steps a second", "First chunk, s"], lines)


def lengths(task, hand, referee):
    """A scripted task played forward and backward until it is long enough."""
    from spider_eig import load_clip, save_clip

    clip, lines = load_clip(task), []
    cycle = np.r_[0 : len(clip.times), len(clip.times) - 2 : 0 : -1]
    for seconds in (15, 60):
        rows = np.resize(cycle, round(seconds * clip.fps))
        hands = {side: keypoints[rows] for side, keypoints in clip.hands.items()}
        with tempfile.TemporaryDirectory() as folder:
            save_clip(replace(clip, hands=hands, object_pose=clip.object_pose[rows]), Path(folder, "long.npz"))
            row = command_run(Path(folder, "long.npz"), hand, referee)
        figures = [f"{row[key]:.1f}" for key in ("search_seconds", "whole_seconds")]
        lines.append([seconds, len(row["holds"]), row["reason"] or "solved", *figures, f"{row['megabytes']:.0f}"])
    table(["Clip, s", "Contact intervals", "Verdict", "Search, s", "Whole, s", "Memory, MB"], lines)
