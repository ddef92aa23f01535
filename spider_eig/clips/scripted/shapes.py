"""Solids that give both a mesh and a signed distance, so that fingers can be fitted to what is drawn. Millimetres."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import trimesh
from jaxtyping import Float
from scipy.spatial.transform import Rotation

Vector = tuple[float, float, float]
QueryPoints = Float[np.ndarray, "*batch 3"]
Distances = Float[np.ndarray, "*batch"]


@dataclass(frozen=True, kw_only=True)
class Part(ABC):
    at: Vector = (0, 0, 0)
    turn: Vector = (0, 0, 0)
    """A rotation vector in degrees."""

    @abstractmethod
    def _mesh(self) -> trimesh.Trimesh: ...

    @abstractmethod
    def _distance(self, points: QueryPoints) -> Distances: ...

    @cached_property
    def _axes(self) -> Float[np.ndarray, "3 3"]:
        return Rotation.from_rotvec(self.turn, degrees=True).as_matrix()

    def mesh(self) -> trimesh.Trimesh:
        local = self._mesh()
        return trimesh.Trimesh(local.vertices @ self._axes.T + self.at, local.faces)

    def distance(self, points: QueryPoints) -> Distances:
        return self._distance((points - self.at) @ self._axes)


@dataclass(frozen=True, kw_only=True)
class Box(Part):
    size: Vector

    def _mesh(self) -> trimesh.Trimesh:
        return trimesh.creation.box(self.size)

    def _distance(self, points: QueryPoints) -> Distances:
        beyond = np.abs(points) - np.divide(self.size, 2)
        return np.linalg.norm(beyond.clip(min=0), axis=-1) + beyond.max(-1).clip(max=0)


@dataclass(frozen=True, kw_only=True)
class Lathe(Part):
    """A profile spun about z: rods and, when the profile comes back down inside, vessels."""

    profile: Sequence[tuple[float, float]]
    """Radius and height, anticlockwise, beginning and ending on the axis."""
    sides: int = 32

    def _mesh(self) -> trimesh.Trimesh:
        return trimesh.creation.revolve(self.profile, sections=self.sides)

    def _distance(self, points: QueryPoints) -> Distances:
        radius, height = np.hypot(points[..., :1], points[..., 1:2]), points[..., 2:]
        corners = np.array(self.profile, float)
        (r0, z0), (dr, dz) = corners[:-1].T, np.diff(corners, axis=0).T
        r, z = radius - r0, height - z0
        along = ((r * dr + z * dz) / (dr**2 + dz**2)).clip(0, 1)
        nearest = np.sqrt(((r - along * dr) ** 2 + (z - along * dz) ** 2).min(-1))
        # A point is inside when a ray going outwards crosses the profile an odd number of times.
        crosses = ((z < 0) != (z < dz)) & ((z * dr - r * dz) * dz > 0)
        return np.where(crosses.sum(-1) % 2, -nearest, nearest)


@dataclass(frozen=True, kw_only=True)
class Handle(Part):
    """Half a ring, standing in the x-z plane and bulging toward +x."""

    radius: float
    thickness: float

    def _mesh(self) -> trimesh.Trimesh:
        # Bend a capped rod whose length is measured in radians.
        tube = self.thickness / 2
        arc = np.linspace(0, np.pi, 13)
        rod = trimesh.creation.revolve([(0, 0), *((tube, angle) for angle in arc), (0, np.pi)], sections=10)
        x, y, angle = rod.vertices.T
        bent = np.stack([(self.radius + x) * np.sin(angle), y, -(self.radius + x) * np.cos(angle)], 1)
        return trimesh.Trimesh(bent, rod.faces)

    def _distance(self, points: QueryPoints) -> Distances:
        x, y, z = np.moveaxis(points, -1, 0)
        in_plane = np.hypot(np.hypot(x.clip(min=0), z) - self.radius, x.clip(max=0))
        return np.hypot(in_plane, y) - self.thickness / 2


PART_KINDS: dict[str, type[Part]] = {"box": Box, "lathe": Lathe, "handle": Handle}


def signed_distance(parts: Sequence[Part], points: QueryPoints) -> Distances:
    """Negative inside."""
    return np.min([part.distance(points) for part in parts], axis=0)


def nearest_surface(parts: Sequence[Part], points: QueryPoints) -> tuple[QueryPoints, QueryPoints]:
    """The closest surface points and their outward normals."""
    probes = points[..., None, :]
    slope = signed_distance(parts, probes + 0.01 * np.eye(3)) - signed_distance(parts, probes - 0.01 * np.eye(3))
    normals = slope / np.linalg.norm(slope, axis=-1, keepdims=True)
    return points - normals * signed_distance(parts, points)[..., None], normals
