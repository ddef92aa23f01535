"""JSON and JSON lines as tables. A column's name is the path to its values."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from spider_eig.clips.arrays import MAX_OBJECTS
from spider_eig.clips.importers.tables.columns import Column, Table, bare_names, parse_cells
from spider_eig.clips.importers.tables.names import UNITS, words
from spider_eig.errors import InputError

# A longer list within one frame is an image or a mesh.
_LONGEST_IN_A_FRAME = 256
_NUMBERED = re.compile(r"(?:frame[ _-]?)?(\d+(?:\.\d+)?)")
_SPACE = re.compile(r"\s*")


def read_json(text: str, names: str) -> list[Table]:
    """A table for each length of series. `names` are for a bare list of rows."""
    try:
        content = _documents(text)
        by_length: dict[int, list[Column]] = defaultdict(list)
        for path, frames in _series("", content):
            columns = list(_columns(path, frames))
            if not path and columns and all(column.name[1:].isdecimal() for column in columns):
                columns = [
                    Column(name, column.values)
                    for name, column in zip(bare_names(len(columns), names), columns, strict=True)
                ]
            by_length[len(frames)] += columns
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not readable as JSON or JSON lines: {error}.") from error
    settings = dict(_settings(content))
    rate = next(
        (settings[key] for key in ("fps", "framerate", "rate", "hz") if type(settings.get(key)) in (int, float)), None
    )
    unit = UNITS.get(str(settings.get("units", settings.get("unit"))).lower())
    return [Table(columns, rate, unit) for columns in by_length.values()]


def _documents(text: str) -> Any:
    """The file's one document, or the list of them."""
    decoder, documents, place = json.JSONDecoder(), [], 0
    while (gap := _SPACE.match(text, place)) and gap.end() < len(text):
        document, place = decoder.raw_decode(text, gap.end())
        documents.append(document)
    return documents[0] if len(documents) == 1 else documents


def _settings(content: Any) -> Iterator[tuple[str, Any]]:
    """Single values at the top, or under its metadata."""
    for key, value in content.items() if isinstance(content, dict) else ():
        if key.lower() in ("meta", "metadata", "info", "header"):
            yield from _settings(value)
        yield "".join(words(key)), value


def _series(path: str, value: Any) -> Iterator[tuple[str, list[Any]]]:
    """The lists that run over time."""
    if isinstance(value, list):
        # A few hands or objects, each with its own long lists, are no frames.
        if len(value) <= MAX_OBJECTS and all(
            isinstance(each, dict) and _longest(each) > max(len(value), 21) and not _has_clock(each) for each in value
        ):
            for index, each in enumerate(value):
                label = next(
                    (each[key] for key in ("side", "handedness", "name", "label") if isinstance(each.get(key), str)),
                    index,
                )
                yield from _series(f"{path}.{label}", each)
        elif len(value) > 1:
            yield path, value
    elif isinstance(value, dict):
        names, rows = value.get("columns"), value.get("data")
        if isinstance(names, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
            yield path, [dict(zip(map(str, names), row, strict=False)) for row in rows]
        elif len(value) > 1 and (stamps := _stamps(value)):
            counts = all(stamp.isdecimal() and int(stamp) < 1e7 for stamp in stamps)
            yield f"{path}.{'row number' if counts else 'time'}", stamps
            yield path, list(value.values())
        else:
            for key, each in value.items():
                yield from _series(f"{path}.{key}", each)


def _stamps(frames: dict[str, Any]) -> list[str] | None:
    """The frame numbers or times, if those are the keys."""
    matches = [_NUMBERED.fullmatch(key) for key in frames]
    if not all(matches) or (len(frames) <= MAX_OBJECTS and _longest(frames) > 63):
        return None
    return [match[1] for match in matches if match]


def _longest(entries: dict[str, Any]) -> int:
    return max(
        (
            len(each) if isinstance(each, list) else _longest(each)
            for each in entries.values()
            if isinstance(each, list | dict)
        ),
        default=0,
    )


def _has_clock(entries: dict[str, Any]) -> bool:
    return any(
        {"t", "time", "timestamp", "frame"} & set(words(key)) and np.isscalar(each) for key, each in entries.items()
    )


def _columns(path: str, frames: list[Any]) -> Iterator[Column]:
    """Take one level apart for all frames at once. A frame that lacks a part has NaN there."""
    kinds = set(map(type, frames))
    if dict in kinds:
        frames = [each if isinstance(each, dict) else {} for each in frames]
        for key in list({key: None for each in frames for key in each})[: 10 * _LONGEST_IN_A_FRAME]:
            yield from _columns(f"{path}.{key}", [each.get(key) for each in frames])
    elif list in kinds:
        frames = [each if isinstance(each, list) else [] for each in frames]
        if (length := max(map(len, frames))) <= _LONGEST_IN_A_FRAME:
            for index in range(length):
                yield from _columns(f"{path}.{index}", [each[index] if index < len(each) else None for each in frames])
    elif kinds <= {float, bool, type(None)}:
        yield Column(path, np.array(frames, float))
    else:
        yield from parse_cells(path, list(map(str, frames)))
