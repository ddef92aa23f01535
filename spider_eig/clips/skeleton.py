"""An average adult right hand.

Bone directions were measured from the example episode of microsoft/VITRA; lengths are medians over DexYCB's people.
"""

import numpy as np

# Per finger, thumb first: wrist to base, then the three bones. MANO's axes: fingers along -x, back of the hand +y.
REST_BONES = 0.001 * np.array(
    [
        [[-24.7, -17.3, 25.3], [-20.1, 1.1, 24.6], [-22.8, -5.9, 15.3], [-27.8, -4.9, 22.4]],
        [[-90.4, -4.6, 21.8], [-34.0, 4.1, 2.7], [-23.1, -1.3, 0.2], [-24.2, 0.8, 0.2]],
        [[-97.2, -1.2, -3.2], [-32.5, 1.7, -5.3], [-23.9, -1.1, -3.6], [-26.5, 3.8, -3.4]],
        [[-83.5, -4.3, -27.9], [-29.3, 2.1, -6.5], [-24.7, -2.2, -7.9], [-23.3, 3.9, -7.5]],
        [[-69.6, -10.9, -44.6], [-17.5, 0.5, -13.1], [-16.6, -1.0, -10.7], [-18.5, 0.9, -10.1]],
    ]
)


def finger_chains(keypoints: np.ndarray) -> np.ndarray:
    """(..., 21, 3) keypoints as (..., 5, 5, 3): each finger from the wrist to its tip."""
    return keypoints[..., [[0, *range(base, base + 4)] for base in range(1, 21, 4)], :]


def keypoints_from_bones(bones: np.ndarray) -> np.ndarray:
    """(..., 5, 4, 3) bones as (..., 21, 3) keypoints with the wrist at the origin."""
    joints = bones.cumsum(-2).reshape(*bones.shape[:-3], 20, 3)
    return np.concatenate([np.zeros_like(joints[..., :1, :]), joints], axis=-2)
