"""When which hand has which object, read from the recording."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.anatomy import Side
from spider_eig.clips.clip import fingertips
from spider_eig.scenes.motion import smooth, steps
from spider_eig.scenes.objects import Body

NEAR = 0.025
_MOVED, _STILL = 0.012, 0.004
_AIRBORNE = 0.02


@dataclass(frozen=True)
class Hold:
    """One hand answers for one object, from a step until another."""

    side: Side
    body: int
    start: int
    end: int
    from_outset: bool = False
    """Nothing else supports the object, so the simulation begins with it in the hand."""

    def delayed(self, count: int) -> "Hold":
        return replace(self, start=0 if self.from_outset else self.start + count, end=self.end + count)


def finger_gaps(body: Body, keypoints: Float[np.ndarray, "steps keypoints 3"]) -> Float[np.ndarray, " steps"]:
    """How far the second nearest fingertip is from the surface."""
    return smooth(np.sort(body.field(body.motion)(fingertips(keypoints))[0], axis=1)[:, 1], 3)


def find_holds(
    bodies: Sequence[Body], hands: Mapping[Side, np.ndarray], table: float, in_hand: Container[int]
) -> list[Hold]:
    """In order of their starts. One hand's holds never overlap."""
    holds = []
    for index, body in enumerate(bodies):
        motion = body.uncentred(body.centred(body.motion).smoothed(3))
        rows = np.arange(len(motion.position))
        before, after = (motion.take(np.clip(rows + shift, 0, rows[-1])) for shift in (-15, 15))
        lifted = motion.lowest(body.corners) > table + _AIRBORNE
        airborne = lifted & (body.displacement(motion, motion.take([0])) > _AIRBORNE)
        if index in in_hand:
            airborne[: max(1, int(np.argmax(airborne | ~lifted)))] = True
        busy = airborne | (body.displacement(before, after) > _MOVED)
        gaps = np.array([finger_gaps(body, keypoints) for keypoints in hands.values()])
        for gap, (side, keypoints) in zip(gaps, hands.items(), strict=True):
            # Whatever moves or floats is the nearest hand's doing, however poor the tracking.
            contact = (gap < NEAR) | (busy & (gap == gaps.min(0)))
            relative = motion.inverse().apply(keypoints)
            for first, last in _regrasps(_spans(contact, steps(0.25)), busy, relative):
                firm = first + np.flatnonzero(gap[first : last + 1] < np.median(gap[first : last + 1]) + _STILL)
                start = firm[0] if airborne[first] else _departure(body, rows[first : last + 1])
                end = firm[-1] if airborne[last] and last < rows[-1] else _departure(body, rows[first : last + 1][::-1])
                if busy[last] and last == rows[-1]:
                    end = last
                if start is not None and end is not None and end - start >= steps(0.1):
                    outset = index in in_hand and bool(first == 0)
                    holds.append(Hold(side, index, 0 if outset else int(start), int(end), outset))
    return _one_at_a_time(holds)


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


def _departure(body: Body, rows: np.ndarray) -> int | None:
    """The last of the rows at which the object is still where the first has it; None if it never leaves."""
    away = smooth(body.displacement(body.motion.take(rows), body.motion.take(rows[:1])), 2)
    if away.max() < _MOVED:
        return None
    still = np.flatnonzero(away[: np.argmax(away >= _MOVED)] < _STILL)
    return int(rows[still[-1] if len(still) else 0])


def _one_at_a_time(holds: list[Hold]) -> list[Hold]:
    """Of one hand's overlapping holds the longest stays: the rest are objects that it brushes or carries along."""
    kept: list[Hold] = []
    for hold in sorted(holds, key=lambda hold: hold.start - hold.end):
        if not any(other.side == hold.side and other.start < hold.end and hold.start < other.end for other in kept):
            kept.append(hold)
    return sorted(kept, key=lambda hold: hold.start)


def _together(earlier: Hold, later: Hold) -> bool:
    """The second hand sets out before the first is done with the object."""
    return earlier.body == later.body and earlier.side != later.side and later.start - earlier.end < steps(1.5)


def group_holds(holds: Sequence[Hold]) -> list[tuple[Hold, ...]]:
    """Two hands' holds on one object, as in a two-handed lift or a hand-over, are searched together."""
    groups: list[list[Hold]] = []
    for hold in holds:
        shared = [group for group in groups if any(_together(other, hold) for other in group)]
        if shared:
            shared[0].append(hold)
        else:
            groups.append([hold])
    return [tuple(group) for group in groups]
