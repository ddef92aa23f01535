"""A finished run, and its folder."""

import json
import os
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
from spider_eig.clips.archives import npz_sizes
from spider_eig.errors import InputError
from spider_eig.outputs.ownership import SUMMARY_DPI, SUMMARY_WIDTH, is_own_json, is_own_picture

FORMAT_VERSION = 2
_ARRAYS = ("time", "qpos", "qvel", "ctrl", "object_pose", "object_bounds", "errors", "search_costs")
FILES = ("trajectory.npz", "scene.xml", "summary.png", "metrics.json")


@dataclass(frozen=True, eq=False)
class Result:
    """One unbroken open-loop replay in native MuJoCo. Row i of `ctrl` acts from `time[i]` to `time[i + 1]`."""

    scene_xml: str
    """Self-contained MJCF, in metres, radians and seconds."""
    time: Float[np.ndarray, " steps+1"]
    """In the clip's seconds; negative during a lead-in."""
    qpos: Float[np.ndarray, "steps+1 nq"]
    qvel: Float[np.ndarray, "steps+1 nv"]
    ctrl: Float[np.ndarray, "steps nu"]
    """Position targets."""
    human: dict[Side, Float[np.ndarray, "steps+1 keypoints 3"]]
    """The recorded keypoints at each time."""
    object_pose: Float[np.ndarray, "steps+1 objects 7"]
    """The recorded poses at each time."""
    object_bounds: Float[np.ndarray, "objects 2 3"]
    """Of each object's mesh, in its own frame."""
    errors: Float[np.ndarray, "steps+1 objects 2"]
    """Each object's distance from its recording, in metres and radians."""
    search_costs: Float[np.ndarray, " batches"]
    """The best cost in each batch of candidates."""
    metrics: dict[str, Any]
    """The verdict, the measures and the settings, as in metrics.json."""

    @property
    def solved(self) -> bool:
        """The verdict. If not, `metrics["reason"]` says why."""
        return bool(self.metrics["solved"])

    @cached_property
    def model(self) -> mujoco.MjModel:
        """The scene, compiled on first use."""
        return mujoco.MjModel.from_xml_string(self.scene_xml)

    def save(self, folder: str | Path, overwrite: bool = False, picture: bool = True) -> Path:
        """Write the result folder. Other files in it are left alone.

        Args:
            folder: It is made if need be.
            overwrite: Replace an earlier result.
            picture: Draw summary.png too.

        Returns:
            The folder.

        Raises:
            InputError: The folder holds files that may not be replaced, or the scene needs other files.
        """
        folder = Path(folder)
        check_destination(folder, overwrite)
        try:
            if "file" in self.scene_xml:  # MJCF names another file only by an attribute such as file or fileup.
                _ = self.model
        except ValueError as error:
            raise InputError(f"A result's scene must load by itself, without other files: {error}") from error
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
            # The metrics go first and come last, so that a folder that has them is whole. The trajectory,
            # by which a folder is known for a result's, does the opposite.
            for file in reversed(FILES):
                (folder / file).unlink(missing_ok=True)
            for file in FILES:
                if (staging / file).exists():
                    (staging / file).replace(folder / file)
        return folder


def check_destination(folder: Path, overwrite: bool) -> None:
    if any(path.exists() and not path.is_dir() for path in (folder, *folder.parents)):
        raise InputError(f"{folder} cannot be a result folder: it is a file, or lies under one.")
    taken = [file for file in FILES if os.path.lexists(folder / file)]
    if taken and not _is_ours(folder):
        raise InputError(f"{folder} holds {', '.join(taken)}, but not as a result of spider-eig. Choose another --out.")
    if taken and not overwrite:
        raise InputError(f"{folder} already holds a result. Choose another --out, or pass --overwrite.")


def _is_ours(folder: Path) -> bool:
    metrics, picture = folder / "metrics.json", folder / "summary.png"
    return (
        {"ctrl", "search_costs"} <= npz_sizes(folder / "trajectory.npz").keys()
        and (not picture.exists() or is_own_picture(picture, SUMMARY_WIDTH, SUMMARY_DPI))
        and (not metrics.exists() or is_own_json(metrics, "follows"))
    )


def load_result(folder: str | Path) -> Result:
    """Read a result folder, of this format or an earlier one.

    Args:
        folder: As `Result.save` wrote it.

    Returns:
        The result, with the metrics that it was saved with.

    Raises:
        InputError: The folder is not a result's, is damaged, or is of a newer format.
    """
    folder = Path(folder)
    if not (folder / "metrics.json").is_file():
        raise InputError(f"{folder} is not a result folder: it has no metrics.json.")
    try:
        metrics = json.loads((folder / "metrics.json").read_bytes())
        newer = metrics["format_version"] > FORMAT_VERSION
        if not newer:
            first_format = metrics["format_version"] == 1
            with np.load(folder / "trajectory.npz") as stored:
                human = {side: stored[f"{side}_hand"] for side in SIDES if f"{side}_hand" in stored}
                arrays = {name: stored[name] for name in _ARRAYS if name != "object_bounds" or not first_format}
            scene = (folder / "scene.xml").read_text(encoding="utf-8")
            model = mujoco.MjModel.from_xml_string(scene)
            if first_format:
                from spider_eig.outputs.fairness import shape_bounds  # It loads JAX, which takes a second.

                # It lacks the meshes' bounds. In a fair scene the collision shapes' are within 5 mm of them.
                arrays["object_bounds"] = shape_bounds(model)
            result = Result(scene, human=human, metrics=metrics, **arrays)
            vars(result)["model"] = model  # Fills the cached property.
            if result.qpos.shape != (len(result.time), model.nq):
                raise ValueError("its trajectory does not fit its scene")
            return result
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(f"The result in {folder} is damaged: {error}.") from error
    raise InputError(f"{folder} was written by a newer spider-eig. Upgrade to open it.")
