"""Where built-in data and the cache live, and how a file is written safely."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_cache_path

from spider_eig.errors import InputError

_PACKAGE = Path(__file__).parent
# A wheel carries the data inside the package; a checkout keeps it at the top level.
_DATA = _PACKAGE if (_PACKAGE / "robots").is_dir() else _PACKAGE.parent
ROBOTS = _DATA / "robots"
TASKS = _DATA / "tasks"


def cache_folder(kind: str) -> Path:
    """A folder for things that can be recomputed. SPIDER_EIG_CACHE moves it."""
    folder = Path(os.environ.get("SPIDER_EIG_CACHE") or user_cache_path("spider-eig")) / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def spare_inputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse to write over a file that is being read, by whatever link or spelling it is named."""
    read = {(status.st_dev, status.st_ino) for status in (path.stat() for path in inputs if path.exists())}
    for path in outputs:
        if path.exists() and ((status := path.stat()).st_dev, status.st_ino) in read:
            raise InputError(f"Writing {path} would replace this command's own input. Choose another --out.")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the path's place only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
