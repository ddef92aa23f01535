"""Which joints follow which motor, and how far each may travel."""

from dataclasses import dataclass, replace

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.errors import InputError
from spider_eig.hands.importing.couplings import Coupling, stated_couplings
from spider_eig.hands.importing.manifest import Manifest, look_up

_ASSUMED_RANGE = (-np.pi / 2, np.pi / 2)


@dataclass(frozen=True)
class Transmission:
    """Keyed by the description's joint ids."""

    couplings: dict[int, Coupling]
    """Each follower's tie to a motor."""
    ranges: dict[int, Float[np.ndarray, "2"]]
    """The maker's limits of every joint."""
    travel: dict[int, Float[np.ndarray, "2"]]
    """Each motor's range, narrowed so that its followers stay within theirs."""


def find_transmission(model: mujoco.MjModel, joints: list[int], manifest: Manifest, notes: list[str]) -> Transmission:
    stated = {joint: span for joint in joints if (span := _stated_range(model, joint, manifest)) is not None}
    ranges = {joint: stated.get(joint, np.array(_ASSUMED_RANGE)) for joint in joints}
    overrides = _overrides(model, joints, manifest)
    ties = stated_couplings(model, ranges, set(overrides), notes)
    for follower, tie in ties.items():
        mended, spans = replace(tie, ratio=-tie.ratio), (ranges[tie.leader], ranges[follower])
        if _share_reached(tie, *spans) < 0.05 and _share_reached(mended, *spans) > 0.8:
            ties[follower] = mended
            notes.append(
                f"{model.joint(follower).name} follows with {mended.ratio:g}: its limits rule out the other sign."
            )
    ties |= {follower: tie for follower, tie in overrides.items() if tie is not None}
    couplings = {follower: _tie_to_motor(model, ties, follower) for follower in ties}
    travel = {joint: ranges[joint] for joint in joints if joint not in couplings}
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
    return Transmission(couplings, ranges, travel)


def _stated_range(model: mujoco.MjModel, joint: int, manifest: Manifest) -> np.ndarray | None:
    if (given := look_up(manifest.ranges, model.joint(joint).name)) is not None:
        return np.array(given, float)
    return model.jnt_range[joint].copy() if model.jnt_limited[joint] else None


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
