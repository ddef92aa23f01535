"""How one stage's budget is spent: guess, improve, refine, start again wider, and stop as soon as a trial will do."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from spider_eig.physics.interface import Physics
from spider_eig.scenes.motion import STEP, steps
from spider_eig.search.anchored.grasping import HORIZON, Grasping
from spider_eig.search.anchored.judging import Judge, Trial
from spider_eig.search.anchored.plans import Plan
from spider_eig.search.anchored.refining import refine
from spider_eig.tune import T

_PROMISING = 0.04
"""A race's cost below which the object was more or less carried."""


@dataclass(eq=False)
class Quest:
    grasping: Grasping
    judge: Judge
    explorers: list[tuple[Physics, int]]
    """Each back end to improve a guess in, with its number of samples. The last is native MuJoCo."""
    budget: int
    """Batches of candidates."""
    spent: int = 0
    best: Trial = field(init=False)

    def run(self, first: Plan | None) -> Trial:
        """`first` is tried before any guess."""
        for index, trial in enumerate(self._trials(first)):
            if not index or trial.loss < self.best.loss:
                self.best = trial
            # What is good enough loosens as the search goes on, but never to an unsolved trial.
            if self.best.loss < min(T('acc0',0.4) + T('acc1',0.015) * self.spent, 2.9):
                break
        return self._gentler(self.best) if self.best.solved and T('gentle',1) else self.best

    def _trials(self, first: Plan | None) -> Iterator[Trial]:
        self._to_beat = np.inf
        for attempt in count():
            # The harsh world may ask more than the motors have. Solving the true one comes first.
            struggling = attempt > 0 and not self.best.solved and self.spent > T('mild',0.25) * self.budget
            self._racing = [*self.explorers[:-1], (self.grasping.native if struggling else self.explorers[-1][0], self.explorers[-1][1])]
            if attempt % T('resume',3) == 2 and self.best.follows and not self.best.plan.settled:
                leader = self.best
            else:
                if first is None or attempt:
                    first = self.grasping.guess(self._racing[-1][0], min(1 + T('widen',0.25) * attempt, T('wmax',2.5)))
                    self._spend(first)
                leader = self._judged(first)
                yield leader
            for physics, samples in self._racing:
                updates = self.grasping.improve(physics, leader.plan, samples, _schedule(T('its',5)))
                for plan in self._advancing(updates, first.cost if leader.plan.cost == first.cost and len(self._racing) == 1 else np.inf):
                    trial = self._judged(plan)
                    leader = trial if trial.loss < leader.loss + 0.2 or not leader.solved else leader
                    yield trial
            yield from self._refinements(leader)
            if self.spent >= self.budget:
                return

    def _refinements(self, leader: Trial) -> Iterator[Trial]:
        """Work forward through a hold that begins well. Each failure goes further back."""
        stage, (physics, samples), failures = self.grasping.stage, self._racing[-1], 0
        lifted = stage.start - stage.rows[0] + steps(T('lifted',0.8))
        while lifted < leader.trouble < len(stage.rows) and failures < T('rfail',2) and self.spent < self.budget:
            trouble = leader.trouble
            updates = refine(self.grasping, physics, leader, steps(0.8) * (1 + failures), samples, _schedule(5))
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
        while self.spent < self.budget and stale < (T('stale',2) if lowest < _PROMISING else T('stale2',1)) and (plan := next(updates, None)):
            self._spend(plan)
            stale = 0 if plan.cost < 0.9 * lowest else stale + 1
            if plan.cost < min(lowest, _PROMISING):
                yield plan
            lowest = min(lowest, plan.cost)

    def _judged(self, plan: Plan) -> Trial:
        trial = self.judge(self.grasping.stage, self.grasping.limited(plan), self._to_beat)
        # A fingertip that loses contact for one step lands hard. A slightly different squeeze often avoids that.
        for change in T('jostle',(0.1, -0.1, 0.25, -0.25)):
            if trial.follows and not trial.solved:
                trial = min(trial, self._squeezed(trial, change, self._to_beat), key=lambda trial: trial.loss)
        if T('v',0): print(f'   {self.spent} cost {plan.cost:.4f} loss {trial.loss:.2f} rob {trial.robustness} settled {plan.settled} trouble {trial.trouble}/{len(plan.controls)} {trial.note}')
        self._to_beat = min(self._to_beat, trial.loss)
        return trial

    def _squeezed(self, trial: Trial, change: float, to_beat: float) -> Trial:
        plan = replace(trial.plan, controls=trial.plan.controls + change * trial.squeeze)
        return self.judge(self.grasping.stage, self.grasping.limited(plan), to_beat)

    def _spend(self, plan: Plan) -> None:
        self.spent += 1
        stage = self.grasping.stage
        doing = f"grasp at {stage.scene.times[stage.start]:.1f} s: batch {self.spent}, cost {plan.cost:.3f}"
        self.grasping.optimizer.progress(doing, self.spent / self.budget)

    def _gentler(self, trial: Trial) -> Trial:
        """Halve the squeeze for as long as the hold is no worse for it."""
        for _ in range(3):
            softer = self._squeezed(trial, -T('cut',0.35), trial.loss + 0.03)
            if softer.loss > trial.loss + 0.03:
                break
            trial = softer
        return trial


def _schedule(updates: int) -> list[float]:
    return [T('decay',0.9)**index for index in range(updates)]
