"""The search for one stage's grasps: race some first guesses, and improve the best."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from jaxtyping import Float

from spider_eig.physics.interface import Physics, Piece, State
from spider_eig.physics.native import NativePhysics
from spider_eig.poses import pose_errors
from spider_eig.scenes.arm import Arm
from spider_eig.scenes.motion import STEP, steps
from spider_eig.search.anchored.choreography import arm_paths
from spider_eig.search.anchored.grasps import GraspMaker
from spider_eig.search.anchored.guessing import PLAIN
from spider_eig.search.anchored.plans import Plan, wrist_maps
from spider_eig.search.anchored.stage import Stage
from spider_eig.search.drives import commands, limited, sag, unwound
from spider_eig.search.optimizer import Optimizer
from spider_eig.search.race import FREE_STRAIN, Window, bucket, padded
from spider_eig.search.sampling import Basis, Limits

GUESSES, TRIES = 32, 32
SHAKE = (0.012, 0.25, 0.2)
"""Of the first guesses: metres, radians at the wrist, and radians at the motors."""
STRENGTHS = (1, 2.2, 0.5, 1.6)
WRIST_NOISE = ((0.006, 0.07), (0.002, 0.02))
"""Metres and radians, for the grasp and for the squeeze."""
SHAPE_NOISE, SQUEEZE_NOISE = 0.1, 0.25
HORIZON = steps(4)
"""A grasp is chosen by this much of its hold. Refinement sees to the rest."""
PALM_COST, _FREE_PALM = 0.03, np.radians(20)
"""A guess's handicap for each radian by which its palm differs from the human's, beyond the free angle."""
_UNDISTURBED = np.array([0.002, 0.004])
"""Metres and radians."""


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

    def guess(self, physics: Physics, spread: float) -> Iterator[Plan]:
        """The finishers of a batch of first guesses, best first. Those that knock the object on the way come last."""
        stage, rows = self.stage, self.stage.rows
        with self.optimizer.stopwatch("guesses"):
            plans, pivots, outsets = self._guesses(spread)
        plans = self._feasible(plans)
        # Each guess is raced from the end of its reach, where nothing has happened yet.
        begin = stage.arrival
        state = State(*(np.tile(part, (GUESSES, 1)) for part in stage.state))
        if begin:
            for arm in (stage.scene.arm(phases.hold.side) for phases in stage.phases):
                state.qpos[:, arm.qpos] = arm.joint_values(plans[:, begin - 1, arm.controls])
                state.qvel[:, arm.dofs] = 0
        for arm, coordinates in outsets:
            state.qpos[:, arm.qpos] = arm.joint_values(coordinates)
        raced = padded(plans[:, begin:], bucket(len(rows) - begin), 1)
        handicaps = PALM_COST * np.maximum([stage.palm_error(plan) - _FREE_PALM for plan in plans], 0)
        costs = self.optimizer.evaluate(physics, replace(self._window(state), handicaps=handicaps), raced)
        order = np.argsort(costs, kind="stable")[: max(1, np.isfinite(costs).sum())]
        found = [Plan(plans[row], [pivot[row] for pivot in pivots], costs[row] - handicaps[row]) for row in order]
        if outsets:
            found = [
                replace(plan, start=State(*(part[row] for part in state)))
                for plan, row in zip(found, order, strict=True)
            ]
        knocking = []
        for guess in found:
            if self._reaches_cleanly(guess):
                yield guess
            else:
                knocking.append(guess)
        yield from knocking

    def improve(self, physics: Physics, plan: Plan, samples: int, schedule: list[float]) -> Iterator[Plan]:
        """Each update's best candidate. Candidates share the reach, so they start from its end."""
        begin = self.stage.arrival
        basis = self._basis(plan)
        basis = basis._replace(envelopes=basis.envelopes[begin:], wrist_maps=basis.wrist_maps[begin:])
        window = self._window(self._reach(plan)[1])
        for update in self.optimizer.improve(
            physics, window, plan.controls[begin:], basis, self.limits, samples, schedule
        ):
            yield replace(plan, controls=np.vstack([plan.controls[:begin], update.best]), cost=update.cost, settled=0)

    def limited(self, plan: Plan) -> Plan:
        return replace(plan, controls=limited(self.limits, unwound(self.stage.scene, plan.controls)))

    @staticmethod
    def saturating(arm: Arm) -> Float[np.ndarray, " motors"]:
        """The error at which each motor gives its full torque: the scale of any noise that is meant to press."""
        return np.clip(arm.hand.torque_limits / arm.hand.stiffness, 0.2, 1.0)

    def _window(self, state: State) -> Window:
        stage = self.stage
        return stage.window(
            state, stage.arrival, max(phases.carry for phases in stage.phases) - int(stage.rows[0]) + HORIZON
        )

    def _reach(self, plan: Plan) -> tuple[Piece, State]:
        with self.optimizer.stopwatch("physics"):
            return self.native.replay(plan.staged(self.stage).state, plan.controls[: self.stage.arrival])

    def _reaches_cleanly(self, plan: Plan) -> bool:
        if plan.start:
            return not self.stage.readings(self.native.replay(plan.start, plan.controls[:1])[0]).overlaps.any()
        stage, (rollout, state) = self.stage, self._reach(plan)
        before, after = (stage.scene.object_poses(qpos)[stage.index] for qpos in (stage.state.qpos, state.qpos))
        undisturbed = (pose_errors(after, before, stage.body.centre) < _UNDISTURBED).all()
        return bool(undisturbed and (not stage.arrival or stage.strain(rollout).max() < FREE_STRAIN))

    def _basis(self, plan: Plan) -> Basis:
        """Two knots a hold: the grasp, which is a wrist offset and a finger shape, and the squeeze."""
        stage, arms = self.stage, self.stage.scene.arms
        envelopes = np.zeros((len(stage.rows), 2 * len(stage.phases), len(arms)))
        scales = np.zeros((envelopes.shape[1], len(arms), stage.scene.model.nu // len(arms)))
        times = []
        for number, phases in enumerate(stage.phases):
            arm = stage.scene.arm(phases.hold.side)
            knots, index = slice(2 * number, 2 * number + 2), arms.index(arm)
            envelopes[:, knots, index] = np.c_[phases.nearness(stage.rows), phases.pressure(stage.rows)]
            scales[knots, index, :6] = np.repeat(WRIST_NOISE, 3, axis=1)
            saturating = self.saturating(arm)
            scales[knots, index, 6:] = [np.full(len(saturating), SHAPE_NOISE), SQUEEZE_NOISE * saturating]
            times += [phases.close, phases.carry]
        return Basis(envelopes, scales, wrist_maps(stage, plan), self.optimizer.timing(STEP * np.array(times)))

    def _guesses(
        self, spread: float
    ) -> tuple[Float[np.ndarray, "guesses steps nu"], list[np.ndarray], list[tuple[Arm, np.ndarray]]]:
        """Plans, pivots, and where arms that hold from the outset begin. Each grasp comes with two squeezes."""
        stage, scene, rows = self.stage, self.stage.scene, self.stage.rows
        plans, pivots, shakes = self.background[:, None].repeat(GUESSES, 1), [], self._shakes(spread)
        outsets = []
        for phases in stage.phases:
            arm, pressure = scene.arm(phases.hold.side), phases.pressure(rows)[:, None, None]
            presence = phases.presence(rows)[:, None, None]
            grasps = GraspMaker(stage, phases.hold).make(shakes[..., scene.arms.index(arm), :], spread)
            paths = arm_paths(stage, phases, grasps, self.free[:, arm.controls])
            targets = commands(arm, paths, stage.body.mass * pressure) + sag(arm, paths) * presence
            # Feedforward is rough at the ends of a stretch, where it must join the controls around it.
            seam = self.background[:, arm.controls] - commands(arm, self.free[:, arm.controls])
            targets[..., :3] += (1 - presence) * seam[:, None, :3]
            targets[..., 3:6] += (1 - presence) * ((seam[:, None, 3:6] + np.pi) % (2 * np.pi) - np.pi)
            targets = targets.repeat(2, 1)
            targets[..., 6:] += pressure * grasps.squeeze.repeat(2, 0) * np.resize(STRENGTHS, GUESSES)[:, None]
            own = (phases.reach < rows) & (rows <= phases.done)
            plans[own, :, arm.controls] = targets[own]
            pivots.append(grasps.pivot.repeat(2, 0))
            if phases.hold.from_outset:
                ajar = 0.7 * grasps.pose.motors + 0.3 * grasps.way_in[0].motors
                outsets.append((arm, np.c_[paths[0, :, :6], ajar].repeat(2, 0)))
        return plans.swapaxes(0, 1), pivots, outsets

    def _shakes(self, spread: float) -> Float[np.ndarray, "grasps tries 2 hands controls"]:
        """Two knots of noise for each try at each grasp. In the first batch, the first grasp is the human's own."""
        arms, count = self.stage.scene.arms, GUESSES // 2
        loudness = np.r_[np.linspace(0.3 * (spread > 1), 1, PLAIN), np.linspace(0.6, 1.8, count - PLAIN)].repeat(TRIES)
        scales = spread * np.repeat(SHAKE, [3, 3, len(arms[0].hand.motors)])
        knots = self.optimizer.draw(np.tile(scales, (2, len(arms), 1)), np.eye(2), 1.0, loudness)
        return np.asarray(knots, float).reshape(count, TRIES, 2, len(arms), -1)

    def _feasible(self, plans: Float[np.ndarray, "guesses steps nu"]) -> Float[np.ndarray, "guesses steps nu"]:
        """Inside the limits. Slow motors start early toward the open hand."""
        if self.stage.from_outset:
            return limited(self.limits, unwound(self.stage.scene, plans))
        plans[:, 0] = self.background[0]
        plans = unwound(self.stage.scene, plans)
        arrival = min(phases.close for phases in self.stage.phases) - self.stage.rows[0]
        if arrival > 1:
            plans[:, arrival:0:-1] = limited(self.limits, plans[:, arrival:0:-1])
        plans[:, 0] = self.background[0]
        return limited(self.limits, plans)
