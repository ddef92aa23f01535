"""Variants of a result folder, made without searching again."""

import json
import shutil

SLIPPED = {"solved": False, "tight": False, "faithful": False, "reason": "slipped at 1.8 s", "failure_time": 1.8}


def copy_result(source, folder, **metrics):
    shutil.copytree(source, folder)
    file = folder / "metrics.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | metrics))
    return folder


def make_study(source, folder):
    """Two solved runs with different tasks and a failed one, all in folders of the same name."""
    copy_result(source, folder / "a" / "seed0")
    copy_result(source, folder / "b" / "seed0", description="", clip="räum <b>auf</b>")
    copy_result(source, folder / "c" / "seed0", **SLIPPED)
    copy_result(source, folder / "c" / ".partial-1")
    (folder / "runs.csv").write_text("clip,hand,noise,seed,solved,cost\n")
    return folder
