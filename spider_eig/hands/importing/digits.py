"""One digit's geometry: which way it curls, and where its tip, knuckle and middle joint are."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import pairwise

import numpy as np
import trimesh
from jaxtyping import Float

from spider_eig.errors import InputError
from spider_eig.hands.importing.links import Link, carry
from spider_eig.vectors import unit

# Joints whose axes are within about 35 degrees of the last joint's curl the digit.
_PARALLEL = 0.82
# A maker's frame is the fingertip if it is this near the surface, and this near the end.
_ON_SURFACE, _AT_END = 0.004, 0.012
# A human's PIP is this share of the way from knuckle to tip.
_BEND_SHARE = 0.4


@dataclass(frozen=True)
class Landmark:
    link: int
    point: Float[np.ndarray, "3"]


@dataclass(frozen=True)
class Digit:
    chain: list[int]
    """Its own links, base to tip, leaving out any that it shares with another digit."""
    flexors: dict[int, float]
    """The links whose joints curl it, each with the sign that turns it like the last one."""
    end: Float[np.ndarray, "3"]
    """The far end of its surface."""

    def path(self, links: list[Link], moved: Float[np.ndarray, "link 4 4"]) -> Float[np.ndarray, "point 3"]:
        """The curling joints and the end, in a pose."""
        joints = [carry(moved[link], self.centred(links[link])) for link in self.flexors]
        return np.array([*joints, carry(moved[self.chain[-1]], self.end)])

    def centred(self, link: Link) -> Float[np.ndarray, "3"]:
        """Where a curling joint's axis crosses the digit; makers put its origin anywhere along that axis."""
        return link.anchor + link.axis * ((self.end - link.anchor) @ link.axis)


def measure_digit(links: list[Link], chain: list[int]) -> Digit:
    distal = links[chain[-1]]
    if distal.surface is None:
        raise InputError(f"The fingertip link {distal.name} has no shape to fit.")
    hull = distal.surface.convex_hull
    outward = hull.centroid - distal.anchor
    outward = unit(outward - distal.axis * (outward @ distal.axis))
    points = trimesh.sample.sample_surface(hull, 20_000, seed=0)[0]
    reach = points @ outward
    cap = points[reach > reach.max() - 0.001].mean(axis=0)
    alignment = {link: links[link].axis @ distal.axis for link in chain}
    flexors = {link: float(np.sign(cosine)) for link, cosine in alignment.items() if abs(cosine) > _PARALLEL}
    return Digit(chain, flexors, cap + outward * (reach.max() - cap @ outward))


def curl_sign(
    links: list[Link], digit: Digit, middles: np.ndarray, halfway: Float[np.ndarray, "link 4 4"], opposite: np.ndarray
) -> float:
    """Which way of turning the last joint closes the digit.

    Halfway through their ranges, joints are bent toward the pad. Where that says little, it closes toward `opposite`.
    """
    path = digit.path(links, halfway)
    axis = halfway[digit.chain[-1], :3, :3] @ links[digit.chain[-1]].axis
    bones = np.diff(path, axis=0)
    curl = sum(np.arctan2(np.cross(inner, outer) @ axis, inner @ outer) for inner, outer in pairwise(bones))
    # The first joint has no bone before it to bend against, so its range speaks for it, if less surely.
    first, along = next(iter(digit.flexors.items()))
    curl += 0.5 * along * middles[first]
    return float(np.sign(curl if abs(curl) > 0.15 else np.cross(axis, bones[-1]) @ (opposite - path[-1])) or 1)


def find_tip(links: list[Link], digit: Digit, given: str | list[float] | None) -> tuple[Landmark, str | None]:
    """The fingertip, and the name of the maker's frame there if there is one."""
    index = digit.chain[-1]
    distal = links[index]
    points = {name: frame[:3, 3] for name, frame in distal.frames.items()}
    if isinstance(given, list):
        return Landmark(index, carry(next(iter(distal.frames.values())), np.array(given))), None
    if given is not None:
        if not (names := [name for name in points if fnmatchcase(name, given)]):
            raise InputError(f"The manifest's tip '{given}' is not on that finger's last link: {', '.join(points)}.")
        return Landmark(index, points[names[0]]), names[0]
    assert distal.surface is not None
    name = min(points, key=lambda name: float(np.linalg.norm(points[name] - digit.end)))
    hull = distal.surface.convex_hull
    height = ((points[name] - hull.triangles_center) * hull.face_normals).sum(axis=1).max()
    if abs(height) < _ON_SURFACE and np.linalg.norm(points[name] - digit.end) < _AT_END:
        return Landmark(index, points[name]), name
    return Landmark(index, digit.end), None


def find_knuckle(links: list[Link], digit: Digit, is_thumb: bool) -> Landmark:
    """A finger's first curling joint. A thumb's base swings on its first two joints, and the second is inside it."""
    link = next(iter(digit.flexors))
    if is_thumb and len(digit.chain) > 1 and digit.chain[1] not in digit.flexors:
        return Landmark(digit.chain[1], links[digit.chain[1]].anchor)
    return Landmark(link, digit.centred(links[link]))


def find_bend(links: list[Link], digit: Digit, knuckle: Landmark, tip: Landmark) -> Landmark:
    """The joint about 40% of the way to the tip or, where the digit has none there, that point of its link."""
    further = [link for link in digit.flexors if link > knuckle.link]
    marks = [knuckle, *(Landmark(link, digit.centred(links[link])) for link in further), tip]
    points = np.array([mark.point for mark in marks])
    shares = np.cumsum([0, *np.linalg.norm(np.diff(points, axis=0), axis=1)])
    shares /= shares[-1]
    if abs(shares - _BEND_SHARE).min() < 0.1:
        return marks[abs(shares - _BEND_SHARE).argmin()]
    beyond = int(np.searchsorted(shares, _BEND_SHARE))
    carrier = tip.link if marks[beyond] is tip else links[marks[beyond].link].parent
    return Landmark(carrier, np.array([np.interp(_BEND_SHARE, shares, column) for column in points.T]))
