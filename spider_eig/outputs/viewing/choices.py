"""The viewer's menu: every result, every run of a study, and every clip below a folder."""

import contextlib
import csv
import os
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from spider_eig.clips.files import load_clip
from spider_eig.clips.finding import find_clips
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.errors import InputError
from spider_eig.outputs.result import load_result
from spider_eig.outputs.viewing.caption import printable
from spider_eig.outputs.viewing.finding import read_metrics, results_below
from spider_eig.outputs.viewing.playback import Playback, play_clip, play_result

Load = Callable[[], Playback]
"""Raises InputError, with the reason, if there is nothing to play."""
Choices = Mapping[str, Load]
_RUN = ("clip", "hand", "noise", "seed", "variant")
_OUTCOME = ("status", "solved", "reason", "result")


def find_choices(source: str | Path, fixes: ClipFixes = NO_FIXES) -> Choices:
    """Names for the menu, each with the function that loads it."""
    path, clips = Path(source), []
    choices: dict[str, Load] = {}
    if path.is_dir():
        choices, in_studies = _runs(path)
        # A folder of results need hold no clip.
        with contextlib.suppress(InputError):
            clips = [clip for clip in find_clips([str(source)]) if Path(clip).parent not in in_studies]
        if not choices and not clips:
            raise InputError(f"{source} holds no result and no clip.")
    else:
        clips = find_clips([str(source)])
    root = f"{path.resolve() if path.is_dir() else path.resolve().parent}{os.sep}"
    choices |= {clip.removeprefix(root): partial(_load_clip, clip, fixes) for clip in clips}
    return {printable(name): load for name, load in choices.items()}


def _runs(root: Path) -> tuple[dict[str, Load], set[Path]]:
    """A study's runs go by their names in its table, and other results by their folders'."""
    root = root.resolve()
    results, runs, in_studies = dict.fromkeys(results_below(root)), {}, set()
    for table in sorted(root.rglob("runs.csv")):
        prefix = f"{table.parent.relative_to(root).as_posix()}: " * (table.parent != root)
        # A run that was tried again has a later row.
        for name, row in {_run_name(row): row for row in _rows(table)}.items():
            if row["result"] and (folder := table.parent / row["result"]) in results:
                in_studies.add(folder)
                runs[f"{prefix}{name} ({_status(folder)})"] = partial(_load_result, folder)
            elif row["status"] == "ran":
                status = "solved" if row["solved"] == "True" else "not solved"
                why = f"Its result was not kept. It was {status}{': ' * bool(row['reason'])}{row['reason']}."
                runs[f"{prefix}{name} ({status}, not kept)"] = partial(_refuse, why)
            else:
                why = f"This run {'was ' * (row['status'] == 'refused')}{row['status']}: {row['reason']}"
                runs[f"{prefix}{name} ({row['status']})"] = partial(_refuse, why)
    for folder in (folder for folder in results if folder not in in_studies):
        name = root.name if folder == root else folder.relative_to(root).as_posix()
        runs[f"{name} ({_status(folder)})"] = partial(_load_result, folder)
    return dict(runs), in_studies


def _rows(table: Path) -> Iterator[dict[str, str]]:
    """Whole rows, without the apostrophes that keep a spreadsheet from running text. Another kind of table has none."""
    with (
        contextlib.suppress(OSError, csv.Error),
        table.open(encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        for row in csv.DictReader(file):
            if all(row.get(column) is not None for column in (*_RUN, *_OUTCOME)):
                yield {column: re.sub(r"^'(?=[=+\-@\t\r])", "", row[column]) for column in (*_RUN, *_OUTCOME)}


def _run_name(row: Mapping[str, str]) -> str:
    return "{clip}, {hand}, {noise}, seed {seed}".format(**row) + f", variant {row['variant']}" * (
        row["variant"] != "0"
    )


def _status(folder: Path) -> str:
    try:
        metrics = read_metrics(folder)
    except InputError:
        return "damaged"
    return "solved" + " on props" * bool(metrics.get("support_posts")) if metrics["solved"] else "not solved"


def _refuse(why: str) -> Playback:
    raise InputError(why)


def _load_result(folder: Path) -> Playback:
    read_metrics(folder)
    return play_result(load_result(folder))


def _load_clip(source: str, fixes: ClipFixes) -> Playback:
    return play_clip(load_clip(source, fixes))
