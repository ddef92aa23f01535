"""The floating wrist: three slides along the world's axes and three hinges, laid out to avoid gimbal lock."""

from dataclasses import dataclass

import mujoco
import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.hands.kinematics import Pose
from spider_eig.scenes.motion import turns

AXES = ("x", "y", "z", "roll", "pitch", "yaw")
# Stiffness, damping, force limit and reflected inertia of a light arm's drives: the slides', then the hinges'.
DRIVES = np.repeat([[4000.0, 180.0, 80.0, 1.0], [60.0, 2.4, 15.0, 0.02]], 3, axis=0)
SPEED_LIMITS = np.repeat([3.0, 15.0], 3)


@dataclass(frozen=True, eq=False)
class Wrist:
    """The palm's rotation is `outer @ Rx(roll) @ Ry(pitch) @ Rz(yaw) @ inner.T`."""

    outer: Float[np.ndarray, "3 3"]
    inner: Float[np.ndarray, "3 3"]

    @staticmethod
    def suited_to(rotations: Float[np.ndarray, "moments 3 3"]) -> "Wrist":
        """The hinges lock when the first axis, fixed in the world, lines up with the last, fixed in the palm."""
        index = np.arange(120) + 0.5
        height, around = index / len(index), np.pi * (1 + 5**0.5) * index
        axes = np.c_[np.sqrt(1 - height**2)[:, None] * np.c_[np.cos(around), np.sin(around)], height]
        alignment = np.zeros((len(axes), len(axes)))
        for chunk in np.array_split(rotations, 1 + len(rotations) // 200):
            alignment = np.maximum(alignment, np.abs(axes @ chunk @ axes.T).max(0))
        first, last = np.unravel_index(alignment.argmin(), alignment.shape)
        outer, inner = (
            Rotation.align_vectors(axes[axis], unit)[0].as_matrix()
            for axis, unit in ((first, [1, 0, 0]), (last, [0, 0, 1]))
        )
        return Wrist(outer, inner)

    def coordinates(self, pose: Pose, near: np.ndarray | None = None) -> Float[np.ndarray, "moments *batch 6+motors"]:
        """A continuous path in joint coordinates, which begins in the same turn of each hinge as `near`."""
        hinged = (self.outer.T @ pose.rotation @ self.inner).reshape(-1, 3, 3)
        angles = turns(hinged).as_euler("XYZ", suppress_warnings=True).reshape(pose.position.shape)
        angles = np.unwrap(angles, axis=0)
        if near is not None:
            angles += 2 * np.pi * np.round((near[3:6] - angles[0]) / (2 * np.pi))
        return np.concatenate([pose.position, angles, pose.motors], -1)

    def pose(self, coordinates: Float[np.ndarray, "moments 6+motors"]) -> Pose:
        rotation = self.outer @ Rotation.from_euler("XYZ", coordinates[:, 3:6]).as_matrix() @ self.inner.T
        return Pose(coordinates[:, :3].astype(float), rotation, coordinates[:, 6:].astype(float))

    def hinges(self, coordinates: Float[np.ndarray, "moments 6+motors"]) -> Float[np.ndarray, "moments 3 3"]:
        """The hinges' axes in the world, as columns."""
        roll, pitch = coordinates[:, 3], coordinates[:, 4]
        zero, one = np.zeros_like(roll), np.ones_like(roll)
        rows = [
            [one, zero, np.sin(pitch)],
            [zero, np.cos(roll), -np.sin(roll) * np.cos(pitch)],
            [zero, np.sin(roll), np.cos(roll) * np.cos(pitch)],
        ]
        return self.outer @ np.transpose(rows, (2, 0, 1))

    def twist_map(
        self, coordinates: Float[np.ndarray, "moments 6+motors"], pivot: Float[np.ndarray, " 3"]
    ) -> Float[np.ndarray, "moments 6 6"]:
        """Joint motion per unit of palm-frame twist about a point given in the palm frame."""
        rotation = self.pose(coordinates).rotation
        result = np.zeros((len(rotation), 6, 6))
        result[:, :3, :3] = rotation
        result[:, :3, 3:] = rotation @ np.cross(pivot, np.eye(3)).T
        result[:, 3:, 3:] = np.linalg.solve(self.hinges(coordinates), rotation)
        return result

    def mount(self, spec: mujoco.MjSpec, side: str) -> mujoco.MjsBody:
        """Add the joints and their drives, and return the body to attach the palm to."""
        rest = self.outer @ self.inner.T
        body = spec.worldbody.add_body(name=f"{side}_wrist", quat=turns(rest).as_quat(scalar_first=True))
        for index, (axis, drive) in enumerate(zip([*rest, *self.inner.T], DRIVES, strict=True)):
            name = f"{side}_wrist_{AXES[index]}"
            kind = mujoco.mjtJoint.mjJNT_SLIDE if index < 3 else mujoco.mjtJoint.mjJNT_HINGE
            body.add_joint(name=name, type=kind, axis=axis, armature=drive[3])
            actuator = spec.add_actuator(name=name, target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
            actuator.set_to_position(kp=drive[0], kv=drive[1])
            actuator.forcerange = [-drive[2], drive[2]]
        return body
