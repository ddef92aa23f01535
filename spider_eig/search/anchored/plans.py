"""A plan for a stage, and how a change to part of it carries on to the end of the hold."""

from dataclasses import dataclass, replace

import numpy as np
from jaxtyping import Float

from spider_eig.physics.interface import State
from spider_eig.search.anchored.stage import Stage


@dataclass(frozen=True, eq=False)
class Plan:
    controls: Float[np.ndarray, "steps nu"]
    pivots: list[Float[np.ndarray, " 3"]]
    """For each hold, the point between its fingertips, in the palm frame."""
    cost: float = np.inf
    """In the race that it won."""
    settled: int = 0
    """This many steps have been steered already, and stay as they are."""
    start: State | None = None
    """A plan that begins with the object in the hand has a first state of its own."""

    def staged(self, stage: Stage) -> Stage:
        return stage if self.start is None else replace(stage, state=self.start)


def wrist_maps(stage: Stage, plan: Plan, span: slice = slice(None)) -> Float[np.ndarray, "steps hands 6 6"]:
    """Wrist offsets are twists about the fingertips in the palm frame, which rides with the object."""
    rows, arms = stage.rows[span], stage.scene.arms
    maps = np.tile(np.eye(6), (len(rows), len(arms), 1, 1))
    for phases, pivot in zip(stage.phases, plan.pivots, strict=True):
        arm, later = stage.scene.arm(phases.hold.side), rows > phases.reach
        if later.any():
            maps[later, arms.index(arm)] = arm.wrist.twist_map(plan.controls[span][later, arm.controls], pivot)
    return maps


def continued(stage: Stage, plan: Plan, prefix: Float[np.ndarray, "first_steps nu"]) -> Plan:
    """The plan begun with other controls. Their last offset from it lasts until the hand has left the object."""
    last, controls = len(prefix) - 1, plan.controls.astype(float)
    offset, maps = prefix[last] - controls[last], wrist_maps(stage, plan, slice(last, None))
    for phases in stage.phases:
        arm, nearness = stage.scene.arm(phases.hold.side), phases.nearness(stage.rows[last:])
        if nearness[0] > 0:
            own, own_maps = offset[arm.controls], maps[:, stage.scene.arms.index(arm)]
            wrist = own_maps @ np.linalg.solve(own_maps[0], own[:6])
            share = np.minimum(nearness / nearness[0], 1)[:, None]
            controls[last:, arm.controls] += share * np.c_[wrist, np.tile(own[6:], (len(wrist), 1))]
    controls[: last + 1] = prefix
    return replace(plan, controls=controls)
