"""What goes into a corpus reader, and what comes out."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.clips.fixes import KeypointOrder

LONGEST = 2000
"""Frames. A longer recording is read as several episodes, which bounds memory."""
CHANGE_SECONDS = 0.3


@dataclass(frozen=True)
class Source:
    """One file of a corpus. The last three fields are as in ClipFixes, and apply to .npz and .npy files."""

    path: Path
    fps: float | None = None
    """Its frame rate, should it not state one."""
    units: Literal["m", "cm", "mm", "in"] = "m"
    keypoints: KeypointOrder = "mediapipe"
    swap_hands: bool = False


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
