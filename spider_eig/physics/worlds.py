"""Domain randomization: worlds that differ from the model's."""

import copy
from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.physics.layout import finger_motors, object_bodies
from spider_eig.poses import locate


class World(NamedTuple):
    """How a world differs from the model."""

    friction: float = 1.0
    """Times the sliding friction."""
    mass: float = 1.0
    """Times each object's."""
    shift: tuple[float, float] = (0.0, 0.0)
    """Metres by which the objects start aside."""
    yaw: float = 0.0
    """Radians by which they start turned."""
    torsion: float = 1.0
    """Times the torsional friction."""
    time_constant: float | None = None
    """Of the contacts, in seconds. Shorter is stiffer."""
    gains: Float[np.ndarray, " finger_motors"] | float = 1.0
    """Times each finger motor's stiffness."""
    delay: float = 0.0
    """Seconds by which the fingers' commands are late."""


LAB_STEP = 0.0025
RANDOMIZED_FIELDS = (
    *("geom_friction", "pair_friction", "geom_solref", "pair_solref", "actuator_gainprm", "actuator_biasprm"),
    *("body_mass", "body_inertia", "body_subtreemass", "body_invweight0", "dof_invweight0"),
)
"""Those of the model that a world changes."""


def _draws(count: int, size: int, seed: int) -> Float[np.ndarray, "count size"]:
    """A Latin hypercube from -1 to 1, so that a few worlds span every range."""
    random = np.random.default_rng(seed)
    strata = random.permuted(np.tile(np.arange(count), (size, 1)), axis=1).T
    return 2 * (strata + random.random(strata.shape)) / count - 1


def nearby_worlds(count: int, seed: int) -> list[World]:
    """Friction and mass off by up to 20%, and the objects up to 2 mm aside."""
    return [World(1 + 0.2 * a, 1 + 0.2 * b, (0.002 * x, 0.002 * y)) for a, b, x, y in _draws(count, 4, seed)]


def lab_worlds(count: int, seed: int, finger_motors: int) -> list[World]:
    """What a lab does not know about its own hand, object and contacts, all at once. They are stepped at LAB_STEP."""
    return [
        World(
            friction=0.8 + 0.2 * draw[0],
            mass=1.1 + 0.4 * draw[1],
            shift=(0.005 * draw[2], 0.005 * draw[3]),
            yaw=np.radians(3) * draw[4],
            torsion=0.5 + 0.5 * draw[5],
            time_constant=0.013 + 0.007 * draw[6],
            delay=0.02 + 0.02 * draw[7],
            gains=1 + 0.3 * draw[8:],
        )
        for draw in _draws(count, 8 + finger_motors, seed)
    ]


def randomized(model: mujoco.MjModel, world: World) -> mujoco.MjModel:
    other, objects, fingers = copy.copy(model), object_bodies(model), finger_motors(model)
    other.geom_friction[:, :2] *= [world.friction, world.torsion]
    other.pair_friction[:, :3] *= [world.friction, world.friction, world.torsion]
    other.body_mass[objects] *= world.mass
    other.body_inertia[objects] *= world.mass
    if world.time_constant:
        other.geom_solref[:, 0] = other.pair_solref[:, 0] = world.time_constant
    other.actuator_gainprm[fingers, 0] *= world.gains
    other.actuator_biasprm[fingers, 1] *= world.gains
    mujoco.mj_setConst(other, mujoco.MjData(other))
    return other


def misplaced(
    poses: Float[np.ndarray, "objects 7"], centres: Float[np.ndarray, "objects 3"], world: World
) -> Float[np.ndarray, "objects 7"]:
    """Where objects start in a world: shifted, and turned about their centres."""
    if not (any(world.shift) or world.yaw):
        return poses
    turned = Rotation.from_euler("z", world.yaw) * Rotation.from_quat(poses[:, 3:], scalar_first=True)
    position = locate(poses, centres) + np.r_[world.shift, 0] - turned.apply(centres)
    return np.c_[position, turned.as_quat(scalar_first=True)]
