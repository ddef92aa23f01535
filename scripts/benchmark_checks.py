"""How often the clip checks catch a planted fault, advise what restores the clip, and refuse a sound one.

Usage: python scripts/benchmark_checks.py [CLIPS] [--part tuning|held-out]
"""

import re
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import trimesh
import tyro
from scipy.spatial.transform import Rotation

from spider_eig.clips.build import make_clip
from spider_eig.clips.carried import Reading
from spider_eig.clips.clip import DOUBT, Clip
from spider_eig.clips.conventions import OTHER_SIDE, mirror_clip, move_world, reorder, turn_upright
from spider_eig.clips.files import load_clip
from spider_eig.clips.finding import find_clips
from spider_eig.clips.fixes import NO_FIXES, ClipFixes, KeypointOrder
from spider_eig.clips.solid import Solid
from spider_eig.clips.symmetry import turned
from spider_eig.errors import InputError
from spider_eig.poses import has_moved, locate, pose_errors

# No threshold was set on a clip whose name begins so.
HELD_OUT = ("bleach", "cracker", "foam", "master", "mustard", "pudding", "tomato", "wood")
HELD_OUT += ("brush", "cylinder", "wineglass")
SAME_SURFACE, SAME_UP = 0.012, np.radians(10)
solid_of = cache(Solid)
Y_UP = Rotation.from_euler("x", -90, degrees=True)


def each_hand(clip: Clip, change) -> Clip:
    return replace(clip, hands={side: change(points) for side, points in clip.hands.items()})


def each_mesh(clip: Clip, change) -> Clip:
    return replace(clip, meshes=tuple(trimesh.Trimesh(change(m.vertices), m.faces, process=False) for m in clip.meshes))


def in_order(clip: Clip, order: KeypointOrder) -> Clip:
    return each_hand(clip, lambda points: points[:, reorder(np.arange(points.shape[1])[None], order)[0].argsort()])


def tips_only(clip: Clip) -> Clip:
    return each_hand(clip, lambda points: points[:, ::4] if points.shape[1] == 21 else points)


def window(clip: Clip, frames: slice) -> Clip:
    return replace(each_hand(clip, lambda points: points[frames]), object_pose=clip.object_pose[frames])


def xyzw(clip: Clip) -> Clip:
    return replace(clip, object_pose=clip.object_pose[..., [0, 1, 2, 4, 5, 6, 3]])


def in_millimetres(clip: Clip) -> Clip:
    pose = clip.object_pose * np.repeat([1000, 1], [3, 4])
    return replace(each_hand(clip, lambda points: 1000 * points), object_pose=pose)


def tilt(rng: np.random.Generator, least: float, most: float) -> Rotation:
    heading = rng.uniform(0, 2 * np.pi)
    return Rotation.from_rotvec(
        rng.uniform(least, most) * np.array([np.cos(heading), np.sin(heading), 0]), degrees=True
    )


def with_origin(clip: Clip, origin: np.ndarray) -> Clip:
    """The same motion, with the meshes' origins elsewhere."""
    pose = np.concatenate([locate(clip.object_pose, origin), clip.object_pose[..., 3:]], -1)
    return replace(each_mesh(clip, lambda vertices: vertices - origin), object_pose=pose)


def leaning(clip: Clip, turn: Rotation) -> Clip:
    """Hands and objects tilted about the first object's centre, which keeps its path, as if it began on a wedge."""
    path = locate(clip.object_pose[:, 0], clip.meshes[0].bounds.mean(0))
    return move_world(clip, turn, (path - turn.apply(path))[:, None])


def centres(clip: Clip) -> np.ndarray:
    return np.array([mesh.bounds.mean(0) for mesh in clip.meshes])


def sound_variants(clip: Clip, rng: np.random.Generator) -> Iterator[tuple[str, Clip]]:
    frames, mesh = len(clip.times), clip.meshes[0]
    yield "as recorded", clip
    yield "turned about z and mirrored", mirror_clip(move_world(clip, Rotation.from_euler("z", rng.uniform(0, 7))))
    yield "wrist and tips only", tips_only(clip)
    yield "played backwards", window(clip, slice(None, None, -1))
    yield "a third of the frame rate", replace(window(clip, slice(None, None, 3)), fps=clip.fps / 3)
    offset = 0.01 * Rotation.random(rng=rng).apply([1, 0, 0])
    yield "hand 1 cm off, 3 mm noise", each_hand(clip, lambda p: p + offset + rng.normal(0, 0.003, p.shape))
    yield "origin at the mesh's end", with_origin(clip, end_of(mesh.vertices, rng))
    yield "origin 2 m from the mesh", with_origin(clip, 200 * offset)
    yield "leaning 15 to 40 degrees on something", leaning(clip, tilt(rng, 15, 40))
    for _ in range(max(1, round(clip.duration))):
        length = min(round(rng.uniform(1.5, 6) * clip.fps), frames // 2)
        start = rng.integers(frames - length + 1)
        yield "a random window", window(clip, slice(start, start + length))


def end_of(vertices: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    low, high = vertices.min(0), vertices.max(0)
    return (low + high) / 2 + rng.choice([-0.5, 0.5]) * (high - low) * np.eye(3)[(high - low).argmax()]


def misplaced_objects(clip: Clip, rng: np.random.Generator) -> Iterator[tuple[str, Clip]]:
    yield "x-y-z-w quaternions", xyzw(clip)
    yield "mesh turned as by Blender's GLB export", each_mesh(clip, Y_UP.apply)
    turn = Rotation.create_group("O")[rng.integers(1, 24)]
    yield "mesh turned by other quarter turns", each_mesh(clip, turn.apply)
    yield "mesh's origin moved to its end", each_mesh(clip, lambda vertices: vertices - end_of(vertices, rng))


def other_faults(clip: Clip, rng: np.random.Generator) -> Iterator[tuple[str, Clip]]:
    yield "world tilted 10 to 15 degrees", move_world(clip, tilt(rng, 10, 15))
    yield "world tilted 15 to 45 degrees", move_world(clip, tilt(rng, 15, 45))
    yield "camera's frame", move_world(clip, tilt(rng, 100, 170) * Rotation.from_euler("z", rng.uniform(0, 7)))
    yield "y up", turn_upright(clip, "-y")
    yield "z down", turn_upright(clip, "-z")
    yield "y up and x-y-z-w", xyzw(turn_upright(clip, "-y"))
    yield (
        "y up, Blender's mesh, millimetres",
        in_millimetres(each_mesh(turn_upright(clip, "-y"), lambda v: 1000 * Y_UP.apply(v))),
    )
    if all(points.shape[1] == 21 for points in clip.hands.values()):
        yield "MANO's order", in_order(clip, "mano")
    yield "little finger first, tips only", in_order(tips_only(clip), "little-first")
    yield "wrong side, tips only", replace(clip, hands={OTHER_SIDE[s]: p for s, p in tips_only(clip).hands.items()})
    scale = rng.choice([10, 2, 0.5, 0.1])
    yield "mesh 0.1, 0.5, 2 or 10 times its size", each_mesh(clip, lambda vertices: scale * vertices)
    yield "hand 50 cm away", each_hand(clip, lambda points: points + np.array([0.3, 0.4, 0]))


def tracker_faults(clip: Clip, rng: np.random.Generator) -> Iterator[tuple[str, Clip]]:
    """Turns about the first object's axis, if it is round, in the second half of the clip."""
    solid, share = solid_of(clip.meshes[0]), np.linspace(0, 1, len(clip.times))
    start = rng.uniform(0.5, 0.7)
    angles = {
        "half turn and back": np.pi * (np.abs(share - start - 0.1) < 0.1),
        "spin of 120 degrees": np.radians(120) * ((share - start) / 0.25).clip(0, 1),
    }
    for label, angle in angles.items() if solid.round_axes else ():
        poses = clip.object_pose.copy()
        poses[:, 0] = turned(poses[:, 0], Rotation.from_rotvec(np.outer(angle, solid.round_axes[0])), solid)
        yield label, replace(clip, object_pose=poses)


def is_same(clip: Clip, truth: Clip) -> bool:
    """Whether the two agree in their hands, their objects' surfaces and which way is up."""
    if list(clip.hands) != list(truth.hands):
        return False
    ours, true = (np.concatenate(list(tips_only(each).hands.values())).reshape(-1, 3) for each in (clip, truth))
    turn, error = Rotation.align_vectors(true - true.mean(0), ours - ours.mean(0))
    if error > 1e-3 * np.sqrt(len(true)) or turn.apply([0, 0, 1])[2] < np.cos(SAME_UP):
        return False
    clip, frames = move_world(clip, turn, true.mean(0) - turn.apply(ours.mean(0))), np.array([0, -1])
    for index, (mesh, true_mesh) in enumerate(zip(clip.meshes, truth.meshes, strict=True)):
        points = Reading(clip.object_pose[:, index]).to_world(
            trimesh.sample.sample_surface(mesh, 200, seed=0)[0], frames
        )
        distance = solid_of(true_mesh).nearest(Reading(truth.object_pose[:, index]).to_mesh(points, frames))[0]
        if np.quantile(np.abs(distance), 0.9) > SAME_SURFACE:
            return False
    return True


def rebuilt(clip: Clip, fixes: ClipFixes = NO_FIXES) -> Clip:
    hands = {f"{side}_hand": points for side, points in clip.hands.items()}
    return make_clip(fps=clip.fps, object_pose=clip.object_pose, object_mesh=clip.meshes, **hands, fixes=fixes)


def verdict(clip: Clip) -> tuple[str, str]:
    """Refused, in doubt or passed, and what was said."""
    try:
        doubts = [note for note in rebuilt(clip).notes if note.startswith(DOUBT)]
    except InputError as error:
        return "refused", str(error)
    return "in doubt" if doubts else "passed", " ".join(doubts)


def advised(said: str) -> ClipFixes | None:
    options = " ".join(re.findall(r"(?:Pass|use) (--.+?)\.(?: |$)", said))
    return tyro.cli(ClipFixes, args=options.split()) if options else None


def trials(clip: Clip, rng: np.random.Generator) -> Iterator[tuple[str, str, dict[str, float], str]]:
    """The table, the row, what to count there, and what the check said."""
    for label, variant in sound_variants(clip, rng):
        if has_moved(variant.object_pose, centres(variant)).any():
            start = time.process_time()
            outcome, said = verdict(variant)
            yield "sound", label, {outcome: 1, "ms": 1000 * (time.process_time() - start)}, said
    # A symmetric object can be misplaced onto itself, and then the clip is still sound.
    harmful = [each for each in misplaced_objects(clip, rng) if not is_same(each[1], clip)]
    for label, variant in [*harmful, *other_faults(clip, rng)]:
        outcome, said = verdict(variant)
        counts = {outcome: 1.0}
        if fixes := advised(said):
            fixed = rebuilt(variant, fixes)
            restored = is_same(fixed, clip)
            # Putting one fault right can bring a doubt about another to light.
            if not restored and (hinted := advised(" ".join([said, *fixed.notes]))) != fixes:
                restored = is_same(rebuilt(variant, replace(hinted, trust=True)), clip)
            counts |= {f"{outcome}, advised": 1, f"{outcome}, restored": restored}
        yield "faulty", label, counts, said
    for label, variant in tracker_faults(clip, rng):
        mended = rebuilt(variant, ClipFixes(trust=True))
        error = np.degrees(pose_errors(mended.object_pose, clip.object_pose, centres(clip))[..., 1].max())
        yield "tracker", label, {"undone": error < 30, "degrees": error}, " ".join(mended.notes)


def main(clips: tyro.conf.Positional[tuple[str, ...]] = (), part: Literal["all", "tuning", "held-out"] = "all") -> None:
    rng, tables = np.random.default_rng(0), {"sound": {}, "faulty": {}, "tracker": {}}
    for source in find_clips(clips):
        if part == "all" or Path(source).name.startswith(HELD_OUT) == (part == "held-out"):
            for table, label, counts, _ in trials(load_clip(source, ClipFixes(trust=True)), rng):
                tables[table].setdefault(label, []).append(counts)
    print_tables(tables)


def print_tables(tables: dict[str, dict[str, list[dict[str, float]]]]) -> None:
    def total(rows: list[dict[str, float]], key: str) -> int:
        return int(sum(row.get(key, 0) for row in rows))

    print("| Sound clip | Clips | Refused | In doubt | Median ms |\n|---|---|---|---|---|")
    for label, rows in tables["sound"].items():
        ms = np.median([row["ms"] for row in rows])
        print(f"| {label} | {len(rows)} | {total(rows, 'refused')} | {total(rows, 'in doubt')} | {ms:.0f} |")
    print(
        "\n| Planted fault | Clips | Passed | Refused | Advice restores | In doubt | Hint restores |\n"
        + "|---" * 7
        + "|"
    )
    for label, rows in tables["faulty"].items():
        cells = [
            f"{total(rows, outcome)} | {total(rows, f'{outcome}, restored')} of {total(rows, f'{outcome}, advised')}"
            for outcome in ("refused", "in doubt")
        ]
        print(f"| {label} | {len(rows)} | {total(rows, 'passed')} | {' | '.join(cells)} |")
    print(
        "\n| Tracker's fault | Clips | Undone to within 30 degrees | Median worst error, degrees |\n|---|---|---|---|"
    )
    for label, rows in tables["tracker"].items():
        print(
            f"| {label} | {len(rows)} | {total(rows, 'undone')} | {np.median([row['degrees'] for row in rows]):.0f} |"
        )


if __name__ == "__main__":
    tyro.cli(main)
