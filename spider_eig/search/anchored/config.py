"""The figures of the `anchored` recipe. Light to import, since the command line is generated from it."""

import math
from dataclasses import dataclass

from spider_eig.errors import InputError


@dataclass(frozen=True)
class AnchoredConfig:
    """The figures of the `anchored` recipe, in metres, radians and seconds. docs/method.md has their equations."""

    grasps: int = 20
    """Grasps proposed in one batch."""
    unplanned: int = 8
    """Of those, how many keep the human's fingertips where they are: hooks, pushes and flat palms are no pinches."""
    tries: int = 32
    """Perturbations of the human's grip, of which each other grasp takes the best pinch."""
    perturbation: tuple[float, float, float] = (0.012, 0.25, 0.2)
    """Deviations of those: the palm's position, its rotation, and the motors."""
    widening: tuple[float, float] = (0.25, 2.5)
    """What each new attempt adds to those, as a share, and their largest multiple."""
    grip: tuple[float, float] = (1.5, 2.2)
    """The thumb's force: newtons, plus this many times the object's weight, over the friction."""
    durations: tuple[float, float, float, float, float] = (0.7, 0.25, 0.35, 0.25, 0.3)
    """To reach, approach, close, open and retreat. Slow motors get longer."""
    detours: tuple[float, ...] = (0.03, 0.06, 0.1, 0.15, 0.22)
    """Widths to try, where the way to or from the object is blocked."""
    horizon: float = 4.0
    """A grasp is chosen by this much of its contact interval."""
    worst_case: float = 0.2
    """Candidates run with this share less friction and more mass."""
    kept: float = 0.7
    """Share of the candidates that go on after each 16 steps, once the object should have moved."""
    object_weights: tuple[float, float] = (1.0, 0.1)
    """Cost of an object's position and rotation error."""
    fingertip_weight: float = 0.2
    """Cost of the mean distance from the human's fingertips."""
    load_cost: tuple[float, float] = (0.075, 0.6)
    """Cost of overlap or force, per whole bound, and the share of the bound that is free."""
    palm_cost: tuple[float, float] = (0.03, math.radians(20))
    """A proposal's cost for the angle from the human's palm, and the angle that is free."""
    promising: float = 0.04
    """Only a candidate that costs less is evaluated."""
    updates: int = 5
    """The most updates of one proposal."""
    annealing: float = 0.9
    """Each multiplies the noise by this."""
    grasp_noise: tuple[float, float, float] = (0.006, 0.07, 0.1)
    """Deviations of the grasp in an update: the palm's position, its rotation, and the motors."""
    squeeze_noise: tuple[float, float, float] = (0.002, 0.02, 0.25)
    """Those of the squeeze. The motors' is a share of the error that gives their full torque."""
    refine_noise: tuple[float, float, float] = (0.002, 0.025, 0.075)
    """Those of a knot in time."""
    refine_seconds: float = 0.8
    """Refinement searches this far before and after a slip."""
    refinements: int = 2
    """How often refinement may fail to get further."""
    servo_gain: float = 0.35
    """Share of the object's error that the wrist corrects every 60 ms."""
    softenings: int = 3
    """How often a solution's squeeze may be cut by a third."""
    loss_weights: tuple[float, float, float, float] = (0.3, 0.1, 10.0, 0.1)
    """A solution's loss if it is not tight, per tight bound, per metre of fingertip error, and if its palm is off."""
    world_losses: tuple[float, float] = (0.3, 0.08)
    """Loss for failing in each of four nearby worlds, and in each of four like a lab's."""
    good_enough: tuple[float, float] = (0.4, 0.015)
    """The loss that ends a segment's search, and what each batch adds to it."""
    warm_credit: float = 30.0
    """A search with a warm start stops as if this many batches had been spent."""
    budget: tuple[float, float] = (70.0, 10.0)
    """Batches for a segment, and more for each second of contact beyond 2.5."""

    def __post_init__(self) -> None:
        check_figures(self, "anchored recipe")
        if not (self.unplanned <= self.grasps and 1 <= self.grasps <= 1024 and 1 <= self.tries <= 1024):
            raise InputError("The anchored recipe needs 1 to 1,024 grasps and tries, and at most that many unplanned.")
        if not (self.updates and self.worst_case < 1 and self.kept <= 1 <= self.widening[1]):
            raise InputError("The anchored recipe needs updates, worst_case < 1 and kept <= 1 <= widening.")
        if not all(0.02 <= seconds <= 60 for seconds in (self.horizon, self.refine_seconds, *self.durations)):
            raise InputError("The anchored recipe's horizon, refine_seconds and durations must be from 0.02 to 60 s.")


def check_figures(config: object, name: str) -> None:
    for field, value in vars(config).items():
        if not all(0 <= figure < math.inf for figure in (value if isinstance(value, tuple | list) else (value,))):
            raise InputError(f"The {name}'s {field} must be finite and not negative, not {value}.")
