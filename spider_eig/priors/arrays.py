"""Clips and plain keypoint arrays as episodes, read a piece at a time."""

import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

import numpy as np
from jaxtyping import Bool, Float
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import SIDES, Side
from spider_eig.clips.arrays import frame_rate, pose_array
from spider_eig.clips.clip import Clip, fingertips
from spider_eig.clips.conventions import OTHER_SIDE, reorder
from spider_eig.clips.fixes import METRES_PER_UNIT, ClipFixes
from spider_eig.clips.hand_checks import hand_fault, hand_span
from spider_eig.clips.skeleton import REST_BONES, keypoints_from_bones
from spider_eig.errors import InputError
from spider_eig.hands.palm import in_palm_frame
from spider_eig.priors.episode import CHANGE_SECONDS, LONGEST, Episode, Source, mirrored

_CARRIED = 0.015


def read_arrays(source: Source) -> Iterator[Episode]:
    """An .npz with `right_hand` or `left_hand`, or an .npy, whose side is told from its shape."""
    try:
        if source.path.suffix.lower() == ".npy":
            with source.path.open("rb") as stream:
                yield from _episodes(stream, None, source, None)
            return
        with zipfile.ZipFile(source.path) as archive, np.load(source.path, allow_pickle=False) as file:
            sides = [side for side in SIDES if f"{side}_hand" in file]
            if not sides:
                raise InputError(f"it has neither right_hand nor left_hand. It holds: {', '.join(file) or 'nothing'}.")
            source = replace(source, fps=frame_rate(file["fps"])) if "fps" in file else source
            objects = _object_poses(file["object_pose"]) if "object_pose" in file else None
            for side in sides:
                with archive.open(f"{side}_hand.npy") as member:
                    yield from _episodes(member, OTHER_SIDE[side] if source.swap_hands else side, source, objects)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, ValueError, TypeError, EOFError) as error:
        raise InputError(f"it is not made of plain arrays, as numpy saves them ({error}).") from error


def _episodes(stream: IO[bytes], side: Side | None, source: Source, objects: np.ndarray | None) -> Iterator[Episode]:
    start, checked = 0, False
    for piece in _pieces(stream):
        episode = Episode(METRES_PER_UNIT[source.units] * reorder(piece, source.keypoints), source.fps)
        if not checked and episode.tracked.any():
            side, checked = _checked_side(episode.keypoints[episode.tracked], side, source), True
        if objects is not None:
            grasping = _carrying(episode.keypoints, objects[start : start + len(piece)], source)
            episode = replace(episode, grasping=grasping)
        start += len(piece)
        yield replace(episode, keypoints=mirrored(episode.keypoints)) if side == "left" else episode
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


def _checked_side(keypoints: Float[np.ndarray, "frames keypoints 3"], stated: Side | None, source: Source) -> Side:
    """Check order and side as for a clip. A sound mean posture will do too: jitter is the filter's to drop."""
    keypoints = keypoints * hand_span(keypoints_from_bones(REST_BONES)[None]) / max(hand_span(keypoints), 1e-9)
    fixes = ClipFixes(keypoints=source.keypoints, swap_hands=source.swap_hands)

    def fault(points: np.ndarray, side: Side) -> InputError | None:
        return hand_fault(Clip("", 1, {side: points}, np.empty((len(points), 0, 7)), ()), fixes)

    for points in (keypoints, in_palm_frame(keypoints).mean(0, keepdims=True)):
        fitting = [side for side in SIDES if stated in (side, None) and not fault(points, side)]
        if len(fitting) == 1:
            return fitting[0]
    unclear = "its side cannot be told. Save it as an .npz, under right_hand or left_hand."
    raise fault(keypoints, stated or "right") or InputError(unclear)


def _object_poses(given: np.ndarray) -> Float[np.ndarray, "frames objects 3 4"]:
    poses = pose_array(given, given[:1].size // (16 if given.shape[-2:] == (4, 4) else 7), "wxyz")
    known = np.isfinite(poses).all(-1) & poses[..., 3:].any(-1)
    matrices = np.full((*known.shape, 3, 4), np.nan)
    matrices[known, :, :3] = Rotation.from_quat(poses[known, 3:], scalar_first=True).as_matrix()
    matrices[known, :, 3] = poses[known, :3]
    return matrices


def _carrying(
    keypoints: Float[np.ndarray, "frames keypoints 3"], objects: Float[np.ndarray, "frames objects 3 4"], source: Source
) -> Bool[np.ndarray, " frames"] | None:
    """Frames at which an object has just moved, and the fingertips have gone with it."""
    if source.fps is None or len(objects) != len(keypoints):
        return None
    before = np.maximum(np.arange(len(keypoints)) - max(1, round(CHANGE_SECONDS * source.fps)), 0)
    tips, rotation, position = fingertips(keypoints)[:, None], objects[..., :3], objects[..., None, :, 3]
    position = METRES_PER_UNIT[source.units] * position
    stuck = (tips[before] - position[before]) @ rotation[before] @ rotation.swapaxes(-1, -2) + position
    carried, slipped = (np.linalg.norm(stuck - at, axis=-1).mean(-1) for at in (tips[before], tips))
    return ((carried > _CARRIED) & (slipped < carried / 2)).any(1)
