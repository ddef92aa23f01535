"""The scene's sensors, by which a search sees overlap, contact forces and fingertips."""

from collections.abc import Sequence
from types import ModuleType
from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.hands.hand import Hand
from spider_eig.poses import Vectors
from spider_eig.scenes.contacts import FORCE_SECONDS
from spider_eig.scenes.motion import steps

_SLOTS = {"anything": 24, "surroundings": 12, "itself": 8, "other_hand": 8}
"""Of a hand's contacts with each, this many of the strongest are reported."""
_DISTANCE, _FORCE = (
    (1 << mujoco.mjtConDataField.mjCONDATA_DIST.value),
    (1 << mujoco.mjtConDataField.mjCONDATA_FORCE.value),
)
_NEAREST, _STRONGEST = 1, 2


class Readings(NamedTuple):
    overlaps: Float[np.ndarray, "*batch steps hands"]
    """How deep each hand is in anything."""
    forces: Float[np.ndarray, "*batch steps hands 3"]
    """Summed normal forces on each of LOADS."""
    tips: Float[np.ndarray, "*batch steps tips 3"]


def add_sensors(spec: mujoco.MjSpec, hands: Sequence[Hand]) -> None:
    """For each hand its deepest contact and its strongest ones, and then all the fingertips' positions."""
    subtree = mujoco.mjtObj.mjOBJ_XBODY
    for hand, other in zip(hands, reversed(hands), strict=True):
        own = {"type": mujoco.mjtSensor.mjSENS_CONTACT, "objtype": subtree, "objname": f"{hand.side}_wrist"}
        partners = {
            "anything": {},
            "surroundings": {"reftype": mujoco.mjtObj.mjOBJ_BODY, "refname": "world"},
            "itself": {"reftype": subtree, "refname": f"{hand.side}_wrist"},
            "other_hand": {"reftype": subtree, "refname": f"{other.side}_wrist"},
        }
        spec.add_sensor(name=f"{hand.side}_overlap", intprm=[_DISTANCE, _NEAREST, 1], **own)
        for name, slots in _slots(len(hands)).items():
            spec.add_sensor(name=f"{hand.side}_on_{name}", intprm=[_FORCE, _STRONGEST, slots], **own, **partners[name])
    for name in (f"{hand.side}_{finger}_tip" for hand in hands for finger in hand.fingers):
        spec.add_sensor(
            name=name, type=mujoco.mjtSensor.mjSENS_FRAMEPOS, objtype=mujoco.mjtObj.mjOBJ_SITE, objname=name
        )


def _slots(hands: int) -> dict[str, int]:
    return {name: slots for name, slots in _SLOTS.items() if hands > 1 or name != "other_hand"}


def read(sensors: Float[Vectors, "*batch steps sensors"], hands: int) -> Readings:
    """Works on NumPy's arrays and on JAX's."""
    # Rows: anything, surroundings, itself, the other hand. Both hands feel a contact between them, so each counts half.
    shares = np.array([[1, 0, 0], [-1, 0, 1], [-1, 1, 0], [-1, 0.5, 0]], np.float32)
    slots = list(_slots(hands).values())
    width = 1 + 3 * sum(slots)
    contacts = sensors[..., : hands * width].reshape(*sensors.shape[:-1], hands, width)
    forces, tips = contacts[..., 1::3] @ shares[: len(slots)].repeat(slots, 0), sensors[..., hands * width :]
    return Readings(-contacts[..., 0], forces, tips.reshape(*tips.shape[:-1], tips.shape[-1] // 3, 3))


def strain(
    readings: Readings, bounds: Float[np.ndarray, " 4"], watched: Float[np.ndarray, "steps hands"], xp: ModuleType = np
) -> Float[np.ndarray, "*batch steps"]:
    """The largest share of its bound that the overlap or a force reaches, for some hands. Under 1 is fair."""
    window = steps(FORCE_SECONDS)
    impulse = xp.cumsum((readings.forces * watched[..., None]).sum(-2), -2)
    earlier = xp.concatenate([xp.zeros_like(impulse[..., :window, :]), impulse[..., :-window, :]], -2)
    overlap = (readings.overlaps * watched).max(-1)
    return xp.maximum(overlap / bounds[0], ((impulse - earlier) / window / bounds[1:]).max(-1))
