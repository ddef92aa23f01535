"""What to tell the reader when a recording does not follow the clip format's conventions."""

from dataclasses import dataclass
from typing import Annotated, Literal

from tyro.conf import DisallowNone
from tyro.constructors import PrimitiveConstructorSpec

KeypointOrder = Literal["mediapipe", "mano", "smplx", "by-level", "little-first", "wrist-last"]
Axis = Literal["z", "y", "x", "-z", "-y", "-x"]
# One word on the command line, so that it never swallows the clip's name.
_ONE_WORD = PrimitiveConstructorSpec[object](
    nargs=1,
    metavar="{z,y,x,-z,-y,-x}|X,Y,Z",
    instance_from_str=lambda words: tuple(map(float, words[0].split(","))) if "," in words[0] else words[0],
    is_instance=lambda up: isinstance(up, str | tuple),
    str_from_instance=lambda up: [str(up)],
)
METRES_PER_UNIT = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254}


@dataclass(frozen=True)
class ClipFixes:
    """How the recording differs from metres, z up, w-x-y-z quaternions and MediaPipe's keypoint order."""

    units: Literal["m", "cm", "mm", "in"] = "m"
    """The unit of the keypoints and of the object's positions."""
    mesh_scale: float = 1.0
    """Multiply the meshes by this to get metres: 0.001 for millimetres."""
    up: Annotated[Axis | tuple[float, float, float], _ONE_WORD] = "z"
    """The recording's axis or direction that points away from the floor, against gravity: --up=-y, --up=0,-0.6,-0.8."""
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
    camera_pose: tuple[float, ...] | None = None
    """For a recording in a fixed camera's frame: the camera's pose in the world, in metres, as x y z qw qx qy qz or
    as a 4 x 4 matrix, row by row. --up then names the world's up."""
    mesh_turn: tuple[float, ...] | None = None
    """Turn the meshes into the poses' frame, by degrees about its x, then y, then z. 90 0 0 undoes Blender's GLB
    export. Three numbers for all objects, or three for each."""
    mesh_shift: tuple[float, ...] | None = None
    """Then move the meshes by x y z metres in the poses' frame. Three numbers for all objects, or three for each."""


NO_FIXES = ClipFixes()
