"""First guesses at a grasp: the human's, shaken by the search's noise and settled onto the object by kinematics."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.hands.clearance import Field, half_spaces
from spider_eig.hands.inverse import posture, reach, solve
from spider_eig.hands.kinematics import Points, Pose
from spider_eig.hands.retarget import Landmarks
from spider_eig.scenes.holds import Hold
from spider_eig.scenes.motion import Motion, steps
from spider_eig.scenes.scene import Scene

from spider_eig.search.anchored.pinches import pinch
from spider_eig.search.anchored.squeezing import squeeze_offsets
from spider_eig.tune import T
_TOUCHING = 0.025
"""A human fingertip this near the surface takes part in the grasp."""
_IMPORTANCE = np.array([1.2, 1, 1, 0.6, 0.3])
"""Of each finger's contact, for hands that cannot make them all."""
_WAY = np.array([0, 0.012, 0.025, 0.04, 0.06])
"""Metres from the grasp of each waypoint on the way in or out."""


class Grasps(NamedTuple):
    """A batch of grasps, in the object's frame."""

    pose: Pose
    """Just touching."""
    squeeze: Float[np.ndarray, "grasps motors"]
    """What the motors' targets add to press on the object."""
    way_in: list[Pose]
    """The open hand, from at the grasp to clear of the object."""
    way_out: list[Pose]
    pivot: Float[np.ndarray, "grasps 3"]
    """The point between the fingertips, in the palm frame."""


class GraspMaker:
    """Works in the object's frame, where a grasp stands still."""

    def __init__(self, scene: Scene, hold: Hold, path: Motion, first_row: int) -> None:
        self.scene, self.hold, self.arm, self.body = scene, hold, scene.arm(hold.side), scene.bodies[hold.body]
        self.landmarks = Landmarks(self.arm.kinematics, self.arm.keypoints.shape[1])
        self.carried = path.take(slice(hold.start - first_row, hold.end - first_row + 1))
        self.released = hold.end < len(scene.times) - 1
        rows = np.linspace(hold.start + steps(0.05), min(hold.end, hold.start + steps(1.5)), 15).astype(int)
        self.human = self.landmarks.targets(self.body.motion.take(rows).inverse().apply(self.arm.keypoints[rows]))

    def make(self, shakes: Float[np.ndarray, "grasps tries 2 6+motors"], plain: int) -> Grasps:
        """The first few grasps are the human's, only shaken. Each of the rest is the best pinch of several tries."""
        arm, landmarks, spheres, surface = self.arm, self.landmarks, self.arm.spheres, self.body.shape.distance
        count, tries, tips = *shakes.shape[:2], landmarks.tips
        index, table = np.arange(count), self._table()
        # The human's grip changes as the hold goes on, so every other guess starts from one moment of it.
        human = np.where((index % 2 == 0)[:, None, None], np.median(self.human, 0), self.human[3 * index % len(self.human)])
        shaken = self._shaken(human.repeat(tries, 0), shakes.reshape(count * tries, 2, -1))
        pinches = pinch(self.body, shaken[:, tips])
        strayed = np.linalg.norm(pinches.points - human[:, tips].repeat(tries, 0), axis=-1).mean(1)
        heights = table(np.concatenate([pinches.points[:, :3], shaken[:, :1]], 1))[0] - [0.01, 0.01, 0.01, 0.035]
        flaws = pinches.flaws + T('stray',25) * strayed - T('low',60) * np.minimum(heights, 0).sum(1)
        chosen = index * tries + np.where(index < plain, 0, flaws.reshape(count, tries).argmin(1))
        targets, offsets = shaken[chosen], shakes.reshape(count * tries, 2, -1)[chosen, 0, 6:]
        planned = (index >= plain)[:, None]
        touching = np.where(planned, pinches.found[chosen], surface(targets[:, tips])[0] < _TOUCHING)
        touching[:, :2] = True
        targets[:, tips] = np.where(planned[..., None], pinches.points[chosen], targets[:, tips])
        pad_targets = targets[:, tips] + spheres.radii[spheres.pads, None] * pinches.normals[chosen]
        importance = touching * _IMPORTANCE[: touching.shape[1]]

        pose = solve(arm.kinematics, landmarks.aligned(targets), landmarks.terms(targets), 4)
        pose = pose._replace(motors=np.clip(pose.motors + offsets, arm.hand.lower, arm.hand.upper))
        pads = Points(spheres.points.bodies[spheres.pads], spheres.points.offsets[spheres.pads])
        terms = [
            reach(landmarks.points, targets, np.where(planned, T('lw2',0.25), T('lw',0.5)) * landmarks.weights),
            reach(pads, pad_targets, T('padw',1.0) * importance * planned),
            posture(pose.motors, T('pw',0.008)),
            spheres.apart,
            spheres.avoid(surface, 0.0),
            spheres.avoid(table, T('tm',0.0005)),
            *(spheres.avoid(field, T('tm',0.0005)) for field in self._surroundings(0)),
            spheres.touch(surface, T('tw',1.0) * importance),
        ]
        pose = solve(arm.kinematics, pose, terms, T('ikn',12))
        linkage = arm.kinematics(pose)
        gaps, normals = surface(spheres.centres(linkage)[:, spheres.pads])
        pads = spheres.centres(linkage)[:, spheres.pads]
        balanced = (index >= plain // 2)
        squeeze = squeeze_offsets(arm, linkage, self.body, gaps, normals, touching, balanced)
        located = linkage.locate(landmarks.points)
        way_in = self._way(pose, located, normals, 0)
        way_out = self._way(pose, located, normals, -1) if self.released else way_in
        pivot = ((pads.mean(1) - pose.position)[:, None] @ pose.rotation)[:, 0]
        return Grasps(pose, squeeze, way_in, way_out, pivot)

    def _shaken(self, human: Float[np.ndarray, "tries landmarks 3"], shakes: np.ndarray) -> np.ndarray:
        """Shifted, turned about the fingertips, and slid toward the centre of mass, where a grip has least to resist."""
        centre = human[:, self.landmarks.tips].mean(1)
        inward = self.body.shape.centre_of_mass - centre
        inward *= np.minimum(1, T('inw',1.5) * np.abs(shakes[:, 1, :1]) / (np.linalg.norm(inward, axis=1, keepdims=True) + 1e-9))
        roll = _unit(centre - human[:, 0]) * T('roll',1.0) * shakes[:, 1, 3:4]
        turn = Rotation.from_rotvec(shakes[:, 0, 3:6] + roll).as_matrix()
        return (centre + inward + shakes[:, 0, :3])[:, None] + (human - centre[:, None]) @ turn

    def _table(self) -> Field:
        """The table as the object sees it, at the moments when it comes near."""
        height = self.carried.lowest(self.body.corners) - self.scene.furniture.table
        low = np.flatnonzero(height < 0.1)
        rows = np.r_[0, low[np.linspace(0, len(low) - 1, min(len(low), 12)).astype(int)]]
        return half_spaces(self.carried.rotation[rows, 2], self.scene.furniture.table - self.carried.position[rows, 2])

    def _surroundings(self, moment: int) -> list[Field]:
        """The furniture and the other objects, as the object sees them at the start (0) or the end (-1) of the hold."""
        frame, row = self.carried.take([moment]), (self.hold.start, self.hold.end)[moment]
        others = [body.field(body.motion.take([row])) for body in self.scene.bodies if body is not self.body]

        def seen(field: Field) -> Field:
            def from_object(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
                distance, gradient = field(frame.apply(points))
                return distance, gradient @ frame.rotation

            return from_object

        return [seen(field) for field in (self.scene.furniture.field, *others)]

    def _way(self, pose: Pose, located: np.ndarray, normals: np.ndarray, moment: int) -> list[Pose]:
        """Open the hand and draw it back in short moves, so that it leaves the object without passing through it."""
        arm, spheres, tips = self.arm, self.arm.spheres, self.landmarks.tips
        up = self.carried.rotation[moment, 2]
        back = _unit(0.5 * located[:, 0] + 0.5 * located[:, tips.stop :].mean(1) - located[:, tips].mean(1)) if located.shape[1] > tips.stop else _unit(located[:, 0] - located[:, tips].mean(1) + 0.05 * pose.rotation[..., 2])
        direction = _unit(back + T('up',0.4) * up)
        direction = _unit(direction + np.maximum(0.15 - direction @ up, 0)[:, None] * up)
        opened = located.copy()
        opened[:, tips] += T('open',0.012) * normals
        margins = np.where(spheres.distal.any(0), 0.007, 0.003)
        clear = [spheres.apart, *(spheres.avoid(field, T('wm',0.0015)) for field in self._surroundings(moment))]
        way = []
        for distance in _WAY:
            terms = [
                reach(self.landmarks.points, opened + distance * direction[:, None], 0.4),
                posture(pose.motors, 0.01),
                spheres.avoid(self.body.shape.distance, margins + 0.1 * distance),
                *clear,
            ]
            pose = solve(arm.kinematics, pose, terms, 2 if way else 3)
            way.append(pose)
        return way


def _unit(vectors: Float[np.ndarray, "*batch 3"]) -> Float[np.ndarray, "*batch 3"]:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
