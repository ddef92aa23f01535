"""From long to wide form: the labels on a row, such as `right` and `wrist`, become words of a column's name."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from jaxtyping import Int

from spider_eig.clips.importers.tables.clocks import Clock, Timing, clock_of, find_clocks
from spider_eig.clips.importers.tables.columns import Column, Table
from spider_eig.clips.importers.tables.names import KEYPOINT, SIDE_WORDS, Words, split_unit, words

_LABEL_WORDS = {"name", "label", "id", "index", "type", "handedness", "side", "category", "child", "frame"}
_LABELLED = KEYPOINT | {"hand", "object", "body", "marker", "bone", "segment", "entity", "part", "axis", "variable"}
_NOT_OF_A_THING = {"file", "image", "video", "path", "header", "parent", "display"}
_FOUND = {"valid", "tracked", "detected", "visible", "present", "found"}
_MOST_LABELS = 256

RowIndices = Int[np.ndarray, " samples"]


@dataclass(frozen=True, eq=False)
class Series:
    """One number of one thing over time."""

    name: Words
    """A side that comes from a label has @ before it: it describes the row's hand, and not an object beside it."""
    unit: str | None
    column: Column
    rows: RowIndices
    clock: Clock
    slot: Words
    """The places in lists that labels replaced in the name. One thing may have a series for each."""


@dataclass(frozen=True, eq=False)
class _Label:
    scope: Words
    """The start of the names of the columns that it describes."""
    codes: Int[np.ndarray, " rows"]
    meanings: list[Words]
    is_number: bool


def find_series(table: Table, timing: Timing, renamed: dict[str, str]) -> Iterator[Series]:
    table = Table([Column(_rename(each.name, renamed), each.values) for each in table.columns], table.rate, table.unit)
    clocks = find_clocks(table, timing)
    named = [
        (place, column, *split_unit(column.name))
        for place, column in enumerate(table.columns)
        if all(column is not clock.column for clock in clocks)
    ]
    labels = {place: label for place, column, name, _ in named if (label := _label(column, name, renamed))}
    if any(_names_a_side(meaning) for label in labels.values() for meaning in label.meanings):
        # A tracker numbers hands as it finds them, so the same hand changes its number.
        labels = {place: label for place, label in labels.items() if not _numbers_hands(label)}
    names = [name for place, _, name, _ in named if place not in labels]
    describing = [(label, _described(label.scope, names)) for label in sorted(labels.values(), key=_order)]
    flags = [
        (column.values == 0, _described(tuple(word for word in name[:-1] if word != "is"), names))
        for _, column, name, _ in named
        if name[-1:] and name[-1] in _FOUND and not column.is_text
    ]
    groups: dict[tuple[_Label, ...], list[tuple[Words, RowIndices]]] = {}
    for place, column, name, unit in named:
        if place in labels:
            continue
        own = [(label, described[name]) for label, described in describing if name in described]
        applied = tuple(label for label, _ in own)
        if applied not in groups:
            groups[applied] = _group_rows(applied, len(column.values))
        for lost, described in flags:
            if name in described and not column.is_text:
                column = Column(column.name, np.where(lost, np.nan, column.values))
        # A label replaces the number of its place in a list, which may hold something else in the next frame.
        replaced = {index for label, indices in own if not label.is_number for index in indices}
        rest = tuple(word for index, word in enumerate(name) if index not in replaced)
        clock = clock_of(name, place, clocks, table)
        slot = tuple(name[index] for index in sorted(replaced))
        for meaning, rows in groups[applied]:
            if column.is_text or not np.isnan(column.values[rows]).all():
                yield Series(meaning + rest, unit or table.unit, column, rows, clock, slot)


def _rename(text: str, renamed: dict[str, str]) -> str:
    for old, new in renamed.items():
        text = text.replace(old, new)
    return text


def _label(column: Column, name: Words, renamed: dict[str, str]) -> _Label | None:
    scope = name
    while scope and scope[-1] in _LABEL_WORDS:
        scope = scope[:-1]
    is_label = name and (scope != name or name[-1] in _LABELLED) and _NOT_OF_A_THING.isdisjoint(name)
    if not (column.is_text or (is_label and not any(word.isdecimal() or word == "frame" for word in name))):
        return None
    values, codes = np.unique(column.values.astype(str) if column.is_text else column.values, return_inverse=True)
    if len(values) > min(_MOST_LABELS, len(codes) / 2):
        return None
    if not column.is_text:
        owner = scope[-1:] or ("id",)
        return _Label(scope, codes, [(*owner, f"{value:.0f}") for value in values], is_number=True)
    spelled = [_meaning(words(_rename(value, renamed))) for value in values]
    meanings = list(dict.fromkeys(spelled))
    if is_label or (
        _NOT_OF_A_THING.isdisjoint(name) and any(_names_a_side(each) or "wrist" in each for each in meanings)
    ):
        return _Label(scope, np.array([meanings.index(each) for each in spelled])[codes], meanings, is_number=False)
    return None


def _meaning(label: Words) -> Words:
    rest = [word for word in label if word != "hand"]
    return (f"@{SIDE_WORDS[rest[0]]}",) if len(rest) == 1 and rest[0] in SIDE_WORDS else label


def _names_a_side(meaning: Words) -> bool:
    return meaning in (("@right",), ("@left",))


def _numbers_hands(label: _Label) -> bool:
    """A bare `id` with more values than there are hands numbers keypoints."""
    return label.is_number and (label.scope[-1:] == ("hand",) or (not label.scope and len(label.meanings) < 6))


def _order(label: _Label) -> tuple[bool, int]:
    """A keypoint's number must come last, after those of hands and people."""
    return label.is_number, len(label.meanings)


def _described(scope: Words, names: list[Words]) -> dict[Words, list[int]]:
    """The columns that a label or flag is about, each with where its name has the number of their place in a list."""
    numbers = [index for index, word in enumerate(scope) if word.isdecimal()]
    if any(scope and name[: len(scope)] == scope and {"x", "0"} & set(name[len(scope) :]) for name in names):
        return {name: numbers[-1:] for name in names if name[: len(scope)] == scope}
    if not numbers:
        return {name: [] for name in names}
    # Lists side by side, as MediaPipe's handedness and landmarks.
    firsts = {name: [index for index, word in enumerate(name) if word.isdecimal()][:1] for name in names}
    return {name: first for name, first in firsts.items() if first and name[first[0]] == scope[numbers[0]]}


def _group_rows(labels: tuple[_Label, ...], length: int) -> list[tuple[Words, RowIndices]]:
    """In the order of their first rows. A label on one row alone is a tracker's slip, and no track."""
    combined = np.zeros(length, int)
    for label in labels:
        combined = np.unique(combined * len(label.meanings) + label.codes, return_inverse=True)[1]
    groups = np.split(np.argsort(combined, kind="stable"), np.cumsum(np.bincount(combined))[:-1])
    groups = sorted((rows for rows in groups if len(rows) > 1), key=lambda rows: rows[0])
    return [(tuple(word for label in labels for word in label.meanings[label.codes[rows[0]]]), rows) for rows in groups]
