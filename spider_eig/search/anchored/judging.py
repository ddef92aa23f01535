"""Whether a plan will do: its errors in the true world, and how many different worlds it survives."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.physics.backends import Engines
from spider_eig.physics.interface import Piece
from spider_eig.physics.worlds import World
from spider_eig.poses import pose_errors
from spider_eig.scenes.motion import smooth, steps
from spider_eig.scenes.scene import Scene
from spider_eig.scenes.tracking import FAITHFUL, FOLLOWS, TIGHT, Errors
from spider_eig.search.anchored.plans import Plan
from spider_eig.search.anchored.stage import Stage
from spider_eig.search.anchored.steering import steer
from spider_eig.stopwatch import Stopwatch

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
WORLD_LOSSES = np.repeat([0.3, 0.08], 4)
"""For failing in each."""
PALM_LOSS = 0.1
"""For a palm that is too far from the human's to be faithful."""
UNSOLVED = 3.0
"""No solved trial has a loss this high."""
TIP_LOSS = 10.0
"""Per metre of fingertip error."""
_SAFE_STRAIN = 0.9
"""Of the bounds on overlap and force. The sensors miss the weakest contacts, which the verdict counts."""
_SLIPPED = np.array([0.025, np.radians(25)])


@dataclass(frozen=True, eq=False)
class Trial:
    plan: Plan
    controls: Float[np.ndarray, "steps nu"]
    """The plan's, steered."""
    squeeze: Float[np.ndarray, "steps nu"]
    """How far the object holds the motors back from their targets."""
    trouble: int
    """The first step at which the object slips or the contacts are unfair; the number of steps if none does."""
    follows: bool
    solved: bool
    loss: float
    """Ranks trials. Under 0.4, one is tight, robust and near the human's grasp."""


class Judge:
    def __init__(self, scene: Scene, engines: Engines, stopwatch: Stopwatch) -> None:
        self._worlds = engines.worlds(scene.model, WORLDS, scene.tracking.centres)
        self._native, self._stopwatch, self._tracking = engines.native, stopwatch, scene.tracking

    def __call__(self, stage: Stage, plan: Plan, to_beat: float = np.inf) -> Trial:
        """A plan that cannot beat a loss is spared the other worlds."""
        stage = plan.staged(stage)
        with self._stopwatch("physics"):
            controls, rollout = steer(self._native, stage, plan)
        tracking = self._tracking
        first = int(np.clip(max(tracking.first, stage.start) - stage.rows[0], 0, len(stage.rows) - 1))
        errors = self._errors(stage, stage.scene.object_poses(np.asarray(rollout.qpos)))
        figures, strain = tracking.figures(errors, first), stage.strain(rollout)
        follows = bool(tracking.follows(figures))
        squeeze, trouble = _squeeze(stage, controls, rollout), _trouble(stage, rollout, strain)
        if not (follows and strain.max() < _SAFE_STRAIN and rollout.valid):
            loss = UNSOLVED + max(0, strain.max() / _SAFE_STRAIN - 1) + (figures / FOLLOWS).max(0).mean()
            return Trial(plan, controls, squeeze, trouble, follows, False, float(loss if rollout.valid else np.inf))
        apart = (stage.readings(rollout).tips - stage.wanted.tips)[first:]
        tip_error = np.average(np.linalg.norm(apart, axis=-1).mean(0), weights=stage.weights.tips)
        looseness = (figures / TIGHT).max()
        if stage.end < stage.rows[-1]:
            # The means hardly notice a hand that knocks the object as it leaves.
            looseness = max(looseness, (errors[-1, stage.index] / (1.5 * TIGHT[:2])).max())
        unfaithful = stage.palm_error(controls) > 0.95 * FAITHFUL[1]
        loss = min(0.3 * (looseness > 0.97) + 0.1 * looseness + TIP_LOSS * tip_error + PALM_LOSS * unfaithful, 1.4)
        failures = ~self._survivals(stage, controls, first) if loss < to_beat else np.ones(len(WORLDS))
        return Trial(plan, controls, squeeze, trouble, True, True, float(loss + failures @ WORLD_LOSSES))

    def _errors(self, stage: Stage, poses: Float[np.ndarray, "*batch steps objects 7"]) -> Errors:
        # The object stays where it is left, and is scored there, until its next hold or the clip's end.
        later = [hold.start for hold in stage.scene.holds if hold.body == stage.index and hold.start > stage.rows[-1]]
        rows = np.arange(min([len(stage.scene.times), *later]) - stage.rows[0])
        errors = self._tracking.errors(poses.take(rows, -3, mode="clip"), stage.rows[0] + rows)
        # The others keep the error that they have when they cease to count.
        for index, counted in enumerate(stage.wanted.objects.sum(0).astype(int)):
            if index != stage.index:
                errors[..., counted:, index, :] = errors[..., counted - 1, None, index, :] if counted else 0
        return errors

    def _survivals(
        self, stage: Stage, controls: Float[np.ndarray, "steps nu"], first: int
    ) -> Bool[np.ndarray, " worlds"]:
        with self._stopwatch("physics"):
            poses, valid = self._worlds.replay(stage.state, controls)
        figures = self._tracking.figures(self._errors(stage, poses[:, 1:]), first)
        return self._tracking.follows(figures) & valid


def _squeeze(stage: Stage, controls: Float[np.ndarray, "steps nu"], rollout: Piece) -> Float[np.ndarray, "steps nu"]:
    squeeze = np.zeros_like(controls)
    for phases in stage.phases:
        arm, pressure = stage.scene.arm(phases.hold.side), phases.pressure(stage.rows)
        motors = np.arange(arm.controls.start + 6, arm.controls.stop)
        lag = controls[:, motors] - np.asarray(rollout.qpos)[:, arm.qpos[6 + arm.hand.motor_joints]]
        squeeze[:, motors] += pressure[:, None] * np.median(lag[pressure >= pressure.max()], 0)
    return squeeze


def _trouble(stage: Stage, rollout: Piece, strain: Float[np.ndarray, " steps"]) -> int:
    poses, wanted = (stage.scene.object_poses(np.asarray(qpos)) for qpos in (rollout.qpos, stage.wanted.qpos))
    errors = pose_errors(poses, wanted, stage.weights.centres) * stage.wanted.objects[..., None]
    slipped = (smooth(errors, steps(0.1)) > _SLIPPED).any((1, 2))
    return int(np.argmax(np.r_[slipped | (strain >= _SAFE_STRAIN), True]))
