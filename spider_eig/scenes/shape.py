"""What physics and kinematics need to know of an object's mesh, cached by its content."""

import hashlib
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import trimesh
from jaxtyping import Float

from spider_eig.errors import InputError
from spider_eig.paths import cache_folder, replacing
from spider_eig.scenes.decomposition import decompose, surface_error
from spider_eig.scenes.distance_field import DistanceField, distance_field
from spider_eig.scenes.surface import Points, Surface, sample_surface

Cover = Callable[[Surface], tuple[Points, ...]]
# Part of the cache key: raise it when the same mesh would give another shape.
_REVISION = 5
DENSITY = 500.0
"""kg/m^3 assumed where a clip gives no mass: half of water's, between an empty carton and a full can."""
HEAVIEST_ESTIMATE = 0.6
"""kg. Large things that people lift with one hand are mostly hollow."""


class Shape(NamedTuple):
    """Metres, in the mesh's frame."""

    hulls: tuple[Float[np.ndarray, "vertices 3"], ...]
    """Convex pieces, which may overlap. Their union is what physics collides with."""
    surface_error: float
    """95% of the union's surface is this near the mesh, and 95% of the mesh's this near the union's."""
    centre_of_mass: Float[np.ndarray, " 3"]
    unit_inertia: Float[np.ndarray, "3 3"]
    """About the centre of mass, per kilogram, at even density."""
    estimated_mass: float
    """Kilograms: the union's volume at DENSITY, up to HEAVIEST_ESTIMATE."""
    distance: DistanceField
    """From points to their signed distance from the union, negative inside, and its unit gradient."""

    def placed(self, factor: float, offset: Float[np.ndarray, " 3"]) -> "Shape":
        """The shape of the mesh shifted and then scaled, with no new decomposition."""
        old, hulls = self.distance, tuple(factor * (hull + offset) for hull in self.hulls)
        nodes = old.nodes * np.array([1, 1, 1, factor], np.float32)
        field = DistanceField(factor * (old.origin + offset), factor * old.pitch, nodes)
        inertial = factor * (self.centre_of_mass + offset), factor**2 * self.unit_inertia
        return Shape(hulls, factor * self.surface_error, *inertial, factor**3 * self.estimated_mass, field)


def object_shape(mesh: trimesh.Trimesh, scale: float = 1.0, cover: Cover = decompose) -> Shape:
    """The mesh's shape, from the cache when it has been seen before."""
    # Centred, and without the last digits that centring disturbs, so that the mesh's origin makes no difference.
    centre = mesh.bounds.mean(0) if len(mesh.faces) else np.zeros(3)
    mesh = trimesh.Trimesh(np.round(mesh.vertices - centre, 8) + 0.0, mesh.faces, process=False)
    content = hashlib.sha256(np.asarray(mesh.vertices, np.float64).tobytes())
    content.update(np.asarray(mesh.faces, np.int64).tobytes())
    path = cache_folder("shapes") / f"{content.hexdigest()[:32]}-{_REVISION}.npz"
    try:
        shape = _read(path)
    except (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile):
        shape = compute_shape(mesh, cover)
        _write(shape, path)
    return shape.placed(scale, centre)


def compute_shape(mesh: trimesh.Trimesh, cover: Cover = decompose) -> Shape:
    """The mesh's shape, without the cache."""
    if not len(mesh.faces) or not np.isfinite(mesh.vertices).all() or not mesh.area > 0:
        raise InputError("The object's mesh has no surface, or has vertices that are not finite.")
    surface = sample_surface(mesh)
    hulls = cover(surface)
    field = distance_field(hulls)

    # Mass comes from points scattered through the cells, so that walls thinner than a cell count too.
    near = field.nodes[..., 3] < field.pitch
    cells = field.positions()[near]
    offsets = field.pitch * (np.random.default_rng(0).random((4, *cells.shape)) - 0.5)
    solid = (cells + offsets)[field(cells + offsets)[0] < 0]
    centre = solid.mean(0)
    spread = np.einsum("ni,nj->ij", solid - centre, solid - centre) / len(solid)
    mass = min(DENSITY * len(solid) / len(offsets) * field.pitch**3, HEAVIEST_ESTIMATE)
    return Shape(hulls, surface_error(hulls, surface), centre, np.trace(spread) * np.eye(3) - spread, mass, field)


def _read(path: Path) -> Shape:
    with path.open("rb") as file, np.load(file) as entry:
        hulls = tuple(np.split(entry["vertices"], entry["ends"][:-1]))
        field = DistanceField(entry["origin"], float(entry["pitch"]), entry["nodes"])
        return Shape._make([hulls, *(entry[name][()] for name in Shape._fields[1:-1]), field])


def _write(shape: Shape, path: Path) -> None:
    arrays = {name: getattr(shape, name) for name in Shape._fields[1:-1]} | vars(shape.distance)
    with replacing(path) as file:
        np.savez(file, vertices=np.concatenate(shape.hulls), ends=np.cumsum(list(map(len, shape.hulls))), **arrays)
