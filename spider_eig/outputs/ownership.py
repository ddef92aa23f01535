"""Telling a file that a command wrote from a user's own, which no option may replace."""

import json
import mmap
import os
import re
from pathlib import Path

from PIL import Image

MARK = "Exported by spider-eig"
"""Written into the formats whose content would not tell who wrote them."""
DPI = 90
SUMMARY_WIDTH, SUMMARY_DPI = 11, 100


def is_foreign(path: Path, signature: bytes) -> bool:
    """Whether something lies at the path that does not begin as the pattern, which our own files do."""
    if not path.is_file():
        return os.path.lexists(path)
    if not path.stat().st_size:
        return False  # Nothing is lost.
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return not re.match(signature, content, re.DOTALL)


def is_own_picture(path: Path, inches_wide: float, dpi: int = DPI) -> bool:
    """Ours are Matplotlib's PNGs, each kind of one fixed width."""
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            return picture.width == inches_wide * dpi and picture.info.get("Software", "").startswith("Matplotlib")
    except (OSError, Image.DecompressionBombError):
        return False


def is_own_json(path: Path, key: str) -> bool:
    """Ours have a format version, and each kind a key that tells it from the others."""
    try:
        return {"format_version", key} <= set(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError):
        return False
