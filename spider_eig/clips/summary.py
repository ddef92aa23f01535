"""A clip in a few lines of text."""

import numpy as np

from spider_eig.clips.clip import DOUBT, Clip
from spider_eig.poses import pose_errors


def headline(clip: Clip) -> str:
    hands = " and ".join(f"{side} hand ({points.shape[1]} keypoints)" for side, points in clip.hands.items())
    return f"{clip.duration:.2f} s at {clip.fps:g} Hz, {hands}"


def describe(clip: Clip) -> str:
    verdict = "is well formed; its plausibility is taken on trust" if clip.trusted else "is sound"
    if any(note.startswith(DOUBT) for note in clip.notes):
        verdict += " as far as can be told"
    lines = [f"{clip.name} {verdict}: {headline(clip)}"]
    for index, mesh in enumerate(clip.meshes):
        size = " x ".join(f"{100 * length:.1f}" for length in mesh.extents)
        mass = f"{clip.masses[index]:g} kg" if clip.masses else "mass to be estimated"
        poses = clip.object_pose[:, index]
        metres, radians = pose_errors(poses, poses[0], mesh.bounds.mean(0)).max(0)
        motion = f"moves {100 * metres:.0f} cm and {np.degrees(radians):.0f} degrees"
        lines.append(f"  object {index}: {size} cm, {len(mesh.faces):,} triangles, {mass}, {motion}")
    return "\n".join([*lines, *(f"  {note}" if note.startswith(DOUBT) else f"  mended {note}" for note in clip.notes)])
