"""Undoing turns that a tracker invents because the object looks the same after them.

A turn is undone only if it leaves the surface where it was, and the fingers show that they did not make it.
"""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float
from scipy.ndimage import median_filter, uniform_filter1d
from scipy.spatial.transform import Rotation

from spider_eig.clips.clip import fingertips
from spider_eig.clips.clock import Times, untracked_poses, usual_step
from spider_eig.clips.mend import runs
from spider_eig.clips.solid import Solid
from spider_eig.poses import locate, pose_errors

PoseSeries = Float[np.ndarray, "frames 7"]
Hands = Sequence[Float[np.ndarray, "frames keypoints 3"]]

_JUMP, _HALF_TURN, _NO_TURN = np.radians([35, 150, 15])
_LEAST_SPIN = np.radians(30)
_TOUCHING, _APART = 0.015, 0.03
# Fingers are still if they move by less than this share of what the turn would have taken them along.
_STILL_SHARE = 0.3
_STILL_SECONDS, _STILL_METRES = 0.3, 0.002


def undo_flips(
    pose: PoseSeries, times: Times, hands: Hands, solid: Solid, label: str, first: int
) -> tuple[PoseSeries, list[str]]:
    """Jumps to another pose of the same surface, such as a can's half turns. Untracked frames are passed over."""
    tracked = np.flatnonzero(~untracked_poses(pose))
    if len(tracked) < 3:
        return pose, []
    rotations = Rotation.from_quat(pose[tracked, 3:], scalar_first=True)
    steps, seconds = (rotations[1:] * rotations[:-1].inv()).as_rotvec(), np.diff(times[tracked]).clip(min=1e-4)
    angles = np.linalg.norm(steps, axis=1)
    # Real turning, however fast, goes on for several frames.
    expected = median_filter(steps / seconds[:, None], size=(7, 1), mode="mirror") * seconds[:, None]
    usual = np.linalg.norm(expected, axis=1)
    expected[usual > _JUMP] = 0
    # A filter or a resampling spreads a flip over a few frames, which show poses that the object was never in.
    blurred = []
    for start, stop in runs(angles > np.maximum(_NO_TURN, 4 * usual)):
        ends, whole = tracked[[start, stop]], steps[start:stop].sum(0)
        if (
            1 < stop - start <= 3
            and np.linalg.norm(whole) > _HALF_TURN
            and not _fingers_turned(hands, ends, locate(pose[ends], solid.centre), whole)
            and solid.nearest_symmetry(rotations[stop].inv() * rotations[start]) is not None
        ):
            blurred.append(tracked[start + 1 : stop])
    if blurred:
        pose = pose.copy()
        pose[np.concatenate(blurred)] = np.nan
        return undo_flips(pose, times, hands, solid, label, first)
    jumps = np.flatnonzero((angles > _HALF_TURN) | ((angles > _JUMP) & (angles > 4 * usual)))
    corrections, flips = [Rotation.identity()], []
    for step in jumps:
        ends = tracked[step : step + 2]
        if _fingers_turned(hands, ends, locate(pose[ends], solid.centre), steps[step]):
            continue
        continued = Rotation.from_rotvec(expected[step]) * rotations[step] * corrections[-1]
        correction = rotations[step + 1].inv() * continued
        symmetry = Rotation.identity() if correction.magnitude() < _NO_TURN else solid.nearest_symmetry(correction)
        if symmetry is not None:
            corrections.append(symmetry)
            flips.append(step + 1)
    if not flips:
        return pose, []
    turns = Rotation.concatenate(corrections)[np.searchsorted(flips, np.arange(len(tracked)), side="right")]
    mended = pose.copy()
    mended[tracked] = turned(pose[tracked], turns, solid)
    where = f"{len(flips)}, the first at frame {first + tracked[flips[0]]}"
    return mended, [f"{label}: undid the tracker's flips of a symmetric shape ({where})"]


def _fingers_turned(hands: Hands, ends: np.ndarray, centres: np.ndarray, turn: np.ndarray) -> bool:
    """Whether the nearest hand's fingertips went any good part of the way round with the object."""
    each = [fingertips(hand[ends]) - centres[:, None] for hand in hands]
    start, end = min(each, key=lambda tips: np.linalg.norm(tips[0], axis=1).mean())
    taken_along = np.linalg.norm(Rotation.from_rotvec(turn).apply(start) - start)
    return bool(np.linalg.norm(end - start) > _STILL_SHARE * taken_along)


def undo_spins(
    pose: PoseSeries, times: Times, hands: Hands, solid: Solid, label: str, first: int
) -> tuple[PoseSeries, list[str]]:
    """Drift about a round object's axis, while still fingers hold it or before any has touched it."""
    notes: list[str] = []
    if pose_errors(pose, pose[0], np.zeros(3))[:, 1].max() < _LEAST_SPIN / 2:
        return pose, notes
    for axis in _slip_axes(pose, hands, solid) if len(solid.round_axes) == 3 else solid.round_axes:
        drift = _drift(pose, times, hands, solid, axis)
        if drift.any():
            pose = turned(pose, Rotation.from_rotvec(-drift[:, None] * axis), solid)
            where = f"up to {np.degrees(np.abs(drift).max()):.0f} degrees, from frame {first + (drift != 0).argmax()}"
            notes.append(f"{label}: undid the tracker's spin of a round shape that no finger turns ({where})")
    return pose, notes


def _seen_from_object(hands: Hands, pose: PoseSeries, solid: Solid) -> list[np.ndarray]:
    rotations = Rotation.from_quat(pose[:, 3:], scalar_first=True).as_matrix()
    return [(hand - pose[:, None, :3]) @ rotations - solid.centre_of_mass for hand in hands]


def _slip_axes(pose: PoseSeries, hands: Hands, solid: Solid) -> list[np.ndarray]:
    """A ball is round about any axis, so take those about which the nearest hand slips on it, the main one first."""
    points = min(_seen_from_object(hands, pose, solid), key=lambda each: np.linalg.norm(each, axis=-1).mean())
    points = points - points.mean(1, keepdims=True)
    # The Kabsch fit of each frame to the next.
    left, _, right = np.linalg.svd(points[1:].swapaxes(1, 2) @ points[:-1])
    left[..., 2] *= np.linalg.det(left @ right)[:, None]
    steps = Rotation.from_matrix(left @ right).as_rotvec()
    return list(np.linalg.eigh(steps.T @ steps)[1].T[::-1])


def _drift(
    pose: PoseSeries, times: Times, hands: Hands, solid: Solid, axis: np.ndarray
) -> Float[np.ndarray, " frames"]:
    """The angle about the axis that the tracker has added by each frame."""
    rotations = Rotation.from_quat(pose[:, 3:], scalar_first=True)
    spin = (rotations[:-1].inv() * rotations[1:]).as_rotvec() @ axis
    if np.ptp(np.r_[0, spin.cumsum()]) < _LEAST_SPIN:
        return np.zeros(len(pose))
    window = max(2, round(_STILL_SECONDS / usual_step(times)))
    points = _seen_from_object(hands, pose, solid)
    gaps = np.array([solid.distance_if_round(axis, fingertips(each)) for each in points])
    near = np.array([solid.distance_if_round(axis, each).min(1) < _APART for each in points])
    invented = np.zeros(len(spin))
    untouched = near.any(0).argmax() if near.any() else 0
    centres = locate(pose, solid.centre_of_mass)
    rim = np.linalg.norm(np.cross(solid.points - solid.centre_of_mass, axis), axis=1).max()
    if (
        np.ptp(centres[: untouched + 1], axis=0).max() < 0.01
        and np.ptp(np.r_[0, spin[:untouched].cumsum()]) > _LEAST_SPIN
    ):
        invented[:untouched] = spin[:untouched]
    for index, each in enumerate(points):
        tips = fingertips(each)
        # Distances within the hand and to the object's middle, which change if fingers work or it rolls under them.
        others = np.concatenate([each[:, :1], tips, np.zeros((len(pose), 1, 3))], 1)
        shape = np.linalg.norm(tips[:, :, None] - others[:, None], axis=-1)
        shape = uniform_filter1d(shape.reshape(len(pose), -1), window, axis=0, mode="nearest")
        holds = ((gaps[index] < _TOUCHING).sum(1) >= 2) & ~np.delete(near, index, 0).any(0)
        across = tips - (tips @ axis)[..., None] * axis
        radii = np.linalg.norm(across, axis=-1).mean(1)
        # About their own middle, so that a hand that only comes closer does not seem to turn.
        across -= across.mean(1, keepdims=True)
        slip = np.arctan2((np.cross(across[1:], across[:-1]) @ axis).sum(1), (across[1:] * across[:-1]).sum((1, 2)))
        sliding = np.abs(uniform_filter1d(np.r_[slip, 0], window)) * radii
        working = np.abs(np.gradient(shape, axis=0)).mean(1)
        for start, stop in runs(holds & (working < np.maximum(_STILL_METRES / window, _STILL_SHARE / 2 * sliding))):
            steps = slice(start, stop - 1)
            slipped, spun = (np.r_[0, angles[steps].cumsum()] for angles in (slip, spin))
            arc = np.ptp(slipped) * radii[start:stop].mean()
            # Something that is pushed along a table rolls under still fingers, by just as far as it travels.
            travel = np.linalg.norm(centres[start:stop] - centres[start], axis=1)
            rolls = np.abs(travel - rim * np.abs(spun)).max() < 0.2 * travel.max()
            # A hand that slides round an object that stays put slips too, but then there is no spin to undo.
            if (
                not rolls
                and min(np.ptp(slipped), np.ptp(spun)) > _LEAST_SPIN
                and np.ptp(spun - slipped) < np.ptp(spun) - _LEAST_SPIN / 2
                and np.ptp(shape[start:stop], axis=0).max() < _STILL_SHARE * arc
            ):
                # What is left is the hand's own turning, less the keypoints' jitter.
                invented[steps] = spin[steps] - uniform_filter1d((spin - slip)[steps], window // 2, mode="reflect")
    return np.r_[0, invented.cumsum()]


def turned(pose: PoseSeries, turns: Rotation, solid: Solid) -> PoseSeries:
    """Each pose, turned in the mesh's frame about the point that all its symmetries leave in place."""
    rotations = Rotation.from_quat(pose[:, 3:], scalar_first=True) * turns
    position = locate(pose, solid.centre_of_mass) - rotations.apply(solid.centre_of_mass)
    return np.hstack([position, rotations.as_quat(scalar_first=True)])
