"""Whether a plan will do: the test of success in the true world, and how many other worlds it survives."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from spider_eig.physics.simulator import Rollout
from spider_eig.physics.worlds import World
from spider_eig.scenes.costs import fingertip_error
from spider_eig.scenes.motion import smooth
from spider_eig.scenes.success import FAITHFUL, FOLLOWS, TIGHT, Errors
from spider_eig.search.anchored.segment import Plan, Segment
from spider_eig.search.anchored.servo import servo
from spider_eig.search.limits import Controls, feasible
from spider_eig.search.run import Search

# Four nearby worlds, and four of a lab's at the model's own step. Slippery and heavy is the usual undoing.
WORLDS = [
    World(0.8, 1.2, (0.002, 0.002)),
    World(0.8, 1.2, (-0.002, -0.002)),
    World(0.9, 0.9, (0.002, -0.002)),
    World(1.2, 1.1, (-0.002, 0.002)),
    World(0.65, 1.35, (0.004, -0.004), 0.04, torsion=0.3, gains=0.85, delay=0.03),
    World(0.7, 1.1, (-0.004, 0.004), -0.04, torsion=0.1, gains=1.15, delay=0.01),
    World(0.8, 1.3, (0.004, 0.004), -0.02, torsion=0.5, gains=0.75, delay=0.04),
    World(0.9, 0.9, (-0.004, -0.004), 0.02, torsion=0.2, delay=0.02),
]
_SAFE_LOAD = 0.9
"""Of the bounds on overlap and force. The sensors miss the weakest contacts, which the verdict counts."""
_SLIPPED = np.array([0.025, np.radians(25)])
_WORST_SOLUTION, _FAILURE = 1.4, 1.5
"""Losses, before those of the other worlds."""


class Evaluation(NamedTuple):
    plan: Plan
    controls: Controls
    """The plan's, as the object servo corrected them."""
    squeeze: Controls
    """How far the object holds the motors back from their targets."""
    failure_step: int
    """The first at which the object slips or the contacts are unfair; the number of steps if there is none."""
    solved: bool
    loss: float
    """Under 0.4, a solution is tight, robust and near the human's grasp. Any other plan's is above a solution's."""


class Evaluator:
    def __init__(self, search: Search) -> None:
        self._search, self._worlds = search, search.simulators.open("native", WORLDS)
        self._world_losses = np.repeat(search.settings.anchored.world_losses, 4)

    def __call__(self, segment: Segment, plan: Plan, to_beat: float = np.inf) -> Evaluation:
        """A plan that cannot beat a loss is spared the other worlds."""
        task, success = segment.task, segment.task.success
        plan = plan._replace(controls=feasible(task.scene, plan.controls))
        with self._search.stopwatch("physics"):
            controls, rollout = servo(self._search.simulators.native, segment, plan)
        first = int(np.clip(max(success.first, segment.start) - segment.rows[0], 0, len(segment.rows) - 1))
        seen = segment.observe(controls, rollout)
        errors, load = _errors(segment, np.asarray(seen[0].object_pose)), task.costs.load(*seen) / _SAFE_LOAD
        figures, slipped = success.figures(errors, first), smooth(task.costs.object_errors(*seen), 10) > _SLIPPED
        failure_step = int(np.argmax(np.r_[slipped.any((1, 2)) | (load >= 1), True]))
        found = plan, controls, _squeeze(segment, controls, rollout), failure_step
        if not (success.follows(figures) and load.max() < 1 and rollout.valid):
            loss = _FAILURE + self._world_losses.sum() + max(0, load.max() - 1) + (figures / FOLLOWS).max(0).mean()
            return Evaluation(*found, False, float(loss if rollout.valid else np.inf))
        looseness = (figures / TIGHT).max()
        if segment.end < segment.rows[-1]:
            # The means hardly notice a hand that knocks the object as it leaves.
            looseness = max(looseness, (errors[-1, segment.index] / (1.5 * TIGHT[:2])).max())
        unfaithful, apart = segment.palm_error(controls) > 0.95 * FAITHFUL[1], fingertip_error(*seen)[first:].mean()
        flaws = looseness > 0.97, looseness, apart, unfaithful
        loss, survives = min(np.dot(segment.config.loss_weights, flaws), _WORST_SOLUTION), False
        if loss < to_beat:
            with self._search.stopwatch("physics"):
                poses, valid = self._worlds.object_paths(plan.start, controls)
            survives = success.follows(success.figures(_errors(segment, poses[:, 1:]), first)) & valid
        return Evaluation(*found, True, float(loss + self._world_losses.sum(where=np.logical_not(survives))))


def _errors(segment: Segment, poses: Float[np.ndarray, "*batch steps objects 7"]) -> Errors:
    # The object stays where it is left, and is scored there, until its next contact interval or the clip's end.
    reference, rows = segment.task.reference, segment.rows
    later = [one.start for one in reference.intervals if one.object == segment.index and one.start > rows[-1]]
    scored = np.arange(min([len(reference.times), *later]) - rows[0])
    errors = segment.task.success.errors(poses.take(scored, -3, mode="clip"), rows[0] + scored)
    # The others keep the error that they have when they cease to count.
    for index, counted in enumerate(segment.targets.object_weights.sum(0).astype(int)):
        if index != segment.index:
            errors[..., counted:, index, :] = errors[..., counted - 1, None, index, :] if counted else 0
    return errors


def _squeeze(segment: Segment, controls: Controls, rollout: Rollout) -> Controls:
    squeeze = np.zeros_like(controls)
    for phases in segment.phases:
        robot, pressure = phases.robot, phases.pressure(segment.rows)
        reached = rollout.qpos[:, robot.qpos[robot.motors][robot.hand.motor_joints]]
        lag = np.median((controls[:, robot.controls][:, robot.motors] - reached)[pressure >= pressure.max()], 0)
        squeeze[:, robot.controls][:, robot.motors] += np.outer(pressure, lag)
    return squeeze
