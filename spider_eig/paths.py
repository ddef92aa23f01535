"""Where built-in data and the cache live."""

import os
from pathlib import Path

from platformdirs import user_cache_path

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
