"""Where the robots go when they hold nothing: along the human's path, over anything in the way."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Bool, Float
from scipy.ndimage import maximum_filter1d

from spider_eig.hands.kinematics import Pose
from spider_eig.scenes.motion import STEP, smooth
from spider_eig.scenes.robot import Robot
from spider_eig.scenes.task import Task
from spider_eig.search.anchored.phases import Phases

_MARGIN = 0.005
_RISES, _STRIDE = np.arange(0, 0.3, 0.02), 4


def free_path(task: Task, timetables: Sequence[Phases]) -> Float[np.ndarray, "steps nu"]:
    path, rows = task.reference.path.copy(), np.arange(len(task.reference.times))
    for robot in task.scene.robots:
        own = sorted((phases for phases in timetables if phases.robot is robot), key=lambda phases: -phases.carry)
        pose = robot.pose(path[:, robot.controls])
        # Slow fingers take the shape for a grasp well ahead of it.
        for phases in own:
            motors = pose.motors[: phases.carry + 1]
            slack = 0.25 * STEP * robot.hand.speed_limits * np.maximum(phases.approach - rows[: len(motors), None], 0)
            motors[:] = np.clip(motors, motors[-1] - slack, motors[-1] + slack)
        followed = sum((phases.presence(rows) for phases in own), np.zeros(len(rows))) < 0.2
        pose.position[:, 2] += _rise(task, robot, pose, followed)
        path[:, robot.controls] = robot.coordinates(pose)
    return path


def _rise(task: Task, robot: Robot, pose: Pose, followed: Bool[np.ndarray, " steps"]) -> Float[np.ndarray, " steps"]:
    """How much higher the hand must go to be clear of everything."""
    rise, checked = np.zeros(len(followed)), np.flatnonzero(followed)[::_STRIDE]
    for rows in np.split(checked, range(256, len(checked), 256)) if len(checked) else []:
        centres = robot.spheres.centres(robot.kinematics(pose.take(rows)))
        for height in _RISES:
            rise[rows] = height
            distances = np.min([field(centres + np.array([0, 0, height]))[0] for field in task.obstacles(rows)], 0)
            caught = (distances - robot.spheres.radii).min(1) < _MARGIN
            rows, centres = rows[caught], centres[caught]
            if not len(rows):
                break
    return smooth(maximum_filter1d(rise, 41, mode="nearest"), 8)
