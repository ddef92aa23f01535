"""Name the digits, tell right from left and place the palm's frame, from geometry alone."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import FINGERS, SIDES, Side
from spider_eig.errors import InputError
from spider_eig.hands.importing.digits import (
    Digit,
    Landmark,
    curl_sign,
    find_bend,
    find_knuckle,
    find_tip,
    measure_digit,
)
from spider_eig.hands.importing.links import Link, chain_to, motions
from spider_eig.hands.importing.manifest import Manifest
from spider_eig.hands.importing.meshes import pose_matrix
from spider_eig.hands.importing.transmission import Transmission
from spider_eig.vectors import unit

_HUMAN_PALM, _HUMAN_FINGER = 0.093, 0.083
# A thumb this near the middle of the finger row belongs to a gripper that serves as either hand.
_SYMMETRIC = 0.003


@dataclass(frozen=True)
class Finger:
    digit: Digit
    closing: dict[int, float]
    """The links whose joints curl it, each with the sign that closes it."""
    landmarks: dict[str, Landmark]
    """tip, knuckle and bend"""
    tip_frame: str | None


@dataclass(frozen=True)
class Layout:
    side: Side
    fingers: dict[str, Finger]
    open_angles: Float[np.ndarray, " link"]
    palm_frame: Float[np.ndarray, "4 4"]
    """At the wrist landmark: x along the open fingers, z out of the back of the hand."""


def with_followers(links: list[Link], transmission: Transmission, angles: np.ndarray) -> Float[np.ndarray, " link"]:
    """Keep the motors' angles within their travel, and move the followers with them."""
    by_joint = {link.joint: angle for link, angle in zip(links, angles, strict=True)}
    by_joint |= {motor: np.clip(by_joint[motor], *travel) for motor, travel in transmission.travel.items()}
    by_joint |= transmission.locked
    by_joint |= {follower: tie.follow(by_joint[tie.leader]) for follower, tie in transmission.couplings.items()}
    return np.array(list(by_joint.values()))


def find_layouts(links: list[Link], distals: list[int], transmission: Transmission, manifest: Manifest) -> list[Layout]:
    """The hand's layout; two of them for a symmetric gripper."""
    chains = [chain_to(links, distal) for distal in distals]
    digits = [measure_digit(links, [k for k in chain if sum(k in c for c in chains) == 1]) for chain in chains]
    named = {finger: _digit_with(links, digits, pattern) for finger, pattern in manifest.fingers.items()}
    if len(set(named.values())) < len(named) or not {*named, *manifest.tips} <= set(FINGERS[: len(digits)]):
        raise InputError(
            f"The manifest's `fingers` and `tips` must be different digits among {', '.join(FINGERS[: len(digits)])}."
        )
    middles = np.array([0.0, *(transmission.ranges[link.joint].mean() for link in links[1:])])
    rest = motions(links, with_followers(links, transmission, np.zeros(len(links))))
    thumb = named.get("thumb", _odd_one_out([digit.path(links, rest) for digit in digits], set(named.values())))
    others = [index for index in range(len(digits)) if index != thumb]

    halfway = motions(links, with_followers(links, transmission, middles))
    centres = np.array([digit.path(links, halfway).mean(axis=0) for digit in digits])
    closings, angles = [], np.zeros(len(links))
    for index, digit in enumerate(digits):
        sign = curl_sign(links, digit, middles, halfway, centres[others if index == thumb else [thumb]].mean(axis=0))
        closings.append({link: sign * along for link, along in digit.flexors.items()})
        for link, closes in closings[-1].items():
            # Zero is the open hand, except where it lies in the closed part of the range.
            span = transmission.ranges[links[link].joint]
            angles[link] = span[int(closes < 0)] if closes * middles[link] < -0.15 * np.ptp(span) else 0.0
    angles = with_followers(links, transmission, angles)
    opened = motions(links, angles)

    paths = [digit.path(links, opened) for digit in digits]
    forward = unit(np.sum([unit(paths[index][-1] - paths[index][0]) for index in others], axis=0))
    across = sum(opened[k, :3, :3] @ links[k].axis * closes for i in others for k, closes in closings[i].items())
    back = unit(np.cross(forward, across))
    if np.linalg.norm(back) < 0.5:
        raise InputError("The fingers do not curl the same way. Name the thumb under `fingers` in a manifest.")
    axes = np.column_stack([forward, np.cross(back, forward), back])
    lateral = np.array([path.mean(axis=0) @ axes[:, 1] for path in paths])
    lean = lateral[thumb] - lateral[others].mean()
    if "index" in named:
        lean = lateral[named["index"]] - lateral[others].mean()

    layouts = []
    for side in [manifest.side] if manifest.side else SIDES if abs(lean) < _SYMMETRIC else [SIDES[int(lean < 0)]]:
        row = sorted(others, key=lambda index: lateral[index], reverse=side == "right")
        unnamed = (index for index in [thumb, *row] if index not in named.values())
        order = {finger: named[finger] if finger in named else next(unnamed) for finger in FINGERS[: len(digits)]}
        fingers = {name: _finger(links, digits[i], closings[i], name, manifest) for name, i in order.items()}
        middle = paths[order["middle"]]
        length = np.linalg.norm(np.diff(middle, axis=0), axis=1).sum()
        # Robots' palms grow more slowly than their fingers.
        palm_length = manifest.palm_length or _HUMAN_PALM * np.sqrt(length / _HUMAN_FINGER)
        layouts.append(Layout(side, fingers, angles, pose_matrix(middle[0] - palm_length * forward, axes)))
    return layouts


def pad_directions(links: list[Link], layout: Layout) -> Float[np.ndarray, "link 2 3"]:
    """With the hand open, which way each link's pad faces and, for a phalanx, the axis that it curls about."""
    opened = motions(links, layout.open_angles)
    directions = np.tile([-layout.palm_frame[:3, 2], np.zeros(3)], (len(links), 1, 1))
    for finger in layout.fingers.values():
        bones = dict(zip(finger.closing, np.diff(finger.digit.path(links, opened), axis=0), strict=True))
        for link in finger.digit.chain[finger.digit.chain.index(finger.landmarks["knuckle"].link) :]:
            flexor = max((other for other in bones if other <= link), default=min(bones))
            axis = opened[flexor, :3, :3] @ links[flexor].axis * finger.closing[flexor]
            directions[link] = unit(np.cross(axis, bones[flexor])), axis
    return directions


def _finger(links: list[Link], digit: Digit, closing: dict[int, float], name: str, manifest: Manifest) -> Finger:
    tip, frame = find_tip(links, digit, manifest.tips.get(name))
    knuckle = find_knuckle(links, digit, name == "thumb")
    return Finger(
        digit, closing, {"tip": tip, "knuckle": knuckle, "bend": find_bend(links, digit, knuckle, tip)}, frame
    )


def _digit_with(links: list[Link], digits: list[Digit], pattern: str) -> int:
    found = [
        index
        for index, digit in enumerate(digits)
        if any(fnmatchcase(name, pattern) for link in digit.chain for name in links[link].frames)
    ]
    if len(found) != 1:
        ends = ", ".join(links[digit.chain[-1]].name for digit in digits)
        raise InputError(f"The manifest's link '{pattern}' must lie in exactly one finger. The fingers end in {ends}.")
    return found[0]


def _odd_one_out(paths: list[np.ndarray], taken: set[int]) -> int:
    """Fingers lie side by side; the thumb is the digit farthest from its nearest neighbour."""
    ends = np.array([path[[0, -2, -1]] for path in paths])
    apart = np.linalg.norm(ends[:, None] - ends, axis=-1).sum(axis=-1)
    np.fill_diagonal(apart, np.inf)
    return max((index for index in range(len(paths)) if index not in taken), key=lambda i: apart[i].min(), default=0)
