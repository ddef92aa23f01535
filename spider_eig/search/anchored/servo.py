"""The object servo: one rollout in which the mounts correct the object's error. Its commands replay open loop."""

import mujoco
import numpy as np

from spider_eig.physics.simulator import Rollout, Simulator
from spider_eig.search.anchored.segment import Plan, Segment
from spider_eig.search.limits import Controls

_INTERVAL = 6
"""Steps between corrections."""
_MOST = np.repeat([0.05, 0.6], 3)
"""Bounds the correction, so that it does not wind up on an object that is stuck or lost."""
_LOST = 0.1


def servo(simulator: Simulator, segment: Segment, plan: Plan) -> tuple[Controls, Rollout]:
    """The corrected controls and their rollout."""
    controls, rows, part = plan.controls.astype(float), segment.rows, segment.object
    wanted, robots = part.centred(segment.carried).poses(), []
    for phases, pivot in zip(segment.phases, plan.pivots, strict=True):
        mount, joints = phases.robot.mount, controls[:, phases.robot.controls][:, phases.robot.mounted]
        maps = mount.twist_map(joints, pivot) * phases.nearness(rows)[:, None, None]
        robots.append((phases, joints, maps, mount.palm(joints).about(pivot), np.zeros(6)))
    begin, last = max(segment.start - rows[0] + _INTERVAL, plan.settled), min(segment.end - rows[0], len(rows))
    chunk, state = simulator.replay(plan.start, controls[:begin])
    chunks, turn, matrix = [chunk], np.zeros(3), np.zeros((3, 3))
    while begin < len(rows):
        row, pose = begin - 1, simulator.joints.poses(state.qpos)[segment.index]
        mujoco.mju_subQuat(turn, wanted[row, 3:], pose[3:])
        mujoco.mju_quat2Mat(matrix.ravel(), pose[3:])
        centre, spin = pose[:3] + matrix @ part.shape.centre_of_mass, matrix @ turn
        shift = wanted[row, :3] - centre
        active = begin < last and np.linalg.norm(shift) < _LOST
        span = slice(begin, begin + _INTERVAL if active else len(rows))
        ramp = np.minimum(1, np.arange(1, len(rows[span]) + 1) / _INTERVAL)[:, None]
        for phases, joints, maps, grip, correction in robots:
            before = correction.copy()
            if active and phases.carry <= rows[row] < phases.open:
                error = np.array([shift + np.cross(spin, grip.position[row] - centre), spin]) @ grip.rotation[row]
                correction[:] = np.clip(correction + segment.config.servo_gain * error.ravel(), -_MOST, _MOST)
            joints[span] += (maps[span] @ (before + ramp * (correction - before))[..., None])[..., 0]
        chunk, state = simulator.replay(state, controls[span])
        chunks.append(chunk)
        begin = span.stop
    qpos, qvel, sensors = (np.concatenate([chunk[field] for chunk in chunks]) for field in range(3))
    return controls, Rollout(qpos, qvel, sensors, all(chunk.valid for chunk in chunks))
