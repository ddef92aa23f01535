"""The `anchored` recipe: take the clip's segments in order, and search each for a grasp fixed to its object."""

from dataclasses import replace

import numpy as np

from spider_eig.physics.worlds import World
from spider_eig.scenes.motion import STEP, ease
from spider_eig.scenes.task import Task
from spider_eig.search.anchored.evaluator import Evaluator
from spider_eig.search.anchored.free_path import free_path
from spider_eig.search.anchored.phases import lead_in, segment_phases
from spider_eig.search.anchored.segment import Segment
from spider_eig.search.anchored.segment_search import SegmentSearch
from spider_eig.search.anchored.warm_start import WarmStart
from spider_eig.search.limits import clear_start, feasible, unwound
from spider_eig.search.run import Search, Solution

SAMPLES, ACCELERATED_SAMPLES = 32, 2048


def solve(task: Task, search: Search, warm_start: WarmStart | None = None) -> Solution:
    scene, settings, config, simulators = task.scene, search.settings, search.settings.anchored, search.simulators
    weights = {"object_weights": config.object_weights, "fingertip_weight": config.fingertip_weight}
    task = task.weighted(load_weight=config.load_cost[0], free_load=config.load_cost[1], **weights)
    task = replace(task, reference=task.reference.with_lead_in(lead_in(task, config)))
    groups = segment_phases(task, config)
    unsolved = [phases for group in groups for phases in group]
    with search.stopwatch("proposals"):
        free = free_path(task, unsolved)
    start, first = clear_start(scene, free[0])
    free += (first - free[0]) * (1 - ease(np.arange(len(free)), 0, 30))[:, None]
    controls = feasible(scene, scene.commands(free)[1:])

    worst_case = [World(friction=1 - config.worst_case, mass=1 + config.worst_case)]
    samples = settings.samples or (ACCELERATED_SAMPLES if simulators.accelerated else SAMPLES)
    explorers = [(simulators.open(simulators.backend, worst_case), samples)]
    if simulators.backend != "native":
        # What holds in MJX may drop in native MuJoCo, so the search ends there.
        explorers.append((simulators.open("native", worst_case), SAMPLES))
    evaluator, state, reached = Evaluator(search), start, 0
    for group in groups:
        begin, others = min(phases.reach for phases in group), [one for one in unsolved if one not in group]
        _, state = simulators.native.replay(state, controls[reached:begin])
        segment, reached = Segment(task, config, group, state, others), begin
        budget = config.budget[0] + config.budget[1] * max(0, STEP * (segment.end - segment.start) - 2.5)
        budget, background = settings.iterations or max(1, round(settings.effort * budget)), controls[segment.rows - 1]
        known = warm_start.plan(segment, background) if warm_start and not segment.from_outset else None
        best = SegmentSearch(search, segment, evaluator, budget, known).run(explorers, free[segment.rows], background)
        controls[segment.rows - 1], state = best.controls, best.plan.start
        controls[begin:] = unwound(scene, controls[begin:])
        start, unsolved = state if segment.from_outset else start, others if best.solved else unsolved
    return Solution(task, start, controls)
