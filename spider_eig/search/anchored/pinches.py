"""Where on an object to put the fingertips, so that the thumb opposes the fingers."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.scenes.objects import Object
from spider_eig.vectors import unit

_ALONG = np.linspace(-0.07, 0.07, 29)
_PAD = 0.006
"""Surfaces are sought this far out, where the distance field is smooth and thin walls are not missed."""


class Pinches(NamedTuple):
    points: Float[np.ndarray, "pinches fingers 3"]
    normals: Float[np.ndarray, "pinches fingers 3"]
    found: Bool[np.ndarray, "pinches fingers"]
    flaws: Float[np.ndarray, " pinches"]
    """A rough ranking: lower is more likely to hold."""


def pinch(part: Object, tips: Float[np.ndarray, "pinches fingers 3"]) -> Pinches:
    """Slide each fingertip along the line of the pinch, to the nearest surface that it would press on."""
    axis = unit(tips[:, 1:3].mean(1) - tips[:, 0])
    inward = axis[:, None] * np.where(np.arange(tips.shape[1]) == 0, 1, -1)[:, None]
    gaps = part.shape.distance(tips[:, :, None] + _ALONG[:, None] * inward[:, :, None])[0] - _PAD
    entering = (gaps[..., :-1] > 0) & (gaps[..., 1:] <= 0)
    nearest = np.where(entering, np.abs(_ALONG[:-1]), np.inf).argmin(-1)[..., None]
    before, after = (np.take_along_axis(gaps, nearest + shift, -1) for shift in (0, 1))
    travel = _ALONG[nearest] + (_ALONG[1] - _ALONG[0]) * before / np.maximum(before - after, 1e-9)
    found = entering.any(-1)
    outside = np.where(found[..., None], tips + travel * inward, tips)
    normals = part.shape.distance(outside)[1]
    points = np.where(found[..., None], outside - _PAD * normals, tips)

    facing = -(normals * inward).sum(-1) * found
    # Near an edge, a point under the surface is nearer to the next face than to its own.
    depth = np.clip(-part.shape.distance(points - 0.012 * normals)[0] / 0.012, 0, 1) * found
    grip = facing + 0.5 * depth
    best_two = np.sort(grip[:, 1:], axis=1)[:, -2:].mean(1)
    fingers = (points[:, 1:] * found[:, 1:, None]).sum(1) / np.maximum(found[:, 1:].sum(1, keepdims=True), 1)
    width = np.linalg.norm(fingers - points[:, 0], axis=1)
    lever = np.linalg.norm(np.cross(part.shape.centre_of_mass - (points[:, 0] + fingers) / 2, axis), axis=1)
    merit = 2 * (grip[:, 0] + best_two) + grip[:, 1:].mean(1)
    return Pinches(points, normals, found, 0.5 * (width / 0.08) ** 3 + 40 * lever * (part.mass + 0.15) - merit)
