"""Each back end, on a real result's controls."""

import copy
import os
import subprocess
import sys
from itertools import groupby

import mujoco
import numpy as np
import pytest

from spider_eig import ClipFixes, Settings, load_clip, load_result, retarget
from spider_eig.physics.accelerated import MjxPhysics
from spider_eig.physics.backends import Engines
from spider_eig.physics.choice import resolve
from spider_eig.physics.interface import PIECE, State
from spider_eig.physics.native import NativePhysics, quiet
from spider_eig.scenes.sensors import read
from spider_eig.search.race import bucket, padded

BALLS = """
<mujoco><custom><numeric name="max_contact_points" data="{contacts}"/></custom><option timestep="0.01"/><worldbody>
  <geom type="plane" size="1 1 1"/>
  <body pos="0 0 0.1"><joint name="lift" type="slide" axis="0 0 1"/>{balls}</body>
</worldbody><actuator><motor joint="lift"/></actuator></mujoco>"""


def balls(count, contacts):
    geoms = "".join(f'<geom size="0.1" pos="{index} 0 0" mass="0.1"/>' for index in range(count))
    return mujoco.MjModel.from_xml_string(BALLS.format(contacts=contacts, balls=geoms))


def roll(physics, state, controls):
    # Padded as a search pads them, so that one compilation of MJX serves the search's test too.
    physics.start(state, padded(controls, bucket(controls.shape[1]), 1))
    pieces = [physics.advance(np.ones(len(controls), bool)) for _ in range(controls.shape[1] // PIECE)]
    return pieces[-1]


@pytest.fixture(scope="module")
def grasp(solved_result):
    """The last 0.96 s of a result, in which the hand has the object."""
    result = load_result(solved_result)
    state = State(result.qpos[-97], result.qvel[-97], np.zeros(result.model.nv))
    return result, state, np.tile(result.ctrl[-96:].astype(np.float32), (3, 1, 1))


def test_native_pieces_join_exactly_at_any_thread_count(grasp):
    result, state, controls = grasp
    data = mujoco.MjData(result.model)
    data.qpos[:], data.qvel[:] = state[:2]
    for command in controls[0]:
        data.ctrl[:] = command
        mujoco.mj_step(result.model, data)
    for threads in (1, 3):
        assert (
            roll(NativePhysics([result.model], threads), state, controls).qpos[:, -1] == data.qpos.astype("f")
        ).all()


def test_native_steps_only_the_living(grasp):
    physics = NativePhysics([grasp[0].model])
    physics.start(*grasp[1:])
    physics.advance(np.array([True, False, True]))
    assert physics.simulated_steps == 2 * PIECE


@pytest.mark.parametrize("implementation", ["jax", "warp"])
def test_mjx_in_chunks_carries_the_object_as_native_does(grasp, implementation):
    result, state, controls = grasp
    controls = controls.copy()
    controls[1, :, 2] += np.linspace(0, 0.1, 96)
    controls[2, 40:] = np.nan
    piece = roll(MjxPhysics(result.model, implementation, chunk=2), state, controls)
    native = roll(NativePhysics([result.model]), state, controls[:2])
    # Scraping along the table is chaotic, so the object is compared where it is lifted.
    assert native.qpos[1, -1, 2] > state.qpos[2] + 0.05
    assert np.asarray(piece.qpos)[1, -1, :3] == pytest.approx(native.qpos[1, -1, :3], abs=0.01)
    sensed, expected = (read(np.asarray(rollout.sensors)[1], 1) for rollout in (piece, native))
    assert sensed.tips[-1] == pytest.approx(expected.tips[-1], abs=0.01)
    grip = expected.forces[:, 0, 0].mean()
    assert grip > 1 and sensed.forces[:, 0, 0].mean() == pytest.approx(grip * (implementation == "warp"), rel=0.3)
    assert np.asarray(piece.qpos)[:2, -1, 7:10] == pytest.approx(native.qpos[:, -1, 7:10], abs=0.005)
    assert -0.005 < piece.sensors[1, -1, 0] < 0
    assert np.asarray(piece.valid).tolist() == [True, True, False]


@pytest.mark.parametrize("open_physics", [lambda model: NativePhysics([model]), lambda model: MjxPhysics(model, "jax")])
def test_a_rollout_that_diverges_stays_invalid(open_physics, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model, controls = balls(1, 4), np.zeros((2, 2 * PIECE, 1), np.float32)
    controls[1, 3] = 9e9
    physics = open_physics(model)
    with quiet():
        assert np.asarray(roll(physics, State.at_rest(model, np.zeros(1)), controls).valid).tolist() == [True, False]
        assert np.asarray(roll(physics, State.at_rest(model, np.zeros(1)), 0 * controls).valid).all()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("contacts", "valid"), [(2, False), (4, True)])
def test_a_rollout_that_overflows_the_contact_buffer_is_invalid(contacts, valid):
    model = balls(3, contacts)
    piece = roll(MjxPhysics(model, "jax"), State.at_rest(model, np.zeros(1)), np.zeros((1, PIECE, 1), np.float32))
    assert piece.valid[0] == valid


def test_an_overflow_in_warp_is_invalid_too(grasp):
    result, state, controls = grasp
    model = copy.copy(result.model)
    model.numeric("max_contact_points").data[0] = 2
    assert not np.asarray(roll(MjxPhysics(model, "warp"), state, controls[:1, :PIECE]).valid).any()


def test_candidates_spread_over_several_devices():
    program = """
import jax, numpy as np
from test_physics import MjxPhysics, NativePhysics, State, balls, roll
model, controls = balls(1, 4), np.arange(5, dtype="f")[:, None, None] * np.ones((5, 32, 1), "f")
physics, state = MjxPhysics(model, "jax"), State.at_rest(model, np.zeros(1))
assert np.allclose(roll(physics, state, controls).qpos, roll(NativePhysics([model]), state, controls).qpos, atol=1e-3)
print(len(physics._chunks[0][0].devices()))"""
    environment = os.environ | {"JAX_NUM_CPU_DEVICES": "2", "JAX_PLATFORMS": "cpu"}
    run = subprocess.run(
        [sys.executable, "-c", program], env=environment, cwd=os.path.dirname(__file__), capture_output=True, text=True
    )
    assert run.stdout.split()[-1:] == ["2"], run.stderr


def test_chunks_halve_when_memory_is_short(monkeypatch):
    from spider_eig.physics import accelerated

    real, sizes = accelerated._advance_on, []

    def cramped(mesh, model, blank, controls, *rest):
        sizes.append(len(controls))
        if len(controls) > 2:
            raise accelerated.jax.errors.JaxRuntimeError("RESOURCE_EXHAUSTED: out of memory")
        return real(mesh, model, blank, controls, *rest)

    monkeypatch.setattr(accelerated, "_advance_on", cramped)
    model, controls = balls(1, 4), np.arange(8, dtype="f")[:, None, None] * np.ones((8, PIECE, 1), "f")
    heights = np.asarray(roll(MjxPhysics(model, "jax"), State.at_rest(model, np.zeros(1)), controls).qpos)[:, -1, 0]
    assert sizes == [8, 4, 2, 2, 2, 2]
    assert (np.diff(heights) > 0).all()


def test_auto_is_native_beside_a_gpu_too(monkeypatch):
    monkeypatch.setattr("jax.default_backend", lambda: "gpu")
    assert resolve("auto") == "native" and not Engines(balls(1, 4), "auto", 1).accelerated
    assert Engines(balls(1, 4), "mjx", 1).accelerated


def test_a_search_in_mjx_ends_as_a_native_replay(monkeypatch):
    used = []
    for engine in (MjxPhysics, NativePhysics):
        monkeypatch.setattr(
            engine, "start", lambda self, *rest, real=engine.start: (used.append(type(self)), real(self, *rest))
        )
    # Too heavy for a first guess to end the search.
    clip = load_clip("wipe_board", ClipFixes(frames=(0, 66), mass=(20.0,), trust=True))
    result = retarget(clip, "schunk", settings=Settings(backend="mjx", samples=2, iterations=5))
    assert [engine for engine, _ in groupby(used)][:3] == [NativePhysics, MjxPhysics, NativePhysics]
    replayed, _ = NativePhysics([result.model]).replay(State.at_rest(result.model, result.qpos[0]), result.ctrl)
    assert result.metrics["settings"]["backend"] == "mjx"
    assert np.array_equal(replayed.qpos, result.qpos[1:])
