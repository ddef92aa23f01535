"""How far apart two poses of an object are, and when an object counts as moving."""

from typing import Any

import numpy as np
from jaxtyping import Bool, Float

Vectors = Any
"""NumPy's arrays or JAX's."""

MOVED = np.array([0.02, np.radians(20)])
"""An object moves if it is ever this far from its first pose, in metres or in radians."""


def locate(poses: Vectors, point: Vectors) -> Vectors:
    """Where a point of the mesh's frame is in the world, for each pose."""
    cross = poses.__array_namespace__().cross
    twice = 2 * cross(poses[..., 4:], point)
    return poses[..., :3] + point + poses[..., 3:4] * twice + cross(poses[..., 4:], twice)


def pose_errors(
    poses: Float[Vectors, "*batch 7"], wanted: Float[Vectors, "*#batch 7"], centre: Float[Vectors, "*#batch 3"]
) -> Float[Vectors, "*batch 2"]:
    """Metres and radians. Position is taken at `centre`, since a mesh's origin may be anywhere."""
    xp = poses.__array_namespace__()
    distance = xp.linalg.norm(locate(poses, centre) - locate(wanted, centre), axis=-1)
    # The chord between unit quaternions keeps small angles exact in single precision, which their dot product does not.
    chord = xp.minimum(*(xp.linalg.norm(poses[..., 3:] + sign * wanted[..., 3:], axis=-1) for sign in (-1, 1)))
    return xp.stack([distance, 4 * xp.arcsin(xp.minimum(chord / 2, 1))], -1)


def angles_between(
    first: Float[np.ndarray, "*batch 3 3"], second: Float[np.ndarray, "*#batch 3 3"]
) -> Float[np.ndarray, "*batch"]:
    """The rotation error of `pose_errors`, for rotation matrices."""
    return np.arccos(np.clip(((first * second).sum((-2, -1)) - 1) / 2, -1, 1))


def has_moved(
    poses: Float[np.ndarray, "frames objects 7"], centres: Float[np.ndarray, "objects 3"]
) -> Bool[np.ndarray, "frames objects"]:
    """Whether each object is away from its first pose. The centres are those of the meshes' bounds."""
    return np.asarray((pose_errors(poses, poses[0], centres) > MOVED).any(-1))
