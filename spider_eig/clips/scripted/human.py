"""A jointed human hand with flesh, in millimetres.

Its frame has the wrist at the origin, x toward the knuckles and z out of the back of the hand. A right thumb is at +y.
A posture is five angles per finger: spread, bend and twist at the base, then the bends of the two outer joints.
"""

from itertools import combinations

import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import Side
from spider_eig.clips.skeleton import REST_BONES, finger_chains, keypoints_from_bones

Posture = Float[np.ndarray, "*batch 5 5"]
HumanKeypoints = Float[np.ndarray, "*batch 21 3"]

_BASES = 1000 * REST_BONES[:, 0][:, [0, 2, 1]] * [-1, 1, 1]
_LENGTHS = 1000 * np.linalg.norm(REST_BONES[:, 1:], axis=-1)

# The thumb's twist is its opposition. The fingers' is the slight, fixed one that makes them converge in a fist.
LOWEST = np.radians(
    [[-5, 0, -135, -5, -15], [-12, -15, -6, 0, 0], [-14, -15, -3, 0, 0], [-22, -15, 2, 0, 0], [-35, -15, 7, 0, 0]]
)
HIGHEST = np.radians(
    [[65, 65, -55, 55, 70], [22, 85, 0, 100, 70], [10, 85, 3, 100, 70], [2, 85, 8, 100, 70], [0, 85, 13, 100, 70]]
)
RELAXED = np.radians(
    [[32, 32, -95, 15, 12], [5, 22, -3, 28, 14], [-2, 25, 0, 32, 17], [-8, 25, 5, 35, 19], [-16, 22, 10, 35, 19]]
)

PAD_RADIUS = 7.5
_PLACES = np.array([1 / 3, 2 / 3, 1])
# Three balls on each bone, the palm's first. The last is the pad, and ends where the finger does.
FLESH_RADII = np.array([[16, 14, 11], [10, 9.5, 9], [8.5, 8.5, 8], [8, PAD_RADIUS, PAD_RADIUS]]).ravel()
_FINGER_PAIRS = np.array(list(combinations(range(5), 2))).T


def pose_hand(posture: Posture, side: Side) -> tuple[HumanKeypoints, Float[np.ndarray, "*batch 5 3"]]:
    """The keypoints, and the direction in which each finger's pad faces."""
    spread, bend, twist = (posture[..., i, None] for i in range(3))
    level = np.concatenate([np.cos(spread), np.sin(spread), np.zeros_like(spread)], -1)
    along, under = _turned(level, np.array([0, 0, -1.0]), bend)
    under, _ = _turned(under, np.cross(along, under), twist)
    directions = [along]
    for joint in (3, 4):
        along, under = _turned(along, under, posture[..., joint, None])
        directions.append(along)
    bones = np.stack(directions, -2) * _LENGTHS[..., None]
    bones = np.concatenate([np.broadcast_to(_BASES[:, None], bones[..., :1, :].shape), bones], -2)
    # People press with the part of the pad that is toward the tip.
    facing, _ = _turned(under, along, np.radians(25))
    handed = [1, 1 if side == "right" else -1, 1]
    return keypoints_from_bones(bones) * handed, facing * handed


def _turned(first: np.ndarray, second: np.ndarray, angle: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two perpendicular axes after turning the first toward the second."""
    cos, sin = np.cos(angle), np.sin(angle)
    return cos * first + sin * second, cos * second - sin * first


def flesh(keypoints: HumanKeypoints) -> Float[np.ndarray, "*batch 5 12 3"]:
    """Per finger, the centres of the balls whose radii are FLESH_RADII."""
    chains = finger_chains(keypoints)
    bones = np.diff(chains, axis=-2)
    bones[..., -1, :] *= 1 - PAD_RADIUS / _LENGTHS[:, -1:]
    centres = chains[..., :-1, None, :] + bones[..., None, :] * _PLACES[:, None]
    return centres.reshape(*centres.shape[:-3], 12, 3)


def finger_gaps(centres: Float[np.ndarray, "*batch 5 12 3"]) -> Float[np.ndarray, "*batch pairs"]:
    """The least gap between each two fingers, from their middle joints outwards."""
    outer, radii = centres[..., 5::2, :], FLESH_RADII[5::2]
    first, second = (outer[..., fingers, :, :] for fingers in _FINGER_PAIRS)
    apart = np.linalg.norm(first[..., None, :] - second[..., None, :, :], axis=-1)
    return (apart - radii - radii[:, None]).min((-2, -1))
