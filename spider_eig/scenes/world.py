"""The MuJoCo description of everything but the hands: solver, table, supports and objects."""

from collections.abc import Sequence
from dataclasses import dataclass

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.poses import locate
from spider_eig.scenes.motion import STEP, Motion
from spider_eig.scenes.objects import Body

POST_RADIUS = 0.003
_MJX_CONTACTS = 64
"""MJX needs a bound on the contacts. Native MuJoCo ignores it."""
# Collision bits. Each finger of each hand, and each palm, takes one more.
FIXED, OBJECT, FIRST_HAND_BIT = 1, 2, 2


@dataclass(frozen=True, eq=False)
class Furniture:
    """What is fixed to the world."""

    table: float
    """Its height."""
    posts: Float[np.ndarray, "posts 3"]
    """The tops of thin posts that stand on the table, to hold up objects that cannot rest on it."""

    def field(self, points: Float[np.ndarray, "*batch 3"]) -> tuple[np.ndarray, np.ndarray]:
        """Signed distance and its gradient."""
        distance, gradient = points[..., 2] - self.table, np.broadcast_to([0.0, 0.0, 1.0], points.shape)
        for top in self.posts:
            offset = points - top
            offset[..., 2] = np.maximum(offset[..., 2], 0)
            length = np.linalg.norm(offset, axis=-1) + 1e-9
            nearer = length - POST_RADIUS < distance
            distance = np.where(nearer, length - POST_RADIUS, distance)
            gradient = np.where(nearer[..., None], offset / length[..., None], gradient)
        return distance, gradient


def world_spec(furniture: Furniture, bodies: Sequence[Body], poses: Motion) -> mujoco.MjSpec:
    """It needs `set_contacts`, once any hands are attached."""
    spec = mujoco.MjSpec()
    spec.modelname = "spider-eig"
    spec.compiler.degree = False
    spec.option.timestep = STEP
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.iterations, spec.option.ls_iterations, spec.option.tolerance = 20, 20, 1e-6
    spec.memory = 4 * 2**20
    spec.add_numeric(name="max_contact_points", size=1, data=[_MJX_CONTACTS + 16 * (len(bodies) - 1)])
    middles = locate(poses.poses(), np.array([body.centre for body in bodies]))
    centre = [*middles[:, :2].mean(0), furniture.table]
    spec.worldbody.add_light(pos=np.add(centre, [0.3, 0.3, 2]), dir=[-0.15, -0.15, -1])
    plane = mujoco.mjtGeom.mjGEOM_PLANE
    table = spec.worldbody.add_geom(name="table", type=plane, size=[1, 1, 0.1], pos=centre, rgba=[0.85, 0.83, 0.8, 1])
    table.contype, table.conaffinity = FIXED, 0
    for top in furniture.posts:
        ends = [*top[:2], furniture.table - POST_RADIUS, *top]
        post = spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_CAPSULE, size=[POST_RADIUS, 0, 0], fromto=ends)
        post.contype, post.conaffinity = FIXED, 0
    for index, (body, pose) in enumerate(zip(bodies, poses.poses(), strict=True)):
        _add_object(spec, f"object{index}", body, pose)
    return spec


def _add_object(spec: mujoco.MjSpec, name: str, body: Body, pose: Float[np.ndarray, " 7"]) -> None:
    inertia = body.mass * body.shape.unit_inertia
    element = spec.worldbody.add_body(name=name, pos=pose[:3], quat=pose[3:], explicitinertial=True)
    element.mass, element.ipos = body.mass, body.shape.centre_of_mass
    element.fullinertia = inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]]
    element.add_freejoint(name=name)
    for index, hull in enumerate(body.shape.hulls):
        mesh = spec.add_mesh(name=f"{name}_hull{index}", uservert=hull.ravel())
        geom = element.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=mesh.name, rgba=[0.93, 0.55, 0.2, 1])
        geom.contype, geom.conaffinity = OBJECT, FIXED | OBJECT
