"""The sampler and the elite update, as pure JAX functions. They know nothing of physics."""

from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Float, UInt32

from spider_eig.search.noise import EigenNoise


class Basis(NamedTuple):
    """How a few knots of noise spread over a plan. Each hand has six wrist controls and then its motors."""

    envelopes: Float[np.ndarray, "steps knots hands"]
    scales: Float[np.ndarray, "knots hands controls"]
    """The baseline noise's deviation, in metres and radians."""
    wrist_maps: Float[np.ndarray, "steps hands 6 6"]
    """From the coordinates that the wrist's noise is drawn in to its joints."""
    timing: Float[np.ndarray, "knots knots"]
    """A square root of the correlation between the knots' motor noise."""


class Limits(NamedTuple):
    lower: Float[np.ndarray, " nu"]
    upper: Float[np.ndarray, " nu"]
    change: Float[np.ndarray, " nu"]
    """The most that a control may change in one step."""


@jax.jit
def draw_knots(
    stream: UInt32[Array, " 2"],
    noises: tuple[EigenNoise, ...],
    scales: Float[np.ndarray, "knots hands controls"],
    timing: Float[np.ndarray, "knots knots"],
    gains: Float[np.ndarray, " 3"],
    loudness: Float[np.ndarray, " candidates"],
) -> Float[Array, "candidates knots hands controls"]:
    """Equation 1 at each knot. The gains anneal the wrist's noise, the joint noise and the eigen noise."""
    wrist_key, *keys = jax.random.split(jax.random.wrap_key_data(stream, impl="threefry2x32"), 1 + len(noises))
    shape = len(loudness), len(scales)
    wrists = gains[0] * jax.random.normal(wrist_key, (*shape, len(noises), 6))
    motors = jnp.stack([noise.sample(key, shape, *gains[1:]) for noise, key in zip(noises, keys, strict=True)], 2)
    motors = jnp.einsum("kj,njhc->nkhc", timing, motors)
    return jnp.concatenate([wrists, motors], -1) * scales * loudness[:, None, None, None]


def perturbed(
    plan: Float[ArrayLike, "steps nu"], basis: Basis, knots: Float[Array, "candidates knots hands controls"]
) -> Float[Array, "candidates steps nu"]:
    offsets = jnp.einsum("tkh,nkhc->nthc", basis.envelopes, knots)
    wrists = (basis.wrist_maps * offsets[..., None, :6]).sum(-1)
    return jnp.concatenate([wrists, offsets[..., 6:]], -1).reshape(*offsets.shape[:2], -1) + plan


@jax.jit
def within(limits: Limits, controls: Float[ArrayLike, "candidates steps nu"]) -> Float[Array, "candidates steps nu"]:
    """The controls kept inside their ranges and, from the first step on, their speeds."""

    def follow(last: Array, wanted: Array) -> tuple[Array, Array]:
        command = jnp.clip(wanted, last - limits.change, last + limits.change)
        return command, command

    by_step = jnp.clip(controls, limits.lower, limits.upper).swapaxes(0, 1)
    return jax.lax.scan(follow, by_step[0], by_step)[1].swapaxes(0, 1)


@jax.jit
def candidates(
    plan: Float[ArrayLike, "steps nu"],
    basis: Basis,
    limits: Limits,
    knots: Float[Array, "candidates knots hands controls"],
) -> Float[Array, "candidates steps nu"]:
    return within(limits, perturbed(plan, basis, knots))


def elite_weights(costs: Float[Array, " candidates"], elite: int, temperature: float) -> Float[Array, " candidates"]:
    """A softmax over the best few's standardised costs. An infinite cost gets no weight, even among the best."""
    rewards, chosen = jax.lax.top_k(-costs, elite)
    finite = jnp.isfinite(rewards)
    rewards = jnp.where(finite, rewards, 0)
    count = finite.sum()
    centred = jnp.where(finite, rewards - rewards.sum() / jnp.maximum(count, 1), 0)
    spread = jnp.sqrt((centred**2).sum() / jnp.maximum(count - 1, 1))
    weights = jax.nn.softmax(centred / (spread + 0.01) / temperature, where=finite)
    return jnp.zeros_like(costs).at[chosen].set(jnp.where(finite, weights, 0))


@partial(jax.jit, static_argnames="elite")
def updated(
    plan: Float[ArrayLike, "steps nu"],
    basis: Basis,
    knots: Float[Array, "candidates knots hands controls"],
    costs: Float[np.ndarray, " candidates"],
    elite: int,
    temperature: float,
) -> Float[Array, "steps nu"]:
    """Equation 3: the plan moves by the elite's weighted mean perturbation."""
    weights = elite_weights(jnp.asarray(costs), elite, temperature)
    return perturbed(plan, basis, (weights[:, None, None, None] * knots).sum(0, keepdims=True))[0]
