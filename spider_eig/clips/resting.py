"""When an object lies still, and how well each direction would serve as up for that.

Costs are rough negative log odds. Each is capped, since a sound clip can break any one expectation: an object may lean
in a bowl, or come down from a shelf, and neither need be recorded.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jaxtyping import Float

from spider_eig.clips.carried import Reading
from spider_eig.clips.clip import Clip, fingertips
from spider_eig.clips.hand_checks import some_frames
from spider_eig.clips.mend import runs
from spider_eig.clips.solid import Solid
from spider_eig.poses import pose_errors
from spider_eig.vectors import unit

Ups = Float[np.ndarray, "ups 3"]

_STILL_SECONDS, _STILL = 0.2, np.array([0.004, np.radians(3.5)])
_MOST_RESTS = 6
_HAND_AWAY = 0.025
_TILT_NOISE = np.radians(4)
_OBJECT_DIP, _HAND_DIP = 0.008, 0.012
# Along the fingers, towards the thumb and out of the back: the mean over recorded grasps.
_USUAL_UP_IN_HAND = np.array([-0.58, 0.76, 0.3])
_LEAVING = (0.03, 0.08)
_LEANS, _SLENDER_LEANS, _SINKS, SLIDES, _ROLLS = 5.0, 2.5, 4.5, 3.0, 1.5


@dataclass(frozen=True)
class RestingFrame:
    frame: int
    free: bool
    """Whether it is known to lie still without the hands' help."""
    leaving: tuple[int, ...]
    """Frames in which it is a few centimetres on its way from here, or to here."""


class Resting:
    """One object's rests, under one reading."""

    def __init__(self, clip: Clip, solid: Solid, reading: Reading) -> None:
        self._hands, self._solid, self._reading = list(clip.hands.values()), solid, reading
        self._sides, self._reach = list(clip.hands), reading.scale * solid.radius + 0.1
        self._path = reading.path(solid.centre)
        stretches = _still_stretches(np.hstack([self._path, reading.pose[:, 3:]]), clip.fps)
        stretches = sorted(stretches, key=lambda run: (run[0] > 0, run[0] - run[1]))[:_MOST_RESTS]
        # A clip may have been cut just as the object leaves the table, or just as it arrives.
        ends = [(end, end + 1) for end in (0, len(self._path) - 1) if not any(a <= end < b for a, b in stretches)]
        self.rests = [self._rest(*stretch) for stretch in (*stretches, *ends)]
        self._rotations = reading.placed(np.array([rest.frame for rest in self.rests]))[0]

    def _rest(self, start: int, stop: int) -> RestingFrame:
        frames = some_frames(np.arange(start, stop), 5)
        gaps, free = [], len(frames) > 1
        for hand in self._hands:
            gaps.append(self._gaps(hand, frames))
            travel = np.linalg.norm(fingertips(hand[frames] - hand[start]), axis=-1).mean(1).max()
            free &= max(gaps[-1].max(), travel) > _HAND_AWAY
        frame = int(frames[np.min(gaps, axis=0).argmax()])
        away = np.linalg.norm(self._path - self._path[frame], axis=1)
        leaving = [
            int(onward[np.argmax(away[onward] >= min(length, away[onward].max()))])
            for onward in (np.arange(frame, len(away)), np.arange(frame, -1, -1))
            for length in _LEAVING
            if away[onward].max() > 0.02
        ]
        # If it comes or goes with no hand near, then one that was not recorded may be holding it.
        if free and leaving:
            free = np.min([self._gaps(hand, np.array(leaving)) for hand in self._hands], axis=0).max() < 2 * _HAND_AWAY
        return RestingFrame(frame, bool(free), tuple(leaving))

    def _gaps(self, hand: Float[np.ndarray, "frames keypoints 3"], frames: np.ndarray) -> np.ndarray:
        distance = self._solid.nearest(self._reading.to_mesh(hand[frames], frames))[0]
        return np.asarray(self._reading.scale * np.abs(distance).min(1))

    def standing_ups(self) -> tuple[Ups, Float[np.ndarray, " ups"]]:
        """Each direction that would let it stand exactly as it is in its first rests, and the cost of that stance."""
        chosen = [index for index, rest in enumerate(self.rests) if rest.free][:2] or [0]
        stances = self._solid.firm_stances
        # Things mostly settle on a broad face. A curved side offers many stances, and one will always suit the motion.
        costs = _ROLLS * (1 - self._solid.rise_if_tipped(stances) / 0.03).clip(0, 1)
        return np.vstack([stances @ self._rotations[index].T for index in chosen]), np.tile(costs, len(chosen))

    def tilts(self, ups: Ups) -> Float[np.ndarray, "rests ups"]:
        """The angle from each rest to the nearest pose in which it could stand on a level table."""
        return np.arccos((self._solid.stances @ (ups @ self._rotations).swapaxes(1, 2)).max(1).clip(max=1))

    @cached_property
    def _swept(self) -> tuple[np.ndarray, np.ndarray]:
        """Points that the object has passed through, and points that hands have passed through near it."""
        frames = some_frames(np.arange(len(self._path)), 24)
        points = np.concatenate([hand[frames] for hand in self._hands], 1)
        near = np.linalg.norm(points - self._path[frames, None], axis=-1) < self._reach
        corners = self._reading.to_world(self._solid.corners, frames).reshape(-1, 3)
        return corners, np.vstack([points[near], self._path[:1]])

    def _bottoms(self, frames: list[int], ups: Ups) -> Float[np.ndarray, "frames ups"]:
        return (self._reading.to_world(self._solid.corners, np.array(frames)) @ ups.T).min(1)

    def first_table(self, ups: Ups) -> Float[np.ndarray, " ups"]:
        return self._bottoms([0], ups)[0]

    def costs(self, ups: Ups) -> tuple[Float[np.ndarray, "rests ups"], Float[np.ndarray, "rests ups"]]:
        """If each rest were on the table: the cost of what contradicts a table there, and the whole cost."""
        frames = [rest.frame for rest in self.rests]
        tables, tilts = self._bottoms(frames, ups), self.tilts(ups)
        leaning = np.minimum(0.5 * (tilts / _TILT_NOISE) ** 2, _SLENDER_LEANS if self._solid.is_slender else _LEANS)
        lowest, lowest_hand = ((points @ ups.T).min(0) for points in self._swept)
        depths = ((tables - lowest) / _OBJECT_DIP - 1).clip(0, 3) + ((tables - lowest_hand) / _HAND_DIP - 1).clip(0, 3)
        against = leaning + np.minimum(depths, _SINKS)
        # Things more often lie than stand on end.
        heights = self._path[frames] @ ups.T - tables
        total = against + 0.5 * np.log((heights / self._reading.scale + 0.005) / (self._solid.thickness / 2 + 0.005))
        free = np.array([rest.free for rest in self.rests])
        leaving = self.leaving_costs(ups)
        total += leaving[free].mean(0) if free.any() else leaving
        for index in range(len(frames)):
            uneven = unevenness(tables - tables[index])
            others = np.minimum(leaning + uneven, 2)[free & (np.arange(len(frames)) != index)]
            total[index] += others.sum(0) / np.sqrt(max(1, len(others))) + (0 if free[index] else 1)
        return against, total

    def leaving_costs(self, ups: Ups) -> Float[np.ndarray, "rests ups"]:
        """An object leaves whatever it rests on upwards, give or take a good deal, or slides along it."""
        costs = np.full((len(self.rests), len(ups)), SLIDES)
        for index, rest in enumerate(self.rests):
            if frames := list(rest.leaving):
                angles = np.arccos((unit(self._path[frames] - self._path[rest.frame]) @ ups.T).clip(-1, 1))
                lifted = 1.2 * np.log1p((angles / np.radians(6)) ** 2)
                bottoms = self._bottoms([rest.frame, *frames], ups)
                level = np.abs(bottoms[1:] - bottoms[0]) < 0.004
                costs[index] = np.where(level, np.minimum(lifted, SLIDES), lifted).mean(0)
        return costs

    def posture_cost(self, ups: Ups) -> Float[np.ndarray, " ups"]:
        """A hand at work mostly has its thumb's side or its back uppermost, and its fingers lower than its wrist."""
        frames, usual = some_frames(np.arange(len(self._path)), 24), []
        for side, hand in zip(self._sides, self._hands, strict=True):
            tips = fingertips(hand[frames])
            along = unit(tips[:, 1:].mean(1) - hand[frames, 0])
            back = unit(np.cross(along, tips[:, 1] - tips[:, 4]))
            axes = np.stack([along, np.cross(back, along), back if side == "right" else -back], -1)
            near = np.linalg.norm(tips.mean(1) - self._path[frames], axis=1) < self._reach
            usual += list(axes[near] @ _USUAL_UP_IN_HAND)
        return 4 * (0.4 - ups @ np.mean(usual, axis=0)).clip(min=0) if usual else np.zeros(len(ups))


def unevenness(heights: np.ndarray) -> np.ndarray:
    """The cost of resting this far above or below the table."""
    return (np.abs(heights) / _OBJECT_DIP - 1).clip(min=0)


def _still_stretches(pose: Float[np.ndarray, "frames 7"], fps: float) -> list[tuple[int, int]]:
    lag = min(max(1, round(_STILL_SECONDS * fps)), len(pose) - 1)
    # A noisy tracker never holds quite still.
    jitter = np.quantile(pose_errors(pose[1:], pose[:-1], np.zeros(3)), 0.1, axis=0)
    still = (pose_errors(pose[lag:], pose[:-lag], np.zeros(3)) < _STILL + 2 * jitter).all(1)
    return [(start, stop + lag) for start, stop in runs(still)]
