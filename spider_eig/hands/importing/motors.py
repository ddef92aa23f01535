"""Each motor's strength and gains: the maker's where stated, otherwise assumed and said to be."""

from collections import defaultdict
from dataclasses import dataclass

import mujoco
import numpy as np

from spider_eig.hands.importing.couplings import Transmission, actuator_arms
from spider_eig.hands.importing.description import Description
from spider_eig.hands.importing.manifest import Manifest, look_up

_STEP = 0.01
_ASSUMED_TORQUE, _ASSUMED_SPEED = 1.0, 4.0
# No finger's motor gives this many N m; files that say so mean "no limit".
_PLACEHOLDER_TORQUE = 10.0
_FULL_TORQUE_ERROR, _DAMPING_TIME = 0.3, 0.04
# Metres: turns the figures above, which are for hinges, into ones for a slide.
_SLIDE_LEVER = 0.02


@dataclass(frozen=True)
class Motor:
    torque: float
    speed: float
    kp: float
    kv: float


@dataclass(frozen=True)
class Passive:
    armature: float = 0.0
    damping: float = 0.0
    frictionloss: float = 0.0


@dataclass(frozen=True)
class _Stated:
    """What one file says of a joint; zero where it says nothing."""

    torque: float = 0.0
    kp: float = 0.0
    kv: float = 0.0
    passive: Passive = Passive()
    driven: bool = False


def find_motors(
    description: Description,
    companions: list[Description],
    transmission: Transmission,
    manifest: Manifest,
    notes: list[str],
) -> tuple[dict[int, Motor], dict[int, Passive]]:
    model = description.model
    remarks: dict[str, list[str]] = defaultdict(list)
    motors, passives = {}, {}
    for joint in transmission.travel:
        name = model.joint(joint).name
        ratios = {model.joint(f).name: tie.ratio for f, tie in transmission.couplings.items() if tie.leader == joint}
        own, *others = (_stated(source, {name: 1.0} | ratios, name) for source in (description, *companions))
        gains = next((other for other in others if other.kp), own)
        lever = _SLIDE_LEVER if model.jnt_type[joint] == mujoco.mjtJoint.mjJNT_SLIDE.value else 1.0
        if model.nu and not own.driven:
            remarks["No actuator or coupling drives {}: assumed to have motors; `couplings` corrects that."].append(
                name
            )
        torque = look_up(manifest.torque_limits, name)
        if torque is None and not 0 < (torque := own.torque or gains.torque) * lever < _PLACEHOLDER_TORQUE:
            problem = (
                f"The torque limit {torque:g} of {{}} looks like a placeholder" if torque else "No torque limit for {}"
            )
            remarks[f"{problem}: assumed {_ASSUMED_TORQUE:g} N m; `torque_limits` corrects that."].append(name)
            torque = _ASSUMED_TORQUE / lever
        if (speed := look_up(manifest.speed_limits, name) or description.speed_limits.get(name, 0)) <= 0:
            remarks[f"No speed limit for {{}}: assumed {_ASSUMED_SPEED:g} rad/s."].append(name)
            speed = _ASSUMED_SPEED * lever
        kp, kv, armature = gains.kp or torque / (_FULL_TORQUE_ERROR * lever), gains.kv, gains.passive.armature
        if not gains.kp:
            remarks[f"Assumed gains and armature for {{}}: full torque at {_FULL_TORQUE_ERROR} rad of error."].append(
                name
            )
        if kv + gains.passive.damping < _STEP * kp:
            kv = _DAMPING_TIME * kp
            remarks["Assumed damping for {}."] += [name] * bool(gains.kp)
        # A saturated motor's damping is integrated explicitly, and chatters on too light a joint.
        if armature < (needed := max(kv * _STEP, kp * _STEP**2)) / 1.5:
            armature = needed
            remarks["Assumed armature for {}, to be stable at a 10 ms step."] += [name] * bool(gains.kp)
        motors[joint] = Motor(torque, speed, kp, kv)
        passives[joint] = Passive(armature, gains.passive.damping, gains.passive.frictionloss)
    for follower, tie in transmission.couplings.items():
        stated = _stated(description, {}, model.joint(follower).name).passive
        # The coupling's stiffness scales with the lighter joint's inertia.
        armature = max(stated.armature, 0.1 * passives[tie.leader].armature / max(tie.ratio**2, 1))
        # Implicit damping slows each joint after the coupling is solved, so it must slow them alike.
        damping = (motors[tie.leader].kv + passives[tie.leader].damping) * armature / passives[tie.leader].armature
        passives[follower] = Passive(armature, max(stated.damping, damping), stated.frictionloss)
    for remark, names in remarks.items():
        notes += [remark.format("all motors" if len(names) == len(motors) else ", ".join(names))] if names else []
    for kind, given, values in (
        ("torque", manifest.torque_limits, {motor.torque for motor in motors.values()}),
        ("speed", manifest.speed_limits, {motor.speed for motor in motors.values()}),
    ):
        if len(values) == 1 and not given and not any(f"{kind} limit" in remark for remark in remarks):
            notes.append(f"Kept the file's {kind} limit of {values.pop():g}; one figure for all may be a placeholder.")
    return motors, passives


def _stated(source: Description, ratios: dict[str, float], name: str) -> _Stated:
    """`ratios` names the joints that move with this one. Figures are referred to its angle."""
    model = source.model
    if (joint := mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_JOINT, name)) < 0:
        return _Stated()
    dof = model.jnt_dofadr[joint]
    # A URDF's <dynamics> are exporters' defaults more often than not: friction above the motor's torque is common.
    passive = (
        Passive()
        if source.is_urdf
        else Passive(model.dof_armature[dof], model.dof_damping[dof], model.dof_frictionloss[dof])
    )
    limits = [np.abs(model.jnt_actfrcrange[joint]).max()] if model.jnt_actfrclimited[joint] else []
    for actuator in range(model.nu):
        arms = actuator_arms(model, actuator)
        gear = abs(sum(arm * ratios.get(model.joint(driven).name, 0.0) for driven, arm in arms.items()))
        if not gear:
            continue
        is_servo = model.actuator_biastype[actuator] == mujoco.mjtBias.mjBIAS_AFFINE.value
        kp, kv = np.maximum(-model.actuator_biasprm[actuator, 1:3], 0) * gear**2 if is_servo else (0.0, 0.0)
        if model.actuator_forcelimited[actuator]:
            limits.append(gear * np.abs(model.actuator_forcerange[actuator]).max())
        if not is_servo and model.actuator_ctrllimited[actuator]:
            limits.append(gear * np.abs(model.actuator_gainprm[actuator, 0] * model.actuator_ctrlrange[actuator]).max())
        return _Stated(min(limits, default=0.0), kp, kv if kp else 0.0, passive, driven=True)
    return _Stated(min(limits, default=0.0), passive=passive)
