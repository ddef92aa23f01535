"""A result or a clip as rigid meshes that move from frame to frame."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import mujoco
import numpy as np
import trimesh
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import Side
from spider_eig.clips.clip import Clip
from spider_eig.outputs.result import Result
from spider_eig.outputs.viewing.bones import bones
from spider_eig.outputs.viewing.caption import Caption, caption, failure_time
from spider_eig.outputs.viewing.look import BONE_RADIUS, Viewpoint, frame_rows, viewpoint
from spider_eig.scenes.motion import Motion

FRAME_RATE = 30.0
# A contact's line must be longer than a finger is thick to be seen at all.
_CONTACT_LENGTH, _LENGTH_PER_NEWTON, _LONGEST_CONTACT = 0.025, 0.003, 0.1


class MovingMesh(NamedTuple):
    layer: str
    """A key of COLOURS."""
    mesh: trimesh.Trimesh
    poses: Float[np.ndarray, "frames 7"]


@dataclass(frozen=True, eq=False)
class Playback:
    caption: Caption
    times: Float[np.ndarray, " frames"]
    parts: list[MovingMesh]
    contacts: list[Float[np.ndarray, "lines 2 3"]] | None
    """At each frame. A clip has none."""
    errors: Float[np.ndarray, "frames objects 2"] | None
    """Metres and radians. A clip has none."""
    table: float
    viewpoint: Viewpoint
    failure_time: float | None = None


def play_result(result: Result, rate: float = FRAME_RATE) -> Playback:
    model, data, rows = result.model, mujoco.MjData(result.model), frame_rows(result.time, rate)
    objects = [model.body(f"object{index}").id for index in range(result.object_pose.shape[1])]
    fixed, floors = np.flatnonzero(model.body_weldid == 0).tolist(), model.geom_type == mujoco.mjtGeom.mjGEOM_PLANE
    robot = ~np.isin(model.geom_bodyid, [*fixed, *objects])
    poses, contacts = [], []
    for row in rows:
        data.qpos, data.qvel, data.ctrl = (
            result.qpos[row],
            result.qvel[row],
            result.ctrl[min(row, len(result.ctrl) - 1)],
        )
        mujoco.mj_forward(model, data)
        poses.append(np.hstack([data.xpos, data.xquat]))
        contacts.append(_contact_lines(model, data, robot))
    moving = np.swapaxes(poses, 0, 1)
    layers = dict.fromkeys(fixed, "supports") | dict.fromkeys(objects, "object")
    meshes = _body_meshes(model)
    parts = [MovingMesh(layers.get(body, "robot"), mesh, moving[body]) for body, mesh in meshes.items()]
    ghosts = [
        MovingMesh("reference", meshes[body], result.object_pose[rows, index]) for index, body in enumerate(objects)
    ]
    human = {side: keypoints[rows] for side, keypoints in result.human.items()}
    words = caption(result.metrics)
    shows = ["Shown: the robot's controls replayed in physics, over a ghost of the recording.", *_drawn_in(human)]
    if result.time[0] < 0:
        shows.append("Times are the clip's; before 0 is the robot's lead-in.")
    return Playback(
        words._replace(details=(*words.details, *shows)),
        result.time[rows],
        parts + ghosts + _skeleton(human),
        contacts,
        result.errors[rows],
        float(data.geom_xpos[floors, 2].max()) if floors.any() else _lowest(ghosts),
        viewpoint(human, _corners(ghosts)),
        failure_time(result.metrics),
    )


def play_clip(clip: Clip) -> Playback:
    rows = frame_rows(clip.times, FRAME_RATE)
    parts = [MovingMesh("object", mesh, clip.object_pose[rows, index]) for index, mesh in enumerate(clip.meshes)]
    human = {side: keypoints[rows] for side, keypoints in clip.hands.items()}
    facts = f"The recording, with no robot or physics: {clip.duration:.1f} s at {clip.fps:g} frames a second."
    return Playback(
        Caption(clip.name, facts, (clip.description, *clip.notes, *_drawn_in(human))),
        clip.times[rows],
        parts + _skeleton(human),
        None,
        None,
        _lowest(parts),
        viewpoint(human, _corners(parts)),
    )


def _lowest(objects: list[MovingMesh]) -> float:
    return float(min(Motion.from_poses(part.poses[:1]).lowest(part.mesh.vertices)[0] for part in objects))


def _drawn_in(human: Mapping[Side, np.ndarray]) -> list[str]:
    sparse = any(keypoints.shape[1] != 21 for keypoints in human.values())
    return ["Only the human's wrist and fingertips (the balls) were recorded; the bones are drawn in."] * sparse


def _skeleton(human: Mapping[Side, Float[np.ndarray, "frames keypoints 3"]]) -> list[MovingMesh]:
    """Rigid rods that hang from each bone's outer end: viser draws a new pose sooner than new vertices."""
    parts = []
    for inner, outer in bones(human).transpose(1, 2, 0, 3):
        lengths = np.linalg.norm(inner - outer, axis=1)
        length = np.percentile(lengths, 20)
        parts.append(_rod(outer, inner, length))
        # A bone whose length wanders gets a second rod from its other end, which closes the gap.
        if lengths.max() - length > 2 * BONE_RADIUS:
            parts.append(_rod(inner, outer, length))
    for keypoints in human.values():
        if keypoints.shape[1] != 21:
            ball = trimesh.creation.icosphere(1, 2 * BONE_RADIUS)
            unturned = np.tile([1.0, 0, 0, 0], (len(keypoints), 1))
            parts += [MovingMesh("human", ball, np.c_[path, unturned]) for path in keypoints.swapaxes(0, 1)]
    return parts


def _rod(start: Float[np.ndarray, "frames 3"], toward: Float[np.ndarray, "frames 3"], length: float) -> MovingMesh:
    x, y, z = (toward - start).T
    rod = trimesh.creation.capsule(length, BONE_RADIUS, count=(6, 8)).apply_translation([0, 0, length / 2])
    turn = Rotation.from_euler("ZY", np.c_[np.arctan2(y, x), np.arctan2(np.hypot(x, y), z)])
    return MovingMesh("human", rod, np.c_[start, turn.as_quat(scalar_first=True)])


def _corners(parts: list[MovingMesh]) -> Float[np.ndarray, "frames corners 3"]:
    return np.hstack([Motion.from_poses(part.poses).apply(trimesh.bounds.corners(part.mesh.bounds)) for part in parts])


def _contact_lines(model: mujoco.MjModel, data: mujoco.MjData, robot: np.ndarray) -> Float[np.ndarray, "lines 2 3"]:
    """From each point where a hand presses on something, along the force that the hand feels."""
    lines, wrench = [], np.zeros(6)
    for index in np.flatnonzero(robot[data.contact.geom].sum(1) == 1):
        contact = data.contact[index]
        mujoco.mj_contactForce(model, data, index, wrench)
        force = wrench[:3] @ contact.frame.reshape(3, 3) * (1 if robot[contact.geom[1]] else -1)
        if (newtons := float(np.linalg.norm(force))) > 0:
            length = min(_CONTACT_LENGTH + _LENGTH_PER_NEWTON * newtons, _LONGEST_CONTACT)
            lines.append([contact.pos.copy(), contact.pos + force * length / newtons])
    return np.reshape(lines, (-1, 2, 3))


def _body_meshes(model: mujoco.MjModel) -> dict[int, trimesh.Trimesh]:
    """One mesh for each body that has a shape, in the body's frame. Planes, such as the table, are left out."""
    pieces: dict[int, list[trimesh.Trimesh]] = {}
    for geom in map(model.geom, range(model.ngeom)):
        if geom.type[0] not in (mujoco.mjtGeom.mjGEOM_PLANE.value, mujoco.mjtGeom.mjGEOM_HFIELD.value):
            mesh = _geom_mesh(model, geom.id)
            mesh.vertices = Motion.from_poses(np.r_[geom.pos, geom.quat][None]).apply(mesh.vertices)[0]
            pieces.setdefault(int(geom.bodyid[0]), []).append(mesh)
    return {body: sum(meshes[1:], meshes[0]) for body, meshes in pieces.items()}


def _geom_mesh(model: mujoco.MjModel, geom: int) -> trimesh.Trimesh:
    kind, size = mujoco.mjtGeom(model.geom_type[geom]), model.geom_size[geom]
    if kind == mujoco.mjtGeom.mjGEOM_MESH:
        mesh = model.mesh(model.geom_dataid[geom])
        vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
        triangles = vertices[model.mesh_face[mesh.faceadr[0] :][: model.mesh_facenum[mesh.id]]]
    elif kind == mujoco.mjtGeom.mjGEOM_BOX:
        triangles = trimesh.creation.box(2 * size).triangles
    elif kind == mujoco.mjtGeom.mjGEOM_CYLINDER:
        triangles = trimesh.creation.cylinder(size[0], 2 * size[1]).triangles
    elif kind == mujoco.mjtGeom.mjGEOM_ELLIPSOID:
        return trimesh.creation.icosphere(2).apply_scale(size)
    else:
        # A sphere is a capsule of no length.
        return trimesh.creation.capsule(2 * size[1] * (kind == mujoco.mjtGeom.mjGEOM_CAPSULE), size[0], count=(10, 14))
    # Faces that share no vertices keep their edges sharp under smooth shading.
    return trimesh.Trimesh(**trimesh.triangles.to_kwargs(triangles), process=False)
