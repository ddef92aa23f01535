"""Fit the human hand to a hold: pads on the surface, the rest clear of it, in an easy posture."""

from dataclasses import dataclass, replace

import numpy as np
from jaxtyping import Float
from scipy.optimize import least_squares
from scipy.spatial.transform import RigidTransform, Rotation

from spider_eig.anatomy import FINGERS
from spider_eig.clips.scripted import human
from spider_eig.clips.scripted.script import Hold
from spider_eig.clips.scripted.shapes import Part, nearest_surface, signed_distance

OPEN_GAP = 16.0
_IDLE_GAP = 6.0
_IDLE_HEIGHT = 15.0
_TABLE_GAP = 0.7
# Weights, in millimetres of pad misplacement per millimetre or radian of each fault.
_SOLID, _ON_SURFACE, _SIDEWAYS, _WRAP, _IDLE_LIFT = 4.0, 4.0, 0.3, 0.08, 0.3
_FACING, _AIM, _EASE, _TOGETHER = 5.0, 14.0, 3.0, 5.0


@dataclass(frozen=True, eq=False)
class Grasp:
    """A hand on an object, in the parts' coordinates."""

    parts: tuple[Part, ...]
    hold: Hold
    wrist: RigidTransform
    posture: human.Posture
    pads: Float[np.ndarray, "touching 3"]
    """The surface points that the fingers aim for."""

    @property
    def touching(self) -> list[int]:
        return [FINGERS.index(finger) for finger in self.hold.pads]


def fit_grasp(parts: tuple[Part, ...], hold: Hold, placed: RigidTransform) -> Grasp:
    """`placed` takes the parts into the world, whose table the hand must clear."""
    aim, _ = Rotation.align_vectors([hold.fingers, hold.palm], [[1, 0, 0], [0, 0, -1]], weights=[np.inf, 1])
    pads, _ = nearest_surface(parts, np.array(list(hold.pads.values()), float))
    keypoints, _ = human.pose_hand(human.RELAXED, hold.side)
    between_tips = aim.apply(keypoints[[4, 8]].mean(0))
    wrist = RigidTransform.from_components(pads.mean(0) - between_tips, aim)
    # The first pass goes through walls, so that no finger is trapped on the wrong side of a thin one.
    grasp = _fit(Grasp(parts, hold, wrist, human.RELAXED, pads), placed, free_wrist=True, solid=False)
    grasp = _fit(grasp, placed, free_wrist=True)
    centres = grasp.wrist.apply(human.flesh(human.pose_hand(grasp.posture, hold.side)[0])[grasp.touching, -1])
    return replace(grasp, pads=nearest_surface(parts, centres)[0])


def refit_fingers(grasp: Grasp, wrist: RigidTransform, placed: RigidTransform, gap: float = 0) -> Grasp:
    """Keep the pads at their places on the object, or `gap` off them, from another wrist pose."""
    return _fit(replace(grasp, wrist=wrist), placed, gap)


def _fit(start: Grasp, placed: RigidTransform, gap: float = 0, free_wrist: bool = False, solid: bool = True) -> Grasp:
    touching, hold = start.touching, start.hold
    idle = [finger for finger in range(5) if finger not in touching]
    _, normals = nearest_surface(start.parts, start.pads)
    targets = start.pads + normals * (human.PAD_RADIUS + gap)
    across = start.wrist.rotation.apply([0, 1, 0])
    height = placed.as_matrix()[2]
    margins = np.full((5, 1), max(_IDLE_GAP, gap / 2))
    margins[touching] = gap / 2
    # Flesh near the palm cannot move away when only the fingers do.
    margins = margins * np.linspace(0, 1, 12) ** 2

    # An open hand must be clear all along its way in.
    way_in = np.outer([0, 0.15, 0.3, 0.5] if gap else [0], hold.retreat)[:, None, None, None]

    def unpack(values: np.ndarray) -> tuple[human.Posture, Rotation, np.ndarray]:
        nudge = values[:, 25:] if free_wrist else np.zeros((len(values), 6))
        turn = Rotation.from_rotvec(nudge[:, 3:]) * start.wrist.rotation
        return values[:, :25].reshape(-1, 5, 5), turn, start.wrist.translation + 100 * nudge[:, :3]

    def faults(values: Float[np.ndarray, "batch unknowns"]) -> Float[np.ndarray, "batch faults"]:
        posture, turn, position = unpack(values)
        keypoints, facing = human.pose_hand(posture, hold.side)
        axes = turn.as_matrix().swapaxes(1, 2)
        centres = human.flesh(keypoints) @ axes[:, None] + position[:, None, None]
        clear = signed_distance(start.parts, centres + way_in).min(0) - human.FLESH_RADII
        above = centres @ height[:3] + height[3] - human.FLESH_RADII - _TABLE_GAP
        miss = centres[:, touching, -1] - targets
        strain = posture - (human.RELAXED if free_wrist else start.posture)
        terms = [
            _ON_SURFACE * (solid and not gap) * clear[:, touching, -1],
            miss - (1 - _SIDEWAYS) * free_wrist * (miss @ across)[..., None] * across,
            _FACING * ((facing @ axes)[:, touching] + normals) * free_wrist,
            _WRAP * (hold.wrap and free_wrist and solid) * clear[:, touching, 2:],
            _SOLID * solid * (clear - margins).clip(max=0),
            _SOLID * above.clip(max=0),
            _IDLE_LIFT * (above[:, idle] - _IDLE_HEIGHT).clip(max=0),
            _SOLID * human.finger_gaps(centres).clip(max=0),
            _AIM * values[:, 28:],
            _EASE * strain,
            # Tendons tie a finger's two outer joints together, and each finger to its neighbours.
            3 * _TOGETHER * (posture[:, 1:, 4] - 0.55 * posture[:, 1:, 3]),
            _TOGETHER * np.diff(strain[:, 1:], axis=1),
        ]
        return np.hstack([term.reshape(len(values), -1) for term in terms])

    def slopes(values: np.ndarray) -> np.ndarray:
        nearby = faults(np.vstack([values, values + 1e-5 * np.eye(len(values))]))
        return (nearby[1:] - nearby[0]).T / 1e-5

    free = np.full(6 * free_wrist, np.inf)
    solution = least_squares(
        lambda values: faults(values[None])[0],
        np.r_[start.posture.ravel(), np.zeros_like(free)],
        slopes,
        bounds=(np.r_[human.LOWEST.ravel(), -free], np.r_[human.HIGHEST.ravel(), free]),
        ftol=1e-4,
        max_nfev=120,
    )
    posture, turn, position = unpack(solution.x[None])
    return replace(start, wrist=RigidTransform.from_components(position[0], turn[0]), posture=posture[0])
