"""The search of one segment: propose, update, and stop as soon as a plan will do."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np

from spider_eig.physics.simulator import Simulator
from spider_eig.poses import pose_errors
from spider_eig.scenes.motion import steps
from spider_eig.search.anchored.evaluator import Evaluation, Evaluator
from spider_eig.search.anchored.plans import continued, fixed_grasp, time_knots
from spider_eig.search.anchored.proposals import arrival_states, propose
from spider_eig.search.anchored.segment import Plan, Segment
from spider_eig.search.limits import Controls
from spider_eig.search.optimizer import Key, random_key
from spider_eig.search.run import Search

_WARM_START_CREDIT = 30
"""A plan that was good enough for the same clip is judged as if this many batches had been spent."""
_UNDISTURBED = np.array([0.002, 0.004])
"""Metres and radians."""


def _best(evaluations: Iterable[Evaluation]) -> Evaluation:
    return min(evaluations, key=lambda evaluation: evaluation.loss)


@dataclass(eq=False)
class SegmentSearch:
    search: Search
    segment: Segment
    evaluator: Evaluator
    explorers: list[tuple[Simulator, int]]
    """The simulators in which a proposal is updated in turn, each with its samples. The last is native MuJoCo."""
    free: Controls
    background: Controls
    budget: int
    batches: int = 0
    best: Evaluation | None = None
    done: bool = False

    def run(self, warm_start: Plan | None) -> Evaluation:
        self.credit = _WARM_START_CREDIT if warm_start else 0
        for attempt in count():
            best = self.best
            if best and not best.solved and self.batches > self.budget / 4:
                # The worst case may ask more than the motors have. Solving the true model comes first.
                self.explorers = [*self.explorers[:-1], (self.search.simulators.native, self.explorers[-1][1])]
            if best and attempt % 3 == 2 and best.follows and not best.plan.settled:
                leader = best._replace(plan=best.plan._replace(cost=np.inf))
            else:
                leader = self._record(
                    self._evaluate(warm_start) if warm_start and not attempt else self._propose(attempt)
                )
            for simulator, samples in self.explorers:
                leader = self._improve(leader, simulator, samples)
            self._refine(leader)
            if self.done or self.batches >= self.budget:
                break
        assert self.best
        return self._soften(self.best) if self.best.solved and self.batches else self.best

    def _key(self) -> Key:
        return random_key(self.search.seed, len(self.search.history))

    def _record(self, evaluation: Evaluation) -> Evaluation:
        self.best = _best([self.best or evaluation, evaluation])
        least, growth = self.segment.config.good_enough
        self.done = self.best.solved and self.best.loss < least + growth * (self.batches + self.credit)
        return evaluation

    def _spend(self, cost: float) -> None:
        self.batches += 1
        start = self.segment.task.reference.times[self.segment.start]
        self.search.progress(f"from {start:.1f} s: batch {self.batches}, cost {cost:.3f}", self.batches / self.budget)

    def _propose(self, attempt: int) -> Evaluation:
        """Roll out a batch of proposals, and evaluate the finishers until one is a solution."""
        search, segment, config = self.search, self.segment, self.segment.config
        with search.stopwatch("proposals"):
            plans = propose(
                self._key(), search.optimizer, segment, self.free, self.background, min(1 + attempt / 4, 2.5)
            )
        weight, free_angle = config.palm_cost
        handicaps = weight * np.maximum([segment.palm_error(plan.controls) - free_angle for plan in plans], 0)
        window = segment.window(arrival_states(segment, plans), segment.arrival)._replace(handicaps=handicaps)
        costs = search.costs(
            self.explorers[-1][0], window, np.array([plan.controls[segment.arrival :] for plan in plans])
        )
        order = np.argsort(costs, kind="stable")[: max(1, np.isfinite(costs).sum())]
        finishers = self._clean_first([plans[row]._replace(cost=costs[row] - handicaps[row]) for row in order])
        self._spend((winner := next(finishers)).cost)
        best = self._evaluate(winner)
        while (
            not best.solved
            and winner.cost < config.promising
            and (plan := next(finishers, None))
            and plan.cost < config.promising
        ):
            best = _best([best, self._evaluate(plan)])
        return best

    def _clean_first(self, plans):
        knocking = []
        for plan in plans:
            if self._reaches_cleanly(plan):
                yield plan
            else:
                knocking.append(plan)
        yield from knocking

    def _reaches_cleanly(self, plan: Plan) -> bool:
        segment, costs = self.segment, self.segment.task.costs
        reach = plan.controls[: 1 if segment.from_outset else segment.arrival]
        with self.search.stopwatch("physics"):
            rollout, state = self.search.simulators.native.replay(plan.start, reach)
        seen = segment.observe(reach, rollout)
        if segment.from_outset:
            return not seen[0].overlaps.any()
        moved = pose_errors(*(costs.joints.poses(one.qpos) for one in (state, plan.start)), costs.centres)
        return bool((moved[segment.index] < _UNDISTURBED).all() and (costs.load(*seen) < costs.free_load).all())

    def _improve(self, leader: Evaluation, simulator: Simulator, samples: int) -> Evaluation:
        """Update the grasp until its cost stalls. Candidates share the reach, so they start from its end."""
        if self.done or self.batches >= self.budget:
            return leader
        segment, config, plan = self.segment, self.segment.config, leader.plan
        reach, space = plan.controls[: segment.arrival], fixed_grasp(segment, plan)
        window = segment.window(self.search.simulators.native.replay(plan.start, reach)[1], segment.arrival)
        # Costs from different back ends do not compare.
        lowest = plan.cost if len(self.explorers) == 1 else np.inf
        for controls, cost in self._updates(simulator, window, space, samples, lowest):
            found = self._record(
                self._evaluate(plan._replace(controls=np.vstack([reach, controls]), cost=cost, settled=0))
            )
            if found.loss < leader.loss + 0.2 or not leader.solved:
                leader = found
        return leader

    def _updates(self, simulator, window, space, samples, lowest):
        config, mean, stale = self.segment.config, np.zeros_like(space.deviations), 0
        for update in range(config.updates):
            if self.done or self.batches >= self.budget or stale >= (2 if lowest < config.promising else 1):
                break
            mean, controls, cost = self.search.update(
                self._key(), simulator, window, space, mean, samples, config.annealing**update
            )
            self._spend(cost)
            if cost < min(lowest, config.promising):
                yield controls, cost
            stale, lowest = 0 if cost < 0.9 * lowest else stale + 1, min(lowest, cost)

    def _refine(self, leader: Evaluation) -> None:
        """Work forward through a contact interval that begins well. Each failure goes further back."""
        segment, (simulator, samples), failures = self.segment, self.explorers[-1], 0
        first, length = segment.start - int(segment.rows[0]), len(segment.rows)
        while (
            first + steps(1.2) < (slip := leader.failure_step) < length
            and failures < segment.config.refinements
            and not self.done
        ):
            begin, end = max(slip - steps(0.8) * (1 + failures), first, 1), min(slip + steps(0.8), length)
            plan = continued(segment, leader.plan, leader.controls[:begin])._replace(settled=begin)
            state = self.search.simulators.native.replay(plan.start, plan.controls[:begin])[1]
            window, space = segment.window(state, begin, end, slip), time_knots(segment, plan, slice(begin, end))
            for controls, cost in self._updates(simulator, window, space, samples, np.inf):
                found = self._record(
                    self._evaluate(
                        continued(segment, plan, np.vstack([plan.controls[:begin], controls]))._replace(cost=cost)
                    )
                )
                if found.failure_step > leader.failure_step:
                    leader = found
                if leader.failure_step > slip + steps(0.5):
                    break
            failures = 0 if leader.failure_step > slip + steps(0.2) else failures + 1

    def _evaluate(self, plan: Plan) -> Evaluation:
        to_beat = self.best.loss if self.best else np.inf
        found = self.evaluator(self.segment, plan, to_beat)
        if not found.solved and plan.cost < self.segment.config.promising:
            # The servo can jam an object that slides on the table.
            found = _best([found, self.evaluator(self.segment, plan._replace(settled=len(plan.controls)), to_beat)])
        for change in np.outer(self.segment.config.jostles, [1, -1]).ravel():
            if found.follows and not found.solved:
                found = _best([found, self._squeezed(found, change, to_beat)])
        return found

    def _squeezed(self, found: Evaluation, change: float, to_beat: float) -> Evaluation:
        plan = found.plan._replace(controls=found.plan.controls + change * found.squeeze)
        return self.evaluator(self.segment, plan, to_beat)

    def _soften(self, found: Evaluation) -> Evaluation:
        """Take a third off the squeeze for as long as the loss is no worse for it."""
        for _ in range(self.segment.config.softenings):
            if (softer := self._squeezed(found, -0.35, found.loss + 0.03)).loss > found.loss + 0.03:
                break
            found = softer
        return found
