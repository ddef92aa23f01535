"""Clip files: reading and writing them."""

import hashlib
import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from trimesh.exchange.ply import export_ply

from spider_eig.clips.archives import npz_sizes, read_npz, texts
from spider_eig.clips.build import make_clip
from spider_eig.clips.clip import Clip
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.clips.scripted.script import read_script
from spider_eig.clips.scripted.tasks import cached_path, task_names
from spider_eig.errors import InputError
from spider_eig.paths import TASKS, replacing, spare_inputs

FORMAT_VERSION = 1
_REQUIRED = ("object_pose", "object_mesh")
_OPTIONAL = ("fps", "timestamps", "right_hand", "left_hand", "object_mass", "description", "trusted")
KEYS = ("format_version", *_REQUIRED, *_OPTIONAL)
IMPORT_ADVICE = "`spider-eig import table` makes one from the CSV or JSON that capture tools write."


def no_such_clip(source: str | Path) -> InputError:
    return InputError(f"There is no clip file or built-in task {source}. The tasks are: {', '.join(task_names())}.")


def clip_file(source: str | Path) -> Path:
    """The file behind a clip's path or a built-in task's name. A task's is generated unless it is cached intact."""
    name = str(source)
    if name not in task_names():
        if not Path(source).is_file():
            raise no_such_clip(source)
        return Path(source)
    path = cached_path(name)
    if not is_intact(path):
        from spider_eig.clips.scripted.motion import perform  # SciPy's optimizer is slow to import.

        _write(_changed_files(perform(read_script(TASKS / f"{name}.toml"), name), path, {}))
    return path


def load_clip(source: str | Path, fixes: ClipFixes = NO_FIXES) -> Clip:
    """Read a clip file or generate a built-in task, and mend and check it as `make_clip` does.

    Args:
        source: An .npz file, or a built-in task's name.
        fixes: How the file differs from the clip format's conventions, and which frames to keep.

    Returns:
        The clip, in metres and seconds with z up.

    Raises:
        InputError: The file or a mesh is missing, damaged or of a newer format, or the clip is unsound.
    """
    path = clip_file(source)
    try:
        arrays = _read_fields(path)
        trusted = arrays.pop("trusted")
        fixes = replace(fixes, trust=trusted if fixes.trust is None else fixes.trust)
        clip = make_clip(**arrays, name=path.stem, fixes=fixes)
        return replace(clip, files=(path.absolute(), *clip.files))
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def _read_fields(path: Path) -> dict[str, Any]:
    """The arguments of make_clip that the file holds, and whether it is trusted."""
    with path.open("rb") as file:
        # An .npz that is empty or cut short is damaged, and not of another kind.
        zipped = b"PK".startswith(file.read(2))
    if not zipped or (path.suffix.lower() != ".npz" and not npz_sizes(path).keys() & set(KEYS)):
        raise InputError(f"This is not a clip, which is an .npz as numpy.savez writes. {IMPORT_ADVICE}")
    version = read_npz(path, (), ["format_version"]).get("format_version", FORMAT_VERSION)
    if not np.array_equal(version, FORMAT_VERSION):
        raise InputError(f"It has format version {version}, and this spider-eig reads {FORMAT_VERSION}. Upgrade it.")
    for index, joint in enumerate(texts(read_npz(path, (), ["object_joint"]).get("object_joint"))):
        if joint != "free":
            raise InputError(f"object_joint is {joint!r} for object {index}, and only free objects are supported.")
    arrays = read_npz(path, _REQUIRED, _OPTIONAL)
    return arrays | {
        "object_mesh": [path.parent / name.replace("\\", "/") for name in texts(arrays["object_mesh"])],
        "description": " ".join(texts(arrays.get("description"))),
        "trusted": np.array_equal(arrays.get("trusted", False), True),
    }


def save_clip(
    clip: Clip, path: str | Path, overwrite: bool = False, other_keys: Mapping[str, bytes] | None = None
) -> None:
    """Write a clip file, with its meshes in a `meshes` folder beside it.

    Args:
        clip: What to write.
        path: Ends in .npz. Its folder is made if need be.
        overwrite: Replace a different clip, if this function wrote it and `clip` was not read from it.
        other_keys: Further members of the archive, by file name.

    Raises:
        InputError: The name does not end in .npz, or a file is there that may not be replaced.
    """
    path = Path(path)
    if path.suffix != ".npz":
        raise InputError(f"A clip file's name ends in .npz, unlike {path}.")
    changed = _changed_files(clip, path, other_keys or {})
    spare_inputs(changed, clip.files)
    if path in changed and path.exists():
        if not _own_meshes(path):
            raise InputError(f"{path} exists already, and is not a clip that spider-eig wrote. Write elsewhere.")
        if not overwrite:
            raise InputError(f"{path} exists already, and differs. Write elsewhere, or pass --overwrite.")
    _write(changed)


def _changed_files(clip: Clip, path: Path, other_keys: Mapping[str, bytes]) -> dict[Path, bytes]:
    """The clip's meshes and then its file, less those that are on disk as they should be."""
    meshes = [export_ply(mesh) for mesh in clip.meshes]
    arrays: dict[str, Any] = {f"{side}_hand": keypoints for side, keypoints in clip.hands.items()}
    if clip.masses is not None:
        arrays["object_mass"] = clip.masses
    buffer = io.BytesIO()
    np.savez(
        buffer,
        format_version=FORMAT_VERSION,
        fps=clip.fps,
        object_pose=clip.object_pose,
        object_mesh=[_mesh_name(mesh) for mesh in meshes],
        description=clip.description,
        trusted=clip.trusted,
        **arrays,
    )
    with zipfile.ZipFile(buffer, "a") as archive:
        for name, content in other_keys.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    files = {path.parent / _mesh_name(mesh): mesh for mesh in meshes} | {path: buffer.getvalue()}
    return {file: content for file, content in files.items() if not file.is_file() or file.read_bytes() != content}


def _mesh_name(content: bytes) -> str:
    """By content, so that clips share a mesh and never replace a different one."""
    return f"meshes/{hashlib.sha256(content).hexdigest()[:16]}.ply"


def _own_meshes(path: Path) -> list[str]:
    """The meshes of a clip that `save_clip` wrote, and none for any other file."""
    try:
        names = texts(read_npz(path, ["format_version", "trusted", "object_mesh"])["object_mesh"])
    except (InputError, OSError):
        return []
    return names if all(re.fullmatch(r"meshes/[0-9a-f]{16}\.ply", name) for name in names) else []


def is_intact(path: Path) -> bool:
    """Whether a clip that `save_clip` wrote is still there and undamaged, meshes included."""
    try:
        read_npz(path, ["fps", "object_pose", "description", *npz_sizes(path)])
        names = _own_meshes(path)
        return bool(names) and all(_mesh_name((path.parent / name).read_bytes()) == name for name in names)
    except (InputError, OSError):
        return False


def _write(files: Mapping[Path, bytes]) -> None:
    for path, content in files.items():
        with replacing(path) as file:
            file.write(content)
