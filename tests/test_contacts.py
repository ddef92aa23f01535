"""The contact model, and what the search sees of contacts and of other objects."""

import re
from dataclasses import replace

import mujoco
import numpy as np
import pytest
import trimesh
from scipy.ndimage import uniform_filter1d

from spider_eig import ClipFixes, Settings, load_clip, load_hand, retarget
from spider_eig.outputs.replay import replay
from spider_eig.physics.native import NativeSimulator
from spider_eig.physics.simulator import CHUNK, State
from spider_eig.physics.worlds import World, lab_worlds
from spider_eig.scenes.contacts import STIFFNESS, contact_loads, set_contacts
from spider_eig.scenes.sensors import read
from spider_eig.scenes.task import build_task
from spider_eig.search.anchored.evaluator import Evaluator
from spider_eig.search.anchored.grasps import GraspMaker
from spider_eig.search.rollouts import Window, rollout_costs
from spider_eig.stopwatch import Stopwatch

ONCE = Settings(iterations=1)


@pytest.fixture(scope="module")
def lift():
    return load_clip("pour_mug", ClipFixes(frames=(0, 75)))


def task_of(clip, hand="xhand", friction=1.0):
    return build_task(clip, {side: load_hand(hand, side) for side in clip.hands}, friction)


def costs_of(task, window, controls, simulator=None, finishers=2):
    return rollout_costs(simulator or NativeSimulator(task.scene.model), window, controls, finishers, Stopwatch())


@pytest.mark.parametrize("mass", [0.02, 0.1, 0.5])
def test_a_contact_is_as_stiff_on_a_light_object_as_on_a_heavy_one(mass):
    spec = mujoco.MjSpec.from_string(f"""<mujoco><option timestep="0.01" gravity="0 0 0"/><worldbody>
        <geom type="plane" size="1 1 1"/><body pos="0 0 0.02"><freejoint/><geom size="0.02" mass="{mass}"/></body>
        </worldbody></mujoco>""")
    set_contacts(spec, 1.0)
    model = spec.compile()
    data = mujoco.MjData(model)
    # Deep enough for a light object's softer onset to be over.
    for force in np.r_[np.linspace(0, 70, 500), np.full(100, 70)]:
        data.qfrc_applied[2] = -force
        mujoco.mj_step(model, data)
    assert 70 / (0.02 - data.qpos[2]) == pytest.approx(STIFFNESS, rel=0.02)


def test_the_sensors_give_the_forces_of_the_verdict():
    task = task_of(load_clip("lift_box"), "allegro")
    scene, first = task.scene, task.reference.path[0]
    controls = first[None].copy()
    # Both hands close into fists and are driven down, and then at the box and each other.
    controls[:, [2, 24]] -= 0.3
    controls[:, np.r_[6:22, 28:44]] += 1
    together = controls.copy()
    together[:, :2] = together[:, 22:24] = scene.model.qpos0[:2]
    controls = np.vstack([np.linspace(first, controls[0], 100), np.linspace(controls[0], together[0], 100)])
    start = State.at_rest(scene.model, scene.qpos(first))
    exact = replay(scene.model, *start[:2], controls).forces
    sensed = read(NativeSimulator(scene.model).replay(start, controls)[0].sensors, 2, 1).forces.sum(1)
    assert (exact.max(0) > 10).all()
    assert uniform_filter1d(sensed, 10, axis=0).max(0) == pytest.approx(
        uniform_filter1d(exact, 10, axis=0).max(0), 0.05
    )


@pytest.mark.parametrize(("length", "step"), [(3, 0.01), (40, 0.01), (40, 0.004)])
def test_a_force_is_bounded_in_its_mean_over_the_tenth_of_a_second_around_each_step(length, step):
    forces = np.random.default_rng(length).random((2, length, 3))
    expected = uniform_filter1d(forces, round(0.1 / step), axis=1)
    assert contact_loads(forces[..., 0], forces, step)[..., 1:] == pytest.approx(expected)


def test_a_candidate_that_leans_on_the_table_costs_more(lift):
    task, length = task_of(lift), 8 * CHUNK
    scene, first = task.scene, task.reference.path[0]
    controls = np.tile(first, (2, length, 1))
    controls[1, :, 2] -= np.linspace(0, 0.25, length)
    # Overlap alone would not tell them apart.
    blind = task.costs._replace(object_weights=(1.0, 0.3), contact_bounds=np.r_[1, task.costs.contact_bounds[1:]])
    window = Window(State.at_rest(scene.model, scene.qpos(first)), task.targets.take(np.zeros(length, int)), blind)
    unseen, seen = (
        costs_of(task, window._replace(costs=blind._replace(load_weight=weight)), controls) for weight in (0.0, 0.1)
    )
    assert unseen[1] == pytest.approx(unseen[0], abs=1e-4) and seen[1] > seen[0] + 0.1


def test_pruning_drops_the_worst_candidates_and_leaves_the_costs_of_the_best(lift):
    task, length = task_of(lift).weighted(fingertip_weight=0.2), 6 * CHUNK
    scene, first = task.scene, task.reference.path[0]
    heights = np.random.default_rng(0).permutation(np.linspace(0.02, 0.3, 16))
    controls = np.tile(first + heights[:, None, None] * np.eye(len(first))[2], (1, length, 1))
    whole = Window(State.at_rest(scene.model, scene.qpos(first)), task.targets.take(np.zeros(length, int)), task.costs)
    full, simulator = costs_of(task, whole, controls), NativeSimulator(scene.model)
    pruned = costs_of(task, whole._replace(prune_from=2 * CHUNK, kept=0.5), controls, simulator, finishers=3)
    best = np.argsort(full)[:3]
    assert np.isfinite(full).all() and pruned[best] == pytest.approx(full[best])
    assert np.isinf(np.delete(pruned, best)).all()
    assert simulator.simulated_steps == CHUNK * (16 + 16 + 8 + 4 + 3 + 3)


def test_knocking_over_another_object_costs_and_is_not_solved(lift, monkeypatch):
    post = trimesh.creation.box([0.02, 0.02, 0.15])
    beside = np.tile([0.3, 0.3, 0.075, 1, 0, 0, 0], (len(lift.times), 1, 1))
    poses = np.hstack([lift.object_pose, beside])
    two = replace(lift, object_pose=poses, meshes=(*lift.meshes, post), masses=(*lift.masses, 0.03))
    seen, real = [], Evaluator.__call__
    monkeypatch.setattr(Evaluator, "__call__", lambda *given: (seen.append(given), real(*given))[1])
    result = retarget(two, "xhand")
    assert result.solved, result.metrics["reason"]
    evaluator, segment, plan = next(given[:3] for given in seen if real(*given[:3]).solved)
    pushed = plan.start._replace(qvel=plan.start.qvel + 8 * np.eye(len(plan.start.qvel))[9])
    assert not real(evaluator, segment, plan._replace(start=pushed)).solved
    calm, knocked = (
        costs_of(segment.task, segment.window(state, 0), plan.controls[None])[0] for state in (plan.start, pushed)
    )
    assert knocked > calm + 0.05


def test_friction_reaches_the_squeeze_and_the_diagnosis(lift, monkeypatch):
    squeezes, capacities, real = [], [], GraspMaker.make
    monkeypatch.setattr(GraspMaker, "make", lambda *given: (squeezes.append(real(*given)), squeezes[-1])[1])
    for friction in (1.0, 0.4):
        retarget(replace(lift, masses=(0.1,)), "xhand", settings=replace(ONCE, friction=friction))
    assert np.abs(squeezes[1].squeeze).sum() > 1.5 * np.abs(squeezes[0].squeeze).sum()
    for friction in (1.0, 0.1):
        result = retarget(replace(lift, masses=(30.0,)), "xhand", settings=replace(ONCE, friction=friction))
        capacities.append(float(re.search(r"pinches about ([\d.]+)", result.metrics["reason"])[1]))
    assert capacities[1] < 0.25 * capacities[0]


@pytest.mark.parametrize("friction", [1.0, 0.1])
def test_props_hold_their_object_at_the_scenes_friction(friction):
    task = task_of(load_clip("pour_tube"), "inspire", friction)
    scene, away = task.scene, task.reference.path[0] + np.eye(task.scene.model.nu)[2]
    played = replay(scene.model, scene.qpos(away), np.zeros(scene.model.nv), np.tile(away, (200, 1)))
    assert len(scene.rest.fixtures.posts) and (scene.model.geom_friction[:, 0] == friction).all()
    assert played.qpos[-1, :3] == pytest.approx(played.qpos[0, :3], abs=0.002)


def test_a_labs_worlds_span_their_ranges():
    worlds = lab_worlds(16, 0, 12)
    ranges = {"friction": (0.6, 1), "mass": (0.7, 1.5), "shift": (-0.005, 0.005), "yaw": np.radians([-3, 3])}
    ranges |= {"torsion": (0, 1), "time_constant": (0.006, 0.02), "gains": (0.7, 1.3), "delay": (0, 0.04)}
    for name, (low, high) in ranges.items():
        shares = (np.array([getattr(world, name) for world in worlds]) - low) / (high - low)
        assert 0 <= shares.min() < 1 / 16 and 15 / 16 < shares.max() <= 1, name


def test_each_difference_of_a_world_reaches_the_replay(lift):
    result = retarget(lift, "xhand")
    changes = {"friction": 0.6, "mass": 1.5, "shift": (0.005, 0), "yaw": 0.05, "torsion": 0.1}
    changes |= {"time_constant": 0.01, "gains": 0.7, "delay": 0.04}
    worlds = [World(), *(World(**{name: value}) for name, value in changes.items())]
    start = State.at_rest(result.model, result.qpos[0])
    poses, valid = NativeSimulator(result.model, worlds, substeps=4).object_paths(start, result.ctrl)
    assert valid.all() and poses.shape[1] == len(result.time)
    assert (np.abs(poses[1:, -1] - poses[0, -1]).max((1, 2)) > 1e-6).all()
    same, _ = NativeSimulator(result.model, worlds[:1]).object_paths(start, result.ctrl)
    assert np.array_equal(same[0, :, 0], result.qpos[:, :7])
