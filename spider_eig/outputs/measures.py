"""The measures: whether a trajectory follows its recording, is fair and faithful, and survives other worlds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import mujoco
import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import FINGERS, Side
from spider_eig.clips.clip import fingertips
from spider_eig.hands.palm import palm_errors
from spider_eig.outputs.fairness import scene_faults
from spider_eig.outputs.replay import Geometry, Geoms, Replay, geometry
from spider_eig.physics.layout import finger_motors, object_bodies
from spider_eig.physics.native import NativeSimulator
from spider_eig.physics.simulator import State
from spider_eig.physics.worlds import LAB_STEP, lab_worlds, nearby_worlds
from spider_eig.scenes.contacts import LOADS, MOST_OVERLAP, contact_bounds, contact_loads
from spider_eig.scenes.success import FAITHFUL, FOLLOWS, TIGHT, Errors, Figures, SuccessTest

_WORLDS, _WORLDS_SEED = 16, 0
"""No search sees these draws."""
_START_BOUNDS = np.array([0.015, np.radians(15)])
_HAND_SECONDS = 0.03
"""The robot's hand is compared with the human's this often."""
_FIGURES = ("position_cm", "rotation_deg", "final_cm", "final_deg", "worst_cm", "worst_deg")
_UNITS = np.tile([100, 180 / np.pi], 3)
_OVERLOADS = ("the robot crushes an object", "the robot jams against itself", "the robot presses on its surroundings")


@dataclass(frozen=True, eq=False)
class Recording:
    """A clip at a trajectory's times: what the trajectory is judged against."""

    time: Float[np.ndarray, " steps"]
    human: Mapping[Side, Float[np.ndarray, "steps keypoints 3"]]
    object_pose: Float[np.ndarray, "steps objects 7"]
    object_bounds: Float[np.ndarray, "objects 2 3"]
    """The meshes'."""
    masses: Sequence[float] | None


class Failure(NamedTuple):
    text: str
    time: float | None = None


class Measures(NamedTuple):
    errors: Errors
    lost: Failure | None
    """Why the objects do not follow."""
    faults: list[Failure]
    """What is unfair."""
    figures: dict[str, Any]

    def metrics(self, cause: str | None = None) -> dict[str, Any]:
        """`cause` tells more than the measures can about why the objects do not follow."""
        failures = [self.lost._replace(text=cause or self.lost.text), *self.faults] if self.lost else self.faults
        return {
            "solved": not failures,
            "reason": "; ".join(failure.text for failure in failures),
            "failure_time": min((failure.time for failure in failures if failure.time is not None), default=None),
            "follows": not self.lost,
            "fair": not self.faults,
            "faults": [fault.text for fault in self.faults],
            **self.figures,
        }


def measure(
    model: mujoco.MjModel,
    recording: Recording,
    played: Replay | Float[np.ndarray, "steps nq"],
    controls: Float[np.ndarray, "steps-1 nu"] | None = None,
    faults: Sequence[str] = (),
    threads: int = 0,
) -> Measures:
    """Judge a replay of some controls, or states alone. `faults` are any that the caller has found."""
    time, centres = recording.time, recording.object_bounds.mean(1)
    success = SuccessTest(recording.object_pose, centres, model.opt.timestep)
    shapes = geometry(model, played.qpos if isinstance(played, Replay) else played)
    errors = success.errors(shapes.objects)
    figures, (tip_error, palm_error) = success.figures(errors), _hand_errors(shapes, recording, success)
    lost = None if success.follows(figures) else _lost(success, errors, figures, time)
    unfair = [Failure(text) for text in (*scene_faults(model, recording.object_bounds, recording.masses), *faults)]
    if (errors[0] > _START_BOUNDS).any():
        unfair.append(Failure("an object starts away from its first recorded pose", float(time[0])))
    if (deepest := shapes.overlaps.max()) > MOST_OVERLAP:
        when = float(time[shapes.overlaps.argmax()])
        unfair.append(Failure(f"shapes overlap by {1000 * deepest:.1f} mm at {when:z.1f} s", when))
    dynamics: dict[str, Any] = {"newtons": None, "motor_effort": None, "robustness": 0.0, "transfer": 0.0}
    if isinstance(played, Replay) and controls is not None:
        dynamics["newtons"], overloads = _forces(model, played, time)
        dynamics["motor_effort"] = _motor_effort(model, played, controls, success.first)
        unfair += overloads + [Failure("the simulation became unstable")] * (not played.stable)
        if not (lost or unfair):
            dynamics |= _survival(model, played, controls, success, threads)
    else:
        unfair.append(Failure("states without controls do not show that the robot moved the objects"))
    solved, worst = not (lost or unfair), figures.max(0)
    props = Geoms.of(model).surroundings & (model.geom_type != mujoco.mjtGeom.mjGEOM_PLANE)
    summary = {
        "tight": solved and bool((worst < TIGHT).all()),
        "faithful": solved and bool(tip_error < FAITHFUL[0] and (palm_error or 0) < FAITHFUL[1]),
        **dict(zip(_FIGURES, (_UNITS * worst).tolist(), strict=True)),
        "fingertip_cm": 100 * tip_error,
        "palm_deg": None if palm_error is None else float(np.degrees(palm_error)),
        "penetration_mm": 1000 * float(deepest),
        "support_posts": int(props.sum()),
    }
    return Measures(errors, lost, unfair, summary | dynamics)


def worst_object(success: SuccessTest, figures: Figures) -> int:
    return int(((figures / FOLLOWS).max(1) + ~success.progresses(figures)).argmax())


def departure(success: SuccessTest, errors: Errors, index: int) -> int:
    """The step from which an object stays astray longest; for one that only lags, when it should first have moved."""
    rows = np.flatnonzero((errors[:, index] > FOLLOWS[:2]).any(-1))
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    return int(max(runs, key=len)[0]) if len(rows) else success.first


def _lost(success: SuccessTest, errors: Errors, figures: Figures, time: Float[np.ndarray, " steps"]) -> Failure:
    if not success.moves.any():
        return Failure("nothing moves in the clip")
    index = worst_object(success, figures)
    name = f"object {index}" if len(figures) > 1 else "the object"
    when = float(time[departure(success, errors, index)])
    if (figures[index] < FOLLOWS).all():
        return Failure(f"{name} follows little better than by standing still, from {when:z.1f} s", when)
    column = int((figures[index] / FOLLOWS).argmax())
    amount = f"{_UNITS[column] * figures[index, column]:.1f} {('cm', 'degrees')[column % 2]}"
    span = ("on average", "at the end", "for half a second")[column // 2]
    return Failure(f"{name} leaves its recording at {when:z.1f} s, and is {amount} off {span}", when)


def _hand_errors(shapes: Geometry, recording: Recording, success: SuccessTest) -> tuple[float, float | None]:
    """Mean metres between fingertips, and radians between palms. A wrist and five tips do not give a palm."""
    rows = np.arange(0, len(recording.time), max(1, round(_HAND_SECONDS / success.step)))
    rows = rows[rows >= min(success.first, rows[-1])]
    distances, angles = [], []
    for side, keypoints in recording.human.items():
        for finger, tip in zip(FINGERS, fingertips(keypoints[rows]).swapaxes(0, 1), strict=True):
            if (name := f"{side}_{finger}_tip") in shapes.tips:
                distances.append(np.linalg.norm(shapes.tips[name][rows] - tip, axis=1))
        if keypoints.shape[1] == 21:
            palm = Rotation.from_quat(shapes.palms[side][rows], scalar_first=True).as_matrix()
            angles.append(palm_errors(palm, keypoints[rows], side))
    return float(np.mean(distances)), float(np.mean(angles)) if angles else None


def _forces(
    model: mujoco.MjModel, played: Replay, time: Float[np.ndarray, " steps"]
) -> tuple[dict[str, float], list[Failure]]:
    means = contact_loads(np.zeros(len(played.forces)), played.forces, model.opt.timestep)[:, 1:]
    peaks, bounds = np.maximum(means.max(0), 0), contact_bounds(model.body_mass[object_bodies(model)].sum())[1:]
    overloads = [
        Failure(f"{text} with {peak:.0f} N at {when:z.1f} s", float(when))
        for text, peak, bound, when in zip(_OVERLOADS, peaks, bounds, time[means.argmax(0)], strict=True)
        if peak > bound
    ]
    return dict(zip(LOADS, peaks.tolist(), strict=True)), overloads


def _motor_effort(model: mujoco.MjModel, played: Replay, controls: Float[np.ndarray, "steps nu"], first: int) -> float:
    """The mean share of their torque limits that the fingers' position errors call for."""
    lag = controls - played.qpos[:-1, model.jnt_qposadr[model.actuator_trnid[:, 0]]]
    torques = np.abs(lag * model.actuator_gainprm[:, 0])[min(first, len(controls) - 1) :]
    shares = np.minimum(torques / np.maximum(model.actuator_forcerange[:, 1], 1e-9), 1)
    return float(shares[:, finger_motors(model)].mean())


def _survival(
    model: mujoco.MjModel, played: Replay, controls: Float[np.ndarray, "steps nu"], success: SuccessTest, threads: int
) -> dict[str, float]:
    """The shares of open-loop replays that still follow in other worlds."""
    start, shares = State(played.qpos[0], played.qvel[0], np.zeros(model.nv)), {}
    kinds = {
        "robustness": (nearby_worlds(_WORLDS, _WORLDS_SEED), model.opt.timestep),
        "transfer": (lab_worlds(_WORLDS, _WORLDS_SEED, finger_motors(model).sum()), LAB_STEP),
    }
    for name, (worlds, step) in kinds.items():
        simulator = NativeSimulator(model, worlds, threads, max(1, round(model.opt.timestep / step)))
        poses, valid = simulator.object_paths(start, controls)
        shares[name] = float((success.follows(success.figures(success.errors(poses))) & valid).mean())
    return shares
