"""What makes a scene unfair, whatever is done in it. A scene that was edited, or built elsewhere, can have any."""

from collections.abc import Sequence

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.outputs.replay import Geoms
from spider_eig.physics.layout import finger_motors, object_bodies
from spider_eig.poses import locate

_LONGEST_STEP = 0.01
_MOST_FRICTION = np.array([1, 0.01, 0.001])
"""Sliding, torsional and rolling."""
_STRONGEST_FINGER, _STRONGEST_DRIVE = 100, 350
_SHAPE_BOUND = 0.005


def scene_faults(
    model: mujoco.MjModel, bounds: Float[np.ndarray, "objects 2 3"], masses: Sequence[float] | None
) -> list[str]:
    """`bounds` are the meshes', and `masses` the clip's."""
    checks, misfits = [_physics_checks(model)], np.abs(shape_bounds(model) - bounds)
    checks.append({"an object's collision shape is over 5 mm off its mesh": misfits.max() > _SHAPE_BOUND})
    for index, body in enumerate(object_bodies(model)):
        checks.append(_object_checks(model, body, bounds[index], masses[index] if masses else None))
    return list(dict.fromkeys(fault for check in checks for fault, found in check.items() if found))


def _physics_checks(model: mujoco.MjModel) -> dict[str, bool | np.bool_]:
    options, joints = model.opt, model.actuator_trnid[:, 0]
    frictions = np.vstack([model.geom_friction[np.any(Geoms.of(model), 0)], model.pair_friction[:, [0, 2, 3]]])
    own = np.where(model.actuator_forcelimited, np.abs(model.actuator_forcerange).max(1), np.inf)
    at_joint = np.where(model.jnt_actfrclimited[joints], np.abs(model.jnt_actfrcrange[joints]).max(1), np.inf)
    strongest = np.where(finger_motors(model), _STRONGEST_FINGER, _STRONGEST_DRIVE)
    weightless = bool(options.disableflags & mujoco.mjtDisableBit.mjDSBL_GRAVITY.value)
    return {
        "gravity is not the Earth's": weightless or not np.allclose(options.gravity, [0, 0, -9.81]),
        "the air has density or viscosity": options.density > 0 or options.viscosity > 0,
        "the time step is over 10 ms": options.timestep > _LONGEST_STEP + 1e-12,
        "friction is over 1 sliding, 0.01 torsional or 0.001 rolling": (frictions > _MOST_FRICTION + 1e-9).any(),
        "a surface adheres": model.geom_adhesion.any(),
        "a motor has no real torque limit": (np.minimum(own, at_joint) > strongest).any(),
        "a constraint ties bodies together": (model.eq_type != mujoco.mjtEq.mjEQ_JOINT).any(),
    }


def _object_checks(
    model: mujoco.MjModel, body: int, bounds: Float[np.ndarray, "2 3"], mass: float | None
) -> dict[str, bool | np.bool_]:
    joint, dofs = model.body_jntadr[body], model.dof_bodyid == body
    driven = joint in model.actuator_trnid[:, 0] or _wrapped(model, body)
    drag = max(values[dofs].max() for values in (model.dof_damping, model.dof_frictionloss, model.dof_armature))
    largest_inertia = model.body_mass[body] * (np.linalg.norm(bounds[1] - bounds[0]) / 2) ** 2
    return {
        "a motor or tendon acts on an object": driven,
        "an object is buoyed, sprung or damped": model.body_gravcomp[body] or model.jnt_stiffness[joint] or drag > 1e-4,
        "an object's mass is not the clip's": mass is not None and abs(model.body_mass[body] / mass - 1) > 0.01,
        "an object's inertia is too large for its size": model.body_inertia[body].max() > largest_inertia,
    }


def _wrapped(model: mujoco.MjModel, body: int) -> bool:
    """Whether a tendon is tied to the body."""
    owners = {
        mujoco.mjtWrap.mjWRAP_JOINT: model.jnt_bodyid,
        mujoco.mjtWrap.mjWRAP_SITE: model.site_bodyid,
        mujoco.mjtWrap.mjWRAP_SPHERE: model.geom_bodyid,
        mujoco.mjtWrap.mjWRAP_CYLINDER: model.geom_bodyid,
    }
    return any(body in owner[model.wrap_objid[model.wrap_type == kind]] for kind, owner in owners.items())


def _corners(model: mujoco.MjModel, geom: np.intp) -> Float[np.ndarray, "corners 3"]:
    """In its body's frame: a mesh's vertices, or the corners of a primitive's box."""
    if model.geom_type[geom] == mujoco.mjtGeom.mjGEOM_MESH:
        mesh = model.geom_dataid[geom]
        points = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]].astype(float)
    else:
        points = model.geom_aabb[geom, :3] + model.geom_aabb[geom, 3:] * (2 * np.indices((2, 2, 2)).reshape(3, 8).T - 1)
    return locate(np.r_[model.geom_pos[geom], model.geom_quat[geom]], points)


def shape_bounds(model: mujoco.MjModel) -> Float[np.ndarray, "objects 2 3"]:
    """The bounds of each object's collision shape, in its frame."""
    solid, bounds = Geoms.of(model).objects, []
    for body in object_bodies(model):
        corners = [_corners(model, geom) for geom in np.flatnonzero(solid & (model.geom_bodyid == body))]
        points = np.vstack(corners or [np.zeros(3)])
        bounds.append([points.min(0), points.max(0)])
    return np.array(bounds)
