"""Object meshes: shape only, whatever materials, seams or parts the file has."""

from pathlib import Path

import numpy as np
import trimesh

from spider_eig.errors import InputError

MESH_FORMATS = (".obj", ".stl", ".ply", ".glb")
MAX_MESH_BYTES = 500_000_000
MAX_FACES = 5_000_000


def read_mesh(path: Path) -> trimesh.Trimesh:
    if not path.is_file():
        raise InputError(f"There is no mesh at {path}. A clip's object_mesh is relative to the clip file.")
    if path.suffix.lower() not in MESH_FORMATS:
        raise InputError(f"{path} is not in a known mesh format: {', '.join(MESH_FORMATS)}.")
    if path.stat().st_size > MAX_MESH_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_MESH_BYTES // 10**6} MB for a mesh. Simplify it first.")
    try:
        return trimesh.load_mesh(path, process=False, skip_materials=True)
    except Exception as error:  # trimesh's parsers raise whatever the damage happens to trip.
        raise InputError(f"{path} is not a readable mesh: {error!r}") from error


def clean_mesh(source: str | Path | trimesh.Trimesh, scale: float = 1.0) -> trimesh.Trimesh:
    """One mesh with its parts joined and its texture seams closed."""
    if not 0 < scale < np.inf:
        raise InputError(f"--mesh-scale must be a positive number, not {scale}.")
    loaded, label = (source, "The mesh") if isinstance(source, trimesh.Trimesh) else (read_mesh(Path(source)), source)
    if not 0 < len(loaded.faces) <= MAX_FACES:
        raise InputError(f"{label} has {len(loaded.faces):,} triangles; an object needs 1 to {MAX_FACES:,}.")
    if not np.isfinite(loaded.vertices).all():
        raise InputError(f"{label} has vertices that are not finite numbers.")
    if not 0 <= loaded.faces.min() <= loaded.faces.max() < len(loaded.vertices):
        raise InputError(f"{label} has triangles that name missing vertices.")
    mesh = trimesh.Trimesh(loaded.vertices * scale, loaded.faces)
    if mesh.area == 0:
        raise InputError(f"{label} has no surface: its triangles are all points or lines.")
    return mesh
