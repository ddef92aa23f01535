"""Where no fixed grasp will do: go back a little before the trouble, and search that stretch with knots in time."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from spider_eig.physics.interface import Physics
from spider_eig.scenes.motion import STEP, ease, steps
from spider_eig.search.anchored.grasping import Grasping
from spider_eig.search.anchored.judging import Trial
from spider_eig.search.anchored.plans import Plan, continued, wrist_maps
from spider_eig.search.sampling import Basis

_KNOTS = 6
_AHEAD = steps(0.8)
_WRIST_NOISE, _MOTOR_NOISE = np.repeat([0.002, 0.025], 3), 0.075


def refine(
    grasping: Grasping, physics: Physics, trial: Trial, back: int, samples: int, schedule: list[float]
) -> Iterator[Plan]:
    """Each update's best candidate, for the stretch from some steps before the trial's trouble to a little after it."""
    stage, optimizer = trial.plan.staged(grasping.stage), grasping.optimizer
    begin = max(trial.trouble - back, stage.start - int(stage.rows[0]), 1)
    span = slice(begin, min(trial.trouble + _AHEAD, len(stage.rows)))
    plan = replace(continued(stage, trial.plan, trial.controls[:begin]), settled=begin)
    with optimizer.stopwatch("physics"):
        _, state = grasping.native.replay(stage.state, plan.controls[:begin])
    rows, arms = stage.rows[span], stage.scene.arms
    knots = np.linspace(0, len(rows) - 1, _KNOTS + 1)
    near = np.zeros((len(rows), len(arms)))
    for phases in stage.phases:
        near[:, arms.index(stage.scene.arm(phases.hold.side))] += phases.nearness(rows)
    # Each knot starts a step that lasts, so that a tighter grip is one knot's doing.
    envelopes = np.stack([ease(np.arange(len(rows)), *pair) for pair in pairwise(knots)], 1)[..., None] * near[:, None]
    scales = [np.r_[_WRIST_NOISE, _MOTOR_NOISE * grasping.saturating(arm)] for arm in arms]
    basis = Basis(
        envelopes, np.tile(scales, (_KNOTS, 1, 1)), wrist_maps(stage, plan, span), optimizer.timing(STEP * knots[1:])
    )
    window = stage.window(state, begin, span.stop, trial.trouble)
    for update in optimizer.improve(physics, window, plan.controls[span], basis, grasping.limits, samples, schedule):
        yield replace(continued(stage, plan, np.vstack([plan.controls[:begin], update.best])), cost=update.cost)
