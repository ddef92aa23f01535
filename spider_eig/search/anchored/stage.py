"""One object's manipulation, from the first hand's reach to the last one's withdrawal."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float, Int

from spider_eig.physics.interface import Piece, State
from spider_eig.scenes.motion import Motion
from spider_eig.scenes.objects import Body
from spider_eig.scenes.scene import Scene
from spider_eig.search.anchored.carrying import carry_path
from spider_eig.search.anchored.phases import Phases
from spider_eig.search.cost import Weights
from spider_eig.search.race import Window

ROTATION_WEIGHT, TIP_WEIGHT = 0.1, 0.2
"""Against 1 for a metre of the object's position."""


@dataclass(frozen=True, eq=False)
class Stage:
    """Row i of its arrays, and of its plans, is the step that ends at the scene's step `rows[i]`."""

    scene: Scene
    phases: tuple[Phases, ...]
    rows: Int[np.ndarray, " steps"]
    state: State
    """Before its first step."""
    carried: Motion
    """The object's planned path."""
    wanted: Float[np.ndarray, "steps columns"]
    weights: Weights

    @property
    def index(self) -> int:
        return self.phases[0].hold.body

    @property
    def body(self) -> Body:
        return self.scene.bodies[self.index]

    @property
    def start(self) -> int:
        return min(phases.carry for phases in self.phases)

    @property
    def end(self) -> int:
        return max(phases.open for phases in self.phases)

    @property
    def from_outset(self) -> bool:
        return any(phases.hold.from_outset for phases in self.phases)

    @property
    def arrival(self) -> int:
        """How many of its rows pass before a hand comes near the object."""
        return max(0, min(phases.enter for phases in self.phases) - int(self.rows[0]))

    def overlaps(self, rollout: Piece) -> Float[np.ndarray, " steps"]:
        """The deepest that its hands sink into anything."""
        return (-np.asarray(rollout.sensors)[:, : len(self.scene.arms)] * self.weights.overlaps).max(1)

    def window(self, state: State, begin: int, end: int | None = None, prune_from: int | None = None) -> Window:
        """From one of its rows on. By default, candidates are dropped once the object should have left its place."""
        if prune_from is None:
            moved = self.body.displacement(self.carried, self.carried.take([0])) > 0.015
            prune_from = int(moved.argmax())
        return Window(state, self.wanted[begin:end], self.weights, prune_from - begin)


def set_stage(scene: Scene, phases: tuple[Phases, ...], state: State, reference: np.ndarray) -> Stage:
    index, sides = phases[0].hold.body, {one.hold.side for one in phases}
    first, last = min(one.reach for one in phases), min(max(one.done for one in phases), len(scene.times) - 1)
    rows, columns = np.arange(first + 1, last + 1), scene.object_qpos(index)
    start, end = min(one.carry for one in phases), max(one.open for one in phases)
    actual = Motion.from_poses(state.qpos[None, columns])
    carried = carry_path(scene.bodies[index], scene.furniture.table, actual, rows, start, end)
    wanted = reference[rows]
    wanted[:, columns] = carried.poses()
    qpos = np.zeros(scene.model.nq)
    qpos[columns[:3]] = 1
    involved = np.array([arm.hand.side in sides for arm in scene.arms], float)
    tips = involved.repeat([len(arm.hand.fingers) for arm in scene.arms])
    rotations = ROTATION_WEIGHT * (np.arange(len(scene.bodies)) == index)
    weights = Weights(qpos, rotations, np.array(0.0), TIP_WEIGHT * tips / tips.sum(), involved)
    return Stage(scene, phases, rows, state, carried, wanted, weights)
