"""Telling a file that a command wrote from a user's own, which no option may replace."""

import mmap
import os
import re
from pathlib import Path

MARK = "Exported by spider-eig"
"""Written into the formats whose content would not tell who wrote them."""


def is_foreign(path: Path, signature: bytes) -> bool:
    """Whether something lies at the path that does not begin as the pattern, which our own files do."""
    if not path.is_file():
        return os.path.lexists(path)
    if not path.stat().st_size:
        return False  # Nothing is lost.
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return not re.match(signature, content, re.DOTALL)
