"""Conversions from other conventions to the clip format's, and mirroring."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import trimesh
from jaxtyping import Float
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import Side
from spider_eig.clips.arrays import from_matrices, numbers
from spider_eig.clips.clip import Clip
from spider_eig.clips.fixes import Axis, ClipFixes, KeypointOrder
from spider_eig.errors import InputError

OTHER_SIDE: dict[Side, Side] = {"right": "left", "left": "right"}
UP_AXES: dict[Axis, tuple[int, int, int]] = {
    "z": (0, 0, 1),
    "y": (0, 1, 0),
    "x": (1, 0, 0),
    "-z": (0, 0, -1),
    "-y": (0, -1, 0),
    "-x": (-1, 0, 0),
}
# Where each order keeps MediaPipe's keypoints.
_ORDERS: dict[KeypointOrder, list[int]] = {
    "mediapipe": list(range(21)),
    "mano": [0, 13, 14, 15, 16, 1, 2, 3, 17, 4, 5, 6, 18, 10, 11, 12, 19, 7, 8, 9, 20],
    "smplx": [0, 13, 14, 15, 20, 1, 2, 3, 16, 4, 5, 6, 17, 10, 11, 12, 19, 7, 8, 9, 18],
    "by-level": [0, *(1 + finger + 5 * level for finger in range(5) for level in range(4))],
    "little-first": [0, *(17 - 4 * finger + level for finger in range(5) for level in range(4))],
    "wrist-last": [20, *range(20)],
}


def reorder(
    keypoints: Float[np.ndarray, "frames keypoints 3"], order: KeypointOrder
) -> Float[np.ndarray, "frames keypoints 3"]:
    """From the given order to MediaPipe's."""
    places = np.array(_ORDERS[order])
    return keypoints[:, places if keypoints.shape[1] == 21 else places[::4].argsort().argsort()]


def up_vector(up: Axis | Sequence[float]) -> Float[np.ndarray, " 3"]:
    vector = numbers(UP_AXES.get(up, 0) if isinstance(up, str) else up, "--up")
    if vector.shape != (3,) or not 0 < np.linalg.norm(vector) < np.inf:
        raise InputError(f"--up is {up}, but must be one of {', '.join(UP_AXES)}, or a direction such as 0,-0.6,-0.8.")
    return vector / np.linalg.norm(vector)


def turn_upright(clip: Clip, up: Axis | Sequence[float]) -> Clip:
    """Turn the world by the shortest way that takes `up` to z."""
    vector = up_vector(up)
    return clip if vector[2] == 1 else move_world(clip, Rotation.align_vectors([0, 0, 1], vector)[0])


def move_world(clip: Clip, turn: Rotation, shift: ArrayLike = (0, 0, 0)) -> Clip:
    matrix = turn.as_matrix().round(15)
    rotations = turn * Rotation.from_quat(clip.object_pose[..., 3:].reshape(-1, 4), scalar_first=True)
    quaternions = rotations.as_quat(scalar_first=True).reshape(*clip.object_pose.shape[:2], 4)
    pose = np.concatenate([clip.object_pose[..., :3] @ matrix.T + shift, quaternions], -1)
    hands = {side: points @ matrix.T + shift for side, points in clip.hands.items()}
    return replace(clip, hands=hands, object_pose=pose)


def leave_camera(clip: Clip, camera_pose: ArrayLike) -> Clip:
    """From a camera's frame to the world, given the camera's pose there."""
    values = numbers(camera_pose, "--camera-pose").ravel()
    pose = from_matrices(values.reshape(4, 4), "--camera-pose") if values.size == 16 else values
    if pose.size != 7 or not np.isfinite(pose).all() or abs(np.linalg.norm(pose[3:]) - 1) > 0.02:
        raise InputError("--camera-pose takes a position and a unit quaternion, x y z qw qx qy qz, or a 4 x 4 matrix.")
    return move_world(clip, Rotation.from_quat(pose[3:], scalar_first=True), pose[:3])


def mesh_frames(
    fixes: ClipFixes, objects: int
) -> tuple[Float[np.ndarray, "objects 3 3"], Float[np.ndarray, "objects 3"]]:
    """The turn and then the shift that take each scaled mesh into its poses' frame."""

    def rows(given: ArrayLike | None, option: str) -> np.ndarray:
        values = np.zeros(3) if given is None else numbers(given, option)
        if values.size not in (3, 3 * objects) or not np.isfinite(values).all():
            raise InputError(f"{option} takes three numbers, or three for each of the {objects} objects.")
        return np.zeros((objects, 3)) + values.reshape(-1, 3)

    turns = Rotation.from_euler("xyz", rows(fixes.mesh_turn, "--mesh-turn"), degrees=True).as_matrix().round(15)
    return turns, rows(fixes.mesh_shift, "--mesh-shift")


def euler_degrees(turns: Float[np.ndarray, "objects 3 3"]) -> Float[np.ndarray, "objects 3"]:
    """As --mesh-turn takes them. SciPy would warn of gimbal lock at a quarter turn about y."""
    return np.degrees([trimesh.transformations.euler_from_matrix(turn, "sxyz") for turn in turns])


def mirror_clip(clip: Clip) -> Clip:
    """Reflect the world, and each mesh, across y = 0.

    Args:
        clip: It is not modified.

    Returns:
        A clip named NAME_mirrored, in which right hands are left hands and left hands right.
    """
    flip = [1, -1, 1]
    return replace(
        clip,
        name=f"{clip.name}_mirrored",
        hands={OTHER_SIDE[side]: points * flip for side, points in reversed(clip.hands.items())},
        object_pose=clip.object_pose * [*flip, 1, -1, 1, -1],
        meshes=tuple(trimesh.Trimesh(mesh.vertices * flip, mesh.faces[:, ::-1]) for mesh in clip.meshes),
    )
