"""The search of one segment: propose, update, refine, and stop as soon as a plan will do."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from spider_eig.physics.simulator import Simulator
from spider_eig.scenes.motion import steps
from spider_eig.search.anchored.evaluator import Evaluation, Evaluator
from spider_eig.search.anchored.plans import continued, fixed_grasp, time_knots
from spider_eig.search.anchored.proposals import arrival_states, propose
from spider_eig.search.anchored.segment import Plan, Segment
from spider_eig.search.limits import Controls
from spider_eig.search.optimizer import Key, random_key
from spider_eig.search.run import Explorer, Search


@dataclass(eq=False)
class SegmentSearch:
    search: Search
    segment: Segment
    evaluator: Evaluator
    budget: int
    warm_start: Plan | None
    batches: int = 0
    best: Evaluation | None = None
    done: bool = False

    def run(self, explorers: list[Explorer], free: Controls, background: Controls) -> Evaluation:
        """A proposal is updated by each explorer in turn. The last is native MuJoCo."""
        config, native = self.segment.config, explorers[-1]
        for attempt in count():
            if self.best and not self.best.solved and self.batches > self.budget / 4:
                # The worst case may ask more than the motors have. Solving the true model comes first.
                native = self.search.simulators.native, native[1]
            plan = None if attempt else self.warm_start
            spread = min(1 + attempt * config.widening[0], config.widening[1])
            leader = self._evaluate(plan or self._best_proposal(native[0], free, background, spread))
            for explorer in (*explorers[:-1], native):
                # Costs from different back ends do not compare.
                for found in self._update(explorer, leader.plan, leader.plan.cost if len(explorers) == 1 else np.inf):
                    leader = found if found.loss < leader.loss + 0.2 or not leader.solved else leader
            self._refine(native, leader)
            if self.done or self.batches >= self.budget:
                break
        assert self.best
        return self._soften(self.best) if self.best.solved and self.batches else self.best

    def _best_proposal(self, simulator: Simulator, free: Controls, background: Controls, spread: float) -> Plan:
        search, segment, (weight, free_angle) = self.search, self.segment, self.segment.config.palm_cost
        with search.stopwatch("proposals"):
            plans = propose(self._key(), search.optimizer, segment, free, background, spread)
        handicaps = weight * np.maximum([segment.palm_error(plan.controls) - free_angle for plan in plans], 0)
        window = segment.window(arrival_states(segment, plans), segment.arrival)._replace(handicaps=handicaps)
        costs = search.costs(simulator, window, np.array([plan.controls[segment.arrival :] for plan in plans]))
        self._count_batch(costs[row := costs.argmin()])
        return plans[row]._replace(cost=costs[row] - handicaps[row])

    def _update(
        self, explorer: Explorer, plan: Plan, lowest: float, slip: int | None = None, end: int | None = None
    ) -> list[Evaluation]:
        """Update the grasp, or with `slip` the knots in time up to `end`, until the cost stalls. Evaluate each gain."""
        search, segment, config, found = self.search, self.segment, self.segment.config, list[Evaluation]()
        if self.done or self.batches >= self.budget:
            return found
        space = fixed_grasp(segment, plan) if slip is None else time_knots(segment, plan, slice(plan.settled, end))
        settled = 0 if slip is None else plan.settled
        # The candidates share the plan's beginning, so they start from its end.
        shared, mean, stale = plan.controls[: settled or segment.arrival], np.zeros_like(space.deviations), 0
        window = segment.window(search.simulators.native.replay(plan.start, shared)[1], len(shared), end, slip)
        for scale in config.annealing ** np.arange(config.updates):
            mean, controls, cost = search.update(self._key(), explorer, window, space, mean, scale)
            self._count_batch(cost)
            if cost < min(lowest, config.promising):
                joined = continued(segment, plan, np.vstack([shared, controls]))
                found.append(self._evaluate(joined._replace(cost=cost, settled=settled)))
            stale, lowest = 0 if cost < 0.9 * lowest else stale + 1, min(lowest, cost)
            mended = slip is not None and found and found[-1].failure_step > slip + steps(0.5)
            if self.done or mended or self.batches >= self.budget or stale > (lowest < config.promising):
                break
        return found

    def _refine(self, explorer: Explorer, leader: Evaluation) -> None:
        """Work forward through a contact interval that begins well and slips later. Each failure goes further back."""
        segment, failures, reach = self.segment, 0, steps(self.segment.config.refine_seconds)
        first, length = segment.start - int(segment.rows[0]), len(segment.rows)
        while first + 1.5 * reach < (slip := leader.failure_step) < length and failures < segment.config.refinements:
            begin = max(slip - reach * (1 + failures), first, 1)
            plan = continued(segment, leader.plan, leader.controls[:begin])._replace(settled=begin)
            found = self._update(explorer, plan, np.inf, slip, min(slip + reach, length))
            leader = max([leader, *found], key=lambda evaluation: evaluation.failure_step)
            failures = 0 if leader.failure_step > slip + reach / 4 else failures + 1

    def _soften(self, found: Evaluation) -> Evaluation:
        """Take a third off the squeeze for as long as the loss is hardly worse for it."""
        for _ in range(self.segment.config.softenings):
            plan, allowed = found.plan._replace(controls=found.plan.controls - 0.35 * found.squeeze), found.loss + 0.03
            if (softer := self.evaluator(self.segment, plan, allowed)).loss > allowed:
                break
            found = softer
        return found

    def _evaluate(self, plan: Plan) -> Evaluation:
        """It also keeps the best so far, and applies the stopping rule."""
        segment, config, to_beat = self.segment, self.segment.config, self.best.loss if self.best else np.inf
        found = self.evaluator(segment, plan, to_beat)
        if not found.solved and plan.cost < config.promising:
            # The servo can jam an object that slides on the table.
            plain = self.evaluator(segment, plan._replace(settled=len(plan.controls)), to_beat)
            found = plain if plain.loss < found.loss else found
        self.best = self.best if self.best and self.best.loss <= found.loss else found
        spent = self.batches + config.warm_credit * bool(self.warm_start)
        self.done = self.best.solved and self.best.loss < config.good_enough[0] + config.good_enough[1] * spent
        return found

    def _key(self) -> Key:
        return random_key(self.search.seed, self.segment.index, self.segment.start, self.batches)

    def _count_batch(self, cost: float) -> None:
        self.batches += 1
        start = self.segment.task.reference.times[self.segment.start]
        self.search.progress(f"from {start:.1f} s: batch {self.batches}, cost {cost:.3f}", self.batches / self.budget)
