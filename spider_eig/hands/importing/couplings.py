"""Which joints follow which motor, and how far each may travel."""

from dataclasses import dataclass

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.errors import InputError
from spider_eig.hands.importing.manifest import Manifest, look_up

_ASSUMED_RANGE = (-np.pi / 2, np.pi / 2)
# A tendon limited to less travel than this is a rigid coupling.
_TAUT = 0.01


@dataclass(frozen=True)
class Coupling:
    """angle = offset + ratio * the leader's angle"""

    leader: int
    ratio: float
    offset: float = 0.0

    def follow(self, angles: Float[np.ndarray, "*n"]) -> Float[np.ndarray, "*n"]:
        return self.offset + self.ratio * angles


@dataclass(frozen=True)
class Transmission:
    """Keyed by the description's joint ids."""

    couplings: dict[int, Coupling]
    """Each follower's tie to a motor."""
    ranges: dict[int, Float[np.ndarray, "2"]]
    """The maker's limits of every joint."""
    travel: dict[int, Float[np.ndarray, "2"]]
    """Each motor's range, narrowed so that its followers stay within theirs."""


def actuator_arms(model: mujoco.MjModel, actuator: int) -> dict[int, float]:
    """The joints that an actuator drives directly or through a fixed tendon, with its gearing to each."""
    target, gear = int(model.actuator_trnid[actuator, 0]), float(model.actuator_gear[actuator, 0])
    if model.actuator_trntype[actuator] == mujoco.mjtTrn.mjTRN_TENDON.value:
        return {joint: gear * arm for joint, arm in _tendon_arms(model, target).items()}
    return {target: gear} if model.actuator_trntype[actuator] <= mujoco.mjtTrn.mjTRN_JOINTINPARENT.value else {}


def _tendon_arms(model: mujoco.MjModel, tendon: int) -> dict[int, float]:
    wraps = range(model.tendon_adr[tendon], model.tendon_adr[tendon] + model.tendon_num[tendon])
    fixed = [
        wrap for wrap in wraps if model.wrap_type[wrap] == mujoco.mjtWrap.mjWRAP_JOINT.value and model.wrap_prm[wrap]
    ]
    return {int(model.wrap_objid[wrap]): float(model.wrap_prm[wrap]) for wrap in fixed}


def find_transmission(model: mujoco.MjModel, joints: list[int], manifest: Manifest, notes: list[str]) -> Transmission:
    ids = {model.joint(joint).name: joint for joint in joints}
    stated = {joint: _stated_range(model, joint, manifest) for joint in joints}
    ranges = {joint: np.array(_ASSUMED_RANGE) if span is None else span for joint, span in stated.items()}
    ties = {
        follower: tie
        for follower, tie in _stated_couplings(model, ranges, notes).items()
        if follower in joints and tie.leader in joints
    }
    for name, entry in manifest.couplings.items():
        if name in ids:
            ties.pop(ids[name], None)
            if entry and entry[0] not in ids:
                raise InputError(f"The manifest has {name} follow {entry[0]}, which is not a joint of the same hand.")
            ties |= {ids[name]: Coupling(ids[entry[0]], *entry[1:])} if entry else {}
    for follower, tie in ties.items():
        mended = Coupling(tie.leader, -tie.ratio, tie.offset)
        leader_range, own_range = ranges[tie.leader], ranges[follower]
        if (
            _share_reached(tie, leader_range, own_range) < 0.05
            and _share_reached(mended, leader_range, own_range) > 0.8
        ):
            ties[follower] = mended
            notes.append(
                f"{model.joint(follower).name} follows with {mended.ratio:g}: its limits rule out the other sign."
            )
    couplings = {follower: _tie_to_motor(model, ties, follower) for follower in ties}
    travel = {joint: ranges[joint].copy() for joint in joints if joint not in couplings}
    for follower, tie in couplings.items():
        if stated[follower] is None:
            ranges[follower] = np.sort(tie.follow(ranges[tie.leader]))
        travel[tie.leader] = np.clip(travel[tie.leader], *np.sort((ranges[follower] - tie.offset) / tie.ratio))
        if np.ptp(np.clip(travel[tie.leader], *ranges[tie.leader])) < 1e-6:
            raise InputError(
                f"{model.joint(follower).name} cannot follow {model.joint(tie.leader).name} within its limits. "
                "Correct it under `couplings` or `ranges` in a manifest."
            )
    if unlimited := [model.joint(joint).name for joint in travel if stated[joint] is None]:
        notes.append(f"The file gives no range for {', '.join(unlimited)}: assumed 90 degrees each way.")
    return Transmission(couplings, ranges, travel)


def _stated_range(model: mujoco.MjModel, joint: int, manifest: Manifest) -> np.ndarray | None:
    if (given := look_up(manifest.ranges, model.joint(joint).name)) is not None:
        return np.array(given, float)
    return model.jnt_range[joint].copy() if model.jnt_limited[joint] else None


def _share_reached(tie: Coupling, leader_range: np.ndarray, own_range: np.ndarray) -> float:
    reached = tie.follow(leader_range)
    return float(np.ptp(np.clip(reached, *own_range)) / np.ptp(reached))


def _stated_couplings(model: mujoco.MjModel, ranges: dict[int, np.ndarray], notes: list[str]) -> dict[int, Coupling]:
    drives = [actuator_arms(model, actuator) for actuator in range(model.nu)]
    driven = {joint for arms in drives if len(arms) == 1 for joint in arms}
    reference = model.qpos0[model.jnt_qposadr]
    # Each relation reads: the sum of weight * angle is a constant.
    relations: list[tuple[dict[int, float], float]] = []
    for index in np.flatnonzero(model.eq_active0):
        kind, first, second = model.eq_type[index], int(model.eq_obj1id[index]), int(model.eq_obj2id[index])
        curve = np.polynomial.Polynomial(model.eq_data[index, :5])
        if kind == mujoco.mjtEq.mjEQ_JOINT.value and first in ranges and second in ranges:
            angles = np.linspace(*ranges[second])
            followed = reference[first] + curve(angles - reference[second])
            ratio, offset = np.polyfit(angles, followed, 1).round(9)
            relations.append(({first: 1.0, second: -ratio}, offset))
            if (miss := np.abs(offset + ratio * angles - followed).max()) > 1e-3:
                notes.append(f"{model.joint(first).name} follows a line, up to {miss:.3f} rad off the maker's curve.")
        elif kind == mujoco.mjtEq.mjEQ_TENDON.value:
            weights, constant = _tendon_arms(model, first), model.tendon_length0[first] + curve.coef[0]
            for joint, arm in _tendon_arms(model, second).items() if second >= 0 else ():
                weights[joint] = weights.get(joint, 0.0) - curve.coef[1] * arm
                constant -= curve.coef[1] * arm * reference[joint]
            relations.append((weights, constant))
    for tendon in np.flatnonzero(model.tendon_limited & (np.ptp(model.tendon_range, axis=1) < _TAUT)):
        relations.append((_tendon_arms(model, int(tendon)), model.tendon_range[tendon].mean()))
    ties: dict[int, Coupling] = {}
    for weights, constant in relations:
        if len(weights) == 2 and all(weights.values()):
            follower, leader = sorted(weights, key=lambda joint: joint in driven or joint in ties)
            ties[follower] = Coupling(leader, -weights[leader] / weights[follower], constant / weights[follower])
    # Joints that share one actuator's tendon are free to trade angle; here they sweep their ranges together.
    for arms in drives:
        free = sorted(joint for joint in arms if joint in ranges and joint not in ties and joint not in driven)
        if len(free) > 1 and sum(not arms.keys().isdisjoint(other) for other in drives) == 1:
            for follower in free[1:]:
                ratio = np.sign(arms[follower] * arms[free[0]]) * np.ptp(ranges[follower]) / np.ptp(ranges[free[0]])
                ties[follower] = Coupling(free[0], ratio, ranges[follower].mean() - ratio * ranges[free[0]].mean())
                notes.append(
                    f"{model.joint(follower).name} moves in step with {model.joint(free[0]).name}: one tendon."
                )
    return ties


def _tie_to_motor(model: mujoco.MjModel, ties: dict[int, Coupling], follower: int) -> Coupling:
    tie = ties[follower]
    for _ in ties:
        if (further := ties.get(tie.leader)) is None:
            return tie
        tie = Coupling(further.leader, tie.ratio * further.ratio, tie.offset + tie.ratio * further.offset)
    raise InputError(f"The joints that {model.joint(follower).name} follows form a ring, with no motor in it.")
