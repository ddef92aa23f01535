"""How well the hands fit an object while it moves, for any way of reading its poses and mesh."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from jaxtyping import Float, Int
from trimesh.transformations import quaternion_matrix

from spider_eig.clips.clip import Clip, fingertips
from spider_eig.clips.hand_checks import some_frames
from spider_eig.clips.solid import Solid
from spider_eig.poses import has_moved, locate, pose_errors

_FRAMES = 8
# Turning counts as motion of a point this far from the axis.
_GRIP_RADIUS = 0.03
_SLIP_SECONDS = 0.5
_FLESH = 0.008
# A misfit is a weighted sum of the logarithms of the five measures, each plus its noise.
_NOISE = np.array([0.003, 0.003, 0.003, 0.003, 0.03])
# From a logistic regression of planted faults against their sound clips, so that a difference is in log odds.
_WEIGHTS = np.array([6.0, 6.0, 2.0, 4.5, 1.5])


def as_misfit(measures: Float[np.ndarray, "*batch 5"]) -> Float[np.ndarray, "*batch"]:
    return np.asarray(np.log1p(measures / _NOISE) @ _WEIGHTS)


@dataclass(frozen=True, eq=False)
class Reading:
    """A way to read one object: its poses, and how its mesh is scaled, then turned, then shifted into their frame."""

    pose: Float[np.ndarray, "frames 7"]
    turn: Float[np.ndarray, "3 3"] = field(default_factory=lambda: np.eye(3))
    shift: Float[np.ndarray, " 3"] = field(default_factory=lambda: np.zeros(3))
    scale: float = 1.0

    def placed(self, frames: Int[np.ndarray, " some"]) -> tuple[np.ndarray, np.ndarray]:
        """The rotation and position that take the scaled mesh to the world."""
        rotation = np.reshape(quaternion_matrix(self.pose[frames, 3:]), (-1, 4, 4))[:, :3, :3]
        return rotation @ self.turn, self.pose[frames, :3] + rotation @ self.shift

    def to_world(self, points: Float[np.ndarray, "points 3"], frames: Int[np.ndarray, " some"]) -> np.ndarray:
        rotation, position = self.placed(frames)
        return self.scale * points @ rotation.swapaxes(1, 2) + position[:, None]

    def to_mesh(self, points: Float[np.ndarray, "some points 3"], frames: Int[np.ndarray, " some"]) -> np.ndarray:
        rotation, position = self.placed(frames)
        return (points - position[:, None]) @ rotation / self.scale

    def path(self, point: Float[np.ndarray, " 3"]) -> Float[np.ndarray, "frames 3"]:
        """Where a point of the mesh is in every frame."""
        return locate(self.pose, self.scale * self.turn @ point + self.shift)


@dataclass(frozen=True, eq=False)
class Carried:
    """An object that moves, with the hands, and a few of the frames in which it does."""

    solid: Solid
    hands: list[Float[np.ndarray, "frames keypoints 3"]]
    frames: Int[np.ndarray, " some"]
    later: Int[np.ndarray, " some"]
    """For each of those, a frame after half a second more of motion."""

    def gaps(self, reading: Reading) -> Float[np.ndarray, " some"]:
        """From the surface, inside or out, to the nearest keypoint."""
        points = np.concatenate([hand[self.frames] for hand in self.hands], 1)
        return reading.scale * np.abs(self.solid.nearest(reading.to_mesh(points, self.frames))[0]).min(1)

    def measures(self, reading: Reading) -> Float[np.ndarray, " 5"]:
        """The usual gap at the fingertips, depth of flesh in the object, gap of the best pinch, slip, and lever.

        All are in metres. In each frame they are of the hand that fits best.
        """
        each = np.array([self._measures(reading, hand) for hand in self.hands])
        best = as_misfit(each).argmin(0)
        return np.asarray(np.median(each[best, np.arange(len(best))], axis=0))

    def misfit(self, reading: Reading) -> float:
        return float(as_misfit(self.measures(reading)))

    def rough_misfits(self, readings: Sequence[Reading]) -> Float[np.ndarray, " readings"]:
        """The first measure's share alone, in three frames, to choose among many readings of the same poses."""
        frames = self.frames[1::3]
        tips = np.concatenate([fingertips(hand[frames]) for hand in self.hands], 1)
        posed = Reading(readings[0].pose).to_mesh(tips, frames)
        points = np.array([(posed - each.shift) @ each.turn / each.scale for each in readings])
        gaps = self.solid.rough_distance(points) * np.array([each.scale for each in readings])[:, None, None]
        gaps = gaps.clip(max=0.03).reshape(len(readings), len(frames), -1, 5).mean(3).min(2).mean(1)
        return np.asarray(2 * _WEIGHTS[0] * np.log1p(gaps / _NOISE[0]))

    def trespass(self, reading: Reading) -> float:
        """The cost of keypoints that pass through the object at any time, as when they reach for it."""
        frames = some_frames(np.arange(len(reading.pose)), 16)
        points = reading.to_mesh(np.concatenate([fingertips(hand[frames]) for hand in self.hands], 1), frames)
        depths = -reading.scale * self.solid.nearest(points)[0].min(1)
        return float(3 * np.log1p((depths - _NOISE[1]).clip(min=0).mean() / _NOISE[1]))

    def _measures(self, reading: Reading, hand: np.ndarray) -> Float[np.ndarray, "some 5"]:
        points = reading.to_mesh(hand[self.frames], self.frames)
        distance, normals = self.solid.nearest(points)
        distance, tips = reading.scale * distance, fingertips(np.arange(hand.shape[1])[:, None])[:, 0]
        gaps, flesh = np.abs(distance[:, tips]), np.full(hand.shape[1], _FLESH)
        # A fingertip's keypoint is on the skin, and a joint's is under it.
        flesh[tips] = 0
        # Two fingertips pinch if both touch, on surfaces that face away from each other.
        unopposed = (normals[:, tips] @ normals[:, tips].swapaxes(1, 2) + 0.5).clip(0, 1)
        pinch = (np.maximum(gaps[:, :, None], gaps[:, None]) + 0.03 * unopposed).min((1, 2))
        slid = reading.to_mesh(hand[self.later][:, tips], self.later) - points[:, tips]
        slip = reading.scale * np.linalg.norm(slid, axis=-1).mean(1)
        lever = reading.scale * np.linalg.norm(points[:, tips].mean(1) - self.solid.centre_of_mass, axis=1)
        return np.stack([gaps.clip(max=0.03).mean(1), (flesh - distance).clip(min=0).mean(1), pinch, slip, lever], 1)


def find_carried(clip: Clip, index: int, solid: Solid) -> Carried | None:
    """None for an object that stays where it is."""
    pose, lag = clip.object_pose[:, index], max(1, round(0.1 * clip.fps))
    if not has_moved(pose[:, None], solid.centre[None]).any():
        return None
    speed = pose_errors(pose, pose[(np.arange(len(pose)) - lag).clip(min=0)], solid.centre) @ [1, _GRIP_RADIUS]
    moving = np.flatnonzero(speed >= min(0.15 * speed.max(), np.sort(speed)[-2]))
    ahead = max(1, min(round(_SLIP_SECONDS * clip.fps), len(moving) // 2))
    chosen = np.linspace(0, len(moving) - 1, _FRAMES).round().astype(int)
    later = np.where(chosen + ahead < len(moving), chosen + ahead, chosen - ahead)
    return Carried(solid, list(clip.hands.values()), moving[chosen], moving[later])
