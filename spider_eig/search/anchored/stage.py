"""One object's manipulation, from the first hand's reach to the last one's withdrawal."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float, Int

from spider_eig.physics.interface import Piece, State
from spider_eig.scenes.motion import Motion
from spider_eig.scenes.objects import Body
from spider_eig.scenes.scene import Scene
from spider_eig.scenes.sensors import Readings, read, strain
from spider_eig.search.anchored.carrying import bystander_path, carry_path
from spider_eig.search.anchored.phases import Phases
from spider_eig.search.cost import Reference, Weights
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
    wanted: Reference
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

    def readings(self, rollout: Piece) -> Readings:
        return read(rollout.sensors, len(self.scene.arms))

    def strain(self, rollout: Piece) -> Float[np.ndarray, " steps"]:
        """How near overlap and forces come to their bounds, in a rollout from the stage's start."""
        return strain(self.readings(rollout), self.weights.bounds, self.wanted.hands[: len(rollout.qpos)])

    def palm_error(self, controls: Float[np.ndarray, "steps nu"]) -> float:
        """The mean angle by which a plan's palms differ from the human's, while they hold the object."""
        errors = []
        for phases in self.phases:
            arm, held = self.scene.arm(phases.hold.side), (phases.carry <= self.rows) & (self.rows <= phases.open)
            errors.append(arm.palm_errors(controls[held][::10, arm.controls], self.rows[held][::10]))
        return float(np.concatenate(errors).mean())

    def window(self, state: State, begin: int, end: int | None = None, prune_from: int | None = None) -> Window:
        """From one of its rows on. By default, candidates are dropped once the object should have left its place."""
        if prune_from is None:
            moved = self.body.displacement(self.carried, self.carried.take([0])) > 0.015
            prune_from = int(moved.argmax())
        return Window(state, self.wanted.take(np.arange(len(self.rows))[begin:end]), self.weights, prune_from - begin)


def set_stage(
    scene: Scene, phases: tuple[Phases, ...], state: State, reference: Reference, unsolved: Sequence[Phases]
) -> Stage:
    """Every object and hand counts, until it reaches another hold that is unsolved: not yet searched, or failed."""
    index, sides = phases[0].hold.body, {one.hold.side for one in phases}
    first, last = min(one.reach for one in phases), min(max(one.done for one in phases), len(scene.times) - 1)
    rows, wanted = np.arange(first + 1, last + 1), reference.take(np.arange(first + 1, last + 1))
    start, end = min(one.carry for one in phases), max(one.open for one in phases)
    actual = Motion.from_poses(scene.object_poses(state.qpos))
    carried = carry_path(scene.bodies[index], scene.furniture.table, actual.take([index]), rows, start, end)
    for number, body in enumerate(scene.bodies):
        path = carried if number == index else bystander_path(body, actual.take([number]), rows)
        wanted.qpos[:, scene.object_qpos(number)] = path.poses()
        reaches = [one.reach for one in unsolved if one.hold.body == number != index]
        wanted.objects[:, number] = rows <= min([last, *reaches])
    for number, arm in enumerate(scene.arms):
        reaches = [one.reach for one in unsolved if one.hold.side == arm.hand.side not in sides]
        wanted.hands[:, number] = rows <= min([last, *reaches])
    tips = np.repeat([arm.hand.side in sides for arm in scene.arms], [len(arm.hand.fingers) for arm in scene.arms])
    weights = Weights(
        joints=np.zeros(scene.model.nq),
        positions=np.ones(len(scene.bodies)),
        rotations=np.full(len(scene.bodies), ROTATION_WEIGHT),
        velocity=np.array(0.0),
        tips=TIP_WEIGHT * tips / tips.sum(),
        centres=scene.tracking.centres,
        bounds=scene.contact_bounds,
    )
    return Stage(scene, phases, rows, state, carried, wanted, weights)
