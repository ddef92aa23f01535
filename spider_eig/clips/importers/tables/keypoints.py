"""Find the hands among a table's bodies, by their keypoints' names or by their count."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import FINGERS, Side
from spider_eig.clips import clock
from spider_eig.clips.importers.tables.bodies import XYZ, Body
from spider_eig.clips.importers.tables.names import KEYPOINT, SIDE_WORDS, Words
from spider_eig.clips.importers.tables.tracks import CapturedTrack, about, read_track, title

_TIP = 100
# From the wrist outward, in the terms of MediaPipe, OpenXR and ARKit. Each finger's last four are its keypoints.
_JOINTS: dict[Words, int] = {
    **dict.fromkeys([("cmc",), ("metacarpal",)], 0),
    **dict.fromkeys([("mcp",), ("knuckle",), ("proximal",), ("base",)], 1),
    **dict.fromkeys([("pip",), ("ip",), ("intermediate",), ("middle",), ("medial",), ("intermediate", "base")], 2),
    **dict.fromkeys([("dip",), ("distal",), ("intermediate", "tip")], 3),
    **dict.fromkeys([("tip",), ("end",)], _TIP),
}
_JOINT_WORDS = {word for joint in _JOINTS for word in joint}
_WEBXR = [index for index in range(25) if index not in (5, 10, 15, 20)]
# The keypoints to keep, by how many are numbered: WebXR adds the fingers' metacarpals, and OpenXR the palm too.
_NUMBERED = {6: list(range(6)), 21: list(range(21)), 25: _WEBXR, 26: [index + 1 for index in _WEBXR]}

BodiesByKeypoint = dict[tuple[str, int], list[Body]]
"""By finger, or `wrist`, or nothing for a numbered keypoint; and by rank. Each may come in several pieces."""


@dataclass(frozen=True, eq=False)
class FoundHand:
    name: Words
    file: Path
    side: Side | None
    keypoints: list[list[Body]]
    is_ordered: bool
    """Whether names, and not just numbers, put the keypoints in MediaPipe's order."""
    bodies: list[Body]
    """All that belongs to the hand, used or not."""


def find_hands(bodies: list[Body]) -> tuple[list[FoundHand], list[str]]:
    """The hands of one file, and what each set of named keypoints that is none lacks."""
    owners: dict[tuple[Words, Side | None, bool], BodiesByKeypoint] = defaultdict(lambda: defaultdict(list))
    for body in bodies:
        side = next((SIDE_WORDS[word.lstrip("@")] for word in body.name if word.lstrip("@") in SIDE_WORDS), None)
        name = tuple(word for word in body.name if word not in KEYPOINT and word.lstrip("@") not in SIDE_WORDS)
        if place := _named_place(name) or _numbered_place(name):
            owner, point = place
            owners[owner, side, bool(point[0])][point].append(body)
    for (owner, side, is_named), tips in list(owners.items()):
        # A list of five fingertips beside a named wrist starts with the thumb.
        if not is_named and "tip" in owner and len(tips) == len(FINGERS):
            named = owners[_owner(tuple(word for word in owner if word != "tip")), side, True]
            named |= {(finger, _TIP): tips[key] for finger, key in zip(FINGERS, sorted(tips), strict=True)}
    hands, lacking = [], []
    for (owner, side, is_named), points in owners.items():
        members = [body for pieces in points.values() for body in pieces]
        name = (*([side] if side else []), *owner)
        if keypoints := _by_name(points) if is_named else _by_number(points, owner):
            hands.append(FoundHand(name, members[0].file, side, keypoints, is_named or len(points) > 21, members))
        elif is_named and len(points) > 2:
            absent = [f"{finger} tip" for finger in FINGERS if _finger(points, finger) is None]
            lacking.append(f"{title(replace(members[0], name=name))} lacks {', '.join(absent or ['the wrist'])}")
    return hands, lacking


def _named_place(name: Words) -> tuple[Words, tuple[str, int]] | None:
    """Whose keypoint this is, and which."""
    start = next((index for index, word in enumerate(name) if word in (*FINGERS, "wrist")), None)
    if start is None:
        # Skeletons call the wrist's bone the hand.
        return (_owner(name), ("wrist", 0)) if name[-1:] == ("hand",) else None
    before, after = name[:start], name[start + 1 :]
    before = before[:-1] if before[-1:] == ("tip",) else before
    joint, numbers = tuple(word for word in after if word in _JOINT_WORDS), [word for word in after if word.isdecimal()]
    rank = _JOINTS.get(joint, -1) if joint else int(numbers[0]) if numbers and name[start] != "wrist" else _TIP
    others = tuple(word for word in after if word not in _JOINT_WORDS and not word.isdecimal())
    return _owner(before + others), (name[start], rank)


def _owner(name: Words) -> Words:
    """Less a named keypoint's own number, but with the hand's."""
    kept = [word for index, word in enumerate(name) if not word.isdecimal() or name[index - 1 : index] == ("hand",)]
    return tuple(word for word in kept if word not in ("hand", "id", "root"))


def _numbered_place(name: Words) -> tuple[Words, tuple[str, int]] | None:
    last = max((index for index, word in enumerate(name) if word.isdecimal()), default=None)
    return None if last is None else (name[:last] + name[last + 1 :], ("", int(name[last])))


def _finger(points: BodiesByKeypoint, finger: str) -> list[list[Body]] | None:
    """Up to four keypoints that end in the tip, which is named, or is the last of four numbered ones."""
    ranks = sorted(rank for name, rank in points if name == finger and rank >= 0)
    is_numbered = len(ranks) >= 4 and _JOINT_WORDS.isdisjoint(set(points[finger, ranks[-1]][0].name) - {finger})
    return [points[finger, rank] for rank in ranks[-4:]] if _TIP in ranks or is_numbered else None


def _by_name(points: BodiesByKeypoint) -> list[list[Body]] | None:
    wrist = points.get(("wrist", _TIP)) or points.get(("wrist", 0))
    fingers = [chain for finger in FINGERS if (chain := _finger(points, finger))]
    if not wrist or len(fingers) < len(FINGERS):
        return None
    is_whole = all(len(chain) == 4 for chain in fingers)
    return [wrist, *(point for chain in fingers for point in (chain if is_whole else chain[-1:]))]


def _by_number(points: BodiesByKeypoint, owner: Words) -> list[list[Body]] | None:
    ordered = [points[key] for key in sorted(points)]
    # Six of anything are common: markers on an object, or objects.
    if len(ordered) == 6 and ("marker" in owner or ordered[0][0].fields.keys() != set(XYZ)):
        return None
    return [ordered[index] for index in _NUMBERED.get(len(ordered), [])]


def read_hand(hand: FoundHand, unit: str) -> CapturedTrack:
    """On the clock of its best tracked keypoint. Each of the others is hidden at its own times, and bridged alone."""
    with about(hand.file):
        tracks = [read_track(pieces, title(hand), _positions, unit) for pieces in hand.keypoints]
    best = max(tracks, key=lambda track: len(track.times))
    keypoints = np.stack([_at(track, best.times) for track in tracks], 1)
    tracked = ~clock.untracked_keypoints(keypoints)
    settled = best.settled | ({"--keypoints"} if hand.is_ordered else set())
    return replace(best, times=best.times[tracked], values=keypoints[tracked], settled=settled)


def _positions(body: Body) -> Float[np.ndarray, "samples 3"]:
    """Trackers put a lost keypoint at the origin. One that never leaves it is the origin."""
    positions = body.positions()
    if np.nan_to_num(positions).any():
        positions[~positions.any(1)] = np.nan
    return positions


def _at(point: CapturedTrack, times: clock.Times) -> Float[np.ndarray, "frames 3"]:
    if np.array_equal(point.times, times):
        return point.values
    unturned = np.tile([1.0, 0, 0, 0], (len(point.times), 1))
    return clock.resample_poses(np.hstack([point.values, unturned]), point.times, times)[:, :3]
