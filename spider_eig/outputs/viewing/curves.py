"""The viewer's plots of the objects' errors.

They are SVG, which the browser fits to any width. viser's own plots lose their axes if data come during a resize.
"""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from spider_eig.scenes.success import FOLLOWS, TIGHT


class Quantity(NamedTuple):
    name: str
    unit: str
    scale: float
    """From metres or radians."""
    solved: float
    """The bound on its mean, in metres or radians; likewise the next."""
    tight: float


QUANTITIES = (
    Quantity("Position error", "cm", 100.0, FOLLOWS[0], TIGHT[0]),
    Quantity("Rotation error", "degrees", 180 / np.pi, FOLLOWS[1], TIGHT[1]),
)
_STROKES = ("#e8820c", "#2b7bd6", "#9c36b5", "#0c8599")
_SOLVED, _TIGHT, _FAILURE, _GRID = "#495057", "#2f9e44", "#e03131", "#e9ecef"
_MOST_POINTS = 400
"""The whole plot is sent again with each frame."""


class Curve:
    """One error of every object over time, with its value now, its bounds, and the moment of the failure."""

    def __init__(
        self,
        quantity: Quantity,
        times: Float[np.ndarray, " frames"],
        errors: Float[np.ndarray, "frames objects"],
        failure_time: float | None,
    ) -> None:
        self._quantity, self._times, self._values = quantity, times, quantity.scale * errors
        solved, tight = quantity.scale * quantity.solved, quantity.scale * quantity.tight
        self._top = 1.1 * float(np.max(self._values, initial=solved, where=np.isfinite(self._values)))
        shapes = [*self._grid(), self._level(solved, _SOLVED, "6 4"), self._level(tight, _TIGHT, "2 3"), self._lines()]
        key = [
            _coloured(f"- - solved needs a mean under {solved:.0f}", _SOLVED),
            _coloured(f"··· tight: {tight:.0f}", _TIGHT),
        ]
        if failure_time is not None:
            shapes.append(self._moment(failure_time, _FAILURE, 2))
            key.append(_coloured(f"| fails at {failure_time:z.1f} s", _FAILURE))
        self._shapes, self._key = "".join(shapes), " &nbsp; ".join(key)

    def html(self, frame: int) -> str:
        values = self._values[frame]
        named = [f"object {index}: " * (len(values) > 1) + f"{value:.1f}" for index, value in enumerate(values)]
        now = ", ".join(_coloured(text, _stroke(index)) for index, text in enumerate(named))
        played = f'<rect width="{self._x(self._times[frame]):.2f}%" height="100%" opacity="0.07"/>'
        return (
            f'<div style="padding: 4px 12px; font-size: 14px">{self._quantity.name}: <b>{now}</b> {self._quantity.unit}'
            f'<div style="font-size: 12px">{self._key}</div><div style="padding: 8px 8px 14px 28px">'
            f'<svg role="img" aria-label="{self._quantity.name}" width="100%" height="84" overflow="visible" '
            f'font-size="11" fill="#555">{played}{self._shapes}</svg></div></div>'
        )

    def _x(self, time: float) -> float:
        """In percent of the plot, as is the next."""
        return float(np.interp(time, self._times[[0, -1]], [0, 100]))

    def _y(self, value: float) -> float:
        return 100 * (1 - value / self._top)

    def _level(self, value: float, colour: str, dashes: str = "none") -> str:
        y = f"{self._y(value):.2f}%"
        return f'<line x2="100%" y1="{y}" y2="{y}" stroke="{colour}" stroke-dasharray="{dashes}"/>'

    def _moment(self, time: float, colour: str, width: int = 1) -> str:
        x = f"{self._x(time):.2f}%"
        return f'<line x1="{x}" x2="{x}" y2="100%" stroke="{colour}" stroke-width="{width}"/>'

    def _grid(self) -> list[str]:
        shapes = []
        for value in _ticks(0, self._top, 4):
            label = f'<text x="-5" y="{self._y(value):.2f}%" dy="4" text-anchor="end">{value:g}</text>'
            shapes += [self._level(value, _GRID), label]
        for time in _ticks(self._times[0], self._times[-1], 7):
            label = f'<text x="{self._x(time):.2f}%" y="100%" dy="14" text-anchor="middle">{time:zg} s</text>'
            shapes += [self._moment(time, _GRID), label]
        return shapes

    def _lines(self) -> str:
        """A long result is thinned, and keeps its peaks."""
        starts, lines = np.arange(0, len(self._times), -(-len(self._times) // _MOST_POINTS)), []
        for index, values in enumerate(np.maximum.reduceat(self._values, starts).T):
            places = zip(map(self._x, self._times[starts]), map(self._y, values), strict=True)
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places if np.isfinite(y))
            lines.append(f'<polyline points="{points}" stroke="{_stroke(index)}" vector-effect="non-scaling-stroke"/>')
        return (
            f'<svg viewBox="0 0 100 100" preserveAspectRatio="none" fill="none" stroke-width="2">{"".join(lines)}</svg>'
        )


def _ticks(low: float, high: float, most: int) -> np.ndarray:
    """Round numbers between the two."""
    least = max(high - low, 1e-3) / most
    step = next(step for step in 10 ** np.floor(np.log10(least)) * np.array([1, 2, 5, 10]) if step >= least)
    return step * np.arange(np.ceil(low / step), np.floor(high / step) + 1)


def _stroke(index: int) -> str:
    return _STROKES[index % len(_STROKES)]


def _coloured(text: str, colour: str) -> str:
    return f'<span style="color: {colour}; white-space: nowrap">{text}</span>'
