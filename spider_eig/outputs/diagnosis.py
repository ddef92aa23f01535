"""Why a replay stopped following its clip, in terms of the contact intervals that were searched."""

import numpy as np
from jaxtyping import Float

from spider_eig.hands.kinematics import site_points
from spider_eig.outputs.measures import departure, worst_object
from spider_eig.scenes.motion import Motion
from spider_eig.scenes.robot import Robot
from spider_eig.scenes.success import FOLLOWS, Errors
from spider_eig.scenes.task import Task


def diagnose(task: Task, qpos: Float[np.ndarray, "steps nq"], errors: Errors) -> str:
    scene, reference, index = task.scene, task.reference, worst_object(task.success, task.success.figures(errors))
    part, recorded, step = scene.objects[index], reference.motions[index], departure(task.success, errors, index)
    when = f"at {reference.times[step]:z.1f} s"
    name = f"object {index}" if len(scene.objects) > 1 else "the object"
    begun = [one for one in reference.intervals if one.object == index and one.start <= step]
    if not begun:
        if part.displacement(recorded.take([step]), recorded.take([0]))[0] > FOLLOWS[0] / 2:
            return f"no hand is seen to hold {name} when it moves, {when}"
        return f"{name} left its place {when}, before any hand had it"
    interval, held = begun[-1], slice(begun[-1].start, step + 1)
    if step > interval.end:
        return f"{name} did not stay where it was let go, {when}"
    capacity = scene.friction * _pinch_capacity(scene.robots[interval.hand], qpos[interval.start])
    if capacity < part.mass:
        grip = f"this grip pinches about {capacity:.2f} kg"
        return f"too heavy for these motors: {name} weighs {part.mass:.2f} kg, and {grip}; lost {when}"
    actual = Motion.from_poses(scene.joints.poses(qpos[held])[:, index])
    went, due = (part.displacement(motion, motion.take([0])).max() for motion in (actual, recorded.take(held)))
    if went < due / 2:
        return f"never grasped: {name} should have moved from {reference.times[interval.start]:.1f} s"
    turned = errors[step:, index, 0].mean() < FOLLOWS[0]
    return f"{name} {'turned in the grip' if turned else 'slipped'} {when}"


def _pinch_capacity(robot: Robot, qpos: Float[np.ndarray, " nq"]) -> float:
    """Kilograms that a friction of 1 holds on two sides, when the thumb pushes at the fingers as hard as it can."""
    hand, joints = robot.hand, qpos[robot.qpos]
    linkage = robot.kinematics(robot.pose(np.r_[joints[robot.mounted], joints[robot.motors][hand.motor_joints]][None]))
    points = site_points(hand, hand.sites("tip"))
    tips = linkage.locate(points)
    toward = tips[:, 1:].mean(1, keepdims=True) - tips[:, :1]
    levers = linkage.jacobian(points.bodies[:1], tips[:, :1], toward / np.linalg.norm(toward))[0, 0, 6:]
    return float(2 / np.abs(levers / hand.torque_limits).max() / 9.81)
