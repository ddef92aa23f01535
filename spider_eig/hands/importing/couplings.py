"""The couplings that a description states: mimic joints, equalities, fixed tendons and closed linkages."""

from collections.abc import Iterator
from dataclasses import dataclass

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.hands.importing.linkages import linkage_curves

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


def actuator_arms(model: mujoco.MjModel, actuator: int) -> dict[int, float]:
    """The joints that an actuator drives directly or through a fixed tendon, with its gearing to each."""
    target, gear = int(model.actuator_trnid[actuator, 0]), float(model.actuator_gear[actuator, 0])
    if model.actuator_trntype[actuator] == mujoco.mjtTrn.mjTRN_TENDON.value:
        return {joint: gear * arm for joint, arm in _tendon_arms(model, target).items()}
    return {target: gear} if model.actuator_trntype[actuator] <= mujoco.mjtTrn.mjTRN_JOINTINPARENT.value else {}


def stated_couplings(
    model: mujoco.MjModel, ranges: dict[int, np.ndarray], overridden: set[int], notes: list[str]
) -> dict[int, Coupling]:
    """Each follower's tie, among the joints in `ranges`. The `overridden` ones are the manifest's business."""
    drives = [actuator_arms(model, actuator) for actuator in range(model.nactuator)]
    driven = {joint for arms in drives if len(arms) == 1 for joint in arms}
    ties: dict[int, Coupling] = {}
    for weights, constant in _relations(model, ranges, notes):
        if len(weights) == 2 and all(weights.values()) and weights.keys() <= ranges.keys():
            follower, leader = sorted(weights, key=lambda joint: joint in driven or joint in ties)
            ties[follower] = Coupling(leader, -weights[leader] / weights[follower], constant / weights[follower])
    for follower, motor, angles, followed in linkage_curves(model, ranges, driven, overridden | set(ties)):
        ties[follower] = Coupling(motor, *_straighten(model.joint(follower).name, angles, followed, notes))
    # Joints that share one actuator's tendon are free to trade angle; here they sweep their ranges together.
    for arms in drives:
        free = sorted(arms.keys() & ranges.keys() - ties.keys() - driven - overridden)
        if sum(not arms.keys().isdisjoint(other) for other in drives) == 1:
            for follower in free[1:]:
                ratio = np.sign(arms[follower] * arms[free[0]]) * np.ptp(ranges[follower]) / np.ptp(ranges[free[0]])
                ties[follower] = Coupling(free[0], ratio, ranges[follower].mean() - ratio * ranges[free[0]].mean())
                first, second = model.joint(free[0]).name, model.joint(follower).name
                notes.append(f"{first} and {second} share a tendon: assumed to move in step.")
    return {follower: tie for follower, tie in ties.items() if follower not in overridden}


def held_joints(model: mujoco.MjModel) -> dict[int, float]:
    """The joints that an equality, or a mimic with a ratio of zero, holds at one angle."""
    held = model.eq_active0 & (model.eq_type == mujoco.mjtEq.mjEQ_JOINT.value)
    held &= (model.eq_obj2id < 0) | ~model.eq_data[:, 1:5].any(axis=1)
    joints = model.eq_obj1id[held]
    return dict(zip(joints.tolist(), model.qpos0[model.jnt_qposadr[joints]] + model.eq_data[held, 0], strict=True))


def _relations(
    model: mujoco.MjModel, ranges: dict[int, np.ndarray], notes: list[str]
) -> Iterator[tuple[dict[int, float], float]]:
    """Weights by joint, and the constant that the weighted angles add up to."""
    reference = model.qpos0[model.jnt_qposadr]
    for index in np.flatnonzero(model.eq_active0):
        kind, first, second = model.eq_type[index], int(model.eq_obj1id[index]), int(model.eq_obj2id[index])
        curve = np.polynomial.Polynomial(model.eq_data[index, :5])
        if kind == mujoco.mjtEq.mjEQ_JOINT.value and first in ranges and second in ranges:
            angles = np.linspace(*ranges[second])
            followed = reference[first] + curve(angles - reference[second])
            ratio, offset = _straighten(model.joint(first).name, angles, followed, notes)
            yield {first: 1.0, second: -ratio}, offset
        elif kind == mujoco.mjtEq.mjEQ_TENDON.value:
            weights, constant = _tendon_arms(model, first), model.tendon_length0[first] + curve.coef[0]
            for joint, arm in _tendon_arms(model, second).items() if second >= 0 else ():
                weights[joint] = weights.get(joint, 0.0) - curve.coef[1] * arm
                constant -= curve.coef[1] * arm * reference[joint]
            yield weights, constant
    for tendon in np.flatnonzero(model.tendon_limited & (np.ptp(model.tendon_range, axis=1) < _TAUT)):
        yield _tendon_arms(model, int(tendon)), model.tendon_range[tendon].mean()


def _straighten(follower: str, angles: np.ndarray, followed: np.ndarray, notes: list[str]) -> tuple[float, float]:
    """The ratio and offset of the best line."""
    ratio, offset = np.polyfit(angles, followed, 1).round(9)
    if (miss := np.abs(offset + ratio * angles - followed).max()) > 1e-3:
        notes.append(f"{follower} follows a straight line, up to {miss:.3f} rad off the maker's curve.")
    return ratio, offset


def _tendon_arms(model: mujoco.MjModel, tendon: int) -> dict[int, float]:
    wraps = model.tendon_adr[tendon] + np.arange(model.tendon_num[tendon])
    wraps = wraps[(model.wrap_type[wraps] == mujoco.mjtWrap.mjWRAP_JOINT.value) & (model.wrap_prm[wraps] != 0)]
    return dict(zip(model.wrap_objid[wraps].tolist(), model.wrap_prm[wraps].tolist(), strict=True))
