"""The human's hand as bones to draw."""

from collections.abc import Mapping

import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import Side
from spider_eig.clips.skeleton import REST_BONES, finger_chains
from spider_eig.hands.palm import palm_axes
from spider_eig.vectors import unit

# How far each of a finger's four bones has turned from the first, from straight to a fist.
_CURLS = np.outer(np.linspace(0, np.radians(80), 64), [0, 1, 2, 2.6])


def bones(hands: Mapping[Side, Float[np.ndarray, "frames keypoints 3"]]) -> Float[np.ndarray, "frames bones 2 3"]:
    """The inner and outer end of each."""
    found = []
    for side, keypoints in hands.items():
        chains = finger_chains(keypoints) if keypoints.shape[1] == 21 else _curled_fingers(keypoints, side)
        found.append(np.stack([chains[:, :, :-1], chains[:, :, 1:]], 3).reshape(len(keypoints), -1, 2, 3))
    return np.concatenate(found, 1)


def _curled_fingers(keypoints: Float[np.ndarray, "frames 6 3"], side: Side) -> Float[np.ndarray, "frames 5 5 3"]:
    """With only the wrist and tips recorded: an average hand's fingers, each curled until it ends at its tip."""
    wrist, reaches, axes = keypoints[:, :1], keypoints[:, 1:] - keypoints[:, :1], palm_axes(keypoints)
    back = axes[..., 2] * (1 if side == "right" else -1)
    chains = []
    for finger, lengths in enumerate(np.linalg.norm(REST_BONES, axis=-1)):
        along, span = unit(reaches[:, finger]), np.linalg.norm(reaches[:, finger], axis=-1)
        # Fingers arch toward the back of the hand, and the thumb toward its own side.
        arch = back if finger else axes[..., 1]
        arch = unit(arch - along * (arch * along).sum(-1, keepdims=True))
        # The joints in the finger's plane, as complex numbers, with the tip turned and scaled to 1.
        joints = (lengths * np.exp(-1j * _CURLS)).cumsum(-1)
        shapes, spans = joints / joints[:, -1:], np.abs(joints[:, -1])
        plane = span[:, None] * np.transpose([np.interp(-span, -spans, joint) for joint in shapes.T])
        outer = plane.real[..., None] * along[:, None] + plane.imag[..., None] * arch[:, None]
        chains.append(np.concatenate([wrist, wrist + outer], 1))
    return np.stack(chains, 1)
