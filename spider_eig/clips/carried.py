"""Measures of how a moving object and the hands fit together."""

from dataclasses import dataclass

import numpy as np
import trimesh
from jaxtyping import Float
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from spider_eig.clips.clip import Clip, fingertips
from spider_eig.clips.hand_checks import some_frames

_MOVED, _REACH = 0.02, 0.05
# Turning counts as motion of a point this far from the axis.
_GRIP_RADIUS = 0.03


@dataclass(frozen=True, eq=False)
class Carried:
    """An object that moves, with the hands in some of the frames in which it does."""

    skin: KDTree
    pose: Float[np.ndarray, "frames 7"]
    moving: np.ndarray
    hands: list[Float[np.ndarray, "frames keypoints 3"]]

    def rotation(self, frames: np.ndarray | int) -> np.ndarray:
        return Rotation.from_quat(self.pose[frames, 3:], scalar_first=True).as_matrix()

    def seen_from_object(self, points: np.ndarray) -> np.ndarray:
        return (points[self.moving] - self.pose[self.moving, None, :3]) @ self.rotation(self.moving)

    def gaps(self, scale: float = 1) -> Float[np.ndarray, " moving"]:
        """From the surface, inside or out, to the nearest keypoint."""
        points = np.concatenate([self.seen_from_object(hand) for hand in self.hands], 1)
        return scale * self.skin.query(points / scale, eps=0.05)[0].min(1)

    def grip(self, scale: float = 1) -> float:
        """How far the three closest fingertips usually are from the surface."""
        tips = np.concatenate([self.seen_from_object(fingertips(hand)) for hand in self.hands], 1)
        return scale * float(np.median(np.sort(self.skin.query(tips / scale, eps=0.05)[0])[:, :3].mean(1)))

    def slip(self) -> float:
        """How far the steadier hand's fingertips move on the object, over a few of these frames."""
        lag = max(1, min(len(self.moving) // 3, 10))
        paths = [self.seen_from_object(fingertips(hand)) for hand in self.hands]
        return min(float(np.linalg.norm(path[lag:] - path[:-lag], axis=-1).mean()) for path in paths)

    def backwards(self) -> "Carried":
        moving = len(self.pose) - 1 - self.moving[::-1]
        return Carried(self.skin, self.pose[::-1], moving, [hand[::-1] for hand in self.hands])

    def is_reached_for(self) -> bool:
        """Whether the object lies still while some hand travels a good way."""
        first = self.moving[0]
        waits = np.linalg.norm(self.pose[first // 2, :3] - self.pose[0, :3]) < 0.005
        object_travel = np.linalg.norm(self.pose[first, :3] - self.pose[0, :3])
        hand_travel = max(np.linalg.norm(hand[first] - hand[0], axis=1).mean() for hand in self.hands)
        return bool(waits and hand_travel > _REACH + object_travel)

    def lever(self, up: np.ndarray) -> float:
        """How far the object's middle overhangs its base in the first frame: zero if it could stand there."""
        tilt = np.radians(8)
        around = np.linspace(0, 2 * np.pi, 12, endpoint=False)[:, None]
        ring = np.cos(around) * np.roll(up, 1) + np.sin(around) * np.roll(up, 2)
        directions = np.vstack([up, np.cos(tilt) * up + np.sin(tilt) * ring]) @ self.rotation(0)
        heights = ((self.skin.data.mean(0) - self.skin.data) @ directions.T).max(0)
        return max(0.0, (np.cos(tilt) * heights[0] - heights[1:].min()) / np.sin(tilt))


def find_carried(clip: Clip, index: int) -> Carried | None:
    """None for an object that stays where it is."""
    pose, lag = clip.object_pose[:, index], max(1, round(0.1 * clip.fps))
    if np.linalg.norm(pose[:, :3] - pose[0, :3], axis=1).max() < _MOVED:
        return None
    earlier = pose[(np.arange(len(pose)) - lag).clip(min=0)]
    turned = 2 * np.arccos(np.abs((pose[:, 3:] * earlier[:, 3:]).sum(1)).clip(max=1))
    speed = np.linalg.norm(pose[:, :3] - earlier[:, :3], axis=1) + _GRIP_RADIUS * turned
    moving = np.flatnonzero(speed >= min(0.15 * speed.max(), np.sort(speed)[-2]))
    skin, _ = trimesh.sample.sample_surface(clip.meshes[index], 4000, seed=0)
    return Carried(KDTree(skin), pose, some_frames(moving, 30), list(clip.hands.values()))
