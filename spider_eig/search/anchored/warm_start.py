"""A warm start from a solution of a variant of the same clip: its grasps move to where this clip's object is."""

from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.errors import InputError
from spider_eig.hands.kinematics import Pose
from spider_eig.scenes.motion import STEP, Motion, between
from spider_eig.scenes.robot import Coordinates, Robot
from spider_eig.search.anchored.segment import Plan, Segment
from spider_eig.search.limits import Controls


class WarmStart(NamedTuple):
    model: mujoco.MjModel
    time: Float[np.ndarray, " steps+1"]
    ctrl: Float[np.ndarray, "steps nu"]
    object_pose: Float[np.ndarray, "steps+1 objects 7"]
    """As recorded."""

    def plan(self, segment: Segment, background: Controls) -> Plan:
        scene, reference, models = segment.task.scene, segment.task.reference, (segment.task.scene.model, self.model)
        names = {tuple(model.actuator(index).name for index in range(model.nu)) for model in models}
        if len(names) > 1 or self.object_pose.shape[1] != len(scene.objects):
            raise InputError("The result to start from has another hand, or another number of objects.")
        rows = np.clip(np.rint((reference.times[segment.rows] - self.time[0]) / STEP).astype(int), 1, len(self.ctrl))
        was, now = Motion.from_poses(self.object_pose[rows, segment.index]), reference.motions[segment.index]
        bodies = [model.body(f"object{segment.index}") for model in models]
        growth = np.sqrt(np.divide(*(body.inertia.sum() / body.mass[0] for body in bodies)))
        controls, pivots = background.copy(), []
        for phases in segment.phases:
            robot, presence = phases.robot, phases.presence(segment.rows)
            held = self._commanded(robot, self.ctrl[rows - 1, robot.controls]).carried(*was.inverse())
            grasp = Pose(np.zeros((1, 3)), np.eye(3)[None], held.motors[[max(0, phases.carry - segment.rows[0])]])
            pivots.append(robot.spheres.centres(robot.kinematics(grasp))[0, robot.spheres.pads].mean(0))
            # The point between the fingertips keeps its place on an object of another size.
            held.position[:] += (growth - 1) * (held.position + held.rotation @ pivots[-1])
            held, free = held.carried(*now.take(segment.rows)), robot.pose(background[:, robot.controls])
            palm = between(Motion(*free[:2]), Motion(*held[:2]), presence)
            pose = Pose(*palm, free.motors + presence[:, None] * (held.motors - free.motors))
            path = robot.coordinates(pose, background[0, robot.controls])
            controls[presence > 0, robot.controls] = path[presence > 0]
        return Plan(controls, pivots, segment.state)

    def _commanded(self, robot: Robot, commands: Coordinates) -> Pose:
        """The poses that commands ask for in the earlier model, whose mount is laid out differently."""
        data, poses = mujoco.MjData(self.model), np.zeros((len(commands), 7))
        palm = data.body(f"{robot.hand.side}_palm")
        for row, joints in enumerate(robot.joint_values(commands)):
            data.qpos[robot.qpos] = joints
            mujoco.mj_kinematics(self.model, data)
            poses[row] = *palm.xpos, *palm.xquat
        return Pose(*Motion.from_poses(poses), commands[:, robot.motors])
