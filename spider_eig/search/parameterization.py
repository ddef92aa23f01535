"""From parameters to controls: a few knots of offsets, spread over a nominal plan."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from spider_eig.search.limits import Limits, bucket, padded, within
from spider_eig.search.optimizer import Candidates, Parameters


class Parameterization(NamedTuple):
    """For each robot a knot has an offset of the mount, and then one of each motor."""

    nominal: Float[np.ndarray, "steps nu"]
    envelopes: Float[np.ndarray, "steps knots robots"]
    """Each knot's share of each step."""
    mount_maps: Float[np.ndarray, "steps robots joints mount"]
    """From the coordinates of a mount's offset to its joints."""
    limits: Limits
    deviations: Parameters
    """The baseline noise's, in metres and radians."""
    times: Float[np.ndarray, " knots"]

    def controls(self, candidates: Candidates) -> Float[Array, "candidates padded_steps nu"]:
        """Inside the limits. The last step is repeated up to one of a few lengths, so that compiled code is reused."""
        size = bucket(len(self.nominal))
        return _controls(*(padded(part, size) for part in self[:3]), self.limits, candidates)

    def plan(self, parameters: Parameters) -> Float[np.ndarray, "steps nu"]:
        """Without the limits, for a search that goes on from there."""
        return _spread(self.nominal, self.envelopes, self.mount_maps, parameters[None])[0]


def _spread(nominal: np.ndarray, envelopes: np.ndarray, maps: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    xp, mount = candidates.__array_namespace__(), maps.shape[-1]
    offsets = xp.einsum("tkh,nkhc->nthc", envelopes, candidates)
    joints = (maps * offsets[..., None, :mount]).sum(-1)
    return xp.concatenate([joints, offsets[..., mount:]], -1).reshape(*offsets.shape[:2], -1) + nominal


@jax.jit
def _controls(nominal: Array, envelopes: Array, maps: Array, limits: Limits, candidates: Candidates) -> Array:
    return within(limits, jnp.asarray(_spread(nominal, envelopes, maps, candidates)))  # type: ignore[arg-type]
