"""Carrying a user's own keys from a clip file to its fixed copy."""

import io
import zipfile
from pathlib import Path

import numpy as np

from spider_eig.clips.archives import DAMAGE, read_npz
from spider_eig.clips.clip import Clip
from spider_eig.clips.files import KEYS
from spider_eig.clips.fixes import ClipFixes
from spider_eig.errors import InputError


def other_keys(clip: Clip, fixes: ClipFixes) -> dict[str, bytes]:
    """The members of a loaded clip's file that `save_clip` does not write, cut to the clip's frames."""
    path, rows = clip.files[0], clip.source_frames
    assert rows is not None
    recorded = read_npz(path, ["object_pose"], ["right_hand", "left_hand", "timestamps"])
    lengths = {len(array) for array in recorded.values() if array.ndim}
    unchanged = all(np.array_equal(rows, np.arange(length)) for length in lengths)
    try:
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist() if name.removesuffix(".npy") not in KEYS}
            if "timestamps" in recorded and fixes.fps is not None:
                # Under their own name they would overrule the rate that was asked for.
                members["recorded_timestamps.npy"] = archive.read("timestamps.npy")
        if not unchanged:
            members = {name: _at_frames(path, name, content, rows, lengths) for name, content in members.items()}
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError(f"{path}: its other keys are damaged, so they cannot be copied ({error}).") from error
    if "timestamps" in recorded and fixes.fps is None:
        members["timestamps.npy"] = _encode(float(recorded["timestamps"].ravel()[rows[0]]) + clip.times)
    return members


def _at_frames(path: Path, name: str, content: bytes, rows: np.ndarray, lengths: set[int]) -> bytes:
    if not name.endswith(".npy"):
        return content
    stream = io.BytesIO(content)
    old = np.lib.format.read_magic(stream) == (1, 0)
    shape, _, dtype = (np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0)(stream)
    if shape and shape[0] in lengths and not dtype.hasobject:
        return _encode(np.load(io.BytesIO(content))[rows])
    # Differences between frames have one row fewer.
    if lengths & {*shape, *(length + 1 for length in shape[:1])}:
        raise InputError(
            f"{path}: {name.removesuffix('.npy')}, of shape {shape}, seems to follow the frames, but cannot be cut "
            "with them. Store it as a plain array with one row a frame, or remove it."
        )
    return content


def _encode(array: np.ndarray) -> bytes:
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()
