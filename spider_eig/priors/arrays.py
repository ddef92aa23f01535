"""Clips and plain keypoint arrays as episodes, read a piece at a time."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np
from jaxtyping import Bool, Float
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import SIDES, Side
from spider_eig.clips.clip import fingertips
from spider_eig.errors import InputError
from spider_eig.priors.episode import CHANGE_SECONDS, LONGEST, Episode, in_palm_frame, mirrored

_CARRIED = 0.015


def read_arrays(path: Path, fps: float | None) -> Iterator[Episode]:
    """An .npz with `right_hand` or `left_hand`, or an .npy, whose side is told from how the fingers bend."""
    try:
        if path.suffix.lower() == ".npy":
            with path.open("rb") as stream:
                yield from _episodes(stream, None, fps, None)
            return
        with zipfile.ZipFile(path) as archive, np.load(path, allow_pickle=False) as file:
            sides = [side for side in SIDES if f"{side}_hand" in file]
            if not sides:
                raise InputError(f"it has neither right_hand nor left_hand. It holds: {', '.join(file) or 'nothing'}.")
            fps = checked_rate(float(file["fps"].item())) if "fps" in file else fps
            objects = _object_poses(file["object_pose"]) if "object_pose" in file else None
            for side in sides:
                with archive.open(f"{side}_hand.npy") as member:
                    yield from _episodes(member, side, fps, objects)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, ValueError, TypeError, EOFError) as error:
        raise InputError(f"it is not made of plain arrays, as numpy saves them ({error}).") from error


def checked_rate(fps: float) -> float:
    if not 1 <= fps <= 2000:
        raise InputError(f"the frame rate must be from 1 to 2,000 a second, not {fps}.")
    return fps


def _episodes(stream: IO[bytes], side: Side | None, fps: float | None, objects: np.ndarray | None) -> Iterator[Episode]:
    start = 0
    for keypoints in _pieces(stream):
        side = _checked_side(keypoints, side) if start == 0 or side is None else side
        rows = slice(start, start := start + len(keypoints))
        grasping = None if objects is None or fps is None else _carrying(keypoints, objects[rows], fps)
        yield Episode(mirrored(keypoints) if side == "left" else keypoints, fps, grasping)
    if objects is not None and len(objects) != start:
        raise InputError(f"it has {start} frames of the hand and {len(objects)} of the object.")


def _pieces(stream: IO[bytes]) -> Iterator[Float[np.ndarray, "frames keypoints 3"]]:
    """numpy cannot map an array that is inside an .npz, so its rows are read from the stream."""
    np.lib.format.read_magic(stream)
    shape, column_major, dtype = np.lib.format.read_array_header_1_0(stream)
    if shape[1:] not in ((21, 3), (6, 3)) or dtype.kind not in "fiu":
        raise InputError(f"keypoints must be numbers of shape (frames, 21, 3) or (frames, 6, 3), not {dtype} {shape}.")
    whole = np.frombuffer(stream.read(), dtype).reshape(shape, order="F") if column_major else None
    pieces = -(-shape[0] // LONGEST)
    for piece in range(pieces):
        start, end = (shape[0] * edge // pieces for edge in (piece, piece + 1))
        if whole is None:
            rows = np.frombuffer(stream.read((end - start) * shape[1] * 3 * dtype.itemsize), dtype)
        else:
            rows = whole[start:end]
        yield rows.reshape(end - start, *shape[1:]).astype(float)


def _checked_side(keypoints: Float[np.ndarray, "frames keypoints 3"], stated: Side | None) -> Side | None:
    """The thumb and fingers lie on the palm's side of the hand, which tells a right hand from a left."""
    keypoints = keypoints[Episode(keypoints, None).tracked]
    if not len(keypoints):
        return stated
    tips = fingertips(in_palm_frame(keypoints))
    height = np.median(tips[..., 2].mean(1) / np.linalg.norm(tips, axis=-1).mean(1))
    seen: Side | None = None if keypoints.shape[1] == 6 or abs(height) < 0.05 else "left" if height > 0 else "right"
    if stated is None and seen is None:
        raise InputError("its side cannot be told. Save it as an .npz, under right_hand or left_hand.")
    if stated and seen and stated != seen:
        raise InputError(
            f"its {stated}_hand bends like a {seen} hand. Save it as {seen}_hand, or check that its axes are "
            "right-handed and its keypoints in MediaPipe's order."
        )
    return stated or seen


def _object_poses(poses: np.ndarray) -> Float[np.ndarray, "frames objects 3 4"]:
    if poses.shape[-2:] == (4, 4):
        return poses.reshape(len(poses), -1, 4, 4)[..., :3, :].astype(float)
    poses = poses.reshape(len(poses), -1, 7).astype(float)
    known = np.isfinite(poses).all(-1) & poses[..., 3:].any(-1)
    matrices = np.full((*known.shape, 3, 4), np.nan)
    matrices[known, :, :3] = Rotation.from_quat(poses[known, 3:], scalar_first=True).as_matrix()
    matrices[known, :, 3] = poses[known, :3]
    return matrices


def _carrying(
    keypoints: Float[np.ndarray, "frames keypoints 3"], objects: Float[np.ndarray, "frames objects 3 4"], fps: float
) -> Bool[np.ndarray, " frames"] | None:
    """Frames at which an object has just moved, and the fingertips have gone with it."""
    if len(objects) != len(keypoints):
        return None
    before = np.maximum(np.arange(len(keypoints)) - max(1, round(CHANGE_SECONDS * fps)), 0)
    tips, rotation, position = fingertips(keypoints)[:, None], objects[..., :3], objects[..., None, :, 3]
    stuck = (tips[before] - position[before]) @ rotation[before] @ rotation.swapaxes(-1, -2) + position
    carried, slipped = (np.linalg.norm(stuck - at, axis=-1).mean(-1) for at in (tips[before], tips))
    return ((carried > _CARRIED) & (slipped < carried / 2)).any(1)
