"""A task: the scene, the reference, the cost terms and the test of success."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import FINGERS, Side
from spider_eig.clips.clip import Clip, fingertips
from spider_eig.errors import InputError
from spider_eig.hands.clearance import Field, Spheres
from spider_eig.hands.hand import Hand
from spider_eig.hands.kinematics import Kinematics, Pose
from spider_eig.physics.layout import ObjectJoints
from spider_eig.scenes.contacts import contact_bounds, set_contacts
from spider_eig.scenes.costs import Costs, Targets
from spider_eig.scenes.intervals import NEAR, ContactInterval, find_intervals
from spider_eig.scenes.motion import STEP, Motion, interpolate, smooth, velocities
from spider_eig.scenes.mounts import FloatingWrist, Mount
from spider_eig.scenes.objects import Object, clip_motions, clip_objects
from spider_eig.scenes.reference import Reference, follow
from spider_eig.scenes.resting import find_rest
from spider_eig.scenes.robot import Robot, attach_hand
from spider_eig.scenes.scene import Scene
from spider_eig.scenes.sensors import add_sensors
from spider_eig.scenes.success import SuccessTest
from spider_eig.scenes.world import Fixtures, world_spec
from spider_eig.stopwatch import Stopwatch

_TOUCHING = 0.014
"""A human's tip keypoint lies inside the finger, and is tracked with some error."""


@dataclass(frozen=True, eq=False)
class Task:
    scene: Scene
    reference: Reference
    costs: Costs
    """Their weights are zero until a recipe sets them."""

    @cached_property
    def success(self) -> SuccessTest:
        return SuccessTest(self.reference.object_pose, self.costs.centres, STEP)

    @cached_property
    def targets(self) -> Targets:
        """The reference in single precision, with every object, fingertip and robot counted."""
        scene, reference, count = self.scene, self.reference, len(self.reference.times)
        qpos = scene.joints.placed(scene.qpos(reference.path), reference.object_pose)
        own = [(hand, FINGERS.index(name)) for hand, robot in enumerate(scene.robots) for name in robot.hand.fingers]
        tips = np.stack([fingertips(reference.keypoints[hand])[:, finger] for hand, finger in own], 1)
        contacts = np.stack([reference.gaps[:, hand, :, finger] < _TOUCHING for hand, finger in own], 1)
        weights = [np.ones((count, size)) for size in (len(scene.objects), len(own), len(scene.robots))]
        weights[1] /= len(own)
        wanted = [part.astype("f") for part in (reference.times, qpos, velocities(scene.model, qpos), tips, *weights)]
        return Targets._make([*wanted[:4], contacts, *wanted[4:]])

    def obstacles(self, rows: np.ndarray, without: int | None = None) -> list[Field]:
        """The distance fields of the fixtures, and of the objects where the reference has them at some steps."""
        return _obstacles(self.scene.rest.fixtures, self.scene.objects, self.reference.motions, rows, without)

    def weighted(self, **weights: object) -> "Task":
        return replace(self, costs=self.costs._replace(**weights))  # type: ignore[arg-type]


def build_task(
    clip: Clip, hands: Mapping[Side, Hand], friction: float = 1.0, stopwatch: Stopwatch | None = None
) -> Task:
    stopwatch = stopwatch or Stopwatch()
    if len({len(hand.motors) for hand in hands.values()}) > 1:
        raise InputError("A two-handed clip needs a hand whose two sides have the same number of motors.")
    with stopwatch("scene"):
        times = STEP * np.arange(np.ceil(clip.duration / STEP - 1e-6) + 1)
        objects, motions = clip_objects(clip), tuple(clip_motions(clip, times))
        keypoints = tuple(interpolate(clip.hands[side].astype(float), clip.times, times) for side in hands)
        fields = list(map(Object.field, objects, motions))
        gaps = np.stack([np.stack([field(fingertips(points))[0] for field in fields], 1) for points in keypoints], 1)
        grip_gaps = smooth(np.sort(gaps)[..., 1], 3)
        near = grip_gaps < NEAR
        lowest = min(points[near[:, hand].any(1), :, 2].min(initial=np.inf) for hand, points in enumerate(keypoints))
        rest = find_rest(objects, motions, lowest, near[0].any(0).tolist(), friction)
        intervals = find_intervals(objects, motions, keypoints, grip_gaps, rest.fixtures.table, rest.in_hand)
        spec = world_spec(rest.fixtures, objects, rest.start)
    parts, poses = [], []
    with stopwatch("kinematics"):
        for index, hand in enumerate(hands.values()):
            solvers = Kinematics(hand), Spheres(hand)
            poses.append(follow(*solvers, keypoints[index], partial(_obstacles, rest.fixtures, objects, motions)))
            parts.append((_mount(poses[-1], motions, [one for one in intervals if one.hand == index]), *solvers))
            attach_hand(spec, hand, parts[-1][0], index)
    with stopwatch("scene"):
        add_sensors(spec, list(hands.values()), len(objects))
        set_contacts(spec, friction)
        spec.compile()
        model = mujoco.MjModel.from_xml_string(xml := spec.to_xml())
    robots, joints = tuple(Robot.find(model, *part) for part in parts), ObjectJoints.of(model)
    path = np.hstack(list(map(Robot.coordinates, robots, poses)))
    centres, mass = np.array([part.centre for part in objects]), sum(part.mass for part in objects)
    return Task(
        Scene(xml, model, robots, objects, joints, rest, friction),
        Reference(times, motions, keypoints, gaps, path, intervals),
        Costs(joints, centres, contact_bounds(mass), np.zeros(model.nq)),
    )


def _obstacles(
    fixtures: Fixtures, objects: Sequence[Object], motions: Sequence[Motion], rows: np.ndarray, skip: int | None = None
) -> list[Field]:
    return [fixtures.field, *(part.field(motions[i].take(rows)) for i, part in enumerate(objects) if i != skip)]


def _mount(pose: Pose, motions: Sequence[Motion], intervals: Sequence[ContactInterval]) -> Mount:
    """A wrist that can turn as the human's does, or with the objects that it holds."""
    rotations: list[Float[np.ndarray, "moments 3 3"]] = [pose.rotation]
    for one in intervals:
        turning = motions[one.object].rotation[one.start : one.end + 1]
        rotations.append(turning @ turning[0].T @ pose.rotation[one.start])
    return FloatingWrist.suited_to(np.concatenate(rotations)[::5])
