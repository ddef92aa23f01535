"""How hard to press. Position targets that merely touch an object exert no force on it."""

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.hands.kinematics import Linkage
from spider_eig.scenes.objects import Object
from spider_eig.scenes.robot import Robot

_GRIP = (1.5, 2.2)
"""The thumb's force: newtons, plus this many times the object's weight, over the friction."""
_REACHED = 0.008


def squeeze_offsets(
    robot: Robot,
    linkage: Linkage,
    part: Object,
    friction: float,
    distances: Float[np.ndarray, "grasps fingers"],
    normals: Float[np.ndarray, "grasps fingers 3"],
    touching: Bool[np.ndarray, "grasps fingers"],
    balanced: Bool[np.ndarray, " grasps"],
) -> Float[np.ndarray, "grasps motors"]:
    """What the motors' targets add, given each fingertip's distance from the surface and the normal there.

    In a balanced grasp the fingers' forces cancel. The others push the object, as against a second hand.
    """
    hand, spheres = robot.hand, robot.spheres
    contacts = spheres.centres(linkage)[:, spheres.pads] - normals * spheres.radii[spheres.pads, None]
    touching = touching & (distances - spheres.radii[spheres.pads] < _REACHED)
    # The thumb presses as hard as the others together.
    shares = touching.astype(float)
    shares[:, 1:] /= np.maximum(shares[:, 1:].sum(1, keepdims=True), 1)
    forces = -normals * shares[..., None]
    forces = np.where(balanced[:, None, None], _internal(contacts, forces, touching), forces)
    bodies = spheres.points.bodies[spheres.pads]
    torques = linkage.jacobian(bodies, contacts, forces * (_GRIP[0] + _GRIP[1] * 9.81 * part.mass) / friction)[..., 6:]
    torques /= np.maximum(1, np.abs(torques / hand.torque_limits).max(-1, keepdims=True))
    # A few millimetres more cover the gap that kinematics leaves.
    toward = forces / (np.linalg.norm(forces, axis=-1, keepdims=True) + 1e-6)
    levers = linkage.jacobian(bodies, contacts, toward)[..., 6:]
    nudges = 0.002 * levers / ((levers**2).sum(-1, keepdims=True) + 1e-4)
    return (torques / hand.stiffness + nudges).sum(1)


def _internal(
    contacts: Float[np.ndarray, "grasps fingers 3"], forces: Float[np.ndarray, "grasps fingers 3"], touching: np.ndarray
) -> Float[np.ndarray, "grasps fingers 3"]:
    """The nearest forces that neither push the object nor turn it."""
    levers = (contacts - contacts[:, :1]) / 0.03
    wrenches = np.concatenate(np.broadcast_arrays(np.eye(3), np.cross(levers[:, :, None], np.eye(3))), -1)
    wrenches = (wrenches * touching[..., None, None]).reshape(len(forces), -1, 6)
    net = wrenches.swapaxes(1, 2) @ forces.reshape(len(forces), -1, 1)
    excess = wrenches @ np.linalg.solve(wrenches.swapaxes(1, 2) @ wrenches + 0.01 * np.eye(6), net)
    return forces - excess.reshape(forces.shape)
