"""Cover a solid with a few small convex hulls.

Each hull is grown until it meets the air a tolerance off the surface. Hulls may overlap, which takes fewer of them
than cutting the solid apart does.
"""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Bool, Float
from scipy.spatial import ConvexHull, KDTree

from spider_eig.scenes.hulls import (
    exposed_surface,
    flatten,
    outside_by,
    resting_planes,
    simplify,
    simplify_all,
    solid_hull,
)
from spider_eig.scenes.surface import Points, Surface, sample_triangles

MAX_HULLS = 24
TOLERANCE = 0.002
_DEEPEST_DENT = 0.009  # About a fingertip's radius, so a bridged opening is one that no finger could enter.
_HULL_PRICE = 0.06  # The error, in tolerances, that one more hull must remove.
_OPTIONS = 4
_SEEDS = 4
_GROWTH_STEPS = 5


def decompose(surface: Surface) -> tuple[Points, ...]:
    """The vertices of each hull."""
    skin = np.concatenate([surface.corners, surface.points[:20_000]])
    whole = solid_hull(skin)
    tolerance = max(min(TOLERANCE, 0.05 * np.ptp(skin, axis=0).max()), 1.2 * surface.pitch)
    if _nearly_convex(whole, surface):
        best = simplify_all([whole.points[whole.vertices]], 2 * tolerance, MAX_HULLS)
    else:
        # A small gain in accuracy can take many hulls, so several tolerances compete.
        options: list[list[Points]] = []
        loosened = tolerance
        while len(options) < _OPTIONS:
            if hulls := _cover(surface, loosened):
                options.append(simplify_all(_absorb(hulls, skin), 1.5 * tolerance, MAX_HULLS))
            loosened *= 1.25
        best = min(options, key=lambda option: surface_error(option, surface) + _HULL_PRICE * tolerance * len(option))
    resting = resting_planes(whole)
    return tuple(flatten(hull, resting) for hull in best)


def _nearly_convex(whole: ConvexHull, surface: Surface) -> bool:
    """Whether one hull would bridge only shallow dents, such as a can's lid or a carton's side."""
    spacing = (whole.area / 6000) ** 0.5
    points, _ = sample_triangles(whole.points[whole.simplices], spacing)
    corners = whole.points[whole.vertices]
    width = np.ptp(corners @ whole.equations[:: len(whole.equations) // 500 + 1, :3].T, axis=0).min()
    deepest = max(min(_DEEPEST_DENT, 0.25 * width), surface.pitch)
    gap = surface.tree.query(points, distance_upper_bound=deepest)[0]
    return gap.max() < deepest and gap.mean() < max(deepest / 5, surface.pitch / 2)


def surface_error(vertices: Sequence[Points], surface: Surface) -> float:
    """The 95th percentile of the distance between the two surfaces, taken whichever way gives more."""
    hulls = [ConvexHull(hull) for hull in vertices]
    on_hulls, _ = exposed_surface(hulls, (sum(hull.area for hull in hulls) / 8000) ** 0.5)
    missed = np.min([outside_by(hull, surface.points[:4000]) for hull in hulls], axis=0)
    return max(float(np.quantile(gap, 0.95)) for gap in (surface.tree.query(on_hulls)[0], missed))


def _cover(surface: Surface, tolerance: float) -> list[ConvexHull]:
    """Add the hull that takes the most new points until all are near one. Empty if that needs too many."""
    rng = np.random.default_rng(0)
    points = np.concatenate([surface.points[:6000], surface.interior[:2000], surface.corners[:500]])
    air = surface.air(tolerance, 12_000)
    gap = np.full(len(points), np.inf)
    hulls: list[ConvexHull] = []
    while (far := np.flatnonzero(gap > tolerance)).size:
        if len(hulls) == MAX_HULLS:
            return []
        worth = np.clip(gap / tolerance, 0, 1) ** 2
        grown = [_grow(seed, points, worth, air, tolerance) for seed in rng.choice(far, _SEEDS)]
        taken = max(grown, key=lambda taken: worth[taken].sum())
        # Overlap only as far as closes the seams: wherever two hulls share the surface, contacts come twice.
        new = KDTree(points[taken & (gap > tolerance / 2)])
        hulls.append(solid_hull(points[taken][new.query(points[taken])[0] < 10 * surface.pitch]))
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
    coarse = [ConvexHull(simplify(hull.points[hull.vertices])[0]) for hull in hulls]
    owner = np.argmin([outside_by(hull, skin) for hull in coarse], axis=0)
    return [np.concatenate([hull.points[hull.vertices], skin[owner == index]]) for index, hull in enumerate(hulls)]
