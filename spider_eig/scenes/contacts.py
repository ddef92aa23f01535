"""The contact model, and the bounds within which contacts are fair."""

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.poses import Vectors
from spider_eig.scenes.motion import STEP

STIFFNESS = 30_000.0
"""N/m of a contact with something heavy. Between two bodies of like mass it is half of this."""
IMPRATIO = 10
_TIME_CONSTANT = 2 * STEP
_IMPEDANCES = 0.9, 0.9999
ONSET_IMPEDANCE, ONSET_DEPTH = 0.98, 0.002
"""A light body's contact begins softer, and is fully stiff at this depth. Or it rattles out of a gentle grip."""

MOST_OVERLAP = 0.005
FORCE_SECONDS = 0.1
"""Forces are bounded in their mean over this long."""
LOADS = ("objects", "itself", "surroundings")
"""What the robot can press on."""


def contact_bounds(mass: float) -> Float[np.ndarray, " 4"]:
    """The most overlap that is fair, and the most summed normal force on each of LOADS, for the objects' total mass."""
    return np.array([MOST_OVERLAP, 100 + 5 * 9.81 * mass, 50, 30])


def contact_loads(
    overlaps: Float[Vectors, "*batch steps"], forces: Float[Vectors, "*batch steps 3"], step: float = STEP
) -> Float[Vectors, "*batch steps 4"]:
    """What `contact_bounds` bounds: the overlap, and each force's mean about each step."""
    xp, window = forces.__array_namespace__(), round(FORCE_SECONDS / step)
    margins = [(0, 0)] * (forces.ndim - 2) + [(window // 2 + 1, (window - 1) // 2), (0, 0)]
    impulse = xp.cumsum(xp.pad(forces, margins, mode="symmetric"), -2)
    return xp.concatenate([overlaps[..., None], (impulse[..., window:, :] - impulse[..., :-window, :]) / window], -1)


def set_contacts(spec: mujoco.MjSpec, friction: float) -> None:
    """Give every contact in a finished scene much the same stiffness, and a sliding friction.

    MuJoCo's stiffness is 1 / (time constant^2 (1 - impedance) inverse mass). With one impedance for all, a heavy
    object is so hard that a finger wedged in it gives hundreds of newtons, or a light one so soft that fingers sink in.
    """
    # With MuJoCo's default cones a light object creeps out of any grip, however far the forces are from sliding.
    spec.option.cone, spec.option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, IMPRATIO
    model = spec.compile()
    inverse_masses = model.body_invweight0[model.geom_bodyid, 0]
    impedances = np.clip(1 - 1 / (STIFFNESS * _TIME_CONSTANT**2 * inverse_masses + 1e-9), *_IMPEDANCES)
    # The lighter body makes most of a contact's inverse mass, so its impedance is the one to use.
    priorities = np.unique(inverse_masses.round(3), return_inverse=True)[1]
    for geom in spec.geoms:
        geom.condim, geom.friction, geom.priority = 4, [friction, 0.005, 0.0001], priorities[geom.id]
        full = impedances[geom.id]
        geom.solref, geom.solimp = [_TIME_CONSTANT, 1], [min(ONSET_IMPEDANCE, full), full, ONSET_DEPTH, 0.5, 2]
