"""One rollout in which the wrists correct the object's error as it appears. Its commands replay open loop."""

import mujoco
import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.physics.interface import Piece
from spider_eig.physics.native import NativePhysics
from spider_eig.search.anchored.plans import Plan
from spider_eig.search.anchored.stage import Stage

_INTERVAL = 6
"""Steps between corrections."""
GAIN = 0.35
_MOST = np.repeat([0.05, 0.6], 3)
"""Bounds the correction, so that it does not wind up on an object that is stuck or lost."""
_LOST = 0.1


def steer(physics: NativePhysics, stage: Stage, plan: Plan) -> tuple[Float[np.ndarray, "steps nu"], Piece]:
    """The corrected controls and their rollout."""
    controls, rows = plan.controls.astype(float), stage.rows
    pose_columns = stage.scene.object_qpos(stage.index)
    wanted = stage.body.centred(stage.carried)
    wanted_turn = Rotation.from_matrix(wanted.rotation, assume_valid=True).as_quat(scalar_first=True)
    arms = []
    for phases, pivot in zip(stage.phases, plan.pivots, strict=True):
        arm = stage.scene.arm(phases.hold.side)
        coordinates = controls[:, arm.controls]
        maps = arm.wrist.twist_map(coordinates, pivot) * phases.nearness(rows)[:, None, None]
        arms.append((phases, coordinates[:, :6], maps, arm.wrist.pose(coordinates), pivot, np.zeros(6)))
    first, last = max(stage.start - rows[0] + _INTERVAL, plan.settled), min(stage.end - rows[0], len(rows))
    piece, state = physics.replay(stage.state, controls[:first])
    pieces, begin, turn, matrix = [piece], first, np.zeros(3), np.zeros(9)
    while begin < len(rows):
        row, pose = begin - 1, state.qpos[pose_columns]
        mujoco.mju_subQuat(turn, wanted_turn[row], pose[3:])
        mujoco.mju_quat2Mat(matrix, pose[3:])
        rotation = matrix.reshape(3, 3)
        centre, spin = pose[:3] + rotation @ stage.body.shape.centre_of_mass, rotation @ turn
        shift = wanted.position[row] - centre
        active = begin < last and np.linalg.norm(shift) < _LOST
        span = slice(begin, begin + _INTERVAL if active else len(rows))
        ramp = np.minimum(1, np.arange(1, len(rows[span]) + 1) / _INTERVAL)[:, None]
        for phases, wrist, maps, palm, pivot, correction in arms:
            before = correction.copy()
            if active and phases.carry <= rows[row] < phases.open:
                lever = palm.position[row] + palm.rotation[row] @ pivot - centre
                error = np.array([shift + np.cross(spin, lever), spin]) @ palm.rotation[row]
                correction[:] = np.clip(correction + GAIN * error.ravel(), -_MOST, _MOST)
            wrist[span] += (maps[span] @ (before + ramp * (correction - before))[..., None])[..., 0]
        piece, state = physics.replay(state, controls[span])
        pieces.append(piece)
        begin = span.stop
    qpos, qvel, sensors = (np.concatenate([piece[part] for piece in pieces]) for part in range(3))
    return controls, Piece(qpos, qvel, sensors, np.array(all(piece.valid for piece in pieces)))
