"""Keypoints from MANO's rotations: exactly with the user's model files, or on an average skeleton without them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import Side
from spider_eig.clips.conventions import reorder
from spider_eig.clips.importers.pickles import read_pickle, to_array
from spider_eig.clips.importers.reading import malformed
from spider_eig.clips.skeleton import REST_BONES, keypoints_from_bones
from spider_eig.errors import InputError

# Wrist, then three joints each of index, middle, little, ring and thumb.
_PARENTS = (0, 1, 2, 0, 4, 5, 0, 7, 8, 0, 10, 11, 0, 13, 14)
# The joint that carries each bone, with the fingers in the clip format's order.
_CARRIERS = [[0, base, base + 1, base + 2] for base in (13, 1, 4, 10, 7)]
_TIP_VERTICES = {"right": [745, 317, 444, 556, 673], "left": [745, 317, 445, 556, 673]}

Quaternions = Float[np.ndarray, "frames 16 4"]
ManoKeypoints = Float[np.ndarray, "frames 21 3"]


def _rotations(quaternions: Quaternions) -> tuple[np.ndarray, np.ndarray]:
    """Each joint's rotation matrix relative to its parent, and in the world. NaN where untracked."""
    tracked = np.linalg.norm(quaternions, axis=-1) > 0
    local = np.full((*quaternions.shape[:2], 3, 3), np.nan)
    local[tracked] = Rotation.from_quat(quaternions[tracked], scalar_first=True).as_matrix()
    world = local.copy()
    for joint, parent in enumerate(_PARENTS, 1):
        world[:, joint] = world[:, parent] @ local[:, joint]
    return local, world


def average_keypoints(quaternions: Quaternions, side: Side) -> ManoKeypoints:
    """Relative to the wrist."""
    bones = REST_BONES * [1 if side == "right" else -1, 1, 1]
    return keypoints_from_bones(np.einsum("tfbij,fbj->tfbi", _rotations(quaternions)[1][:, _CARRIERS], bones))


@dataclass(frozen=True, eq=False)
class ManoModel:
    """The part of MANO that moves the 16 joints and the 5 fingertip vertices."""

    rest: Float[np.ndarray, "21 3"]
    by_shape: Float[np.ndarray, "21 3 betas"]
    tips_by_pose: Float[np.ndarray, "5 3 135"]
    tip_weights: Float[np.ndarray, "5 16"]

    def keypoints(self, quaternions: Quaternions, betas: Float[np.ndarray, "frames betas"]) -> ManoKeypoints:
        """Relative to the wrist."""
        local, world = _rotations(quaternions)
        shaped = self.rest + np.tensordot(betas, self.by_shape[..., : betas.shape[1]], (1, 2))
        joints = np.zeros((len(shaped), 16, 3))
        for joint, parent in enumerate(_PARENTS, 1):
            bone = shaped[:, joint] - shaped[:, parent]
            joints[:, joint] = joints[:, parent] + np.einsum("tij,tj->ti", world[:, parent], bone)
        bend = (local[:, 1:] - np.eye(3)).reshape(len(local), 135)
        tips = shaped[:, 16:] + np.tensordot(bend, self.tips_by_pose, (1, 2))
        shifts = joints - np.einsum("tkij,tkj->tki", world, shaped[:, :16])
        blended = np.einsum("vk,tkij->tvij", self.tip_weights, world, optimize=True)
        skinned = np.einsum("tvij,tvj->tvi", blended, tips) + self.tip_weights @ shifts
        return reorder(np.concatenate([joints, skinned], 1), "mano")


def read_mano(folder: Path, side: Side) -> ManoModel:
    name = f"MANO_{side.upper()}.pkl"
    if not (paths := sorted(folder.rglob(name))):
        raise InputError(f"There is no {name} in or below {folder}.")
    content, tips = read_pickle(paths[0]), _TIP_VERTICES[side]
    with malformed(f"{paths[0]} is not a MANO model", content):
        template, by_shape, by_pose, weights, regressor = (
            to_array(content[key]) for key in ("v_template", "shapedirs", "posedirs", "weights", "J_regressor")
        )
        return ManoModel(
            np.concatenate([regressor @ template, template[tips]]).reshape(21, 3),
            np.concatenate([np.tensordot(regressor, by_shape, 1), by_shape[tips]]),
            by_pose[tips].reshape(5, 3, 135),
            weights[tips].reshape(5, 16),
        )
