"""The timetable of a hold: reach, enter, close, carry, open, leave, and rejoin the human's path."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from spider_eig.hands.hand import Hand
from spider_eig.scenes.holds import Hold
from spider_eig.scenes.motion import ease, glide, steps
from spider_eig.scenes.resting import TIPPING_SECONDS
from spider_eig.scenes.scene import Scene

_REACH, _ENTER, _CLOSE, _OPEN, _LEAVE = 0.7, 0.25, 0.35, 0.25, 0.3
_CLOSING_RADIANS = 0.55
"""About how far a motor turns from the open hand to the squeeze. Slow motors get the time for it."""


@dataclass(frozen=True)
class Phases:
    """The step at which each phase begins. Those after `carry` may lie beyond the clip's end."""

    hold: Hold
    reach: int
    enter: int
    close: int
    carry: int
    open: int
    leave: int
    rejoin: int
    done: int

    def presence(self, rows: np.ndarray) -> Float[np.ndarray, " steps"]:
        """How far the hand has left the human's path for the object."""
        return glide(rows, self.reach, self.enter) - glide(rows, self.rejoin, self.done)

    def nearness(self, rows: np.ndarray) -> Float[np.ndarray, " steps"]:
        """From 0 at the ends of the ways in and out, to 1 at the grasp."""
        return ease(rows, self.enter, self.close) - ease(rows, self.leave, self.rejoin)

    def closure(self, rows: np.ndarray) -> Float[np.ndarray, " steps"]:
        """From 0 for the open hand to 1 for fingers that touch."""
        return ease(rows, self.close, self._closing(0.55)) - ease(rows, self._opening(0.3), self.leave)

    def pressure(self, rows: np.ndarray) -> Float[np.ndarray, " steps"]:
        """How much of the squeeze acts."""
        return ease(rows, self._closing(0.35), self._closing(0.9)) - ease(rows, self.open, self._opening(0.5))

    def _closing(self, share: float) -> float:
        return self.close + share * (self.carry - self.close)

    def _opening(self, share: float) -> float:
        return self.open + share * (self.leave - self.open)


def _durations(hand: Hand) -> tuple[np.ndarray, np.ndarray]:
    turning = _CLOSING_RADIANS / hand.speed_limits.min()
    arriving = np.array([max(_REACH, turning), _ENTER, max(_CLOSE, turning)])
    return arriving, np.array([max(_OPEN, turning), _LEAVE, _REACH])


def lead_in(scene: Scene) -> int:
    """The steps that must come before the clip, for objects to lie still and each hand to reach its first hold."""
    needed = [
        steps(_durations(scene.arm(hold.side).hand)[0].sum())
        + 2
        + steps(TIPPING_SECONDS) * bool(scene.tipping)
        - hold.start
        for hold in scene.holds
        if not hold.from_outset
    ]
    return max([0, *needed])


def timetable(scene: Scene, hold: Hold) -> Phases:
    """Two holds that follow closely share out the time between them."""
    arriving, leaving = _durations(scene.arm(hold.side).hand)
    own = [other for other in scene.holds if other.side == hold.side]
    needed = steps(arriving.sum() + leaving.sum()) + 1
    before = min([needed, *(hold.start - other.end for other in own if other.end <= hold.start)]) / needed
    after = min([needed, *(other.start - hold.end for other in own if other.start >= hold.end)]) / needed
    close, enter, reach = (
        hold.start - steps(before * seconds) * (not hold.from_outset) for seconds in np.cumsum(arriving[::-1])
    )
    leave, rejoin, done = (hold.end + steps(after * seconds) for seconds in np.cumsum(leaving))
    return Phases(hold, reach, enter, close, hold.start, hold.end, leave, rejoin, done)
