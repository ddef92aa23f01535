"""A clip and a hand as a MuJoCo model, with the motion to follow at each physics step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import mujoco
import numpy as np
from jaxtyping import Float, Int

from spider_eig.anatomy import Side
from spider_eig.clips.clip import Clip
from spider_eig.errors import InputError
from spider_eig.hands.clearance import Spheres
from spider_eig.hands.hand import Hand
from spider_eig.hands.kinematics import Kinematics, Pose
from spider_eig.scenes.arm import Arm, attach_hand
from spider_eig.scenes.contacts import MOST_OVERLAP, most_forces, set_contacts
from spider_eig.scenes.following import follow
from spider_eig.scenes.holds import NEAR, Hold, find_holds, finger_gaps
from spider_eig.scenes.motion import STEP, interpolate
from spider_eig.scenes.objects import Body, clip_bodies
from spider_eig.scenes.resting import furnish
from spider_eig.scenes.sensors import add_sensors
from spider_eig.scenes.tracking import Tracking
from spider_eig.scenes.world import Furniture, world_spec
from spider_eig.scenes.wrist import SPEED_LIMITS, Wrist
from spider_eig.stopwatch import Stopwatch


@dataclass(frozen=True, eq=False)
class Scene:
    """Objects come first in `qpos`, seven numbers each, and `model.qpos0` has them where they start."""

    xml: str
    model: mujoco.MjModel
    """Compiled from `xml`, so that it is exactly the model that a user loads."""
    times: Float[np.ndarray, " steps"]
    arms: tuple[Arm, ...]
    bodies: tuple[Body, ...]
    furniture: Furniture
    holds: tuple[Hold, ...]
    friction: float
    tipping: Mapping[int, float]
    """For objects that tip onto the table at the start, the radians by which they then differ from the recording."""

    @cached_property
    def tracking(self) -> Tracking:
        recorded = np.stack([body.motion.poses() for body in self.bodies], 1)
        return Tracking(recorded, np.array([body.centre for body in self.bodies]), STEP)

    @property
    def contact_bounds(self) -> Float[np.ndarray, " 4"]:
        """The most overlap that is fair, and the most force on each of LOADS."""
        return np.r_[MOST_OVERLAP, most_forces(sum(body.mass for body in self.bodies))]

    def arm(self, side: Side) -> Arm:
        return next(arm for arm in self.arms if arm.hand.side == side)

    def object_qpos(self, body: int) -> Int[np.ndarray, " 7"]:
        return self.model.joint(f"object{body}").qposadr[0] + np.arange(7)

    def object_poses(self, qpos: Float[np.ndarray, "*batch nq"]) -> Float[np.ndarray, "*batch objects 7"]:
        return qpos[..., [self.object_qpos(body) for body in range(len(self.bodies))]]

    @property
    def path(self) -> Float[np.ndarray, "steps controls"]:
        """The kinematic solution of all arms."""
        return np.hstack([arm.path for arm in self.arms])

    @property
    def speed_limits(self) -> Float[np.ndarray, " controls"]:
        return np.concatenate([np.r_[SPEED_LIMITS, arm.hand.speed_limits] for arm in self.arms])

    def qpos(self, coordinates: Float[np.ndarray, "*batch controls"]) -> Float[np.ndarray, "*batch nq"]:
        """The arms at some coordinates, and the objects at rest."""
        qpos = np.tile(self.model.qpos0, (*coordinates.shape[:-1], 1))
        for arm in self.arms:
            qpos[..., arm.qpos] = arm.joint_values(coordinates[..., arm.controls])
        return qpos

    def with_lead_in(self, count: int) -> "Scene":
        """The same scene, standing still for some steps before the clip begins."""
        rows = np.maximum(np.arange(-count, len(self.times)), 0)
        return replace(
            self,
            times=self.times[0] + STEP * np.arange(-count, len(self.times)),
            arms=tuple(replace(arm, keypoints=arm.keypoints[rows], path=arm.path[rows]) for arm in self.arms),
            bodies=tuple(replace(body, motion=body.motion.take(rows)) for body in self.bodies),
            holds=tuple(hold.delayed(count) for hold in self.holds),
        )


def build_scene(
    clip: Clip, hands: Mapping[Side, Hand], friction: float = 1.0, stopwatch: Stopwatch | None = None
) -> Scene:
    stopwatch = stopwatch or Stopwatch()
    if len({len(hand.motors) for hand in hands.values()}) > 1:
        raise InputError("A two-handed clip needs a hand whose two sides have the same number of motors.")
    with stopwatch("scene"):
        times = STEP * np.arange(np.ceil(clip.duration / STEP - 1e-6) + 1)
        bodies = clip_bodies(clip, times)
        keypoints = {side: interpolate(clip.hands[side].astype(float), clip.times, times) for side in hands}
        near = {side: [finger_gaps(body, hand) < NEAR for body in bodies] for side, hand in keypoints.items()}
        lowest_touch = min(keypoints[side][np.any(near[side], 0), :, 2].min(initial=np.inf) for side in hands)
        touched = np.any(list(near.values()), 0)[:, 0].tolist()
        furniture, rest, in_hand, tipping = furnish(bodies, lowest_touch, touched, friction)
        holds = find_holds(bodies, keypoints, furniture.table, in_hand)
        spec = world_spec(furniture, bodies, rest)
    parts = []
    with stopwatch("kinematics"):
        for side, hand in hands.items():
            kinematics, spheres = Kinematics(hand), Spheres(hand)
            pose = follow(kinematics, spheres, keypoints[side], bodies, furniture)
            wrist = Wrist.suited_to(_likely_rotations(pose, bodies, [hold for hold in holds if hold.side == side]))
            parts.append((hand, wrist, kinematics, spheres, keypoints[side], wrist.coordinates(pose)))
    with stopwatch("scene"):
        for index, (hand, wrist, *_) in enumerate(parts):
            attach_hand(spec, hand, wrist, index)
        add_sensors(spec, list(hands.values()))
        set_contacts(spec, friction)
        spec.compile()
        xml = spec.to_xml()
        model = mujoco.MjModel.from_xml_string(xml)
    arms = tuple(Arm(*part, *_addresses(model, part[0])) for part in parts)
    return Scene(xml, model, times, arms, bodies, furniture, tuple(holds), friction, tipping)


def _likely_rotations(pose: Pose, bodies: Sequence[Body], holds: Sequence[Hold]) -> Float[np.ndarray, "moments 3 3"]:
    """The wrist turns as the human's does, or with the object that it holds."""
    rotations = [pose.rotation]
    for hold in holds:
        turning = bodies[hold.body].motion.rotation[hold.start : hold.end + 1]
        rotations.append(turning @ turning[0].T @ pose.rotation[hold.start])
    return np.concatenate(rotations)[::5]


def _addresses(model: mujoco.MjModel, hand: Hand) -> tuple[slice, np.ndarray, np.ndarray]:
    name = f"{hand.side}_wrist_x"
    first, joints = model.actuator(name).id, model.joint(name).id + np.arange(6 + hand.model.njnt)
    return slice(first, first + 6 + len(hand.motors)), model.jnt_qposadr[joints], model.jnt_dofadr[joints]
