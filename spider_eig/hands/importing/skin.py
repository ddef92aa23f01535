"""The outer surface of each link, as points. Makers' meshes also hold screws, motors and the insides of shells."""

from dataclasses import dataclass

import numpy as np
import trimesh
from jaxtyping import Bool, Float

from spider_eig.hands.importing.links import Link, carry
from spider_eig.hands.importing.meshes import VIEWS

_PIXEL = 0.0015
_SAMPLES_PER_PIXEL, _MOST_SAMPLES = 9, 1_500_000
SPACING = 0.002
# A pad faces within about 40 degrees of the gripping direction.
_PAD_COSINE = 0.75
# Points this far under a phalanx's hull are in slots that no object reaches.
_RECESS = 0.0025


@dataclass(frozen=True)
class Skin:
    """Points about SPACING apart, in the palm's frame with the hand open."""

    points: Float[np.ndarray, "point 3"]
    on_pad: Bool[np.ndarray, " point"]
    pad_direction: Float[np.ndarray, "3"]
    sideways: Float[np.ndarray, "3"]
    """Toward a phalanx's neighbours; zero on other links."""


def find_skins(
    links: list[Link],
    opened: Float[np.ndarray, "link 4 4"],
    pads: Float[np.ndarray, "link 2 3"],
    groups: list[list[int]],
) -> dict[int, Skin]:
    """What can be seen of each link from outside. Only links of one group, such as a finger, hide each other."""
    surfaces = {index: link.surface for index, link in enumerate(links) if link.surface is not None}
    density = min(_SAMPLES_PER_PIXEL / _PIXEL**2, _MOST_SAMPLES / sum(mesh.area for mesh in surfaces.values()))
    pixel = np.sqrt(_SAMPLES_PER_PIXEL / density)
    samples, normals = {}, {}
    for index, mesh in surfaces.items():
        points, faces = trimesh.sample.sample_surface(mesh, max(int(mesh.area * density), 1), seed=0)[:2]
        samples[index] = carry(opened[index], points).astype(np.float32)
        normals[index] = mesh.face_normals[faces] @ opened[index, :3, :3].T
    skins = {}
    for group in groups:
        if not (members := [index for index in group if index in samples]):
            continue
        cloud = np.concatenate([samples[index] for index in members])
        starts = np.cumsum([len(samples[index]) for index in members])[:-1]
        seen = np.any([_nearest_to_eye(cloud, view, pixel) for view in VIEWS], axis=0)
        for index, visible in zip(members, np.split(seen, starts), strict=True):
            points, (pad, sideways) = samples[index], pads[index]
            front = np.split(_nearest_to_eye(cloud, pad, pixel), starts)[members.index(index)]
            on_pad = front & (np.abs(normals[index] @ pad) > _PAD_COSINE)
            chosen = np.concatenate([np.flatnonzero(on_pad), np.flatnonzero(visible | front)])
            chosen = chosen[np.unique(np.floor(points[chosen] / SPACING), axis=0, return_index=True)[1]]
            if index and len(chosen) > 20:
                hull = trimesh.convex.convex_hull(points[chosen])
                offsets = (hull.triangles_center * hull.face_normals).sum(axis=1)
                chosen = chosen[(points[chosen] @ hull.face_normals.T - offsets).max(axis=1) > -_RECESS]
            skins[index] = Skin(points[chosen].astype(float), on_pad[chosen], pad, sideways)
    return skins


def _nearest_to_eye(points: np.ndarray, view: np.ndarray, pixel: float) -> Bool[np.ndarray, " point"]:
    """A depth buffer: in each pixel, the point farthest along `view`."""
    camera = trimesh.geometry.align_vectors(view, [0, 0, 1])[:3, :3].astype(np.float32)
    across, up, depth = camera @ points.T
    column, row = ((across - across.min()) / pixel).astype(int), ((up - up.min()) / pixel).astype(int)
    cell = column * (row.max() + 1) + row
    nearest = np.full(cell.max() + 1, -np.inf, np.float32)
    np.maximum.at(nearest, cell, depth)
    return depth == nearest[cell]
