"""The noise on its own: exploration around a policy's mean, with deviations that gradient descent can learn."""

import jax
import optax

import spider_eig

prior = spider_eig.load_prior(spider_eig.load_hand("sharpa", "right"))
unit = spider_eig.fit_noise(spider_eig.preset("eigendexplore"), prior)
noise = unit._replace(joint_std=0.2 * unit.joint_std, eigen_std=0.2 * unit.eigen_std)  # radians

offsets = noise.sample(jax.random.key(0), (256,))
print("actions", (prior.mean + offsets).shape, "covariance", noise.covariance().shape)
print("mean log-probability", noise.log_probability(offsets).mean(), "entropy", noise.entropy())


def loss(log_scale: jax.Array) -> jax.Array:
    scaled = noise._replace(eigen_std=jax.numpy.exp(log_scale) * noise.eigen_std)
    return -scaled.log_probability(offsets).mean()


optimizer, log_scale, gradient = optax.sgd(0.05), jax.numpy.array(1.0), jax.jit(jax.grad(loss))
for _ in range(100):
    log_scale += optimizer.update(gradient(log_scale), optimizer.init(log_scale))[0]
print(f"recovered scale {jax.numpy.exp(log_scale):.1f}")
