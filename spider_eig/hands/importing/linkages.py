"""Turn closed linkages, such as a four-bar in a finger, into how each passive joint follows its motor."""

from collections.abc import Iterator

import mujoco
import numpy as np
from jaxtyping import Float
from scipy.optimize import least_squares

from spider_eig.errors import InputError

_SWEEP = 25
# Metres by which a loop may fail to close, as it does where the motor's range is wider than the linkage allows.
_OPEN = 1e-3


def linkage_curves(
    model: mujoco.MjModel, ranges: dict[int, np.ndarray], driven: set[int], coupled: set[int]
) -> Iterator[tuple[int, int, Float[np.ndarray, " sample"], Float[np.ndarray, " sample"]]]:
    """Each passive joint in a <connect> loop, its motor, and the motor's and its own angles over a sweep."""
    for index in np.flatnonzero(model.eq_active0 & (model.eq_type == mujoco.mjtEq.mjEQ_CONNECT.value)):
        bodies, anchors = np.array([model.eq_obj1id[index], model.eq_obj2id[index]]), model.eq_data[index, :6]
        if model.eq_objtype[index] == mujoco.mjtObj.mjOBJ_SITE.value:
            bodies, anchors = model.site_bodyid[bodies], model.site_pos[bodies]
        joints = _joints_above(model, bodies[0]) ^ _joints_above(model, bodies[1])
        if not joints or not joints <= ranges.keys() or len(joints - coupled) <= 1:
            continue
        motors, passive = sorted(joints & driven), sorted(joints - driven)
        if len(motors) == 1 and joints.isdisjoint(coupled):
            angles = np.linspace(ranges[motors[0]][0], ranges[motors[0]][1], _SWEEP)
            closed = _close_loop(model, bodies, anchors.reshape(2, 3), motors[0], angles, passive)
            if (reached := np.isfinite(closed[:, 0])).sum() > _SWEEP / 2:
                for joint, followed in zip(passive, closed[reached].T, strict=True):
                    yield joint, motors[0], angles[reached], followed
                continue
        raise InputError(
            f"{', '.join(model.joint(joint).name for joint in sorted(joints))} form a closed linkage that one motor "
            "does not determine. Say how they follow a motor, under `couplings` in a manifest."
        )


def _joints_above(model: mujoco.MjModel, body: int) -> set[int]:
    own = set(np.flatnonzero(model.jnt_bodyid == body).tolist())
    return own | _joints_above(model, model.body_parentid[body]) if body else set()


def _close_loop(
    model: mujoco.MjModel, bodies: np.ndarray, anchors: np.ndarray, motor: int, angles: np.ndarray, passive: list[int]
) -> Float[np.ndarray, "sample passive"]:
    """NaN where the loop cannot close."""
    data, addresses = mujoco.MjData(model), model.jnt_qposadr[[motor, *passive]]

    def gap(guess: np.ndarray, angle: float) -> np.ndarray:
        data.qpos[addresses] = [angle, *guess]
        mujoco.mj_kinematics(model, data)
        ends = data.xpos[bodies] + np.einsum("bij,bj->bi", data.xmat[bodies].reshape(2, 3, 3), anchors)
        return 1000 * (ends[0] - ends[1])

    solved = {model.qpos0[addresses[0]]: model.qpos0[addresses[1:]]}
    # Outward from the assembled pose, so that the linkage never flips to its other solution.
    for angle in sorted(angles, key=lambda angle: abs(angle - model.qpos0[addresses[0]])):
        fit = least_squares(gap, solved[min(solved, key=lambda known: abs(known - angle))], args=(angle,))
        if np.linalg.norm(fit.fun) < 1000 * _OPEN:
            solved[angle] = fit.x
    return np.array([solved.get(angle, np.full(len(passive), np.nan)) for angle in angles])
