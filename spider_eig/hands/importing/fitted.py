"""One side of a hand, with everything found out that its MJCF and its report need."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jaxtyping import Float

from spider_eig.hands.importing.layout import Layout
from spider_eig.hands.importing.links import Link, chain_to, motions
from spider_eig.hands.importing.motors import Motor, Passive
from spider_eig.hands.importing.shapes import Shape
from spider_eig.hands.importing.skin import Skin
from spider_eig.hands.importing.transmission import Transmission


@dataclass(frozen=True)
class FittedHand:
    links: list[Link]
    joint_names: dict[int, str]
    transmission: Transmission
    motors: dict[int, Motor]
    passives: dict[int, Passive]
    layout: Layout
    skins: dict[int, Skin]
    shapes: dict[int, list[Shape]]
    """By link. Like the skins, in the palm's frame with the hand open."""
    base: str
    """The maker's link that the hand is mounted by."""
    notes: list[str]

    @cached_property
    def opened(self) -> Float[np.ndarray, "link 4 4"]:
        return open_in_palm_frame(self.links, self.layout)

    @cached_property
    def order(self) -> list[int]:
        """The links, palm first, then from thumb to little finger and from base to tip."""
        chains = [chain_to(self.links, finger.digit.chain[-1]) for finger in self.layout.fingers.values()]
        return list(dict.fromkeys([0, *(link for chain in chains for link in chain), *range(len(self.links))]))

    @cached_property
    def body_names(self) -> list[str]:
        prefix = f"{self.layout.side}_"
        names = [f"{prefix}palm"]
        for index, link in enumerate(self.links[1:], start=1):
            name = prefix + link.name.removeprefix(prefix)
            names.append(f"{name}_{index}" if name in names else name)
        return names


def open_in_palm_frame(links: list[Link], layout: Layout) -> Float[np.ndarray, "link 4 4"]:
    """Takes each link from the description's zero pose to the open hand, seen from the palm's frame."""
    return np.linalg.inv(layout.palm_frame) @ motions(links, layout.open_angles)
