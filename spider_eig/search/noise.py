"""Joint plus eigen noise: equations 1 and 2 of EigenDEXplore."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Float

from spider_eig.errors import InputError
from spider_eig.priors.prior import Prior
from spider_eig.search.presets import Noise

_BASELINE_RADIANS = 0.4
"""The paper's joint noise at the last knot, where its code gives the eigen part the human RMS."""


class EigenNoise(NamedTuple):
    """A zero-mean Gaussian over motors. It is a JAX pytree, so a policy can learn the two deviations."""

    joint_std: Float[np.ndarray | Array, " motors"]
    directions: Float[np.ndarray | Array, "components motors"]
    eigen_std: Float[np.ndarray | Array, " components"]

    def sample(
        self, key: Array, shape: tuple[int, ...] = (), joint_gain: float = 1.0, eigen_gain: float = 1.0
    ) -> Float[Array, "*shape motors"]:
        """Equation 1: draws of some shape from a JAX random key. The gains anneal the two parts."""
        motors = len(self.joint_std)
        draws = jax.random.normal(key, (*shape, motors + len(self.eigen_std)))
        joint, eigen = draws[..., :motors] * self.joint_std, (draws[..., motors:] * self.eigen_std) @ self.directions
        return joint_gain * joint + eigen_gain * eigen

    def covariance(self) -> Float[Array, "motors motors"]:
        """Equation 2."""
        factor = jnp.asarray(self.directions).T * self.eigen_std
        return jnp.diag(self.joint_std**2) + factor @ factor.T

    def log_probability(self, offset: Float[ArrayLike, "*batch motors"]) -> Float[Array, "*batch"]:
        """Log density of an action's offset from its mean. It needs joint noise on every motor."""
        mean = jnp.zeros(len(self.joint_std))
        return jnp.asarray(jax.scipy.stats.multivariate_normal.logpdf(offset, mean, self.covariance()))

    def entropy(self) -> Float[Array, ""]:
        """In nats."""
        return 0.5 * jnp.linalg.slogdet(2 * jnp.pi * jnp.e * self.covariance())[1]

    def padded(self) -> "EigenNoise":
        """The same noise with one component per motor, so that all noises share draws and compiled code."""
        spare = max(0, len(self.joint_std) - len(self.eigen_std))
        return EigenNoise(
            np.asarray(self.joint_std, np.float32),
            np.pad(np.asarray(self.directions, np.float32), ((0, spare), (0, 0))),
            np.pad(np.asarray(self.eigen_std, np.float32), (0, spare)),
        )


def fit_noise(noise: Noise, prior: Prior, seed: int = 0) -> EigenNoise:
    """Size a noise for one hand.

    Args:
        noise: Its form, as from `preset`.
        prior: The hand's, from `load_prior`.
        seed: Draws the directions, if they are random.

    Returns:
        The noise in units of the baseline: multiply it by the radians that joint noise would have.

    Raises:
        InputError: The prior lacks the noise's statistic.
    """
    if noise.statistic not in prior.covariances:
        raise InputError(f"This prior has no {noise.statistic!r} statistic: its corpus could not give one.")
    motors, normalised = len(prior.mean), noise.spectrum == "text"
    directions, variances = prior.components(noise.retained, noise.statistic, normalised)
    spread = np.sqrt(variances) if normalised else variances
    if noise.directions == "random":
        directions = np.linalg.qr(np.random.default_rng(seed).normal(size=(motors, motors)))[0].T[: len(spread)]
    if normalised:
        directions = directions * prior.half_range
    if noise.directions == "independent":
        directions, spread = np.eye(motors), np.ones(motors)
    rms = noise.eigen_scale
    if noise.eigen_unit == "human":
        rms *= prior.rms / _BASELINE_RADIANS
    spread = spread * rms * np.sqrt(motors) / np.linalg.norm(spread[:, None] * directions)
    return EigenNoise(np.full(motors, float(noise.joint_scale)), directions, spread)
