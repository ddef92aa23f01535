"""A study's folder. Each finished run is one atomic file under rows/, from which everything else is made."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from spider_eig.errors import InputError
from spider_eig.outputs.ownership import is_foreign
from spider_eig.paths import replacing
from spider_eig.search.settings import Settings
from spider_eig.studies.fields import flattened
from spider_eig.studies.job import Files, Outcome, Run

FORMAT_VERSION = 2
"""Version 1 has no `result_format`, and only the first columns. It can be read, but not continued."""
RunRow = dict[str, Any]
_METRICS = (
    *("solved", "reason", "cost", "follows", "fair", "tight", "position_cm", "rotation_deg", "final_cm"),
    *("fingertip_cm", "penetration_mm", "robustness", "simulated_steps", "search_seconds", "clip_seconds"),
    *("warm_start", "shift_x", "shift_y", "turn_deg", "size_scale", "mass_scale", "friction_scale"),
)
FORCES = ("newtons_objects", "newtons_itself", "newtons_surroundings")
# The column `noise` holds the condition's name.
_FIRST_COLUMNS = ("clip", "hand", "noise", "seed", "variant", "status", *_METRICS, "result")
COLUMNS = (
    *_FIRST_COLUMNS,
    *("faithful", "transfer", *FORCES, "palm_deg", "final_deg", "worst_cm", "worst_deg", "failure_time"),
    "support_posts",
)
_PLANNED = ("runs", "clips", "hands", "noises", "noise_fields", "seeds", "variants", "settings", "versions")
_OURS = ("rows", "results", "runs.csv", "summary.csv", "report.md", "report.html", "figures")
_FIGURE = rb'<\?xml[^>]*>\s*<!DOCTYPE svg[^>]*>\s*<svg [^>]* width="(720|360)pt"[^>]*>\s*<defs>'
# How each file that is made again from the rows begins, in any version.
_SIGNATURES = {
    "runs.csv": f"({','.join(_FIRST_COLUMNS)}|{','.join(COLUMNS)})\r?\n".encode(),
    "summary.csv": rb"hand,noise,variants,runs,failed,",
    "report.md": rb"# [^\n]*\s+(Partial study: )?[\d,]+ of [\d,]+ runs: ",
    "report.html": rb"<!doctype html>.{,5000}</h1><p>(Partial study: )?[\d,]+ of [\d,]+ runs: ",
    **{f"figures/{name}.svg": _FIGURE for name in ("cost", "retained", "directions", "changes", "steps")},
}


@dataclass(frozen=True)
class StudyFolder:
    path: Path

    @contextmanager
    def claimed(self, record: dict[str, Any]) -> Iterator[None]:
        """Hold the folder for one plan. The system frees the lock when this process ends, however it ends."""
        if any(path.exists() and not path.is_dir() for path in (self.path, *self.path.parents)):
            raise InputError(f"{self.path} cannot be a study's folder: it is a file, or lies under one.")
        if not os.path.lexists(self.path / "plan.json"):
            taken = [name for name in _OURS if os.path.lexists(self.path / name)]
            # Locking empties the file.
            taken += [file.name for file in self.path.glob(".lock") if file.stat().st_size]
            if taken:
                raise InputError(f"{self.path} is not a study, but holds {', '.join(taken)}. Choose another --out.")
        else:
            self.plan()
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / ".lock").acquire(timeout=0)
        except Timeout:
            raise InputError(f"Another command is running the study in {self.path}.") from None
        with lock:
            self._adopt({"format_version": FORMAT_VERSION} | record)
            self.spare_foreign_files()
            self.write_table()
            try:
                yield
            finally:
                self.write_table()

    def _adopt(self, record: dict[str, Any]) -> None:
        if not (self.path / "plan.json").exists():
            self.write("plan.json", json.dumps(record, indent=1) + "\n")
        elif self.plan().get("result_format") != record["result_format"]:
            raise InputError(
                f"{self.path} holds a study from another release of spider-eig, whose physics and verdicts cannot be "
                "mixed with these. report, view and export still read it. Choose another --out."
            )
        elif changes := list(_changes(self.plan() | {"sources": None}, _completed(record) | {"sources": None})):
            listed = "; ".join(changes[:5]) + ("; and more" if changes[5:] else "")
            raise InputError(f"{self.path} holds a study with other settings: {listed}. Choose another --out.")

    def plan(self) -> dict[str, Any]:
        """As it is stored, but with every setting, by dotted path."""
        if not (self.path / "plan.json").is_file():
            raise InputError(f"{self.path} is not a study: it has no plan.json.")
        record = _read(self.path / "plan.json", ("format_version",))
        if record["format_version"] not in range(1, FORMAT_VERSION + 1):
            raise InputError(f"{self.path} was written by a newer spider-eig. Upgrade to open it.")
        return _completed(_read(self.path / "plan.json", _PLANNED))

    def row(self, run: Run) -> RunRow | None:
        file = self.path / _row_name(run)
        return _read_row(file) if file.exists() else None

    def rows(self) -> Iterator[RunRow]:
        """In the plan's order."""
        return (_read_row(file) for file in sorted((self.path / "rows").glob("[0-9]*.json")))

    def add(self, run: Run, outcome: Outcome) -> RunRow:
        """The row goes after the result, so that a run with a row is whole."""
        result = _result_name(run)
        for name in sorted(outcome.files, key=lambda name: name == "metrics.json"):
            self.write(f"{result}/{name}", outcome.files[name])
        known = outcome.metrics | run._asdict() | {"status": outcome.status, "result": result if outcome.files else ""}
        known["noise"] = run.condition
        known |= {f"newtons_{kind}": force for kind, force in outcome.metrics.get("newtons", {}).items()}
        row = {column: known.get(column) for column in COLUMNS}
        self.write(_row_name(run), json.dumps(row))
        with (self.path / "runs.csv").open("ab") as table:
            table.write(_encoded(csv_text([list(row.values())])))
        return row

    def solution(self, run: Run) -> Files | None:
        """The result of a run that was solved."""
        row = self.row(run)
        if not (row and row["solved"]):
            return None
        names = ("scene.xml", "trajectory.npz", "metrics.json")
        return {name: (self.path / _result_name(run) / name).read_bytes() for name in names}

    def spare_foreign_files(self, names: Iterable[str] = _SIGNATURES) -> None:
        """Refuse to go on if a user's own file has the name of a table, a report or a figure."""
        for name in names:
            if is_foreign(self.path / name, _SIGNATURES[name]):
                raise InputError(f"{self.path / name} is not as spider-eig wrote it, and is in the way. Rename it.")

    def write_table(self) -> None:
        self.spare_foreign_files(["runs.csv"])
        self.write("runs.csv", csv_text([COLUMNS]) + csv_text([row[key] for key in COLUMNS] for row in self.rows()))

    def write(self, name: str, content: str | bytes) -> None:
        with replacing(self.path / name) as file:
            file.write(_encoded(content) if isinstance(content, str) else content)


def csv_text(rows: Iterable[Sequence[Any]]) -> str:
    """A spreadsheet would run text that begins like a formula, so such text gets an apostrophe."""
    text = io.StringIO()
    for row in rows:
        cells = [f"'{cell}" if isinstance(cell, str) and re.match(r"[=+\-@\t\r]", cell) else cell for cell in row]
        csv.writer(text).writerow(cells)
    return text.getvalue()


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _row_name(run: Run) -> str:
    return f"rows/{run.number:06}.json"


def _result_name(run: Run) -> str:
    # Any script is kept, but no sign that a shell or a file system treats specially.
    names = run.clip, run.hand, run.condition
    safe = (re.sub(r"[^\w.=\xa1-\ud7ff\ue000-\U0010ffff-]+", "_", name) for name in names)
    words = [name.encode()[:60].decode(errors="ignore") for name in safe]
    variant = f"-variant{run.variant}" if run.variant else ""
    return f"results/{run.number:06}-{'-'.join(words)}-seed{run.seed}{variant}"


def default_settings() -> dict[str, Any]:
    """By dotted path, and as JSON holds them."""
    return flattened(json.loads(json.dumps(asdict(Settings()))))


def _completed(record: dict[str, Any]) -> dict[str, Any]:
    """A setting that is newer than the study has its default."""
    unswept: dict[str, Any] = {"swept_settings": {name: {} for name in record["noises"]}}
    return unswept | record | {"settings": default_settings() | flattened(record["settings"])}


def _read_row(file: Path) -> RunRow:
    return dict.fromkeys(COLUMNS) | _read(file, _FIRST_COLUMNS)


def _read(file: Path, keys: Sequence[str]) -> dict[str, Any]:
    try:
        record = json.loads(file.read_bytes())
    except ValueError as error:
        raise InputError(f"{file} is damaged: {error}") from error
    if not (isinstance(record, dict) and record.keys() >= set(keys)):
        raise InputError(f"{file} is damaged, or is not a study's.")
    return record


def _changes(old: Any, new: Any, path: str = "") -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        # A clip, hand or condition on one side only shows in the list of them.
        for key in [key for key in new if key in old]:
            yield from _changes(old[key], new[key], f"{path} {key}".strip())
    elif old != new and repr(old) != repr(new):  # NaN is not equal to itself.
        yield f"{path} changed" if "_content" in path or len(f"{old}{new}") > 200 else f"{path} was {old}, not {new}"
