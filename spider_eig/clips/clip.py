"""A recording of one or two human hands moving objects."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import trimesh
from jaxtyping import Float, Int

from spider_eig.anatomy import Side

DOUBT = "in doubt: "
"""Begins a note on something that looks wrong, but may be right."""


@dataclass(frozen=True, eq=False)
class Clip:
    """Human hands moving objects, as `make_clip` and `load_clip` return it. The constructor checks nothing.

    Metres, seconds, z up, quaternions as w, x, y, z. Frame 0 is time 0.
    """

    name: str
    fps: float
    """Frames a second."""
    hands: dict[Side, Float[np.ndarray, "frames keypoints 3"]]
    """World keypoints: 21 in MediaPipe's order, or the wrist and five tips."""
    object_pose: Float[np.ndarray, "frames objects 7"]
    """Position and quaternion, mesh to world."""
    meshes: tuple[trimesh.Trimesh, ...]
    """One for each object, in its own frame."""
    masses: tuple[float, ...] | None = None
    """Kilograms; estimated from the shape when absent."""
    description: str = ""
    """What the hand does, in words."""
    notes: tuple[str, ...] = ()
    """What was mended while reading, and what is in doubt."""
    trusted: bool = False
    """Whether its owner has waived the checks of plausibility. Saved with the clip."""
    mesh_scales: tuple[float, ...] | None = None
    """Each object is its mesh scaled by this about the mesh's origin, so that variants share one decomposition."""
    files: tuple[Path, ...] = ()
    """What it was read from: the clip file, if any, and then the meshes. No command may write over these."""
    source_frames: Int[np.ndarray, " frames"] | None = None
    """For each frame, the nearest of the recording that it was cut or resampled from."""

    @property
    def times(self) -> Float[np.ndarray, " frames"]:
        """Each frame's time in seconds."""
        return np.arange(len(self.object_pose)) / self.fps

    @property
    def duration(self) -> float:
        """Seconds from the first frame to the last."""
        return (len(self.object_pose) - 1) / self.fps


def fingertips(keypoints: Float[np.ndarray, "*batch keypoints 3"]) -> Float[np.ndarray, "*batch 5 3"]:
    """The five tips, thumb first, of either keypoint layout."""
    return keypoints[..., 4::4, :] if keypoints.shape[-2] == 21 else keypoints[..., 1:, :]
