"""An object: its shape, its mass and its recorded motion."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jaxtyping import Float

from spider_eig.clips.clip import Clip
from spider_eig.hands.clearance import Field
from spider_eig.scenes.motion import Motion, resample, separation
from spider_eig.scenes.shape import Shape, object_shape

_LEAST_LEVER = 0.035
"""So that a small object, turned in place by as much as the measures call moving, gets a hold."""


@dataclass(frozen=True, eq=False)
class Body:
    shape: Shape
    mass: float
    motion: Motion
    """As recorded, at each physics step."""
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
        distance, angle = separation(self.centred(first), self.centred(second))
        return distance + max(0.5 * self.radius, _LEAST_LEVER) * angle

    def field(self, poses: Motion) -> Field:
        """The object as an obstacle, at one pose or at one for each row of a batch."""

        def field(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            distance, gradient = self.shape.distance((points - poses.position[:, None]) @ poses.rotation)
            return distance, gradient @ poses.rotation.swapaxes(1, 2)

        return field


def clip_bounds(clip: Clip) -> Float[np.ndarray, "objects 2 3"]:
    return np.reshape(clip.mesh_scales or 1.0, (-1, 1, 1)) * [mesh.bounds for mesh in clip.meshes]


def clip_motions(clip: Clip, times: Float[np.ndarray, " steps"]) -> list[Motion]:
    """Between frames each object's centre moves straight. A far origin that did so would swing the object about."""
    motions = []
    for poses, centre in zip(clip.object_pose.swapaxes(0, 1), clip_bounds(clip).mean(1), strict=True):
        motions.append(resample(Motion.from_poses(poses).about(centre), clip.times, times).about(-centre))
    return motions


def clip_bodies(clip: Clip, times: Float[np.ndarray, " steps"]) -> tuple[Body, ...]:
    scales = clip.mesh_scales or (1.0,) * len(clip.meshes)
    shapes = [object_shape(mesh).scaled(scale) for mesh, scale in zip(clip.meshes, scales, strict=True)]
    masses = clip.masses or [shape.estimated_mass for shape in shapes]
    parts = zip(shapes, masses, clip_motions(clip, times), clip_bounds(clip), strict=True)
    return tuple(Body(*part) for part in parts)
