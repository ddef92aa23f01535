"""One human hand over time, as every corpus is read."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.clips.clip import fingertips

LONGEST = 2000
"""Frames. A longer recording is read as several episodes, which bounds memory."""
CHANGE_SECONDS = 0.3


@dataclass(frozen=True, eq=False)
class Episode:
    """A right hand: left ones are mirrored as they are read."""

    keypoints: Float[np.ndarray, "frames keypoints 3"]
    """Metres. Not finite where the hand was not tracked."""
    fps: float | None
    """None where the file does not say. Such an episode tells nothing of change or timing."""
    grasping: Bool[np.ndarray, " frames"] | None = None
    wrist_rotation: Float[np.ndarray, "frames 3 3"] | None = None
    """Where it was recorded, in any convention: only its turning is used."""

    @property
    def tracked(self) -> Bool[np.ndarray, " frames"]:
        # Trackers also mark a lost hand by putting all its keypoints at one place.
        return np.isfinite(self.keypoints).all((1, 2)) & (self.keypoints != self.keypoints[:, :1]).any((1, 2))


def mirrored(keypoints: Float[np.ndarray, "*batch 3"]) -> Float[np.ndarray, "*batch 3"]:
    return keypoints * np.array([-1.0, 1.0, 1.0])


def palm_axes(keypoints: Float[np.ndarray, "frames keypoints 3"]) -> Float[np.ndarray, "frames 3 3"]:
    """Columns: along the fingers, toward the thumb, and out of a right hand's back. Tips stand in for knuckles."""
    fingers = keypoints[:, 5::4] if keypoints.shape[1] == 21 else fingertips(keypoints)[:, 1:]
    along = _unit(fingers.mean(1) - keypoints[:, 0])
    back = _unit(np.cross(along, fingers[:, 0] - fingers[:, -1]))
    return np.stack([along, np.cross(back, along), back], -1)


def in_palm_frame(keypoints: Float[np.ndarray, "frames keypoints 3"]) -> Float[np.ndarray, "frames keypoints 3"]:
    return (keypoints - keypoints[:, :1]) @ palm_axes(keypoints)


def _unit(vectors: Float[np.ndarray, "frames 3"]) -> Float[np.ndarray, "frames 3"]:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12)
