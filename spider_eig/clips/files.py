"""Clip files: finding, reading and writing them."""

import hashlib
import io
import os
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from trimesh.exchange.ply import export_ply

from spider_eig.clips.build import make_clip
from spider_eig.clips.clip import Clip
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.clips.scripted.script import read_script
from spider_eig.clips.scripted.tasks import cached_path, task_names
from spider_eig.errors import InputError
from spider_eig.paths import TASKS, replacing

FORMAT_VERSION = 1
MAX_CLIP_BYTES = 1_000_000_000
_REQUIRED = ("object_pose", "object_mesh")
_OPTIONAL = ("fps", "timestamps", "right_hand", "left_hand", "object_mass", "description", "trusted")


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
        from spider_eig.clips.importers.suite import cached_suite  # It writes its clips through this module.

        return [str(clip) for clip in cached_suite(source.removeprefix("oakink2:"))]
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
        lines = [line.strip().strip('"') for line in path.read_text(encoding="utf-8-sig").splitlines()]
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: {error}") from error
    return [line.replace("\\", "/") for line in lines if line and not line.startswith("#")]


def _not_found(source: str | Path) -> InputError:
    return InputError(f"There is no clip file or built-in task {source}. The tasks are: {', '.join(task_names())}.")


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


def load_clip(source: str | Path, fixes: ClipFixes = NO_FIXES) -> Clip:
    """Read a clip file or generate a built-in task, mend it, and refuse it if it is unsound."""
    path = clip_file(source)
    try:
        arrays = _read_fields(path)
        fixes = replace(fixes, trust=arrays.pop("trusted") or fixes.trust)
        clip = make_clip(**arrays, name=path.stem, fixes=fixes)
        return replace(clip, files=(path.absolute(), *clip.files))
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def read_npz(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> dict[str, np.ndarray]:
    """The named arrays of an .npz. Others are not opened, so they may be anything."""
    try:
        with zipfile.ZipFile(path) as archive:
            sizes = {member.filename.removesuffix(".npy"): member.file_size for member in archive.infolist()}
        wanted = [key for key in (*required, *optional) if key in sizes]
        size = sum(sizes[key] for key in wanted)
        with np.load(path, allow_pickle=False) as file:
            arrays = {key: np.asarray(file[key]) for key in wanted if size <= MAX_CLIP_BYTES}
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, MemoryError) as error:
        raise InputError(f"This is not an .npz of plain arrays, as numpy.savez writes ({error}).") from error
    if size > MAX_CLIP_BYTES:
        raise InputError(f"Its arrays take {size / 1e9:.1f} GB, and the limit is {MAX_CLIP_BYTES / 1e9:g} GB.")
    if missing := [key for key in required if key not in arrays]:
        raise InputError(f"It lacks {', '.join(missing)}. It holds: {', '.join(sizes) or 'nothing'}.")
    return arrays


def _read_fields(path: Path) -> dict[str, Any]:
    """The arguments of make_clip that the file holds, and whether it is trusted."""
    version = read_npz(path, (), ["format_version"]).get("format_version", FORMAT_VERSION)
    if not np.array_equal(version, FORMAT_VERSION):
        raise InputError(f"It has format version {version}, and this spider-eig reads {FORMAT_VERSION}. Upgrade it.")
    arrays = read_npz(path, _REQUIRED, _OPTIONAL)
    texts = {key: _texts(arrays.get(key, np.array([]))) for key in ("object_mesh", "description")}
    return arrays | {
        "object_mesh": [path.parent / name.replace("\\", "/") for name in texts["object_mesh"]],
        "description": " ".join(texts["description"]),
        "trusted": np.array_equal(arrays.get("trusted", False), True),
    }


def _texts(array: np.ndarray) -> list[str]:
    return [os.fsdecode(item) if isinstance(item, bytes) else str(item) for item in array.ravel()]


def save_clip(clip: Clip, path: str | Path, overwrite: bool = False) -> None:
    """Write a clip file, with its meshes in a `meshes` folder beside it."""
    path = Path(path)
    if path.suffix != ".npz":
        raise InputError(f"A clip file's name ends in .npz, unlike {path}.")
    meshes = [export_ply(mesh) for mesh in clip.meshes]
    # Named by content, so that clips share a mesh and never replace a different one.
    mesh_names = [f"meshes/{hashlib.sha256(mesh).hexdigest()[:16]}.ply" for mesh in meshes]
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
        trusted=clip.trusted,
        **arrays,
    )
    if path.exists() and not overwrite and path.read_bytes() != buffer.getvalue():
        raise InputError(f"{path} exists already, and differs. Write elsewhere, or pass --overwrite.")
    for name, mesh in zip(mesh_names, meshes, strict=True):
        _write(path.parent / name, mesh)
    _write(path, buffer.getvalue())


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)
