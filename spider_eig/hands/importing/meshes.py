"""Find and read the surfaces that a description names."""

from pathlib import Path, PurePosixPath

import mujoco
import numpy as np
import trimesh

from spider_eig.errors import InputError, require

# No robot's link is this long in metres, and few are shorter in millimetres.
LARGEST_LINK = 3.0
_SEARCH_LEVELS = 4


def find_mesh(name: str, folder: Path, mesh_folder: str) -> Path | None:
    """Resolve a path as makers write them: `package://`, another machine's folders, or the mesh folder twice."""
    written = PurePosixPath(name.replace("\\", "/").split("://")[-1])
    roots = [folder / mesh_folder, folder, *list(folder.parents)[:_SEARCH_LEVELS]]
    # The longest tail goes first, so that `visual/link.stl` is never answered by `collision/link.stl`.
    tails = [Path(*written.parts[start:]) for start in range(len(written.parts))]
    return next((root / tail for tail in tails for root in roots if (root / tail).is_file()), None)


def read_mesh(path: Path) -> trimesh.Trimesh:
    if path.suffix.lower() == ".dae":
        require("collada", "collada")
    try:
        scene = trimesh.load_scene(path, skip_materials=True)
        # COLLADA states its unit, and robot tools honour it.
        mesh = (scene.convert_units("meters") if path.suffix.lower() == ".dae" and scene.units else scene).to_mesh()
    except Exception as error:  # Each of trimesh's readers fails in its own way.
        raise InputError(f"cannot read {path}: {error}") from error
    if len(mesh.faces) == 0 or not np.isfinite(mesh.vertices).all():
        raise InputError(f"{path} holds no usable triangles")
    return mesh


def geom_surface(model: mujoco.MjModel, geom: int) -> trimesh.Trimesh | None:
    """A compiled geom's triangles, in its own frame."""
    size = model.geom_size[geom]
    match mujoco.mjtGeom(model.geom_type[geom]):
        case mujoco.mjtGeom.mjGEOM_MESH:
            mesh = model.mesh(model.geom_dataid[geom])
            vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
            return trimesh.Trimesh(vertices, model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]], process=False)
        case mujoco.mjtGeom.mjGEOM_BOX:
            return trimesh.creation.box(2 * size)
        case mujoco.mjtGeom.mjGEOM_CAPSULE:
            return trimesh.creation.capsule(2 * size[1], size[0], count=(16, 16))
        case mujoco.mjtGeom.mjGEOM_CYLINDER:
            return trimesh.creation.cylinder(size[0], 2 * size[1])
        case mujoco.mjtGeom.mjGEOM_SPHERE:
            return trimesh.creation.icosphere(radius=size[0])
        case mujoco.mjtGeom.mjGEOM_ELLIPSOID:
            return trimesh.creation.icosphere().apply_scale(size)
    return None
