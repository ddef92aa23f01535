"""One side of a robot hand, as stored in a hand folder."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypedDict

import mujoco
import numpy as np
from jaxtyping import Float, Int

from spider_eig.anatomy import FINGERS, Side
from spider_eig.errors import InputError
from spider_eig.paths import ROBOTS

FORMAT_VERSION = 1


class BaseFrame(TypedDict):
    """The pose of the maker's base link in the palm's frame, ready for JSON."""

    link: str
    position: list[float]
    quaternion: list[float]


@dataclass(frozen=True, eq=False)
class Hand:
    """The palm frame has its origin at the wrist, x along the fingers and z out of the back of the hand."""

    name: str
    side: Side
    folder: Path
    model: mujoco.MjModel
    """The hand alone, with its palm fixed at the origin."""
    speed_limits: Float[np.ndarray, " motors"]
    """Radians a second."""
    base_frame: BaseFrame
    released_noise_rms: float | None = None
    """Radians: the RMS that EigenDEXplore's benchmark gives its eigen noise on this hand, if it has this hand."""

    @property
    def model_file(self) -> Path:
        return self.folder / f"{self.side}.xml"

    @cached_property
    def motors(self) -> tuple[str, ...]:
        return tuple(self.model.joint(joint).name for joint in self.motor_joints)

    @property
    def motor_joints(self) -> Int[np.ndarray, " motors"]:
        return self.model.actuator_trnid[:, 0]

    @property
    def lower(self) -> Float[np.ndarray, " motors"]:
        return self.model.actuator_ctrlrange[:, 0]

    @property
    def upper(self) -> Float[np.ndarray, " motors"]:
        return self.model.actuator_ctrlrange[:, 1]

    @property
    def stiffness(self) -> Float[np.ndarray, " motors"]:
        return self.model.actuator_gainprm[:, 0]

    @property
    def torque_limits(self) -> Float[np.ndarray, " motors"]:
        return self.model.actuator_forcerange[:, 1]

    @cached_property
    def relaxed(self) -> Float[np.ndarray, " motors"]:
        """A slightly flexed posture, away from the straight fingers at which inverse kinematics stalls."""
        return np.clip(0.3 * (self.lower + self.upper), self.lower, self.upper)

    @cached_property
    def fingers(self) -> tuple[str, ...]:
        sites = {self.model.site(site).name for site in range(self.model.nsite)}
        return tuple(finger for finger in FINGERS if f"{self.side}_{finger}_tip" in sites)

    def sites(self, landmark: str) -> Int[np.ndarray, " fingers"]:
        """Each finger's `tip`, `bend` or `knuckle` site."""
        return np.array([self.model.site(f"{self.side}_{finger}_{landmark}").id for finger in self.fingers])

    @cached_property
    def moved_by(self) -> Float[np.ndarray, "bodies joints"]:
        """1 where a joint moves a body."""
        table = np.zeros((self.model.nbody, self.model.njnt))
        for body in range(1, self.model.nbody):
            table[body] = table[self.model.body_parentid[body]] + (self.model.jnt_bodyid == body)
        return table

    @cached_property
    def body_finger(self) -> Int[np.ndarray, " bodies"]:
        """Each body's index into `fingers`; -1 for the palm and for links that carry several fingers."""
        carries = np.zeros((self.model.nbody, len(self.fingers)), bool)
        for finger, body in enumerate(self.model.site_bodyid[self.sites("tip")]):
            while body:
                carries[body, finger] = True
                body = self.model.body_parentid[body]
        return np.where(carries.sum(1) == 1, carries.argmax(1), -1)

    @cached_property
    def coupling(self) -> tuple[Float[np.ndarray, "joints motors"], Float[np.ndarray, " joints"]]:
        """The matrix and offset that give every joint's angle from the motors'."""
        matrix, offset = np.zeros((self.model.njnt, len(self.motors))), np.zeros(self.model.njnt)
        matrix[self.motor_joints, np.arange(len(self.motors))] = 1
        for follower, motor, terms in zip(self.model.eq_obj1id, self.model.eq_obj2id, self.model.eq_data, strict=True):
            offset[follower], matrix[follower] = terms[0], terms[1] * matrix[motor]
        return matrix, offset

    def joint_angles(self, motors: Float[np.ndarray, "*batch motors"]) -> Float[np.ndarray, "*batch joints"]:
        matrix, offset = self.coupling
        return motors @ matrix.T + offset


def built_in_hands() -> list[str]:
    """List the hands that come with spider-eig.

    Returns:
        Their names, in alphabetical order.
    """
    return sorted(path.parent.name for path in ROBOTS.glob("*/hand.json"))


def hand_folder(hand: str | Path) -> Path:
    """The folder of a built-in hand's name, or of a hand made by `add-hand`."""
    if str(hand) in built_in_hands():
        return ROBOTS / hand
    if not (Path(hand) / "hand.json").is_file():
        known = ", ".join(built_in_hands())
        raise InputError(f"Unknown hand {str(hand)!r}. Give one of {known}, or a folder made by add-hand.")
    return Path(hand)


def load_hand(hand: str | Path, side: Side) -> Hand:
    """Load one side of a hand, and check all of it, so that an edited folder fails here and not after a search.

    Args:
        hand: A built-in hand's name, or a folder made by `add-hand`.
        side: "right" or "left".

    Returns:
        The hand, with its model in metres and its motors in radians.

    Raises:
        InputError: The hand is unknown, lacks that side, is damaged, or was made by a newer release.
    """
    folder = hand_folder(hand)
    try:
        record = json.loads((folder / "hand.json").read_bytes())
        if record["format_version"] > FORMAT_VERSION:
            raise InputError(f"{folder} was made by a newer spider-eig. Upgrade to use it.")
        if side not in record["sides"]:
            raise InputError(f"The hand {record['name']} has no {side} side. Add it, or mirror the clip.")
        model, stated = mujoco.MjModel.from_xml_path(str(folder / f"{side}.xml")), record["sides"][side]
        _check_model(model, side)
        motors = [model.joint(joint).name for joint in model.actuator_trnid[:, 0]]
        speeds = np.array([_positive(stated["speed_limits"][motor], f"speed limit of {motor}") for motor in motors])
        rms = record.get("released_noise_rms")
        rms = None if rms is None else _positive(rms, "released_noise_rms")
        return Hand(str(record["name"]), side, folder, model, speeds, _base_frame(stated, side), rms)
    except InputError:
        raise
    except (KeyError, TypeError, ValueError) as error:
        cause = f"hand.json lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(
            f"The hand in {folder} is damaged: {cause}. Mend it, or make it again with add-hand."
        ) from error


def _positive(value: Any, name: str) -> float:
    if type(value) not in (int, float) or not 0 < value < np.inf:
        raise ValueError(f"the {name} in hand.json must be a positive number, not {value!r}")
    return float(value)


def _base_frame(stated: dict[str, Any], side: Side) -> BaseFrame:
    if (base := stated.get("base_frame")) is None:
        # With no other base link on record, the model's root is its base.
        return BaseFrame(link=f"{side}_palm", position=[0.0, 0.0, 0.0], quaternion=[1.0, 0.0, 0.0, 0.0])
    position, quaternion = (np.array(base[key], float) for key in ("position", "quaternion"))
    if (
        (position.shape, quaternion.shape) != ((3,), (4,))
        or not np.isfinite([*position, *quaternion]).all()
        or not quaternion.any()
    ):
        raise ValueError("the base_frame in hand.json needs a position of 3 numbers and a quaternion of 4")
    return BaseFrame(link=str(base.get("link", "base")), position=position.tolist(), quaternion=quaternion.tolist())


def _check_model(model: mujoco.MjModel, side: Side) -> None:
    names = {model.site(site).name for site in range(model.nsite)} | {model.body(b).name for b in range(model.nbody)}
    fingers = [finger for finger in FINGERS if finger in FINGERS[:3] or f"{side}_{finger}_tip" in names]
    needed = ["palm", *(f"{finger}_{landmark}" for finger in fingers for landmark in ("tip", "bend", "knuckle"))]
    if missing := [f"{side}_{name}" for name in needed if f"{side}_{name}" not in names]:
        raise ValueError(f"{side}.xml lacks {', '.join(missing)}")
    on_joints = model.actuator_trntype == mujoco.mjtTrn.mjTRN_JOINT.value
    if not model.nu or not (on_joints & model.actuator_ctrllimited & model.actuator_forcelimited).all():
        raise ValueError(f"{side}.xml needs actuators, each on a joint and with a ctrlrange and a forcerange")
