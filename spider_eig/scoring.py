"""Judging a stored result, or a user's own controls or states in its scene."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from spider_eig.clips.arrays import numbers
from spider_eig.clips.clip import Clip
from spider_eig.clips.files import load_clip
from spider_eig.errors import InputError
from spider_eig.outputs.measures import Recording, measure
from spider_eig.outputs.replay import TIPS, replay
from spider_eig.outputs.result import FORMAT_VERSION, Result, load_result
from spider_eig.physics.layout import object_bodies
from spider_eig.physics.native import quiet
from spider_eig.scenes.motion import interpolate, velocities
from spider_eig.scenes.objects import clip_bounds, clip_motions

_EXACT = 1e-6


@quiet()
def score(
    result: Result | str | Path,
    clip: Clip | str | Path | None = None,
    *,
    controls: ArrayLike | None = None,
    states: ArrayLike | None = None,
    threads: int = 0,
) -> Result:
    """Replay a result and judge it afresh, or judge other controls or states in its scene.

    Args:
        result: A result or its folder. With `clip`, the folder needs only scene.xml, and a trajectory.npz with time,
            qpos, qvel and ctrl, so it may come from another program.
        clip: The recording to judge against, in place of the one that the result holds.
        controls: (steps, nu), played from the result's first state in place of its own.
        states: (steps + 1, nq), judged as they are. They can follow the clip, but only controls can solve it.
        threads: For the replays in other worlds; 0 takes every core.

    Returns:
        The trajectory that was judged, with the verdict and the measures in its `metrics`.

    Raises:
        InputError: A file is damaged, or the scene, the clip and the arrays do not fit each other.
    """
    if controls is not None and states is not None:
        raise InputError("Give controls or states, not both.")
    result, model = (result, result.model) if isinstance(result, Result) else _load(Path(result), clip is not None)
    time = result.time
    _check_trajectory(result, model)
    if clip is None:
        masses = result.metrics.get("object_mass")
        recording = Recording(time, result.human, result.object_pose, result.object_bounds, masses)
        duration = result.metrics.get("clip_seconds", time[-1]) - model.opt.timestep
    else:
        clip = clip if isinstance(clip, Clip) else load_clip(clip)
        recording, duration = _recording(clip, time), clip.times[-2]
    _check_scene(model, recording)
    checks = {
        "time does not advance by the model's step": np.abs(np.diff(time) - model.opt.timestep).max() > _EXACT,
        "the trajectory does not cover the clip": time[0] > _EXACT or time[-1] < duration,
    }
    if states is None:
        ctrl = result.ctrl if controls is None else _array(controls, "The controls", result.ctrl.shape)
        played = replay(model, result.qpos[0], result.qvel[0], ctrl)
        qpos, qvel = played.qpos, played.qvel
        stale = controls is None and np.abs(qpos - result.qpos).max() > _EXACT
        checks["the stored states are not what the controls give"] = stale
    else:
        qpos = _array(states, "The states", result.qpos.shape)
        ctrl, qvel = np.zeros_like(result.ctrl), velocities(model, qpos)
    faults = [fault for fault, found in checks.items() if found]
    measures = measure(model, recording, played if states is None else qpos, ctrl, faults, threads)
    own = controls is None and states is None
    # The costs need the kinematic solution, and the search's figures are not those of other controls.
    unsearched = {"cost": None, "cost_terms": None, "simulated_steps": 0, "search_seconds": 0.0}
    metrics = result.metrics | ({} if own else unsearched)
    if clip is not None:
        metrics |= {"clip": clip.name, "clip_notes": list(clip.notes), "clip_seconds": clip.duration}
    return replace(
        result,
        qpos=qpos,
        qvel=qvel,
        ctrl=ctrl,
        human=dict(recording.human),
        object_pose=recording.object_pose,
        object_bounds=recording.object_bounds,
        errors=measures.errors,
        search_costs=result.search_costs if own else np.zeros(0),
        metrics=metrics | {"format_version": FORMAT_VERSION} | measures.metrics(),
    )


def _load(folder: Path, has_clip: bool) -> tuple[Result, mujoco.MjModel]:
    """With a clip, only the scene and the trajectory are read, and the recording is left to be filled in."""
    if not has_clip:
        try:
            result = load_result(folder)
        except InputError as error:
            raise InputError(f"{error} To score another program's result, give its clip with --clip.") from error
        return result, result.model
    try:
        with np.load(folder / "trajectory.npz") as stored:
            time, qpos, qvel, ctrl = (stored[key] for key in ("time", "qpos", "qvel", "ctrl"))
        metrics = {"hand": folder.resolve().name}
        if (folder / "metrics.json").is_file():
            metrics |= json.loads((folder / "metrics.json").read_bytes())
        # By its path, so that any files that it names are found.
        model = mujoco.MjModel.from_xml_path(str(folder / "scene.xml"))
        scene = (folder / "scene.xml").read_text(encoding="utf-8")
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(f"{folder} needs a sound scene.xml and trajectory.npz: {error}") from error
    blank = np.zeros(0)
    return Result(scene, time, qpos, qvel, ctrl, {}, blank, blank, blank, blank, metrics), model


def _recording(clip: Clip, time: np.ndarray) -> Recording:
    human = {side: interpolate(points.astype(float), clip.times, time) for side, points in clip.hands.items()}
    poses = np.stack([motion.poses() for motion in clip_motions(clip, time)], 1)
    return Recording(time, human, poses, clip_bounds(clip), clip.masses)


def _array(values: ArrayLike, label: str, shape: tuple[int, ...]) -> np.ndarray:
    array = numbers(values, label)
    if array.shape != shape:
        raise InputError(f"{label} have shape {array.shape}, and this scene and its times need {shape}.")
    if not np.isfinite(array).all():
        raise InputError(f"{label} are not finite in row {np.argwhere(~np.isfinite(array))[0, 0]}.")
    return array


def _check_trajectory(result: Result, model: mujoco.MjModel) -> None:
    count = max(result.time.size, 2)
    _array(result.time, "The result's times", (count,))
    shapes = {"qpos": (count, model.nq), "qvel": (count, model.nv), "ctrl": (count - 1, model.nu)}
    for key, shape in shapes.items():
        _array(getattr(result, key), f"The result's {key}", shape)


def _check_scene(model: mujoco.MjModel, recording: Recording) -> None:
    objects, count = object_bodies(model), len(recording.object_bounds)
    if len(objects) != count:
        raise InputError(f"The clip has {count} objects, and the scene {len(objects)} named object0, object1, ...")
    if (model.body_dofnum[objects] != 6).any() or (model.body_jntnum[objects] != 1).any():
        raise InputError("Each object in the scene needs a free joint, as the clip's objects are free.")
    names = {model.site(site).name for site in range(model.nsite)} & set(TIPS)
    names |= {model.body(body).name for body in range(model.nbody)}
    for side in recording.human:
        if missing := {f"{side}_palm", f"{side}_thumb_tip"} - names:
            raise InputError(f"The clip has a {side} hand, and the scene has no {' or '.join(sorted(missing))}.")
    if (model.actuator_trntype != mujoco.mjtTrn.mjTRN_JOINT).any():
        raise InputError("Each actuator in the scene must drive a joint.")
