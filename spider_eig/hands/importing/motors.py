"""Each motor's strength and gains: the maker's where stated, otherwise assumed and said to be."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

import mujoco
import numpy as np

from spider_eig.hands.importing.couplings import actuator_arms
from spider_eig.hands.importing.description import Description
from spider_eig.hands.importing.manifest import Manifest, look_up
from spider_eig.hands.importing.transmission import Transmission

_STEP = 0.01
_ASSUMED_TORQUE, _ASSUMED_SPEED = 1.0, 4.0
# No finger's motor gives this many N m; files that say so mean "no limit".
_PLACEHOLDER_TORQUE = 10.0
_FULL_TORQUE_ERROR, _DAMPING_TIME = 0.3, 0.04
# Seconds: the time constant of a geared servo whose maker gives no gains. It sets the rotor's inertia.
_SERVO_TIME = 0.04
# Metres: turns the figures above, which are for hinges, into ones for a slide.
_SLIDE_LEVER = 0.02

Remark = Callable[[str], None]
"""Records a sentence about one motor, with {} for its name, so that motors with the same sentence share it."""


@dataclass(frozen=True)
class Passive:
    armature: float = 0.0
    damping: float = 0.0
    frictionloss: float = 0.0


@dataclass(frozen=True)
class Motor:
    """Zero stands for what a file does not state."""

    torque: float = 0.0
    speed: float = 0.0
    kp: float = 0.0
    kv: float = 0.0


def find_motors(
    description: Description,
    companions: list[Description],
    transmission: Transmission,
    manifest: Manifest,
    notes: list[str],
) -> tuple[dict[int, Motor], dict[int, Passive]]:
    """By joint id. A companion is a second file of the same hand that states its gains."""
    model = description.model
    remarks: dict[str, list[str]] = defaultdict(list)
    motors, passives = {}, {}
    for joint in transmission.travel:
        name = model.joint(joint).name

        def remark(sentence: str, name: str = name) -> None:
            remarks[sentence].append(name)

        ratios = {model.joint(f).name: tie.ratio for f, tie in transmission.couplings.items() if tie.leader == joint}
        own, *others = (_stated_motor(source, name, ratios) for source in (description, *companions))
        if own is None and model.nactuator:
            remark("No actuator or coupling drives {}: assumed motors of their own; `couplings` corrects that.")
        own = own or Motor(torque=_joint_torque(model, joint))
        sources = zip(companions, others, strict=True)
        source, gains = next(((file, motor) for file, motor in sources if motor and motor.kp), (description, own))
        motor = replace(gains, torque=own.torque or gains.torque, speed=description.speed_limits.get(name, 0.0))
        lever = _SLIDE_LEVER if model.jnt_type[joint] == mujoco.mjtJoint.mjJNT_SLIDE.value else 1.0
        motor = _with_limits(motor, name, manifest, lever, remark)
        motors[joint], passives[joint] = _with_gains(motor, _stated_passive(source, name), lever, remark)
    for follower, tie in transmission.couplings.items():
        stated, leader = _stated_passive(description, model.joint(follower).name), passives[tie.leader]
        # The coupling's stiffness scales with the lighter joint's inertia.
        armature = max(stated.armature, 0.1 * leader.armature / max(tie.ratio**2, 1))
        # Implicit damping slows each joint after the coupling is solved, so it must slow them alike.
        damping = (motors[tie.leader].kv + leader.damping) * armature / leader.armature
        passives[follower] = Passive(armature, max(stated.damping, damping), stated.frictionloss)
    notes += [text.format("the motors" if len(who) == len(motors) else ", ".join(who)) for text, who in remarks.items()]
    for kind, given in (("torque", manifest.torque_limits), ("speed", manifest.speed_limits)):
        values = {getattr(motor, kind) for motor in motors.values()}
        if len(values) == 1 and not given and not any(f"{kind} limit" in text for text in remarks):
            notes.append(f"Kept the file's {kind} limit of {values.pop():g}; one figure for all may be a placeholder.")
    return motors, passives


def _with_limits(motor: Motor, name: str, manifest: Manifest, lever: float, remark: Remark) -> Motor:
    torque = look_up(manifest.torque_limits, name)
    if torque is None and not 0 < motor.torque * lever < _PLACEHOLDER_TORQUE:
        problem = f"The torque limit {motor.torque:g} of {{}} looks like a placeholder" if motor.torque else None
        remark(
            f"{problem or 'No torque limit for {}'}: assumed {_ASSUMED_TORQUE:g} N m; `torque_limits` corrects that."
        )
        torque = _ASSUMED_TORQUE / lever
    if not 0 < (speed := look_up(manifest.speed_limits, name) or motor.speed) < np.inf:
        remark(f"No speed limit for {{}}: assumed {_ASSUMED_SPEED:g} rad/s.")
        speed = _ASSUMED_SPEED * lever
    return replace(motor, torque=torque or motor.torque, speed=speed)


def _with_gains(motor: Motor, passive: Passive, lever: float, remark: Remark) -> tuple[Motor, Passive]:
    kp, kv = motor.kp or motor.torque / (_FULL_TORQUE_ERROR * lever), motor.kv
    if not motor.kp:
        remark(f"Assumed gains and armature for {{}}: full torque at {_FULL_TORQUE_ERROR} rad of error.")
        kv = kv or 2 * _SERVO_TIME * kp
    if not passive.armature:
        passive = replace(passive, armature=kp * _SERVO_TIME**2)
        if motor.kp:
            remark("Assumed armature for {}: the file has none.")
    if kv + passive.damping < _STEP * kp:
        kv = _DAMPING_TIME * kp
        if motor.kp:
            remark("Assumed damping for {}.")
    # A saturated motor's damping is integrated explicitly, and chatters on too light a joint.
    # Contacts are solved without the joint's own damping, and go wrong where that outweighs the inertia.
    if passive.armature < (needed := max(kv * _STEP, passive.damping * _STEP, kp * _STEP**2)) / 1.5:
        passive = replace(passive, armature=needed)
        if motor.kp:
            remark("Assumed armature for {}, to be stable at a 10 ms step.")
    return replace(motor, kp=kp, kv=kv), passive


def _stated_passive(source: Description, name: str) -> Passive:
    # A URDF's <dynamics> are exporters' defaults more often than not: friction above the motor's torque is common.
    if source.is_urdf:
        return Passive()
    model, dof = source.model, source.model.joint(name).dofadr[0]
    return Passive(model.dof_armature[dof], model.dof_damping[dof], model.dof_frictionloss[dof])


def _joint_torque(model: mujoco.MjModel, joint: int) -> float:
    return float(np.abs(model.jnt_actfrcrange[joint]).max()) if model.jnt_actfrclimited[joint] else 0.0


def _stated_motor(source: Description, name: str, followers: dict[str, float]) -> Motor | None:
    """The actuator that moves this joint or its followers, with its figures referred to the joint's angle."""
    model, ratios = source.model, followers | {name: 1.0}
    for actuator in range(model.nactuator):
        arms = actuator_arms(model, actuator)
        if not (gear := abs(sum(arm * ratios.get(model.joint(joint).name, 0.0) for joint, arm in arms.items()))):
            continue
        limits = [_joint_torque(model, model.joint(name).id)]
        if model.actuator_forcelimited[actuator]:
            limits.append(gear * np.abs(model.actuator_forcerange[actuator]).max())
        bias, control = model.actuator_biastype[actuator], model.actuator_ctrladr[actuator]
        if bias == mujoco.mjtBias.mjBIAS_NONE.value and model.actuator_plugin[actuator] < 0:
            # A plain motor is commanded in torque, so its control range is its limit.
            limits.append(gear * np.abs(model.actuator_gainprm[actuator, 0] * model.actuator_ctrlrange[control]).max())
        is_servo = bias == mujoco.mjtBias.mjBIAS_AFFINE.value and model.actuator_biasprm[actuator, 1] < 0
        kp, kv = -model.actuator_biasprm[actuator, 1:3] * gear**2 if is_servo else (0.0, 0.0)
        return Motor(torque=min(filter(None, limits), default=0.0), kp=kp, kv=max(0.0, kv))
    return None
