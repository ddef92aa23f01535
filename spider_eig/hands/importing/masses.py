"""Masses for the links that a description leaves without one."""

from dataclasses import replace

import numpy as np
from jaxtyping import Float

from spider_eig.hands.importing.links import Link, carry
from spider_eig.hands.importing.mechanism import Mechanism
from spider_eig.hands.importing.shapes import Primitive, distances

_WATER = 1000.0
# No part is this light for its size, in kg/m^3: such a mass is absent, or a placeholder that lets the file load.
_LIGHTEST = 10.0
_CELLS = 32


def with_masses(hand: Mechanism, shapes: dict[int, list[Primitive]], notes: list[str]) -> list[Link]:
    """The hand's links, the weightless ones filled with water: their fitted shapes or, lacking those, their hull."""
    links = list(hand.links)
    for index, link in enumerate(links):
        if link.surface is None or link.mass >= _LIGHTEST * np.prod(link.surface.extents):
            continue
        if index in shapes:
            points, cell = _interior(shapes[index])
            points = carry(np.linalg.inv(hand.opened[index]), points)
            mass, centre, spread = _WATER * cell * len(points), points.mean(axis=0), np.cov(points.T)
            inertia = mass * (np.trace(spread) * np.eye(3) - spread)
        else:
            hull = link.surface.convex_hull
            mass, centre, inertia = _WATER * hull.volume, hull.center_mass, _WATER * hull.moment_inertia
        if link.mass < mass * _LIGHTEST / _WATER:
            links[index] = replace(link, mass=float(mass), centre=centre, inertia=inertia)
    if count := sum(new is not old for new, old in zip(links, hand.links, strict=True)):
        notes.append(f"Links with no mass ({count}): assumed their fitted shapes are as dense as water.")
    return links


def _interior(shapes: list[Primitive]) -> tuple[Float[np.ndarray, "point 3"], float]:
    """The centres of a grid's cells inside the shapes' union, so that overlaps count once, and a cell's volume."""
    frame = shapes[0].axes
    centres = np.array([shape.centre @ frame for shape in shapes])
    reach = np.array([np.abs(frame.T @ shape.axes) @ shape.half_sizes + shape.radius for shape in shapes])
    lower, upper = (centres - reach).min(axis=0), (centres + reach).max(axis=0)
    step = (upper - lower) / _CELLS
    grid = (lower + (np.indices((_CELLS,) * 3).reshape(3, -1).T + 0.5) * step) @ frame.T
    return grid[distances(shapes, grid) < 0], float(step.prod())
