"""Signed distance to a union of convex hulls, looked up in a grid."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import trimesh
from jaxtyping import Float
from scipy import ndimage
from scipy.spatial import ConvexHull, KDTree

from spider_eig.scenes.hulls import exposed_surface, inside_any
from spider_eig.scenes.surface import Points, face_normals

NODES = 350_000
MARGIN = 0.02


@dataclass(frozen=True, eq=False)
class DistanceField:
    """Each node holds the tangent plane at its nearest surface point, so one look-up is exact beside a face."""

    origin: Float[np.ndarray, " 3"]
    pitch: float
    nodes: Float[np.ndarray, "x y z 4"]
    """The unit gradient, then the signed distance."""

    def __call__(self, points: Float[np.ndarray, "*batch 3"]) -> tuple[Float[np.ndarray, "*batch"], np.ndarray]:
        points, size = np.asarray(points), self.nodes.shape[:3]
        # Coordinates first, in single precision: numpy is several times faster on long rows.
        cell = np.array(points.reshape(-1, 3).T, np.float32, order="C")
        cell -= self.origin[:, None].astype(np.float32)
        cell /= np.float32(self.pitch)
        node = np.clip(np.rint(cell), 0, np.array(size, np.float32)[:, None] - 1)
        index = ((node[0] * size[1] + node[1]) * size[2] + node[2]).astype(np.intp)
        stored = np.ascontiguousarray(self.nodes.reshape(-1, 4).take(index, axis=0, mode="clip").T)
        gradient, offset = stored[:3], (cell - node) * np.float32(self.pitch)
        # Well clear of the surface, measure to the node's nearest point: unlike its plane, that holds beyond the grid.
        away = offset + gradient * stored[3]
        length = np.sqrt((away * away).sum(0))
        clear = stored[3] > 3 * self.pitch
        distance = np.where(clear, length, stored[3] + (gradient * offset).sum(0))
        gradient = np.where(clear, away / np.maximum(length, 1e-9), gradient)
        return distance.astype(float).reshape(points.shape[:-1]), gradient.T.astype(float).reshape(points.shape)

    def positions(self) -> Float[np.ndarray, "x y z 3"]:
        return self.origin + self.pitch * np.moveaxis(np.indices(self.nodes.shape[:3]), 0, -1)


def distance_field(vertices: Sequence[Points]) -> DistanceField:
    hulls = [ConvexHull(hull) for hull in vertices]
    low, high = np.concatenate(vertices).min(0), np.concatenate(vertices).max(0)
    margin = max(MARGIN, 0.08 * (high - low).max())
    pitch = float(((high - low + 2 * margin).prod() / NODES) ** (1 / 3))
    size = np.ceil((high - low + 2 * margin) / pitch).astype(int) + 1
    field = DistanceField(low - margin, pitch, np.empty((*size, 4), np.float32))
    grid = field.positions().reshape(-1, 3)
    samples, triangles = exposed_surface(hulls, pitch / 2.5)
    cell = tuple(np.rint((samples - field.origin) / pitch).astype(int).T)
    # Pockets and cracks between hulls count as solid, or the gradient would lead into them and not out.
    regions = ndimage.label(~inside_any(hulls, grid).reshape(size))[0]
    air = regions == regions[0, 0, 0]
    outer = np.flatnonzero(ndimage.maximum_filter(air, 3)[cell])
    samples, triangles = samples[outer], triangles[outer]

    # A distance transform finds a nearly nearest sample for all nodes; a tree corrects those close to the surface.
    sample_at = np.full(size, -1)
    sample_at[tuple(axis[outer] for axis in cell)] = np.arange(len(samples))
    cells, source = ndimage.distance_transform_edt(sample_at < 0, return_indices=True)
    nearest = sample_at[tuple(source)].ravel()
    close = cells.ravel() < 2.5
    nearest[close] = KDTree(samples, balanced_tree=False).query(grid[close])[1]
    slide = trimesh.triangles.closest_point(triangles[nearest], grid) - samples[nearest]
    # Only a short slide along the triangle is safe: farther on, it may run inside another hull.
    slide *= np.minimum(1, np.where(close, 0.5, 1.5) * pitch / (np.linalg.norm(slide, axis=1) + 1e-12))[:, None]
    away = grid - samples[nearest] - slide
    distance = np.linalg.norm(away, axis=1) * np.where(air.ravel(), 1, -1)
    on_surface = np.abs(distance) < 0.25 * pitch
    normals = face_normals(triangles[nearest[on_surface]])
    gradient = away / np.where(on_surface, 1, distance)[:, None]
    gradient[on_surface], distance[on_surface] = normals, (away[on_surface] * normals).sum(1)
    field.nodes[:] = np.column_stack([gradient, distance]).reshape(*size, 4)
    return field
