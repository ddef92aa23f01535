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
    margin: float = 0.001,
) -> Pose:
    """The robot's pose at each step, a margin away from everything."""
    every = np.arange(len(keypoints))
    frames = np.unique(np.r_[every[::_STRIDE], every[-1]])
    keypoints = smooth(keypoints, 3)[frames]
    landmarks = Landmarks(kinematics, keypoints.shape[1])
    pose = retarget_frames(kinematics, keypoints)
    # Smoothing between passes makes neighbouring frames leave an obstacle on the same side.
    for _ in range(2):
        pose, solved = _smoothed(pose, 1.0), []
        for rows in np.split(np.arange(len(frames)), range(_CHUNK, len(frames), _CHUNK)):
            fields = [furniture.field, *(body.field(body.motion.take(frames[rows])) for body in bodies)]
            terms = [*landmarks.terms(landmarks.targets(keypoints[rows])), posture(pose.motors[rows], 0.01)]
            terms += [spheres.apart, *(spheres.avoid(field, margin) for field in fields)]
            solved.append(solve(kinematics, pose.take(rows), terms, 4))
        pose = concatenate(solved)
    wrist = resample(Motion(pose.position, pose.rotation), frames, every)
    return _smoothed(Pose(*wrist, interpolate(pose.motors, frames, every)), 0.6 * _STRIDE)


def _smoothed(pose: Pose, sigma: float) -> Pose:
    return Pose(*Motion(pose.position, pose.rotation).smoothed(sigma), smooth(pose.motors, sigma))
