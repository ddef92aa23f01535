"""Telling a file that a command wrote from a user's own, which no option may replace."""

import mmap
import os
import re
from pathlib import Path


def is_foreign(path: Path, signature: bytes) -> bool:
    """Whether something lies at the path in which the pattern, a mark of our own files, is not found."""
    if not (path.is_file() and path.stat().st_size):
        return os.path.lexists(path)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return not re.match(signature, content, re.DOTALL)
