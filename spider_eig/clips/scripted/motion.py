"""Act out a script: the object's path, and the hands that reach for it, hold it and let go."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import trimesh
from jaxtyping import Float
from scipy.interpolate import make_interp_spline
from scipy.spatial.transform import RigidTransform, Rotation

from spider_eig.anatomy import SIDES
from spider_eig.clips.clip import Clip
from spider_eig.clips.scripted import human
from spider_eig.clips.scripted.grasp import OPEN_GAP, Grasp, fit_grasp, refit_fingers
from spider_eig.clips.scripted.script import Hold, Script, Span

FPS = 30
_REST = np.array([-90.0, -40.0, 50.0])
"""Where a right hand waits, from the start of its way in. The person stands at -x."""
_ROLL_STEP = np.radians(8)

FrameTimes = Float[np.ndarray, " frames"]


@dataclass(frozen=True, eq=False)
class _HandPath:
    position: Float[np.ndarray, "frames 3"]
    rotation: Rotation
    posture: Float[np.ndarray, "frames 5 5"]


def perform(script: Script, name: str) -> Clip:
    times = np.arange(round(script.seconds * FPS) + 1) / FPS
    hands = {}
    for side in SIDES:
        if holds := [hold for hold in script.holds if hold.side == side]:
            path = _join(
                holds, [_act(script, hold, times, hold is holds[0], hold is holds[-1]) for hold in holds], times
            )
            keypoints, _ = human.pose_hand(path.posture, side)
            hands[side] = (keypoints @ path.rotation.as_matrix().swapaxes(1, 2) + path.position[:, None]) / 1000
    placed = _placement(script, times) * _rolled(script, times)
    pose = np.hstack([placed.apply(script.pivot) / 1000, placed.rotation.as_quat(scalar_first=True)])
    pose[1:, 3:] *= np.cumprod(np.sign((pose[1:, 3:] * pose[:-1, 3:]).sum(1)))[:, None]
    drawn = [part.mesh() for part in script.parts]
    vertices, faces = trimesh.util.append_faces([each.vertices for each in drawn], [each.faces for each in drawn])
    mesh = trimesh.Trimesh((vertices - script.pivot) / 1000, faces)
    return Clip(name, FPS, hands, pose[:, None], (mesh,), (script.mass,), script.description)


def _progress(times: FrameTimes, span: Span, part: Span = (0, 1)) -> Float[np.ndarray, "frames 1"]:
    """Minimum jerk from 0 to 1 over a part of the span. A span given backwards runs from 1 to 0."""
    phase = (times - span[0]) / (span[1] - span[0])
    phase = ((phase - part[0]) / (part[1] - part[0])).clip(0, 1)[:, None]
    return phase**3 * (10 - 15 * phase + 6 * phase**2)


def _about_pivot(script: Script, rotation: Rotation, position: np.ndarray) -> RigidTransform:
    return RigidTransform.from_components(position - rotation.apply(script.pivot), rotation)


def _placement(script: Script, times: FrameTimes) -> RigidTransform:
    """Parts to world, leaving out what the fingers do alone."""
    rotation = Rotation.from_rotvec(script.turn, degrees=True)
    position = rotation.apply(script.pivot) + script.position
    for move in script.moves:
        done = _progress(times, move.during)
        angle = 2 * np.pi * move.loops * (times - move.during[0]) / (move.during[1] - move.during[0])
        swell = _progress(times, move.during, (0, 0.3)) - _progress(times, move.during, (0.7, 1))
        loops = swell * np.stack([move.circle[0] * np.cos(angle), move.circle[1] * np.sin(angle), 0 * angle], 1)
        position = position + done * move.shift + loops
        rotation = Rotation.from_rotvec(done * move.turn, degrees=True) * rotation
    return _about_pivot(script, rotation, position)


def _rolled(script: Script, times: FrameTimes) -> RigidTransform:
    """What the fingers have done to the object so far. A task's rolls share one axis."""
    rolls = sum(_progress(times, move.during) * move.roll for move in script.moves)
    return _about_pivot(script, Rotation.from_rotvec(rolls, degrees=True), np.array(script.pivot))


def _act(script: Script, hold: Hold, times: FrameTimes, first: bool, last: bool) -> _HandPath:
    """One hold over the whole clip, with the hand waiting nearby before and after."""
    held = times.clip(hold.reach[1], hold.release[0] if hold.release else None)
    carried, rolled = _placement(script, held), _rolled(script, held)
    placed = carried * rolled
    grasp = fit_grasp(script.parts, hold, placed[0])
    in_hand = rolled[0] * grasp.wrist
    wrist = carried * in_hand
    closed, final = _roll_fingers(grasp, rolled, in_hand, placed)
    position, posture = wrist.translation, closed
    rest = _REST * [1, 1 if hold.side == "right" else -1, 1]
    # Letting go is a reach played backwards.
    ends = [(hold.reach, grasp, 0, first)] + ([(hold.release[::-1], final, -1, last)] if hold.release else [])
    for span, touch, frame, from_rest in ends:
        opened = refit_fingers(touch, touch.wrist, placed[frame], OPEN_GAP).posture
        way_in = (carried[frame] * rolled[0]).rotation.apply(hold.retreat)
        position = position + way_in * (1 - _progress(times, span, (0.1, 0.85)))
        posture = posture + (opened - touch.posture) * (1 - _progress(times, span, (0.62, 1)))[..., None]
        if from_rest:
            position = position + rest * (1 - _progress(times, span, (0, 0.6)))
            posture = posture + (human.RELAXED - opened) * (1 - _progress(times, span, (0, 0.45)))[..., None]
    return _HandPath(position, wrist.rotation, posture)


def _roll_fingers(
    grasp: Grasp, rolled: RigidTransform, in_hand: RigidTransform, placed: RigidTransform
) -> tuple[Float[np.ndarray, "frames 5 5"], Grasp]:
    """The postures that keep the pads in place while the object turns under a still wrist, and the last grasp."""
    swept = np.r_[0, (rolled.rotation[1:] * rolled.rotation[:-1].inv()).magnitude().cumsum()]
    if swept[-1] < 1e-6:
        return np.broadcast_to(grasp.posture, (len(swept), 5, 5)), grasp
    stops = np.linspace(0, swept[-1], int(swept[-1] / _ROLL_STEP) + 3)
    frames = np.unique(np.searchsorted(swept, stops - 1e-9))
    grasps = [grasp]
    for frame in frames[1:]:
        grasps.append(refit_fingers(grasps[-1], rolled[frame].inv() * in_hand, placed[frame]))
    return make_interp_spline(swept[frames], [each.posture for each in grasps], k=1)(swept), grasps[-1]


def _join(holds: list[Hold], paths: list[_HandPath], times: FrameTimes) -> _HandPath:
    """Cross from each hold's path to the next while the hand is away from the object."""
    joined = paths[0]
    for (before, after), path in zip(pairwise(holds), paths[1:], strict=True):
        assert before.release, "a hand lets go before it grasps again"
        share = _progress(times, (float(np.mean(before.release)), float(np.mean(after.reach))))
        turn = Rotation.from_rotvec(share * (path.rotation * joined.rotation.inv()).as_rotvec())
        joined = _HandPath(
            joined.position + share * (path.position - joined.position),
            turn * joined.rotation,
            joined.posture + share[..., None] * (path.posture - joined.posture),
        )
    return joined
