"""Settling a hand onto an object by kinematics, and finding its ways in and out. All is in the object's frame."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from spider_eig.hands.clearance import Field
from spider_eig.hands.inverse import posture, reach, solve
from spider_eig.hands.kinematics import Points, Pose, site_points
from spider_eig.hands.retarget import Landmarks
from spider_eig.scenes.holds import Hold
from spider_eig.search.anchored.guessing import Aims, aim, during
from spider_eig.search.anchored.squeezing import squeeze_offsets
from spider_eig.search.anchored.stage import Stage
from spider_eig.vectors import unit

_IMPORTANCE = np.array([1.2, 1, 1, 0.6, 0.3])
"""Of each finger's contact, for hands that cannot make them all."""
_WAY = np.array([0, 0.012, 0.025, 0.04, 0.06])
"""Metres from the grasp of each waypoint on the way in or out."""
_OPENING = 0.012
"""How far each fingertip lifts off the surface."""


class Grasps(NamedTuple):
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
    def __init__(self, stage: Stage, hold: Hold) -> None:
        self.stage, self.hold, self.arm = stage, hold, stage.scene.arm(hold.side)
        self.landmarks = Landmarks(self.arm.kinematics, self.arm.keypoints.shape[1])
        self.carried = during(stage, hold)

    def make(self, shakes: Float[np.ndarray, "grasps tries 2 6+motors"], spread: float) -> Grasps:
        arm, body = self.arm, self.stage.body
        aims = aim(self.stage, self.hold, self.landmarks, shakes, spread)
        pose = self._settled(aims)
        linkage = arm.kinematics(pose)
        pads, located = arm.spheres.centres(linkage)[:, arm.spheres.pads], linkage.locate(self.landmarks.points)
        distances, normals = body.shape.distance(pads)
        # The first two may push the object, as against a second hand.
        balanced, friction = np.arange(len(pads)) >= 2, self.stage.scene.friction
        squeeze = squeeze_offsets(arm, linkage, body, friction, distances, normals, aims.touching, balanced)
        way_in = self._way(pose, located, normals, 0)
        way_out = self._way(pose, located, normals, -1) if self.hold.end < len(self.stage.scene.times) - 1 else way_in
        return Grasps(pose, squeeze, way_in, way_out, ((pads.mean(1) - pose.position)[:, None] @ pose.rotation)[:, 0])

    def _settled(self, aims: Aims) -> Pose:
        arm, landmarks, spheres, surface = self.arm, self.landmarks, self.arm.spheres, self.stage.body.shape.distance
        pose = solve(arm.kinematics, landmarks.aligned(aims.landmarks), landmarks.terms(aims.landmarks), 4)
        pose = pose._replace(motors=np.clip(pose.motors + aims.offsets, arm.hand.lower, arm.hand.upper))
        pads = Points(spheres.points.bodies[spheres.pads], spheres.points.offsets[spheres.pads])
        pad_targets = aims.landmarks[:, landmarks.tips] + spheres.radii[spheres.pads, None] * aims.normals
        importance, pinching = aims.touching * _IMPORTANCE[: len(spheres.pads)], aims.pinching[:, None]
        terms = [
            reach(landmarks.points, aims.landmarks, np.where(pinching, 0.25, 0.5) * landmarks.weights),
            reach(pads, pad_targets, importance * pinching),
            posture(pose.motors, 0.008),
            spheres.apart,
            spheres.avoid(surface, 0.0),
            *(spheres.avoid(field, 0.0005) for field in (aims.table, *self._surroundings(0))),
            spheres.touch(surface, importance),
        ]
        return solve(arm.kinematics, pose, terms, 12)

    def _surroundings(self, moment: int) -> list[Field]:
        """The furniture and the other objects, as the object sees them at the hold's start (0) or end (-1)."""
        scene, frame, row = self.stage.scene, self.carried.take([moment]), (self.hold.start, self.hold.end)[moment]
        others = [body.field(body.motion.take([row])) for body in scene.bodies if body is not self.stage.body]

        def seen(field: Field) -> Field:
            def from_object(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
                distance, gradient = field(frame.apply(points))
                return distance, gradient @ frame.rotation

            return from_object

        return [seen(field) for field in (scene.furniture.field, *others)]

    def _way(
        self, pose: Pose, located: Float[np.ndarray, "grasps landmarks 3"], normals: np.ndarray, moment: int
    ) -> list[Pose]:
        """Open the hand and draw it back in short moves, so that it leaves the object without passing through it."""
        arm, spheres, tips, up = self.arm, self.arm.spheres, self.landmarks.tips, self.carried.rotation[moment, 2]
        knuckles = arm.kinematics(pose).locate(
            site_points(arm.hand, np.r_[arm.hand.sites("knuckle"), arm.hand.sites("bend")])
        )
        direction = unit(unit((pose.position + knuckles.mean(1)) / 2 - located[:, tips].mean(1)) + 0.4 * up)
        direction = unit(direction + np.maximum(0.15 - direction @ up, 0)[:, None] * up)
        opened = located.copy()
        opened[:, tips] += _OPENING * normals
        margins = np.where(spheres.distal.any(0), 0.007, 0.003)
        clear = [spheres.apart, *(spheres.avoid(field, 0.0015) for field in self._surroundings(moment))]
        way: list[Pose] = []
        for distance in _WAY:
            terms = [
                reach(self.landmarks.points, opened + distance * direction[:, None], 0.4),
                posture(pose.motors, 0.01),
                spheres.avoid(self.stage.body.shape.distance, margins + 0.1 * distance),
                *clear,
            ]
            pose = solve(arm.kinematics, pose, terms, 2 if way else 3)
            way.append(pose)
        return way
