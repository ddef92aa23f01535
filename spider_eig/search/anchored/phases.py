"""The timetable of a contact interval: reach, approach, close, carry, open, retreat, and rejoin the human's path."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from spider_eig.scenes.intervals import ContactInterval
from spider_eig.scenes.motion import ease, glide, steps
from spider_eig.scenes.resting import TIPPING_SECONDS
from spider_eig.scenes.robot import Robot
from spider_eig.scenes.task import Task
from spider_eig.search.anchored.config import AnchoredConfig

_CLOSING_RADIANS = 0.55
"""About how far a motor turns from the open hand to the squeeze. Slow motors get the time for it."""


class Phases(NamedTuple):
    """The step at which each phase begins. Those after `carry` may lie beyond the clip's end."""

    interval: ContactInterval
    robot: Robot
    reach: int
    approach: int
    close: int
    carry: int
    open: int
    retreat: int
    rejoin: int
    done: int

    def presence(self, rows: np.ndarray) -> Float[np.ndarray, " steps"]:
        """How far the hand has left the human's path for the object."""
        return glide(rows, self.reach, self.approach) - glide(rows, self.rejoin, self.done)

    def nearness(self, rows: np.ndarray) -> Float[np.ndarray, " steps"]:
        """From 0 at the far ends of the approach and the retreat, to 1 at the grasp."""
        return ease(rows, self.approach, self.close) - ease(rows, self.retreat, self.rejoin)

    def closure(self, rows: np.ndarray) -> Float[np.ndarray, " steps"]:
        """From 0 for the open hand to 1 for fingers that touch."""
        return self._gripping(rows, (0, 0.55), (0.3, 1))

    def pressure(self, rows: np.ndarray) -> Float[np.ndarray, " steps"]:
        """How much of the squeeze acts."""
        return self._gripping(rows, (0.35, 0.9), (0, 0.5))

    def _gripping(self, rows: np.ndarray, closing: tuple[float, float], opening: tuple[float, float]) -> np.ndarray:
        rise = ease(rows, *(self.close + share * (self.carry - self.close) for share in closing))
        return rise - ease(rows, *(self.open + share * (self.retreat - self.open) for share in opening))


def _durations(robot: Robot, config: AnchoredConfig) -> tuple[np.ndarray, np.ndarray]:
    turning = _CLOSING_RADIANS / robot.hand.speed_limits.min()
    durations = np.maximum(config.durations, turning * np.array([1, 0, 1, 1, 0]))
    return durations[:3], np.r_[durations[3:], config.durations[0]]


def lead_in(task: Task, config: AnchoredConfig) -> int:
    """The steps that must come before the clip, for objects to lie still and each hand to reach its first object."""
    settling = 2 + steps(TIPPING_SECONDS) * bool(task.scene.rest.tipping)
    arriving = [settling + steps(_durations(robot, config)[0].sum()) for robot in task.scene.robots]
    return max([0, *(arriving[one.hand] - one.start for one in task.reference.intervals if not one.from_outset)])


def timetable(task: Task, config: AnchoredConfig, interval: ContactInterval) -> Phases:
    """Two intervals that follow closely share out the time between them."""
    robot, start, end = task.scene.robots[interval.hand], interval.start, interval.end
    arriving, leaving = _durations(robot, config)
    own = [one for one in task.reference.intervals if one.hand == interval.hand]
    needed = steps(arriving.sum() + leaving.sum()) + 1
    before = min([needed, *(start - one.end for one in own if one.end <= start)]) / needed * (not interval.from_outset)
    after = min([needed, *(one.start - end for one in own if one.start >= end)]) / needed
    close, approach, reach = (start - steps(before * seconds) for seconds in np.cumsum(arriving[::-1]))
    retreat, rejoin, done = (end + steps(after * seconds) for seconds in np.cumsum(leaving))
    return Phases(interval, robot, reach, approach, close, start, end, retreat, rejoin, done)


def segment_phases(task: Task, config: AnchoredConfig) -> list[tuple[Phases, ...]]:
    """In order. Hands that have one object within 1.5 s of each other, as in a hand-over, share a segment."""
    groups: list[list[Phases]] = []
    for new in task.reference.intervals:
        sharing = (
            group
            for group in groups
            for old, *_ in group
            if old.object == new.object and old.hand != new.hand and new.start - old.end < steps(1.5)
        )
        if not (group := next(sharing, [])):
            groups.append(group)
        group.append(timetable(task, config, new))
    return sorted(map(tuple, groups), key=lambda group: min(phases.reach for phases in group))
