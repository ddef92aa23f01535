"""A hand with shapes fitted to its links."""

from dataclasses import dataclass, replace

import numpy as np

from spider_eig.hands.importing.layout import pad_directions
from spider_eig.hands.importing.mechanism import Mechanism
from spider_eig.hands.importing.shapes import Shape, distances, fit_shapes
from spider_eig.hands.importing.skin import SPACING, Skin, find_skins

# Metres behind the wrist landmark at which the hand ends and a forearm begins.
_WRIST_END = 0.07
# A link gets no shape of its own if less than this area, in square metres, stands this far out of the others.
_LEAST_AREA, _STANDS_OUT = 7e-4, 0.003


@dataclass(frozen=True)
class FittedHand(Mechanism):
    skins: dict[int, Skin]
    shapes: dict[int, list[Shape]]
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
    shapes = _fit_links(skins, {chain[-1] for chain in chains})
    drives = hand.transmission, hand.motors, hand.passives
    return FittedHand(hand.links, hand.joint_names, *drives, hand.layout, notes, skins, shapes)


def _fit_links(skins: dict[int, Skin], distals: set[int]) -> dict[int, list[Shape]]:
    """Large links first, so that small ones hidden inside them can be skipped."""
    shapes: dict[int, list[Shape]] = {}
    for index in sorted(skins, key=lambda index: (index != 0, -len(skins[index].points))):
        others = [shape for fitted in shapes.values() for shape in fitted]
        if index and index not in distals:
            exposed = np.count_nonzero(distances(others, skins[index].points) > _STANDS_OUT) * SPACING**2
            if exposed < _LEAST_AREA:
                continue
        shapes[index] = fit_shapes(skins[index], is_palm=index == 0, is_tip=index in distals)
    return shapes
