"""A clip from the CSV or JSON that capture tools write: keypoints and poses, each on its own clock."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from spider_eig.anatomy import Side
from spider_eig.clips.build import make_clip
from spider_eig.clips.clip import Clip
from spider_eig.clips.clock import usual_step
from spider_eig.clips.conventions import reorder
from spider_eig.clips.fixes import METRES_PER_UNIT, ClipFixes
from spider_eig.clips.importers.reading import with_notes
from spider_eig.clips.importers.tables.bodies import find_bodies
from spider_eig.clips.importers.tables.choosing import choose_hands, choose_objects
from spider_eig.clips.importers.tables.clocks import Timing
from spider_eig.clips.importers.tables.columns import Table
from spider_eig.clips.importers.tables.csv_text import read_csv
from spider_eig.clips.importers.tables.json_text import read_json
from spider_eig.clips.importers.tables.keypoints import FoundHand, find_hands
from spider_eig.clips.importers.tables.merging import on_clock, shared_times
from spider_eig.clips.importers.tables.options import NO_OPTIONS, NO_TABLE_FIXES, TableOptions
from spider_eig.clips.importers.tables.poses import FoundObject, find_objects, read_object
from spider_eig.clips.importers.tables.series import find_series
from spider_eig.clips.importers.tables.tracks import CapturedTrack, about, listing
from spider_eig.errors import InputError

MAX_TABLE_BYTES = 250_000_000
Paths = str | Path | Sequence[str | Path]

_HAND = "a hand: x, y and z of the wrist and five fingertips by name, or of 21 numbered keypoints"
_OBJECT = "an object's pose: x, y and z with a quaternion, a matrix or three angles"


def read_table(
    files: Paths, meshes: Paths, options: TableOptions = NO_OPTIONS, fixes: ClipFixes = NO_TABLE_FIXES, name: str = ""
) -> Clip:
    """Make a clip of the hands and objects in CSV, JSON or JSON-lines files.

    Args:
        files: One file or several. Each holds hands, objects or both, in one world frame.
        meshes: One for each object.
        options: What the files leave ambiguous. An InputError names the one that is needed.
        fixes: As for any clip. Plain ClipFixes take unnamed quaternions for w, x, y, z; TableFixes must be told.
        name: By default, that of the first file.

    Returns:
        The clip, in metres and seconds with z up. Its `notes` say what was read from where.

    Raises:
        InputError: A file is missing or ambiguous, no hand or no object is found, or the clip is unsound.
    """
    paths, mesh_paths = _paths(files, "table"), _paths(meshes, "mesh")
    found_hands, found_objects = _find_all(paths, options, fixes)
    notes: list[str] = []
    hands = choose_hands(found_hands, options, fixes, notes)
    chosen = choose_objects(found_objects, mesh_paths, options.objects)
    objects = [read_object(each, options.pose_units or fixes.units, fixes.quaternions, options) for each in chosen]
    roles = [f"{side} hand" for side in hands] + [
        f"object {index} ({mesh.name})" for index, mesh in enumerate(mesh_paths)
    ]
    for role, track in zip(roles, [*hands.values(), *objects], strict=True):
        notes.append(f"{role} is {track.title}: {len(track.times):,} samples at {1 / usual_step(track.times):.4g} Hz")
    if fixes.fps and not any(track.counted for track in (*hands.values(), *objects)):
        notes.append("--fps is not used, since the files state their times or rates; --rates replaces those")
    if left_out := [each for each in found_objects if each not in chosen]:
        notes.append(f"left out the poses of {listing(left_out)}")
    clip = _make(hands, objects, mesh_paths, fixes, name or paths[0].stem, notes)
    return with_notes(clip, notes, paths)


def _paths(given: Paths, kind: str) -> list[Path]:
    paths = [Path(given)] if isinstance(given, str | Path) else list(map(Path, given))
    if not paths:
        raise InputError(f"Name at least one {kind}.")
    for path in paths:
        if not path.is_file():
            raise InputError(f"There is no {kind} file {path}.")
    return paths


def _find_all(paths: list[Path], options: TableOptions, fixes: ClipFixes) -> tuple[list[FoundHand], list[FoundObject]]:
    for option, values in (("--rates", options.rates), ("--offsets", options.offsets)):
        if values and (len(values) != len(paths) or not np.isfinite(values).all()):
            raise InputError(f"{option} needs one number for each of the {len(paths)} files.")
    if bad := [rule for rule in options.rename if "=" not in rule[1:]]:
        raise InputError(f"--rename takes OLD=NEW, unlike {bad[0]!r}.")
    renamed = dict(rule.split("=", 1) for rule in options.rename)
    hands, objects, shown = [], [], []
    for index, path in enumerate(paths):
        rate, offset = (values[index] if values else 0.0 for values in (options.rates, options.offsets))
        timing = Timing(fixes.fps, rate, options.time_unit, offset, options.start_together)
        with about(path):
            tables = _read_tables(path, options.columns)
            bodies = find_bodies((each for table in tables for each in find_series(table, timing, renamed)), path)
        own_hands, lacking = find_hands(bodies)
        taken = {body for hand in own_hands for body in hand.bodies}
        own_objects = find_objects([body for body in bodies if body not in taken])
        names = [column.name.lstrip(".") for table in tables for column in table.columns]
        shown.append(" ".join([f"{path} has {len(names)} columns: {_some(names)}.", *(f"{text}." for text in lacking)]))
        if not own_hands and (lacking or not own_objects):
            raise _not_found(_HAND if lacking else f"{_HAND}; nor {_OBJECT}", shown[-1:])
        hands += own_hands
        objects += own_objects
    if not hands or not objects:
        raise _not_found(_OBJECT if hands else _HAND, shown)
    return hands, objects


def _some(names: list[str]) -> str:
    return ", ".join(names if len(names) <= 24 else [*names[:12], "...", *names[-10:]]) or "none"


def _not_found(wanted: str, shown: list[str]) -> InputError:
    advice = "--rename OLD=NEW changes names and labels. A column that says what each row is can be named `label`."
    return InputError("\n".join([f"Did not find {wanted}.", *shown, advice]))


def _read_tables(path: Path, names: str) -> list[Table]:
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise InputError(f"It is over the limit of {MAX_TABLE_BYTES // 10**6} MB. Export a shorter take.")
    # Bytes of another encoding can only be in names and comments, where they do no harm.
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text:
        raise InputError("It is not UTF-8 text. Save or export it as CSV (UTF-8) or JSON.")
    is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson") or text.lstrip().startswith(("{", "[{", "[["))
    return (read_json if is_json else read_csv)(text, names)


def _make(
    hands: dict[Side, CapturedTrack],
    objects: list[CapturedTrack],
    meshes: list[Path],
    fixes: ClipFixes,
    name: str,
    notes: list[str],
) -> Clip:
    """make_clip gets the arrays as the options describe them, so that its advice about those options holds."""
    times = shared_times(list(hands.values()), objects, fixes.trim, notes)
    kept, unit, order = slice(*fixes.frames or [None]), METRES_PER_UNIT[fixes.units], fixes.quaternions or "wxyz"
    poses = np.stack([on_clock(track, times, kept, notes) for track in objects], 1) / np.repeat([unit, 1], [3, 4])
    arrays: dict[str, Any] = {"object_pose": poses[..., [0, 1, 2, 4, 5, 6, 3]] if order == "xyzw" else poses}
    for side, track in hands.items():
        keypoints = on_clock(track, times, kept, notes) / unit
        as_told = reorder(np.arange(keypoints.shape[1])[None], fixes.keypoints)[0].argsort()
        arrays[f"{side}_hand"] = keypoints[:, as_told] if "--keypoints" in track.settled else keypoints
    try:
        return make_clip(
            timestamps=times, object_mesh=meshes, **arrays, name=name, fixes=replace(fixes, fps=None, quaternions=order)
        )
    except InputError as error:
        settled = [option for track in (*hands.values(), *objects) for option in track.settled if option in str(error)]
        overruled = (
            f" But the headers settle {settled[0]}: if they are wrong, correct them with --rename." if settled else ""
        )
        raise InputError("\n  ".join([f"{error}{overruled} What was read:", *notes])) from error
