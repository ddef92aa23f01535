"""Batched forward kinematics and Jacobians of a floating hand."""

import copy
from dataclasses import dataclass
from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Float, Int
from mujoco.batch import Batch

from spider_eig.hands.hand import Hand


class Pose(NamedTuple):
    """A batch of wrist poses and finger postures."""

    position: Float[np.ndarray, "batch 3"]
    rotation: Float[np.ndarray, "batch 3 3"]
    motors: Float[np.ndarray, "batch motors"]

    def take(self, rows: np.ndarray | slice | list[int]) -> "Pose":
        return Pose(self.position[rows], self.rotation[rows], self.motors[rows])

    def carried(self, position: Float[np.ndarray, "#batch 3"], rotation: Float[np.ndarray, "#batch 3 3"]) -> "Pose":
        """These poses, given in a moving frame, in the world."""
        return Pose(position + (rotation @ self.position[..., None])[..., 0], rotation @ self.rotation, self.motors)


class BodyPoints(NamedTuple):
    """Points fixed to the hand's links."""

    bodies: Int[np.ndarray, " points"]
    offsets: Float[np.ndarray, "points 3"]


def site_points(hand: Hand, sites: Int[np.ndarray, " points"]) -> BodyPoints:
    return BodyPoints(hand.model.site_bodyid[sites], hand.model.site_pos[sites])


@dataclass(frozen=True)
class Linkage:
    """A hand's links in a batch of poses."""

    hand: Hand
    pose: Pose
    link_position: Float[np.ndarray, "batch bodies 3"]
    link_rotation: Float[np.ndarray, "batch bodies 3 3"]
    twists: Float[np.ndarray, "batch 6 joints"]
    """Each joint's linear and angular velocity per unit of its own speed. Like the links, in the palm frame."""

    def locate(self, points: BodyPoints) -> Float[np.ndarray, "batch points 3"]:
        """World positions."""
        turned = np.einsum("npij,pj->npi", self.link_rotation[:, points.bodies], points.offsets)
        local = self.link_position[:, points.bodies] + turned
        return local @ self.pose.rotation.swapaxes(1, 2) + self.pose.position[:, None]

    def jacobian(
        self,
        bodies: Int[np.ndarray, "*#batch rows"],
        points: Float[np.ndarray, "batch rows 3"],
        directions: Float[np.ndarray, "batch rows 3"],
    ) -> Float[np.ndarray, "batch rows 6+motors"]:
        """How fast world points move along directions, per unit of palm-frame twist and of each motor."""
        arm = (points - self.pose.position[:, None]) @ self.pose.rotation
        force = directions @ self.pose.rotation
        wrench = np.concatenate([force, np.cross(arm, force)], -1)
        per_joint = (wrench @ self.twists) * self.hand.moved_by[bodies]
        return np.concatenate([wrench, per_joint @ self.hand.coupling[0]], -1)


class Kinematics:
    """MuJoCo's forward kinematics, over any number of poses."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self._model = copy.copy(hand.model)
        self._model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONSTRAINT.value
        self._batch: Batch | None = None

    def __call__(self, pose: Pose) -> Linkage:
        count = len(pose.motors)
        if self._batch is None or self._batch.nsim < count:
            self._batch = Batch(self._model, count, nthread=1)
        batch = self._batch
        position, rotation, anchor, axis = (batch.bind(name)[:count] for name in ("xpos", "xmat", "xanchor", "xaxis"))
        batch.qpos[:count] = self.hand.joint_angles(pose.motors)
        batch.forward(np.arange(count), mujoco.mjtStage.mjSTAGE_POS.value)
        slides = (self._model.jnt_type == mujoco.mjtJoint.mjJNT_SLIDE)[:, None]
        twists = np.concatenate([np.where(slides, axis, np.cross(anchor, axis)), np.where(slides, 0, axis)], -1)
        return Linkage(
            self.hand, pose, position.copy(), rotation.reshape(count, -1, 3, 3).copy(), twists.swapaxes(1, 2)
        )
