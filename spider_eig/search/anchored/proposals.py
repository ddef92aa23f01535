"""Proposals: whole plans for a segment, built by kinematics from perturbations of the human's grip."""

import numpy as np
from jaxtyping import Float

from spider_eig.physics.simulator import State
from spider_eig.search.anchored.grasp_trajectory import grasp_trajectories
from spider_eig.search.anchored.grasps import GraspMaker
from spider_eig.search.anchored.segment import Plan, Segment
from spider_eig.search.limits import Controls, feasible, unwound
from spider_eig.search.optimizer import Key, Optimizer


def propose(
    key: Key, optimizer: Optimizer, segment: Segment, free: Controls, background: Controls, spread: float
) -> list[Plan]:
    """`free` is the free path, and `background` the controls that others keep."""
    count, rows, noise = segment.config.grasps, segment.rows, _perturbations(key, optimizer, segment, spread)
    plans, pivots, starts = background[:, None].repeat(count, 1), [], segment.state.repeat(count)
    for phases in segment.phases:
        robot, own = phases.robot, (phases.reach < rows) & (rows <= phases.done)
        pressure, presence = (share(rows)[:, None, None] for share in (phases.pressure, phases.presence))
        grasps = GraspMaker(segment, phases).make(noise[..., phases.interval.hand, :], spread)
        paths = grasp_trajectories(segment, phases, grasps, free[:, robot.controls])
        targets = robot.commands(paths, segment.object.mass * pressure)
        # Feedforward is rough at the ends of a stretch, where it must join the controls around it.
        seam = (background[:, robot.controls] - robot.commands(free[:, robot.controls]))[:, None, robot.mounted]
        seam = np.where(robot.mount.endless, (seam + np.pi) % (2 * np.pi) - np.pi, seam)
        targets[..., robot.mounted] += (1 - presence) * seam
        targets[..., robot.motors] += pressure * grasps.squeeze
        plans[own, :, robot.controls] = targets[own]
        pivots.append(grasps.pivot)
        if phases.interval.from_outset:
            ajar = np.c_[paths[0, :, robot.mounted], 0.7 * grasps.pose.motors + 0.3 * grasps.approach[0].motors]
            starts.qpos[:, robot.qpos] = robot.joint_values(ajar)
    plans = _feasible(segment, plans.swapaxes(0, 1), background[0])
    return [Plan(plans[row], [pivot[row] for pivot in pivots], starts.row(row)) for row in range(count)]


def arrival_states(segment: Segment, plans: list[Plan]) -> State:
    """Each plan's robots put at the end of their reach, where nothing has happened yet."""
    states = State(*map(np.array, zip(*(plan.start for plan in plans), strict=True)))
    commands = np.array([plan.controls[segment.arrival - 1] for plan in plans])
    for robot in (phases.robot for phases in segment.phases if segment.arrival):
        states.qpos[:, robot.qpos], states.qvel[:, robot.dofs] = robot.joint_values(commands[:, robot.controls]), 0
    return states


def _perturbations(
    key: Key, optimizer: Optimizer, segment: Segment, spread: float
) -> Float[np.ndarray, "grasps tries 2 robots 6+motors"]:
    """Two knots of noise for each try at each grasp. In the first batch, the first grasp is the human's own."""
    config, robots = segment.config, segment.task.scene.robots
    gentle, bold = config.unplanned, config.grasps - config.unplanned
    amplitudes = np.r_[np.linspace(0.3 * (spread > 1), 1, gentle), np.linspace(0.6, 1.8, bold)].repeat(config.tries)
    knot = spread * np.repeat(config.perturbation, [3, 3, len(robots[0].hand.motors)])
    deviations = np.tile(knot, (2, len(robots), 1))
    noise = optimizer.sample(key, np.zeros_like(deviations), deviations, None, 1.0, amplitudes)
    return np.asarray(noise, float).reshape(config.grasps, config.tries, *deviations.shape)


def _feasible(segment: Segment, plans: Controls, first: Float[np.ndarray, " nu"]) -> Controls:
    """Inside the limits. Slow motors start early toward the open hand."""
    scene, closing = segment.task.scene, min(phases.close for phases in segment.phases) - segment.rows[0]
    if not segment.from_outset:
        plans[:, 0] = first
        plans = unwound(scene, plans)
        if closing > 1:
            plans[:, closing:0:-1] = feasible(scene, plans[:, closing:0:-1])
    return feasible(scene, plans)
