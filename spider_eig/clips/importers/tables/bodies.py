"""Gather series into bodies: things with a position, and perhaps a rotation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from jaxtyping import Float

from spider_eig.clips.importers.tables.columns import not_a_number
from spider_eig.clips.importers.tables.names import PLAIN, POSITION, QUATERNION, ROTATION, Words
from spider_eig.clips.importers.tables.series import Series
from spider_eig.errors import InputError

XYZ = ("x", "y", "z")
ANGLES = ("rx", "ry", "rz")
UNNAMED_QUATERNION = ("q0", "q1", "q2", "q3")
MATRIX = tuple(f"m{row}{column}" for row in range(4) for column in range(4))
TURN = tuple(f"m{row}{column}" for row in range(3) for column in range(3))
_EULER = dict(zip(("roll", "pitch", "yaw"), ANGLES, strict=True))
_NOT_A_PLACE = {
    "vel",
    "velocity",
    "twist",
    "acc",
    "accel",
    "acceleration",
    "force",
    "torque",
    "scale",
    "size",
    "normal",
}


@dataclass(frozen=True, eq=False)
class Body:
    name: Words
    file: Path
    fields: dict[str, Series] = field(default_factory=dict)
    """x, y, z; qx, qy, qz and w; and those of the constants above."""
    repeated: list[str] = field(default_factory=list)

    def has(self, parts: Iterable[str]) -> bool:
        return self.fields.keys() >= set(parts)

    @property
    def anchor(self) -> Series:
        """The series whose rows, clock and unit stand for the body's."""
        return self.fields.get("x") or self.fields["m03"]

    def values(self, parts: Iterable[str]) -> Float[np.ndarray, "samples parts"]:
        if self.repeated:
            raise InputError(f"Two of its columns mean the same as {self.repeated[0]!r}. Give each thing its own name.")
        series = [self.fields[part] for part in parts]
        for each in series:
            if each.column.is_text:
                raise not_a_number(each.column)
            if len(each.rows) != len(self.anchor.rows):
                raise InputError(
                    f"{each.column.name!r} and {self.anchor.column.name!r} differ in their numbers of rows."
                )
        return np.stack([each.column.values[each.rows] for each in series], 1)

    def matrices(self) -> Float[np.ndarray, "samples 4 4"]:
        """Stored by rows or, as graphics libraries do, by columns: the row 0, 0, 0, 1 tells which."""
        matrices = np.tile(np.eye(4).ravel(), (len(self.anchor.rows), 1))
        present = [index for index, part in enumerate(MATRIX) if part in self.fields]
        matrices[:, present] = self.values(MATRIX[index] for index in present)
        matrices = matrices.reshape(-1, 4, 4)
        if "x" in self.fields:
            matrices[:, :3, 3] = self.values(XYZ)
        return matrices.swapaxes(1, 2) if np.nan_to_num(matrices[:, 3, :3]).round(4).any() else matrices

    def positions(self) -> Float[np.ndarray, "samples 3"]:
        return self.values(XYZ) if self.has(XYZ) else self.matrices()[:, :3, 3]


def find_bodies(series: Iterable[Series], file: Path) -> list[Body]:
    bodies: dict[tuple[Words, Words], Body] = {}
    for name, part, each in _fields(series):
        name = tuple(word for word in name if word not in PLAIN)
        if _NOT_A_PLACE.isdisjoint(name):
            body = bodies.setdefault((name, each.slot), Body(name, file))
            if body.fields.setdefault(part, each) is not each:
                body.repeated.append(each.column.name)
    return [body for body in bodies.values() if body.has(XYZ) or body.has(MATRIX[:12])]


def _fields(series: Iterable[Series]) -> Iterator[tuple[Words, str, Series]]:
    """Each series' body, and the part of it that the series is."""
    arrays: dict[tuple[Words, Words, int], dict[tuple[int, ...], Series]] = defaultdict(dict)
    seen: Counter[tuple[Words, Words]] = Counter()
    for each in series:
        name = each.name
        if axes := [index for index, word in enumerate(name) if word in (*XYZ, "w", *_EULER)]:
            yield name[: axes[-1]] + name[axes[-1] + 1 :], _part(name, axes[-1]), each
            continue
        cut = len(name)
        while cut and name[cut - 1].isdecimal():
            cut -= 1
        if cut < len(name):
            seen[name, each.slot] += 1
            arrays[name[:cut], each.slot, seen[name, each.slot]][tuple(map(int, name[cut:]))] = each
    for (name, *_), entries in arrays.items():
        yield from _array_fields(name, entries)


def _part(name: Words, place: int) -> str:
    axis = name[place]
    if axis == "w" or axis in _EULER:
        return _EULER.get(axis, axis)
    if place and name[place - 1] in POSITION:
        return axis
    return ("q" if QUATERNION & set(name) else "r" if ROTATION & set(name) else "") + axis


def _array_fields(name: Words, entries: dict[tuple[int, ...], Series]) -> Iterator[tuple[Words, str, Series]]:
    """Columns that differ only in their last numbers, such as pose_0 to pose_6, or r11 to r33."""
    depth = Counter(map(len, entries)).most_common(1)[0][0]
    indices = sorted(index for index in entries if len(index) == depth)
    shape = tuple(len(set(axis)) for axis in zip(*indices, strict=True))
    if len(indices) != np.prod(shape) or not (layout := _layout(name, shape)):
        return
    axes, parts = layout
    if parts == TURN and name[-1:] == ("r",):
        name = name[:-1]
    for place, index in enumerate(indices):
        point, part = parts[place % len(parts)].rpartition(" ")[::2]
        if part:
            yield (*name, *map(str, index[:-axes]), *point.split()), part, entries[index]


def _layout(name: Words, shape: tuple[int, ...]) -> tuple[int, tuple[str, ...]] | None:
    """How many of the last axes make up one body, and their parts. A number before a part is that of a keypoint."""
    turns = (ROTATION | QUATERNION) & set(name)
    order = next((word for word in ("wxyz", "xyzw") if word in name), None)
    quaternion = tuple(f"q{axis}".replace("qw", "w") for axis in order) if order else UNNAMED_QUATERNION
    match shape:
        case (*_, 3 | 4 as rows, 4) if not turns:
            return 2, MATRIX[: 4 * rows]
        case (*_, 3, 3) if turns or name[-1:] == ("r",):
            return 2, TURN
        case (*_, 3, 21 | 6 as count):
            return 2, tuple(f"{point} {axis}" for axis in XYZ for point in range(count))
        case (*_, 4):
            # A fourth number after a keypoint is its confidence.
            return 1, quaternion if turns else (*XYZ, "")
        case (*_, 3):
            return 1, ANGLES if turns else XYZ
        case (*_, 6):
            return 1, XYZ + ANGLES
        case (*_, 7):
            return 1, XYZ + quaternion
        case (*_, 9):
            return 1, TURN
        case (*_, 12 | 16 as count):
            return 1, MATRIX[:count]
        case (*_, 18 | 63 | 84 as count):
            parts = (*XYZ, "") if count == 84 else XYZ
            return 1, tuple(f"{point} {part}" for point in range(count // len(parts)) for part in parts)
    return None
