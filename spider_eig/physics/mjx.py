"""MJX, by its JAX or its Warp implementation. Rows stay on the devices, in fixed shapes."""

import copy
import math
from collections.abc import Sequence
from functools import partial
from typing import Literal

import jax
import jax.numpy as jnp
import mujoco
import numpy as np
from jax.sharding import NamedSharding, PartitionSpec
from jaxtyping import Array, Float
from mujoco import mjx

from spider_eig.physics.mjx_sensors import ContactSensors
from spider_eig.physics.simulator import Mask, Rollout, Simulator, State
from spider_eig.physics.worlds import RANDOMIZED_FIELDS, World

Implementation = Literal["jax", "warp"]
_DIVERGED = 1e3
"""No joint of a sound rollout turns or slides this fast."""


class MjxSimulator(Simulator):
    """Each device takes an equal share of the rows, in batches that halve until they fit its memory."""

    xp = jnp

    def __init__(
        self, model: mujoco.MjModel, worlds: Sequence[World], implementation: Implementation, batch: int = 4096
    ) -> None:
        super().__init__(model, worlds)
        self._host, self._implementation, self._batch = copy.copy(self._models[0]), implementation, batch
        self._sensors = ContactSensors.take_over(self._host) if implementation == "jax" else None
        self._model = mjx.put_model(self._host, impl=implementation)
        if implementation == "warp":
            # MJX 4.2 passes these masks as int32, which the contact sensor's bit overflows. Nothing reads that bit.
            masks = "sensor_plain_types", "sensor_maybe_plain_types"
            self._model = self._model.tree_replace(
                {f"_impl.{mask}": getattr(self._model._impl, mask) % 2**31 for mask in masks}
            )
            self._model = self._model.tree_replace({"opt._impl.warn_overflow": 0})
        fields = {name: np.array([getattr(one, name) for one in self._models], "f") for name in RANDOMIZED_FIELDS}
        self._fields = {name: values for name, values in fields.items() if (values != values[0]).any()}
        self._mesh = jax.sharding.Mesh(jax.devices(), "rows")
        self._everywhere = NamedSharding(self._mesh, PartitionSpec())
        self._model = jax.device_put(self._model, self._everywhere)
        self._blank: tuple[int, mjx.Data] | None = None

    @property
    def state(self) -> State:
        return self._state

    def _load(self, state: State, mask: Mask | None) -> None:
        if mask is None:
            self._state, self._valid = State(*map(jnp.asarray, state)), jnp.ones(len(state.qpos), bool)
        else:
            self._state, self._valid = _where(mask, state, self._state), self._valid | mask

    def _advance(self, controls: Float[Array, "rows steps nu"], mask: Mask) -> Rollout:
        """Every row runs, masked or not: on an accelerator a smaller batch would only mean compiling again."""
        count, devices = len(controls), self._mesh.size
        batches = math.ceil(count / (devices * self._batch))
        size, parts = math.ceil(count / (devices * batches)), []
        try:
            for rows in np.minimum(np.arange(batches * devices * size), count - 1).reshape(batches, -1):
                fields = {name: values[rows % len(values)] for name, values in self._fields.items()}
                own = fields, State(*(part[rows] for part in self._state)), controls[rows]
                own = jax.device_put(own, NamedSharding(self._mesh, PartitionSpec("rows")))
                parts.append(_roll_on(self._mesh, (self._model, self._empty(size), self._sensors), own))
            jax.block_until_ready(parts)
        except jax.errors.JaxRuntimeError as error:
            if "RESOURCE_EXHAUSTED" not in str(error) or size == 1:
                raise
            self._batch = size // 2
            return self._advance(controls, mask)
        state, rollout = jax.tree.map(lambda *batched: jnp.concatenate(batched)[:count], *parts)
        self._state, self._valid = _where(mask, state, self._state), self._valid & (rollout.valid | ~mask)
        self.simulated_steps += count * controls.shape[1]
        return rollout._replace(valid=self._valid)

    def _empty(self, size: int) -> mjx.Data:
        """Warp's contact buffer is shared by all the rows of a batch."""
        if self._blank is None or self._blank[0] != size:
            contacts = int(self._host.numeric("max_contact_points").data[0])
            sizes = {"naconmax": size * contacts, "njmax": 4 * contacts + 3 * self._host.nv}
            blank = mjx.make_data(
                self._host, impl=self._implementation, **(sizes if self._implementation == "warp" else {})
            )
            self._blank = size, jax.device_put(blank, self._everywhere)
        return self._blank[1]


def _where(mask: Mask, first: State, second: State) -> State:
    return State(*(jnp.where(mask[:, None], *parts) for parts in zip(first, second, strict=True)))


_Shared = tuple[mjx.Model, mjx.Data, ContactSensors | None]
_Own = tuple[dict[str, Array], State, Array]
"""What each row has of its own: its world's fields of the model, its state and its controls."""


@partial(jax.jit, static_argnums=0)
def _roll_on(mesh: jax.sharding.Mesh, shared: _Shared, own: _Own) -> tuple[State, Rollout]:
    whole, split = PartitionSpec(), PartitionSpec("rows")
    return jax.shard_map(_roll, mesh=mesh, in_specs=(whole, split), out_specs=split, check_vma=False)(shared, own)


def _roll(shared: _Shared, own: _Own) -> tuple[State, Rollout]:
    (model, blank, sensors), (fields, state, controls) = shared, own

    def step(fields: dict[str, Array], state: State, command: Array) -> tuple[State, Rollout]:
        before = blank.replace(qpos=state.qpos, qvel=state.qvel, qacc_warmstart=state.warmstart, ctrl=command)
        data = mjx.step(model.tree_replace(fields), before)
        finite = jnp.isfinite(data.qpos).all() & jnp.isfinite(command).all()
        sound = finite & (jnp.abs(data.qvel) < _DIVERGED).all() & ~_overflowed(model, data)
        sensed = sensors.read(data) if sensors else data.sensordata
        return State(data.qpos, data.qvel, data.qacc_warmstart), Rollout(data.qpos, data.qvel, sensed, sound)

    state, records = jax.lax.scan(partial(jax.vmap(step), fields), state, controls.swapaxes(0, 1))
    rollout = Rollout(*(record.swapaxes(0, 1) for record in records))
    return state, rollout._replace(valid=rollout.valid.all(1))


def _overflowed(model: mjx.Model, data: mjx.Data) -> Array:
    if model.impl == mjx.Impl.WARP:
        from mujoco.mjx.third_party.mujoco_warp import OverflowType

        # Reaching the solver's iteration limits is not a fault, in native MuJoCo either.
        return (data._impl.overflow & ~int(OverflowType.ITERATIONS | OverflowType.LS_ITERATIONS) != 0).any()
    # The solver is given only the nearest contacts. If all of those touch, others may have been left out.
    distances = data._impl.contact.dist
    return (distances < 0).all() & (len(distances) >= model.numeric_data[0])
