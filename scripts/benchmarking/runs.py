"""Making runs and scoring them, through the API or the command."""

import json
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np

HANDS = ("sharpa", "wuji", "allegro", "xhand", "schunk", "inspire")


@cache
def _scorer(referee):
    return runpy.run_path(str(referee))["score"]


def scored(clip, folder, referee):
    """A result's metrics. An outside referee's verdict replaces ours, and `agrees` says whether it differed."""
    from spider_eig.clips.files import clip_file

    metrics = json.loads((Path(folder) / "metrics.json").read_text())
    verdict = _scorer(referee)(clip_file(clip), folder) if referee else {"solved": metrics["solved"]}
    return metrics | verdict | {"agrees": verdict["solved"] == metrics["solved"], "refereed": bool(referee)}


def api_run(clip, hand, referee, figures=None):
    from spider_eig import AnchoredConfig, Settings, retarget

    result = retarget(clip, hand, settings=Settings(threads=1, anchored=AnchoredConfig(**figures or {})))
    with tempfile.TemporaryDirectory() as folder:
        return scored(clip, result.save(folder, picture=False), referee) | {"batches": len(result.search_costs)}


def in_parallel(function, jobs):
    """One process for each core."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        return list(pool.map(function, *zip(*jobs, strict=True)))


def command_run(clip, hand, referee, *options, environment=None):
    """A whole `retarget` command on all cores, with its wall seconds and peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "spider_eig", "retarget", str(clip), "--hand", hand, "--out", folder, *options]
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            raise SystemExit(f"This failed: {' '.join(command)}")
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return scored(clip, folder, referee) | {"whole_seconds": seconds, "megabytes": megabytes}


def column(rows, key):
    return np.array([row[key] for row in rows])


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    print(*("| " + " | ".join(map(str, line)) + " |" for line in lines), "", sep="\n", flush=True)
