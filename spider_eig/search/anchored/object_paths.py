"""The path planned for an object: its recording, made to start where the object is and to stay above the table."""

import numpy as np
from scipy.ndimage import maximum_filter1d
from scipy.spatial.transform import Rotation

from spider_eig.scenes.motion import Motion, ease, smooth, steps, turns
from spider_eig.scenes.objects import Object

_FADE = steps(0.4)
_SET_DOWN = 0.015
"""An object let go this near the table is lowered onto it first."""


def carry_path(
    part: Object, motion: Motion, table: float, actual: Motion, rows: np.ndarray, start: int, end: int
) -> Motion:
    """The pose at each of some steps, for an object that stands at `actual` until `start` and is left at `end`."""
    recorded, actual = part.centred(motion.take(np.clip(rows, start, end))), part.centred(actual)
    remaining = 1 - ease(rows, start, start + _FADE)[:, None]
    turn = turns(actual.rotation[0] @ recorded.rotation[0].T).as_rotvec()
    position = recorded.position + remaining * (actual.position - recorded.position[0])
    path = part.uncentred(
        Motion(position, Rotation.from_rotvec(remaining * turn).as_matrix() @ recorded.rotation).smoothed(3)
    )
    height = path.lowest(part.corners) - table
    if end < len(motion.position) - 1 and 0 < height[-1] < _SET_DOWN:
        path.position[:, 2] -= height[-1] * ease(rows, end - _FADE // 2, end)
    depth = maximum_filter1d(np.maximum(table - path.lowest(part.corners), 0), 9, mode="nearest")
    path.position[:, 2] += smooth(depth, 3) * ease(rows, start - 5, start + 5)
    return path


def bystander_path(part: Object, recorded: Motion, actual: Motion) -> Motion:
    """The path of an object that other hands move, or none: its recording, begun where it is."""
    recorded, actual = part.centred(recorded), part.centred(actual)
    rotation = recorded.rotation @ recorded.rotation[0].T @ actual.rotation[0]
    return part.uncentred(Motion(recorded.position - recorded.position[0] + actual.position, rotation))
