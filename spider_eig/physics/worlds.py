"""Worlds that differ a little from the model's."""

import copy

import mujoco


def varied(model: mujoco.MjModel, friction: float, masses: list[float]) -> mujoco.MjModel:
    """A copy with sliding friction, and each object's mass, scaled."""
    other = copy.copy(model)
    other.geom_friction[:, 0] *= friction
    for index, scale in enumerate(masses):
        body = model.body(f"object{index}").id
        other.body_mass[body] *= scale
        other.body_inertia[body] *= scale
    mujoco.mj_setConst(other, mujoco.MjData(other))
    return other
