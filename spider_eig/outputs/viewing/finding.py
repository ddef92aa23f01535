"""Result folders, named one by one or lying below a study's folder."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spider_eig.errors import InputError
from spider_eig.outputs.result import load_result

_SHOWN = ("solved", "tight", "reason", "hand", "clip", "position_cm", "rotation_deg")


def results_below(folder: Path) -> Iterator[Path]:
    # Hidden folders hold what is still being written.
    files = (file.relative_to(folder) for file in sorted(folder.rglob("metrics.json")))
    return (folder / file.parent for file in files if not any(part.startswith(".") for part in file.parts))


def find_results(sources: Sequence[str | Path]) -> dict[str, Path]:
    """Each result once, named by the part of its path that tells it from the others."""
    if not sources:
        raise InputError("Name at least one result folder or study.")
    folders: dict[Path, Path] = {}
    for source in map(Path, sources):
        if not source.is_dir():
            raise InputError(f"{source} is not a folder. Give a result's folder, or a study's.")
        if not (found := list(results_below(source))):
            raise InputError(f"{source} holds no result: there is no metrics.json in or below it.")
        folders |= {folder.resolve(): Path(os.path.abspath(folder)) for folder in found}
    root = os.path.commonpath([folder.parent for folder in folders.values()])
    return {folder.relative_to(root).as_posix(): folder for folder in folders.values()}


def read_metrics(folder: Path) -> dict[str, Any]:
    """Enough to choose among many results without loading them, and all that a caption needs."""
    try:
        metrics = json.loads((folder / "metrics.json").read_bytes())
        return metrics | {key: metrics[key] for key in _SHOWN}
    except (KeyError, TypeError, ValueError) as error:
        load_result(folder)  # It tells a newer format from damage.
        raise InputError(f"The result in {folder} is damaged: {error!r} in its metrics.json.") from error
