"""Cover a solid with a few small convex hulls.

Each hull is grown until it meets the air a tolerance off the surface. Hulls may overlap, which takes fewer of them
than cutting the solid apart does.
"""

import numpy as np
from jaxtyping import Bool, Float
from scipy.spatial import ConvexHull

from spider_eig.scenes.surface import Points, Surface, sample_triangles

MAX_HULLS = 24
MAX_VERTICES = 32
TOLERANCE = 0.002
MIN_THICKNESS = 0.001
_SEEDS = 4
_GROWTH_STEPS = 5


def decompose(surface: Surface) -> tuple[Points, ...]:
    """The vertices of each hull."""
    skin = np.concatenate([surface.corners, surface.points[:30_000]])
    whole = _solid_hull(skin)
    tolerance = max(min(TOLERANCE, 0.05 * np.ptp(skin, axis=0).max()), 1.2 * surface.pitch)
    if _nearly_convex(whole, surface, tolerance):
        pieces = [whole.points[whole.vertices]]
    else:
        while not (hulls := _cover(surface, tolerance)):
            tolerance *= 1.35
        pieces = _absorb(hulls, skin)
    resting = _resting_planes(whole)
    return tuple(_flatten(hull, resting) for hull in _simplify_all(pieces, tolerance))


def outside_by(hull: ConvexHull, points: Points) -> Float[np.ndarray, " points"]:
    """How far each point is beyond the hull's farthest face: negative inside."""
    return (hull.equations[:, :3] @ points.T + hull.equations[:, 3:]).max(0)


def _solid_hull(points: Points) -> ConvexHull:
    """The convex hull, thickened where the points are flat."""
    centred = points - points.mean(0)
    for axis in np.linalg.eigh(np.einsum("ni,nj->ij", centred, centred))[1].T:
        lack = MIN_THICKNESS - np.ptp(points @ axis)
        if lack > 0:
            points = np.concatenate([points - lack / 2 * axis, points + lack / 2 * axis])
    return ConvexHull(points)


def _nearly_convex(whole: ConvexHull, surface: Surface, tolerance: float) -> bool:
    """Whether one hull would bridge only shallow dents, such as a can's lid."""
    points, _ = sample_triangles(whole.points[whole.simplices], (whole.area / 3000) ** 0.5)
    gap = surface.tree.query(points, distance_upper_bound=4 * tolerance)[0]
    return gap.max() < 3 * tolerance and np.quantile(gap, 0.8) < 1.25 * tolerance


def _cover(surface: Surface, tolerance: float) -> list[ConvexHull]:
    """Add the hull that takes the most new points until all are near one. Empty if that needs too many."""
    rng = np.random.default_rng(0)
    points = np.concatenate([surface.points[:6000], surface.interior[:1000], rng.permutation(surface.corners)[:500]])
    air = surface.air(tolerance, 12_000)
    gap = np.full(len(points), np.inf)
    hulls: list[ConvexHull] = []
    while (far := np.flatnonzero(gap > tolerance)).size:
        if len(hulls) == MAX_HULLS:
            return []
        worth = np.clip(gap / tolerance, 0, 1) ** 2
        grown = [_grow(seed, points, worth, air, tolerance) for seed in rng.choice(far, _SEEDS)]
        hulls.append(_solid_hull(points[max(grown, key=lambda taken: worth[taken].sum())]))
        gap = np.minimum(gap, outside_by(hulls[-1], points))
    return hulls


def _grow(
    seed: int, points: Points, worth: Float[np.ndarray, " points"], air: Points, tolerance: float
) -> Bool[np.ndarray, " points"]:
    """The points in an air-free convex region: fence an ellipsoid off from the air, refit it, and repeat."""
    centre, spread = points[seed], np.eye(3)
    best = np.arange(len(points)) == seed
    for _ in range(_GROWTH_STEPS):
        to_ball = np.linalg.inv(np.linalg.cholesky(spread))
        obstacles, candidates = to_ball @ (air - centre).T, to_ball @ (points - centre).T
        reach = np.einsum("in,in->n", obstacles, obstacles)
        taken = np.ones(len(points), bool)
        while reach.size:
            nearest = reach.argmin()
            normal, limit = obstacles[:, nearest], reach[nearest] * (1 - 1e-9)
            taken &= normal @ candidates < limit
            remain = np.flatnonzero(normal @ obstacles < limit)
            obstacles, reach = obstacles.take(remain, axis=1), reach[remain]
        weights = worth[taken]
        if not weights.any():
            break
        if weights.sum() > worth[best].sum():
            best = taken
        centre = np.average(points[taken], axis=0, weights=weights)
        offsets = points[taken] - centre
        spread = np.einsum("n,ni,nj->ij", weights / weights.sum(), offsets, offsets) + (tolerance / 4) ** 2 * np.eye(3)
    return best


def _absorb(hulls: list[ConvexHull], skin: Points) -> list[Points]:
    """Give each point of the skin to its nearest hull, which closes the cracks between hulls and restores edges."""
    coarse = [ConvexHull(_simplify(hull.points[hull.vertices])[0]) for hull in hulls]
    owner = np.argmin([outside_by(hull, skin) for hull in coarse], axis=0)
    return [np.concatenate([hull.points[hull.vertices], skin[owner == index]]) for index, hull in enumerate(hulls)]


def _simplify_all(pieces: list[Points], tolerance: float) -> list[Points]:
    """Simplify each piece, halving those too round for one small hull."""
    simple = [_simplify(piece) for piece in pieces]
    while len(pieces) < MAX_HULLS:
        worst = int(np.argmax([loss for _, loss in simple]))
        if simple[worst][1] < 1.75 * tolerance:
            break
        halves = _halve(pieces.pop(worst))
        del simple[worst]
        pieces += halves
        simple += map(_simplify, halves)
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


def _simplify(piece: Points) -> tuple[Points, float]:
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


def _resting_planes(whole: ConvexHull) -> list[tuple[Float[np.ndarray, " 4"], float]]:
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
            # A curved side has no edge to lose, and flattening would distort it: a true face is much flatter than its rim.
            near = normals @ normal > np.cos(np.radians(20))
            if area[alike].sum() > 0.4 * area[near].sum():
                planes.append((np.append(normal, -level), min(0.002, 0.04 * np.ptp(height))))
                area = np.where(near, 0, area)
    return planes


def _flatten(vertices: Points, resting: list[tuple[Float[np.ndarray, " 4"], float]]) -> Points:
    """Move vertices near a flat side onto it, so that a rounded or uneven base does not rock."""
    for plane, reach in resting:
        height = vertices @ plane[:3] + plane[3]
        moved = (height > -reach) & (height > height.min() + MIN_THICKNESS / 2)
        if height.min() < -MIN_THICKNESS:
            vertices = vertices - np.outer(height * moved, plane[:3])
    hull = ConvexHull(vertices)
    return hull.points[hull.vertices]
