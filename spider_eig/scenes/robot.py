"""A hand on a mount, and how it joins a scene."""

from dataclasses import dataclass
from itertools import product

import mujoco
import numpy as np
from jaxtyping import Float, Int

from spider_eig.hands.clearance import Spheres
from spider_eig.hands.hand import Hand
from spider_eig.hands.kinematics import Kinematics, Pose
from spider_eig.scenes.motion import Motion
from spider_eig.scenes.mounts import Mount
from spider_eig.scenes.world import FIRST_HAND_BIT, FIXED, OBJECT

Coordinates = Float[np.ndarray, "moments *batch controls"]
"""A robot's: its mount's joints, and then its hand's motors."""
_BITS_PER_HAND = 7
_PALM_BIT, _TIP_BIT = 5, 6


@dataclass(frozen=True, eq=False)
class Robot:
    hand: Hand
    mount: Mount
    kinematics: Kinematics
    spheres: Spheres
    root: int
    """The body from which its mount and hand hang."""
    controls: slice
    """Its actuators in the scene."""
    qpos: Int[np.ndarray, " joints"]
    dofs: Int[np.ndarray, " joints"]

    @staticmethod
    def find(model: mujoco.MjModel, mount: Mount, kinematics: Kinematics, spheres: Spheres) -> "Robot":
        root = model.body(f"{kinematics.hand.side}_palm").rootid[0]
        own = model.body_rootid[model.jnt_bodyid] == root
        first, *_, last = np.flatnonzero(own[model.actuator_trnid[:, 0]])
        addresses = slice(first, last + 1), model.jnt_qposadr[own], model.jnt_dofadr[own]
        return Robot(kinematics.hand, mount, kinematics, spheres, root, *addresses)

    @property
    def mounted(self) -> slice:
        """The mount's part of its coordinates, and of `qpos`."""
        return slice(len(self.mount.speed_limits))

    @property
    def motors(self) -> slice:
        """The hand's part."""
        return slice(self.mounted.stop, None)

    def pose(self, coordinates: Coordinates) -> Pose:
        return Pose(*self.mount.palm(coordinates[..., self.mounted]), coordinates[..., self.motors].astype(float))

    def coordinates(self, pose: Pose, near: Float[np.ndarray, " controls"] | None = None) -> Coordinates:
        """A continuous path, which begins in the same turn of each endless hinge as `near`."""
        joints = self.mount.joints(Motion(pose.position, pose.rotation))
        if near is not None:
            joints += 2 * np.pi * np.round((near[self.mounted] - joints[0]) / (2 * np.pi)) * self.mount.endless
        return np.concatenate([joints, pose.motors], -1)

    def joint_values(self, coordinates: Coordinates) -> Float[np.ndarray, "moments *batch joints"]:
        angles = self.hand.joint_angles(coordinates[..., self.motors])
        return np.concatenate([coordinates[..., self.mounted], angles], -1)

    def commands(self, path: Coordinates, load: Float[np.ndarray, "moments *batch 1"] | float = 0.0) -> Coordinates:
        """The targets that make the mount follow a path, with some kilograms in the hand."""
        targets, mass = path.copy(), self.hand.model.body_mass.sum() + load
        targets[..., self.mounted] += self.mount.feedforward(path[..., self.mounted], mass)
        return targets


def attach_hand(spec: mujoco.MjSpec, hand: Hand, mount: Mount, index: int) -> None:
    """Add the first hand or the second."""
    child = mujoco.MjSpec.from_file(str(hand.model_file))
    _set_collisions(child, hand, index)
    # Joints keep the maker's names, unless the maker gives both hands the same ones.
    clash = {joint.name for joint in spec.joints} & {joint.name for joint in child.joints}
    spec.attach(child, prefix=f"{hand.side}/", frame=mount.attach(spec, hand.side).add_frame())
    _restore_names(spec, f"{hand.side}/", f"{hand.side}_" if clash else "")


def _set_collisions(child: mujoco.MjSpec, hand: Hand, index: int) -> None:
    """A finger meets everything but itself. Of its own hand's palm, only the last link does."""
    own, other = (FIRST_HAND_BIT + _BITS_PER_HAND * slot for slot in (index, 1 - index))
    everything = FIXED | OBJECT | (2**_BITS_PER_HAND - 1) << other
    distal = hand.model.site_bodyid[hand.sites("tip")]
    for geom in child.geoms:
        body = hand.model.body(geom.parent.name).id
        finger = int(hand.body_finger[body])
        if finger < 0:
            geom.contype, geom.conaffinity = 1 << own + _PALM_BIT, everything | 1 << own + _TIP_BIT
        else:
            kind = 1 << own + finger | int(body in distal) << own + _TIP_BIT
            geom.contype, geom.conaffinity = kind, everything | (0b11111 ^ 1 << finger) << own


def _restore_names(spec: mujoco.MjSpec, attached: str, joint_prefix: str) -> None:
    """MuJoCo cannot save what was attached without a prefix, so the prefix is taken off afterwards."""
    named = [
        (spec.bodies, ["name"], ""),
        (spec.sites, ["name"], ""),
        (spec.excludes, ["bodyname1", "bodyname2"], ""),
        (spec.joints, ["name"], joint_prefix),
        (spec.actuators, ["name", "target"], joint_prefix),
        (spec.equalities, ["name1", "name2"], joint_prefix),
    ]
    for elements, fields, prefix in named:
        for element, field in product(elements, fields):
            if getattr(element, field).startswith(attached):
                setattr(element, field, prefix + getattr(element, field).removeprefix(attached))
