"""How well objects follow their recording: the errors and bounds that "follows" and "tight" are defined by."""

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.scenes.scene import Scene

# Mean position error (m), mean rotation error (rad) and last position error (m).
FOLLOWS = np.array([0.03, np.radians(30), 0.05])
TIGHT = np.array([0.01, np.radians(10), 0.05])
MOST_OVERLAP = 0.005
# A different world has friction and mass off by up to this share, and starts the objects up to this far aside.
WORLD_SPREAD, START_SPREAD = 0.2, 0.002
_MOVED = 0.02


def first_scored(scene: Scene) -> int:
    """The step at which an object's recording is first 2 cm from its start."""
    moved = [np.linalg.norm(body.motion.position - body.motion.position[0], axis=1) > _MOVED for body in scene.bodies]
    return int(np.any(moved, axis=0).argmax())


def pose_errors(
    poses: Float[np.ndarray, "*batch 7"], wanted: Float[np.ndarray, "*#batch 7"]
) -> Float[np.ndarray, "*batch 2"]:
    """Metres and radians."""
    cosine = np.abs((poses[..., 3:] * wanted[..., 3:]).sum(-1))
    distance = np.linalg.norm(poses[..., :3] - wanted[..., :3], axis=-1)
    return np.stack([distance, 2 * np.arccos(np.minimum(cosine, 1))], -1)


def summary(errors: Float[np.ndarray, "*batch steps 2"], first: int) -> Float[np.ndarray, "*batch 3"]:
    """The three figures that FOLLOWS and TIGHT bound."""
    return np.concatenate([errors[..., first:, :].mean(-2), errors[..., -1, :1]], -1)


def follows(figures: Float[np.ndarray, "*batch 3"]) -> Bool[np.ndarray, "*batch"]:
    return np.asarray((figures < FOLLOWS).all(-1))
