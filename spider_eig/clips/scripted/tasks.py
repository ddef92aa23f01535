"""The built-in tasks, as cached clip files."""

import hashlib
from pathlib import Path

from spider_eig.paths import TASKS, cache_folder


def task_names() -> list[str]:
    return sorted(path.stem for path in TASKS.glob("*.toml"))


def cached_path(name: str) -> Path:
    """Where the task's clip file belongs. Editing the task or the generator moves it."""
    here = Path(__file__).parent
    sources = [TASKS / f"{name}.toml", here.parent / "skeleton.py", *sorted(here.glob("*.py"))]
    key = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]
    return cache_folder("tasks") / key / f"{name}.npz"
