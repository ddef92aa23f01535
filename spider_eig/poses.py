"""How far apart two poses of an object are, and when an object counts as moving."""

from types import ModuleType
from typing import Any

import numpy as np
from jaxtyping import Bool, Float

Vectors = Any
"""NumPy's arrays or JAX's."""

MOVED = np.array([0.02, np.radians(20)])
"""An object moves if it is ever this far from its first pose, in metres or in radians."""


def locate(poses: Vectors, point: Vectors | np.ndarray, xp: ModuleType = np) -> Vectors:
    """Where a point of the mesh's frame is in the world, for each pose. `xp` is NumPy or JAX's."""
    twice = 2 * xp.cross(poses[..., 4:], point)
    return poses[..., :3] + point + poses[..., 3:4] * twice + xp.cross(poses[..., 4:], twice)


def pose_errors(
    poses: Float[np.ndarray, "*batch 7"], wanted: Float[np.ndarray, "*#batch 7"], centre: Float[np.ndarray, "*#batch 3"]
) -> Float[np.ndarray, "*batch 2"]:
    """Metres and radians. Position is taken at `centre`, since a mesh's origin may be anywhere."""
    cosine = np.abs((poses[..., 3:] * wanted[..., 3:]).sum(-1))
    distance = np.linalg.norm(locate(poses, centre) - locate(wanted, centre), axis=-1)
    return np.stack([distance, 2 * np.arccos(np.minimum(cosine, 1))], -1)


def has_moved(
    poses: Float[np.ndarray, "frames objects 7"], centres: Float[np.ndarray, "objects 3"]
) -> Bool[np.ndarray, "frames objects"]:
    """Whether each object is away from its first pose. The centres are those of the meshes' bounds."""
    return np.asarray((pose_errors(poses, poses[0], centres) > MOVED).any(-1))
