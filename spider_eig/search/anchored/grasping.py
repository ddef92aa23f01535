"""The search for one stage's grasps: race some first guesses, improve the best, and start again wider if need be."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from jaxtyping import Float

from spider_eig.physics.interface import Physics, Piece, State
from spider_eig.physics.native import NativePhysics
from spider_eig.scenes.motion import STEP, steps
from spider_eig.search.anchored.choreography import arm_paths
from spider_eig.search.anchored.grasps import GraspMaker
from spider_eig.search.anchored.stage import Stage
from spider_eig.search.anchored.plans import Plan, wrist_maps
from spider_eig.scenes.arm import Arm
from spider_eig.search.drives import commands, limited, sag
from spider_eig.search.optimizer import Optimizer
from spider_eig.search.race import Window, bucket, padded
from spider_eig.search.sampling import Basis, Limits, within
from spider_eig.tune import T

GUESSES = 32
HORIZON = steps(4)
"""A grasp is chosen by this much of its hold. Refinement sees to the rest."""


@dataclass(frozen=True, eq=False)
class Grasping:
    stage: Stage
    optimizer: Optimizer
    native: NativePhysics
    limits: Limits
    free: Float[np.ndarray, "steps nu"]
    """Where the arms go when they hold nothing."""
    background: Float[np.ndarray, "steps nu"]
    """The controls so far, which arms outside this stage keep."""

    @cached_property
    def _makers(self) -> list[GraspMaker]:
        stage = self.stage
        return [GraspMaker(stage.scene, phases.hold, stage.carried, stage.rows[0]) for phases in stage.phases]

    def guess(self, physics: Physics, spread: float) -> Plan:
        """The best of a batch of first guesses."""
        stage, scene, rows = self.stage, self.stage.scene, self.stage.rows
        plans, pivots = self.background[:, None].repeat(GUESSES, 1), []
        rep = T('rep',2); count = GUESSES // rep; plain = T('plain',4); tries = T('tries',12)
        loudness = np.r_[np.linspace(0, 1, plain), np.linspace(0.6, 1.8, count - plain)].repeat(tries)
        shakes = self._shakes(spread, loudness).reshape(count, tries, 2, len(scene.arms), -1)
        for number, (phases, maker) in enumerate(zip(stage.phases, self._makers, strict=True)):
            arm = maker.arm
            with self.optimizer.stopwatch("guesses"):
                grasps = maker.make(shakes[..., scene.arms.index(arm), :], plain)
                paths = arm_paths(stage, phases, grasps, self.free[:, arm.controls])
            pressure = phases.pressure(rows)[:, None, None]
            targets = (commands(arm, paths, stage.body.mass * pressure) + sag(arm, paths)).repeat(rep, 1)
            strengths = np.resize(T('str',[1, 2.2, 0.5, 1.6]), GUESSES)[:, None]
            targets[..., 6:] += pressure * grasps.squeeze.repeat(rep, 0) * strengths
            own = (phases.reach < rows) & (rows <= phases.done)
            plans[own, :, arm.controls] = targets[own]
            pivots.append(grasps.pivot.repeat(rep, 0))
        plans = self._feasible(plans.swapaxes(0, 1))
        # Each guess is raced from the end of its reach, where nothing has happened yet.
        begin = stage.arrival
        state = State(*(np.tile(part, (GUESSES, 1)) for part in stage.state))
        if begin:
            for maker in self._makers:
                state.qpos[:, maker.arm.qpos] = maker.arm.joint_values(plans[:, begin - 1, maker.arm.controls])
                state.qvel[:, maker.arm.dofs] = 0
        raced = padded(plans[:, begin:], bucket(len(rows) - begin), 1)
        costs = self.optimizer.evaluate(physics, self._window(state), raced)
        order = np.argsort(costs, kind="stable")[: max(1, np.isfinite(costs).sum())]
        found = [Plan(plans[row], [pivot[row] for pivot in pivots], costs[row]) for row in order]
        return next((guess for guess in found if self._reaches_cleanly(guess)), found[0])

    def improve(self, physics: Physics, guess: Plan, samples: int, schedule: list[float]) -> Iterator[Plan]:
        """Each update's best candidate. Candidates share the reach, so they start from its end."""
        stage, begin = self.stage, self.stage.arrival
        basis = self._basis(guess)
        basis = basis._replace(envelopes=basis.envelopes[begin:], wrist_maps=basis.wrist_maps[begin:])
        window = self._window(self._reach(guess)[1])
        for update in self.optimizer.improve(physics, window, guess.controls[begin:], basis, self.limits, samples, schedule):
            yield Plan(np.vstack([guess.controls[:begin], update.best]), guess.pivots, update.cost)

    def limited(self, plan: Plan) -> Plan:
        return replace(plan, controls=limited(self.limits, plan.controls))

    @staticmethod
    def saturating(arm: Arm) -> Float[np.ndarray, " motors"]:
        """The error at which each motor gives its full torque: the scale of any noise that is meant to press."""
        return np.clip(arm.hand.torque_limits / arm.hand.stiffness, 0.2, 1.0)

    def _window(self, state: State) -> Window:
        stage = self.stage
        return stage.window(state, stage.arrival, max(phases.carry for phases in stage.phases) - int(stage.rows[0]) + HORIZON)

    def _reach(self, guess: Plan) -> tuple[Piece, State]:
        with self.optimizer.stopwatch("physics"):
            return self.native.replay(self.stage.state, guess.controls[: self.stage.arrival])

    def _reaches_cleanly(self, guess: Plan) -> bool:
        rollout, state = self._reach(guess)
        columns = self.stage.scene.object_qpos(self.stage.index)
        undisturbed = np.abs(state.qpos[columns] - self.stage.state.qpos[columns]).max() < 0.002
        return bool(undisturbed and (self.stage.overlaps(rollout) < 0.003).all())

    def _basis(self, guess: Plan) -> Basis:
        """Two knots a hold: the grasp, which is a wrist offset and a finger shape, and the squeeze."""
        stage, arms = self.stage, self.stage.scene.arms
        envelopes = np.zeros((len(stage.rows), 2 * len(stage.phases), len(arms)))
        scales = np.zeros((envelopes.shape[1], len(arms), stage.scene.model.nu // len(arms)))
        times = []
        for number, phases in enumerate(stage.phases):
            arm = stage.scene.arm(phases.hold.side)
            knots, index = slice(2 * number, 2 * number + 2), arms.index(arm)
            envelopes[:, knots, index] = np.c_[phases.nearness(stage.rows), phases.pressure(stage.rows)]
            scales[knots, index, :6] = np.repeat([[T('wp',0.006), T('wr',0.07)], [0.002, 0.02]], 3, axis=1)
            saturating = self.saturating(arm)
            scales[knots, index, 6:] = [np.full(len(saturating), T('shape',0.1)), T('sq',0.25) * saturating]
            times += [phases.close, phases.carry]
        return Basis(envelopes, scales, wrist_maps(stage, guess), self.optimizer.timing(STEP * np.array(times)))

    def _shakes(self, spread: float, loudness: np.ndarray) -> Float[np.ndarray, "guesses 2 hands controls"]:
        arms, size = len(self.stage.scene.arms), bucket(len(self.stage.rows))
        scales = np.r_[np.repeat([T('gp',0.012), T('gr',0.25)], 3), np.full(len(self.stage.scene.arms[0].hand.motors), T('gq',0.2))]
        basis = Basis(np.zeros((size, 2, arms)), np.tile(spread * scales, (2, arms, 1)), np.zeros((size, arms, 6, 6)), np.eye(2))
        return np.asarray(self.optimizer.draw(basis, 1.0, loudness), float)

    def _feasible(self, plans: Float[np.ndarray, "guesses steps nu"]) -> Float[np.ndarray, "guesses steps nu"]:
        """Inside the limits. Slow motors start early toward the open hand."""
        arrival = min(phases.close for phases in self.stage.phases) - self.stage.rows[0]
        if arrival > 1:
            plans[:, arrival:0:-1] = limited(self.limits, plans[:, arrival:0:-1])
        plans[:, 0] = self.background[0]
        return limited(self.limits, plans)
