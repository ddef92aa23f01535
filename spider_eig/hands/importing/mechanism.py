"""One side of a hand as its description has it: links, drives and layout."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from jaxtyping import Float

from spider_eig.hands.importing.layout import Layout
from spider_eig.hands.importing.links import Link, chain_to, motions
from spider_eig.hands.importing.motors import Motor, Passive
from spider_eig.hands.importing.transmission import Transmission


@dataclass(frozen=True)
class Mechanism:
    links: list[Link]
    joint_names: dict[int, str]
    transmission: Transmission
    motors: dict[int, Motor]
    passives: dict[int, Passive]
    """Of every joint that moves."""
    layout: Layout
    notes: list[str]
    files: list[Path]
    """The descriptions that it was read from."""

    @cached_property
    def opened(self) -> Float[np.ndarray, "link 4 4"]:
        """Takes each link from the description's zero pose to the open hand, seen from the palm's frame."""
        return np.linalg.inv(self.layout.palm_frame) @ motions(self.links, self.layout.open_angles)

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
