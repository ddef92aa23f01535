"""A hand with shapes fitted to its links."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from spider_eig.hands.importing.layout import pad_directions
from spider_eig.hands.importing.masses import with_masses
from spider_eig.hands.importing.mechanism import Mechanism
from spider_eig.hands.importing.shapes import Primitive, distances, fit_shapes
from spider_eig.hands.importing.skin import SPACING, Skin, find_skins

# Metres behind the wrist landmark at which the hand ends and a forearm begins.
_WRIST_END = 0.07
# A link that is no phalanx needs no shape if less than this area, in square metres, stands this far out of the
# others, and its centre is no more than _CLEAR outside them.
_LEAST_AREA, _STANDS_OUT, _CLEAR = 7e-4, 0.003, 0.005
# Metres. Joints nearer together than this are the axes of one knuckle, and the link between them is inside it.
_TWO_AXIS_JOINT = 0.006
_FEWEST_POINTS = 8


@dataclass(frozen=True)
class FittedHand(Mechanism):
    skins: dict[int, Skin]
    shapes: dict[int, list[Primitive]]
    """By link. Like the skins, in the palm's frame with the hand open."""


def fit_hand(hand: Mechanism) -> FittedHand:
    chains = [finger.digit.chain for finger in hand.layout.fingers.values()]
    groups = [*chains, [index for index in range(len(hand.links)) if not any(index in chain for chain in chains)]]
    pads = pad_directions(hand.links, hand.layout) @ hand.layout.palm_frame[:3, :3]
    skins, notes = find_skins(hand.links, hand.opened, pads, groups), list(hand.notes)
    if not (kept := skins[0].points[:, 0] > -_WRIST_END).all() and kept.any():
        skins[0] = replace(skins[0], points=skins[0].points[kept], on_pad=skins[0].on_pad[kept])
        notes.append(
            f"What lies over {100 * _WRIST_END:g} cm behind the wrist is taken for a forearm and has no shape."
        )
    shapes = _fit_links(hand, skins)
    links, drives = with_masses(hand, shapes, notes), (hand.transmission, hand.motors, hand.passives)
    return FittedHand(links, hand.joint_names, *drives, hand.layout, notes, hand.files, skins, shapes)


def _fit_links(hand: Mechanism, skins: dict[int, Skin]) -> dict[int, list[Primitive]]:
    """Large links first, so that small ones hidden inside them can be skipped."""
    distals = {finger.digit.chain[-1] for finger in hand.layout.fingers.values()}
    phalanges = _phalanges(hand)
    shapes: dict[int, list[Primitive]] = {}
    for index in sorted(skins, key=lambda index: (index != 0, -len(skins[index].points))):
        others = [shape for fitted in shapes.values() for shape in fitted]
        if index == 0 or index in distals or _stands_out(skins[index], others, index in phalanges):
            shapes[index] = fit_shapes(skins[index], is_palm=index == 0, is_tip=index in distals)
    return shapes


def _phalanges(hand: Mechanism) -> set[int]:
    """The links, from a digit's knuckle outward, that span a stretch of it."""
    return {
        index
        for finger in hand.layout.fingers.values()
        for index, following in pairwise(finger.digit.chain)
        if index >= finger.landmarks["knuckle"].link
        and np.linalg.norm(hand.links[following].anchor - hand.links[index].anchor) > _TWO_AXIS_JOINT
    }


def _stands_out(skin: Skin, others: list[Primitive], is_phalanx: bool) -> bool:
    """Whether the hand would have a hole, or miss much surface, if this link had no shape."""
    if len(skin.points) < _FEWEST_POINTS:
        return False
    exposed = distances(others, skin.points) > _STANDS_OUT
    if is_phalanx:
        return bool(exposed.any())
    in_the_open = distances(others, skin.points.mean(axis=0, keepdims=True))[0] > _CLEAR
    return bool(in_the_open or exposed.sum() * SPACING**2 >= _LEAST_AREA)
