"""SPIDER's processed tree: processed/<dataset>/mano/<hands>/<task>/<take>/trajectory_*.npz."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from spider_eig.anatomy import SIDES, Side
from spider_eig.clips.archives import read_npz
from spider_eig.clips.build import make_clip
from spider_eig.clips.clip import Clip
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.clips.importers.reading import Imported, attempt, malformed, read_json, with_notes
from spider_eig.clips.importers.trees import LocalTree, Tree, existing, hub_tree
from spider_eig.errors import InputError

REPOSITORY = "retarget/retarget_example"
_TAKE_FOLDER = "*/mano/*/*/*"
# The same arrays, as different converters name them. Outside mano/, the second name is a robot's motion.
_TAKE_FILES = ("trajectory_keypoints.npz", "trajectory_kinematic.npz")
# Seconds: what SPIDER takes where a converter writes no ref_dt.
_FRAME_TIME, _FRAME_TIMES = 0.02, {"fair_mon": 0.05}


def read_spider(source: str | Path, tasks: Sequence[str] = (), fixes: ClipFixes = NO_FIXES) -> Imported:
    """One clip per take at or below `source`, named dataset-hands-task-take.

    `tasks` keeps those whose name contains any of the given texts.
    """
    tree: Tree | None = hub_tree(str(source), REPOSITORY)
    folder = ""
    if tree is None:
        path = existing(str(source))
        path = path.parent if path.name == "task_info.json" else path
        tree, folder = LocalTree(Path(path.anchor)), path.relative_to(path.anchor).as_posix()
    files = [PurePosixPath(name) for name in tree.names(folder)]
    takes: dict[str, list[PurePosixPath]] = defaultdict(list)
    for file in files:
        if file.match(f"{_TAKE_FOLDER}/*.npz"):
            takes["-".join([file.parts[-6], *file.parts[-4:-1]])].append(file)
        elif file.name in _TAKE_FILES and "mano" in file.parts[-6:]:
            takes[str(file)].append(file)
    if not any(file.match(f"{_TAKE_FOLDER}/*") for found in takes.values() for file in found):
        found = ", ".join(file.name for file in files[:8]) or "nothing"
        raise InputError(
            f"{source} has no {_TAKE_FOLDER}/{_TAKE_FILES[0]}, so it is not SPIDER's processed tree. It holds: {found}."
        )
    if unknown := [task for task in tasks if not any(task in name for name in takes)]:
        raise InputError(f"No task matches {', '.join(unknown)}. The first are: {', '.join(list(takes)[:20])}.")
    for name, candidates in takes.items():
        if not tasks or any(task in name for task in tasks):
            yield attempt(name, _read_take, tree, candidates, name, fixes)


def _choose_file(files: list[PurePosixPath], notes: list[str]) -> PurePosixPath:
    """The one to read among the .npz files that would give a clip one name."""
    if len(folders := {str(file.parent) for file in files}) > 1:
        raise InputError(f"These takes have one name: {', '.join(sorted(folders))}. Import each tree by itself.")
    known = [file for name in _TAKE_FILES for file in files if file.name == name and file.match(f"{_TAKE_FOLDER}/*")]
    if not known:
        found = ", ".join(file.name for file in files)
        raise InputError(f"A take is {' or '.join(_TAKE_FILES)} in mano/HANDS/TASK/NUMBER/. Found: {found}.")
    notes += [f"read {known[0].name}, and not the {other.name} beside it" for other in known[1:]]
    return known[0]


def _read_take(tree: Tree, files: list[PurePosixPath], name: str, fixes: ClipFixes) -> Clip:
    notes: list[str] = []
    take = _choose_file(files, notes)
    info_name = take.parents[1] / "task_info.json"
    info = read_json(tree.fetch(str(info_name)))
    keys = [f"qpos_{part}_{side}" for side in SIDES for part in ("wrist", "finger", "obj")]
    arrays = read_npz(path := tree.fetch(str(take)), (), keys)
    with malformed(f"{info_name.name} is not as SPIDER writes it", info):
        if (frame_time := info.get("ref_dt")) is None and not fixes.fps:
            frame_time = _FRAME_TIMES.get(take.parts[-6], _FRAME_TIME)
            notes.append(f"{info_name.name} has no ref_dt: assumed {frame_time} s, as SPIDER does; --fps corrects that")
        fps = fixes.fps or (1 / float(frame_time) if frame_time else 0)
        mesh_folders = {side: str(folder) for side in SIDES if (folder := info.get(f"{side}_object_mesh_dir"))}
    hands: dict[str, Any] = {}
    objects: dict[Side, np.ndarray] = {}
    with malformed(f"{take.name} is not as SPIDER writes it", {f"{key} {a.shape}": a for key, a in arrays.items()}):
        for side in SIDES:
            wrist, tips, pose = (arrays[f"qpos_{part}_{side}"] for part in ("wrist", "finger", "obj"))
            # An unused side is present, with zero positions.
            if tips[..., :3].any():
                hands[f"{side}_hand"] = np.concatenate([wrist[:, None, :3], tips[..., :3]], 1)
            shared = any(np.allclose(pose, other, equal_nan=True) for other in objects.values())
            if pose[:, :3].any() and side in mesh_folders and not shared:
                objects[side] = pose
        for side in SIDES:
            pose = arrays[f"qpos_obj_{side}"]
            if pose[:, :3].any() and not any(np.allclose(pose, kept, equal_nan=True) for kept in objects.values()):
                notes.append(f"left out the {side} hand's object, which has poses but no {side}_object_mesh_dir")
        if not objects:
            raise InputError(f"No side has both a moving qpos_obj and an object_mesh_dir in {info_name.name}.")
        poses = np.stack(list(objects.values()), 1)
    meshes = [_find_mesh(tree, take, mesh_folders[side]) for side in objects]
    description = take.parts[-3].replace("_", " ")
    clip = make_clip(
        fps=fps, object_pose=poses, object_mesh=meshes, **hands, name=name, description=description, fixes=fixes
    )
    return with_notes(clip, notes, [path])


def _find_mesh(tree: Tree, take: PurePosixPath, recorded: str) -> Path:
    """The recorded folder may be relative to the data root, or absolute on another machine."""
    folder, dataset = PurePosixPath(recorded.replace("\\", "/")), take.parents[4]
    places = [
        dataset.parent.parent / folder.as_posix()[folder.as_posix().rfind("processed/") :].lstrip("/"),
        dataset / "assets" / "objects" / folder.name,
        dataset.parent.parent / folder if not folder.is_absolute() else folder.relative_to("/"),
    ]
    for place in places:
        if tree.names(str(place / "visual.obj")):
            return tree.fetch(str(place / "visual.obj"))
    raise InputError(f"There is no visual.obj in {recorded}, nor in {places[1]}.")
