"""An object: a rigid part with a shape, a distance field and a mass, and the joint that holds it."""

from dataclasses import dataclass
from functools import cached_property

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.clips.clip import Clip
from spider_eig.hands.clearance import Field
from spider_eig.poses import angles_between
from spider_eig.scenes.motion import Motion, resample
from spider_eig.scenes.shape import Shape, object_shape

_LEAST_LEVER = 0.035
"""So that a small object, turned in place by as much as the measures call moving, gets a contact interval."""


@dataclass(frozen=True, eq=False)
class Object:
    shape: Shape
    mass: float
    bounds: Float[np.ndarray, "2 3"]
    """The mesh's."""

    @property
    def centre(self) -> Float[np.ndarray, " 3"]:
        """The point at which the measures take the object's position."""
        return self.bounds.mean(0)

    @cached_property
    def corners(self) -> Float[np.ndarray, "corners 3"]:
        return np.vstack(self.shape.hulls)

    @cached_property
    def radius(self) -> float:
        return float(np.linalg.norm(self.corners - self.shape.centre_of_mass, axis=1).max())

    def centred(self, motion: Motion) -> Motion:
        """The motion of the centre of mass. A mesh's origin may be anywhere."""
        return motion.about(self.shape.centre_of_mass)

    def uncentred(self, motion: Motion) -> Motion:
        return motion.about(-self.shape.centre_of_mass)

    def displacement(self, first: Motion, second: Motion) -> Float[np.ndarray, " moments"]:
        """About how far the surface moves between two poses."""
        distance = np.linalg.norm(self.centred(first).position - self.centred(second).position, axis=1)
        return distance + max(0.5 * self.radius, _LEAST_LEVER) * angles_between(first.rotation, second.rotation)

    def field(self, poses: Motion) -> Field:
        """The object as an obstacle, at one pose or at one for each row of a batch."""

        def field(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            distance, gradient = self.shape.distance((points - poses.position[:, None]) @ poses.rotation)
            return distance, gradient @ poses.rotation.swapaxes(1, 2)

        return field

    def attach(self, spec: mujoco.MjSpec, name: str, pose: Float[np.ndarray, " 7"]) -> mujoco.MjsBody:
        inertia = self.mass * self.shape.unit_inertia
        body = spec.worldbody.add_body(name=name, pos=pose[:3], quat=pose[3:], explicitinertial=True)
        body.mass, body.ipos = self.mass, self.shape.centre_of_mass
        body.fullinertia = inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]]
        body.add_freejoint(name=name)
        for index, hull in enumerate(self.shape.hulls):
            mesh = spec.add_mesh(name=f"{name}_hull{index}", uservert=hull.ravel())
            body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=mesh.name, rgba=[0.93, 0.55, 0.2, 1])
        return body


def clip_bounds(clip: Clip) -> Float[np.ndarray, "objects 2 3"]:
    return np.reshape(clip.mesh_scales or 1.0, (-1, 1, 1)) * [mesh.bounds for mesh in clip.meshes]


def clip_motions(clip: Clip, times: Float[np.ndarray, " steps"]) -> list[Motion]:
    """Between frames each object's centre moves straight. A far origin that did so would swing the object about."""
    motions = []
    for poses, centre in zip(clip.object_pose.swapaxes(0, 1), clip_bounds(clip).mean(1), strict=True):
        motions.append(resample(Motion.from_poses(poses).about(centre), clip.times, times).about(-centre))
    return motions


def clip_objects(clip: Clip) -> tuple[Object, ...]:
    shapes = list(map(object_shape, clip.meshes, clip.mesh_scales or (1.0,) * len(clip.meshes)))
    masses = clip.masses or [shape.estimated_mass for shape in shapes]
    return tuple(map(Object, shapes, masses, clip_bounds(clip)))
