"""From result folders to exported files: which runs, which files, and writing them safely."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import get_args

from spider_eig.errors import InputError, require
from spider_eig.outputs.exports import lerobot
from spider_eig.outputs.exports.options import ExportOptions, Format
from spider_eig.outputs.exports.signals import sample
from spider_eig.outputs.exports.table import write_csv
from spider_eig.outputs.ownership import MARK, is_foreign
from spider_eig.outputs.result import load_result
from spider_eig.outputs.viewing.finding import find_results, read_metrics

MOST_TILES = 16
_DEFAULTS = ExportOptions()
_SIGNATURES = {
    "csv": rb"time \[s\],(right|left)_wrist_x \[m\],",
    # The first release's pages are known by their caption.
    "html": rb".*(<!-- %s -->\s*$|top: 12px; right: 16px; max-width: 50%%; z-index: 1)" % MARK.encode(),
    "mp4": rb".*?%s" % MARK.encode(),
}


def export(
    results: str | Path | Sequence[str | Path],
    format: Format,
    out: str | Path,
    options: ExportOptions = _DEFAULTS,
    overwrite: bool = False,
    report: Callable[[str], object] = lambda line: None,
) -> list[Path]:
    """Convert results for other tools.

    Args:
        results: Result folders, or a study's folder.
        format: csv, lerobot, mp4 or html.
        out: One file, if it ends in .csv, .html or .mp4. Else a folder: a LeRobot data set of the solved runs, or one
            file for each run.
        options: The rate, and what each format can choose.
        overwrite: Replace an earlier export. No other file is ever replaced.
        report: Is told of each file written and of unsolved runs.

    Returns:
        The files written, or the data set's folder.

    Raises:
        InputError: No result is found or one is damaged, the options do not suit the format, the format's extra is not
            installed, or `out` may not be replaced.
    """
    if format not in get_args(Format):
        raise InputError(f"Unknown format {format!r}. The formats are {', '.join(get_args(Format))}.")
    out, rate = Path(out), options.rate_for(format)
    runs = _runs_of(options.hand, find_results([results] if isinstance(results, str | Path) else results))
    solved = {name: folder for name, folder in runs.items() if read_metrics(folder)["solved"]}
    if format == "lerobot":
        _export_data_set(solved, out, int(rate), options, overwrite)
        report(f"Wrote {out}, with the {len(solved)} solved of {len(runs)} runs")
        return [out]
    files = _plan_files(runs, format, out)

    def is_ours(path: Path) -> bool:
        return not is_foreign(path, _SIGNATURES[format])

    _check_free(list(files), overwrite, is_ours)
    for path, names in files.items():
        with _staging(path.parent) as staging:
            _write([runs[name] for name in names], format, staging / path.name, rate, options)
            _check_free([path], overwrite, is_ours)
            (staging / path.name).replace(path)
        unsolved = [name for name in names if name not in solved]
        report(f"Wrote {path}" + f" (not solved: {', '.join(unsolved)})" * bool(unsolved))
    return list(files)


def _runs_of(hand: str | None, runs: dict[str, Path]) -> dict[str, Path]:
    if hand is None:
        return runs
    hands = {name: read_metrics(folder)["hand"] for name, folder in runs.items()}
    if hand not in hands.values():
        raise InputError(f"No run has the hand {hand!r}. They have: {', '.join(sorted(set(hands.values())))}.")
    return {name: folder for name, folder in runs.items() if hands[name] == hand}


def _plan_files(runs: Mapping[str, Path], format: Format, out: Path) -> dict[Path, list[str]]:
    """The runs that go into each file."""
    suffix = out.suffix.lower().removeprefix(".")
    if suffix != format:
        if suffix in get_args(Format):
            raise InputError(f"{out} is named as {suffix}, but the format is {format}.")
        return {out / f"{name}.{format}": [name] for name in runs}
    most = MOST_TILES if format == "mp4" else 1
    if len(runs) > most:
        raise InputError(
            f"There are {len(runs)} results, and one {format} file holds at most {most}. "
            "Give a folder as --out to get a file for each."
        )
    return {out: list(runs)}


def _write(folders: Sequence[Path], format: Format, path: Path, rate: float, options: ExportOptions) -> None:
    results = [load_result(folder) for folder in folders]
    if format == "csv":
        write_csv(sample(results[0], rate, options.wrist_frame), path)
    elif format == "mp4":
        from spider_eig.outputs.exports.video import write_mp4  # It needs trimesh, which is slow to import.

        write_mp4(results, path, rate, options.width, options.ghosts)
    else:
        from spider_eig.outputs.exports.page import write_html  # So does this.

        write_html(results[0], path, rate)


def _export_data_set(runs: Mapping[str, Path], out: Path, fps: int, options: ExportOptions, overwrite: bool) -> None:
    require("pyarrow", "parquet")
    if not runs:
        raise InputError("A LeRobot data set takes solved runs only, and none of these is solved.")
    hands = sorted({read_metrics(folder)["hand"] for folder in runs.values()})
    if len(hands) > 1 and options.layout == "motors":
        raise InputError(
            f"A data set has one hand's motors, and these runs have {', '.join(hands)}. "
            "Choose one with --hand, or pass --layout egosteer, which is the same for all."
        )
    files = [out / file for file in lerobot.FILES]
    if others := [path for path in out.rglob("[!.]*") if path.is_file() and path not in files]:
        raise InputError(f"{out} holds other files, such as {others[0].name}. Give a new folder as --out.")
    _check_free(files, overwrite, lambda _: _is_our_data_set(out))
    episodes = []
    for name, folder in runs.items():
        result = load_result(folder)
        task = options.task or result.metrics.get("description") or result.metrics["clip"]
        frame = "palm" if options.layout == "egosteer" else options.wrist_frame
        episodes.append(lerobot.LeRobotEpisode(sample(result, fps, frame), task, name))
    with _staging(out) as staging:
        lerobot.write_lerobot(episodes, staging, fps, options.layout, "+".join(hands))
        _check_free(files, overwrite, lambda _: _is_our_data_set(out))
        # info.json goes first and comes last, so that a folder that has it is whole.
        files[-1].unlink(missing_ok=True)
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            (staging / path.relative_to(out)).replace(path)


def _is_our_data_set(folder: Path) -> bool:
    """Any small LeRobot data set has files of the same names, but not these columns."""
    parquet = require("pyarrow.parquet", "parquet")
    try:
        frames, episodes = (parquet.read_schema(folder / file).names for file in lerobot.FILES[:2])
    except (OSError, ValueError):
        return False
    return {"observation.environment_state", "observation.hand_presence"} <= set(frames) and "source" in episodes


def _check_free(paths: Sequence[Path], overwrite: bool, is_ours: Callable[[Path], bool]) -> None:
    """Only an earlier export is ever replaced. That spares the inputs too, since none of them is one."""
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path} is a folder, so the export cannot be written there.")
        if blocking := [parent for parent in path.parents if parent.is_file()]:
            raise InputError(f"{blocking[0]} is a file, and the export needs a folder there.")
        if os.path.lexists(path) and not is_ours(path):
            raise InputError(f"{path} exists, and is not marked as an export of spider-eig's. Choose another --out.")
        if path.exists() and not overwrite:
            raise InputError(f"{path} exists already. Choose another --out, or pass --overwrite.")


@contextlib.contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as name:
        yield Path(name)
