"""Write results/shapes.md: hull counts, errors, masses and times for the meshes of some clips.

python scripts/measure_shapes.py DATA/clips
"""

import platform
import sys
import time
import timeit
from pathlib import Path

import numpy as np
import trimesh

from spider_eig.clips.files import load_clip
from spider_eig.clips.finding import find_clips
from spider_eig.scenes.shape import DENSITY, HEAVIEST_ESTIMATE, compute_shape, object_shape

PAGE = Path(__file__).parents[1] / "results" / "shapes.md"


def row(name: str, mesh: trimesh.Trimesh, mass: float | None) -> str:
    start = time.process_time()
    shape = compute_shape(mesh)
    seconds = time.process_time() - start
    points = np.random.default_rng(0).uniform(mesh.bounds[0] - 0.03, mesh.bounds[1] + 0.03, (10_000, 3))
    hit, look_up = (
        min(timeit.repeat(call, number=1, repeat=20))
        for call in (lambda: object_shape(mesh), lambda: shape.distance(points))
    )
    vertices = np.concatenate(shape.hulls)
    bounds = np.abs([vertices.min(0), vertices.max(0)] - mesh.bounds).max()
    return (
        f"| {name} | {len(shape.hulls)} | {1e3 * shape.surface_error:.1f} | {1e3 * bounds:.1f} | "
        f"{1e3 * shape.estimated_mass:.0f} | {f'{1e3 * mass:.0f}' if mass else ''} | "
        f"{seconds:.1f} | {1e3 * hit:.0f} | {1e3 * look_up:.1f} |"
    )


def main(sources: list[str]) -> None:
    rows: dict[str, str] = {}
    for source in find_clips(sources):
        with np.load(source) as file:
            names = [Path(name).stem for name in file["object_mesh"].ravel()]
        if set(names) - set(rows):
            clip = load_clip(source)
            for name, mesh, mass in zip(names, clip.meshes, clip.masses or [None] * len(names), strict=True):
                rows[name] = row(name, mesh, mass)
    lines = [
        "# Object shapes",
        "",
        f"`python scripts/measure_shapes.py {' '.join(sources)}`, on one {platform.machine()} core.",
        "Meshes: YCB, HO-Cap and TACO.",
        "",
        "Surface error is the 95th percentile of the distance between the mesh's outer surface and that of the hulls,",
        "taken whichever way gives more. A nearly convex object gets one or two hulls, which bridge dents and openings",
        "under 9 mm deep or 18 mm wide. The mass estimate, for clips that give none, is the volume of the hulls",
        f"at {DENSITY:.0f} kg/m³, up to {HEAVIEST_ESTIMATE} kg. It cannot tell a full container from an empty one.",
        "",
        "| Mesh | Hulls | Surface error, mm | Bounds error, mm | Estimated mass, g | Clip's mass, g "
        "| First use, CPU s | Cached, ms | 10,000 distances, ms |",
        "|---" * 9 + "|",
        *(rows[name] for name in sorted(rows)),
    ]
    PAGE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
