"""What to tell the reader when a recording does not follow the clip format's conventions."""

from dataclasses import dataclass
from typing import Literal

from tyro.conf import DisallowNone

KeypointOrder = Literal["mediapipe", "mano", "smplx", "by-level", "little-first", "wrist-last"]
Axis = Literal["z", "y", "x", "-z", "-y", "-x"]
METRES_PER_UNIT = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254}


@dataclass(frozen=True)
class ClipFixes:
    """How the recording differs from metres, z up, w-x-y-z quaternions and MediaPipe's keypoint order."""

    units: Literal["m", "cm", "mm", "in"] = "m"
    """The unit of the keypoints and of the object's positions."""
    mesh_scale: float = 1.0
    """Multiply the meshes by this to get metres: 0.001 for millimetres."""
    up: Axis = "z"
    """The recording's axis that points away from the floor."""
    quaternions: Literal["wxyz", "xyzw"] = "wxyz"
    """The order of the object's quaternions."""
    keypoints: KeypointOrder = "mediapipe"
    """The order of the keypoints. mano: wrist, three joints each of index, middle, little, ring and thumb, then
    the tips from thumb to little. smplx: the same with the tips in the joints' order. by-level: wrist, the five
    bases, the five second joints, and so on. little-first and wrist-last: MediaPipe's but for that."""
    swap_hands: bool = False
    """Read right_hand as the left hand, and left_hand as the right."""
    fps: float | None = None
    """Frames per second, in place of the clip's."""
    mass: tuple[float, ...] | None = None
    """Kilograms, one per object, in place of the clip's."""
    trim: bool = False
    """Cut arrays of unequal length to the shortest. Right only if they start together at the same rate."""
    frames: tuple[int, int] | None = None
    """Keep only the frames from the first number up to, but not including, the second."""
    mirror: bool = False
    """Reflect the hands, objects and motion, so that a right-handed clip drives a left robot hand."""
    trust: DisallowNone[bool | None] = None
    """Accept a clip that looks implausible (size, order, side, world, contact). By default, as its file says."""


NO_FIXES = ClipFixes()
