"""Conversions from other conventions to the clip format's, and mirroring."""

from dataclasses import replace

import numpy as np
import trimesh
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import Side
from spider_eig.clips.clip import Clip
from spider_eig.clips.fixes import Axis, KeypointOrder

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


def turn_upright(clip: Clip, up: Axis) -> Clip:
    """Turn the world by the shortest way that takes `up` to z."""
    if up == "z":
        return clip
    turn, _ = Rotation.align_vectors([0, 0, 1], UP_AXES[up])
    matrix = turn.as_matrix().round()
    rotations = turn * Rotation.from_quat(clip.object_pose[..., 3:], scalar_first=True)
    pose = np.concatenate([clip.object_pose[..., :3] @ matrix.T, rotations.as_quat(scalar_first=True)], -1)
    return replace(clip, hands={side: points @ matrix.T for side, points in clip.hands.items()}, object_pose=pose)


def mirror_clip(clip: Clip) -> Clip:
    """Reflect the world, and each mesh, across y = 0. Right hands become left hands."""
    flip = [1, -1, 1]
    return replace(
        clip,
        name=f"{clip.name}_mirrored",
        hands={OTHER_SIDE[side]: points * flip for side, points in reversed(clip.hands.items())},
        object_pose=clip.object_pose * [*flip, 1, -1, 1, -1],
        meshes=tuple(trimesh.Trimesh(mesh.vertices * flip, mesh.faces[:, ::-1]) for mesh in clip.meshes),
    )
