"""The hand as a cloud of spheres, and the inverse-kinematics terms that keep it out of things."""

from collections.abc import Callable
from itertools import product

import mujoco
import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.hands.hand import Hand
from spider_eig.hands.ik import Rows, Term
from spider_eig.hands.kinematics import BodyPoints, Linkage

Field = Callable[
    [Float[np.ndarray, "batch points 3"]], tuple[Float[np.ndarray, "batch points"], Float[np.ndarray, "batch points 3"]]
]
"""Signed distance to an obstacle, and its gradient."""

_WEIGHT = 3.0
_WORST = 16
"""Only the deepest spheres get a row in the least-squares problem."""
_BOX_RADIUS, _BOX_SPACING = 0.005, 0.025


class Spheres:
    """Spheres that fill out the hand's capsules and boxes."""

    def __init__(self, hand: Hand) -> None:
        model = hand.model
        bodies, offsets, radii = [], [], []
        for geom in range(model.ngeom):
            centres, radius = _fill(model.geom_type[geom], model.geom_size[geom])
            turn = Rotation.from_quat(model.geom_quat[geom], scalar_first=True)
            offsets.append(turn.apply(centres) + model.geom_pos[geom])
            bodies += [model.geom_bodyid[geom]] * len(centres)
            radii += [radius] * len(centres)
        self.points = BodyPoints(np.array(bodies), np.vstack(offsets))
        self.radii = np.array(radii)
        self.finger = hand.body_finger[self.points.bodies]
        tips = hand.sites("tip")
        to_tip = np.linalg.norm(self.points.offsets - model.site_pos[tips, None], axis=-1)
        self.distal = self.points.bodies == model.site_bodyid[tips, None]
        """For each finger, the spheres of its last link."""
        self.pads = np.where(self.distal, to_tip, np.inf).argmin(1)
        """The sphere at each fingertip."""
        outer = np.isin(self.points.bodies, model.body_parentid[model.site_bodyid[tips]]) | self.distal.any(0)
        chosen = np.flatnonzero(outer & (self.finger >= 0))
        first, second = self.finger[chosen, None], self.finger[chosen]
        neighbours = (second == first + 1) | ((first == 0) & (second > 0))
        self._pairs = chosen[np.argwhere(neighbours).T]
        self._located: tuple[Linkage, np.ndarray] | None = None

    def centres(self, linkage: Linkage) -> Float[np.ndarray, "batch spheres 3"]:
        # Several terms ask about the same linkage in each step.
        if self._located is None or self._located[0] is not linkage:
            self._located = linkage, linkage.locate(self.points)
        return self._located[1]

    def avoid(self, field: Field, margin: float | Float[np.ndarray, "*#batch spheres"]) -> Term:
        """Keep the hand a margin away from an obstacle."""

        def term(linkage: Linkage) -> Rows:
            centres = self.centres(linkage)
            distance, gradient = field(centres)
            gap = distance - self.radii - margin
            batch, worst = _deepest(gap)
            active = _WEIGHT * (gap[batch, worst] < 0)
            directions = gradient[batch, worst] * active[..., None]
            jacobian = linkage.jacobian(self.points.bodies[worst], centres[batch, worst], directions)
            return active * gap[batch, worst], jacobian

        return term

    def apart(self, linkage: Linkage) -> Rows:
        """Keep the fingers out of each other."""
        centres = self.centres(linkage)
        between = centres[:, self._pairs[0]] - centres[:, self._pairs[1]]
        distance = np.sqrt(np.einsum("npi,npi->np", between, between)) + 1e-9
        gap = distance - self.radii[self._pairs].sum(0)
        batch, worst = _deepest(gap, _WORST // 2)
        active = 0.5 * _WEIGHT * (gap[batch, worst] < 0)
        directions = between[batch, worst] * (active / distance[batch, worst])[..., None]
        first, second = (
            linkage.jacobian(self.points.bodies[ends], centres[batch, ends], directions)
            for ends in self._pairs[:, worst]
        )
        return active * gap[batch, worst], first - second

    def touch(self, field: Field, weights: Float[np.ndarray, "*#batch fingers"]) -> Term:
        """Bring the fingertips onto a surface."""

        def term(linkage: Linkage) -> Rows:
            centres = self.centres(linkage)[:, self.pads]
            distance, gradient = field(centres)
            jacobian = linkage.jacobian(self.points.bodies[self.pads], centres, gradient * weights[..., None])
            return weights * (distance - self.radii[self.pads]), jacobian

        return term


def _deepest(gap: Float[np.ndarray, "batch spheres"], count: int = _WORST) -> tuple[np.ndarray, np.ndarray]:
    return np.arange(len(gap))[:, None], np.argsort(gap, axis=1, kind="stable")[:, :count]


def _fill(kind: int, size: Float[np.ndarray, " 3"]) -> tuple[Float[np.ndarray, "spheres 3"], float]:
    if kind != mujoco.mjtGeom.mjGEOM_BOX:
        along = np.linspace(-size[1], size[1], 1 + int(np.ceil(size[1] / size[0] * 1.4)))
        return np.outer(along, [0, 0, 1]), size[0]
    radius = min(_BOX_RADIUS, size.min())
    inner = size - radius
    axes = [np.linspace(-half, half, 1 + int(np.ceil(2 * half / _BOX_SPACING - 1e-6))) for half in inner]
    grid = np.array(list(product(*axes)))
    return grid[np.isclose(np.abs(grid), inner).any(1)], radius
