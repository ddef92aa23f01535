"""Why a replay stopped following its clip, in terms of the holds that were searched."""

import numpy as np
from jaxtyping import Float

from spider_eig.hands.kinematics import site_points
from spider_eig.outputs.measures import departure, worst_object
from spider_eig.scenes.holds import Hold
from spider_eig.scenes.motion import Motion
from spider_eig.scenes.scene import Scene
from spider_eig.scenes.tracking import FOLLOWS, Errors


def diagnose(scene: Scene, qpos: Float[np.ndarray, "steps nq"], errors: Errors) -> str:
    index = worst_object(scene.tracking, scene.tracking.figures(errors))
    body, step = scene.bodies[index], departure(scene.tracking, errors, index)
    when = f"at {scene.times[step]:z.1f} s"
    name = f"object {index}" if len(scene.bodies) > 1 else "the object"
    holds = [hold for hold in scene.holds if hold.body == index and hold.start <= step]
    if not holds:
        if body.displacement(body.motion.take([step]), body.motion.take([0]))[0] > FOLLOWS[0] / 2:
            return f"no hand is seen to hold {name} when it moves, {when}"
        return f"{name} left its place {when}, before any hand had it"
    hold = holds[-1]
    if step > hold.end:
        return f"{name} did not stay where it was let go, {when}"
    actual = Motion.from_poses(qpos[hold.start : step + 1, scene.object_qpos(index)])
    capacity = _pinch_capacity(scene, qpos[hold.start], hold)
    if capacity < body.mass:
        grip = f"this grip pinches about {capacity:.2f} kg"
        return f"too heavy for these motors: {name} weighs {body.mass:.2f} kg, and {grip}; lost {when}"
    went, due = (
        body.displacement(motion, motion.take([0])).max()
        for motion in (actual, body.motion.take(slice(hold.start, step + 1)))
    )
    if went < due / 2:
        return f"never grasped: {name} should have moved from {scene.times[hold.start]:.1f} s"
    turned = errors[step:, index, 0].mean() < FOLLOWS[0]
    return f"{name} {'turned in the grip' if turned else 'slipped'} {when}"


def _pinch_capacity(scene: Scene, qpos: Float[np.ndarray, " nq"], hold: Hold) -> float:
    """Kilograms that friction holds on two sides, when the thumb pushes at the other fingers as hard as it can."""
    arm = scene.arm(hold.side)
    hand, joints = arm.hand, qpos[arm.qpos]
    linkage = arm.kinematics(arm.wrist.pose(np.r_[joints[:6], joints[6:][hand.motor_joints]][None]))
    points = site_points(hand, hand.sites("tip"))
    tips = linkage.locate(points)
    toward = tips[:, 1:].mean(1, keepdims=True) - tips[:, :1]
    levers = linkage.jacobian(points.bodies[:1], tips[:, :1], toward / np.linalg.norm(toward))[0, 0, 6:]
    return float(2 * scene.friction / np.abs(levers / hand.torque_limits).max() / 9.81)
