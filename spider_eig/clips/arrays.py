"""The shapes and ranges that a clip's arrays must have."""

import numpy as np
from jaxtyping import Float
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from spider_eig.clips.faults import Fault
from spider_eig.clips.fixes import ClipFixes
from spider_eig.errors import InputError

MAX_FRAMES = 500_000
MAX_SECONDS = 3600
MAX_OBJECTS = 32
FPS_RANGE = (1, 10_000)


def numbers(values: ArrayLike | None, label: str) -> np.ndarray:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"{label} is not a regular array of numbers: {error}") from error
    if array.dtype.kind not in "fiu":
        raise InputError(f"{label} must hold real numbers, not {array.dtype}.")
    return array.astype(float)


def frame_rate(values: ArrayLike | None) -> float:
    fps = numbers(values, "fps").ravel()
    if fps.size != 1 or not FPS_RANGE[0] <= fps[0] <= FPS_RANGE[1]:
        raise InputError(
            f"fps is {np.array2string(fps, threshold=4)}, but must be one number of frames per second, from "
            f"{FPS_RANGE[0]} to {FPS_RANGE[1]}, and not the time between frames. Set it with --fps."
        )
    return float(fps[0])


def keypoint_array(values: ArrayLike, label: str) -> Float[np.ndarray, "frames keypoints 3"]:
    keypoints = numbers(values, label)
    if keypoints.shape[1:] not in ((21, 3), (6, 3)):
        raise InputError(f"{label} has shape {keypoints.shape}, not (frames, 21, 3) or (frames, 6, 3).")
    return keypoints


def pose_array(values: ArrayLike, objects: int, quaternions: str) -> Float[np.ndarray, "frames objects 7"]:
    given = numbers(values, "object_pose")
    poses = from_matrices(given, "object_pose") if given.shape[-2:] == (4, 4) and given.ndim > 2 else given
    if poses.ndim not in (2, 3) or poses.shape[-1] != 7:
        raise InputError(
            f"object_pose has shape {given.shape}, not (frames, 7) or (frames, objects, 7), nor 4 x 4 in place of 7."
        )
    poses = poses if poses.ndim == 3 else poses[:, None]
    if poses.shape[1] != objects:
        raise InputError(f"object_pose, of shape {given.shape}, needs one mesh per object, but there are {objects}.")
    if not 1 <= objects <= MAX_OBJECTS:
        raise InputError(f"There are {objects} objects; a clip has 1 to {MAX_OBJECTS}.")
    return poses[..., [0, 1, 2, 6, 3, 4, 5]] if quaternions == "xyzw" and given.shape[-1] == 7 else poses


def from_matrices(matrices: Float[np.ndarray, "*batch 4 4"], label: str) -> Float[np.ndarray, "*batch 7"]:
    poses = np.full((*matrices.shape[:-2], 7), np.nan)
    tracked = np.isfinite(matrices).all((-2, -1)) & matrices[..., :3, :3].any((-2, -1))
    rigid = matrices[tracked]
    if np.abs(rigid[:, 3, :3]).max(initial=0) > 1e-4:
        raise InputError(f"{label} has a matrix that does not end in the row 0, 0, 0, 1. Is it transposed?")
    turns = rigid[:, :3, :3]
    if np.abs(turns @ turns.swapaxes(1, 2) - np.eye(3)).max(initial=0) > 0.02 or (np.linalg.det(turns) < 0).any():
        raise InputError(
            f"{label} must not scale, shear or reflect. Give rigid poses, and scale a mesh with --mesh-scale."
        )
    if tracked.any():
        poses[tracked] = np.hstack([rigid[:, :3, 3], Rotation.from_matrix(turns).as_quat(scalar_first=True)])
    return poses


def masses(values: ArrayLike, objects: int) -> tuple[float, ...]:
    kilograms = numbers(values, "object_mass").ravel()
    if len(kilograms) != objects or not (np.isfinite(kilograms) & (kilograms > 0)).all():
        raise InputError(
            f"object_mass is {np.array2string(kilograms, threshold=8)}, but needs one positive number of kilograms "
            f"for each of {objects} objects. Set it with --mass, or leave it out to have it estimated."
        )
    return tuple(kilograms.tolist())


def kept_frames(lengths: dict[str, int], fps: float | None, fixes: ClipFixes) -> slice:
    """The frames that the clip will have, given each array's length. `fps` is None for a clip with timestamps."""
    frames = min(lengths.values())
    if frames != max(lengths.values()) and not fixes.trim:
        counts = ", ".join(f"{label} has {length}" for label, length in lengths.items())
        cause = f"The arrays have different numbers of frames: {counts}. Unless they start together at the same rate"
        raise Fault(f"{cause}, resample them to one clock first.", judgement=False, trim=True)
    start, stop = fixes.frames or (0, frames)
    if not 0 <= start <= stop <= frames:
        raise InputError(f"--frames {start} {stop} is not within the clip's 0 to {frames}.")
    if stop - start < 2:
        raise InputError(f"A clip needs at least 2 frames, and this has {stop - start}.")
    if stop - start > MAX_FRAMES or (fps and stop - start > MAX_SECONDS * fps + 1):
        raise InputError(
            f"The clip has {stop - start:,} frames{f' at {fps:g} Hz' if fps else ''}, and the limits are "
            f"{MAX_FRAMES:,} frames and {MAX_SECONDS:,} s. Choose a part with --frames START STOP."
        )
    return slice(start, stop)
