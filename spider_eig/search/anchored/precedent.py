"""Starting from a solution of a variant of the same clip: its grasps move to where this clip's object is."""

from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.errors import InputError
from spider_eig.hands.kinematics import Pose
from spider_eig.scenes.arm import Arm
from spider_eig.scenes.motion import STEP, Motion, between
from spider_eig.search.anchored.plans import Plan
from spider_eig.search.anchored.stage import Stage


class Precedent(NamedTuple):
    model: mujoco.MjModel
    time: Float[np.ndarray, " steps+1"]
    ctrl: Float[np.ndarray, "steps nu"]
    object_pose: Float[np.ndarray, "steps+1 objects 7"]
    """As recorded."""


def transplant(precedent: Precedent, stage: Stage, background: Float[np.ndarray, "steps nu"]) -> Plan:
    scene, old = stage.scene, precedent.model
    names = [[model.actuator(index).name for index in range(model.nu)] for model in (old, scene.model)]
    if names[0] != names[1] or precedent.object_pose.shape[1] != len(scene.bodies):
        raise InputError("The result to start from has another hand, or another number of objects.")
    rows = np.clip(np.rint((scene.times[stage.rows] - precedent.time[0]) / STEP).astype(int), 1, len(precedent.ctrl))
    was, now = Motion.from_poses(precedent.object_pose[rows, stage.index]), stage.body.motion.take(stage.rows)
    bodies = [model.body(f"object{stage.index}") for model in (scene.model, old)]
    growth = np.sqrt(np.divide(*(body.inertia.sum() / body.mass[0] for body in bodies)))
    controls, pivots = background.copy(), []
    for phases in stage.phases:
        arm = scene.arm(phases.hold.side)
        held, pivot = _commanded(old, arm, precedent.ctrl[rows - 1], max(0, phases.carry - stage.rows[0]))
        held = held.carried(*was.inverse())
        # The point between the fingertips keeps its place on an object of another size.
        held.position[:] += (growth - 1) * (held.position + held.rotation @ pivot)
        held, free = held.carried(*now), arm.wrist.pose(background[:, arm.controls])
        presence = phases.presence(stage.rows)
        wrist = between(Motion(*free[:2]), Motion(*held[:2]), presence)
        motors = free.motors + presence[:, None] * (held.motors - free.motors)
        own = presence > 0
        controls[own, arm.controls] = arm.wrist.coordinates(Pose(*wrist, motors), background[0, arm.controls])[own]
        pivots.append(pivot)
    return Plan(controls, pivots)


def _commanded(model: mujoco.MjModel, arm: Arm, ctrl: np.ndarray, grasped: int) -> tuple[Pose, Float[np.ndarray, " 3"]]:
    """The poses that controls ask for, and the point between the fingertips at one step."""
    data, side = mujoco.MjData(model), arm.hand.side
    palm, poses = data.body(f"{side}_palm"), np.zeros((len(ctrl), 7))
    for row, command in enumerate(ctrl[:, arm.controls]):
        data.qpos[arm.qpos[:6]] = command[:6]
        mujoco.mj_kinematics(model, data)
        poses[row] = *palm.xpos, *palm.xquat
    motors = ctrl[:, arm.controls][:, 6:]
    linkage = arm.kinematics(Pose(np.zeros((1, 3)), np.eye(3)[None], motors[[grasped]]))
    return Pose(*Motion.from_poses(poses), motors), arm.spheres.centres(linkage)[0, arm.spheres.pads].mean(0)
