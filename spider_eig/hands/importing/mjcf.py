"""A fitted hand as a standalone MuJoCo model."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context

import mujoco
import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from spider_eig.hands.importing.fitted import FittedHand
from spider_eig.hands.importing.links import carry
from spider_eig.hands.importing.shapes import Primitive

# As stiff as a 10 ms step allows: a follower that gives way would make the hand less coupled than the real one.
_COUPLING_SOLREF, _COUPLING_SOLIMP = (0.02, 1), (0.999, 0.9999, 0.001)
_GEOM_DECIMALS = 5


def hand_spec(hand: FittedHand, name: str) -> mujoco.MjSpec:
    """The hand with its palm fixed at the origin, and with no pair of links excluded from collision."""
    spec = mujoco.MjSpec()
    spec.modelname, spec.compiler.degree = f"{name}_{hand.layout.side}", False
    frames = [hand.layout.palm_frame, *(link.frame for link in hand.links[1:])]
    bodies = {-1: spec.worldbody}
    for index in hand.order:
        bodies[index] = _add_body(bodies[hand.links[index].parent], hand, index, frames)
    for joint in (hand.links[index].joint for index in hand.order[1:]):
        joint_name = hand.joint_names[joint]
        if tie := hand.transmission.couplings.get(joint):
            equality = spec.add_equality(
                type=mujoco.mjtEq.mjEQ_JOINT, name1=joint_name, name2=hand.joint_names[tie.leader]
            )
            equality.data[:2] = _rounded([tie.offset, tie.ratio])
            equality.solref, equality.solimp[:3] = _COUPLING_SOLREF, _COUPLING_SOLIMP
        elif motor := hand.motors.get(joint):
            spec.add_actuator(
                name=joint_name,
                trntype=mujoco.mjtTrn.mjTRN_JOINT,
                target=joint_name,
                ctrlrange=_inward(hand.transmission.travel[joint]),
                forcerange=[-motor.torque, motor.torque],
            ).set_to_position(kp=motor.kp, kv=motor.kv)
    return spec


def _add_body(parent: mujoco.MjsBody, hand: FittedHand, index: int, frames: list[np.ndarray]) -> mujoco.MjsBody:
    link, to_body = hand.links[index], np.linalg.inv(frames[index])
    inertia = to_body[:3, :3] @ link.inertia @ to_body[:3, :3].T
    body = parent.add_body(
        name=hand.body_names[index],
        explicitinertial=True,
        ipos=_rounded(carry(to_body, link.centre)),
        mass=link.mass,
        fullinertia=inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]],
    )
    if index:
        held = link.motion(hand.transmission.locked.get(link.joint, 0.0))
        pose = np.linalg.inv(frames[link.parent]) @ held @ frames[index]
        body.pos, body.quat = _rounded(pose[:3, 3]), _rounded(quaternion(pose[:3, :3]))
    if passive := hand.passives.get(link.joint):
        body.add_joint(
            name=hand.joint_names[link.joint],
            type=mujoco.mjtJoint.mjJNT_SLIDE if link.slides else mujoco.mjtJoint.mjJNT_HINGE,
            axis=_rounded(to_body[:3, :3] @ link.axis),
            range=_rounded(hand.transmission.ranges[link.joint]),
            armature=passive.armature,
            damping=passive.damping,
            frictionloss=passive.frictionloss,
        )
    for shape in hand.shapes.get(index, []):
        _add_geom(body, shape, to_body @ np.linalg.inv(hand.opened[index]))
    for finger_name, finger in hand.layout.fingers.items():
        for kind, mark in finger.landmarks.items():
            if mark.link == index:
                name = f"{hand.layout.side}_{finger_name}_{kind}"
                body.add_site(name=name, pos=_rounded(carry(to_body, mark.point))).size[0] = 0.002
    return body


def _add_geom(body: mujoco.MjsBody, shape: Primitive, to_body: np.ndarray) -> None:
    centre, axes = carry(to_body, shape.centre), to_body[:3, :3] @ shape.axes
    if shape.is_box:
        kind, sizes = mujoco.mjtGeom.mjGEOM_BOX, {"size": shape.half_sizes, "pos": centre, "quat": quaternion(axes)}
    else:
        ends = np.concatenate([centre - axes @ shape.half_sizes, centre + axes @ shape.half_sizes])
        kind, sizes = mujoco.mjtGeom.mjGEOM_CAPSULE, {"size": np.array([shape.radius, 0, 0]), "fromto": ends}
    body.add_geom(type=kind, **{key: _rounded(value, _GEOM_DECIMALS) for key, value in sizes.items()})


def quaternion(rotation: np.ndarray) -> np.ndarray:
    return Rotation.from_matrix(rotation).as_quat(canonical=True, scalar_first=True)


def _rounded(values: ArrayLike, decimals: int = 7) -> np.ndarray:
    """So that the file shows 0, and not 1e-17 or -0."""
    return np.round(np.ravel(values), decimals) + 0.0


def _inward(limits: np.ndarray) -> list[float]:
    """MuJoCo writes six figures. Rounded outward, a motor's travel would take a follower past its limit."""
    ends = zip(_rounded(limits), (ROUND_CEILING, ROUND_FLOOR), strict=True)
    return [float(Context(6, toward).create_decimal(str(end))) for end, toward in ends]
