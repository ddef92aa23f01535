"""The kinematic solution of a clip: the robot follows the human smoothly, clear of the table and the objects."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from spider_eig.hands.clearance import Spheres
from spider_eig.hands.inverse import posture, solve
from spider_eig.hands.kinematics import Kinematics, Pose
from spider_eig.hands.retarget import Landmarks, concatenate, retarget_frames
from spider_eig.scenes.motion import Motion, interpolate, resample, smooth
from spider_eig.scenes.objects import Body
from spider_eig.scenes.world import Furniture

_STRIDE = 5
"""Physics steps between the frames that are solved."""
_CHUNK = 256


def follow(
    kinematics: Kinematics,
    spheres: Spheres,
    keypoints: Float[np.ndarray, "steps keypoints 3"],
    bodies: Sequence[Body],
    furniture: Furniture,
) -> Pose:
    """The robot's pose at each step."""
    frames = _frames(len(keypoints))
    keypoints = smooth(keypoints, 3)[frames]
    landmarks = Landmarks(kinematics, keypoints.shape[1])
    pose, targets = retarget_frames(kinematics, keypoints), landmarks.targets(keypoints)
    # Smoothing between passes makes neighbouring frames leave an obstacle on the same side.
    for _ in range(2):
        pose = _cleared(landmarks, spheres, _smoothed(pose, 1.0), targets, frames, bodies, furniture, 0.001)
    return _at_each_step(pose, frames)


def keep_clear(
    kinematics: Kinematics, spheres: Spheres, pose: Pose, bodies: Sequence[Body], furniture: Furniture, margin: float
) -> Pose:
    """A path moved a margin away from everything."""
    frames, landmarks = _frames(len(pose.motors)), Landmarks(kinematics, 21)
    targets = kinematics(pose.take(frames)).locate(landmarks.points)
    return _at_each_step(
        _cleared(landmarks, spheres, pose.take(frames), targets, frames, bodies, furniture, margin), frames
    )


def _frames(count: int) -> np.ndarray:
    return np.unique(np.r_[np.arange(0, count, _STRIDE), count - 1])


def _cleared(
    landmarks: Landmarks,
    spheres: Spheres,
    pose: Pose,
    targets: Float[np.ndarray, "frames landmarks 3"],
    frames: np.ndarray,
    bodies: Sequence[Body],
    furniture: Furniture,
    margin: float,
) -> Pose:
    solved = []
    for rows in np.split(np.arange(len(frames)), range(_CHUNK, len(frames), _CHUNK)):
        fields = [furniture.field, *(body.field(body.motion.take(frames[rows])) for body in bodies)]
        terms = [*landmarks.terms(targets[rows]), posture(pose.motors[rows], 0.01), spheres.apart]
        terms += [spheres.avoid(field, margin) for field in fields]
        solved.append(solve(landmarks.kinematics, pose.take(rows), terms, 4))
    return concatenate(solved)


def _at_each_step(pose: Pose, frames: np.ndarray) -> Pose:
    every = np.arange(frames[-1] + 1)
    wrist = resample(Motion(pose.position, pose.rotation), frames, every)
    return _smoothed(Pose(*wrist, interpolate(pose.motors, frames, every)), 0.6 * _STRIDE)


def _smoothed(pose: Pose, sigma: float) -> Pose:
    return Pose(*Motion(pose.position, pose.rotation).smoothed(sigma), smooth(pose.motors, sigma))
