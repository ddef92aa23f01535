"""The short TOML file that overrides the importer's guesses."""

import math
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, TypeVar

from spider_eig.anatomy import FINGERS, SIDES, Side
from spider_eig.errors import InputError

FORMAT_VERSION = 1
Value = TypeVar("Value")


@dataclass(frozen=True)
class Manifest:
    """Every key is optional. Joints and links are named by patterns such as `*_thumb_*`; the first match counts."""

    name: str | None = None
    source: str = "not stated"
    terms: str = "not stated"
    assumed: list[str] = field(default_factory=list)
    """Remarks to carry into hand.json, such as where a figure below comes from."""
    descriptions: list[str] = field(default_factory=list)
    """The maker's files, for scripts that regenerate the hand."""
    gains: list[str] = field(default_factory=list)
    """MJCF files, relative to the description, to take gains, armature and friction from. `{side}` is filled in."""
    side: Side | None = None
    palm: str | None = None
    """The link that carries the fingers."""
    palm_length: float | None = None
    """Metres from the wrist landmark to the middle knuckle."""
    scale: float | None = None
    """Metres per length unit of the file."""
    fingers: dict[str, str] = field(default_factory=dict)
    """Finger to one of its links."""
    tips: dict[str, str | list[float]] = field(default_factory=dict)
    """Finger to a link or site, or to a point in its last link's frame."""
    torque_limits: dict[str, float] = field(default_factory=dict)
    speed_limits: dict[str, float] = field(default_factory=dict)
    ranges: dict[str, list[float]] = field(default_factory=dict)
    couplings: dict[str, list[Any]] = field(default_factory=dict)
    """Follower to [leader, ratio] or [leader, ratio, offset], by exact names; [] gives the joint its own motor."""
    released_noise_rms: float | None = None
    """Radians: the RMS that EigenDEXplore's benchmark gives its eigen noise on this hand."""


def look_up(table: dict[str, Value], name: str) -> Value | None:
    return next((value for pattern, value in table.items() if fnmatchcase(name, pattern)), None)


def _text(value: Any) -> bool:
    return isinstance(value, str)


def _number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value)


def _positive(value: Any) -> bool:
    return _number(value) and value > 0


def _list(value: Any, item: Callable[[Any], bool], *lengths: int) -> bool:
    return isinstance(value, list) and all(map(item, value)) and (not lengths or len(value) in lengths)


def _table(item: Callable[[Any], bool], keys: tuple[str, ...] = ()) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, dict) and all(item(v) and (not keys or k in keys) for k, v in value.items())


def _coupling(value: Any) -> bool:
    return value == [] or (isinstance(value, list) and _text(value[0]) and _list(value[1:], _number, 1, 2) and value[1])


_KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    **dict.fromkeys(("name", "source", "terms", "palm"), (_text, "text")),
    **dict.fromkeys(("assumed", "descriptions", "gains"), (lambda value: _list(value, _text), "a list of texts")),
    **dict.fromkeys(("palm_length", "scale", "released_noise_rms"), (_positive, "a positive number")),
    **dict.fromkeys(("torque_limits", "speed_limits"), (_table(_positive), 'a table of "joint" = positive number')),
    "side": (lambda value: value in SIDES, '"right" or "left"'),
    "fingers": (_table(_text, FINGERS), f'a table of finger = "link", the fingers being {", ".join(FINGERS)}'),
    "tips": (_table(lambda v: _text(v) or _list(v, _number, 3), FINGERS), 'a table of finger = "frame" or [x, y, z]'),
    "ranges": (_table(lambda v: _list(v, _number, 2) and v[0] <= v[1]), 'a table of "joint" = [lower, upper]'),
    "couplings": (_table(_coupling), 'a table of "follower" = ["leader", ratio] or ["leader", ratio, offset]'),
}


def read_manifest(path: Path) -> Manifest:
    try:
        entries = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    if (version := entries.pop("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
        raise InputError(f"{path} has format_version {version}; this version of spider-eig reads {FORMAT_VERSION}.")
    for key, value in entries.items():
        if key not in _KEYS:
            raise InputError(f"{path} has the unknown key '{key}'. The keys are: {', '.join(sorted(_KEYS))}.")
        is_valid, expected = _KEYS[key]
        if not is_valid(value):
            raise InputError(f"In {path}, '{key}' must be {expected}.")
    return Manifest(**entries)
