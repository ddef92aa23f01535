"""Search with your own noise, and with a cost term of your own."""

import jax.numpy as jnp
import numpy as np

import spider_eig


def closing_noise(prior: spider_eig.Prior) -> spider_eig.EigenNoise:
    """A little noise on each joint, and much along the first human component. 1 is the baseline's size."""
    directions, _ = prior.components(normalised=False)
    return spider_eig.EigenNoise(np.full(len(prior.mean), 0.5), directions[:1], np.array([2.0]))


def gentle(steps: spider_eig.Steps) -> jnp.ndarray:
    """One value for each candidate and step: the fingers' forces on the object, and the joints' speed."""
    newtons = jnp.linalg.norm(steps.finger_forces, axis=-1).sum((-2, -1))
    return 1e-4 * newtons + 1e-3 * jnp.linalg.norm(steps.qvel, axis=-1)


clip = spider_eig.load_clip("wipe_board", spider_eig.ClipFixes(frames=(0, 70)))
result = spider_eig.retarget(clip, "schunk", noise=closing_noise, cost=gentle)
print("solved" if result.solved else result.metrics["reason"])
