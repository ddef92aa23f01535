"""From where the arms should be to what to command, and where they may start."""

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.physics.interface import State
from spider_eig.scenes.arm import Arm
from spider_eig.scenes.motion import STEP, smooth
from spider_eig.scenes.scene import Scene
from spider_eig.scenes.wrist import DRIVES
from spider_eig.search.race import bucket, padded
from spider_eig.search.sampling import Limits, within

_GRAVITY = np.array([0, 0, 9.81])


def commands(
    arm: Arm, path: Float[np.ndarray, "steps *batch controls"], load: Float[np.ndarray, "steps *batch 1"] | float = 0.0
) -> Float[np.ndarray, "steps *batch controls"]:
    """Wrist targets lead the path by what the drives' damping, the inertia and the weight would hold back."""
    stiffness, damping, _, inertia = DRIVES.T
    velocity = smooth(np.gradient(path[..., :6], STEP, axis=0), 1.5)
    acceleration = smooth(np.gradient(velocity[..., :3], STEP, axis=0), 1.5)
    mass = arm.hand.model.body_mass.sum() + load
    targets = path.copy()
    targets[..., :6] += velocity * damping / stiffness
    targets[..., :3] += ((mass + inertia[:3]) * acceleration + mass * _GRAVITY) / stiffness[:3]
    return targets


def sag(arm: Arm, path: Float[np.ndarray, "*batch controls"]) -> Float[np.ndarray, "*batch controls"]:
    """What the wrist's hinges must add to hold the hand's own weight: a few millimetres at the fingertips."""
    model, data = arm.hand.model, mujoco.MjData(arm.hand.model)
    data.qpos[:] = arm.hand.joint_angles(arm.hand.relaxed)
    mujoco.mj_kinematics(model, data)
    flat = path.reshape(-1, path.shape[-1])
    torque = np.cross(arm.wrist.pose(flat).rotation @ (model.body_mass @ data.xipos), _GRAVITY)
    offsets = np.zeros_like(flat)
    offsets[:, 3:6] = (torque[:, None] @ arm.wrist.hinges(flat))[:, 0] / DRIVES[3:, 0]
    return offsets.reshape(path.shape)


def control_limits(scene: Scene) -> Limits:
    """Rounded inward, since candidates are in single precision."""
    limited = scene.model.actuator_ctrllimited.astype(bool)[:, None]
    lower, upper = np.where(limited, scene.model.actuator_ctrlrange + np.array([1e-6, -1e-6]), [-np.inf, np.inf]).T
    return Limits(lower, upper, 0.999 * STEP * scene.speed_limits)


def unwound(scene: Scene, controls: Float[np.ndarray, "*batch steps nu"]) -> Float[np.ndarray, "*batch steps nu"]:
    """Paths that are spliced may be whole turns of a wrist hinge apart. The later one takes the earlier one's turn."""
    hinges = [arm.controls.start + axis for arm in scene.arms for axis in (3, 4, 5)]
    joined = controls.copy()
    joined[..., hinges] = np.unwrap(controls[..., hinges], axis=-2)
    return joined


def limited(limits: Limits, controls: Float[np.ndarray, "*batch steps nu"]) -> Float[np.ndarray, "*batch steps nu"]:
    """`within`, for plans of any length."""
    *batch, length, width = controls.shape
    inside = within(limits, padded(controls.reshape(-1, length, width), bucket(length), 1))
    return np.asarray(inside)[:, :length].reshape(*batch, length, width).astype(float)


def clear_start(scene: Scene, coordinates: Float[np.ndarray, " nu"]) -> tuple[State, Float[np.ndarray, " nu"]]:
    """A first state in which no hand overlaps anything: a hand rises, or straightens its fingers, until it is free."""
    model, data, coordinates = scene.model, mujoco.MjData(scene.model), coordinates.copy()
    for _ in range(200):
        data.qpos[:] = scene.qpos(coordinates)
        mujoco.mj_fwdPosition(model, data)
        roots = model.body_rootid[model.geom_bodyid[data.contact.geom[data.contact.dist < 0]]]
        touching = [(arm, (roots == model.body(f"{arm.hand.side}_wrist").id).sum(1)) for arm in scene.arms]
        touching = [(arm, ends) for arm, ends in touching if ends.any()]
        if not touching:
            break
        arm, ends = touching[0]
        own = coordinates[arm.controls]
        if (ends == 1).any():
            own[2] += 0.003
        else:
            own[6:] = np.clip(0.9 * own[6:], arm.hand.lower, arm.hand.upper)
    return State.at_rest(model, scene.qpos(coordinates)), coordinates
