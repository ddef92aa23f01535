"""A result's wrist poses, motors and fingertips at any rate, as reached and as commanded."""

from dataclasses import dataclass
from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import FINGERS, Side
from spider_eig.errors import InputError
from spider_eig.outputs.exports.options import WristFrame
from spider_eig.outputs.result import Result
from spider_eig.physics.layout import ObjectJoints, finger_motors
from spider_eig.scenes.motion import Motion, interpolate, resample


class Track(NamedTuple):
    wrist: Motion
    motors: Float[np.ndarray, "frames motors"]
    tips: Float[np.ndarray, "frames 5 3"]
    """Thumb first. A finger that the hand lacks repeats its neighbour's tip."""


class HandSignals(NamedTuple):
    units: dict[str, str]
    """Of each motor, by name, in the order of the columns."""
    state: Track
    target: Track


@dataclass(frozen=True, eq=False)
class Signals:
    times: Float[np.ndarray, " frames"]
    hands: dict[Side, HandSignals]
    objects: list[Motion]


def sample(result: Result, rate: float, frame: WristFrame) -> Signals:
    """From the start of the lead-in until the result has ended. Values between physics steps are interpolated."""
    model, time = result.model, result.time
    times = time[0] + np.arange(np.ceil((time[-1] - time[0]) * rate - 1e-6) + 1) / rate
    states = interpolate(result.qpos, time, times)
    targets = _commanded(model, states, interpolate(result.ctrl, time[:-1], times))
    hands = {}
    for side in result.human:
        joints = _motor_joints(model, side)
        units = {
            model.joint(j).name: "m" if model.jnt_type[j] == mujoco.mjtJoint.mjJNT_SLIDE else "rad" for j in joints
        }
        offset = _wrist_offset(result, side, frame)
        hands[side] = HandSignals(units, *(_track(model, side, qpos, offset) for qpos in (states, targets)))
    paths = ObjectJoints.of(model).poses(result.qpos).swapaxes(0, 1)
    objects = [resample(Motion.from_poses(poses), time, times) for poses in paths]
    return Signals(times, hands, objects)


def _commanded(model: mujoco.MjModel, states: np.ndarray, controls: np.ndarray) -> Float[np.ndarray, "frames nq"]:
    """Every driven joint at its target, and every coupled joint following."""
    qpos, address = states.copy(), model.jnt_qposadr
    qpos[:, address[model.actuator_trnid[:, 0]]] = controls
    for follower, motor, terms in zip(model.eq_obj1id, model.eq_obj2id, model.eq_data, strict=True):
        qpos[:, address[follower]] = terms[0] + terms[1] * qpos[:, address[motor]]
    return qpos


def _motor_joints(model: mujoco.MjModel, side: Side) -> np.ndarray:
    return model.actuator_trnid[finger_motors(model, (side,)), 0]


def _wrist_offset(result: Result, side: Side, frame: WristFrame) -> Motion:
    if frame == "palm":
        return Motion(np.zeros((1, 3)), np.eye(3)[None])
    if "base_frames" not in result.metrics:
        raise InputError("Its metrics.json lacks base_frames, the maker's base link. Pass --wrist-frame palm.")
    base = result.metrics["base_frames"][side]
    return Motion.from_poses(np.array([base["position"] + base["quaternion"]]))


def _track(model: mujoco.MjModel, side: Side, qpos: Float[np.ndarray, "frames nq"], offset: Motion) -> Track:
    sites = np.array([mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_SITE, f"{side}_{name}_tip") for name in FINGERS])
    present = np.flatnonzero(sites >= 0)
    sites = sites[present[np.abs(present - np.arange(len(FINGERS))[:, None]).argmin(1)]]
    data, poses, tips = mujoco.MjData(model), np.empty((len(qpos), 7)), np.empty((len(qpos), len(sites), 3))
    palm = data.body(f"{side}_palm")
    for index, state in enumerate(qpos):
        data.qpos = state
        mujoco.mj_kinematics(model, data)
        poses[index, :3], poses[index, 3:], tips[index] = palm.xpos, palm.xquat, data.site_xpos[sites]
    moved = Motion.from_poses(poses)
    wrist = Motion(moved.apply(offset.position)[:, 0], moved.rotation @ offset.rotation)
    return Track(wrist, qpos[:, model.jnt_qposadr[_motor_joints(model, side)]], tips)
