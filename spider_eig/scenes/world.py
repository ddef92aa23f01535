"""The MuJoCo description of everything but the robots: solver, fixtures and objects."""

from collections.abc import Sequence
from dataclasses import dataclass

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.poses import locate
from spider_eig.scenes.motion import STEP, Motion
from spider_eig.scenes.objects import Object

POST_RADIUS = 0.003
_MJX_CONTACTS = 64
"""MJX needs a bound on the contacts. Native MuJoCo ignores it."""
# Collision bits. Each finger of each hand, and each palm, takes one more.
FIXED, OBJECT, FIRST_HAND_BIT = 1, 2, 2


@dataclass(frozen=True, eq=False)
class Fixtures:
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


def world_spec(fixtures: Fixtures, objects: Sequence[Object], poses: Motion) -> mujoco.MjSpec:
    """It needs `set_contacts`, once any hands are attached."""
    spec = mujoco.MjSpec()
    spec.modelname = "spider-eig"
    spec.compiler.degree = False
    spec.option.timestep = STEP
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.iterations, spec.option.ls_iterations, spec.option.tolerance = 20, 20, 1e-6
    spec.memory = 4 * 2**20
    spec.add_numeric(name="max_contact_points", size=1, data=[_MJX_CONTACTS + 16 * (len(objects) - 1)])
    middles = locate(poses.poses(), np.array([part.centre for part in objects]))
    centre = [*middles[:, :2].mean(0), fixtures.table]
    spec.worldbody.add_light(pos=np.add(centre, [0.3, 0.3, 2]), dir=[-0.15, -0.15, -1])
    plane = mujoco.mjtGeom.mjGEOM_PLANE
    table = spec.worldbody.add_geom(name="table", type=plane, size=[1, 1, 0.1], pos=centre, rgba=[0.85, 0.83, 0.8, 1])
    table.contype, table.conaffinity = FIXED, 0
    for top in fixtures.posts:
        ends = [*top[:2], fixtures.table - POST_RADIUS, *top]
        post = spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_CAPSULE, size=[POST_RADIUS, 0, 0], fromto=ends)
        post.contype, post.conaffinity = FIXED, 0
    for index, (part, pose) in enumerate(zip(objects, poses.poses(), strict=True)):
        for geom in part.attach(spec, f"object{index}", pose).geoms:
            geom.contype, geom.conaffinity = OBJECT, FIXED | OBJECT
    return spec
