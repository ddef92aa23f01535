"""Object meshes: shape only, whatever materials, seams or parts the file has."""

import codecs
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import assimp_py
import numpy as np
import pyminiply
import trimesh
from trimesh.util import decode_text

from spider_eig.errors import InputError

MESH_FORMATS = (".obj", ".stl", ".ply", ".glb")
MAX_MESH_BYTES = 500_000_000
MAX_FACES = 5_000_000
# An OBJ's indentation, materials, loose lines and points, and comments, any of which can stop Assimp.
_NOT_SURFACE = re.compile(r"\n[ \t]*(?:mtllib|usemtl|l|p)[ \t].*|\n[ \t]+")
_COMMENT = re.compile(r"#[^\r\n]*")


def read_mesh(path: Path) -> trimesh.Trimesh:
    """A file's triangles, with its parts joined and placed as its scene places them, and its vertices unmerged."""
    if path.stat().st_size > MAX_MESH_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_MESH_BYTES // 10**6} MB for a mesh. Simplify it first.")
    suffix = path.suffix.lower()
    try:
        if suffix == ".obj":
            return _read_obj(path)
        if suffix == ".ply":
            return _read_ply(path)
        scene = trimesh.load_scene(path, process=False, skip_materials=True)
        # COLLADA states its unit, and robot tools honour it.
        return (scene.convert_units("meters") if suffix == ".dae" and scene.units else scene).to_mesh()
    except Exception as error:  # The parsers raise whatever the damage happens to trip.
        cause = str(error).rpartition("': ")[2] or repr(error)
        raise InputError(f"{path} is not a readable mesh of triangles or polygons: {cause}") from error


def _read_obj(path: Path) -> trimesh.Trimesh:
    """trimesh scrambles relative indices in groups, and fills concave polygons wrongly."""
    text = _COMMENT.sub("", decode_text(path.read_bytes()).lstrip("\ufeff"))
    with _scratch_file(_NOT_SURFACE.sub("\n", f"\n{text}").encode(), "mesh.obj") as name:
        parts = assimp_py.import_file(name, assimp_py.Process_Triangulate).meshes
    vertices, faces = trimesh.util.append_faces(
        [np.reshape(part.vertices, (-1, 3)) for part in parts], [np.reshape(part.indices, (-1, 3)) for part in parts]
    )
    return trimesh.Trimesh(vertices, faces, process=False)


def _read_ply(path: Path) -> trimesh.Trimesh:
    """trimesh refuses binary polygons of mixed sizes, and Assimp binary data whose first byte is a line end."""
    with _scratch_file(path.read_bytes().removeprefix(codecs.BOM_UTF8), "mesh.ply") as name:
        vertices, faces, *_ = pyminiply.read(name, read_normals=False, read_uv=False, read_color=False)
    return trimesh.Trimesh(vertices, faces, process=False)


@contextmanager
def _scratch_file(content: bytes, name: str) -> Iterator[str]:
    """These readers take only a file's name."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(content)
        yield str(Path(folder, name))


def _read_object(path: Path) -> trimesh.Trimesh:
    if not path.is_file():
        raise InputError(f"There is no mesh at {path}. A clip's object_mesh is relative to the clip file.")
    if path.suffix.lower() not in MESH_FORMATS:
        raise InputError(f"{path} is not in a known mesh format: {', '.join(MESH_FORMATS)}.")
    return read_mesh(path)


def clean_mesh(source: str | Path | trimesh.Trimesh, scale: float = 1.0) -> trimesh.Trimesh:
    """One mesh with its parts joined and its texture seams closed."""
    if not 0 < scale < np.inf:
        raise InputError(f"--mesh-scale must be a positive number, not {scale}.")
    loaded = source if isinstance(source, trimesh.Trimesh) else _read_object(Path(source))
    label = "The mesh" if loaded is source else source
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
