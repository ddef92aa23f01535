import functools

import mujoco
import numpy as np
import pytest
import trimesh
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from spider_eig.errors import InputError
from spider_eig.scenes import shape as shapes
from spider_eig.scenes.hulls import inside_any

BOX = np.array([0.06, 0.1, 0.16])


def revolve(*profile):
    return trimesh.creation.revolve(np.array(profile) / 1000, sections=48)


def mug():
    handle = trimesh.creation.torus(0.025, 0.005).apply_transform(
        trimesh.transformations.rotation_matrix(np.pi / 2, [1, 0, 0])
    )
    return revolve((0, 0), (40, 0), (40, 90), (38, 90), (38, 3), (0, 3)) + handle.apply_translation([0.068, 0, 0.045])


def torn_box():
    """A shuffled soup of triangles, wound either way, with a hole."""
    triangles = trimesh.creation.box(BOX).subdivide().subdivide().triangles[2:].copy()
    triangles[::3] = triangles[::3, ::-1]
    return trimesh.Trimesh(**trimesh.triangles.to_kwargs(triangles), process=False)


MESHES = {
    "box": lambda: trimesh.creation.box(BOX),
    "torn box": torn_box,
    "can": lambda: revolve((0, 2), (28, 2), (29, 0), (31, 0), (33, 2), (33, 100), (0, 100)),
    "rod": lambda: trimesh.creation.cylinder(0.003, 0.2),
    "dense ball": lambda: trimesh.creation.icosphere(6, 0.06),
    "sheet": lambda: trimesh.Trimesh([[0, 0, 0], [0.1, 0, 0], [0.1, 0.1, 0], [0, 0.1, 0]], [[0, 1, 2], [0, 2, 3]]),
    "mug": mug,
    "cup without thickness": lambda: revolve((0, 0), (25, 0), (35, 80)),
    "tube": lambda: revolve((0, 0), (10, 0), (10, 150), (9, 150), (9, 1), (0, 1)),
}


@functools.cache
def shape_of(name):
    return shapes.compute_shape(MESHES[name]())


@pytest.mark.parametrize("name", MESHES)
def test_hulls_are_few_small_true_to_size_and_rest_on_a_table(name):
    shape, mesh = shape_of(name), MESHES[name]()
    vertices = np.concatenate(shape.hulls)
    assert len(shape.hulls) <= (1 if name in ("box", "torn box", "can", "rod", "sheet") else 24)
    assert max(map(len, shape.hulls)) <= 32
    assert np.abs([vertices.min(0), vertices.max(0)] - mesh.bounds).max() < 0.002
    assert shape.surface_error < 0.0035

    spec = mujoco.MjSpec()
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[1, 1, 1], pos=[0, 0, vertices[:, 2].min()])
    body = spec.worldbody.add_body()
    body.add_freejoint()
    for index, hull in enumerate(shape.hulls):
        spec.add_mesh(name=str(index), uservert=hull.ravel())
        body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=str(index))
    model = spec.compile()
    if name != "dense ball":
        data = mujoco.MjData(model)
        mujoco.mj_step(model, data, 500)
        # The rod stands on its end, so a lean of a degree moves its middle by almost 2 mm.
        assert np.linalg.norm(data.qpos[:3]) < (0.0025 if name == "rod" else 0.002)
        assert Rotation.from_quat(data.qpos[3:], scalar_first=True).magnitude() < np.radians(2)


@pytest.mark.parametrize(
    ("name", "point", "clearance"),
    [
        ("mug", (0, 0, 0.05), 0.034),
        ("mug", (0.068, 0, 0.045), 0.016),
        ("cup without thickness", (0, 0, 0.05), 0.026),
        ("tube", (0, 0, 0.1), 0.006),
    ],
)
def test_hollows_and_handles_stay_open(name, point, clearance):
    assert shape_of(name).distance(np.array(point))[0] > clearance


def test_a_rod_keeps_its_thickness():
    turns = np.linspace(0, np.pi, 30)
    widths = np.ptp(shape_of("rod").hulls[0][:, :2] @ [np.cos(turns), np.sin(turns)], axis=0)
    assert widths == pytest.approx(0.006, abs=0.0005)


@pytest.mark.parametrize("name", ["box", "torn box"])
def test_a_box_has_its_exact_distances_and_inertia(name):
    shape = shape_of(name)
    points = np.random.default_rng(0).normal(size=(4, 5000, 3)) * np.array([0.03, 0.06, 0.1, 1])[:, None, None]
    beyond = np.abs(points) - BOX / 2
    exact = np.linalg.norm(beyond.clip(0), axis=-1) + beyond.max(-1).clip(max=0)
    distance, gradient = shape.distance(points)
    assert np.all(np.quantile(np.abs(distance - exact)[np.abs(exact) < 0.01], [0.99, 1]) < [0.001, 0.002])
    assert np.all(np.abs(distance - exact) < 0.003 + 0.1 * np.abs(exact))
    assert np.linalg.norm(gradient, axis=-1) == pytest.approx(1, abs=1e-3)
    assert shape.estimated_mass == pytest.approx(shapes.DENSITY * BOX.prod(), rel=0.02)
    assert shape.centre_of_mass == pytest.approx(0, abs=5e-4)
    assert shape.unit_inertia == pytest.approx(np.diag((BOX**2).sum() - BOX**2) / 12, abs=3e-5)


@pytest.mark.parametrize("name", ["mug", "dense ball"])
def test_the_gradient_leads_out_and_not_to_a_seam(name):
    shape = shape_of(name)
    hulls = [ConvexHull(hull) for hull in shape.hulls]
    assert len(hulls) > 1
    points = np.random.default_rng(0).uniform(*MESHES[name]().bounds, (20_000, 3))
    points = points[inside_any(hulls, points)]
    distance, gradient = shape.distance(points)
    assert np.quantile(distance, 0.98) < 0.0005
    assert inside_any(hulls, points + (0.002 - distance[:, None]) * gradient).mean() < 0.04


def test_the_cache_follows_content_and_mends_itself(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("SPIDER_EIG_CACHE", str(tmp_path))
    first = shapes.object_shape(MESHES["rod"]())
    (entry,) = (tmp_path / "shapes").iterdir()
    content, written = entry.read_bytes(), entry.stat().st_mtime_ns
    hit = shapes.object_shape(MESHES["rod"]())
    assert entry.stat().st_mtime_ns == written
    for damaged in (b"", content[:5000], content[:100_000] + bytes(8) + content[100_008:]):
        entry.write_bytes(damaged)
        for again in (hit, shapes.object_shape(MESHES["rod"]())):
            assert np.array_equal(again.hulls[0], first.hulls[0])
            assert np.array_equal(again.distance.nodes, first.distance.nodes)
    assert shapes.object_shape(MESHES["rod"]().apply_scale(2)).estimated_mass > 7 * first.estimated_mass
    assert capfd.readouterr() == ("", "")


def test_a_mesh_without_surface_is_refused():
    with pytest.raises(InputError, match="no surface"):
        shapes.compute_shape(trimesh.Trimesh(np.zeros((3, 3)), [[0, 1, 2]], process=False))
