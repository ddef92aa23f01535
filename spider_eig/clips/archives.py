"""Reading .npz files without running anything in them."""

import os
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spider_eig.errors import InputError

MAX_CLIP_BYTES = 1_000_000_000
DAMAGE = (zipfile.BadZipFile, zlib.error, ValueError, EOFError, MemoryError, NotImplementedError, RuntimeError)


def npz_sizes(path: Path) -> dict[str, int]:
    """The bytes under each key. Empty for a file of another kind."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {member.filename.removesuffix(".npy"): member.file_size for member in archive.infolist()}
    except (*DAMAGE, OSError):
        return {}


def read_npz(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> dict[str, np.ndarray]:
    """The named arrays of an .npz. Others are not opened, so they may be anything."""
    sizes = npz_sizes(path)
    wanted = [key for key in (*required, *optional) if key in sizes]
    if (size := sum(sizes[key] for key in wanted)) > MAX_CLIP_BYTES:
        raise InputError(f"Its arrays take {size / 1e9:.1f} GB, and the limit is {MAX_CLIP_BYTES / 1e9:g} GB.")
    arrays, key = {}, None
    try:
        with path.open("rb") as stream, np.lib.npyio.NpzFile(stream, allow_pickle=False) as file:
            for key in wanted:
                arrays[key] = np.asarray(file[key])
    except DAMAGE as error:
        if "allow_pickle" in str(error):
            raise InputError(
                f"{key} holds a Python object, such as a Path, None or a ragged list, and only plain arrays are read. "
                "Save a path as str(path), and leave out a key whose value is None."
            ) from error
        raise InputError(f"This is damaged, or not an .npz as numpy.savez writes ({error}).") from error
    if missing := [key for key in required if key not in arrays]:
        raise InputError(f"It lacks {', '.join(missing)}. It holds: {', '.join(sizes) or 'nothing'}.")
    return arrays


def texts(array: np.ndarray | None) -> list[str]:
    items = () if array is None else array.ravel()
    return [os.fsdecode(item) if isinstance(item, bytes) else str(item) for item in items]
