"""A finished run, and its folder."""

import json
import tempfile
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import SIDES, Side
from spider_eig.errors import InputError

FORMAT_VERSION = 1
_ARRAYS = ("time", "qpos", "qvel", "ctrl", "object_pose", "errors", "search_costs")
FILES = ("scene.xml", "trajectory.npz", "summary.png", "metrics.json")


@dataclass(frozen=True, eq=False)
class Result:
    """One unbroken open-loop replay in native MuJoCo. Row i of `ctrl` acts from `time[i]` to `time[i + 1]`."""

    scene_xml: str
    time: Float[np.ndarray, " steps+1"]
    """In the clip's seconds; negative during a lead-in."""
    qpos: Float[np.ndarray, "steps+1 nq"]
    qvel: Float[np.ndarray, "steps+1 nv"]
    ctrl: Float[np.ndarray, "steps nu"]
    human: dict[Side, Float[np.ndarray, "steps+1 keypoints 3"]]
    """The recorded keypoints at each time."""
    object_pose: Float[np.ndarray, "steps+1 objects 7"]
    """The recorded poses at each time."""
    errors: Float[np.ndarray, "steps+1 objects 2"]
    """Each object's distance from its recording, in metres and radians."""
    search_costs: Float[np.ndarray, " batches"]
    """The best cost in each batch of candidates."""
    metrics: dict[str, Any]

    @property
    def solved(self) -> bool:
        return bool(self.metrics["solved"])

    @cached_property
    def model(self) -> mujoco.MjModel:
        return mujoco.MjModel.from_xml_string(self.scene_xml)

    def save(self, folder: str | Path, overwrite: bool = False, picture: bool = True) -> Path:
        """Write the result folder. Other files in it are left alone."""
        folder = Path(folder)
        check_destination(folder, overwrite)
        folder.mkdir(parents=True, exist_ok=True)
        arrays: dict[str, Any] = {name: getattr(self, name) for name in _ARRAYS} | {
            f"{side}_hand": self.human[side] for side in self.human
        }
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as name:
            staging = Path(name)
            (staging / "scene.xml").write_text(self.scene_xml, encoding="utf-8")
            np.savez(staging / "trajectory.npz", **arrays)
            (staging / "metrics.json").write_text(json.dumps(self.metrics, indent=1) + "\n", encoding="utf-8")
            if picture:
                # Matplotlib takes half a second to import.
                from spider_eig.outputs.summary import draw_summary

                draw_summary(self.time, self.errors, self.search_costs, self.metrics, staging / "summary.png")
            check_destination(folder, overwrite)
            # The metrics go first and come last, so that a folder that has them is whole.
            for file in reversed(FILES):
                (folder / file).unlink(missing_ok=True)
            for file in FILES:
                if (staging / file).exists():
                    (staging / file).replace(folder / file)
        return folder


def check_destination(folder: Path, overwrite: bool) -> None:
    if any(path.exists() and not path.is_dir() for path in (folder, *folder.parents)):
        raise InputError(f"{folder} cannot be a result folder: it is a file, or lies under one.")
    if not overwrite and any((folder / file).exists() for file in FILES):
        raise InputError(f"{folder} already holds a result. Choose another --out, or pass --overwrite.")


def load_result(folder: str | Path) -> Result:
    folder = Path(folder)
    if not (folder / "metrics.json").is_file():
        raise InputError(f"{folder} is not a result folder: it has no metrics.json.")
    try:
        metrics = json.loads((folder / "metrics.json").read_bytes())
        newer = metrics["format_version"] > FORMAT_VERSION
        if not newer:
            with np.load(folder / "trajectory.npz") as stored:
                human = {side: stored[f"{side}_hand"] for side in SIDES if f"{side}_hand" in stored}
                arrays = {name: stored[name] for name in _ARRAYS}
            result = Result((folder / "scene.xml").read_text(encoding="utf-8"), human=human, metrics=metrics, **arrays)
            if result.qpos.shape != (len(result.time), result.model.nq):
                raise ValueError("its trajectory does not fit its scene")
            return result
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(f"The result in {folder} is damaged: {error}") from error
    raise InputError(f"{folder} was written by a newer spider-eig. Upgrade to open it.")
