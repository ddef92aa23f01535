"""Where the objects and the fingers are in a model's arrays. It needs only the model, so it serves any scene."""

from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Bool, Float, Int

from spider_eig.anatomy import SIDES
from spider_eig.poses import Vectors, locate

NEAREST, STRONGEST, NET_FORCE = 1, 2, 3
"""MuJoCo's codes for how a contact sensor reduces its contacts."""


def object_bodies(model: mujoco.MjModel) -> Int[np.ndarray, " objects"]:
    bodies: list[int] = []
    while (body := mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_BODY, f"object{len(bodies)}")) >= 0:
        bodies.append(body)
    return np.array(bodies, int)


def subtree(model: mujoco.MjModel, roots: list[int]) -> Bool[np.ndarray, " bodies"]:
    """Some bodies and all that hang from them."""
    inside = np.isin(np.arange(model.nbody), roots)
    for body, parent in enumerate(model.body_parentid):
        inside[body] |= inside[parent]
    return inside


def finger_motors(model: mujoco.MjModel, sides: tuple[str, ...] = SIDES) -> Bool[np.ndarray, " nu"]:
    """The actuators of the joints beyond a palm, whatever carries it."""
    palms = [mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_BODY, f"{side}_palm") for side in sides]
    bodies = model.jnt_bodyid[model.actuator_trnid[:, 0]]
    return subtree(model, palms)[model.body_parentid[bodies]]


class ObjectJoints(NamedTuple):
    """Between `qpos` and the objects' poses. Nothing else knows that their joints are free. It is a JAX pytree."""

    qpos: Int[np.ndarray, "objects 7"]
    dofs: Int[np.ndarray, "objects 6"]
    other_dofs: Int[np.ndarray, " dofs"]

    @staticmethod
    def of(model: mujoco.MjModel) -> "ObjectJoints":
        joints = model.body_jntadr[object_bodies(model), None]
        dofs = model.jnt_dofadr[joints] + np.arange(6)
        return ObjectJoints(model.jnt_qposadr[joints] + np.arange(7), dofs, np.setdiff1d(np.arange(model.nv), dofs))

    def poses(self, qpos: Float[Vectors, "*batch nq"]) -> Float[Vectors, "*batch objects 7"]:
        return qpos[..., self.qpos]

    def placed(
        self, qpos: Float[np.ndarray, "*batch nq"], poses: Float[np.ndarray, "*batch objects 7"]
    ) -> Float[np.ndarray, "*batch nq"]:
        moved = qpos.copy()
        moved[..., self.qpos] = poses
        return moved

    def centred_velocities(
        self, qpos: Float[Vectors, "*batch nq"], qvel: Float[Vectors, "*batch nv"], centres: Float[Vectors, "objects 3"]
    ) -> Float[Vectors, "*batch nv"]:
        """The objects' velocities, taken at their centres, and then those of the other joints."""
        xp, twists = qvel.__array_namespace__(), qvel[..., self.dofs]
        moving = xp.concatenate([twists[..., :3], self.poses(qpos)[..., 3:]], -1)
        twists = xp.concatenate([locate(moving, xp.cross(twists[..., 3:], centres)), twists[..., 3:]], -1)
        return xp.concatenate([twists.reshape(*qvel.shape[:-1], -1), qvel[..., self.other_dofs]], -1)
