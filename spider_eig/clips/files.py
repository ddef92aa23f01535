"""Clip files: finding, reading and writing them."""

import hashlib
import io
import os
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from spider_eig.clips.build import make_clip
from spider_eig.clips.clip import Clip
from spider_eig.clips.fixes import ClipFixes
from spider_eig.clips.scripted.script import read_script
from spider_eig.clips.scripted.tasks import cached_path, task_names
from spider_eig.errors import InputError
from spider_eig.paths import TASKS

FORMAT_VERSION = 1
MAX_CLIP_BYTES = 1_000_000_000
_REQUIRED = ("fps", "object_pose", "object_mesh")
_ARRAYS = (*_REQUIRED, "right_hand", "left_hand", "object_mass")
_TEXTS = ("object_mesh", "description")


def find_clips(sources: Sequence[str]) -> list[str]:
    """Expand clip files, task names, folders and .txt lists into task names and absolute paths, each once.

    No sources means every built-in task.
    """
    found = [clip for source in sources for clip in _expand(str(source))] if sources else task_names()
    return list(dict.fromkeys(found))


def _expand(source: str) -> list[str]:
    path = Path(source)
    if source in task_names():
        return [source]
    if not path.exists():
        raise _not_found(source)
    if path.is_dir():
        # Hidden files include the "._name.npz" that macOS leaves on shared drives.
        clips = sorted(str(file.resolve()) for file in path.rglob("[!.]*.npz") if file.name != "trajectory.npz")
    elif path.suffix.lower() == ".txt":
        clips = [line if line in task_names() else str((path.parent / line).resolve()) for line in _lines(path)]
    else:
        clips = [str(path.resolve())]
    if not clips:
        raise InputError(f"{source} holds no clips.")
    return clips


def _lines(path: Path) -> list[str]:
    try:
        lines = [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines()]
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: {error}") from error
    return [line.replace("\\", "/") for line in lines if line and not line.startswith("#")]


def _not_found(source: str | Path) -> InputError:
    return InputError(f"There is no clip file {source}, and the built-in tasks are: {', '.join(task_names())}.")


def clip_file(source: str | Path) -> Path:
    """The file behind a clip's path or a built-in task's name. A task's is generated on first use."""
    name = str(source)
    if name not in task_names():
        if not Path(source).is_file():
            raise _not_found(source)
        return Path(source)
    path = cached_path(name)
    if not path.exists():
        from spider_eig.clips.scripted.motion import perform  # SciPy's optimizer is slow to import.

        save_clip(perform(read_script(TASKS / f"{name}.toml"), name), path, overwrite=True)
    return path


def load_clip(source: str | Path, fixes: ClipFixes | None = None) -> Clip:
    """Read a clip file or generate a built-in task, mend it, and refuse it if it is unsound."""
    path = clip_file(source)
    try:
        arrays = _read_arrays(path)
        arrays["object_mesh"] = [path.parent / name.replace("\\", "/") for name in arrays["object_mesh"]]
        return make_clip(**arrays, name=path.stem, fixes=fixes or ClipFixes())
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def _read_arrays(path: Path) -> dict[str, Any]:
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= MAX_CLIP_BYTES:
            with np.load(path, allow_pickle=False) as file:
                keys = file.files
                arrays = {key: file[key] for key in _ARRAYS if key in keys}
                texts = {key: file[key].astype(str).ravel().tolist() for key in _TEXTS if key in keys}
                version = int(file.get("format_version", FORMAT_VERSION))
    except (zipfile.BadZipFile, zlib.error, ValueError, TypeError, EOFError) as error:
        raise InputError(f"not an .npz of plain arrays, as numpy.savez writes ({error}).") from error
    if size > MAX_CLIP_BYTES:
        raise InputError(f"its arrays take {size / 1e9:.1f} GB; the limit is {MAX_CLIP_BYTES / 1e9:g} GB.")
    if version > FORMAT_VERSION:
        raise InputError(f"it has format version {version}, and this spider-eig reads {FORMAT_VERSION}. Upgrade it.")
    if missing := [key for key in _REQUIRED if key not in keys]:
        raise InputError(f"it lacks {', '.join(missing)}. It holds: {', '.join(keys) or 'nothing'}.")
    return arrays | {"object_mesh": texts["object_mesh"], "description": " ".join(texts.get("description", []))}


def save_clip(clip: Clip, path: str | Path, overwrite: bool = False) -> None:
    """Write a clip file, with its meshes in a `meshes` folder beside it."""
    path = Path(path)
    if path.suffix != ".npz":
        raise InputError(f"A clip file's name ends in .npz, unlike {path}.")
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists already. Choose another name, or pass --overwrite.")
    mesh_names = []
    for mesh in clip.meshes:
        content = mesh.export(file_type="ply")
        # Named by content, so that clips share a mesh and never replace a different one.
        mesh_names.append(f"meshes/{hashlib.sha256(content).hexdigest()[:16]}.ply")
        _write(path.parent / mesh_names[-1], content)
    arrays: dict[str, Any] = {f"{side}_hand": keypoints for side, keypoints in clip.hands.items()}
    if clip.masses is not None:
        arrays["object_mass"] = clip.masses
    buffer = io.BytesIO()
    np.savez(
        buffer,
        format_version=FORMAT_VERSION,
        fps=clip.fps,
        object_pose=clip.object_pose,
        object_mesh=mesh_names,
        description=clip.description,
        **arrays,
    )
    _write(path, buffer.getvalue())


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    partial.write_bytes(content)
    partial.replace(path)
