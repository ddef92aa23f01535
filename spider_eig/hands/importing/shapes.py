"""Fit as few capsules and boxes as will do to one link's skin. Lengths are in centimetres inside the fit."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
import trimesh
from jax.scipy.spatial.transform import Rotation
from jaxtyping import Array, Bool, Float
from scipy.cluster.vq import kmeans2
from scipy.spatial.transform import Rotation as SciPyRotation

from spider_eig.hands.importing.skin import Skin

_CM = 0.01
_STEPS = 250
_PAD_WEIGHT = 4.0
# Being thinner than the real hand is unfair; being thicker only costs room.
_THIN_WEIGHT = 2.5
# A phalanx wider than the real one would jam against its neighbour.
_WIDE_WEIGHT = 5.0
# Metres of error on a pad, at the 95th percentile, beyond which more shapes are worth their price.
_TIP_TOLERANCE, _PAD_TOLERANCE = 0.002, 0.004
# What a shape must gain in fitting error, in metres, to pay for its time in the physics. True is a box.
_PRICE = {False: 0.001, True: 0.0017}
_PHALANX_MIXES = [(False,), (True,), (False, False)]
_TIP_MIXES = [(False,), (False, False)]
_PALM_MIXES = [
    (True, True),
    (True, True, False),
    (True, True, True),
    (True, True, False, False),
    (True,) * 3 + (False,),
]
_VIEWS = np.asarray(trimesh.creation.icosphere(2).vertices)


@dataclass(frozen=True)
class Primitive:
    """A box, or a capsule along its z axis. Both are a box grown by a radius."""

    is_box: bool
    centre: Float[np.ndarray, "3"]
    axes: Float[np.ndarray, "3 3"]
    half_sizes: Float[np.ndarray, "3"]
    radius: float


class _Guess(NamedTuple):
    centre: Float[Array, "shape 3"]
    quaternion: Float[Array, "shape 4"]
    size: Float[Array, "shape 3"]
    """A box's half sizes; for a capsule its radius, nothing, and its half length."""


class _Target(NamedTuple):
    points: Float[Array, "point 3"]
    weights: Float[Array, " point"]
    views: Float[Array, "view 3"]
    reach: Float[Array, " view"]
    """How far the skin reaches along each view."""
    too_far: Float[Array, " view"]
    too_short: Float[Array, " view"]
    """The weights of reaching farther than the skin, and less far."""


def fit_shapes(skin: Skin, *, is_palm: bool, is_tip: bool) -> list[Primitive]:
    origin = skin.points.mean(axis=0)
    points = (skin.points - origin) / _CM
    target = _target(points, skin, 1500 if is_palm else 500)
    best, best_score = [], np.inf
    for mix in _PALM_MIXES if is_palm else _TIP_MIXES if is_tip else _PHALANX_MIXES:
        price = sum(_PRICE[is_box] for is_box in mix) * (0.15 if is_palm else 1.0)
        for start in range(4 if is_palm else 2 * len(mix) - 1):
            if price >= best_score:
                break
            guess, loss = _descend(
                _first_guess(points, mix, skin.pad_direction, start, is_palm), jnp.array(mix), target
            )
            parts = zip(
                mix, *(np.asarray(part, float) for part in (guess.centre, *_solids(guess, jnp.array(mix)))), strict=True
            )
            shapes = [Primitive(box, origin + _CM * c, axes, _CM * h, _CM * float(r)) for box, c, axes, h, r in parts]
            score = np.sqrt(float(loss)) * _CM + price
            if skin.sideways.any() and skin.on_pad.any():
                pad_error = np.percentile(np.abs(distances(shapes, skin.points[skin.on_pad])), 95)
                score += max(pad_error - (_TIP_TOLERANCE if is_tip else _PAD_TOLERANCE), 0)
            if score < best_score:
                best, best_score = shapes, score
    return best


def _target(points: np.ndarray, skin: Skin, count: int) -> _Target:
    """Always `count` points, so that the descent is compiled once for all links."""
    picked = np.resize(np.random.default_rng(0).permutation(len(points)), count)
    weights = np.where(skin.on_pad, _PAD_WEIGHT, 1.0)[picked]
    views = np.array([*_VIEWS, skin.sideways, -skin.sideways])
    too_far = np.array([*np.full(len(_VIEWS), 1 / len(_VIEWS)), _WIDE_WEIGHT, _WIDE_WEIGHT])
    facing = np.clip(5 * (views @ skin.pad_direction - 0.75), 0, 1)
    arrays = points[picked], weights / weights.sum(), views, (points @ views.T).max(0), too_far, facing / facing.sum()
    return _Target(*map(jnp.asarray, arrays))


def distances(shapes: list[Primitive], points: Float[np.ndarray, "point 3"]) -> Float[np.ndarray, " point"]:
    """Signed distance to the shapes' union: positive where the real surface stands outside them."""
    local = np.array([np.abs((points - shape.centre) @ shape.axes) - shape.half_sizes for shape in shapes])
    return _union_distance(local, np.array([shape.radius for shape in shapes]))


def _union_distance(beyond: Float[np.ndarray | Array, "shape point 3"], radius: np.ndarray | Array) -> Any:
    """From how far each point lies beyond each face. Works on NumPy and JAX arrays alike."""
    outside = ((beyond.clip(min=0) ** 2).sum(axis=-1) + 1e-14) ** 0.5
    return (outside + beyond.max(axis=-1).clip(max=0) - radius[:, None]).min(axis=0)


def _solids(guess: _Guess, is_box: Bool[Array, " shape"]) -> tuple[Array, Array, Array]:
    size = jnp.abs(guess.size) + 0.01
    half_sizes = jnp.where(is_box[:, None], size, size * jnp.array([0, 0, 1]))
    return Rotation.from_quat(guess.quaternion).as_matrix(), half_sizes, jnp.where(is_box, 0.0, size[:, 0])


def _loss(guess: _Guess, is_box: Bool[Array, " shape"], target: _Target) -> Float[Array, ""]:
    axes, half_sizes, radius = _solids(guess, is_box)
    gap = _union_distance(jnp.abs((target.points - guess.centre[:, None]) @ axes) - half_sizes[:, None], radius)
    # Points alone would let a shape stick out where there is no skin to object.
    reach = guess.centre @ target.views.T + (jnp.abs(target.views @ axes) * half_sizes[:, None]).sum(axis=-1)
    excess = (reach + radius[:, None] * jnp.linalg.norm(target.views, axis=1)).max(axis=0) - target.reach
    outline = jnp.where(excess > 0, target.too_far, target.too_short) @ excess**2
    return target.weights @ (jnp.where(gap > 0, _THIN_WEIGHT, 1.0) * gap**2) + outline


@jax.jit
def _descend(guess: _Guess, is_box: Bool[Array, " shape"], target: _Target) -> tuple[_Guess, Float[Array, ""]]:
    optimizer = optax.adam(optax.cosine_decay_schedule(0.04, _STEPS))

    def step(_: int, state: tuple[_Guess, optax.OptState]) -> tuple[_Guess, optax.OptState]:
        updates, moments = optimizer.update(jax.grad(_loss)(state[0], is_box, target), state[1])
        return optax.apply_updates(state[0], updates), moments

    guess, _ = jax.lax.fori_loop(0, _STEPS, step, (guess, optimizer.init(guess)))
    return guess, _loss(guess, is_box, target)


def _first_guess(points: np.ndarray, mix: tuple[bool, ...], pad: np.ndarray, start: int, is_palm: bool) -> _Guess:
    """Cut the skin into a piece for each shape, a different way for each `start`, and wrap each piece."""
    if is_palm:
        labels = kmeans2(points - np.outer(points @ pad, pad), len(mix), minit="++", rng=start)[1]
    else:
        along = points @ _principal_axes(points, pad)[:, start]
        labels = (np.argsort(np.argsort(along)) * len(mix)) // len(points)
    centres, quaternions, sizes = [], [], []
    for label, is_box in enumerate(mix):
        piece = points[labels == label] if (labels == label).sum() > 3 else points
        axes = _principal_axes(piece, pad)
        lower, upper = np.percentile(piece @ axes, [2, 98], axis=0)
        half = (upper - lower) / 2
        radius = half[:2].mean()
        centres.append(axes @ (lower + upper) / 2)
        quaternions.append(SciPyRotation.from_matrix(axes).as_quat())
        sizes.append(half if is_box else [radius, radius, max(half[2] - radius, 0.2)])
    return _Guess(*(jnp.asarray(np.array(values)) for values in (centres, quaternions, sizes)))


def _principal_axes(points: np.ndarray, pad: np.ndarray) -> Float[np.ndarray, "3 3"]:
    """x out of the pad, z the longest way across it."""
    longest = np.linalg.eigh(np.cov((points - np.outer(points @ pad, pad)).T))[1][:, 2]
    return np.column_stack([pad, np.cross(longest, pad), longest])
