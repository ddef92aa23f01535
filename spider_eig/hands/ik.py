"""Batched inverse kinematics: damped least squares over a sum of terms, inside the motors' limits."""

from collections.abc import Callable, Sequence

import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.hands.kinematics import BodyPoints, Kinematics, Linkage, Pose

Rows = tuple[Float[np.ndarray, "batch rows"], Float[np.ndarray, "batch rows 6+motors"]]
Term = Callable[[Linkage], Rows]
"""Gives residuals in metres, and their Jacobian."""

# An angle counts as the distance that it sweeps at this radius, in damping and in the longest step.
_WRIST_RADIUS, _FINGER_RADIUS = 0.08, 0.03
_DAMPING = 0.05
_LONGEST_STEP = 0.02


def reach(points: BodyPoints, targets: Float[np.ndarray, "#batch points 3"], weights: np.ndarray | float) -> Term:
    """Bring points of the hand to world targets."""

    def term(linkage: Linkage) -> Rows:
        located = linkage.locate(points)
        scale = np.broadcast_to(weights, located.shape[:2])[..., None]
        directions = (scale[..., None] * np.eye(3)).reshape(len(located), -1, 3)
        jacobian = linkage.jacobian(points.bodies.repeat(3), located.repeat(3, axis=1), directions)
        return (scale * (located - targets)).reshape(len(located), -1), jacobian

    return term


def posture(motors: Float[np.ndarray, "*batch motors"], weight: float) -> Term:
    """Keep the fingers near a posture; the weight is in metres a radian."""

    def term(linkage: Linkage) -> Rows:
        count, size = linkage.pose.motors.shape
        jacobian = np.broadcast_to(weight * np.eye(size, size + 6, 6), (count, size, size + 6))
        return weight * (linkage.pose.motors - motors), jacobian

    return term


def solve(kinematics: Kinematics, pose: Pose, terms: Sequence[Term], steps: int, move_wrist: bool = True) -> Pose:
    hand = kinematics.hand
    radius = np.r_[np.ones(3), np.full(3, _WRIST_RADIUS), np.full(len(hand.motors), _FINGER_RADIUS)]
    for _ in range(steps):
        linkage = kinematics(pose)
        residual, jacobian = (np.concatenate(part, 1) for part in zip(*(term(linkage) for term in terms), strict=True))
        gradient = (residual[:, None] @ jacobian)[:, 0]
        free = np.ones(gradient.shape, bool)
        free[:, :6] = move_wrist
        pull = gradient[:, 6:]
        free[:, 6:] = ~(((pose.motors <= hand.lower) & (pull > 0)) | ((pose.motors >= hand.upper) & (pull < 0)))
        jacobian *= free[:, None]
        hessian = jacobian.swapaxes(1, 2) @ jacobian + np.diag(_DAMPING * radius**2)
        step = -np.linalg.solve(hessian, (gradient * free)[..., None])[..., 0]
        step /= np.maximum(1, np.abs(step * radius).max(1, keepdims=True) / _LONGEST_STEP)
        pose = Pose(
            pose.position + (pose.rotation @ step[:, :3, None])[..., 0],
            pose.rotation @ Rotation.from_rotvec(step[:, 3:6]).as_matrix(),
            np.clip(pose.motors + step[:, 6:], hand.lower, hand.upper),
        )
    return pose
