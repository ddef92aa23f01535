"""One hand's or object's samples in order of time, and the choice among several by name."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

import numpy as np

from spider_eig.clips.clock import MAX_GAP_SECONDS, Times
from spider_eig.clips.fixes import METRES_PER_UNIT
from spider_eig.clips.importers.tables.bodies import Body
from spider_eig.clips.importers.tables.names import PLAIN, Words, words
from spider_eig.errors import InputError

_MOST_REPEATED = 0.2


@dataclass(frozen=True, eq=False)
class CapturedTrack:
    """Tracked samples only. Lengths are in metres."""

    title: str
    times: Times
    values: np.ndarray
    counted: bool
    """Whether its times rest on --fps."""
    settled: frozenset[str] = frozenset()
    """The options that its header makes needless."""


class Named(Protocol):
    @property
    def name(self) -> Words: ...
    @property
    def file(self) -> Path: ...


Thing = TypeVar("Thing", bound=Named)


def title(thing: Named) -> str:
    name = " ".join(thing.name).replace("@", "")
    return f"'{name}' in {thing.file.name}" if name else thing.file.name


def matching(things: Sequence[Thing], text: str) -> list[Thing]:
    """Those of that very name, or else those whose name or file's name has all its words."""
    wanted = tuple(word for word in words(text) if word not in PLAIN)
    exact = [thing for thing in things if thing.file.name == text or (wanted and thing.name == wanted)]
    own = [{word.lstrip("@") for word in (*thing.name, *words(thing.file.name))} for thing in things]
    return exact or [thing for thing, has in zip(things, own, strict=True) if wanted and set(wanted) <= has]


def choose(things: Sequence[Thing], texts: Sequence[str], option: str) -> list[Thing]:
    chosen: list[Thing] = []
    for text in texts:
        if len(found := matching(things, text)) != 1 or found[0] in chosen:
            raise InputError(
                f"{option} {text!r} must match exactly one, and another for each name, of: {listing(things)}."
            )
        chosen += found
    return chosen


def listing(things: Sequence[Named]) -> str:
    return ", ".join(map(title, things[:12])) + (", ..." if len(things) > 12 else "")


@contextmanager
def about(file: Path) -> Iterator[None]:
    """Say which file an error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def read_track(pieces: Sequence[Body], label: str, read: Callable[[Body], np.ndarray], unit: str) -> CapturedTrack:
    """`read` gives rows that start with a position, and NaN where untracked. `unit` counts unless a header has one."""
    times, values, counted, stated = [], [], False, False
    for body in pieces:
        own = read(body)
        if (tracked := np.isfinite(own).all(1)).any():
            seconds, counted = body.anchor.clock.seconds(body.anchor.rows)
            stated = body.anchor.unit in METRES_PER_UNIT
            own[:, :3] *= METRES_PER_UNIT[str(body.anchor.unit) if stated else unit]
            tracked &= np.isfinite(seconds)
            order = _time_order(seconds[tracked], label)
            times.append(seconds[tracked][order])
            values.append(own[tracked][order])
    if sum(map(len, times)) < 2:
        raise InputError(f"{label} is tracked in fewer than 2 rows.")
    all_times, all_values = np.concatenate(times), np.concatenate(values)
    distinct, first, which = np.unique(all_times, return_index=True, return_inverse=True)
    if (all_values != all_values[first[which]]).any(1).mean() > _MOST_REPEATED:
        raise InputError(
            f"{label} has {len(all_times)} rows at only {len(distinct)} times. If the rows are of several things, give "
            "the column that tells them apart the name `label`, with --rename OLD=label. If the clock is too coarse, "
            "as after a spreadsheet has rounded it, pass --rates."
        )
    return CapturedTrack(label, distinct, all_values[first], counted, frozenset(["--units"] if stated else []))


def _time_order(times: Times, label: str) -> slice:
    """Rows may run backwards or arrive a little late, but a clock that starts again marks another take."""
    order = slice(None, None, -1 if np.median(np.diff(times, prepend=times[:1])) < 0 else 1) if len(times) else slice(0)
    steps = np.diff(times[order])
    if (steps < -MAX_GAP_SECONDS).any():
        raise InputError(
            f"The clock of {label} goes back by {-steps.min():.3g} s after {steps.argmin() + 1} of its samples. "
            "Keep one take in a file, and sort it by time."
        )
    return order
