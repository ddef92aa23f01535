"""Each simulator, on a toy model and on a real result's controls."""

import copy
import os
import subprocess
import sys
from itertools import groupby

import jax
import mujoco
import numpy as np
import pytest

from spider_eig import ClipFixes, Settings, load_clip, load_result, retarget
from spider_eig.physics import mjx
from spider_eig.physics.choice import resolve
from spider_eig.physics.mjx import MjxSimulator
from spider_eig.physics.native import NativeSimulator, quiet
from spider_eig.physics.simulator import CHUNK, Rollout, State
from spider_eig.physics.simulators import Simulators
from spider_eig.physics.worlds import World
from spider_eig.scenes.sensors import read
from spider_eig.search.anchored.config import AnchoredConfig

BALLS = """
<mujoco><custom><numeric name="max_contact_points" data="{contacts}"/></custom><option timestep="0.01"/><worldbody>
  <geom type="plane" size="1 1 1"/>
  <body pos="0 0 0.1"><joint name="lift" type="slide" axis="0 0 1"/>{balls}</body>
</worldbody><actuator><motor joint="lift"/></actuator></mujoco>"""
PUCK = """
<mujoco><custom><numeric name="max_contact_points" data="16"/></custom>
<option timestep="0.01" integrator="implicitfast" cone="elliptic" impratio="10"/>
<default><geom friction="0.4" condim="4"/></default><worldbody>
  <geom type="plane" size="1 1 1"/>
  <body name="object0" pos="0 0 0.01"><freejoint/><geom type="box" size="0.04 0.04 0.01" mass="0.2"/></body>
  <body name="right_palm" pos="-0.06 0 0.011">
    <body><joint name="push" type="slide" axis="1 0 0" armature="0.2"/><geom size="0.01" mass="0.05"/></body>
  </body>
</worldbody><actuator><position joint="push" kp="200" kv="10"/></actuator></mujoco>"""
WORLDS = [World(), World(friction=0.5), World(mass=3), World(shift=(0.02, 0), yaw=0.1), World(gains=0.3, delay=0.04)]
OPENERS = {
    "native": NativeSimulator,
    "jax": lambda model, worlds=(), **options: MjxSimulator(model, worlds, "jax", **options),
    "warp": lambda model, worlds=(), **options: MjxSimulator(model, worlds, "warp", **options),
}


def balls(count, contacts):
    geoms = "".join(f'<geom size="0.1" pos="{index} 0 0" mass="0.1"/>' for index in range(count))
    model = mujoco.MjModel.from_xml_string(BALLS.format(contacts=contacts, balls=geoms))
    return model, State.at_rest(model, np.zeros(1))


def roll(simulator, state, controls):
    """In chunks, as a search does, so that one compilation of MJX serves the search's test too."""
    simulator.reset(state.repeat(len(controls)))
    chunks = [simulator.rollout(part) for part in np.split(controls, controls.shape[1] // CHUNK, 1)]
    records = (np.concatenate([chunk[field] for chunk in chunks], 1) for field in range(3))
    return Rollout(*records, np.asarray(chunks[-1].valid))


@pytest.fixture(scope="module")
def grasp(solved_result):
    """The last 0.96 s of a result, in which the hand slides the object."""
    result = load_result(solved_result)
    state = State(result.qpos[-97], result.qvel[-97], np.zeros(result.model.nv))
    return result, state, np.tile(result.ctrl[-96:].astype(np.float32), (3, 1, 1))


@pytest.fixture(scope="module")
def puck():
    """A finger strikes a puck, which slides on and stops."""
    model = mujoco.MjModel.from_xml_string(PUCK)
    controls = np.minimum(np.arange(4 * CHUNK, dtype="f") * 0.008, 0.12)[None, :, None].repeat(len(WORLDS), 0)
    return model, State.at_rest(model, model.qpos0), controls


def test_native_chunks_join_exactly_at_any_thread_count(grasp):
    result, state, controls = grasp
    data = mujoco.MjData(result.model)
    data.qpos[:], data.qvel[:] = state[:2]
    for command in controls[0]:
        data.ctrl[:] = command
        mujoco.mj_step(result.model, data)
    for threads in (1, 3):
        assert (roll(NativeSimulator(result.model, threads=threads), state, controls).qpos[:, -1] == data.qpos).all()


def test_native_steps_only_the_rows_of_a_mask(grasp):
    result, state, controls = grasp
    simulator = NativeSimulator(result.model)
    simulator.reset(state.repeat(3))
    simulator.rollout(controls[:, :CHUNK], np.array([True, False, True]))
    assert simulator.simulated_steps == 2 * CHUNK


@pytest.mark.parametrize("backend", OPENERS)
def test_a_sliding_object_stops_where_coulombs_law_says(puck, backend):
    model, rest, controls = puck
    sliding = rest._replace(qvel=np.eye(model.nv)[0])
    travel = roll(OPENERS[backend](model, WORLDS), sliding, 0 * controls).qpos[:3, -1, 0]
    assert travel == pytest.approx(1 / (2 * 9.81 * np.array([0.4, 0.2, 0.4])), rel=0.06)


@pytest.mark.parametrize("backend", ["jax", "warp"])
def test_mjx_pushes_an_object_as_native_does_in_each_rows_world(puck, backend):
    model, rest, controls = puck
    actual, native = (roll(OPENERS[name](model, WORLDS), rest, controls).qpos for name in (backend, "native"))
    assert (np.abs(native[1:] - native[0])[..., 0].max(1) > 0.01).all()
    # Along the table. MJX's JAX colliders let a box that rocks dip millimetres deeper into it.
    assert actual[..., [0, 1, 7]] == pytest.approx(native[..., [0, 1, 7]], abs=0.003)


@pytest.mark.parametrize("backend", ["native", "jax"])
def test_steps_make_a_rollout_and_a_mask_resets_only_its_rows(puck, backend):
    model, rest, controls = puck
    simulator, again = OPENERS[backend](model, WORLDS), np.array([False, True, False, True, True])
    whole = roll(simulator, rest, controls).qpos
    simulator.reset(rest.repeat(len(WORLDS)))
    for row in range(30):
        simulator.step(controls[:, row])
    simulator.reset(rest, again)
    for row in range(20):
        last = simulator.step(np.where(again[:, None], controls[:, row], controls[:, 30 + row]))
    expected = np.where(again[:, None], whole[:, 19], whole[:, 49])
    assert np.asarray(last.qpos)[:, 0] == pytest.approx(expected, abs=0 if backend == "native" else 1e-3)
    simulator.step(controls[:, 0], again)
    assert np.array_equal(simulator.state.qpos[~again], last.qpos[~again, 0])


@pytest.mark.parametrize("backend", ["jax", "warp"])
def test_mjx_in_batches_slides_and_lifts_the_object_and_feels_it_as_native_does(grasp, backend):
    result, state, controls = grasp
    controls = controls.copy()
    controls[1, :, 2] += np.linspace(0, 0.1, 96)
    controls[2, 40:] = np.nan
    with jax.default_matmul_precision("highest"):
        actual = roll(OPENERS[backend](result.model, batch=2), state, controls)
    native = roll(NativeSimulator(result.model), state, controls[:2])
    assert np.linalg.norm(native.qpos[0, -1, :2] - state.qpos[:2]) > 0.03
    assert native.qpos[1, -1, 2] > state.qpos[2] + 0.05
    assert actual.qpos[:2, -1, :3] == pytest.approx(native.qpos[:, -1, :3], abs=0.01)
    assert actual.qpos[:2, -1, 7:10] == pytest.approx(native.qpos[:, -1, 7:10], abs=0.005)
    sensed, expected = (read(rollout.sensors[1, -40:], 1, 1) for rollout in (actual, native))
    assert sensed.fingertips[-1] == pytest.approx(expected.fingertips[-1], abs=0.01)
    grip, thumb = expected.forces[:, 0, 0].mean(), expected.finger_forces[:, 0, 0].mean(0)
    assert grip > 1 and sensed.forces[:, 0, 0].mean() == pytest.approx(grip, rel=0.3)
    assert np.linalg.norm(sensed.finger_forces[:, 0, 0].mean(0) - thumb) < 0.3 * np.linalg.norm(thumb)
    assert 0 < sensed.overlaps[-1, 0] < 0.005
    assert actual.valid.tolist() == [True, True, False]


@pytest.mark.parametrize("backend", ["native", "jax"])
def test_a_rollout_that_diverges_stays_invalid(backend, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (model, rest), controls = balls(1, 4), np.zeros((2, 2 * CHUNK, 1), np.float32)
    controls[1, 3] = 9e9
    simulator = OPENERS[backend](model)
    with quiet():
        assert roll(simulator, rest, controls).valid.tolist() == [True, False]
        assert roll(simulator, rest, 0 * controls).valid.all()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("contacts", "valid"), [(2, False), (4, True)])
def test_a_rollout_that_overflows_the_contact_buffer_is_invalid(contacts, valid):
    model, rest = balls(3, contacts)
    assert roll(OPENERS["jax"](model), rest, np.zeros((1, CHUNK, 1), np.float32)).valid[0] == valid


def test_an_overflow_in_warp_is_invalid_too(grasp):
    result, state, controls = grasp
    model = copy.copy(result.model)
    model.numeric("max_contact_points").data[0] = 2
    assert not roll(OPENERS["warp"](model), state, controls[:1, :CHUNK]).valid.any()


def test_candidates_spread_over_several_devices():
    program = """
import numpy as np
from test_physics import OPENERS, balls, mjx, roll
(model, rest), controls = balls(1, 4), np.arange(5, dtype="f")[:, None, None] * np.ones((5, 32, 1), "f")
real = mjx._roll_on
mjx._roll_on = lambda *given: (print(len(given[2][2].devices())), real(*given))[1]
assert np.allclose(*(roll(OPENERS[name](model), rest, controls).qpos for name in ("jax", "native")), atol=1e-3)"""
    environment = os.environ | {"JAX_NUM_CPU_DEVICES": "2", "JAX_PLATFORMS": "cpu"}
    run = subprocess.run(
        [sys.executable, "-c", program], env=environment, cwd=os.path.dirname(__file__), capture_output=True, text=True
    )
    assert run.returncode == 0 and run.stdout.split()[-1:] == ["2"], run.stderr


def test_batches_halve_when_memory_is_short(monkeypatch):
    real, sizes = mjx._roll_on, []

    def cramped(mesh, shared, own):
        sizes.append(len(own[2]))
        if sizes[-1] > 2:
            raise jax.errors.JaxRuntimeError("RESOURCE_EXHAUSTED: out of memory")
        return real(mesh, shared, own)

    monkeypatch.setattr(mjx, "_roll_on", cramped)
    (model, rest), controls = balls(1, 4), np.arange(8, dtype="f")[:, None, None] * np.ones((8, CHUNK, 1), "f")
    heights = roll(OPENERS["jax"](model), rest, controls).qpos[:, -1, 0]
    assert sizes == [8, 4, 2, 2, 2, 2]
    assert (np.diff(heights) > 0).all()


def test_auto_is_native_beside_a_gpu_too(monkeypatch):
    monkeypatch.setattr("jax.default_backend", lambda: "gpu")
    assert resolve("auto") == "native" and not Simulators(balls(1, 4)[0], "auto", 1).accelerated
    assert Simulators(balls(1, 4)[0], "mjx", 1).accelerated


def test_a_search_that_updates_in_mjx_solves_a_small_clip_that_replays_natively(monkeypatch):
    used = []
    for kind in (MjxSimulator, NativeSimulator):

        def watched(self, controls, mask, real=kind._advance):
            used.append(type(self))
            return real(self, controls, mask)

        monkeypatch.setattr(kind, "_advance", watched)
    # No proposal is good enough, so the search must go on to updates.
    settings = Settings(backend="mjx", samples=2, iterations=3, anchored=AnchoredConfig(good_enough=(0, 0)))
    result = retarget(load_clip("wipe_board", ClipFixes(frames=(0, 66))), "schunk", settings=settings)
    assert result.solved and np.isfinite(result.search_costs).all(), result.metrics["reason"]
    assert [kind for kind, _ in groupby(used)][:3] == [NativeSimulator, MjxSimulator, NativeSimulator]
    replayed, _ = NativeSimulator(result.model).replay(State.at_rest(result.model, result.qpos[0]), result.ctrl)
    assert result.metrics["settings"]["backend"] == "mjx"
    assert np.array_equal(replayed.qpos, result.qpos[1:])
