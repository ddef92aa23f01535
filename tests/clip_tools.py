"""Taking clips apart, writing them as a user would, and comparing them."""

import re

import numpy as np
import pytest
import trimesh
from scipy.spatial.transform import Rotation


def fields(clip):
    hand, pose = clip.hands["right"].copy(), clip.object_pose[:, 0].copy()
    return {
        "fps": clip.fps,
        "right_hand": hand,
        "object_pose": pose,
        "object_mesh": clip.meshes[0],
        "object_mass": clip.masses,
    }


def write(folder, arrays):
    arrays = {key: value for key, value in arrays.items() if value is not None}
    if isinstance(arrays.get("object_mesh"), trimesh.Trimesh):
        arrays["object_mesh"].export(folder / "thing.ply")
        arrays["object_mesh"] = "thing.ply"
    np.savez(folder / "clip.npz", **arrays)
    return str(folder / "clip.npz")


def surface_in_world(clip):
    pose = clip.object_pose[:, 0]
    axes = Rotation.from_quat(pose[:, 3:], scalar_first=True).as_matrix()
    return clip.meshes[0].triangles_center[::20] @ axes.swapaxes(1, 2) + pose[:, None, :3]


def assert_same(clip, truth, within=1e-6):
    assert list(clip.hands) == list(truth.hands)
    for side in truth.hands:
        np.testing.assert_allclose(clip.hands[side], truth.hands[side], atol=within)
    np.testing.assert_allclose(surface_in_world(clip), surface_in_world(truth), atol=within)
    assert (clip.fps, clip.masses) == (truth.fps, pytest.approx(truth.masses))


def advised(message):
    """The options that a refusal or a doubt names."""
    return " ".join(re.findall(r"(?:Pass|use) (--.+?)\.(?:\s|$)", message)).split()
