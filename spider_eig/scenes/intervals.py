"""Contact intervals: when which hand has which object, read from the recording."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.scenes.motion import Motion, smooth, steps
from spider_eig.scenes.objects import Object

NEAR = 0.025
_MOVED, _STILL = 0.012, 0.004
_AIRBORNE = 0.02


class ContactInterval(NamedTuple):
    """One hand moves or holds up one object, from a step until another."""

    hand: int
    object: int
    start: int
    end: int
    from_outset: bool = False
    """Nothing else supports the object, so the simulation begins with it in the hand."""

    def delayed(self, count: int) -> "ContactInterval":
        return self._replace(start=0 if self.from_outset else self.start + count, end=self.end + count)


def find_intervals(
    objects: Sequence[Object],
    motions: Sequence[Motion],
    keypoints: Sequence[Float[np.ndarray, "steps keypoints 3"]],
    grip_gaps: Float[np.ndarray, "steps hands objects"],
    table: float,
    in_hand: Container[int],
) -> tuple[ContactInterval, ...]:
    """In order of their starts. One hand's never overlap. A grip's gap is that of its second nearest fingertip."""
    intervals, rows = [], np.arange(len(grip_gaps))
    for index, (part, recorded) in enumerate(zip(objects, motions, strict=True)):
        motion, gaps = part.uncentred(part.centred(recorded).smoothed(3)), grip_gaps[..., index].T
        before, after = (motion.take(np.clip(rows + shift, 0, rows[-1])) for shift in (-15, 15))
        lifted = motion.lowest(part.corners) > table + _AIRBORNE
        airborne = lifted & (part.displacement(motion, motion.take([0])) > _AIRBORNE)
        if index in in_hand:
            airborne[: max(1, int(np.argmax(airborne | ~lifted)))] = True
        busy = airborne | (part.displacement(before, after) > _MOVED)
        for hand, gap in enumerate(gaps):
            # Whatever moves or floats is the nearest hand's doing, however poor the tracking.
            contact = (gap < NEAR) | (busy & (gap == gaps.min(0)))
            for first, last in _regrasps(_spans(contact, steps(0.25)), busy, motion.inverse().apply(keypoints[hand])):
                span = rows[first : last + 1]
                firm = span[gap[span] < np.median(gap[span]) + _STILL]
                start = firm[0] if airborne[first] else _departure(part, recorded, span)
                end = firm[-1] if airborne[last] and last < rows[-1] else _departure(part, recorded, span[::-1])
                if busy[last] and last == rows[-1]:
                    end = last
                if start is not None and end is not None and end - start >= steps(0.1):
                    outset = index in in_hand and bool(first == 0)
                    intervals.append(ContactInterval(hand, index, 0 if outset else int(start), int(end), outset))
    return _one_at_a_time(intervals)


def _spans(mask: Bool[np.ndarray, " steps"], bridge: int) -> list[tuple[int, int]]:
    """The first and last row of each run, joined across short gaps."""
    rows = np.flatnonzero(mask)
    return [(run[0], run[-1]) for run in np.split(rows, np.flatnonzero(np.diff(rows) > bridge) + 1) if len(run)]


def _regrasps(
    spans: list[tuple[int, int]], busy: Bool[np.ndarray, " steps"], relative: Float[np.ndarray, "steps keypoints 3"]
) -> list[tuple[int, int]]:
    """Split spans where the object stands still while the hand takes another grip without leaving."""
    pieces = []
    for first, last in spans:
        for rest, resume in _spans(~busy, 1):
            shifted = np.linalg.norm(relative[resume] - relative[rest], axis=-1).mean() > 0.03
            if first < rest and resume < last and resume - rest > steps(0.4) and shifted:
                pieces.append((first, (rest + resume) // 2))
                first = (rest + resume) // 2
        pieces.append((first, last))
    return pieces


def _departure(part: Object, motion: Motion, rows: np.ndarray) -> int | None:
    """The last of the rows at which the object is still where the first has it; None if it never leaves."""
    away = smooth(part.displacement(motion.take(rows), motion.take(rows[:1])), 2)
    if away.max() < _MOVED:
        return None
    still = np.flatnonzero(away[: np.argmax(away >= _MOVED)] < _STILL)
    return int(rows[still[-1] if len(still) else 0])


def _one_at_a_time(intervals: list[ContactInterval]) -> tuple[ContactInterval, ...]:
    """Of one hand's overlapping intervals the longest stays: the rest are objects that it brushes or carries along."""
    kept: list[ContactInterval] = []
    for one in sorted(intervals, key=lambda one: one.start - one.end):
        if not any(other.hand == one.hand and other.start < one.end and one.start < other.end for other in kept):
            kept.append(one)
    return tuple(sorted(kept, key=lambda one: one.start))
