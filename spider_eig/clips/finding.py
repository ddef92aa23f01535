"""From what a user names, such as a folder, a list or a suite, to single clips."""

from collections.abc import Sequence
from pathlib import Path

from spider_eig.clips.archives import npz_sizes
from spider_eig.clips.files import IMPORT_ADVICE, no_such_clip
from spider_eig.clips.importers.suite import cached_suite
from spider_eig.clips.scripted.tasks import task_names
from spider_eig.errors import InputError


def find_clips(sources: Sequence[str]) -> list[str]:
    """Expand clip files, task names, folders and .txt lists into task names and absolute paths, each once.

    No sources means every built-in task. `oakink2:SOURCE` means the paper's ten tasks, imported from there.
    """
    found = [clip for source in sources for clip in _expand(str(source))] if sources else task_names()
    return list(dict.fromkeys(found))


def _expand(source: str) -> list[str]:
    path = Path(source)
    if source in task_names():
        return [source]
    if source.startswith("oakink2:"):
        return [str(clip) for clip in cached_suite(source.removeprefix("oakink2:"))]
    if not path.exists():
        raise no_such_clip(source)
    if path.is_dir():
        # Hidden files include the "._name.npz" that macOS leaves on shared drives.
        clips = sorted(_located(file) for file in path.rglob("[!.]*.npz") if not is_result_file(file))
    elif path.suffix.lower() == ".txt":
        clips = [line if line in task_names() else _located(path.parent / line) for line in _lines(path)]
    else:
        clips = [_located(path)]
    if not clips:
        raise InputError(f"{source} holds no clips. A clip is an .npz file. {IMPORT_ADVICE}")
    return clips


def _located(path: Path) -> str:
    """Absolute, and past any link, unless that leads to a nameless blob, as in a Hugging Face cache."""
    return str(path.resolve() if path.resolve().suffix == path.suffix else path.parent.resolve() / path.name)


def is_result_file(path: Path) -> bool:
    """Whether this is a result's trajectory, whole or damaged, and not a clip of the same name."""
    if path.name != "trajectory.npz" or "object_mesh" in (keys := npz_sizes(path)):
        return False
    return "ctrl" in keys or path.with_name("scene.xml").exists()


def _lines(path: Path) -> list[str]:
    try:
        lines = [line.strip().strip('"') for line in path.read_text(encoding="utf-8-sig").splitlines()]
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: {error}") from error
    return [line.replace("\\", "/") for line in lines if line and not line.startswith("#")]
