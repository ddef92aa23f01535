"""What the browser and the videos share: colours, the camera and the frames."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import Side

Colour = tuple[float, float, float]
COLOURS: dict[str, Colour] = {
    "robot": (0.5, 0.54, 0.62),
    "object": (0.93, 0.55, 0.2),
    "human": (0.35, 0.7, 0.95),
    # Near the object's own colour, because the two mostly coincide and opposite colours blend to grey.
    "reference": (1.0, 0.8, 0.3),
    "contacts": (0.9, 0.1, 0.15),
    "supports": (0.4, 0.4, 0.4),
}
LAYERS = {
    "robot": "Robot",
    "object": "Object",
    "human": "Human hand",
    "reference": "Recorded object",
    "contacts": "Contacts",
    "supports": "Added props",
}
OPACITY = {"reference": 0.35, "human": 0.65}
BONE_RADIUS = 0.003
FIELD_OF_VIEW = np.radians(35)
_ELEVATION, _SIDESTEP = np.radians(28), np.radians(55)
_MARGIN = 0.06


class Viewpoint(NamedTuple):
    target: Float[np.ndarray, " 3"]
    eye: Float[np.ndarray, " 3"]


def viewpoint(
    hands: Mapping[Side, Float[np.ndarray, "frames keypoints 3"]],
    objects: Float[np.ndarray, "frames points 3"],
    aspect: float = 1.0,
) -> Viewpoint:
    """Face the hand from its thumb's side, where the grasp shows, just far enough to see the whole motion."""
    along = sum((keypoints[:, 1:] - keypoints[:, :1]).mean((0, 1)) for keypoints in hands.values()) + np.zeros(3)
    azimuth = np.arctan2(along[1], along[0]) + _SIDESTEP * (("right" in hands) - ("left" in hands))
    back = np.r_[np.cos(_ELEVATION) * np.array([np.cos(azimuth), np.sin(azimuth)]), np.sin(_ELEVATION)]
    right = np.array([-np.sin(azimuth), np.cos(azimuth), 0])
    axes = np.array([right, np.cross(back, right), back])
    points = np.concatenate([objects, *hands.values()], 1).reshape(-1, 3) @ axes.T
    centre = (points.min(0) + points.max(0)) / 2
    slopes = np.tan(FIELD_OF_VIEW / 2) * np.array([aspect, 1])
    distance = ((np.abs(points - centre)[:, :2] + _MARGIN) / slopes + (points - centre)[:, 2:]).max()
    return Viewpoint(centre @ axes, centre @ axes + distance * back)


def frame_rows(time: Float[np.ndarray, " steps"], rate: float) -> np.ndarray:
    """The recorded step nearest to each frame of a film."""
    moments = time[0] + np.arange(int((time[-1] - time[0]) * rate + 1e-6) + 1) / rate
    return np.rint(np.interp(moments, time, np.arange(len(time)))).astype(int)
