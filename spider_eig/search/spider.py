"""The `spider` recipe: SPIDER's receding-horizon search, as the EigenDEXplore benchmark runs it."""

import numpy as np
from jaxtyping import Float

from spider_eig.physics.backends import Engines
from spider_eig.scenes.motion import STEP, steps
from spider_eig.scenes.scene import Scene
from spider_eig.search.cost import reference, spider_weights
from spider_eig.search.drives import clear_start, commands, control_limits
from spider_eig.search.optimizer import Optimizer
from spider_eig.search.race import Window, padded
from spider_eig.search.sampling import Basis
from spider_eig.search.settings import Settings
from spider_eig.search.solution import Solution

SAMPLES, ITERATIONS = 1024, 16


def search(scene: Scene, settings: Settings, optimizer: Optimizer, engines: Engines) -> Solution:
    protocol, length = settings.protocol, len(scene.times) - 1
    horizon, commit = steps(protocol.horizon), steps(protocol.commit)
    iterations = settings.iterations or ITERATIONS
    schedule = [protocol.final_scale ** (index / iterations) for index in range(iterations)]
    cold = [
        np.c_[arm.path[:, :6], np.tile(prior.mean, (length + 1, 1))]
        for arm, prior in zip(scene.arms, optimizer.priors, strict=True)
    ]
    start, _ = clear_start(scene, np.hstack(cold)[0])
    plan = padded(
        np.hstack([commands(arm, path) for arm, path in zip(scene.arms, cold, strict=True)]), length + horizon
    )
    wanted = reference(scene)
    basis, weights = knot_basis(scene, optimizer, horizon), spider_weights(scene, protocol)
    # The paper's protocol has no speed limits.
    limits = control_limits(scene)._replace(change=np.full(scene.model.nu, np.inf))
    state, engine = start, engines.explorer(scene.model)
    for begin in range(0, length, commit):
        span = slice(begin, begin + horizon)
        window = Window(state, wanted.take(1 + begin + np.arange(horizon)), weights)
        updates = optimizer.improve(engine, window, plan[span], basis, limits, settings.samples or SAMPLES, schedule)
        for index, update in enumerate(updates, 1):
            plan[span] = update.plan
            done = (begin // commit + index / iterations) / np.ceil(length / commit)
            optimizer.progress(f"window from {begin * STEP:.1f} s, cost {update.cost:.3f}", done)
        executed = plan[begin : begin + commit]
        executed[:] = np.clip(executed, limits.lower, limits.upper)
        _, state = engines.native.replay(state, executed)
    return Solution(scene, start, plan[:length].astype(float))


def knot_basis(scene: Scene, optimizer: Optimizer, horizon: int) -> Basis:
    """Linear interpolation between knots whose noise grows geometrically from the first to the last."""
    protocol, hands = optimizer.protocol, len(scene.arms)
    count = protocol.knots
    if optimizer.noise.human_timing:
        # The knots must be close enough together to carry the correlation.
        count = max(count, min(31, 1 + int(np.ceil(2 * protocol.horizon / optimizer.priors[0].correlation_seconds))))
    knots = np.linspace(0, horizon - 1, count)
    widths = [6, len(scene.arms[0].hand.motors)]
    first, last = np.array([protocol.wrist_noise, protocol.motor_noise]).T
    scales = np.geomspace(first, last, count).repeat(widths, axis=1)
    return Basis(
        envelopes=hats(knots, horizon)[..., None].repeat(hands, axis=2),
        scales=scales[:, None].repeat(hands, axis=1),
        wrist_maps=np.tile(np.eye(6), (horizon, hands, 1, 1)),
        timing=optimizer.timing(STEP * knots),
    )


def hats(knots: Float[np.ndarray, " knots"], length: int) -> Float[np.ndarray, "steps knots"]:
    """Each knot's share of each step, under linear interpolation."""
    return np.stack([np.interp(np.arange(length), knots, unit) for unit in np.eye(len(knots))], 1)
