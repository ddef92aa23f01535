"""The `spider` recipe: SPIDER's receding-horizon search, as the EigenDEXplore benchmark runs it."""

import numpy as np
from jaxtyping import Float

from spider_eig.scenes.motion import STEP, steps
from spider_eig.scenes.scene import Scene
from spider_eig.scenes.task import Task
from spider_eig.search.limits import Limits, clear_start, padded
from spider_eig.search.optimizer import random_key
from spider_eig.search.parameterization import Parameterization
from spider_eig.search.rollouts import Window
from spider_eig.search.run import Search, Solution
from spider_eig.search.settings import Protocol

SAMPLES, ITERATIONS = 1024, 16


def solve(task: Task, search: Search) -> Solution:
    scene, settings, protocol = task.scene, search.settings, search.settings.protocol
    task, cold = with_spider_costs(task, protocol), task.reference.path.copy()
    length, horizon, commit = len(cold) - 1, steps(protocol.horizon), steps(protocol.commit)
    samples, iterations = settings.samples or SAMPLES, settings.iterations or ITERATIONS
    for robot, prior in zip(scene.robots, search.priors, strict=True):
        cold[:, robot.controls][:, robot.motors] = prior.mean
    start, _ = clear_start(scene, cold[0])
    plan, state = padded(scene.commands(cold), length + horizon), start
    explorer, commits = (search.simulators.open(search.simulators.backend), samples), range(0, length, commit)
    for number, begin in enumerate(commits):
        window = Window(state, task.targets.take(1 + begin + np.arange(horizon)), task.costs)
        space = _time_knots(scene, search, plan[begin : begin + horizon])
        mean = np.zeros_like(space.deviations)
        for index in range(iterations):
            batch, scale = number * iterations + index, protocol.final_scale ** (index / iterations)
            mean, _, cost = search.update(random_key(search.seed, batch), explorer, window, space, mean, scale)
            search.progress(f"from {begin * STEP:.1f} s, cost {cost:.3f}", (batch + 1) / iterations / len(commits))
        plan[begin : begin + horizon] = space.plan(mean)
        plan[begin : begin + commit] = plan[begin : begin + commit].clip(space.limits.lower, space.limits.upper)
        _, state = search.simulators.native.replay(state, plan[begin : begin + commit])
    return Solution(task, start, plan[:length].astype(float))


def with_spider_costs(task: Task, protocol: Protocol) -> Task:
    joints = np.zeros(task.scene.model.nq)
    for robot in task.scene.robots:
        joints[robot.qpos] = protocol.finger_weight
        joints[robot.qpos[robot.mounted]] = np.take(protocol.wrist_weights, robot.mount.endless.astype(int))
    terms = {"object_weights": protocol.object_weights, "velocity_weight": protocol.velocity_weight}
    return task.weighted(joint_weights=joints, fingertip_weight=0.0, load_weight=0.0, **terms)


def _time_knots(scene: Scene, search: Search, nominal: Float[np.ndarray, "steps nu"]) -> Parameterization:
    """Linear interpolation between knots, whose noise grows geometrically from the first to the last."""
    protocol, optimizer, rows = search.settings.protocol, search.optimizer, np.arange(len(nominal))
    count, robots = protocol.knots, len(scene.robots)
    if optimizer.noise.human_timing:
        # The knots must be close enough together to carry the correlation.
        count = max(count, min(31, 1 + int(np.ceil(2 * protocol.horizon / optimizer.correlation_seconds))))
    knots, robot = np.linspace(0, rows[-1], count), scene.robots[0]
    growing = np.stack([np.geomspace(*ends, count) for ends in (protocol.wrist_noise, protocol.motor_noise)], 1)
    deviations = growing.repeat([robot.mounted.stop, len(robot.hand.motors)], 1)[:, None].repeat(robots, 1)
    envelopes = np.stack([np.interp(rows, knots, unit) for unit in np.eye(count)], 1)[..., None].repeat(robots, 2)
    # The paper's protocol has no speed limits, and its noise is on the mount's own joints.
    limits = Limits.of(scene)._replace(change=np.full(scene.model.nu, np.inf))
    maps = np.tile(np.eye(robot.mounted.stop), (len(rows), robots, 1, 1))
    return Parameterization(nominal, envelopes, maps, limits, deviations, STEP * knots)
