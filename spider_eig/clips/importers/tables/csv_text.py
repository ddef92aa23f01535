"""Delimited text as tables: any delimiter, with titles, comments, several header rows or none."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise, zip_longest

from spider_eig.clips.importers.tables.columns import LOST, Table, bare_names, parse_cells
from spider_eig.clips.importers.tables.names import UNITS
from spider_eig.errors import InputError

CsvRow = list[str]

_LONGEST_PREAMBLE = 1000
_NUMBER = re.compile(r"[-+\N{MINUS SIGN}\[( .,]*\d[-+\d.,:/eETZ\[\]()\s]*")
_RATE = re.compile(r"(?i)(?:\bfps|frame[ _]?rate)\W+(\d+(?:[.,]\d+)?)")
_UNIT = re.compile(r"(?i)\bunits?\W+(\w+)")
# Each begins a table of its own in a Vicon export, with its rate on the next line.
_VICON_SECTIONS = {"Devices", "Joints", "Model Outputs", "Objects", "Segments", "Trajectories"}
# Header rows of Motive's that do not name a column.
_MOTIVE_EXTRAS = {"ID", "Parent"}


def read_csv(text: str, names: str) -> list[Table]:
    """`names` are for a table with no header."""
    rows = _rows(text)
    starts = [index for index, row in enumerate(rows) if row and row[0] in _VICON_SECTIONS and not any(row[1:])]
    if not starts:
        return [_table(rows, names)]
    sections = [rows[start + 1 : stop] for start, stop in pairwise([*starts, len(rows)])]
    return [_table([["fps", *rows[0]], [], *rows[1:]], names) for rows in sections if sum(map(any, rows)) > 5]


def _rows(text: str) -> list[CsvRow]:
    lines = [line for line in text[-200_000:].splitlines() if line.strip() and not line.startswith("#")][-20:]
    # Commas come last, since they may be decimal ones.
    for delimiter in "\t;,":
        if 2 * sum(delimiter in line for line in lines) > len(lines):
            try:
                return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
            except csv.Error as error:
                raise InputError(f"It is not readable as CSV: {error}.") from error
    return [
        re.sub("^#[# ]*", "#", line).replace(",", " ").split() if line.startswith("#") else line.split()
        for line in text.splitlines()
    ]


def _is_comment(row: CsvRow) -> bool:
    return row[0].startswith("#") and row[0].lower() not in LOST


def _numbers(row: CsvRow) -> int:
    return 0 if not row or _is_comment(row) else sum(bool(_NUMBER.fullmatch(cell)) for cell in row)


def _is_header(row: CsvRow) -> bool:
    numbers = [cell for cell in row if _NUMBER.fullmatch(cell)]
    # pandas heads an array's columns 0, 1, 2 and so on.
    is_count = len(numbers) > 5 and numbers == [str(index) for index in range(len(numbers))]
    return is_count or (not numbers and sum(cell.strip().lower() not in LOST for cell in row) > 1)


def _table(rows: list[CsvRow], given: str) -> Table:
    header, start = _find_header(rows)
    last = rows[header] if header is not None else None
    # The first cell settles nearly every row, which keeps this quick.
    data = [
        row for row in rows[start:] if row and row != last and (row[0][:1].isdigit() or _numbers(row) or _is_lost(row))
    ]
    width = max(map(_width, data))
    names = bare_names(width, given) if header is None else _names(rows[: header + 1])
    if width > len(names):
        row = next(row for row in data if _width(row) > len(names))
        raise InputError(f"Its header names {len(names)} columns, but a row has {_width(row)}: {' | '.join(row)[:120]}")
    has_points = any(re.fullmatch(r"[-+]?\d*\.\d+", cell) for row in data[:: len(data) // 50 + 1] for cell in row)
    cells = zip(names, zip_longest(*data, fillvalue=""), strict=False)
    columns = [column for name, own in cells for column in parse_cells(name, own, decimal_comma=not has_points)]
    preamble = "\n".join("\t".join(row) for row in rows[: start if header is None else header])
    rate, unit = _RATE.search(preamble), _UNIT.search(preamble)
    return Table(
        columns, float(rate[1].replace(",", ".")) if rate else None, UNITS.get(unit[1].lower()) if unit else None
    )


def _is_lost(row: CsvRow) -> bool:
    """A frame with no values, which still takes its time in a file with no clock."""
    return len(row) > 1 and all(cell.strip().lower() in LOST for cell in row)


def _width(row: CsvRow) -> int:
    """Less the empty cells at its end."""
    return next((index + 1 for index in range(len(row) - 1, -1, -1) if row[index].strip()), 0)


def _find_header(rows: list[CsvRow]) -> tuple[int | None, int]:
    """The last row of the header, if there is one, and the first of the data."""
    filled = [index for index, row in enumerate(rows[:_LONGEST_PREAMBLE]) if any(row) and not _is_comment(row)]
    counts = [0 if _is_header(rows[index]) else _numbers(rows[index]) for index in filled]
    # A line of settings has numbers too, but a header follows it.
    anchors = (index for place, index in enumerate(filled) if counts[place] > 1 and all(counts[place : place + 3]))
    if (anchor := next(anchors, None)) is None:
        # A hand may stay out of view for longer than the search above lasts.
        anchor = next((index for place, index in reversed(list(enumerate(filled))) if counts[place]), None)
    if anchor is None:
        raise InputError("It has no rows of numbers.")
    header = next((index for index in range(anchor - 1, -1, -1) if rows[index] and _is_header(rows[index])), None)
    # A comment is the header only if it has a name for each column.
    widths = (_width(rows[anchor]), len(rows[anchor]))
    if header is None or (_is_comment(rows[header]) and _width(rows[header]) not in widths):
        return None, next(index for index in range(anchor + 1) if len(rows[index]) >= _width(rows[anchor]))
    return header, header + 1


def _names(rows: list[CsvRow]) -> list[str]:
    """From the rows that end with the header's last."""
    units: CsvRow = []
    stated = [cell.strip(" []()").lower() for cell in rows[-1] if cell.strip()]
    if len(rows) > 1 and 3 * sum(cell in UNITS or "/" in cell for cell in stated) >= len(stated) and "x" not in stated:
        *rows, units = rows
    *above, names = rows
    names = [name.strip() for name in names]
    # Where the last row only says X, Y, Z, the rows above it say of what, each once over its columns.
    if len(set(filter(None, names))) < len(list(filter(None, names))) or units:
        for row in reversed(above):
            if not any(row[1:]):
                break
            if _MOTIVE_EXTRAS.isdisjoint(row[:2]):
                spread: Iterator[str] = accumulate(row + [""] * len(names), lambda left, cell: cell or left)
                names = [f"{upper} {name}".strip() for upper, name in zip(spread, names, strict=False)]
    return [
        f"{name} [{unit.strip(' []()')}]" if unit else name
        for name, unit in zip(names, units + [""] * len(names), strict=False)
    ]
