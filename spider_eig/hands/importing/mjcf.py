"""Write a fitted hand as compact, standalone MJCF."""

from dataclasses import asdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from spider_eig.hands.importing.fitted import FittedHand
from spider_eig.hands.importing.links import carry
from spider_eig.hands.importing.shapes import Primitive

# As stiff as a 10 ms step allows: a follower that gives way would make the hand less coupled than the real one.
_COUPLING = {"solref": "0.02 1", "solimp": "0.999 0.9999 0.001"}


def hand_xml(hand: FittedHand, name: str, excluded: list[tuple[int, int]]) -> str:
    root = Element("mujoco", model=f"{name}_{hand.layout.side}")
    SubElement(root, "compiler", angle="radian")
    frames = [hand.layout.palm_frame, *(link.frame for link in hand.links[1:])]
    bodies = {-1: SubElement(root, "worldbody")}
    for index in hand.order:
        bodies[index] = _add_body(bodies[hand.links[index].parent], hand, index, frames)
    contact, equality, actuator = (Element(tag) for tag in ("contact", "equality", "actuator"))
    for first, second in excluded:
        SubElement(contact, "exclude", body1=hand.body_names[first], body2=hand.body_names[second])
    for joint in (hand.links[index].joint for index in hand.order[1:]):
        joint_name = hand.joint_names[joint]
        if tie := hand.transmission.couplings.get(joint):
            curve = _numbers([tie.offset, tie.ratio, 0, 0, 0])
            SubElement(equality, "joint", joint1=joint_name, joint2=hand.joint_names[tie.leader], polycoef=curve)
            equality[-1].attrib.update(_COUPLING)
        elif motor := hand.motors.get(joint):
            gains = {"kp": _figures(motor.kp), "kv": _figures(motor.kv)}
            limits = {"ctrlrange": hand.transmission.travel[joint], "forcerange": motor.torque * np.array([-1, 1])}
            attributes = {"name": joint_name, "joint": joint_name} | gains | {k: _numbers(v) for k, v in limits.items()}
            SubElement(actuator, "position", attributes)
    root.extend(section for section in (contact, equality, actuator) if len(section))
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def _add_body(parent: Element, hand: FittedHand, index: int, frames: list[np.ndarray]) -> Element:
    link, to_body = hand.links[index], np.linalg.inv(frames[index])
    body = SubElement(parent, "body", name=hand.body_names[index])
    if index:
        held = link.motion(hand.transmission.locked.get(link.joint, 0.0))
        pose = np.linalg.inv(frames[link.parent]) @ held @ frames[index]
        body.attrib.update(pos=_numbers(pose[:3, 3]), quat=_numbers(quaternion(pose[:3, :3])))
    if link.joint in hand.passives:
        joint = SubElement(
            body, "joint", {"name": hand.joint_names[link.joint]} | ({"type": "slide"} if link.slides else {})
        )
        joint.attrib.update(
            axis=_numbers(to_body[:3, :3] @ link.axis), range=_numbers(hand.transmission.ranges[link.joint])
        )
        joint.attrib.update({key: _figures(value) for key, value in asdict(hand.passives[link.joint]).items() if value})
    inertia = to_body[:3, :3] @ link.inertia @ to_body[:3, :3].T
    SubElement(
        body,
        "inertial",
        pos=_numbers(carry(to_body, link.centre)),
        mass=_figures(link.mass),
        fullinertia=_figures(inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]]),
    )
    for shape in hand.shapes.get(index, []):
        SubElement(body, "geom", _geom(shape, to_body @ np.linalg.inv(hand.opened[index])))
    for finger_name, finger in hand.layout.fingers.items():
        for kind, mark in finger.landmarks.items():
            if mark.link == index:
                name = f"{hand.layout.side}_{finger_name}_{kind}"
                SubElement(body, "site", name=name, pos=_numbers(carry(to_body, mark.point)), size="0.002")
    return body


def _geom(shape: Primitive, to_body: np.ndarray) -> dict[str, str]:
    centre, axes = carry(to_body, shape.centre), to_body[:3, :3] @ shape.axes
    if shape.is_box:
        sizes = {"size": shape.half_sizes, "pos": centre, "quat": quaternion(axes)}
    else:
        half = axes @ shape.half_sizes
        sizes = {"size": np.array(shape.radius), "fromto": np.array([centre - half, centre + half])}
    return {"type": "box" if shape.is_box else "capsule"} | {key: _numbers(value, 5) for key, value in sizes.items()}


def quaternion(rotation: np.ndarray) -> np.ndarray:
    return Rotation.from_matrix(rotation).as_quat(canonical=True, scalar_first=True)


def _numbers(values: ArrayLike, decimals: int = 7) -> str:
    return " ".join(f"{value:.9g}" for value in np.round(np.ravel(values), decimals) + 0.0)


def _figures(values: ArrayLike) -> str:
    return " ".join(f"{value:.6g}" for value in np.ravel(values))
