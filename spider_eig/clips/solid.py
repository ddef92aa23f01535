"""What the checks need of an object's shape: distances to its surface, the ways it can stand, and its symmetries."""

from functools import cached_property

import numpy as np
import trimesh
from jaxtyping import Float
from scipy.spatial import ConvexHull, KDTree
from scipy.spatial.transform import Rotation

from spider_eig.vectors import unit

_SAMPLES = 4000
_NEIGHBOURS = 4
_HULL_POINTS = 3000
_DIRECTIONS = np.asarray(trimesh.creation.icosphere(2).vertices)
# The true centre of mass is unknown. As a share of the object's radius, it may be this far from the estimate.
_CENTRE_ERROR = 0.05
_NUDGE = np.radians(15)


class Solid:
    """A mesh in its own frame. Nothing here depends on where its origin is."""

    def __init__(self, mesh: trimesh.Trimesh) -> None:
        self.mesh = mesh
        self.centre: Float[np.ndarray, " 3"] = mesh.bounds.mean(0)
        self.radius = float(np.linalg.norm(mesh.extents)) / 2
        self.points, faces = trimesh.sample.sample_surface(mesh, _SAMPLES, seed=0)[:2]
        self.spacing = float(np.sqrt(mesh.area / _SAMPLES))
        self._tree = KDTree(self.points)
        volumes = np.einsum("ij,ij->i", mesh.triangles[:, 0] - self.centre, mesh.triangles_cross)
        self._normals = mesh.face_normals[faces] * (-1 if volumes.sum() < 0 else 1)
        # Only a closed surface whose triangles all face one way has an inside. A hole leaves unbalanced area.
        self._closed = np.linalg.norm(mesh.triangles_cross.sum(0)) < 0.04 * mesh.area and mesh.is_winding_consistent

    def nearest(self, points: Float[np.ndarray, "*batch 3"]) -> tuple[np.ndarray, np.ndarray]:
        """The distance to the surface, negative inside, and the surface's normal there."""
        reach, index = self._tree.query(points, _NEIGHBOURS, eps=0.1)
        heights = ((points[..., None, :] - self.points[index]) * self._normals[index]).sum(-1)
        # Between the samples, the surface is their tangent planes.
        aside = np.sqrt((reach[..., 0] ** 2 - heights[..., 0] ** 2).clip(min=0))
        distance = np.hypot(heights[..., 0], (aside - self.spacing).clip(min=0))
        inside = self._closed & (heights < -0.5 * reach).all(-1)
        return np.where(inside, -distance, distance), self._normals[index[..., 0]]

    def rough_distance(self, points: Float[np.ndarray, "*batch 3"]) -> np.ndarray:
        """To the nearest sample, inside or out. Infinite for a point that is far from all."""
        return np.asarray(self._tree.query(points, eps=0.1, distance_upper_bound=self.radius)[0])

    @cached_property
    def _hull(self) -> ConvexHull:
        vertices = self.mesh.vertices
        points = np.vstack([vertices[:: -(-len(vertices) // _HULL_POINTS)], self.points[::8]]) - self.centre
        # Joggling gives a flat mesh a hull too.
        return ConvexHull(points, qhull_options="QJ")

    @cached_property
    def corners(self) -> Float[np.ndarray, "corners 3"]:
        """The hull's outermost points in evenly spread directions."""
        points = self._hull.points[self._hull.vertices]
        return points[np.unique((points @ _DIRECTIONS.T).argmax(0))] + self.centre

    @cached_property
    def centre_of_mass(self) -> Float[np.ndarray, " 3"]:
        """A shell's, which an open mesh has too, and which most household objects are."""
        return np.average(self.mesh.triangles_center, axis=0, weights=self.mesh.area_faces)

    @cached_property
    def thickness(self) -> float:
        return float(self._sides[0])

    @cached_property
    def is_slender(self) -> bool:
        """Like a spoon or a pen, which is often left leaning in something."""
        return bool(self._sides[2] > 3 * self._sides[1])

    @cached_property
    def _sides(self) -> Float[np.ndarray, " 3"]:
        """Its thickness, width and length."""
        return np.sort(np.ptp(self.points @ self._principal_axes.T, axis=0))

    @cached_property
    def _principal_axes(self) -> Float[np.ndarray, "3 3"]:
        # The midpoints of a triangle's edges have exactly its second moments.
        triangles = self.mesh.triangles
        midpoints = ((triangles + np.roll(triangles, 1, axis=1)) / 2 - self.centre_of_mass).reshape(-1, 3)
        return np.linalg.eigh((midpoints.T * np.repeat(self.mesh.area_faces, 3)) @ midpoints)[1].T

    @cached_property
    def _overhangs(self) -> Float[np.ndarray, " facets"]:
        """Static stability on a plane: how far outside each face of the hull the weight falls when it lies on it."""
        hull, centre = self._hull, self.centre_of_mass - self.centre
        down, offset = hull.equations[:, :3], hull.equations[:, 3]
        below = centre - down * (down @ centre + offset)[:, None]
        with np.errstate(all="ignore"):
            nearest = trimesh.triangles.closest_point(hull.points[hull.simplices], below)
        overhangs = np.nan_to_num(np.linalg.norm(nearest - below, axis=1), nan=np.inf)
        return overhangs - overhangs.min()

    @cached_property
    def _steady_faces(self) -> np.ndarray:
        """The hull's faces that it could stand on, allowing for an error in the centre of mass."""
        faces = np.flatnonzero(self._overhangs <= _CENTRE_ERROR * self.radius)
        # A face on a rounded rim is an equilibrium too, but the least nudge brings it down.
        rises = self.rise_if_tipped(-self._hull.equations[faces, :3])
        return faces[rises >= min(-0.024, rises.max())]

    def rise_if_tipped(self, ups: Float[np.ndarray, "ups 3"]) -> Float[np.ndarray, " ups"]:
        """The least share by which its centre of mass rises if tipped from each stance. It is 0 if it can roll."""
        tipped = np.cos(_NUDGE) * ups[:, None] + np.sin(_NUDGE) * unit(np.cross(ups[:, None], _DIRECTIONS[:12]))
        heights = (unit(np.concatenate([ups[:, None], tipped], 1)) @ (self.centre_of_mass - self.corners).T).max(2)
        return np.asarray(heights[:, 1:].min(1) / heights[:, 0].clip(min=1e-6) - 1)

    @cached_property
    def stances(self) -> Float[np.ndarray, "stances 3"]:
        """Each direction that is up while it stands."""
        return -self._hull.equations[self._steady_faces, :3]

    @cached_property
    def firm_stances(self) -> Float[np.ndarray, "stances 3"]:
        """Those that need no allowance, and of any that are alike, the one in which it lies lowest."""
        overhangs = self._overhangs[self._steady_faces]
        faces = self._hull.equations[self._steady_faces[overhangs < overhangs.min() + 0.01 * self.radius]]
        ups = -faces[np.argsort(-faces @ np.r_[self.centre_of_mass - self.centre, 1]), :3]
        kept = []
        while len(ups):
            kept.append(ups[0])
            ups = ups[ups @ ups[0] < np.cos(np.radians(10))]
        return np.array(kept)

    def nearest_symmetry(self, turn: Rotation) -> Rotation | None:
        """The turn about the centre of mass, close to this one, that leaves the surface where it is, if one does."""
        points, fitted = self.points[::20] - self.centre_of_mass, turn
        for _ in range(4):
            moved = fitted.apply(points)
            index = self._tree.query(moved + self.centre_of_mass)[1]
            heights = ((moved + self.centre_of_mass - self.points[index]) * self._normals[index]).sum(1)
            # Point-to-plane ICP. The damping leaves alone a turn about a round shape's axis, which nothing fixes.
            levers = np.cross(moved, self._normals[index])
            damping = 0.003 * len(points) * self.radius**2 * np.eye(3)
            fitted = Rotation.from_rotvec(np.linalg.solve(levers.T @ levers + damping, -levers.T @ heights)) * fitted
        # Where fitting gains little, it has only followed the noise of the samples.
        best = fitted if self._asymmetry(fitted) < 0.7 * self._asymmetry(turn) - 0.05 else turn
        return best if self._asymmetry(best) < 1 and (best * turn.inv()).magnitude() < np.radians(20) else None

    @cached_property
    def round_axes(self) -> list[Float[np.ndarray, " 3"]]:
        """Axes through the centre of mass about which any turn leaves the surface where it is."""
        axes: list[np.ndarray] = []
        # A squat cylinder's principal axes may point anywhere.
        for axis in (*self._principal_axes, *np.eye(3)):
            new = all(abs(axis @ other) < 0.1 for other in axes)
            if new and all(self._asymmetry(Rotation.from_rotvec(angle * axis)) < 1 for angle in (0.8, 2.6)):
                axes.append(axis)
        return axes

    def _asymmetry(self, turn: Rotation) -> float:
        """How far the turn moves the surface off itself, as a share of what a scan's roughness explains."""
        moved = turn.apply(self.points[::25] - self.centre_of_mass) + self.centre_of_mass
        return float(np.quantile(np.abs(self.nearest(moved)[0]), 0.98) / (0.06 * self._sides[1]))

    def distance_if_round(self, axis: Float[np.ndarray, " 3"], points: Float[np.ndarray, "*batch 3"]) -> np.ndarray:
        """From points, given from the centre of mass, to the surface's outline about a round axis. Quick for many."""

        def flattened(points: np.ndarray) -> np.ndarray:
            return np.stack([points @ axis, np.linalg.norm(np.cross(points, axis), axis=-1)], -1)

        outline = KDTree(flattened(self.points[::8] - self.centre_of_mass))
        return np.asarray(outline.query(flattened(points), distance_upper_bound=0.05)[0])
