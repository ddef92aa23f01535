"""Whether a plan will do: its errors in the true world, and how many different worlds it survives."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from spider_eig.physics.backends import Engines
from spider_eig.physics.interface import Piece
from spider_eig.physics.worlds import varied
from spider_eig.scenes.motion import smooth, steps
from spider_eig.scenes.scene import Scene
from spider_eig.scenes.tracking import (
    FOLLOWS,
    MOST_OVERLAP,
    START_SPREAD,
    TIGHT,
    WORLD_SPREAD,
    first_scored,
    follows,
    pose_errors,
    summary,
)
from spider_eig.search.anchored.plans import Plan
from spider_eig.search.anchored.stage import Stage
from spider_eig.search.anchored.steering import steer
from spider_eig.stopwatch import Stopwatch

# Friction, mass and the start's two coordinates, in units of their spread. Slippery and heavy is the usual undoing.
_WORLDS = np.array(
    [
        [-1, 1, 1, 1],
        [-1, 1, -1, -1],
        [-1, -0.5, 1, -1],
        [-0.5, 0.5, -1, 1],
        [0, 1, 0, -1],
        [0, -1, -1, 0],
        [1, 0.5, 0, 1],
        [1, -1, 1, 0],
    ]
)
UNSOLVED = 3.0
"""No solved trial has a loss this high."""
TIP_LOSS = 10.0
"""Per metre of fingertip error."""
_SAFE_OVERLAP = 0.95 * MOST_OVERLAP
_SLIPPED = np.array([0.025, np.radians(25)])


@dataclass(frozen=True, eq=False)
class Trial:
    plan: Plan
    controls: Float[np.ndarray, "steps nu"]
    """The plan's, steered."""
    squeeze: Float[np.ndarray, "steps nu"]
    """How far the object holds the motors back from their targets."""
    trouble: int
    """The first step at which the object slips or shapes sink in; the number of steps if none does."""
    follows: bool
    solved: bool
    loss: float
    """Ranks trials. Under 0.4, one is tight, robust and near the human's grasp."""


class Judge:
    def __init__(self, scene: Scene, engines: Engines, stopwatch: Stopwatch) -> None:
        scales = 1 + WORLD_SPREAD * _WORLDS[:, :2]
        self._worlds = engines.cpu([varied(scene.model, grip, [mass] * len(scene.bodies)) for grip, mass in scales])
        self._native, self._stopwatch, self._first_scored = engines.native, stopwatch, first_scored(scene)

    def __call__(self, stage: Stage, plan: Plan, to_beat: float = np.inf) -> Trial:
        """A plan that cannot beat a loss is spared the other worlds."""
        stage = plan.staged(stage)
        with self._stopwatch("physics"):
            controls, rollout = steer(self._native, stage, plan)
        first = int(np.clip(max(self._first_scored, stage.start) - stage.rows[0], 0, len(stage.rows) - 1))
        errors = self._errors(stage, rollout)
        figures, hands = summary(errors, first), len(stage.scene.arms)
        overlap = stage.overlaps(rollout).max()
        solved = bool(follows(figures) and overlap < _SAFE_OVERLAP and rollout.valid)
        squeeze, trouble = _squeeze(stage, controls, rollout), _trouble(stage, rollout)
        if not solved:
            loss = (
                UNSOLVED + max(0, overlap / _SAFE_OVERLAP - 1) + (figures / FOLLOWS).mean() if rollout.valid else np.inf
            )
            return Trial(plan, controls, squeeze, trouble, bool(follows(figures)), False, float(loss))
        tips = np.asarray(rollout.sensors)[first:, hands:]
        apart = (tips - stage.wanted[first:, -1 - tips.shape[1] : -1]).reshape(len(tips), -1, 3)
        tip_error = np.average(np.linalg.norm(apart, axis=-1).mean(0), weights=stage.weights.tips)
        looseness = (figures / TIGHT).max()
        if stage.end < stage.rows[-1]:
            # The means hardly notice a hand that knocks the object as it leaves.
            looseness = max(looseness, (errors[-1] / (1.5 * TIGHT[:2])).max())
        loss = min(0.3 * (looseness > 0.97) + 0.1 * looseness + TIP_LOSS * tip_error, 1.4)
        robustness = self._robustness(stage, controls, first) if loss < to_beat else 0.0
        return Trial(plan, controls, squeeze, trouble, True, True, float(loss + 1.5 * (1 - robustness)))

    def _errors(self, stage: Stage, rollout: Piece) -> Float[np.ndarray, "*batch steps 2"]:
        poses = np.asarray(rollout.qpos)[..., stage.scene.object_qpos(stage.index)]
        # The object stays where it is left, and is scored there, until its next hold or the clip's end.
        later = [hold.start for hold in stage.scene.holds if hold.body == stage.index and hold.start > stage.rows[-1]]
        rows = np.arange(stage.rows[0], min([len(stage.scene.times), *later]))
        return pose_errors(poses.take(rows - rows[0], -2, mode="clip"), stage.body.motion.take(rows).poses())

    def _robustness(self, stage: Stage, controls: Float[np.ndarray, "steps nu"], first: int) -> float:
        qpos = np.tile(stage.state.qpos, (len(_WORLDS), 1))
        qpos[:, stage.scene.object_qpos(stage.index)[:2]] += START_SPREAD * _WORLDS[:, 2:]
        with self._stopwatch("physics"):
            everywhere = np.broadcast_to(controls, (len(qpos), *controls.shape))
            rollouts, _ = self._worlds.run(stage.state._replace(qpos=qpos), everywhere)
        return float((follows(summary(self._errors(stage, rollouts), first)) & rollouts.valid).mean())


def _squeeze(stage: Stage, controls: Float[np.ndarray, "steps nu"], rollout: Piece) -> Float[np.ndarray, "steps nu"]:
    squeeze = np.zeros_like(controls)
    for phases in stage.phases:
        arm, pressure = stage.scene.arm(phases.hold.side), phases.pressure(stage.rows)
        motors = np.arange(arm.controls.start + 6, arm.controls.stop)
        lag = controls[:, motors] - np.asarray(rollout.qpos)[:, arm.qpos[6 + arm.hand.motor_joints]]
        squeeze[:, motors] += pressure[:, None] * np.median(lag[pressure >= pressure.max()], 0)
    return squeeze


def _trouble(stage: Stage, rollout: Piece) -> int:
    poses = np.asarray(rollout.qpos)[:, stage.scene.object_qpos(stage.index)]
    slipped = (smooth(pose_errors(poses, stage.carried.poses()), steps(0.1)) > _SLIPPED).any(1)
    sunk = stage.overlaps(rollout) >= _SAFE_OVERLAP
    return int(np.argmax(np.r_[slipped | sunk, True]))
