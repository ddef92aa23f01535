"""From arrays to a checked clip. Every reader ends here."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import trimesh
from numpy.typing import ArrayLike

from spider_eig.anatomy import SIDES
from spider_eig.clips import arrays, clock
from spider_eig.clips.clip import Clip
from spider_eig.clips.conventions import OTHER_SIDE, mirror_clip, reorder, turn_upright
from spider_eig.clips.fixes import METRES_PER_UNIT, NO_FIXES, ClipFixes
from spider_eig.clips.hand_checks import hand_fault
from spider_eig.clips.mend import mend_hand, mend_pose
from spider_eig.clips.meshes import clean_mesh
from spider_eig.clips.object_checks import object_fault, unit_fault
from spider_eig.errors import InputError

MeshSource = str | Path | trimesh.Trimesh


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
    """Build a clip from the arrays of the clip format: mend what is unambiguous, and raise InputError for the rest.

    Hands are (frames, 21, 3) or (frames, 6, 3). Poses are (frames, 7) or (frames, 4, 4), with an axis for the objects
    after the first when there are several. Untracked frames are NaN. `timestamps`, in seconds from any origin, replace
    `fps`: an uneven clock is resampled to its usual rate. The arguments are not modified.
    """
    if fixes.fps is not None:
        fps, timestamps = fixes.fps, None
    if fps is None and timestamps is None:
        raise InputError("It has neither fps nor timestamps. Give one, or pass --fps.")
    sources = [object_mesh] if isinstance(object_mesh, MeshSource) else list(object_mesh)
    poses = arrays.pose_array(object_pose, len(sources), fixes.quaternions)
    mass = object_mass if fixes.mass is None else fixes.mass
    masses = None if mass is None else arrays.masses(mass, len(sources))
    given = zip(SIDES, (right_hand, left_hand), strict=True)
    hands = {side: arrays.keypoint_array(points, f"{side}_hand") for side, points in given if points is not None}
    if not hands:
        raise InputError("It has neither right_hand nor left_hand.")
    lengths = {f"{side}_hand": len(points) for side, points in hands.items()} | {"object_pose": len(poses)}
    if timestamps is None:
        rate = arrays.frame_rate(fps)
        kept = arrays.kept_frames(lengths, rate, fixes)
        times = np.arange(kept.stop - kept.start) / rate
    else:
        times = clock.read_clock(timestamps)
        kept = arrays.kept_frames(lengths | {"timestamps": len(times)}, None, fixes)
        times = times[kept] - times[kept.start]
    unit = METRES_PER_UNIT[fixes.units]

    notes: list[str] = []
    for side, points in hands.items():
        points = unit * reorder(points[kept], fixes.keypoints)
        hands[side], mended = mend_hand(points, times, f"{side}_hand", kept.start)
        notes += mended
    poses = poses[kept] * np.repeat([unit, 1], [3, 4])
    for index in range(len(sources)):
        poses[:, index], mended = mend_pose(poses[:, index], times, f"object {index}", kept.start)
        notes += mended
    rows = np.arange(kept.start, kept.stop)
    if timestamps is not None:
        even, rate = clock.even_times(times)
        if not clock.is_even(times):
            hands = {side: clock.interpolate(points, times, even) for side, points in hands.items()}
            poses = np.stack([clock.interpolate_poses(pose, times, even) for pose in poses.swapaxes(0, 1)], 1)
            rows = np.interp(even, times, rows).round().astype(int)
            notes.append(f"timestamps: resampled {len(times)} uneven frames to {len(even)} at {rate:.4g} Hz")
    if fixes.swap_hands:
        hands = {OTHER_SIDE[side]: points for side, points in reversed(hands.items())}

    meshes = tuple(clean_mesh(source, fixes.mesh_scale) for source in sources)
    files = tuple(Path(source).absolute() for source in sources if not isinstance(source, trimesh.Trimesh))
    clip = Clip(
        name,
        rate,
        hands,
        poses,
        meshes,
        masses,
        description,
        tuple(notes),
        bool(fixes.trust),
        files=files,
        source_frames=rows,
    )
    if not fixes.trust and (fault := unit_fault(clip, fixes) or hand_fault(clip, fixes) or object_fault(clip, fixes)):
        raise InputError(f"{fault} If the clip is right as it is, pass --trust.")
    clip = turn_upright(clip, fixes.up)
    return mirror_clip(clip) if fixes.mirror else clip
