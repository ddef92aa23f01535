"""A table as named columns, whatever file it came from, and its cells as numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from spider_eig.errors import InputError

# How tools and spreadsheets write a value that is missing.
LOST = {"", "nan", "-nan", "none", "null", "na", "n/a", "#n/a", "<na>", "nat", "-", "--", "?", "[]"}
_SPELLINGS = dict.fromkeys(LOST, "nan") | {"true": "1", "false": "0"}
_IN_A_LIST = re.compile(r"(?i)(?<![\w.])(?:[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|none|null)")
# What a row of bare numbers holds, by its width, with or without a clock before it.
_BARE = {7: "pose", 12: "pose", 16: "pose", 18: "hand", 63: "hand"}


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: np.ndarray
    """Floats, with NaN for what is missing, or else text."""

    @property
    def is_text(self) -> bool:
        return self.values.dtype.kind != "f"


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    rate: float | None = None
    unit: str | None = None
    """The frame rate and the unit of length, where the file states them outside its columns."""


def parse_cells(name: str, cells: Sequence[str], decimal_comma: bool = False) -> list[Column]:
    """One column, or several where each cell holds a list of numbers."""
    try:
        return [Column(name, np.array(cells, float))]
    except ValueError:
        cells = [cell.strip() for cell in cells]
    first = next((cell for cell in cells if cell.lower() not in LOST), "")
    if first.startswith(("[", "(")) and len(_IN_A_LIST.findall(first)) > 1:
        parts = zip_longest(*map(_IN_A_LIST.findall, cells), fillvalue="")
        return [column for index, part in enumerate(parts) for column in parse_cells(f"{name}.{index}", part)]
    spelled = [_SPELLINGS.get(cell.lower(), cell).replace("\N{MINUS SIGN}", "-") for cell in cells]
    try:
        return [
            Column(name, np.array([cell.replace(",", ".") for cell in spelled] if decimal_comma else spelled, float))
        ]
    except ValueError:
        return [Column(name, np.array(["" if cell.lower() in LOST else cell for cell in cells], object))]


def not_a_number(column: Column) -> InputError:
    """For a column of text where numbers belong."""
    texts = [(row, cell) for row, cell in enumerate(column.values, 1) if cell]
    row, cell = next(((row, cell) for row, cell in texts if not _IN_A_LIST.fullmatch(cell.replace(",", "."))), texts[0])
    return InputError(
        f"The column {column.name!r} has {cell[:40]!r} in data row {row}, which is not a plain number. "
        "Write it without thousands separators or units, or leave it empty."
    )


def bare_names(width: int, given: str) -> list[str]:
    """Names for a table with no header. `given` is the text of --columns."""
    names = []
    for word in given.replace(",", " ").split():
        name, _, count = word.partition("*")
        names += [f"{name}.{index}" for index in range(min(int(count), width + 1))] if count.isdecimal() else [word]
    if len(names) == width:
        return names
    for clock in ([], ["time"]):
        if kind := _BARE.get(width - len(clock)):
            return [*clock, *(f"{kind}.{index}" for index in range(width - len(clock)))]
    raise InputError(
        f"It has {width} columns and no header{f', and --columns names {len(names)}' if given else ''}. "
        'Name them in order, as in --columns "time right_hand*63 x y z qx qy qz qw".'
    )
