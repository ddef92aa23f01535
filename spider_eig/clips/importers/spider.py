"""SPIDER's processed tree: processed/<dataset>/mano/<hands>/<task>/<take>/trajectory_keypoints.npz."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from spider_eig.anatomy import SIDES, Side
from spider_eig.clips.build import make_clip
from spider_eig.clips.clip import Clip
from spider_eig.clips.files import read_npz
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.clips.importers.reading import Imported, attempt, malformed, read_json
from spider_eig.clips.importers.trees import LocalTree, Tree, existing, hub_tree
from spider_eig.errors import InputError

REPOSITORY = "retarget/retarget_example"
_TAKE_PATTERN = "*/mano/*/*/*/trajectory_keypoints.npz"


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
    takes = {"-".join([file.parts[-6], *file.parts[-4:-1]]): file for file in files if file.match(_TAKE_PATTERN)}
    if not takes:
        found = ", ".join(file.name for file in files[:8]) or "nothing"
        raise InputError(f"{source} has no {_TAKE_PATTERN}, so it is not SPIDER's processed tree. It holds: {found}.")
    if unknown := [task for task in tasks if not any(task in name for name in takes)]:
        raise InputError(f"No task matches {', '.join(unknown)}. The first are: {', '.join(list(takes)[:20])}.")
    for name, take in takes.items():
        if not tasks or any(task in name for task in tasks):
            yield attempt(name, _read_take, tree, take, name, fixes)


def _read_take(tree: Tree, take: PurePosixPath, name: str, fixes: ClipFixes) -> Clip:
    info_name = take.parents[1] / "task_info.json"
    info = read_json(tree.fetch(str(info_name)))
    keys = [f"qpos_{part}_{side}" for side in SIDES for part in ("wrist", "finger", "obj")]
    arrays = read_npz(tree.fetch(str(take)), (), keys)
    with malformed(f"{info_name.name} is not as SPIDER writes it", info):
        fps = fixes.fps or (1 / float(info["ref_dt"]) if info["ref_dt"] else 0)
        mesh_folders = {side: str(folder) for side in SIDES if (folder := info.get(f"{side}_object_mesh_dir"))}
    hands: dict[str, Any] = {}
    objects: dict[Side, np.ndarray] = {}
    with malformed(f"{take.name} is not as SPIDER writes it", {f"{key} {a.shape}": a for key, a in arrays.items()}):
        for side in SIDES:
            wrist, tips, pose = (arrays[f"qpos_{part}_{side}"] for part in ("wrist", "finger", "obj"))
            # An unused side is present, with zero positions.
            if tips[..., :3].any():
                hands[f"{side}_hand"] = np.concatenate([wrist[:, None, :3], tips[..., :3]], 1)
            shared = any(np.allclose(pose, other) for other in objects.values())
            if pose[:, :3].any() and side in mesh_folders and not shared:
                objects[side] = pose
        if not objects:
            raise InputError(f"No side has both a moving qpos_obj and an object_mesh_dir in {info_name.name}.")
        poses = np.stack(list(objects.values()), 1)
    meshes = [_find_mesh(tree, take, mesh_folders[side]) for side in objects]
    description = take.parts[-3].replace("_", " ")
    return make_clip(
        fps=fps, object_pose=poses, object_mesh=meshes, **hands, name=name, description=description, fixes=fixes
    )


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
