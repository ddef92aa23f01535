"""A table's clocks: seconds or smaller units, dates, frame numbers, or just the order of its rows."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

import numpy as np
from jaxtyping import Float, Int

from spider_eig.clips.arrays import frame_rate
from spider_eig.clips.clock import usual_step
from spider_eig.clips.importers.tables.columns import Column, Table, not_a_number
from spider_eig.clips.importers.tables.names import Words, split_unit
from spider_eig.errors import InputError

_TICKS = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}
_TIME_WORDS = {"t", "ts", "time", "timestamp", "stamp", "datetime", "elapsed", "timecode"}
_COUNT_WORDS = {"id", "index", "number", "num", "no", "nr", "count"}
# Rates in Hz. They span less than the factor between two units, so at most one unit fits.
_SLOWEST, _FASTEST = 2.5, 2000


@dataclass(frozen=True)
class Timing:
    """What the options say of one file's clocks."""

    fps: float | None
    rate: float | None
    """In place of the file's times, unlike `fps`."""
    unit: str | None
    offset: float
    from_zero: bool


@dataclass(frozen=True, eq=False)
class Clock:
    column: Column | None
    """None counts the rows."""
    name: Words
    counts_frames: bool
    unit: str | None
    stated_rate: float | None
    timing: Timing

    @cached_property
    def ticks(self) -> Float[np.ndarray, " rows"]:
        assert self.column is not None
        if not self.column.is_text:
            return self.column.values
        if not any(":" in text for text in self.column.values):
            raise not_a_number(self.column)
        seconds = {"": np.nan}
        for row, text in enumerate(self.column.values, 1):
            try:
                seconds[text] = seconds[text] if text in seconds else _seconds(text)
            except ValueError:
                raise InputError(
                    f"The column {self.title} has {text[:40]!r} in data row {row}. "
                    "A time is a number, an ISO 8601 date or HH:MM:SS.fff."
                ) from None
        return np.array([seconds[text] for text in self.column.values])

    def seconds(self, rows: Int[np.ndarray, " samples"]) -> tuple[Float[np.ndarray, " samples"], bool]:
        """The times of the rows that belong to one thing, and whether they rest on `fps` alone."""
        rate = self.timing.rate or self.stated_rate or self.timing.fps
        if self.column is None or (self.timing.rate and not self.counts_frames):
            ticks, first = np.arange(len(rows), dtype=float), 0.0
        else:
            ticks, first = self.ticks[rows], np.nanmin(self.ticks, initial=np.inf)
        distinct = np.unique(ticks[np.isfinite(ticks)])
        if len(distinct) < 2:
            raise InputError(f"Its clock {self.title} does not advance. For evenly spaced rows, pass --rates.")
        step, unit = usual_step(distinct), self.unit or self.timing.unit
        if counted := bool(self.counts_frames or self.timing.rate or (step == 1 and unit is None)):
            if not rate:
                raise InputError(
                    f"{f'{self.title} counts frames' if self.column else 'It has no clock'}. Pass its rate with --fps."
                )
            per_second = frame_rate(rate)
        else:
            per_second = _TICKS[unit] if unit else self._fitting_ticks(step)
        times = (ticks - first * self.timing.from_zero) / per_second + self.timing.offset
        return times, counted and not (self.timing.rate or self.stated_rate)

    @property
    def title(self) -> str:
        return repr(self.column.name.lstrip(".")) if self.column else "of rows"

    def _fitting_ticks(self, step: float) -> float:
        for ticks in _TICKS.values():
            if _SLOWEST < ticks / step <= _FASTEST:
                return ticks
        raise InputError(f"Its clock {self.title} advances by {step:.4g} a row. Say in what, with --time-unit.")


def find_clocks(table: Table, timing: Timing) -> list[Clock]:
    """In the order of the columns. Durations and counters that do not run one way are no clocks, if another does."""
    clocks = []
    for column in table.columns:
        name, unit = split_unit(column.name)
        if not name or name[-1].isdecimal() or name[-1] in ("x", "y", "z", "w"):
            continue
        if _TIME_WORDS & set(name) or (len(name) == 1 and name[0] in ("sec", "secs", "seconds", "ms", "millis")):
            unit = "s" if column.is_text else unit if unit in _TICKS else None
            clocks.append(Clock(column, name, False, unit, table.rate, timing))
        elif not column.is_text and _counts_frames(name):
            clocks.append(Clock(column, name, True, None, table.rate, timing))
    clocks = _joined_stamps(clocks)
    if timing.rate:
        clocks = [clock for clock in clocks if clock.counts_frames]
    return (
        [clock for clock in clocks if _runs_one_way(clock)]
        or clocks
        or [Clock(None, (), True, None, table.rate, timing)]
    )


def clock_of(name: Words, place: int, clocks: list[Clock], table: Table) -> Clock:
    """Times before frame numbers; then the clock named most like the column; then a sensor's stamp before the time at
    which it arrived; then the nearest to the left."""

    def fit(clock: Clock) -> tuple:
        before = [index for index, column in enumerate(table.columns[:place]) if column is clock.column]
        return (
            not clock.counts_frames,
            len(set(clock.name) & set(name) - _TIME_WORDS),
            "stamp" in clock.name,
            "row" not in clock.name,
            before,
        )

    return max(clocks, key=fit) if len(clocks) > 1 else clocks[0]


def _counts_frames(name: Words) -> bool:
    counted = [word for word in name if word not in _COUNT_WORDS]
    # Vicon's Sub Frame counts within a frame.
    return counted[-1:] in (["frame"], ["row"]) and "sub" not in name


def _joined_stamps(clocks: list[Clock]) -> list[Clock]:
    """ROS writes a time as whole seconds and their nanoseconds."""
    for whole in clocks:
        for part in clocks:
            if (whole.unit, part.unit, whole.name) == ("s", "ns", part.name) and not (part.ticks >= 1e9).any():
                assert whole.column is not None
                joined = replace(whole, column=Column(whole.column.name, whole.ticks + part.ticks / 1e9))
                return _joined_stamps([joined if each is whole else each for each in clocks if each is not part])
    return clocks


def _runs_one_way(clock: Clock) -> bool:
    try:
        steps = np.diff(clock.ticks[np.isfinite(clock.ticks)])
    except InputError:
        return False
    return bool(max((steps > 0).sum(), (steps < 0).sum()) > 0.7 * np.count_nonzero(steps))


def _seconds(text: str) -> float:
    if 1 <= text.count(":") <= 2 and "-" not in text and "/" not in text:
        return sum(float(part) * 60**power for power, part in enumerate(reversed(text.replace(",", ".").split(":"))))
    moment = datetime.fromisoformat(text.replace("/", "-"))
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
