"""A segment: one object's manipulation, from the first hand's reach until the last has rejoined the human's path."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int

from spider_eig.hands.palm import palm_errors
from spider_eig.physics.simulator import Rollout, State
from spider_eig.scenes.costs import Steps, Targets
from spider_eig.scenes.motion import Motion, steps
from spider_eig.scenes.objects import Object
from spider_eig.scenes.task import Task
from spider_eig.search.anchored.config import AnchoredConfig
from spider_eig.search.anchored.object_paths import bystander_path, carry_path
from spider_eig.search.anchored.phases import Phases
from spider_eig.search.rollouts import Window


class Plan(NamedTuple):
    controls: Float[np.ndarray, "steps nu"]
    pivots: list[Float[np.ndarray, " 3"]]
    """For each contact interval, the point between its fingertips, in the palm frame."""
    start: State
    """The segment's, unless it begins with the object in the hand."""
    cost: float = np.inf
    settled: int = 0
    """The object servo leaves this many steps as they are."""


@dataclass(eq=False)
class Segment:
    """Row i of its arrays, and of its plans, is the step that ends at the task's step `rows[i]`."""

    task: Task
    config: AnchoredConfig
    phases: tuple[Phases, ...]
    state: State
    """Before its first step."""
    unsolved: Sequence[Phases]
    """Of other segments, not yet searched or failed. Their objects and robots count only until they are reached."""

    def __post_init__(self) -> None:
        task, first = self.task, min(one.reach for one in self.phases)
        last = min(max(one.done for one in self.phases), len(task.reference.times) - 1)
        self.rows: Int[np.ndarray, " steps"] = np.arange(first + 1, last + 1)
        self.index = self.phases[0].interval.object
        self.object: Object = task.scene.objects[self.index]
        self.start, self.end = min(one.carry for one in self.phases), max(one.open for one in self.phases)
        self.from_outset = any(one.interval.from_outset for one in self.phases)
        self.arrival = max(0, min(one.approach for one in self.phases) - first - 1)
        """How many of its rows pass before a hand comes near the object."""
        actual, recorded = Motion.from_poses(task.scene.joints.poses(self.state.qpos)), task.reference.motions
        paths = [
            bystander_path(part, recorded[index].take(self.rows), actual.take([index]))
            for index, part in enumerate(task.scene.objects)
        ]
        own = self.object, recorded[self.index], task.scene.rest.fixtures.table, actual.take([self.index])
        self.carried = paths[self.index] = carry_path(*own, self.rows, self.start, self.end)
        """The object's planned path."""
        self.targets = self._targets(np.stack([path.poses() for path in paths], 1))

    def observe(self, controls: Float[np.ndarray, "steps nu"], rollout: Rollout) -> tuple[Steps, Targets]:
        """What the cost terms see of a rollout from the segment's start."""
        targets = self.targets.take(np.arange(len(controls)))
        return self.task.costs.observe(targets, controls, rollout), targets

    def palm_error(self, controls: Float[np.ndarray, "steps nu"]) -> float:
        """A plan's mean angle from the human's palms during contact; zero if the clip has only wrists and tips."""
        errors = []
        for one in self.phases:
            held = np.flatnonzero((one.carry <= self.rows) & (self.rows <= one.open))[::10]
            human = self.task.reference.keypoints[one.interval.hand][self.rows[held]]
            palm = one.robot.pose(controls[held, one.robot.controls]).rotation
            errors.append(palm_errors(palm, human, one.robot.hand.side) if human.shape[1] == 21 else 0.0 * held)
        return float(np.concatenate(errors).mean())

    def window(self, state: State, begin: int, end: int | None = None, prune_from: int | None = None) -> Window:
        """Between two rows. By default it ends at the horizon, and prunes once the object should have moved."""
        if prune_from is None:
            prune_from = int((self.object.displacement(self.carried, self.carried.take([0])) > 0.015).argmax())
        end = end or max(one.carry for one in self.phases) - int(self.rows[0]) + steps(self.config.horizon)
        targets = self.targets.take(np.arange(len(self.rows))[begin:end])
        return Window(state, targets, self.task.costs, prune_from - begin, self.config.kept)

    def _targets(self, poses: Float[np.ndarray, "steps objects 7"]) -> Targets:
        scene, targets = self.task.scene, self.task.targets.take(self.rows)
        active = [one.robot for one in self.phases]
        for one in self.unsolved:
            targets.object_weights[self.rows > one.reach, one.interval.object] *= one.interval.object == self.index
            targets.robot_weights[self.rows > one.reach, one.interval.hand] *= one.robot in active
        tips = np.array([robot in active for robot in scene.robots for _ in robot.hand.fingers])
        targets.tip_weights[:] = tips / tips.sum()
        return targets._replace(qpos=scene.joints.placed(targets.qpos, poses))
