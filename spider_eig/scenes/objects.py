"""An object: its shape, its mass and its recorded motion."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jaxtyping import Float

from spider_eig.clips.clip import Clip
from spider_eig.hands.clearance import Field
from spider_eig.scenes.motion import Motion, resample, separation
from spider_eig.scenes.shape import Shape, object_shape


@dataclass(frozen=True, eq=False)
class Body:
    shape: Shape
    mass: float
    motion: Motion
    """As recorded, at each physics step."""

    @cached_property
    def corners(self) -> Float[np.ndarray, "corners 3"]:
        return np.vstack(self.shape.hulls)

    @cached_property
    def radius(self) -> float:
        return float(np.linalg.norm(self.corners - self.shape.centre_of_mass, axis=1).max())

    def centred(self, motion: Motion) -> Motion:
        """The motion of the centre of mass. A mesh's origin may be anywhere."""
        return Motion(motion.position + motion.rotation @ self.shape.centre_of_mass, motion.rotation)

    def uncentred(self, motion: Motion) -> Motion:
        return Motion(motion.position - motion.rotation @ self.shape.centre_of_mass, motion.rotation)

    def displacement(self, first: Motion, second: Motion) -> Float[np.ndarray, " moments"]:
        """About how far the surface moves between two poses."""
        distance, angle = separation(self.centred(first), self.centred(second))
        return distance + 0.5 * self.radius * angle

    def field(self, poses: Motion) -> Field:
        """The object as an obstacle, at one pose or at one for each row of a batch."""

        def field(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            distance, gradient = self.shape.distance((points - poses.position[:, None]) @ poses.rotation)
            return distance, gradient @ poses.rotation.swapaxes(1, 2)

        return field


def clip_bodies(clip: Clip, times: Float[np.ndarray, " steps"]) -> tuple[Body, ...]:
    scales = clip.mesh_scales or (1.0,) * len(clip.meshes)
    shapes = [object_shape(mesh).scaled(scale) for mesh, scale in zip(clip.meshes, scales, strict=True)]
    masses = clip.masses or [shape.estimated_mass for shape in shapes]
    motions = [resample(Motion.from_poses(poses), clip.times, times) for poses in clip.object_pose.swapaxes(0, 1)]
    return tuple(Body(*parts) for parts in zip(shapes, masses, motions, strict=True))
