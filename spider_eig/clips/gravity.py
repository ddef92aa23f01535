"""Which way is up, by how the objects stand, leave the table and keep above it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from jaxtyping import Float

from spider_eig.clips.conventions import UP_AXES
from spider_eig.clips.faults import Fault
from spider_eig.clips.resting import SLIDES, Resting, Ups, unevenness

# The cost of supposing another axis, or any other direction, in place of the stated one.
_OTHER_AXIS, _OTHER_DIRECTION = 2.5, 4.0
_CERTAIN, _DOUBTFUL, _CLEAR = 3.5, 0.5, 1.0
_UNSURE = 3.3
"""A tilted table that costs less than this more than the level one loses only by the cost of supposing it."""
_UNCONTRADICTED = 2.0
_SQUARE = 0.25
_LEVEL, _STEEP = np.radians([8, 65])
_MISREAD = "as in a tilted world, in a camera's frame or with another axis up"
_ALIKE = np.cos(np.radians(13))


@dataclass(frozen=True, eq=False)
class Gravity:
    """The likely up directions, with the stated one first and then the six axes."""

    ups: Ups
    costs: Float[np.ndarray, " ups"]
    proven: np.ndarray
    """Whether some object stands untouched with this up, and nothing passes through its table."""
    rolls: np.ndarray
    """Whether it comes from a stance on a curved side, which does not fix a direction."""


def weigh_gravity(objects: Sequence[Resting], stated: Float[np.ndarray, " 3"]) -> Gravity:
    standing, stance_costs = zip(*(each.standing_ups() for each in objects[:4]), strict=True)
    ups = np.vstack([stated, list(UP_AXES.values()), *standing])
    costs = np.r_[0, [_OTHER_AXIS] * len(UP_AXES), _OTHER_DIRECTION + np.concatenate(stance_costs)]
    proven, rolls = np.zeros(len(ups), bool), costs > _OTHER_DIRECTION + 1
    # Objects that are never picked up or slid count as one together, and all mostly begin on the same table.
    staying = [not any(rest.leaving for rest in each.rests) for each in objects]
    tables = np.array([each.first_table(ups) for each in objects])
    costs += unevenness(tables - np.median(tables, axis=0)).clip(max=2).mean(0)
    for each, stays in zip(objects, staying, strict=True):
        against, total = each.costs(ups)
        costs += total.min(0) / (sum(staying) if stays else 1) + each.posture_cost(ups) / len(objects)
        proven |= (against[[rest.free for rest in each.rests]] < _UNCONTRADICTED).any(0)
    return Gravity(ups, costs, proven, rolls)


def gravity_fault(objects: Sequence[Resting], stated: Float[np.ndarray, " 3"]) -> Fault | None:
    gravity = weigh_gravity(objects, stated)
    best = int(np.where(gravity.ups @ stated < np.cos(_LEVEL), gravity.costs, np.inf).argmin())
    margin, up = gravity.costs[0] - gravity.costs[best], gravity.ups[best]
    unsupported = _unsupported(objects, stated)
    if not unsupported and margin < _DOUBTFUL:
        angles = np.arccos((gravity.ups @ stated).clip(-1, 1))
        rivalled = (gravity.costs[(angles > _LEVEL) & (angles < _STEEP)] < gravity.costs[0] + _UNSURE).any()
        unsure = "The object would rest and leave as well on a tilted table, so the clip hardly shows which way is up."
        return Fault(unsure, certain=False) if rivalled else None
    angle = np.arccos(max(up @ stated, -1))
    leaving = np.array([each.leaving_costs(up[None])[0, 0] for each in objects])
    # An object that leans a little looks just like one on a tilted table, unless it leaves square to that table.
    square = not gravity.rolls[best] and leaving.min() < _SQUARE
    # And one that is lifted with a side upright looks as if it slid along a wall.
    needed = _CERTAIN * (2 if (leaving == SLIDES).all() else 1)
    certain = bool(margin > needed and gravity.proven[best] and (square or angle > _STEEP))
    rivals = (gravity.ups @ up < _ALIKE) & (gravity.ups @ stated < np.cos(_LEVEL))
    if best <= len(UP_AXES):
        # That it stands along an axis at all would be a coincidence in any other frame.
        rivals[1 + len(UP_AXES) :] = False
    clear = not gravity.rolls[best] and (gravity.costs[rivals] > gravity.costs[best] + _CLEAR).all()
    table = f"a table {np.degrees(angle):.0f} degrees from level, {_MISREAD}"
    named = list(UP_AXES)[best - 1] if best <= len(UP_AXES) else tuple((up.round(3) + 0.0).tolist())
    if certain and clear:
        return Fault(f"The object stands on {table}.", up=named)
    if certain:
        return Fault(f"The object stands on no level table, {_MISREAD}. Give the true --up or --camera-pose.")
    if clear and margin > (_CERTAIN if not gravity.proven[best] else -_CLEAR if angle < _STEEP else _DOUBTFUL):
        return Fault(f"{unsupported} It may be standing on {table}.".strip(), certain=False, up=named)
    unlikely = unsupported or "The object neither rests nor leaves its rest as it would on a level table."
    return Fault(f"{unlikely} Check --up, and that the mesh is the tracked one.", certain=False)


def _unsupported(objects: Sequence[Resting], up: Float[np.ndarray, " 3"]) -> str:
    """Says so if nothing shows the stated world to be level, and is otherwise empty."""
    tilts = [each.tilts(up[None])[:, 0] for each in objects]
    for each, tilt in zip(objects, tilts, strict=True):
        free = np.array([rest.free for rest in each.rests])
        shown = free if free.any() else each.costs(up[None])[0][:, 0] < _UNCONTRADICTED
        if (tilt[shown] < _LEVEL).any():
            return ""
    for index, (each, tilt) in enumerate(zip(objects, tilts, strict=True)):
        if leaning := [angle for angle, rest in zip(tilt, each.rests, strict=True) if rest.free]:
            return (
                f"Object {index} lies untouched {np.degrees(min(leaning)):.0f} degrees from any pose in which it could "
                "stand, so it is taken to lean on something unrecorded."
            )
    return "No object is seen to stand on a table, so up is taken as stated."
