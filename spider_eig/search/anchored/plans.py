"""The parameterizations of a segment's plan: a fixed grasp, or knots in time."""

from itertools import pairwise

import numpy as np
from jaxtyping import Float

from spider_eig.scenes.motion import STEP, ease
from spider_eig.scenes.robot import Robot
from spider_eig.search.anchored.segment import Plan, Segment
from spider_eig.search.limits import Limits
from spider_eig.search.parameterization import Parameterization

_KNOTS = 6


def fixed_grasp(segment: Segment, plan: Plan) -> Parameterization:
    """From the arrival on. Two knots a contact interval: the grasp (palm offset and finger shape) and the squeeze."""
    scene, config, span = segment.task.scene, segment.config, slice(segment.arrival, None)
    rows, envelopes, deviations, times = segment.rows[span], [], [], []
    for phases in segment.phases:
        own, saturating = np.eye(len(scene.robots))[phases.interval.hand], _saturating(phases.robot)
        envelopes += [np.outer(share(rows), own) for share in (phases.nearness, phases.pressure)]
        noises = _deviations(config.grasp_noise, 0 * saturating + 1), _deviations(config.squeeze_noise, saturating)
        deviations += [np.outer(own, noise) for noise in noises]
        times += [phases.close, phases.carry]
    spread = np.stack(envelopes, 1), _twist_maps(segment, plan, span), Limits.of(scene)
    return Parameterization(plan.controls[span], *spread, np.array(deviations), STEP * np.array(times))


def time_knots(segment: Segment, plan: Plan, span: slice) -> Parameterization:
    """Each knot starts a step that lasts, so that a tighter grip is one knot's doing."""
    scene, rows = segment.task.scene, segment.rows[span]
    knots = np.linspace(0, len(rows) - 1, _KNOTS + 1)
    near = sum(np.outer(one.nearness(rows), np.eye(len(scene.robots))[one.interval.hand]) for one in segment.phases)
    envelopes = np.stack([ease(np.arange(len(rows)), *pair)[:, None] * near for pair in pairwise(knots)], 1)
    deviations = [_deviations(segment.config.refine_noise, _saturating(robot)) for robot in scene.robots]
    spread = envelopes, _twist_maps(segment, plan, span), Limits.of(scene)
    return Parameterization(plan.controls[span], *spread, np.tile(deviations, (_KNOTS, 1, 1)), STEP * knots[1:])


def continued(segment: Segment, plan: Plan, prefix: Float[np.ndarray, "first_steps nu"]) -> Plan:
    """The plan begun with other controls. Their last offset from it lasts until the hand has left the object."""
    last, controls = len(prefix) - 1, plan.controls.astype(float)
    offset, maps = prefix[last] - controls[last], _twist_maps(segment, plan, slice(last, None))
    for phases in segment.phases:
        robot, nearness = phases.robot, phases.nearness(segment.rows[last:])
        if nearness[0] > 0:
            own, own_maps = offset[robot.controls], maps[:, phases.interval.hand]
            mount = own_maps @ np.linalg.pinv(own_maps[0]) @ own[robot.mounted]
            share = np.minimum(nearness / nearness[0], 1)[:, None]
            controls[last:, robot.controls] += share * np.c_[mount, np.tile(own[robot.motors], (len(mount), 1))]
    controls[: last + 1] = prefix
    return plan._replace(controls=controls)


def _saturating(robot: Robot) -> Float[np.ndarray, " motors"]:
    """The error at which each motor gives its full torque: the scale of any noise that is meant to press."""
    return np.clip(robot.hand.torque_limits / robot.hand.stiffness, 0.2, 1.0)


def _deviations(noise: tuple[float, float, float], motors: np.ndarray) -> Float[np.ndarray, " 6+motors"]:
    return np.r_[np.repeat(noise[:2], 3), noise[2] * motors]


def _twist_maps(segment: Segment, plan: Plan, span: slice) -> Float[np.ndarray, "steps robots joints 6"]:
    """A mount's offsets are twists about the fingertips in the palm frame, which rides with the object."""
    rows, robots = segment.rows[span], segment.task.scene.robots
    maps = np.zeros((len(rows), len(robots), robots[0].mounted.stop, 6))
    for (interval, robot, reach, *_), pivot in zip(segment.phases, plan.pivots, strict=True):
        joints = plan.controls[span][rows > reach, robot.controls][:, robot.mounted]
        maps[rows > reach, interval.hand] = robot.mount.twist_map(joints, pivot)
    return maps
