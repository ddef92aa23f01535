"""How one stage's budget is spent: guess, improve, refine, start again wider, and stop as soon as a trial will do."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from spider_eig.physics.interface import Physics
from spider_eig.scenes.motion import steps
from spider_eig.search.anchored.grasping import Grasping
from spider_eig.search.anchored.judging import UNSOLVED, Judge, Trial
from spider_eig.search.anchored.plans import Plan
from spider_eig.search.anchored.refining import refine

SCHEDULE = [0.9**update for update in range(5)]
"""The noise's scale at each update of one attempt."""
GOOD_ENOUGH, LOOSENING = 0.4, 0.015
"""A loss that ends the search, and what each batch of candidates adds to it."""
JOSTLES = (0.1, -0.1, 0.25, -0.25)
SOFTENINGS = 3
REFINEMENT_FAILURES = 2
_PROMISING = 0.04
"""A race's cost below which the object was more or less carried."""
_PRECEDENT_CREDIT = 30
"""A plan that was good enough for the same clip is judged as if this many batches had been spent."""


class Explorer(NamedTuple):
    physics: Physics
    samples: int


@dataclass(eq=False)
class Quest:
    grasping: Grasping
    judge: Judge
    explorers: list[Explorer]
    """The back ends in which a guess is improved, one after the other. The last is native MuJoCo."""
    budget: int
    """Batches of candidates."""
    spent: int = 0
    best: Trial | None = field(default=None, init=False)

    def run(self, precedent: Plan | None) -> Trial:
        """A precedent is tried before any guess."""
        credit = _PRECEDENT_CREDIT if precedent else 0
        for best in self._improvements(precedent):
            if best.solved and best.loss < GOOD_ENOUGH + LOOSENING * (self.spent + credit):
                break
        return self._softened(best) if best.solved and self.spent else best

    def _improvements(self, precedent: Plan | None) -> Iterator[Trial]:
        """The best trial so far, after each new one."""
        for trial in self._trials(precedent):
            if self.best is None or trial.loss < self.best.loss:
                self.best = trial
            yield self.best

    def _trials(self, precedent: Plan | None) -> Iterator[Trial]:
        for attempt in count():
            if self.best and not self.best.solved and self.spent > self.budget / 4:
                # The harsh world may ask more than the motors have. Solving the true one comes first.
                self.explorers = [*self.explorers[:-1], self.explorers[-1]._replace(physics=self.grasping.native)]
            if self.best and attempt % 3 == 2 and self.best.follows and not self.best.plan.settled:
                leader = replace(self.best, plan=replace(self.best.plan, cost=np.inf))
            else:
                leader = self._judged(precedent) if precedent and not attempt else self._guessed(attempt)
                yield leader
            leader = yield from self._improved(leader)
            yield from self._refined(leader)
            if self.spent >= self.budget:
                return

    def _guessed(self, attempt: int) -> Trial:
        guesses = self.grasping.guess(self.explorers[-1].physics, min(1 + attempt / 4, 2.5))
        self._spend(winner := next(guesses))
        best = self._judged(winner)
        # A race starts at the end of the reach, in another world, so its winner may fail where a runner-up holds.
        while not best.solved and winner.cost < _PROMISING and (plan := next(guesses, None)) and plan.cost < _PROMISING:
            best = min(best, self._judged(plan), key=lambda trial: trial.loss)
        return best

    def _improved(self, leader: Trial) -> Generator[Trial, None, Trial]:
        for physics, samples in self.explorers:
            # Costs from different back ends do not compare.
            lowest = leader.plan.cost if len(self.explorers) == 1 else np.inf
            for plan in self._advancing(self.grasping.improve(physics, leader.plan, samples, SCHEDULE), lowest):
                trial = self._judged(plan)
                yield trial
                if trial.loss < leader.loss + 0.2 or not leader.solved:
                    leader = trial
        return leader

    def _refined(self, leader: Trial) -> Iterator[Trial]:
        """Work forward through a hold that begins well. Each failure goes further back."""
        stage, (physics, samples), failures = self.grasping.stage, self.explorers[-1], 0
        carried = stage.start - stage.rows[0] + steps(1.2)
        while carried < leader.trouble < len(stage.rows) and failures < REFINEMENT_FAILURES:
            trouble = leader.trouble
            updates = refine(self.grasping, physics, leader, steps(0.8) * (1 + failures), samples, SCHEDULE)
            for plan in self._advancing(updates, np.inf):
                trial = self._judged(plan)
                yield trial
                if trial.trouble > leader.trouble:
                    leader = trial
                if leader.trouble > trouble + steps(0.5):
                    break
            failures = 0 if leader.trouble > trouble + steps(0.2) else failures + 1

    def _advancing(self, updates: Iterator[Plan], lowest: float) -> Iterator[Plan]:
        """The updates worth judging, until the cost stalls or the budget is spent."""
        stale = 0
        while self.spent < self.budget and stale < (2 if lowest < _PROMISING else 1) and (plan := next(updates, None)):
            self._spend(plan)
            stale = 0 if plan.cost < 0.9 * lowest else stale + 1
            if plan.cost < min(lowest, _PROMISING):
                yield plan
            lowest = min(lowest, plan.cost)

    def _judged(self, plan: Plan) -> Trial:
        to_beat = self.best.loss if self.best else UNSOLVED
        trial = self._tried(plan, to_beat)
        if not trial.solved and plan.cost < _PROMISING:
            # Steering an object that slides on the table can jam it.
            unsteered = replace(plan, settled=len(plan.controls))
            trial = min(trial, self._tried(unsteered, to_beat), key=lambda trial: trial.loss)
        # A fingertip that loses contact for one step lands hard. A slightly different squeeze often avoids that.
        for change in JOSTLES:
            if trial.follows and not trial.solved:
                trial = min(trial, self._squeezed(trial, change, to_beat), key=lambda trial: trial.loss)
        return trial

    def _squeezed(self, trial: Trial, change: float, to_beat: float) -> Trial:
        return self._tried(replace(trial.plan, controls=trial.plan.controls + change * trial.squeeze), to_beat)

    def _tried(self, plan: Plan, to_beat: float) -> Trial:
        return self.judge(self.grasping.stage, self.grasping.limited(plan), to_beat)

    def _softened(self, trial: Trial) -> Trial:
        """Take a third off the squeeze for as long as the hold is no worse for it."""
        for _ in range(SOFTENINGS):
            softer = self._squeezed(trial, -0.35, trial.loss + 0.03)
            if softer.loss > trial.loss + 0.03:
                break
            trial = softer
        return trial

    def _spend(self, plan: Plan) -> None:
        self.spent += 1
        stage = self.grasping.stage
        doing = f"hold from {stage.scene.times[stage.start]:.1f} s: batch {self.spent}, cost {plan.cost:.3f}"
        self.grasping.optimizer.progress(doing, self.spent / self.budget)
