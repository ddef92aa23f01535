"""The `anchored` recipe: take the clip's manipulations in order, and search each until it is good enough."""

import numpy as np

from spider_eig.physics.backends import Engines
from spider_eig.physics.worlds import World, randomized
from spider_eig.scenes.holds import group_holds
from spider_eig.scenes.motion import STEP, ease
from spider_eig.scenes.scene import Scene
from spider_eig.search.anchored.free_path import free_path
from spider_eig.search.anchored.grasping import Grasping
from spider_eig.search.anchored.judging import Judge
from spider_eig.search.anchored.phases import lead_in, timetable
from spider_eig.search.anchored.precedent import Precedent, transplant
from spider_eig.search.anchored.quest import Explorer, Quest
from spider_eig.search.anchored.stage import set_stage
from spider_eig.search.cost import reference
from spider_eig.search.drives import clear_start, commands, control_limits, limited, unwound
from spider_eig.search.optimizer import Optimizer
from spider_eig.search.settings import Settings
from spider_eig.search.solution import Solution

SAMPLES, ACCELERATED_SAMPLES, ITERATIONS = 32, 2048, 70
BRIEF, ITERATIONS_A_SECOND = 2.5, 10
"""A hold that lasts beyond these seconds gets more batches."""
HARSHNESS = 0.2


def search(
    scene: Scene, settings: Settings, optimizer: Optimizer, engines: Engines, precedent: Precedent | None = None
) -> Solution:
    scene = scene.with_lead_in(lead_in(scene))
    groups = [tuple(timetable(scene, hold) for hold in group) for group in group_holds(scene.holds)]
    with optimizer.stopwatch("guesses"):
        free = free_path(
            scene, sorted((phases for group in groups for phases in group), key=lambda phases: phases.carry)
        )
    start, first = clear_start(scene, free[0])
    free += (first - free[0]) * (1 - ease(np.arange(len(free)), 0, 30))[:, None]
    limits, wanted = control_limits(scene), reference(scene)
    controls = limited(limits, np.hstack([commands(arm, free[:, arm.controls]) for arm in scene.arms])[1:])
    judge, explorers = Judge(scene, engines, optimizer.stopwatch), _explorers(scene, settings, engines)
    state, reached, unsolved = start, 0, set(groups)
    for group in sorted(groups, key=lambda group: min(phases.reach for phases in group)):
        begin = min(phases.reach for phases in group)
        _, state = engines.native.replay(state, controls[reached:begin])
        others = [phases for other in unsolved - {group} for phases in other]
        stage, reached = set_stage(scene, group, state, wanted, others), begin
        background = controls[stage.rows - 1]
        grasping = Grasping(stage, optimizer, engines.native, limits, free[stage.rows], background)
        budget = settings.effort * (ITERATIONS + ITERATIONS_A_SECOND * max(0, STEP * (stage.end - stage.start) - BRIEF))
        quest = Quest(grasping, judge, explorers, settings.iterations or max(1, round(budget)))
        trial = quest.run(transplant(precedent, stage, background) if precedent and not stage.from_outset else None)
        controls[stage.rows - 1] = trial.controls
        if trial.solved:
            unsolved.remove(group)
        if trial.plan.start:
            start = state = trial.plan.start
        controls[begin:] = unwound(scene, controls[begin:])
    return Solution(scene, start, controls)


def _explorers(scene: Scene, settings: Settings, engines: Engines) -> list[Explorer]:
    """Candidates race in the most slippery and heaviest of the worlds that they should survive."""
    harsh = randomized(scene.model, World(friction=1 - HARSHNESS, mass=1 + HARSHNESS))
    if engines.backend == "native":
        return [Explorer(engines.cpu([harsh]), settings.samples or SAMPLES)]
    # What holds in MJX may drop in native MuJoCo, so the search ends there.
    samples = settings.samples or (ACCELERATED_SAMPLES if engines.accelerated else SAMPLES)
    return [Explorer(engines.explorer(harsh), samples), Explorer(engines.cpu([harsh]), SAMPLES)]
