"""Find and read the surfaces that a description names."""

from pathlib import Path, PurePosixPath
from typing import cast

import mujoco
import numpy as np
import trimesh

from spider_eig.clips.meshes import clean_mesh, read_mesh
from spider_eig.errors import InputError

# No robot's link is this long in metres, and few are shorter in millimetres.
LARGEST_LINK = 3.0
_SEARCH_LEVELS = 4
# The twelve corners of an icosahedron: directions that are spread evenly.
VIEWS = np.asarray(trimesh.creation.icosphere(0).vertices)


def find_mesh(name: str, folder: Path, mesh_folder: str) -> Path | None:
    """Resolve a path as makers write them: `package://`, another machine's folders, or the mesh folder twice."""
    written = PurePosixPath(name.replace("\\", "/").split("://")[-1])
    roots = [folder / mesh_folder, folder, *list(folder.parents)[:_SEARCH_LEVELS]]
    # The longest tail goes first, so that `visual/link.stl` is never answered by `collision/link.stl`.
    tails = [Path(*written.parts[start:]) for start in range(len(written.parts))]
    return next((root / tail for tail in tails for root in roots if (root / tail).is_file()), None)


def read_surface(path: Path) -> trimesh.Trimesh:
    mesh = clean_mesh(read_mesh(path))
    if len(mesh.faces) < 2:
        raise InputError(f"{path} holds no usable triangles")
    return mesh


def body_surfaces(model: mujoco.MjModel, data: mujoco.MjData, colliding: set[int]) -> dict[int, trimesh.Trimesh]:
    """Each body's surface in the world: its visual meshes, which are the real one, or failing those what it has."""
    surfaces = {}
    for body in range(1, model.nbody):
        parts = {
            geom: part.apply_transform(pose_matrix(data.geom_xpos[geom], data.geom_xmat[geom]))
            for geom in np.flatnonzero(model.geom_bodyid == body).tolist()
            if (part := _geom_surface(model, geom)) is not None
        }
        meshes = {geom for geom in parts if model.geom_type[geom] == mujoco.mjtGeom.mjGEOM_MESH.value}
        if chosen := meshes - colliding:
            # One mesh may serve both ends, as a rubber tip often does, and then has no visual twin.
            shown = np.concatenate([parts[geom].vertices for geom in chosen])
            reach = (shown @ VIEWS.T).max(axis=0) if meshes & colliding else np.inf
            chosen |= {geom for geom in meshes & colliding if (parts[geom].centroid @ VIEWS.T - reach).max() > 0.001}
        else:
            # Primitives that only show are markers, such as a ball at the fingertip, except on a link that needs them.
            needs_them = not colliding or model.body_jntnum[body] or body in model.body_parentid
            chosen = set(parts) & colliding or (set(parts) if needs_them else set())
        if chosen:
            surfaces[body] = joined([parts[geom] for geom in sorted(chosen)])
    return surfaces


def joined(meshes: list[trimesh.Trimesh]) -> trimesh.Trimesh:
    return cast(trimesh.Trimesh, trimesh.util.concatenate(meshes))


def pose_matrix(position: np.ndarray, rotation: np.ndarray) -> np.ndarray:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = rotation.reshape(3, 3), position
    return pose


def _geom_surface(model: mujoco.MjModel, geom: int) -> trimesh.Trimesh | None:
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
