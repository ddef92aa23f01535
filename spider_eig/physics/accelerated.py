"""Rollouts in MJX, by its JAX or its Warp implementation. Candidates stay on the devices, in fixed shapes."""

import copy
import math
from functools import partial
from typing import Any, Literal

import jax
import jax.numpy as jnp
import mujoco
import numpy as np
from jax.sharding import NamedSharding, PartitionSpec
from jaxtyping import Array, Bool, Float
from mujoco import mjx

from spider_eig.physics.interface import PIECE, Piece, State

Implementation = Literal["jax", "warp"]
_DIVERGED = 1e3
"""No joint of a sound rollout turns or slides this fast."""


class MjxPhysics:
    """Each device takes an equal share of the candidates, in chunks that halve until they fit its memory."""

    def __init__(self, model: mujoco.MjModel, implementation: Implementation, chunk: int = 4096) -> None:
        self.simulated_steps = 0
        self._host, self._implementation, self._chunk = copy.copy(model), implementation, chunk
        self._contacts = int(model.numeric("max_contact_points").data[0])
        if implementation == "jax":
            _without_subtrees(self._host)
        self._model = mjx.put_model(self._host, impl=implementation)
        if implementation == "warp":
            # MJX 4.2 passes these masks as int32, which the contact sensor's bit overflows. Nothing reads that bit.
            masks = "sensor_plain_types", "sensor_maybe_plain_types"
            self._model = self._model.tree_replace(
                {f"_impl.{mask}": getattr(self._model._impl, mask) % 2**31 for mask in masks}
            )
            self._model = self._model.tree_replace({"opt._impl.warn_overflow": 0})
        self._mesh = jax.sharding.Mesh(jax.devices(), "candidates")
        self._everywhere = NamedSharding(self._mesh, PartitionSpec())
        self._model = jax.device_put(self._model, self._everywhere)
        self._chunks: list[tuple[Any, ...]] = []
        self._blank: tuple[int, mjx.Data] | None = None

    def start(self, state: State, controls: Float[np.ndarray | Array, "candidates steps nu"]) -> None:
        self._count, self._step = len(controls), 0
        self._rows = (jnp.asarray(controls), *(jnp.broadcast_to(part, (self._count, part.shape[-1])) for part in state))
        self._split()

    def advance(self, alive: Bool[np.ndarray, " candidates"]) -> Piece:
        """Every candidate runs, alive or not: on an accelerator a smaller batch would only mean compiling again."""
        try:
            advanced = jax.block_until_ready(
                [_advance_on(self._mesh, self._model, self._empty(), *chunk, self._step) for chunk in self._chunks]
            )
        except jax.errors.JaxRuntimeError as error:
            if "RESOURCE_EXHAUSTED" not in str(error) or self._step or self._size == 1:
                raise
            self._chunk = self._size // 2
            self._split()
            return self.advance(alive)
        self._chunks = [
            (chunk[0], state, piece.valid) for chunk, (state, piece) in zip(self._chunks, advanced, strict=True)
        ]
        self._step += PIECE
        self.simulated_steps += self._count * PIECE
        return jax.tree.map(lambda *parts: jnp.concatenate(parts)[: self._count], *(piece for _, piece in advanced))

    def _split(self) -> None:
        devices = self._mesh.size
        chunks = math.ceil(self._count / (devices * self._chunk))
        self._size = math.ceil(self._count / (devices * chunks))
        sharding = NamedSharding(self._mesh, PartitionSpec("candidates"))
        self._chunks = []
        for rows in np.minimum(np.arange(chunks * devices * self._size), self._count - 1).reshape(chunks, -1):
            controls, *state = (part[rows] for part in self._rows)
            self._chunks.append(jax.device_put((controls, State._make(state), np.ones(len(rows), bool)), sharding))

    def _empty(self) -> mjx.Data:
        """Warp's contact buffer is shared by all the candidates of a chunk."""
        if self._blank is None or self._blank[0] != self._size:
            sizes = {"naconmax": self._size * self._contacts, "njmax": 4 * self._contacts + 3 * self._host.nv}
            blank = mjx.make_data(
                self._host, impl=self._implementation, **(sizes if self._implementation == "warp" else {})
            )
            self._blank = self._size, jax.device_put(blank, self._everywhere)
        return self._blank[1]


def _without_subtrees(model: mujoco.MjModel) -> None:
    """MJX's JAX sensors cannot pick out a hand. So overlap is that of any two shapes, and forces read zero."""
    contact = model.sensor_type == mujoco.mjtSensor.mjSENS_CONTACT
    force = contact & (model.sensor_intprm[:, 0] == 1 << mujoco.mjtConDataField.mjCONDATA_FORCE.value)
    for kinds, ids in ((model.sensor_objtype, model.sensor_objid), (model.sensor_reftype, model.sensor_refid)):
        kinds[contact], ids[contact] = mujoco.mjtObj.mjOBJ_UNKNOWN, -1
        # No geom touches itself.
        kinds[force], ids[force] = mujoco.mjtObj.mjOBJ_GEOM, 0


@partial(jax.jit, static_argnums=0)
def _advance_on(
    mesh: jax.sharding.Mesh, model: mjx.Model, blank: mjx.Data, controls: Array, state: State, valid: Array, step: int
) -> tuple[State, Piece]:
    whole, split = PartitionSpec(), PartitionSpec("candidates")
    spread = jax.shard_map(
        _advance, mesh=mesh, in_specs=(whole, whole, split, split, split, whole), out_specs=split, check_vma=False
    )
    return spread(model, blank, controls, state, valid, step)


def _advance(
    model: mjx.Model, blank: mjx.Data, controls: Array, state: State, valid: Array, step: int
) -> tuple[State, Piece]:
    def one_step(state: State, command: Array) -> tuple[State, tuple[Array, Array, Array, Array]]:
        data = mjx.step(
            model, blank.replace(qpos=state.qpos, qvel=state.qvel, qacc_warmstart=state.warmstart, ctrl=command)
        )
        finite = jnp.isfinite(data.qpos).all() & jnp.isfinite(command).all()
        sound = finite & (jnp.abs(data.qvel) < _DIVERGED).all() & ~_overflowed(model, data)
        return State(data.qpos, data.qvel, data.qacc_warmstart), (data.qpos, data.qvel, data.sensordata, sound)

    commands = jax.lax.dynamic_slice_in_dim(controls, step, PIECE, axis=1).swapaxes(0, 1)
    state, records = jax.lax.scan(jax.vmap(one_step), state, commands)
    qpos, qvel, sensors, sound = (record.swapaxes(0, 1) for record in records)
    return state, Piece(qpos, qvel, sensors, valid & sound.all(1))


def _overflowed(model: mjx.Model, data: mjx.Data) -> Array:
    if model.impl == mjx.Impl.WARP:
        from mujoco.mjx.third_party.mujoco_warp import OverflowType

        # Reaching the solver's iteration limits is not a fault, in native MuJoCo either.
        return (data._impl.overflow & ~int(OverflowType.ITERATIONS | OverflowType.LS_ITERATIONS) != 0).any()
    # The solver is given only the nearest contacts. If all of those touch, others may have been left out.
    distances = data._impl.contact.dist
    return (distances < 0).all() & (len(distances) >= model.numeric_data[0])
