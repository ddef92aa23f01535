"""What a task asks for at each physics step: the recording, and the robot's kinematic solution of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jaxtyping import Float

from spider_eig.hands.clearance import Field, Spheres
from spider_eig.hands.ik import posture, solve
from spider_eig.hands.kinematics import Kinematics, Pose
from spider_eig.hands.retarget import Landmarks, concatenate, retarget_frames
from spider_eig.scenes.intervals import ContactInterval
from spider_eig.scenes.motion import STEP, Motion, interpolate, resample, smooth

Obstacles = Callable[[np.ndarray], Sequence[Field]]
"""The distance fields of the fixtures and the objects, at some steps."""
_STRIDE, _FRAMES_AT_ONCE = 5, 256
"""Physics steps between the frames that inverse kinematics solves, and how many it takes together."""


@dataclass(frozen=True, eq=False)
class Reference:
    times: Float[np.ndarray, " steps"]
    motions: tuple[Motion, ...]
    """Each object's."""
    keypoints: tuple[Float[np.ndarray, "steps keypoints 3"], ...]
    """Each human hand's."""
    gaps: Float[np.ndarray, "steps hands objects 5"]
    """Which finger touches which object: each human fingertip's distance from each surface."""
    path: Float[np.ndarray, "steps nu"]
    """The kinematic solution."""
    intervals: tuple[ContactInterval, ...]

    @cached_property
    def object_pose(self) -> Float[np.ndarray, "steps objects 7"]:
        return np.stack([motion.poses() for motion in self.motions], 1)

    def with_lead_in(self, count: int) -> "Reference":
        """The same, standing still for some steps before the clip begins."""
        shifts = np.arange(-count, len(self.times))
        rows, intervals = np.maximum(shifts, 0), tuple(one.delayed(count) for one in self.intervals)
        motions, keypoints = tuple(one.take(rows) for one in self.motions), tuple(one[rows] for one in self.keypoints)
        return Reference(self.times[0] + STEP * shifts, motions, keypoints, self.gaps[rows], self.path[rows], intervals)


def follow(kinematics: Kinematics, spheres: Spheres, keypoints: np.ndarray, obstacles: Obstacles) -> Pose:
    """At each step, the hand's pose that follows the human's keypoints smoothly, clear of the obstacles."""
    every = np.arange(len(keypoints))
    frames = np.unique(np.r_[every[::_STRIDE], every[-1]])
    keypoints, landmarks = smooth(keypoints, 3)[frames], Landmarks(kinematics, keypoints.shape[1])
    pose, targets = retarget_frames(kinematics, keypoints), landmarks.targets(keypoints)
    # Smoothing between passes makes neighbouring frames leave an obstacle on the same side.
    for _ in range(2):
        pose, solved = _smoothed(pose, 1.0), []
        for rows in np.split(np.arange(len(frames)), range(_FRAMES_AT_ONCE, len(frames), _FRAMES_AT_ONCE)):
            terms = [*landmarks.terms(targets[rows]), posture(pose.motors[rows], 0.01), spheres.apart]
            terms += [spheres.avoid(field, 0.001) for field in obstacles(frames[rows])]
            solved.append(solve(kinematics, pose.take(rows), terms, 4))
        pose = concatenate(solved)
    wrist = resample(Motion(pose.position, pose.rotation), frames, every)
    return _smoothed(Pose(*wrist, interpolate(pose.motors, frames, every)), 0.6 * _STRIDE)


def _smoothed(pose: Pose, sigma: float) -> Pose:
    return Pose(*Motion(pose.position, pose.rotation).smoothed(sigma), smooth(pose.motors, sigma))
