"""One demonstration as many: the object elsewhere, and of another size, mass and friction."""

import zlib
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.clips.clip import Clip
from spider_eig.scenes.shape import object_shape
from spider_eig.studies.job import Run
from spider_eig.studies.options import Spread


class Variation(NamedTuple):
    shift_x: float
    shift_y: float
    turn_deg: float
    size_scale: float
    mass_scale: float
    friction_scale: float


def draw_variation(run: Run, spread: Spread) -> Variation:
    """Every hand and condition meets the same variants of a clip."""
    random = np.random.default_rng([zlib.crc32(ascii(run.clip).encode()), run.seed, run.variant])
    shift, turn = (-spread.shift, spread.shift), (-spread.turn, spread.turn)
    ranges = (shift, shift, turn, spread.size, spread.mass, spread.friction)
    return Variation(*(float(random.uniform(*bounds)) for bounds in ranges))


def vary_clip(clip: Clip, variation: Variation) -> Clip:
    """Turn, scale and shift the whole recording about the point of the table under the first object.

    Hands and paths scale with the objects, so every contact of the recording is still a contact.
    """
    size, turn = variation.size_scale, Rotation.from_euler("z", variation.turn_deg, degrees=True)
    start = clip.object_pose[0, 0]
    corners = start[:3] + Rotation.from_quat(start[3:], scalar_first=True).apply(np.array(clip.meshes[0].vertices))
    pivot = np.append((corners.min(0) + corners.max(0))[:2] / 2, corners[:, 2].min())

    def moved(points: Float[np.ndarray, "*batch 3"]) -> Float[np.ndarray, "*batch 3"]:
        return pivot + size * (points - pivot) @ turn.as_matrix().T + [variation.shift_x, variation.shift_y, 0]

    poses = clip.object_pose.reshape(-1, 7)
    turned = (turn * Rotation.from_quat(poses[:, 3:], scalar_first=True)).as_quat(scalar_first=True)
    masses = clip.masses or [object_shape(mesh).estimated_mass for mesh in clip.meshes]
    return replace(
        clip,
        hands={side: moved(keypoints) for side, keypoints in clip.hands.items()},
        object_pose=np.hstack([moved(poses[:, :3]), turned]).reshape(clip.object_pose.shape),
        masses=tuple(float(mass * variation.mass_scale) for mass in masses),
        mesh_scales=(size,) * len(clip.meshes),
    )


def with_scaled_meshes(clip: Clip) -> Clip:
    """The same clip as a file must hold it: with the scale in its meshes."""
    scales = clip.mesh_scales or (1.0,) * len(clip.meshes)
    meshes = tuple(mesh.copy().apply_scale(scale) for mesh, scale in zip(clip.meshes, scales, strict=True))
    return replace(clip, meshes=meshes, mesh_scales=None)
