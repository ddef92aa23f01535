"""Domain randomization: worlds that differ from the model's, and open-loop replays in them."""

import copy
from collections.abc import Sequence
from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Bool, Float, Int
from scipy.spatial.transform import Rotation

from spider_eig.physics.interface import PIECE, State
from spider_eig.physics.native import NativePhysics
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


def object_bodies(model: mujoco.MjModel) -> Int[np.ndarray, " objects"]:
    bodies: list[int] = []
    while (body := mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_BODY, f"object{len(bodies)}")) >= 0:
        bodies.append(body)
    return np.array(bodies, int)


def object_columns(model: mujoco.MjModel) -> Int[np.ndarray, "objects 7"]:
    """Where each object's pose is in `qpos`."""
    return model.jnt_qposadr[model.body_jntadr[object_bodies(model)], None] + np.arange(7)


def finger_motors(model: mujoco.MjModel) -> Bool[np.ndarray, " nu"]:
    """The actuators of the joints beyond a palm."""
    in_hand = np.zeros(model.nbody, bool)
    for body, parent in enumerate(model.body_parentid):
        in_hand[body] = in_hand[parent] or model.body(parent).name in ("right_palm", "left_palm")
    return in_hand[model.jnt_bodyid[model.actuator_trnid[:, 0]]]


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


class Worlds:
    """Replays one plan in several worlds at once."""

    def __init__(
        self,
        model: mujoco.MjModel,
        worlds: Sequence[World],
        centres: Float[np.ndarray, "objects 3"],
        threads: int,
        step: float | None = None,
    ) -> None:
        """`centres` are the points that the objects are turned about. A shorter `step` divides the model's."""
        self._worlds, self._centres, self._columns = worlds, centres, object_columns(model)
        self._substeps = max(1, round(model.opt.timestep / step)) if step else 1
        self._delays = np.outer([round(world.delay / model.opt.timestep) for world in worlds], finger_motors(model))
        models = [randomized(model, world) for world in worlds]
        for other in models:
            other.opt.timestep /= self._substeps
            other.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_SENSOR.value
        self.physics = NativePhysics(models, threads)

    def replay(
        self, state: State, controls: Float[np.ndarray, "steps nu"]
    ) -> tuple[Float[np.ndarray, "worlds steps+1 objects 7"], Bool[np.ndarray, " worlds"]]:
        """The objects' poses from the start on, and whether each simulation stayed sound."""
        state = state._replace(qpos=np.array([self._misplaced(state.qpos, world) for world in self._worlds]))
        poses, valid = [state.qpos[:, None, self._columns]], np.ones(len(self._worlds), bool)
        # In chunks, so that memory does not grow with the clip.
        for rows in np.split(np.arange(len(controls)), range(4 * PIECE, len(controls), 4 * PIECE)):
            heard = controls[np.maximum(rows[:, None] - self._delays[:, None], 0), np.arange(controls.shape[1])]
            piece, state = self.physics.run(state, heard.repeat(self._substeps, 1))
            poses.append(np.asarray(piece.qpos)[:, self._substeps - 1 :: self._substeps, self._columns])
            valid &= piece.valid
        return np.concatenate(poses, 1), valid

    def _misplaced(self, qpos: Float[np.ndarray, " nq"], world: World) -> Float[np.ndarray, " nq"]:
        poses, moved = qpos[self._columns], qpos.copy()
        wanted = locate(poses, self._centres) + np.r_[world.shift, 0]
        turned = Rotation.from_euler("z", world.yaw) * Rotation.from_quat(poses[:, 3:], scalar_first=True)
        moved[self._columns] = np.c_[wanted - turned.apply(self._centres), turned.as_quat(scalar_first=True)]
        return moved
