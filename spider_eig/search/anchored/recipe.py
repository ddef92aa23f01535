"""The `anchored` recipe: take the clip's manipulations in order, and search each until it is good enough."""

import numpy as np

from spider_eig.physics.backends import Engines
from spider_eig.physics.worlds import varied
from spider_eig.scenes.following import follow
from spider_eig.scenes.holds import group_holds
from spider_eig.scenes.scene import Scene
from spider_eig.search.anchored.grasping import Grasping
from spider_eig.search.anchored.judging import Judge, Trial
from spider_eig.search.anchored.phases import lead_in, timetable
from spider_eig.search.anchored.stage import set_stage
from spider_eig.search.cost import reference
from spider_eig.search.drives import clear_start, commands, control_limits
from spider_eig.search.optimizer import Optimizer
from spider_eig.search.race import bucket, padded
from spider_eig.search.sampling import within
from spider_eig.search.settings import Settings
from spider_eig.search.solution import Solution
from spider_eig.tune import T

SAMPLES, ACCELERATED_SAMPLES, ITERATIONS = 32, 2048, 60
_FREE_MARGIN = 0.015


def search(scene: Scene, settings: Settings, optimizer: Optimizer, engines: Engines) -> Solution:
    scene = scene.with_lead_in(lead_in(scene))
    with optimizer.stopwatch("guesses"):
        poses = [follow(arm.kinematics, arm.spheres, arm.keypoints, scene.bodies, scene.furniture, _FREE_MARGIN) for arm in scene.arms]
    free = np.hstack([arm.wrist.coordinates(pose) for arm, pose in zip(scene.arms, poses, strict=True)])
    limits, wanted = control_limits(scene), reference(scene)
    groups = [tuple(timetable(scene, hold) for hold in group) for group in group_holds(scene.holds)]
    for phases in (one for group in groups for one in group):
        arm = scene.arm(phases.hold.side)
        motors = free[:, arm.controls][:, 6:]
        lead = 0.25 * 0.01 * arm.hand.speed_limits * np.maximum(phases.enter - np.arange(phases.carry), 0)[:, None]
        motors[: phases.carry] = np.clip(motors[: phases.carry], motors[phases.carry] - lead, motors[phases.carry] + lead)
    start, first = clear_start(scene, free[0])
    free += (first - free[0]) * np.linspace(1, 0, 30).take(np.arange(len(free)), mode="clip")[:, None]
    controls = np.hstack([commands(arm, free[:, arm.controls]) for arm in scene.arms])[1:]
    controls = np.asarray(within(limits, padded(controls[None], bucket(len(controls)), 1)), float)[0, : len(controls)]
    judge = Judge(scene, engines, optimizer.stopwatch)
    harsh = engines.explorer(varied(scene.model, T('hf',0.8), [T('hm',1.2)] * len(scene.bodies)))
    state, reached = start, 0
    for phases in sorted(groups, key=lambda group: min(one.reach for one in group)):
        begin = min(one.reach for one in phases)
        _, state = engines.native.replay(state, controls[reached:begin])
        stage, reached = set_stage(scene, phases, state, wanted), begin
        grasping = Grasping(stage, optimizer, engines.native, limits, free[stage.rows], controls[stage.rows - 1])
        controls[stage.rows - 1] = _solve(grasping, judge, harsh, settings).controls
    return Solution(scene, start, controls)


def _solve(grasping, judge, harsh, settings) -> Trial:
    stage, optimizer = grasping.stage, grasping.optimizer
    budget = settings.iterations or round(T('budget',ITERATIONS) * settings.effort)
    spent, best, attempt = 0, None, 0
    def consider(guess):
        nonlocal best
        trial = judge(stage, guess.plan, guess.pivots, best.loss if best else np.inf)
        if T('v',0): print(f'   {spent} cost {guess.cost:.4f} loss {trial.loss:.2f} rob {trial.robustness}')
        if best is None or trial.loss < best.loss:
            best = trial
    def done():
        return spent >= budget or best.loss < T('acc0',0.35) + T('acc1',0.03) * spent
    while True:
        first = grasping.guess(harsh, min(1 + T('widen',0.3) * attempt, 3.0))
        spent += 1
        attempt += 1
        consider(first)
        if done():
            return best
        lowest = first.cost
        stale = 0
        for guess in grasping.improve(harsh, first, settings.samples or T('n',SAMPLES), [T('decay',0.9)**i for i in range(T('its',8))]):
            spent += 1
            stale = 0 if guess.cost < 0.9 * lowest else stale + 1
            if guess.cost < lowest and guess.cost < T('promising',0.04):
                consider(guess)
            lowest = min(lowest, guess.cost)
            if done():
                return best
            if stale >= (T('stale',3) if lowest < T('promising',0.04) else T('stale2',2)):
                break
