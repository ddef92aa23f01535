"""From arrays to a checked clip. Every reader ends here."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import trimesh
from numpy.typing import ArrayLike

from spider_eig.anatomy import SIDES
from spider_eig.clips.clip import Clip
from spider_eig.clips.fixes import ClipFixes
from spider_eig.clips.mend import mend_hand, mend_pose
from spider_eig.clips.meshes import object_mesh as read_object_mesh

MeshSource = str | Path | trimesh.Trimesh


def make_clip(
    *,
    fps: float,
    object_pose: ArrayLike,
    object_mesh: MeshSource | Sequence[MeshSource],
    right_hand: ArrayLike | None = None,
    left_hand: ArrayLike | None = None,
    object_mass: ArrayLike | None = None,
    name: str = "clip",
    description: str = "",
    fixes: ClipFixes = ClipFixes(),  # noqa: B008
) -> Clip:
    sources = [object_mesh] if isinstance(object_mesh, MeshSource) else list(object_mesh)
    poses = np.asarray(object_pose, float).reshape(-1, len(sources), 7).copy()
    hands, notes = {}, []
    for side, keypoints in zip(SIDES, (right_hand, left_hand), strict=True):
        if keypoints is not None:
            hands[side], found = mend_hand(np.asarray(keypoints, float), fps, f"{side}_hand")
            notes += found
    for index in range(len(sources)):
        poses[:, index], found = mend_pose(poses[:, index], fps, f"object {index}")
        notes += found
    masses = None if object_mass is None else tuple(np.ravel(object_mass).tolist())
    meshes = tuple(read_object_mesh(source, fixes.mesh_scale) for source in sources)
    return Clip(name, float(fps), hands, poses, meshes, masses, description, tuple(notes))
