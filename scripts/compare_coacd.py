"""Compare our convex decomposition with CoACD's, on fit, hull count, time and runs solved. Prints Markdown.

Needs `pip install coacd`.

python scripts/compare_coacd.py CLIP...
"""

import os
import sys
import tempfile
import time
from functools import partial

import coacd
import numpy as np

from spider_eig import load_clip
from spider_eig.clips.finding import find_clips
from spider_eig.scenes.decomposition import MAX_HULLS, decompose
from spider_eig.scenes.hulls import flatten, resting_planes, simplify, solid_hull
from spider_eig.scenes.shape import object_shape

from benchmarking import quality
from benchmarking.runs import api_run, column, in_parallel, table


def by_coacd(mesh, surface):
    """Its defaults, and then our limit on vertices and our flat bases. Its own decimation loses a centimetre."""
    coacd.set_log_level("error")
    parts = coacd.run_coacd(coacd.Mesh(mesh.vertices - mesh.bounds.mean(0), mesh.faces), max_convex_hull=MAX_HULLS)
    resting = resting_planes(solid_hull(surface.corners))
    return tuple(flatten(simplify(solid_hull(vertices).points)[0], resting) for vertices, _ in parts)


def shape_cells(clip, method):
    """It also leaves the shape in the cache, where the runs find it."""
    mesh, began = load_clip(clip).meshes[0], time.process_time()
    shape = object_shape(mesh, cover=partial(by_coacd, mesh) if method == "CoACD" else decompose)
    return [len(shape.hulls), f"{1e3 * shape.surface_error:.1f}", f"{time.process_time() - began:.1f}"]


def main(clips):
    cells, summaries = [], []
    os.environ["OMP_NUM_THREADS"] = "1"
    for method in ("Ours", "CoACD"):
        with tempfile.TemporaryDirectory() as cache:
            os.environ["SPIDER_EIG_CACHE"] = cache
            cells.append(in_parallel(shape_cells, [(clip, method) for clip in clips]))
            rows = in_parallel(api_run, [(*run, None) for run in quality.rotation(clips)])
        rate = np.median(column(rows, "simulated_steps") / column(column(rows, "seconds"), "physics"))
        summaries.append([*quality.summary(method, rows), f"{rate:,.0f}"])
    pairs = [[" / ".join(map(str, pair)) for pair in zip(*both, strict=True)] for both in zip(*cells, strict=True)]
    lines = [[row["clip"], *own] for row, own in zip(rows[::2], pairs, strict=True)]
    table(["Ours / CoACD", "Hulls", "Surface error, mm", "CPU s"], lines)
    table([*quality.HEADER, "Steps a second, median"], summaries)


if __name__ == "__main__":
    main(find_clips(sys.argv[1:]))
