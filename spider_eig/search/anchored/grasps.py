"""Settling a hand onto an object by kinematics, with its approach and retreat. All is in the object's frame."""

from functools import partial
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from spider_eig.hands.clearance import Field
from spider_eig.hands.ik import posture, reach, solve
from spider_eig.hands.kinematics import BodyPoints, Pose, site_points
from spider_eig.hands.retarget import Landmarks
from spider_eig.search.anchored.grasp_targets import GraspTargets, Tries, grasp_targets
from spider_eig.search.anchored.phases import Phases
from spider_eig.search.anchored.segment import Segment
from spider_eig.search.anchored.squeeze import squeeze_offsets
from spider_eig.vectors import unit

_IMPORTANCE = np.array([1.2, 1, 1, 0.6, 0.3])
"""Of each finger's contact, for hands that cannot make them all."""
_WAYPOINTS = np.array([0, 0.012, 0.025, 0.04, 0.06])
"""Metres from the grasp, on the approach or the retreat."""
_OPENING, _REACHED = 0.012, 0.008
"""How far each fingertip lifts off the surface, and how near it must come to press on it."""


class Grasps(NamedTuple):
    pose: Pose
    """Just touching."""
    squeeze: Float[np.ndarray, "grasps motors"]
    """What the motors' targets add to press on the object."""
    approach: list[Pose]
    """The open hand, from at the grasp to clear of the object."""
    retreat: list[Pose]
    pivot: Float[np.ndarray, "grasps 3"]
    """The point between the fingertips, in the palm frame."""


class GraspMaker:
    def __init__(self, segment: Segment, phases: Phases) -> None:
        self.segment, self.interval, self.robot = segment, phases.interval, phases.robot
        keypoints = segment.task.reference.keypoints[self.interval.hand]
        self.landmarks = Landmarks(self.robot.kinematics, keypoints.shape[1])
        ends = np.array([self.interval.start, self.interval.end]) - segment.rows[0]
        self.carried = segment.carried.take(ends.clip(0, len(segment.rows) - 1))
        self.surface = segment.object.shape.distance

    def make(self, noise: Tries, spread: float) -> Grasps:
        robot, task = self.robot, self.segment.task
        targets = grasp_targets(self.segment, self.interval, self.landmarks, self._surroundings(0)[0], noise, spread)
        linkage = robot.kinematics(pose := self._settled(targets))
        pads, located = robot.spheres.centres(linkage)[:, robot.spheres.pads], linkage.locate(self.landmarks.points)
        distances, normals = self.surface(pads)
        least, factor = self.segment.config.grip
        newtons = (least + factor * 9.81 * self.segment.object.mass) / task.scene.friction
        touching = targets.touching & (distances - robot.spheres.radii[robot.spheres.pads] < _REACHED)
        squeeze = squeeze_offsets(robot, linkage, newtons, normals, touching)
        approach, lets_go = self._way(pose, located, normals, 0), self.interval.end < len(task.reference.times) - 1
        retreat = self._way(pose, located, normals, -1) if lets_go else approach
        return Grasps(pose, squeeze, approach, retreat, ((pads.mean(1) - pose.position)[:, None] @ pose.rotation)[:, 0])

    def _settled(self, targets: GraspTargets) -> Pose:
        robot, landmarks, spheres, wanted = self.robot, self.landmarks, self.robot.spheres, targets.landmarks
        pose = solve(robot.kinematics, landmarks.aligned(wanted), landmarks.terms(wanted), 4)
        pose = pose._replace(motors=np.clip(pose.motors + targets.offsets, robot.hand.lower, robot.hand.upper))
        pads = BodyPoints(spheres.points.bodies[spheres.pads], spheres.points.offsets[spheres.pads])
        pad_targets = wanted[:, landmarks.tips] + spheres.radii[spheres.pads, None] * targets.normals
        importance, pinching = targets.touching * _IMPORTANCE[: len(spheres.pads)], targets.pinching[:, None]
        terms = [
            reach(landmarks.points, wanted, np.where(pinching, 0.25, 0.5) * landmarks.weights),
            reach(pads, pad_targets, importance * pinching),
            posture(pose.motors, 0.008),
            spheres.apart,
            spheres.avoid(self.surface, 0.0),
            *(spheres.avoid(field, 0.0005) for field in self._surroundings(0)),
            spheres.touch(self.surface, importance),
        ]
        return solve(robot.kinematics, pose, terms, 12)

    def _surroundings(self, moment: int) -> list[Field]:
        """The fixtures and the other objects, as the object sees them at the interval's start (0) or end (-1)."""
        frame, row = self.carried.take([moment]), np.array([self.interval.start, self.interval.end])[[moment]]

        def seen(field: Field, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            distance, gradient = field(frame.apply(points))
            return distance, gradient @ frame.rotation

        return [partial(seen, field) for field in self.segment.task.obstacles(row, self.segment.index)]

    def _way(self, pose: Pose, located: np.ndarray, normals: np.ndarray, moment: int) -> list[Pose]:
        """Open the hand and draw it back in short moves, so that it leaves the object without passing through it."""
        robot, spheres, tips, up = self.robot, self.robot.spheres, self.landmarks.tips, self.carried.rotation[moment, 2]
        joints = site_points(robot.hand, np.r_[robot.hand.sites("knuckle"), robot.hand.sites("bend")])
        back = (pose.position + robot.kinematics(pose).locate(joints).mean(1)) / 2 - located[:, tips].mean(1)
        direction, opened = unit(unit(back) + 0.4 * up), located.copy()
        direction = unit(direction + np.maximum(0.15 - direction @ up, 0)[:, None] * up)
        opened[:, tips] += _OPENING * normals
        margins = np.where(spheres.distal.any(0), 0.007, 0.003)
        clear = [spheres.apart, *(spheres.avoid(field, 0.0015) for field in self._surroundings(moment))]
        way = [pose]
        for distance in _WAYPOINTS:
            terms = [reach(self.landmarks.points, opened + distance * direction[:, None], 0.4)]
            terms += [posture(way[-1].motors, 0.01), spheres.avoid(self.surface, margins + 0.1 * distance), *clear]
            way.append(solve(robot.kinematics, way[-1], terms, 2 if distance else 3))
        return way[1:]
