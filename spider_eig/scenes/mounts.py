"""What carries a hand."""

from dataclasses import dataclass
from typing import Protocol

import mujoco
import numpy as np
from jaxtyping import Bool, Float
from scipy.spatial.transform import Rotation

from spider_eig.scenes.motion import STEP, Motion, smooth, turns

Joints = Float[np.ndarray, "moments *batch joints"]
AXES = ("x", "y", "z", "roll", "pitch", "yaw")
# Stiffness, damping, force limit and reflected inertia of a light arm's drives: the slides', then the hinges'.
_DRIVES = np.repeat([[4000.0, 180.0, 80.0, 1.0], [60.0, 2.4, 15.0, 0.02]], 3, axis=0)
_GRAVITY = np.array([0, 0, 9.81])


class Mount(Protocol):
    """Turns palm poses into its own commands. Each of its joints has one position servo."""

    speed_limits: Float[np.ndarray, " joints"]
    endless: Bool[np.ndarray, " joints"]
    """The hinges that turn without limit."""

    def attach(self, spec: mujoco.MjSpec, side: str) -> mujoco.MjsBody:
        """Add the joints and servos, and return the body to attach the palm to."""

    def joints(self, palm: Motion) -> Joints:
        """Inverse kinematics, continuous along the first axis."""

    def palm(self, joints: Joints) -> Motion: ...

    def twist_map(self, joints: Joints, pivot: Float[np.ndarray, " 3"]) -> Float[np.ndarray, "moments joints 6"]:
        """Joint motion per unit of palm-frame twist about a point given in the palm frame."""

    def feedforward(self, joints: Joints, mass: Float[np.ndarray, "moments *batch 1"] | float) -> Joints:
        """What the servos' targets must add to a path, to carry a mass at the palm along it."""


@dataclass(frozen=True, eq=False)
class FloatingWrist:
    """Three slides along the world's axes, and hinges that turn the palm by `outer @ Rx @ Ry @ Rz @ inner.T`."""

    outer: Float[np.ndarray, "3 3"]
    inner: Float[np.ndarray, "3 3"]
    speed_limits = np.repeat([3.0, 15.0], 3)
    endless = np.repeat([False, True], 3)

    @staticmethod
    def suited_to(rotations: Float[np.ndarray, "moments 3 3"]) -> "FloatingWrist":
        """The hinges lock when the first axis, fixed in the world, lines up with the last, fixed in the palm."""
        index = np.arange(120) + 0.5
        height, around = index / len(index), np.pi * (1 + 5**0.5) * index
        axes = np.c_[np.sqrt(1 - height**2)[:, None] * np.c_[np.cos(around), np.sin(around)], height]
        alignment = np.zeros((len(axes), len(axes)))
        for chunk in np.array_split(rotations, 1 + len(rotations) // 200):
            alignment = np.maximum(alignment, np.abs(axes @ chunk @ axes.T).max(0))
        first, last = np.unravel_index(alignment.argmin(), alignment.shape)
        pairs = (axes[first], [1, 0, 0]), (axes[last], [0, 0, 1])
        return FloatingWrist(*(Rotation.align_vectors(*pair)[0].as_matrix() for pair in pairs))

    def attach(self, spec: mujoco.MjSpec, side: str) -> mujoco.MjsBody:
        rest = self.outer @ self.inner.T
        body = spec.worldbody.add_body(name=f"{side}_wrist", quat=turns(rest).as_quat(scalar_first=True))
        for label, axis, drive, hinged in zip(AXES, [*rest, *self.inner.T], _DRIVES, self.endless, strict=True):
            name, kind = f"{side}_wrist_{label}", mujoco.mjtJoint.mjJNT_HINGE if hinged else mujoco.mjtJoint.mjJNT_SLIDE
            body.add_joint(name=name, type=kind, axis=axis, armature=drive[3])
            actuator = spec.add_actuator(name=name, target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
            actuator.set_to_position(kp=drive[0], kv=drive[1])
            actuator.forcerange = [-drive[2], drive[2]]
        return body

    def joints(self, palm: Motion) -> Joints:
        hinged = (self.outer.T @ palm.rotation @ self.inner).reshape(-1, 3, 3)
        angles = turns(hinged).as_euler("XYZ", suppress_warnings=True).reshape(palm.position.shape)
        return np.concatenate([palm.position, np.unwrap(angles, axis=0)], -1)

    def palm(self, joints: Joints) -> Motion:
        rotation = self.outer @ Rotation.from_euler("XYZ", joints[..., 3:]).as_matrix() @ self.inner.T
        return Motion(joints[..., :3].astype(float), rotation)

    def twist_map(self, joints: Joints, pivot: Float[np.ndarray, " 3"]) -> Float[np.ndarray, "moments joints 6"]:
        rotation, result = self.palm(joints).rotation, np.zeros((len(joints), 6, 6))
        result[:, :3, :3], result[:, :3, 3:] = rotation, rotation @ np.cross(pivot, np.eye(3)).T
        (sr, sp), (cr, cp) = np.sin(joints[:, 3:5].T), np.cos(joints[:, 3:5].T)
        hinges = np.stack(np.broadcast_arrays(1, 0, sp, 0, cr, -sr * cp, 0, sr, cr * cp), -1).reshape(-1, 3, 3)
        result[:, 3:, 3:] = np.linalg.solve(self.outer @ hinges, rotation)
        return result

    def feedforward(self, joints: Joints, mass: Float[np.ndarray, "moments *batch 1"] | float) -> Joints:
        stiffness, damping, _, inertia = _DRIVES.T
        velocity = smooth(np.gradient(joints, STEP, axis=0), 1.5)
        acceleration = smooth(np.gradient(velocity[..., :3], STEP, axis=0), 1.5)
        lead = velocity * damping / stiffness
        lead[..., :3] += ((mass + inertia[:3]) * acceleration + mass * _GRAVITY) / stiffness[:3]
        return lead
