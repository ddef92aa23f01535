"""Retarget right-hand postures to every side that a robot hand has."""

from pathlib import Path

import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import SIDES
from spider_eig.hands.hand import Hand, hand_folder, load_hand
from spider_eig.hands.retarget import retarget_postures
from spider_eig.priors.episode import mirrored
from spider_eig.priors.human import Completion, Human

_MIRROR_ERROR = 0.02
"""Radians RMS, in the worst motor, up to which one side's motors stand in for the other's."""


class Sides:
    """Gives the sides' motors next to each other. Where they prove to be mirror images, it solves only one."""

    def __init__(self, hand: str | Path, human: Human) -> None:
        self._complete = Completion(human.mixtures["posture"].sample(6000))
        self.hands = [load_hand(hand, side) for side in SIDES if (hand_folder(hand) / f"{side}.xml").exists()]
        ends = np.cumsum([len(hand.motors) for hand in self.hands])
        self.columns = [slice(end - len(hand.motors), end) for hand, end in zip(self.hands, ends, strict=True)]
        self.size = int(ends[-1])
        self._mirror = None
        # Makers order, sign and zero the two sides' motors as they please, so the map between them is measured.
        both = self.retarget(human.mixtures["posture"].sample(400))
        first = _with_ones(both[:, self.columns[0]])
        mirror = np.linalg.lstsq(first[::2], both[::2], rcond=None)[0]
        if np.sqrt(np.mean((first[1::2] @ mirror - both[1::2]) ** 2, 0)).max() < _MIRROR_ERROR:
            self._mirror = mirror

    def retarget(self, keypoints: Float[np.ndarray, "frames keypoints 3"]) -> Float[np.ndarray, "frames motors"]:
        keypoints = self._complete(keypoints)
        if self._mirror is None:
            return np.hstack([_retarget(hand, keypoints) for hand in self.hands])
        return _with_ones(_retarget(self.hands[0], keypoints)) @ self._mirror


def _retarget(hand: Hand, keypoints: Float[np.ndarray, "frames keypoints 3"]) -> Float[np.ndarray, "frames motors"]:
    return retarget_postures(hand, mirrored(keypoints) if hand.side == "left" else keypoints)


def _with_ones(motors: Float[np.ndarray, "frames motors"]) -> Float[np.ndarray, "frames motors+1"]:
    return np.pad(motors, ((0, 0), (0, 1)), constant_values=1)
