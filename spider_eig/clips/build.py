"""From arrays to a checked clip. Every reader ends here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from spider_eig.anatomy import SIDES
from spider_eig.clips.clip import DOUBT, Clip
from spider_eig.clips.conventions import mirror_clip, turn_upright
from spider_eig.clips.faults import Fault, as_options
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.clips.hand_checks import hand_fault
from spider_eig.clips.object_checks import object_faults, unit_fault
from spider_eig.clips.recording import MeshSource, RawClip
from spider_eig.clips.solid import Solid
from spider_eig.errors import InputError

_MOST_FAULTS = 8


def make_clip(
    *,
    fps: ArrayLike | None = None,
    timestamps: ArrayLike | None = None,
    object_pose: ArrayLike,
    object_mesh: MeshSource | Sequence[MeshSource],
    right_hand: ArrayLike | None = None,
    left_hand: ArrayLike | None = None,
    object_mass: ArrayLike | None = None,
    name: str = "clip",
    description: str = "",
    fixes: ClipFixes = NO_FIXES,
) -> Clip:
    """Build a clip from arrays, mending what is unambiguous. The arguments are not modified.

    Lengths are in metres in a world with z up, and untracked frames are NaN.

    Args:
        fps: Frames a second.
        timestamps: (frames,) seconds from any origin, in place of `fps`. An uneven clock is resampled.
        object_pose: Mesh to world: (frames, 7) as position and w, x, y, z, or (frames, 4, 4). Several objects add an
            axis after the first.
        object_mesh: A file or a trimesh.Trimesh for each object.
        right_hand: (frames, 21, 3) keypoints in MediaPipe's order, or (frames, 6, 3): the wrist and the five tips.
        left_hand: Likewise. A clip needs at least one hand.
        object_mass: Kilograms for each object. By default estimated from its shape.
        name: What results and reports call the clip.
        description: The task in words, for exports.
        fixes: How the arrays differ from these conventions.

    Returns:
        The clip. Its `notes` say what was mended and what is in doubt.

    Raises:
        InputError: The arrays or meshes are malformed or implausible. It names the fixes that would help, if any.
    """
    sources = [object_mesh] if isinstance(object_mesh, MeshSource) else list(object_mesh)
    hands = {side: points for side, points in zip(SIDES, (right_hand, left_hand), strict=True) if points is not None}
    recording = RawClip(fps, timestamps, hands, object_pose, sources, object_mass)
    try:
        clip, doubts = _checked(recording, fixes)
    except Fault as fault:
        causes, options = _follow_advice(recording, fixes, fault)
        trust = ["If the clip is right as it is, pass --trust."] * fault.judgement
        raise InputError(" ".join([*causes, *[f"Pass {options}."] * bool(options), *trust])) from None
    notes = list(clip.notes)
    for doubt in doubts:
        options = _follow_advice(recording, fixes, doubt)[1]
        notes.append(f"{DOUBT}{doubt.cause}" + f" Only if that is so, use {options}." * bool(options))
    clip = turn_upright(replace(clip, name=name, description=description, notes=tuple(notes)), fixes.up)
    return mirror_clip(clip) if fixes.mirror else clip


def _checked(recording: RawClip, fixes: ClipFixes) -> tuple[Clip, list[Fault]]:
    """The clip and the doubts about it. The first certain fault is raised."""
    clip, solids = recording.read(fixes)
    doubts = []
    for fault in filter(None, () if fixes.trust else _faults(clip, solids, fixes)):
        if fault.certain:
            raise fault
        doubts.append(fault)
    return clip, doubts


def _faults(clip: Clip, solids: Sequence[Solid], fixes: ClipFixes) -> Iterator[Fault | None]:
    yield unit_fault(clip, fixes)
    yield hand_fault(clip, fixes)
    yield from object_faults(clip, solids, fixes)


def _follow_advice(recording: RawClip, fixes: ClipFixes, fault: Fault) -> tuple[list[str], str]:
    """Apply each fault's remedy and check again: the causes met, and the options, if they end in a sound clip."""
    causes = [fault.cause]
    changes: dict[str, Any] = {}
    while fault.changes and len(causes) <= _MOST_FAULTS:
        changes |= fault.changes
        try:
            doubts = _checked(recording, replace(fixes, **changes))[1]
        except InputError as error:
            fault = error if isinstance(error, Fault) else Fault(str(error))
            causes.append(f"With that put right: {fault.cause}")
        else:
            causes += [f"With that put right, a doubt remains: {doubt.cause}" for doubt in doubts]
            # A direction or a shift that was fitted to this clip is confirmed only if it leaves no doubt.
            fitted = isinstance(changes.get("up"), tuple) or "mesh_shift" in changes
            return causes, "" if doubts and fitted else as_options(changes)
    return list(dict.fromkeys(causes))[:3], ""
