"""Where a grasp might go: the human's grip, perturbed by the search's noise, with its fingertips on the object."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float
from scipy.spatial.transform import Rotation

from spider_eig.hands.clearance import Field
from spider_eig.hands.retarget import Landmarks
from spider_eig.scenes.intervals import NEAR, ContactInterval
from spider_eig.scenes.motion import steps
from spider_eig.search.anchored.pinches import pinch
from spider_eig.search.anchored.segment import Segment
from spider_eig.vectors import unit

Tries = Float[np.ndarray, "*grasps tries 2 6+motors"]
Grips = Float[np.ndarray, "grips landmarks 3"]
_DRIFT = 0.05
"""Once the object has turned this far in the human's hand, that grip could not have picked it up."""
_CLEARANCES = np.array([0.01, 0.01, 0.01, 0.035])
"""What the first three fingertips and the wrist need from the fixtures."""


class GraspTargets(NamedTuple):
    """Targets for a batch of grasps, in the object's frame."""

    landmarks: Float[np.ndarray, "grasps landmarks 3"]
    normals: Float[np.ndarray, "grasps fingers 3"]
    touching: Bool[np.ndarray, "grasps fingers"]
    pinching: Bool[np.ndarray, " grasps"]
    offsets: Float[np.ndarray, "grasps motors"]


def grasp_targets(
    segment: Segment, interval: ContactInterval, landmarks: Landmarks, fixtures: Field, noise: Tries, spread: float
) -> GraspTargets:
    """Each pinch is the best of several tries. The wider the spread, the less it matters to stay near the human."""
    count, tries, tips, part = *noise.shape[:2], landmarks.tips, segment.object
    index, noise = np.arange(count), noise.reshape(count * tries, 2, -1)
    grips = _human_grips(segment, interval, landmarks)
    typical = np.median(grips[len(grips) // 4 :], 0)
    # The human's grip changes as time goes on, so every other grasp starts from single moments of it.
    moments = grips[np.arange(len(noise)) // 2 % len(grips)]
    human = np.where((index % 2 == 0).repeat(tries)[:, None, None], typical, moments)
    perturbed = _perturbed(segment, human, tips, noise)
    pinches = pinch(part, perturbed[:, tips])
    strayed = np.linalg.norm(pinches.points - typical[tips], axis=-1).mean(1)
    lowest = np.concatenate([pinches.points[:, :3], perturbed[:, :1]], 1)
    buried = np.maximum(_CLEARANCES - fixtures(lowest)[0], 0).sum(1)
    flaws = pinches.flaws + 25 * strayed / spread**2 + 60 * buried
    pinching = index >= segment.config.unplanned
    chosen = index * tries + pinching * flaws.reshape(count, tries).argmin(1)
    targets = perturbed[chosen]
    touching = np.where(pinching[:, None], pinches.found[chosen], part.shape.distance(targets[:, tips])[0] < NEAR)
    touching[:, :2] = True
    targets[pinching, tips] = pinches.points[chosen[pinching]]
    return GraspTargets(targets, pinches.normals[chosen], touching, pinching, noise[chosen, 0, 6:])


def _human_grips(segment: Segment, interval: ContactInterval, landmarks: Landmarks) -> Grips:
    reference, length = segment.task.reference, interval.end - interval.start
    rows = interval.start + np.geomspace(min(steps(0.1), length), length, 24).astype(int)
    held, human = reference.motions[interval.object].take(rows), reference.keypoints[interval.hand]
    grips = landmarks.targets(held.inverse().apply(human[rows]))
    return grips[np.linalg.norm(grips - grips[0], axis=-1).mean(1) < _DRIFT]


def _perturbed(segment: Segment, human: Grips, tips: slice, noise: Tries) -> Grips:
    """Shifted, turned about the fingertips, and slid toward the centre of mass, where a grip has least to resist."""
    shape, centre = segment.object.shape, human[:, tips].mean(1)
    inward = shape.centre_of_mass - centre
    inward = unit(inward) * np.minimum(np.linalg.norm(inward, axis=1, keepdims=True), 2 * np.abs(noise[:, 1, :1]))
    roll = unit(centre - human[:, 0]) * noise[:, 1, 3:4]
    turn = Rotation.from_rotvec(noise[:, 0, 3:6] + roll).as_matrix()
    perturbed = (centre + inward + noise[:, 0, :3])[:, None] + (human - centre[:, None]) @ turn
    # A thin object is easily missed, so every other try is moved until the middle of its pinch is in the object.
    fingertips = perturbed[1::2, tips]
    distance, outward = shape.distance((fingertips[:, 0] + fingertips[:, 1:3].mean(1)) / 2)
    perturbed[1::2] -= (np.maximum(distance + 0.004, 0)[:, None] * outward)[:, None]
    return perturbed
