"""A hand on its floating wrist, and how it joins a scene."""

from dataclasses import dataclass
from itertools import product

import mujoco
import numpy as np
from jaxtyping import Float, Int

from spider_eig.hands.clearance import Spheres
from spider_eig.hands.hand import Hand
from spider_eig.hands.kinematics import Kinematics
from spider_eig.hands.palm import palm_errors
from spider_eig.scenes.world import FIRST_HAND_BIT, FIXED, OBJECT
from spider_eig.scenes.wrist import Wrist

_BITS_PER_HAND = 7
_PALM_BIT, _TIP_BIT = 5, 6


@dataclass(frozen=True, eq=False)
class Arm:
    """Its coordinates are the wrist's six and then the motors."""

    hand: Hand
    wrist: Wrist
    kinematics: Kinematics
    spheres: Spheres
    keypoints: Float[np.ndarray, "steps keypoints 3"]
    """The human's, at each physics step."""
    path: Float[np.ndarray, "steps 6+motors"]
    """The kinematic solution."""
    controls: slice
    """Its actuators in the scene."""
    qpos: Int[np.ndarray, " 6+joints"]
    dofs: Int[np.ndarray, " 6+joints"]

    def palm_errors(
        self, coordinates: Float[np.ndarray, "steps 6+motors"], rows: np.ndarray
    ) -> Float[np.ndarray, " steps"]:
        """Radians from the human's palm at some steps; zero if the clip has only a wrist and tips."""
        if self.keypoints.shape[1] != 21:
            return np.zeros(len(rows))
        return palm_errors(self.wrist.pose(coordinates).rotation, self.keypoints[rows], self.hand.side)

    def joint_values(self, coordinates: Float[np.ndarray, "*batch 6+motors"]) -> Float[np.ndarray, "*batch 6+joints"]:
        return np.concatenate([coordinates[..., :6], self.hand.joint_angles(coordinates[..., 6:])], -1)


def attach_hand(spec: mujoco.MjSpec, hand: Hand, wrist: Wrist, index: int) -> None:
    """Add the first hand or the second."""
    child = mujoco.MjSpec.from_file(str(hand.model_file))
    _set_collisions(child, hand, index)
    # Joints keep the maker's names, unless the maker gives both hands the same ones.
    clash = {joint.name for joint in spec.joints} & {joint.name for joint in child.joints}
    spec.attach(child, prefix=f"{hand.side}/", frame=wrist.mount(spec, hand.side).add_frame())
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
