"""The one optimizer, a relative of MPPI and CEM. It sees parameters and costs, and knows nothing of physics."""

from dataclasses import dataclass
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Float, UInt32

from spider_eig.search.noise import EigenNoise
from spider_eig.search.presets import Noise
from spider_eig.search.settings import Protocol

Key = UInt32[np.ndarray, " 2"]
Parameters = Float[np.ndarray, "knots robots mount+motors"]
Candidates = Float[Array, "candidates knots robots mount+motors"]


def random_key(seed: int, *counters: int) -> Key:
    """The same numbers give the same key, so that the conditions of a study are paired."""
    return np.random.SeedSequence([seed, *counters]).generate_state(2)


@dataclass(frozen=True, eq=False)
class Optimizer:
    noise: Noise
    noises: tuple[EigenNoise, ...]
    """On each robot's motors."""
    correlation_seconds: float
    """Of human postures."""
    protocol: Protocol

    def sample(
        self,
        key: Key,
        mean: Parameters,
        deviations: Parameters,
        times: Float[np.ndarray, " knots"] | None,
        scale: float,
        amplitudes: Float[np.ndarray, " candidates"],
    ) -> Candidates:
        """`deviations` are the baseline noise's. `scale` anneals it, and each candidate takes a multiple of it."""
        gains = np.array([scale, scale if self.noise.anneal_joint else 1, scale if self.noise.anneal_eigen else 1])
        timing = np.eye(len(mean))
        if self.noise.human_timing and times is not None:
            correlation = np.exp(-np.abs(times[:, None] - times) / self.correlation_seconds)
            timing = np.linalg.cholesky(correlation + 1e-9 * timing)
        return _sample(key, self.noises, mean, deviations, timing, gains, amplitudes.astype(np.float32))

    def amplitudes(self, samples: int) -> Float[np.ndarray, " candidates"]:
        """In an update, the first candidate is the mean itself, and the last few are close to it."""
        quiet = np.arange(samples) >= samples - int(self.protocol.quiet_share * samples)
        return np.where(quiet, self.protocol.quiet_scale, 1) * (np.arange(samples) > 0)

    def elite(self, samples: int) -> int:
        return max(1, int(self.protocol.elite_share * samples))

    def update(self, mean: Parameters, candidates: Candidates, costs: Float[np.ndarray, " candidates"]) -> Parameters:
        """The elite's weighted mean: equation 3 of EigenDEXplore. If every cost is infinite, the mean stays."""
        return np.asarray(_update(mean, candidates, costs, self.elite(len(costs)), self.protocol.temperature))


@jax.jit
def _sample(key: Array, noises: tuple[EigenNoise, ...], *arrays: np.ndarray) -> Candidates:
    mean, deviations, timing, gains, amplitudes = arrays
    mount_key, *keys = jax.random.split(jax.random.wrap_key_data(key, impl="threefry2x32"), 1 + len(noises))
    shape = len(amplitudes), len(mean)
    motors = jnp.stack([noise.sample(own, shape, *gains[1:]) for noise, own in zip(noises, keys, strict=True)], 2)
    mounts = gains[0] * jax.random.normal(mount_key, (*shape, len(noises), mean.shape[-1] - motors.shape[-1]))
    draws = jnp.concatenate([mounts, jnp.einsum("kj,njhc->nkhc", timing, motors)], -1)
    return mean + draws * deviations * amplitudes[:, None, None, None]


@partial(jax.jit, static_argnames="elite")
def _update(mean: Parameters, candidates: Candidates, costs: ArrayLike, elite: int, temperature: float) -> Array:
    """A softmax over the best few's standardised costs. An infinite cost gets no weight, even among the best."""
    rewards, chosen = jax.lax.top_k(-jnp.asarray(costs), elite)
    finite = jnp.isfinite(rewards)
    count = finite.sum()
    centred = jnp.where(finite, rewards - rewards.sum(where=finite) / jnp.maximum(count, 1), 0)
    spread = jnp.sqrt((centred**2).sum() / jnp.maximum(count - 1, 1))
    weights = jax.nn.softmax(centred / (spread + 0.01) / temperature, where=finite)
    return mean + jnp.tensordot(jnp.where(finite, weights, 0), candidates[chosen] - mean, 1)
