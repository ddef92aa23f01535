"""Lay a scripted clip out as other tools' files, following their documented formats."""

import json
import os
import pickle
import sys
from collections import OrderedDict
from contextlib import contextmanager
from types import ModuleType
from unittest.mock import patch

import numpy as np
from scipy.spatial.transform import Rotation

from spider_eig.clips.conventions import turn_upright
from spider_eig.clips.skeleton import REST_BONES, finger_chains

TOKEN = "scene_01__A001++seq__0123456789abcdef0123__2023-04-27-19-39-19"
FOREIGN = {}


def foreign(module, name):
    """A class that pickles under another library's name."""
    FOREIGN[module, name] = type(name, (), {"__module__": module})
    return FOREIGN[module, name]


Rebuild = foreign("torch._utils", "_rebuild_tensor_v2")
LoadStorage = foreign("torch.storage", "_load_from_bytes")
Chumpy = foreign("chumpy.ch", "Ch")
Select = foreign("chumpy.reordering", "Select")


@contextmanager
def foreign_modules():
    modules = {name: ModuleType(name) for module, _ in FOREIGN for name in (module, module.split(".")[0])}
    for (module, name), kind in FOREIGN.items():
        setattr(modules[module], name, kind)
    with patch.dict(sys.modules, modules):
        yield


class Storage:
    SYSTEM = {"protocol_version": 1001, "little_endian": True, "type_sizes": {"short": 2, "int": 4, "long": 4}}  # noqa: RUF012
    PREAMBLE = b"".join(pickle.dumps(part, 2) for part in (0x1950A86A20F9469CFC6C, 1001, SYSTEM))

    def __init__(self, numbers):
        self.numbers = numbers

    def __reduce__(self):
        count = self.numbers.size
        description = b"(Vstorage\nctorch\nFloatStorage\nV94725122096576\nVcpu\nI%d\nNtQ." % count
        keys = b"(lV94725122096576\na."
        return LoadStorage, (self.PREAMBLE + description + keys + count.to_bytes(8, "little") + self.numbers.tobytes(),)


class Tensor:
    """Pickles as a float32 torch tensor does. With `padding`, it is a view into a larger storage."""

    def __init__(self, values, padding=0):
        self.values, self.padding = values, padding

    def __reduce__(self):
        values = np.ascontiguousarray(self.values, "<f4")
        storage = Storage(np.concatenate([np.full(self.padding, 9, "<f4"), values.ravel()]))
        strides = tuple(stride // 4 for stride in values.strides)
        return Rebuild, (storage, self.padding, values.shape, strides, False, OrderedDict())


def mano_rotations(keypoints, side):
    """(frames, 16, 4) joint rotations that put the average skeleton on the keypoints."""
    rest = REST_BONES * [1 if side == "right" else -1, 1, 1]
    bones = np.diff(finger_chains(keypoints), axis=-2)
    wrist = Rotation.concatenate([Rotation.align_vectors(frame[:, 0], rest[:, 0])[0] for frame in bones])
    joints = [wrist]
    for finger in (1, 2, 4, 3, 0):
        parent = wrist
        for bone in (1, 2, 3):
            source, target = rest[finger, bone], parent.inv().apply(bones[:, finger, bone])
            cosine = np.linalg.norm(source) * np.linalg.norm(target, axis=1) + target @ source
            joints.append(Rotation.from_quat(np.c_[np.cross(source, target), cosine]))
            parent = parent * joints[-1]
    return np.stack([joint.as_quat(scalar_first=True) for joint in joints], 1)


def write_oakink2(root, clip, frames, token=TOKEN, object_id="O02@0001@00001", program=None, extras=None, tracks=None):
    """`frames` maps each frame id to the clip's frame. `extras(frame id)` gives entries of raw_smplx."""
    clip = turn_upright(clip, "-y")
    matrices = np.tile(np.eye(4, dtype="f4"), (len(clip.object_pose), 1, 1))
    matrices[:, :3, :3] = Rotation.from_quat(clip.object_pose[:, 0, 3:], scalar_first=True).as_matrix()
    matrices[:, :3, 3] = clip.object_pose[:, 0, :3]
    fields = {}
    for side, prefix in (("right", "rh"), ("left", "lh")):
        keypoints = clip.hands[side]
        fields[f"{prefix}__pose_coeffs"] = mano_rotations(keypoints, side)[:, None]
        fields[f"{prefix}__tsl"] = keypoints[:, :1]
        fields[f"{prefix}__betas"] = np.zeros((len(keypoints), 1, 10))
    content = {
        "mocap_frame_id_list": list(frames),
        "obj_list": [object_id, "idle"],
        "obj_transf": {
            object_id: {i: matrices[n] for i, n in frames.items()},
            "idle": {i: np.eye(4, dtype="f4") for i in frames},
            **(tracks or {}),
        },
        "raw_mano": {i: {key: Tensor(values[n], i % 2) for key, values in fields.items()} for i, n in frames.items()},
        "raw_smplx": {i: extras(i) for i in frames} if extras else {},
    }
    for folder in ("anno_preview", "program/program_info", f"object_raw/align_ds/{object_id}"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    with foreign_modules(), (root / "anno_preview" / f"{token}.pkl").open("wb") as file:
        pickle.dump(content, file)
    clip.meshes[0].export(root / "object_raw/align_ds" / object_id / "scan.ply")
    if program is not None:
        (root / "program/program_info" / f"{token}.json").write_text(json.dumps(program))


def primitive(name, left=None, right=None, object_id="O02@0001@00001"):
    """One entry of an OakInk2 task file."""
    lists = {"obj_list_lh": [object_id] if left else None, "obj_list_rh": [object_id] if right else None}
    return {str((left, right)): {"primitive": name, "obj_list": [object_id], **lists}}


def as_hub_cache(folder, cache):
    """Lay a folder's files out as huggingface_hub keeps them, as links to blobs. Returns the snapshot."""
    snapshot = cache / "snapshots" / ("a" * 40)
    for part in ("blobs", "refs", "snapshots/older", ".no_exist/older"):
        (cache / part).mkdir(parents=True)
    (cache / "refs/main").write_text(snapshot.name)
    (cache / ".no_exist/older/absent.parquet").touch()
    for number, file in enumerate(file for file in folder.rglob("*") if file.is_file()):
        (cache / "blobs" / f"{number:040}").write_bytes(file.read_bytes())
        link = snapshot / file.relative_to(folder)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(os.path.relpath(cache / "blobs" / f"{number:040}", link.parent))
    return snapshot


def write_spider(root, clip, task, mesh_folder="/home/someone/data/processed/demo/assets/objects/thing"):
    hands = "bimanual" if len(clip.hands) == 2 else next(iter(clip.hands))
    folder, frames = root / "processed/demo/mano" / hands / task, len(clip.object_pose)
    arrays = {}
    for side in ("right", "left"):
        poses = np.tile([0.0, 0, 0, 1, 0, 0, 0], (frames, 7, 1))
        if side in clip.hands:
            poses[:, :6, :3] = clip.hands[side][:, ::4]
        if side == next(iter(clip.hands)):
            poses[:, 6] = clip.object_pose[:, 0]
        arrays |= {
            f"qpos_wrist_{side}": poses[:, 0],
            f"qpos_finger_{side}": poses[:, 1:6],
            f"qpos_obj_{side}": poses[:, 6],
        }
    (folder / "0").mkdir(parents=True)
    np.savez(folder / "0/trajectory_keypoints.npz", **arrays)
    info = {"ref_dt": 1 / clip.fps, "right_object_mesh_dir": None, "left_object_mesh_dir": None}
    (folder / "task_info.json").write_text(
        json.dumps(info | {f"{next(iter(clip.hands))}_object_mesh_dir": mesh_folder})
    )
    assets = root / "processed/demo/assets/objects" / mesh_folder.split("/")[-1]
    assets.mkdir(parents=True, exist_ok=True)
    clip.meshes[0].export(assets / "visual.obj")
