"""The scene's sensors, by which a search sees overlap, contact forces and fingertips."""

from collections.abc import Sequence
from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.hands.hand import Hand
from spider_eig.physics.layout import NEAREST, NET_FORCE, STRONGEST
from spider_eig.poses import Vectors

_SLOTS = 24, 12, 8, 8
"""How many of a robot's strongest contacts are reported: with anything, the fixtures, itself and the other robot."""
_SHARES = np.array([[1, 0, 0], [-1, 0, 1], [-1, 1, 0], [-1, 0.5, 0]], np.float32).repeat(_SLOTS, 0)
"""What each slot adds to each of LOADS. Both robots feel a contact between them, so each counts half."""
_DISTANCE, _FORCE = (1 << getattr(mujoco.mjtConDataField, f"mjCONDATA_{name}").value for name in ("DIST", "FORCE"))


class Readings(NamedTuple):
    overlaps: Float[Vectors, "*batch steps hands"]
    forces: Float[Vectors, "*batch steps hands 3"]
    fingertips: Float[Vectors, "*batch steps tips 3"]
    finger_forces: Float[Vectors, "*batch steps tips objects 3"]


def add_sensors(spec: mujoco.MjSpec, hands: Sequence[Hand], objects: int) -> None:
    """For each robot its deepest contact and its strongest ones. Then for each finger its tip and its forces."""
    kinds, model = mujoco.mjtObj, spec.compile()

    def sense(name: str, body: str, parameters: list[int], **partner: object) -> None:
        own = {"objtype": kinds.mjOBJ_XBODY, "objname": body, "intprm": parameters}
        spec.add_sensor(name=name, type=mujoco.mjtSensor.mjSENS_CONTACT, **own, **partner)

    roots = [model.body(model.body(f"{hand.side}_palm").rootid[0]).name for hand in hands]
    for hand, root, other in zip(hands, roots, reversed(roots), strict=True):
        partners = [("anything", kinds.mjOBJ_UNKNOWN, ""), ("surroundings", kinds.mjOBJ_BODY, "world")]
        partners += [("itself", kinds.mjOBJ_XBODY, root), ("other_hand", kinds.mjOBJ_XBODY, other)][: len(hands)]
        sense(f"{hand.side}_overlap", root, [_DISTANCE, NEAREST, 1])
        for (name, kind, body), slots in zip(partners, _SLOTS, strict=False):
            sense(f"{hand.side}_on_{name}", root, [_FORCE, STRONGEST, slots], reftype=kind, refname=body)
    for hand, (number, finger) in [(one, finger) for one in hands for finger in enumerate(one.fingers)]:
        tip, base = f"{hand.side}_{finger}_tip", hand.model.body(np.argmax(hand.body_finger == number)).name
        spec.add_sensor(name=tip, type=mujoco.mjtSensor.mjSENS_FRAMEPOS, objtype=kinds.mjOBJ_SITE, objname=tip)
        for body in (f"object{index}" for index in range(objects)):
            name = f"{hand.side}_{finger}_on_{body}"
            sense(name, base, [_FORCE, NET_FORCE, 1], reftype=kinds.mjOBJ_BODY, refname=body)


def read(sensors: Float[Vectors, "*batch steps sensors"], hands: int, objects: int) -> Readings:
    batch, slots = sensors.shape[:-1], sum(_SLOTS[: 2 + hands])
    width, per_finger = 1 + 3 * slots, 3 + 3 * objects
    contacts, fingers = sensors[..., : hands * width].reshape(*batch, hands, width), sensors[..., hands * width :]
    fingers = fingers.reshape(*batch, fingers.shape[-1] // per_finger, 1 + objects, 3)
    return Readings(-contacts[..., 0], contacts[..., 1::3] @ _SHARES[:slots], fingers[..., 0, :], fingers[..., 1:, :])
