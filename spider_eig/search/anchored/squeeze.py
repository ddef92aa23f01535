"""How hard to press. Position targets that merely touch an object exert no force on it."""

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.hands.kinematics import Linkage
from spider_eig.scenes.robot import Robot


def squeeze_offsets(
    robot: Robot,
    linkage: Linkage,
    newtons: float,
    normals: Float[np.ndarray, "grasps fingers 3"],
    touching: Bool[np.ndarray, "grasps fingers"],
) -> Float[np.ndarray, "grasps motors"]:
    """What the motors' targets add for a thumb's force, given the surface's normal at each fingertip."""
    hand, spheres = robot.hand, robot.spheres
    contacts = spheres.centres(linkage)[:, spheres.pads] - normals * spheres.radii[spheres.pads, None]
    # The thumb presses as hard as the others together.
    shares = touching.astype(float)
    shares[:, 1:] /= np.maximum(shares[:, 1:].sum(1, keepdims=True), 1)
    forces = -normals * shares[..., None]
    bodies = spheres.points.bodies[spheres.pads]
    torques = linkage.jacobian(bodies, contacts, forces * newtons)[..., 6:]
    torques /= np.maximum(1, np.abs(torques / hand.torque_limits).max(-1, keepdims=True))
    # A few millimetres more cover the gap that kinematics leaves.
    toward = forces / (np.linalg.norm(forces, axis=-1, keepdims=True) + 1e-6)
    levers = linkage.jacobian(bodies, contacts, toward)[..., 6:]
    nudges = 0.002 * levers / ((levers**2).sum(-1, keepdims=True) + 1e-4)
    return (torques / hand.stiffness + nudges).sum(1)
