"""Which joints follow which motor, and how far each may travel."""

from dataclasses import dataclass, replace

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.errors import InputError
from spider_eig.hands.importing.couplings import Coupling, held_joints, stated_couplings
from spider_eig.hands.importing.description import Description
from spider_eig.hands.importing.manifest import Manifest, look_up

_ASSUMED_RANGE = (-np.pi / 2, np.pi / 2)
# A range narrower than this, in radians or for a slide in metres, is a maker's way of locking a joint.
_LOCKED_HINGE, _LOCKED_SLIDE = 0.025, 0.0005


@dataclass(frozen=True)
class Transmission:
    """Keyed by the description's joint ids."""

    couplings: dict[int, Coupling]
    """Each follower's tie to a motor."""
    ranges: dict[int, Float[np.ndarray, "2"]]
    """The maker's limits of every joint."""
    travel: dict[int, Float[np.ndarray, "2"]]
    """Each motor's range, narrowed so that its followers stay within theirs."""
    locked: dict[int, float]
    """The angle of each joint that cannot move. It is neither a motor nor a follower."""


def find_transmission(source: Description, joints: list[int], manifest: Manifest, notes: list[str]) -> Transmission:
    model = source.model
    stated, overrides = _stated_ranges(source, joints, manifest), _overrides(model, joints, manifest)
    locked = {joint: angle for joint, angle in held_joints(model).items() if joint in joints and joint not in overrides}
    for joint, span in stated.items():
        slides = model.jnt_type[joint] == mujoco.mjtJoint.mjJNT_SLIDE.value
        if np.ptp(span) < (_LOCKED_SLIDE if slides else _LOCKED_HINGE):
            locked.setdefault(joint, span.mean())
    stated = {joint: span for joint, span in stated.items() if joint not in locked}
    ranges = {joint: stated.get(joint, np.array(_ASSUMED_RANGE)) for joint in joints}
    ties = stated_couplings(model, ranges, {*overrides, *locked}, notes)
    for follower, tie in ties.items():
        mended, spans = replace(tie, ratio=-tie.ratio), (ranges[tie.leader], ranges[follower])
        if _share_reached(tie, *spans) < 0.05 and _share_reached(mended, *spans) > 0.8:
            ties[follower] = mended
            notes.append(
                f"{model.joint(follower).name} follows with {mended.ratio:g}: its limits rule out the other sign."
            )
    ties |= {follower: tie for follower, tie in overrides.items() if tie is not None and follower not in locked}
    couplings = {follower: _tie_to_motor(model, ties, follower) for follower in ties}
    locked |= {
        follower: tie.offset + tie.ratio * locked[tie.leader]
        for follower, tie in couplings.items()
        if tie.leader in locked
    }
    couplings = {follower: tie for follower, tie in couplings.items() if follower not in locked}
    travel = {joint: ranges[joint] for joint in joints if joint not in couplings and joint not in locked}
    if not travel:
        raise InputError("Every joint of the hand is locked by its limits. Give their `ranges` in a manifest.")
    if locked:
        names = ", ".join(model.joint(joint).name for joint in sorted(locked))
        notes.append(f"Locked, and so fixed with no motor: {names}; `ranges` or `couplings` frees a joint.")
    ranges |= {joint: np.full(2, angle) for joint, angle in locked.items()}
    for follower, tie in couplings.items():
        if follower not in stated:
            ranges[follower] = np.sort(tie.follow(ranges[tie.leader]))
        travel[tie.leader] = np.clip(travel[tie.leader], *np.sort((ranges[follower] - tie.offset) / tie.ratio))
        if np.ptp(travel[tie.leader]) < 1e-6:
            raise InputError(
                f"{model.joint(follower).name} cannot follow {model.joint(tie.leader).name} within its limits. "
                "Correct it under `couplings` or `ranges` in a manifest."
            )
    if unlimited := [model.joint(joint).name for joint in travel if joint not in stated]:
        notes.append(f"No range for {', '.join(unlimited)}: assumed 90 degrees each way; `ranges` corrects that.")
    return Transmission(couplings, ranges, travel, locked)


def _stated_ranges(source: Description, joints: list[int], manifest: Manifest) -> dict[int, np.ndarray]:
    model = source.model
    names = {joint: model.joint(joint).name for joint in joints}
    followers = set(model.eq_obj1id[model.eq_type == mujoco.mjtEq.mjEQ_JOINT.value].tolist())
    # CAD exporters write 0 to 0 where nobody filled the limits in: on most joints, or on those that mimic another.
    blank = {joint for joint, name in names.items() if source.pinned.get(name) == 0}
    if len(blank - followers) <= len(set(joints) - followers) / 2:
        blank &= followers
    stated = {}
    for joint, name in names.items():
        if (given := look_up(manifest.ranges, name)) is not None:
            stated[joint] = np.array(given, float)
        elif model.jnt_limited[joint]:
            stated[joint] = model.jnt_range[joint].copy()
        elif name in source.pinned and joint not in blank:
            stated[joint] = np.full(2, source.pinned[name])
    return stated


def _overrides(model: mujoco.MjModel, joints: list[int], manifest: Manifest) -> dict[int, Coupling | None]:
    """The manifest's couplings in this hand; None for a joint that it frees."""
    ids = {model.joint(joint).name: joint for joint in joints}
    entries = {name: entry for name, entry in manifest.couplings.items() if name in ids}
    for name, entry in entries.items():
        if entry and entry[0] not in ids:
            raise InputError(f"The manifest has {name} follow {entry[0]}, which is not a joint of the same hand.")
    return {ids[name]: Coupling(ids[entry[0]], *entry[1:]) if entry else None for name, entry in entries.items()}


def _share_reached(tie: Coupling, leader_range: np.ndarray, own_range: np.ndarray) -> float:
    """How much of the leader's travel keeps the follower within its limits."""
    reached = tie.follow(leader_range)
    return float(np.ptp(np.clip(reached, *own_range)) / np.ptp(reached))


def _tie_to_motor(model: mujoco.MjModel, ties: dict[int, Coupling], follower: int) -> Coupling:
    tie = ties[follower]
    for _ in ties:
        if (further := ties.get(tie.leader)) is None:
            return tie
        tie = Coupling(further.leader, tie.ratio * further.ratio, tie.offset + tie.ratio * further.offset)
    raise InputError(f"The joints that {model.joint(follower).name} follows form a ring, with no motor in it.")
