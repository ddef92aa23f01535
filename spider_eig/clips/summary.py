"""A clip in a few lines of text."""

import numpy as np

from spider_eig.clips.clip import Clip


def headline(clip: Clip) -> str:
    hands = " and ".join(f"{side} hand ({points.shape[1]} keypoints)" for side, points in clip.hands.items())
    return f"{clip.duration:.2f} s at {clip.fps:g} Hz, {hands}"


def describe(clip: Clip) -> str:
    verdict = "is well formed; its plausibility is taken on trust" if clip.trusted else "is sound"
    lines = [f"{clip.name} {verdict}: {headline(clip)}"]
    for index, mesh in enumerate(clip.meshes):
        size = " x ".join(f"{100 * length:.1f}" for length in mesh.extents)
        mass = f"{clip.masses[index]:g} kg" if clip.masses else "mass to be estimated"
        positions = clip.object_pose[:, index, :3]
        travel = np.linalg.norm(positions - positions[0], axis=1).max()
        lines.append(f"  object {index}: {size} cm, {len(mesh.faces):,} triangles, {mass}, moves {100 * travel:.0f} cm")
    return "\n".join([*lines, *(f"  mended {note}" for note in clip.notes)])
