"""Where a grasp might go: the human's hand, shaken by the search's noise, with its fingertips on the object."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float
from scipy.spatial.transform import Rotation

from spider_eig.hands.clearance import Field, half_spaces
from spider_eig.hands.retarget import Landmarks
from spider_eig.scenes.holds import NEAR, Hold
from spider_eig.scenes.motion import Motion, steps
from spider_eig.search.anchored.pinches import pinch
from spider_eig.search.anchored.stage import Stage
from spider_eig.vectors import unit

PLAIN = 4
"""This many guesses keep the human's fingertips where they are: hooks, pushes and flat palms are no pinches."""
_DRIFT = 0.05
"""Once the object has turned this far in the human's hand, that grip could not have picked it up."""
_CLEARANCES = np.array([0.01, 0.01, 0.01, 0.035])
"""What the first three fingertips and the wrist need above the table."""


class Aims(NamedTuple):
    """Targets for a batch of grasps, in the object's frame."""

    landmarks: Float[np.ndarray, "grasps landmarks 3"]
    normals: Float[np.ndarray, "grasps fingers 3"]
    touching: Bool[np.ndarray, "grasps fingers"]
    pinching: Bool[np.ndarray, " grasps"]
    offsets: Float[np.ndarray, "grasps motors"]
    table: Field


def aim(
    stage: Stage, hold: Hold, landmarks: Landmarks, shakes: Float[np.ndarray, "grasps tries 2 6+motors"], spread: float
) -> Aims:
    """Each pinch is the best of several tries. The wider the spread, the less it matters to stay near the human."""
    count, tries, tips, body = *shakes.shape[:2], landmarks.tips, stage.body
    index, shakes = np.arange(count), shakes.reshape(count * tries, 2, -1)
    grips = _human_grips(stage, hold, landmarks)
    typical = np.median(grips[len(grips) // 4 :], 0)
    # The human's grip changes as the hold goes on, so every other guess starts from single moments of it.
    human = np.where(
        (index % 2 == 0).repeat(tries)[:, None, None], typical, grips[np.arange(len(shakes)) // 2 % len(grips)]
    )
    shaken = _shaken(stage, human, tips, shakes)
    pinches, foresighted = pinch(body, shaken[:, tips]), index % 4 < 2
    strayed = np.linalg.norm(pinches.points - typical[tips], axis=-1).mean(1)
    lowest = np.concatenate([pinches.points[:, :3], shaken[:, :1]], 1)
    buried = np.maximum(_CLEARANCES - _table(stage, hold, foresighted.repeat(tries))(lowest)[0], 0).sum(1)
    flaws = pinches.flaws + 25 * strayed / spread**2 + 60 * buried
    pinching = index >= PLAIN
    chosen = index * tries + pinching * flaws.reshape(count, tries).argmin(1)
    targets = shaken[chosen]
    touching = np.where(pinching[:, None], pinches.found[chosen], body.shape.distance(targets[:, tips])[0] < NEAR)
    touching[:, :2] = True
    targets[pinching, tips] = pinches.points[chosen[pinching]]
    return Aims(
        targets, pinches.normals[chosen], touching, pinching, shakes[chosen, 0, 6:], _table(stage, hold, foresighted)
    )


def _human_grips(stage: Stage, hold: Hold, landmarks: Landmarks) -> Float[np.ndarray, "moments landmarks 3"]:
    length = hold.end - hold.start
    rows = hold.start + np.geomspace(min(steps(0.1), length), length, 24).astype(int)
    grips = landmarks.targets(stage.body.motion.take(rows).inverse().apply(stage.scene.arm(hold.side).keypoints[rows]))
    return grips[np.linalg.norm(grips - grips[0], axis=-1).mean(1) < _DRIFT]


def _shaken(
    stage: Stage,
    human: Float[np.ndarray, "tries landmarks 3"],
    tips: slice,
    shakes: Float[np.ndarray, "tries 2 6+motors"],
) -> Float[np.ndarray, "tries landmarks 3"]:
    """Shifted, turned about the fingertips, and slid toward the centre of mass, where a grip has least to resist."""
    shape, centre = stage.body.shape, human[:, tips].mean(1)
    inward = shape.centre_of_mass - centre
    inward = unit(inward) * np.minimum(np.linalg.norm(inward, axis=1, keepdims=True), 2 * np.abs(shakes[:, 1, :1]))
    roll = unit(centre - human[:, 0]) * shakes[:, 1, 3:4]
    turn = Rotation.from_rotvec(shakes[:, 0, 3:6] + roll).as_matrix()
    shaken = (centre + inward + shakes[:, 0, :3])[:, None] + (human - centre[:, None]) @ turn
    # A thin object is easily missed, so every other try is moved until the middle of its pinch is in the object.
    fingertips = shaken[1::2, tips]
    distance, outward = shape.distance((fingertips[:, 0] + fingertips[:, 1:3].mean(1)) / 2)
    shaken[1::2] -= (np.maximum(distance + 0.004, 0)[:, None] * outward)[:, None]
    return shaken


def _table(stage: Stage, hold: Hold, foresighted: Bool[np.ndarray, " grasps"]) -> Field:
    """The table as the object sees it: at the start, and for some grasps whenever it comes near later."""
    carried, table = during(stage, hold), stage.scene.furniture.table
    low = np.flatnonzero(carried.lowest(stage.body.corners) < table + 0.1)
    rows = np.r_[0, low[np.linspace(0, len(low) - 1, min(len(low), 12)).astype(int)]]
    heights = np.tile(table - carried.position[rows, 2], (len(foresighted), 1))
    heights[~foresighted, 1:] = -np.inf
    return half_spaces(carried.rotation[rows, 2], heights)


def during(stage: Stage, hold: Hold) -> Motion:
    """The object's planned path from a hold's start to its end."""
    return stage.carried.take(slice(max(0, hold.start - stage.rows[0]), hold.end - stage.rows[0] + 1))
