"""Points on a mesh's outer skin and in the air just off it, for any triangle soup."""

from dataclasses import dataclass

import numpy as np
import trimesh
from jaxtyping import Bool, Float, Int
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

Points = Float[np.ndarray, "points 3"]

MAX_VOXELS = 4e6
MAX_SKIN_VOXELS = 1e5
# An opening below this share of the surface is a flaw of the scan. A larger one may be the mouth of a cup.
LARGEST_FLAW = 0.08


@dataclass(frozen=True, eq=False)
class Surface:
    """A solid, known by samples. Winding and connectivity play no part, so seams and overlapping parts are harmless."""

    points: Points
    """On the outer skin, in random order."""
    normals: Points
    """Toward the air. A sheet has samples facing either way."""
    corners: Points
    """Vertices of the mesh on the outer skin, which keep edges sharp: the six extreme ones, then in random order."""
    interior: Points
    """In random order."""
    pitch: float
    """Features smaller than this are not resolved."""
    tree: KDTree

    def air(self, clearance: float, count: int) -> Points:
        """Up to `count` points that lie `clearance` outside the solid."""
        offset = self.points[:count] + clearance * self.normals[:count]
        return offset[np.isinf(self.tree.query(offset, distance_upper_bound=0.9 * clearance)[0])]


def sample_surface(mesh: trimesh.Trimesh) -> Surface:
    triangles = np.concatenate([mesh.triangles, _patches(mesh)])
    size = np.maximum(mesh.extents, 0.02 * mesh.scale)
    pitch = max((size.prod() / MAX_VOXELS) ** (1 / 3), (mesh.area / MAX_SKIN_VOXELS) ** 0.5)
    points, faces = sample_triangles(triangles, pitch / 3)
    origin = mesh.bounds[0] - 4.5 * pitch

    def voxel(at: Points) -> tuple[np.ndarray, ...]:
        return tuple(((at - origin) / pitch).astype(int).T)

    skin = np.zeros((mesh.extents / pitch).astype(int) + 10, bool)
    skin[voxel(points)] = True
    # The skin is thickened while the air floods in, so that it cannot leak between samples or through cracks.
    regions = ndimage.label(~ndimage.binary_dilation(skin))[0]
    air = ndimage.binary_dilation(regions == regions[0, 0, 0], mask=~skin)

    rng = np.random.default_rng(0)
    chosen = rng.permutation(len(points))[:150_000]
    normals = np.tile(face_normals(triangles)[faces[chosen]], (2, 1))
    normals[len(chosen) :] *= -1
    points = np.tile(points[chosen], (2, 1))
    exposed = rng.permutation(np.flatnonzero(air[voxel(points + 1.8 * pitch * normals)]))
    vertices = np.asarray(mesh.vertices)[mesh.referenced_vertices]
    vertices = np.concatenate(
        [vertices[[*vertices.argmin(0), *vertices.argmax(0)]], rng.permutation(vertices)[:20_000]]
    )
    near_air: Bool[np.ndarray, "x y z"] = ndimage.binary_dilation(air, iterations=3)
    interior = origin + (2 * np.argwhere(~near_air[::2, ::2, ::2]) + 0.5) * pitch
    return Surface(
        points=points[exposed],
        normals=normals[exposed],
        corners=vertices[near_air[voxel(vertices)]],
        interior=interior[rng.permutation(len(interior))],
        pitch=pitch,
        tree=KDTree(points[exposed], balanced_tree=False),
    )


def sample_triangles(
    triangles: Float[np.ndarray, "faces 3 3"], spacing: float
) -> tuple[Points, Int[np.ndarray, " points"]]:
    """Evenly spread points, one per `spacing` squared, and the triangle that each lies on."""
    area = np.cumsum(trimesh.triangles.area(triangles))
    index = np.arange(int(area[-1] / spacing**2) + 1)
    faces = np.searchsorted(area, (index + 0.5) * area[-1] / len(index))
    # Consecutive samples sweep a triangle from its apex, while golden-ratio steps spread them across it.
    start = np.concatenate([[0], area])[faces]
    along = np.sqrt(((index + 0.5) * area[-1] / len(index) - start) / (area[faces] - start))[:, None]
    across = (index * 0.6180339887498949 % 1)[:, None]
    apex, first, second = (triangles[faces, corner] for corner in range(3))
    return apex + along * (first - apex + across * (second - first)), faces


def face_normals(triangles: Float[np.ndarray, "faces 3 3"]) -> Float[np.ndarray, "faces 3"]:
    return trimesh.unitize(trimesh.triangles.cross(triangles), threshold=1e-30)


def _patches(mesh: trimesh.Trimesh) -> Float[np.ndarray, "faces 3 3"]:
    """Fans of triangles that close the small holes."""
    welded = trimesh.Trimesh(mesh.vertices, mesh.faces)
    rim = welded.edges[trimesh.grouping.group_rows(welded.edges_sorted, require_count=1)].reshape(-1, 2)
    links = coo_array((np.ones(len(rim)), tuple(rim.T)), shape=(len(welded.vertices),) * 2)
    hole = np.unique(connected_components(links, directed=False)[1][rim[:, 0]], return_inverse=True)[1]
    ends = np.asarray(welded.vertices)[rim]
    centres = np.stack([np.bincount(hole, axis) / np.bincount(hole) for axis in ends.mean(1).T], axis=1)
    fans = np.concatenate([centres[hole, None], ends], axis=1)
    return fans[np.bincount(hole, trimesh.triangles.area(fans))[hole] < LARGEST_FLAW * mesh.area]
