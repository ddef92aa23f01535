"""A result or a clip as rigid meshes that move from frame to frame."""

from dataclasses import dataclass
from typing import NamedTuple

import mujoco
import numpy as np
import trimesh
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.clips.clip import Clip
from spider_eig.outputs.result import Result
from spider_eig.outputs.viewing.look import BONE_RADIUS, Viewpoint, bones, caption, frame_rows, viewpoint
from spider_eig.scenes.motion import Motion

FRAME_RATE = 30.0
# A contact's line must be longer than a finger is thick to be seen at all.
_CONTACT_LENGTH, _LENGTH_PER_NEWTON, _LONGEST_CONTACT = 0.025, 0.003, 0.1


class Part(NamedTuple):
    layer: str
    """A key of COLOURS."""
    mesh: trimesh.Trimesh
    poses: Float[np.ndarray, "frames 7"]


@dataclass(frozen=True, eq=False)
class Playback:
    caption: tuple[str, ...]
    """A title, and then sentences."""
    times: Float[np.ndarray, " frames"]
    parts: list[Part]
    contacts: list[Float[np.ndarray, "lines 2 3"]] | None
    """At each frame. A clip has none."""
    errors: Float[np.ndarray, "frames objects 2"] | None
    """Metres and radians. A clip has none."""
    table: float
    viewpoint: Viewpoint


def play_result(result: Result, rate: float = FRAME_RATE) -> Playback:
    model, data, rows = result.model, mujoco.MjData(result.model), frame_rows(result.time, rate)
    objects = [model.body(f"object{index}").id for index in range(result.object_pose.shape[1])]
    robot = ~np.isin(model.geom_bodyid, [0, *objects])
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
    layers = {0: "supports"} | dict.fromkeys(objects, "object")
    meshes = _body_meshes(model)
    parts = [Part(layers.get(body, "robot"), mesh, moving[body]) for body, mesh in meshes.items()]
    ghosts = [Part("reference", meshes[body], result.object_pose[rows, index]) for index, body in enumerate(objects)]
    human = {side: keypoints[rows] for side, keypoints in result.human.items()}
    return Playback(
        caption(result.metrics),
        result.time[rows],
        parts + ghosts + _skeleton(bones(human)),
        contacts,
        result.errors[rows],
        float(model.geom("table").pos[2]),
        viewpoint(human, _corners(ghosts)),
    )


def play_clip(clip: Clip) -> Playback:
    rows = frame_rows(clip.times, FRAME_RATE)
    parts = [Part("object", mesh, clip.object_pose[rows, index]) for index, mesh in enumerate(clip.meshes)]
    human = {side: keypoints[rows] for side, keypoints in clip.hands.items()}
    lowest = min(Motion.from_poses(part.poses[:1]).lowest(part.mesh.vertices)[0] for part in parts)
    facts = f"The recording: {clip.duration:.1f} s at {clip.fps:g} frames a second."
    return Playback(
        (clip.name, clip.description, facts, *clip.notes),
        clip.times[rows],
        parts + _skeleton(bones(human)),
        None,
        None,
        float(lowest),
        viewpoint(human, _corners(parts)),
    )


def _skeleton(ends: Float[np.ndarray, "frames bones 2 3"]) -> list[Part]:
    """Rigid rods that hang from each bone's outer end: viser draws a new pose sooner than new vertices."""
    parts = []
    for inner, outer in ends.transpose(1, 2, 0, 3):
        x, y, z = (inner - outer).T
        length = np.percentile(np.linalg.norm(inner - outer, axis=1), 20)
        rod = trimesh.creation.capsule(length, BONE_RADIUS, count=(6, 8)).apply_translation([0, 0, length / 2])
        turn = Rotation.from_euler("ZY", np.c_[np.arctan2(y, x), np.arctan2(np.hypot(x, y), z)])
        parts.append(Part("human", rod, np.c_[outer, turn.as_quat(scalar_first=True)]))
    return parts


def _corners(parts: list[Part]) -> Float[np.ndarray, "frames corners 3"]:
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
    """One mesh for each body that has a shape, in the body's frame. The table is left out."""
    pieces: dict[int, list[trimesh.Trimesh]] = {}
    for geom in map(model.geom, range(model.ngeom)):
        if geom.name != "table":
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
    else:
        # A sphere is a capsule of no length.
        return trimesh.creation.capsule(2 * size[1], size[0], count=(10, 14))
    # Faces that share no vertices keep their edges sharp under smooth shading.
    return trimesh.Trimesh(**trimesh.triangles.to_kwargs(triangles), process=False)
