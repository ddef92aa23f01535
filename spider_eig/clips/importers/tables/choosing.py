"""Which of the hands and objects that the files hold go into the clip."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from spider_eig.anatomy import SIDES, Side
from spider_eig.clips.clip import Clip
from spider_eig.clips.conventions import reorder
from spider_eig.clips.fixes import ClipFixes
from spider_eig.clips.hand_checks import hand_fault
from spider_eig.clips.importers.tables.keypoints import FoundHand, read_hand
from spider_eig.clips.importers.tables.options import TableOptions
from spider_eig.clips.importers.tables.poses import FoundObject
from spider_eig.clips.importers.tables.tracks import CapturedTrack, choose, listing, matching, title
from spider_eig.errors import InputError


def choose_objects(found: list[FoundObject], meshes: Sequence[Path], names: Sequence[str]) -> list[FoundObject]:
    """One for each mesh, in the meshes' order."""
    if names:
        if len(names) != len(meshes):
            raise InputError(f"--objects needs one name for each of the {len(meshes)} meshes, and has {len(names)}.")
        return choose(found, names, "--objects")
    likely = [each for each in found if each.is_likely] or found
    if len(likely) == len(meshes) == 1:
        return likely
    namesakes = [matches[0] for mesh in meshes if len(matches := matching(found, mesh.stem)) == 1]
    if len(set(namesakes)) == len(meshes):
        return namesakes
    if len(likely) == len(meshes) and not namesakes:
        return likely
    raise InputError(
        f"The files hold the poses of {listing(found)}, and --mesh names {', '.join(mesh.name for mesh in meshes)}. "
        "Say whose each mesh is, in the same order, with --objects."
    )


def choose_hands(
    found: list[FoundHand], options: TableOptions, fixes: ClipFixes, notes: list[str]
) -> dict[Side, CapturedTrack]:
    kept = choose(found, options.hands, "--hands") if options.hands else found
    if options.side:
        kept = [hand for hand in kept if hand.side in (options.side, None)]
    hands: dict[Side, CapturedTrack] = {}
    for hand in kept:
        track = read_hand(hand, fixes.units)
        if len(track.times) < 2:
            raise InputError(f"{track.title} has all its keypoints in fewer than 2 rows.")
        if not fixes.trust:
            _refuse_mediapipe_frames(track)
        side = hand.side or (options.side if len(kept) == 1 else None)
        if side is None:
            side = _side_by_shape(track, replace(fixes, keypoints="mediapipe") if hand.is_ordered else fixes)
            notes.append(f"{title(hand)} names no side, and has the shape of a {side} hand")
        if side in hands:
            raise InputError(f"There are several {side} hands among {listing(kept)}. Choose with --hands.")
        hands[side] = track
    if not (hands := {side: hands[side] for side in SIDES if side in hands and options.side in (side, None)}):
        raise InputError(f"There is no {options.side} hand among {listing(found)}.")
    return hands


def _side_by_shape(track: CapturedTrack, fixes: ClipFixes) -> Side:
    keypoints, nothing = reorder(track.values, fixes.keypoints), np.empty((len(track.times), 0, 7))
    faults = {side: hand_fault(Clip("", 1, {side: keypoints}, nothing, ()), fixes) for side in SIDES}
    if len(fitting := [side for side in SIDES if not faults[side]]) == 1:
        return fitting[0]
    if faults["right"] and not fixes.trust:
        raise InputError(f"{track.title}: {faults['right']}")
    raise InputError(f"{track.title} names no side, and its shape does not tell. Pass --side right or --side left.")


def _refuse_mediapipe_frames(track: CapturedTrack) -> None:
    """Neither of MediaPipe's own outputs places the hand in the world, and no option can."""
    wrist, span = track.values[:, 0], np.ptp(track.values, axis=1).max()
    if np.abs(track.values.mean(1)).max() < 0.25 * span:
        cause = "stays centred on the origin, as MediaPipe's world landmarks do"
    elif np.abs(wrist[:, 2]).max() < 1e-4 * span and (wrist[:, :2] > 0).all() and np.ptp(wrist[:, :2], axis=0).any():
        cause = "has its wrist at depth 0 throughout, as MediaPipe's image landmarks do"
    else:
        return
    raise InputError(
        f"{track.title} {cause}. A clip needs the keypoints in the objects' world frame: place them with depth or "
        "triangulation first, or choose others with --hands. If they are right as they are, pass --trust."
    )
