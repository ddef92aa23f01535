"""Contact sensors between bodies and subtrees, which MJX's JAX implementation lacks."""

from typing import NamedTuple

import jax.numpy as jnp
import mujoco
import numpy as np
from jaxtyping import Array, Bool, Float, Int
from mujoco import mjx

from spider_eig.physics.layout import NEAREST, NET_FORCE, subtree


class ContactSensors(NamedTuple):
    """A sensor of the strongest forces gets their summed normal force in its first slot, and nothing in the others."""

    geoms: Bool[np.ndarray, "2 sensors geoms"]
    """On either side of each sensor's contacts."""
    reductions: Int[np.ndarray, " sensors"]
    addresses: Int[np.ndarray, " sensors"]

    @staticmethod
    def take_over(model: mujoco.MjModel) -> "ContactSensors":
        """The model's own contact sensors become clocks, which keep their places and cost nothing."""
        ids = np.flatnonzero(model.sensor_type == mujoco.mjtSensor.mjSENS_CONTACT)
        sides = (model.sensor_objtype, model.sensor_objid), (model.sensor_reftype, model.sensor_refid)
        geoms = [[_bodies(model, kinds[i], bodies[i])[model.geom_bodyid] for i in ids] for kinds, bodies in sides]
        model.sensor_type[ids], model.sensor_needstage[ids] = mujoco.mjtSensor.mjSENS_CLOCK, mujoco.mjtStage.mjSTAGE_POS
        masks = np.array(geoms, bool).reshape(2, len(ids), model.ngeom)
        return ContactSensors(masks, model.sensor_intprm[ids, 1], model.sensor_adr[ids])

    def read(self, data: mjx.Data) -> Float[Array, " sensordata"]:
        """The friction cones must be elliptic, so that a contact's first three rows are its force."""
        contact, (own, other) = data._impl.contact, self.geoms
        first, second = contact.geom.T
        forward, backward = own[:, first] & other[:, second], own[:, second] & other[:, first]
        forces = data._impl.efc_force[contact.efc_address[:, None] + np.arange(3)]
        depths = jnp.where(forward | backward, contact.dist, 0).min(1, initial=0)
        scalars = jnp.where(self.reductions == NEAREST, depths, (forward | backward) @ forces[:, 0])
        net = (1.0 * forward - backward) @ jnp.einsum("ci,cij->cj", forces, contact.frame)
        values = jnp.where(self.reductions[:, None] == NET_FORCE, net, scalars[:, None] * np.eye(3)[0])
        sensed = data.sensordata.at[self.addresses].set(0)
        return sensed.at[self.addresses[:, None] + np.arange(3)].add(values)


def _bodies(model: mujoco.MjModel, kind: int, body: int) -> Bool[np.ndarray, " bodies"]:
    if kind == mujoco.mjtObj.mjOBJ_BODY:
        return np.arange(model.nbody) == body
    return subtree(model, [body if kind == mujoco.mjtObj.mjOBJ_XBODY else 0])
