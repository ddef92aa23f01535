"""Variants of a result folder, made without searching again."""

import json
import shutil

SLIPPED = {"solved": False, "tight": False, "faithful": False, "reason": "slipped at 1.8 s", "failure_time": 1.8}


def copy_result(source, folder, **metrics):
    shutil.copytree(source, folder)
    file = folder / "metrics.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | metrics))
    return folder


def first_release_result(source, folder, **metrics):
    """Without the keys that version 2 added."""
    file = copy_result(source, folder, format_version=1, **metrics) / "metrics.json"
    added = "faithful transfer palm_deg final_deg worst_cm worst_deg newtons faults failure_time"
    file.write_text(
        json.dumps({key: one for key, one in json.loads(file.read_text()).items() if key not in added.split()})
    )
    return folder


def make_study(source, folder):
    """Two solved runs with different tasks and a failed one, all in folders of the same name."""
    copy_result(source, folder / "a" / "seed0")
    copy_result(source, folder / "b" / "seed0", description="", clip="räum <b>auf</b>")
    copy_result(source, folder / "c" / "seed0", **SLIPPED)
    copy_result(source, folder / "c" / ".partial-1")
    (folder / "runs.csv").write_text("clip,hand,noise,seed,solved,cost\n")
    return folder
