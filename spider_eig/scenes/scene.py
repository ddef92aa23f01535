"""Robots, objects and fixtures as one MuJoCo model."""

from dataclasses import dataclass

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.physics.layout import ObjectJoints
from spider_eig.scenes.objects import Object
from spider_eig.scenes.resting import Rest
from spider_eig.scenes.robot import Robot


@dataclass(frozen=True, eq=False)
class Scene:
    xml: str
    model: mujoco.MjModel
    """Compiled from `xml`, so that it is exactly the model that a user loads. Its `qpos0` has the objects at rest."""
    robots: tuple[Robot, ...]
    objects: tuple[Object, ...]
    joints: ObjectJoints
    rest: Rest
    friction: float

    def qpos(self, coordinates: Float[np.ndarray, "*batch nu"]) -> Float[np.ndarray, "*batch nq"]:
        """The robots at some coordinates, and the objects at rest."""
        qpos = np.tile(self.model.qpos0, (*coordinates.shape[:-1], 1))
        for robot in self.robots:
            qpos[..., robot.qpos] = robot.joint_values(coordinates[..., robot.controls])
        return qpos

    def commands(self, path: Float[np.ndarray, "steps nu"]) -> Float[np.ndarray, "steps nu"]:
        return np.hstack([robot.commands(path[:, robot.controls]) for robot in self.robots])
