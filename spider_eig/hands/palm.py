"""The palm frame of a human hand, from its keypoints."""

import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import Side
from spider_eig.clips.clip import fingertips
from spider_eig.poses import angles_between
from spider_eig.vectors import unit


def palm_axes(keypoints: Float[np.ndarray, "frames keypoints 3"]) -> Float[np.ndarray, "frames 3 3"]:
    """Columns: along the fingers, toward the thumb, and out of a right hand's back. Tips stand in for knuckles."""
    fingers = keypoints[:, 5::4] if keypoints.shape[1] == 21 else fingertips(keypoints)[:, 1:]
    return _axes(fingers.mean(1) - keypoints[:, 0], fingers[:, 0] - fingers[:, -1])


def palm_errors(
    palm: Float[np.ndarray, "frames 3 3"], keypoints: Float[np.ndarray, "frames 21 3"], side: Side
) -> Float[np.ndarray, " frames"]:
    """Radians between a robot's palm and the human's: x toward the middle knuckle, z out of either hand's back."""
    across = keypoints[:, 5] - keypoints[:, 17]
    human = _axes(keypoints[:, 9] - keypoints[:, 0], across if side == "right" else -across)
    return angles_between(palm, human)


def _axes(
    along: Float[np.ndarray, "frames 3"], across: Float[np.ndarray, "frames 3"]
) -> Float[np.ndarray, "frames 3 3"]:
    along = unit(along)
    back = unit(np.cross(along, across))
    return np.stack([along, np.cross(back, along), back], -1)


def in_palm_frame(keypoints: Float[np.ndarray, "frames keypoints 3"]) -> Float[np.ndarray, "frames keypoints 3"]:
    return (keypoints - keypoints[:, :1]) @ palm_axes(keypoints)
