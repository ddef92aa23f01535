"""Kinematic retargeting: human keypoints to a robot's wrist pose and motors, for clips and priors alike."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import FINGERS
from spider_eig.clips.clip import fingertips
from spider_eig.hands.hand import Hand
from spider_eig.hands.ik import Term, posture, reach, solve
from spider_eig.hands.kinematics import BodyPoints, Kinematics, Pose, site_points
from spider_eig.hands.palm import in_palm_frame

_HUMAN_LENGTH = 0.176
"""Wrist to middle fingertip along the bones, for keypoints that do not show the bones."""
_PALM = 1
_CHUNK = 512
_THUMB_BEND_WEIGHT = 0.2
_WEIGHTS = {"wrist": 0.25, "tip": 1.0, "bend": 0.3, "knuckle": 0.25}


class Landmarks:
    """The robot's counterparts of one layout of human keypoints: the wrist first, then the tips, then the rest."""

    def __init__(self, kinematics: Kinematics, keypoint_count: int) -> None:
        hand = kinematics.hand
        fingers = np.array([FINGERS.index(finger) for finger in hand.fingers])
        human = {"tip": 1 + fingers}
        if keypoint_count == 21:
            human = {"tip": 4 + 4 * fingers, "bend": 2 + 4 * fingers, "knuckle": 1 + 4 * fingers}
        sites = site_points(hand, np.concatenate([hand.sites(landmark) for landmark in human]))
        self.hand, self.kinematics = hand, kinematics
        self.points = BodyPoints(np.r_[_PALM, sites.bodies], np.vstack([np.zeros(3), sites.offsets]))
        self.keypoints = np.concatenate([[0], *human.values()])
        self.weights = np.r_[_WEIGHTS["wrist"], np.repeat([_WEIGHTS[landmark] for landmark in human], len(fingers))]
        self.tips = slice(1, 1 + len(fingers))
        relaxed = kinematics(Pose(np.zeros((1, 3)), np.eye(3)[None], hand.relaxed[None]))
        self._relaxed = relaxed.locate(self.points)[0]
        middle = np.array([hand.sites(landmark)[min(2, len(fingers) - 1)] for landmark in ("knuckle", "bend", "tip")])
        self._length = _chain_length(np.vstack([np.zeros(3), relaxed.locate(site_points(hand, middle))[0]]))

    def targets(
        self, keypoints: Float[np.ndarray, "batch keypoints 3"], scale_tips: bool = False
    ) -> Float[np.ndarray, "batch landmarks 3"]:
        """The keypoints grown to the robot's size about the fingertips, which stay on the object unless scaled too."""
        length = _chain_length(keypoints[:, [0, 9, 10, 11, 12]]) if keypoints.shape[1] == 21 else _HUMAN_LENGTH
        centre = fingertips(keypoints).mean(1, keepdims=True)
        chosen = keypoints[:, self.keypoints]
        targets = centre + np.reshape(self._length / length, (-1, 1, 1)) * (chosen - centre)
        if not scale_tips:
            targets[:, self.tips] = chosen[:, self.tips]
        return targets

    def aligned(self, targets: Float[np.ndarray, "batch landmarks 3"]) -> Pose:
        """The relaxed hand laid over the targets. The landmarks alone set the palm frame, by Kabsch's method."""
        weights = np.ones(len(self.keypoints))
        if len(weights) > self.tips.stop:
            weights[self.tips] = 0.1
        weights /= weights.sum()
        source_centre, target_centre = weights @ self._relaxed, weights @ targets
        spread = (targets - target_centre[:, None]).swapaxes(1, 2) @ (
            weights[:, None] * (self._relaxed - source_centre)
        )
        left, _, right = np.linalg.svd(spread)
        left[:, :, 2] *= np.linalg.det(left @ right)[:, None]
        rotation = left @ right
        return Pose(target_centre - rotation @ source_centre, rotation, np.tile(self.hand.relaxed, (len(targets), 1)))

    def terms(self, targets: Float[np.ndarray, "batch landmarks 3"]) -> list[Term]:
        return [reach(self.points, targets, self.weights), posture(self.hand.relaxed, 0.004)]


def _chain_length(points: Float[np.ndarray, "*batch points 3"]) -> Float[np.ndarray, "*batch"]:
    return np.linalg.norm(np.diff(points, axis=-2), axis=-1).sum(-1)


def retarget_frames(
    kinematics: Kinematics, keypoints: Float[np.ndarray, "frames keypoints 3"], scale_tips: bool = False
) -> Pose:
    """Each frame on its own, with nothing to keep clear of."""
    landmarks = Landmarks(kinematics, keypoints.shape[1])
    targets = landmarks.targets(keypoints, scale_tips)
    chunks = np.split(targets, range(_CHUNK, len(targets), _CHUNK))
    return concatenate([solve(kinematics, landmarks.aligned(chunk), landmarks.terms(chunk), 8) for chunk in chunks])


def retarget_postures(
    hand: Hand, keypoints: Float[np.ndarray, "frames keypoints 3"]
) -> Float[np.ndarray, "frames motors"]:
    """The motors that give the robot the shape of a human hand of the same side, whatever their sizes."""
    kinematics = Kinematics(hand)
    if keypoints.shape[1] != 21:
        return retarget_frames(kinematics, keypoints, scale_tips=True).motors
    points = site_points(hand, np.r_[hand.sites("bend"), hand.sites("tip")])
    weights = np.r_[_THUMB_BEND_WEIGHT, np.ones(len(points.bodies) - 1)]
    motors = []
    for chunk in np.array_split(_along_human_bones(kinematics, keypoints), -(-len(keypoints) // _CHUNK)):
        start = _at_origin(np.tile(hand.relaxed, (len(chunk), 1)))
        terms = [reach(points, chunk, weights), posture(hand.relaxed, 0.004)]
        motors.append(solve(kinematics, start, terms, 9, move_wrist=False).motors)
    return np.concatenate(motors)


def _along_human_bones(
    kinematics: Kinematics, keypoints: Float[np.ndarray, "frames 21 3"]
) -> Float[np.ndarray, "frames 2*fingers 3"]:
    """Bends, then tips, in the palm frame. Each finger keeps its own lengths, or a long one would always be hooked."""
    hand = kinematics.hand
    trials = kinematics(_at_origin(np.clip([0 * hand.lower, hand.lower, hand.upper], hand.lower, hand.upper)))
    robot = np.stack([trials.locate(site_points(hand, hand.sites(mark))) for mark in ("knuckle", "bend", "tip")], 2)
    knuckles, lengths = robot[0, :, 0], np.linalg.norm(np.diff(robot, axis=2), axis=-1).max(0)
    human = in_palm_frame(keypoints) * ([1, 1, 1] if hand.side == "right" else [1, -1, -1])
    human = human[:, 1:].reshape(-1, 5, 4, 3)[:, [FINGERS.index(finger) for finger in hand.fingers]]
    bones = np.linalg.norm(np.diff(human, axis=2), axis=-1).clip(min=1e-6)
    bends = knuckles + (human[:, :, 1] - human[:, :, 0]) * (lengths[:, 0] / bones[..., 0])[..., None]
    tips = bends + (human[:, :, 3] - human[:, :, 1]) * (lengths[:, 1] / bones[..., 1:].sum(-1))[..., None]
    # Robots mount the thumb anywhere, so its tip is placed from the next knuckle: a pinch stays a pinch.
    scale = lengths[1:].sum() / bones[:, 1:].sum((1, 2))
    tips[:, 0] = knuckles[1] + scale[:, None] * (human[:, 0, 3] - human[:, 1, 0])
    return np.hstack([bends, tips])


def _at_origin(motors: Float[np.ndarray, "batch motors"]) -> Pose:
    return Pose(np.zeros((len(motors), 3)), np.tile(np.eye(3), (len(motors), 1, 1)), motors)


def concatenate(poses: Sequence[Pose]) -> Pose:
    return Pose(*(np.concatenate(part) for part in zip(*poses, strict=True)))
