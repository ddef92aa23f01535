"""The palm frame of a human hand, from its keypoints."""

import numpy as np
from jaxtyping import Float

from spider_eig.clips.clip import fingertips
from spider_eig.vectors import unit


def palm_axes(keypoints: Float[np.ndarray, "frames keypoints 3"]) -> Float[np.ndarray, "frames 3 3"]:
    """Columns: along the fingers, toward the thumb, and out of a right hand's back. Tips stand in for knuckles."""
    fingers = keypoints[:, 5::4] if keypoints.shape[1] == 21 else fingertips(keypoints)[:, 1:]
    along = unit(fingers.mean(1) - keypoints[:, 0])
    back = unit(np.cross(along, fingers[:, 0] - fingers[:, -1]))
    return np.stack([along, np.cross(back, along), back], -1)


def in_palm_frame(keypoints: Float[np.ndarray, "frames keypoints 3"]) -> Float[np.ndarray, "frames keypoints 3"]:
    return (keypoints - keypoints[:, :1]) @ palm_axes(keypoints)
