"""A hand on its floating wrist, and how it joins a scene."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

import mujoco
import numpy as np
from jaxtyping import Float, Int

from spider_eig.hands.clearance import Spheres
from spider_eig.hands.hand import Hand
from spider_eig.hands.kinematics import Kinematics
from spider_eig.scenes.world import FIRST_HAND_BIT, FIXED, OBJECT, set_contact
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


def add_sensors(spec: mujoco.MjSpec, hands: Collection[Hand]) -> None:
    """Each hand's deepest contact distance, and then all the fingertips' positions."""
    nearest_contact_distance = [1 << mujoco.mjtConDataField.mjCONDATA_DIST.value, 1, 1]
    for hand in hands:
        spec.add_sensor(
            name=f"{hand.side}_overlap",
            type=mujoco.mjtSensor.mjSENS_CONTACT,
            objtype=mujoco.mjtObj.mjOBJ_XBODY,
            objname=f"{hand.side}_wrist",
            intprm=nearest_contact_distance,
        )
    for name in (f"{hand.side}_{finger}_tip" for hand in hands for finger in hand.fingers):
        spec.add_sensor(
            name=name, type=mujoco.mjtSensor.mjSENS_FRAMEPOS, objtype=mujoco.mjtObj.mjOBJ_SITE, objname=name
        )


def _set_collisions(child: mujoco.MjSpec, hand: Hand, index: int) -> None:
    """A finger meets everything but itself. Of its own hand's palm, only the last link does."""
    own, other = (FIRST_HAND_BIT + _BITS_PER_HAND * slot for slot in (index, 1 - index))
    everything = FIXED | OBJECT | (2**_BITS_PER_HAND - 1) << other
    distal = hand.model.site_bodyid[hand.sites("tip")]
    for geom in child.geoms:
        body = hand.model.body(geom.parent.name).id
        finger = int(hand.body_finger[body])
        if finger < 0:
            set_contact(geom, 1 << own + _PALM_BIT, everything | 1 << own + _TIP_BIT)
        else:
            kind = 1 << own + finger | int(body in distal) << own + _TIP_BIT
            set_contact(geom, kind, everything | (0b11111 ^ 1 << finger) << own)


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
