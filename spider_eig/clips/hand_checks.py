"""Do the keypoints look like a human hand, in the stated order and of the stated side?"""

from typing import get_args

import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import Side
from spider_eig.clips.clip import Clip
from spider_eig.clips.conventions import OTHER_SIDE, reorder
from spider_eig.clips.faults import Fault
from spider_eig.clips.fixes import ClipFixes, KeypointOrder
from spider_eig.clips.skeleton import REST_BONES, finger_chains

Keypoints = Float[np.ndarray, "frames keypoints 3"]

# Between the wrist and five tips, pair by pair, in mm: medians over the grasps of DexYCB.
_TIP_SPACING = np.array([121, 153, 152, 144, 127, 70, 74, 79, 84, 32, 54, 77, 24, 52, 30])
_UNLIKE_A_HAND = {21: 0.42, 6: 0.75}
_CLEARLY_BETTER = {21: 0.08, 6: 0.18}
_WRONG_WAY = -0.022


def some_frames(frames: np.ndarray, most: int = 60) -> np.ndarray:
    """Evenly spread rows, so that a check takes the same time on a clip of any length."""
    return frames[:: -(-len(frames) // most)]


def hand_span(keypoints: Keypoints) -> float:
    """The usual greatest distance between two keypoints, whatever their order."""
    points = some_frames(keypoints)
    return float(np.median(np.linalg.norm(points[:, None] - points[:, :, None], axis=-1).max((1, 2))))


def hand_fault(clip: Clip, fixes: ClipFixes) -> Fault | None:
    for side, keypoints in clip.hands.items():
        points = some_frames(keypoints)
        if fault := _order_fault(points, side, fixes) or _side_fault(points, side, fixes):
            return fault
    return None


def _order_fault(points: Keypoints, side: Side, fixes: ClipFixes) -> Fault | None:
    count = points.shape[1]
    as_given = points[:, reorder(np.arange(count)[None], fixes.keypoints)[0].argsort()]
    misfits = {order: _misfit(reorder(as_given, order)) for order in get_args(KeypointOrder)}
    best = min(misfits, key=lambda order: misfits[order])
    if misfits[best] < min(_UNLIKE_A_HAND[count], misfits[fixes.keypoints] - _CLEARLY_BETTER[count]):
        return Fault(f"The {side} hand's keypoints seem to be in another order.", keypoints=best)
    if misfits[fixes.keypoints] > _UNLIKE_A_HAND[count]:
        return Fault(
            f"The {side} hand's keypoints do not have a hand's proportions in any order that --keypoints knows. "
            "Reorder them: the wrist, then thumb, index, middle, ring and little, each from base to tip."
        )
    return None


def _misfit(points: Keypoints) -> float:
    """How far the proportions are from an average hand's, as the spread of log length ratios."""
    if points.shape[1] == 21:
        edges, usual = np.diff(finger_chains(points), axis=-2), np.linalg.norm(REST_BONES, axis=-1)
    else:
        first, second = np.triu_indices(6, 1)
        edges, usual = points[:, first] - points[:, second], _TIP_SPACING
    return float(np.log(np.median(np.linalg.norm(edges, axis=-1), axis=0).clip(min=0.005) / usual).std())


def _side_fault(points: Keypoints, side: Side, fixes: ClipFixes) -> Fault | None:
    if (agreement := _rightness(points) * (1 if side == "right" else -1)) > _WRONG_WAY:
        return None
    return Fault(
        f"The {side} hand has the shape of a {OTHER_SIDE[side]} hand. If the recording's coordinates are left-handed, "
        "as Unity's are, convert them. Otherwise the sides are swapped.",
        # With only the tips to go by, an unusual grasp can look a little like the other hand's.
        certain=points.shape[1] == 21 or agreement < 2 * _WRONG_WAY,
        swap_hands=not fixes.swap_hands,
    )


def _rightness(points: Keypoints) -> float:
    """Positive for a right hand and negative for a left: thumb and fingers lie on the palm's side of the hand."""
    rays = points[:, 1:] - points[:, :1]
    rays = rays / np.linalg.norm(rays, axis=-1, keepdims=True).clip(min=1e-9)
    if points.shape[1] == 21:
        index, outer, palmar = rays[:, 4], rays[:, 16], rays[:, 3::4].mean(1)
    else:
        index, outer, palmar = rays[:, 1], rays[:, 2:].mean(1), rays[:, 0]
    return float(np.mean((np.cross(index, outer) * palmar).sum(1)))
