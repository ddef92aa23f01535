"""How often the clip checks catch a planted fault, name its remedy, and refuse a sound clip.

Usage: python scripts/benchmark_checks.py [CLIPS]
"""

import sys
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import trimesh
from scipy.spatial.transform import Rotation

from spider_eig.clips.build import make_clip
from spider_eig.clips.clip import Clip
from spider_eig.clips.conventions import OTHER_SIDE, mirror_clip, reorder, turn_upright
from spider_eig.clips.files import find_clips, load_clip
from spider_eig.clips.fixes import ClipFixes, KeypointOrder
from spider_eig.errors import InputError


def each_hand(clip: Clip, change) -> Clip:
    return replace(clip, hands={side: change(points) for side, points in clip.hands.items()})


def scaled_mesh(clip: Clip, scale: float) -> Clip:
    return replace(clip, meshes=tuple(trimesh.Trimesh(m.vertices * scale, m.faces, process=False) for m in clip.meshes))


def in_order(clip: Clip, order: KeypointOrder) -> Clip:
    return each_hand(clip, lambda points: points[:, reorder(np.arange(points.shape[1])[None], order)[0].argsort()])


def yawed(clip: Clip, angle: float) -> Clip:
    turn = Rotation.from_rotvec([0, 0, angle])
    rotation = turn * Rotation.from_quat(clip.object_pose[..., 3:], scalar_first=True)
    pose = np.concatenate([turn.apply(clip.object_pose[..., :3]), rotation.as_quat(scalar_first=True)], -1)
    return replace(each_hand(clip, turn.apply), object_pose=pose)


def window(clip: Clip, frames: slice) -> Clip:
    return replace(each_hand(clip, lambda points: points[frames]), object_pose=clip.object_pose[frames])


def variants(clip: Clip, rng: np.random.Generator) -> Iterator[tuple[str, Clip, str | None]]:
    """A label, the changed clip, and what its refusal should say. None marks a change that leaves it sound."""
    pose = clip.object_pose
    tips = each_hand(clip, lambda points: points[:, ::4] if points.shape[1] == 21 else points)
    yield "as recorded", clip, None
    yield "turned about z", yawed(clip, rng.uniform(0, 2 * np.pi)), None
    yield "mirrored", mirror_clip(clip), None
    yield "wrist and tips only", tips, None
    yield "played backwards", window(clip, slice(None, None, -1)), None
    yield "last third only", window(clip, slice(-len(pose) // 3, None)), None
    yield "a third of the frame rate", replace(window(clip, slice(None, None, 3)), fps=clip.fps / 3), None
    offset = 0.01 * Rotation.random(rng=rng).apply([1, 0, 0])
    yield "hand 1 cm off, 3 mm noise", each_hand(clip, lambda p: p + offset + rng.normal(0, 0.003, p.shape)), None

    in_mm = replace(each_hand(clip, lambda points: 1000 * points), object_pose=pose * np.repeat([1000, 1], [3, 4]))
    yield "millimetres", in_mm, "--units mm"
    yield "y up", turn_upright(clip, "-y"), "--up=y"
    yield "z down", turn_upright(clip, "-z"), "--up=-z"
    yield "x-y-z-w quaternions", replace(clip, object_pose=pose[..., [0, 1, 2, 4, 5, 6, 3]]), "--quaternions xyzw"
    if all(points.shape[1] == 21 for points in clip.hands.values()):
        yield "MANO's order", in_order(clip, "mano"), "--keypoints mano"
        yield "little finger first", in_order(clip, "little-first"), "--keypoints little-first"
        yield "shuffled keypoints", each_hand(clip, lambda p: p[:, rng.permutation(21)]), "--keypoints"
    yield "little finger first, tips only", in_order(tips, "little-first"), "--keypoints little-first"
    for label, source in (("wrong side", clip), ("wrong side, tips only", tips)):
        yield label, replace(source, hands={OTHER_SIDE[side]: p for side, p in source.hands.items()}), "--swap-hands"
    for scale in (1000, 100, 10, 2, 0.5, 0.1):
        yield f"mesh {scale:g} times its size", scaled_mesh(clip, scale), f"--mesh-scale {1 / scale:g}."
    yield "hand 50 cm away", each_hand(clip, lambda points: points + 50 * offset), "no hand comes near"


def refusal(clip: Clip) -> str:
    hands = {f"{side}_hand": points for side, points in clip.hands.items()}
    try:
        make_clip(fps=clip.fps, object_pose=clip.object_pose, object_mesh=clip.meshes, **hands)
    except InputError as error:
        return str(error)
    return ""


def main() -> None:
    rng, rows = np.random.default_rng(0), {}
    for source in find_clips(sys.argv[1:]):
        for label, clip, remedy in variants(load_clip(source, ClipFixes(trust=True)), rng):
            message = refusal(clip)
            rows.setdefault((label, remedy), []).append((bool(message), bool(remedy and remedy in message)))
    print("| Change | Clips | Refused | With the right remedy |\n|---|---|---|---|")
    for (label, remedy), outcomes in rows.items():
        refused, named = np.sum(outcomes, axis=0)
        print(f"| {label} | {len(outcomes)} | {refused} | {named if remedy else 'sound'} |")


if __name__ == "__main__":
    main()
