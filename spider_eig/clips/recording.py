"""A recording's arrays as they were given, and the mended clip that they make under any conventions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import trimesh
from numpy.typing import ArrayLike

from spider_eig.anatomy import Side
from spider_eig.clips import arrays, clock
from spider_eig.clips.clip import Clip
from spider_eig.clips.conventions import OTHER_SIDE, leave_camera, mesh_frames, reorder
from spider_eig.clips.fixes import METRES_PER_UNIT, ClipFixes
from spider_eig.clips.mend import mend_hand, mend_pose
from spider_eig.clips.meshes import clean_mesh
from spider_eig.clips.solid import Solid
from spider_eig.clips.symmetry import undo_flips, undo_spins
from spider_eig.errors import InputError

MeshSource = str | Path | trimesh.Trimesh


@dataclass(frozen=True, eq=False)
class RawClip:
    fps: ArrayLike | None
    timestamps: ArrayLike | None
    hands: dict[Side, ArrayLike]
    object_pose: ArrayLike
    meshes: Sequence[MeshSource]
    masses: ArrayLike | None
    _solids: dict[bytes, list[Solid]] = field(default_factory=dict)
    """Trying out advice reads a recording several times, mostly with the same meshes."""

    def read(self, fixes: ClipFixes) -> tuple[Clip, list[Solid]]:
        """The clip, unchecked and with its up axis as recorded, and its objects' shapes."""
        poses = arrays.pose_array(self.object_pose, len(self.meshes), fixes.quaternions)
        mass = self.masses if fixes.mass is None else fixes.mass
        masses = None if mass is None else arrays.masses(mass, len(self.meshes))
        hands = {side: arrays.keypoint_array(points, f"{side}_hand") for side, points in self.hands.items()}
        if not hands:
            raise InputError("It has neither right_hand nor left_hand.")
        lengths = {f"{side}_hand": len(points) for side, points in hands.items()} | {"object_pose": len(poses)}
        rows, times, rate = self._frames(lengths, fixes)
        unit, first, solids = METRES_PER_UNIT[fixes.units], int(rows[0]), self._shapes(fixes)

        notes: list[str] = []
        for side, points in hands.items():
            hands[side], mended = mend_hand(unit * reorder(points[rows], fixes.keypoints), times, f"{side}_hand", first)
            notes += mended
        poses = poses[rows] * np.repeat([unit, 1], [3, 4])
        for index, solid in enumerate(solids):
            label, keypoints = f"object {index}", list(hands.values())
            pose, flipped = undo_flips(poses[:, index], times, keypoints, solid, label, first)
            pose, mended = mend_pose(pose, times, label, first)
            poses[:, index], spun = undo_spins(pose, times, keypoints, solid, label, first)
            notes += flipped + mended + spun
        if rate is None:
            even, rate = clock.even_times(times)
            if not clock.is_even(times):
                hands = {side: clock.interpolate(points, times, even) for side, points in hands.items()}
                poses = np.stack([clock.interpolate_poses(pose, times, even) for pose in poses.swapaxes(0, 1)], 1)
                rows = np.interp(even, times, rows).round().astype(int)
                notes.append(f"timestamps: resampled {len(times)} uneven frames to {len(even)} at {rate:.4g} Hz")
        if fixes.swap_hands:
            hands = {OTHER_SIDE[side]: points for side, points in reversed(hands.items())}

        meshes = tuple(solid.mesh for solid in solids)
        files = tuple(Path(source).absolute() for source in self.meshes if not isinstance(source, trimesh.Trimesh))
        clip = Clip("", rate, hands, poses, meshes, masses, "", tuple(notes), bool(fixes.trust), None, files, rows)
        return (clip if fixes.camera_pose is None else leave_camera(clip, fixes.camera_pose)), solids

    def _frames(self, lengths: dict[str, int], fixes: ClipFixes) -> tuple[np.ndarray, clock.Times, float | None]:
        """The frames to keep, their times from 0, and their rate unless they go by timestamps."""
        if fixes.fps is None and self.timestamps is not None:
            times = clock.read_clock(self.timestamps)
            rows = np.r_[arrays.kept_frames(lengths | {"timestamps": len(times)}, None, fixes)]
            if times[rows[-1]] == times[rows[0]]:
                raise InputError("No time passes between the first frame and the last.")
            return rows, times[rows] - times[rows[0]], None
        if fixes.fps is None and self.fps is None:
            raise InputError("It has neither fps nor timestamps. Give one, or pass --fps.")
        rate = arrays.frame_rate(self.fps if fixes.fps is None else fixes.fps)
        rows = np.r_[arrays.kept_frames(lengths, rate, fixes)]
        return rows, np.arange(len(rows)) / rate, rate

    def _shapes(self, fixes: ClipFixes) -> list[Solid]:
        turns, shifts = mesh_frames(fixes, len(self.meshes))
        key = np.r_[fixes.mesh_scale, turns.ravel(), shifts.ravel()].tobytes()
        if key not in self._solids:
            meshes = [clean_mesh(source, fixes.mesh_scale) for source in self.meshes]
            for mesh, turn, shift in zip(meshes, turns, shifts, strict=True):
                mesh.vertices = mesh.vertices @ turn.T + shift
            self._solids[key] = [Solid(mesh) for mesh in meshes]
        return self._solids[key]
