"""Convex hulls: making them small and steady, and measuring against them."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Bool, Float
from scipy.spatial import ConvexHull

from spider_eig.scenes.surface import Points, face_normals, sample_triangles

MAX_VERTICES = 32
MIN_THICKNESS = 0.001


def solid_hull(points: Points) -> ConvexHull:
    """The convex hull, thickened where the points are flat."""
    centred = points - points.mean(0)
    for axis in np.linalg.eigh(np.einsum("ni,nj->ij", centred, centred))[1].T:
        lack = MIN_THICKNESS - np.ptp(points @ axis)
        if lack > 0:
            points = np.concatenate([points - lack / 2 * axis, points + lack / 2 * axis])
    return ConvexHull(points)


def outside_by(hull: ConvexHull, points: Points) -> Float[np.ndarray, " points"]:
    """How far each point is beyond the hull's farthest face: negative inside."""
    return (hull.equations[:, :3] @ points.T + hull.equations[:, 3:]).max(0)


def simplify_all(pieces: list[Points], largest_loss: float, most: int) -> list[Points]:
    """Simplify each piece, halving those too round for one small hull."""
    pieces, simple = list(pieces), [simplify(piece) for piece in pieces]
    while len(pieces) < most:
        worst = int(np.argmax([loss for _, loss in simple]))
        if simple[worst][1] < largest_loss:
            break
        halves = _halve(pieces.pop(worst))
        del simple[worst]
        pieces += halves
        simple += map(simplify, halves)
    return [vertices for vertices, _ in simple]


def _halve(piece: Points) -> list[Points]:
    hull = ConvexHull(piece)
    side = piece[:, np.ptp(piece, axis=0).argmax()]
    side = side - (side.min() + side.max()) / 2
    start, end = hull.simplices.ravel(), np.roll(hull.simplices, 1, axis=1).ravel()
    crosses = (side[start] < 0) != (side[end] < 0)
    start, end = start[crosses], end[crosses]
    cut = piece[start] + (side[start] / (side[start] - side[end]))[:, None] * (piece[end] - piece[start])
    return [np.concatenate([piece[half], cut]) for half in (side < 0, side >= 0)]


def simplify(piece: Points) -> tuple[Points, float]:
    """A few vertices with the piece's bounds, and how far the piece sticks out of their hull."""
    full = ConvexHull(piece)
    points = piece[full.vertices]
    centred = points - points.mean(0)
    axes = np.concatenate([np.eye(3), np.linalg.eigh(centred.T @ centred)[1][:, :1]], axis=1)
    chosen = [*(points @ axes).argmin(0), *(points @ axes).argmax(0)]
    while np.linalg.matrix_rank(points[chosen] - points[chosen[0]], tol=1e-5) < 3:
        offsets = points - points[chosen[0]]
        chosen.append(np.abs(offsets @ np.linalg.svd(offsets[chosen])[2][-1]).argmax())
    good_enough = min(0.0003, 0.04 * np.ptp(points @ axes[:, 3]))
    while True:
        hull = ConvexHull(points[chosen])
        beyond = outside_by(hull, points)
        if len(hull.vertices) >= MAX_VERTICES or beyond.max() < good_enough:
            return hull.points[hull.vertices], beyond.max()
        chosen.append(beyond.argmax())


def resting_planes(whole: ConvexHull) -> list[tuple[Float[np.ndarray, " 4"], float]]:
    """The broad flat sides that the object could stand on, each with how near a vertex must be to belong to it."""
    corners = whole.points[whole.simplices]
    area = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2
    normals, vertices = whole.equations[:, :3], whole.points[whole.vertices]
    planes = []
    for facet in np.argsort(-area, kind="stable")[:100]:
        alike = normals @ normals[facet] > np.cos(np.radians(3))
        if area[alike].sum() > 0.025 * whole.area:
            normal = (area[alike, None] * normals[alike]).sum(0)
            normal /= np.linalg.norm(normal)
            height = vertices @ normal
            level = np.average(corners[alike].mean(1) @ normal, weights=area[alike])
            # On a curved side, which flattening would distort, the facets around are as broad as these.
            near = normals @ normal > np.cos(np.radians(20))
            if area[alike].sum() > 0.4 * area[near].sum():
                planes.append((np.append(normal, -level), min(0.0015, 0.04 * np.ptp(height))))
                area = np.where(near, 0, area)
    return planes


def flatten(vertices: Points, resting: list[tuple[Float[np.ndarray, " 4"], float]]) -> Points:
    """Move vertices near a flat side onto it, so that a rounded or uneven base does not rock."""
    for plane, reach in resting:
        height = vertices @ plane[:3] + plane[3]
        moved = (height > -reach) & (height > height.min() + MIN_THICKNESS / 2)
        if height.min() < -MIN_THICKNESS:
            vertices = vertices - np.outer(height * moved, plane[:3])
    hull = ConvexHull(vertices)
    return hull.points[hull.vertices]


def exposed_surface(hulls: Sequence[ConvexHull], spacing: float) -> tuple[Points, Float[np.ndarray, "points 3 3"]]:
    """Points on the union's surface, and the outward-wound triangle of each. Seams between hulls are left out."""
    triangles = np.concatenate([hull.points[hull.simplices] for hull in hulls])
    normals = np.concatenate([hull.equations[:, :3] for hull in hulls])
    inward = (face_normals(triangles) * normals).sum(1) < 0
    triangles[inward] = triangles[inward, ::-1]
    points, faces = sample_triangles(triangles, spacing)
    for step in (1e-5, 0.001):
        exposed = ~inside_any(hulls, points + step * normals[faces])
        points, faces = points[exposed], faces[exposed]
    return points, triangles[faces]


def inside_any(hulls: Sequence[ConvexHull], points: Points) -> Bool[np.ndarray, " points"]:
    inside = np.zeros(len(points), bool)
    columns = np.ascontiguousarray(points.T)
    for hull in hulls:
        boxed = ((columns >= hull.min_bound[:, None]) & (columns <= hull.max_bound[:, None])).all(0)
        for batch in np.array_split(np.flatnonzero(boxed & ~inside), 16):
            inside[batch] = outside_by(hull, points[batch]) <= 0
    return inside
