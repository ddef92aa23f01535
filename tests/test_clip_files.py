"""Clip and mesh files: nothing is lost, replaced or scrambled."""

import struct

import numpy as np
import pytest
import trimesh
from clip_tools import assert_same, fields, write

from spider_eig.cli.main import main
from spider_eig.clips.files import load_clip, save_clip
from spider_eig.clips.finding import find_clips
from spider_eig.clips.meshes import clean_mesh
from spider_eig.errors import InputError

CORNERS = np.array([[0, 0, 0], [2, 0, 0], [2, 1, 0], [0, 1, 0], [1, 0.5, 3]])
POLYGONS = [[3, 2, 1, 0], [0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]]


@pytest.fixture(scope="module")
def mug():
    return load_clip("pour_mug")


def pyramid_obj(first=1, shift=0):
    lines = [f"v {x + shift} {y} {z}" for x, y, z in CORNERS]
    return "\n".join([*lines, *("f " + " ".join(str(first + i) for i in face) for face in POLYGONS), ""])


def pyramid_ply(order, first_byte):
    header = (
        f"ply\nformat binary_{order}_endian 1.0\nelement vertex 5\nproperty uchar red\nproperty float x\n"
        "property float y\nproperty float z\nelement face 5\nproperty list uchar int vertex_indices\nend_header\n"
    )
    mark = "<" if order == "little" else ">"
    vertices = [struct.pack(f"{mark}B3f", first_byte, *corner) for corner in CORNERS]
    return b"".join([header.encode(), *vertices, *(struct.pack(f"{mark}B{len(f)}i", len(f), *f) for f in POLYGONS)])


PYRAMIDS = {
    "bom.obj": pyramid_obj().encode("utf-8-sig"),
    "wide.obj": pyramid_obj().encode("utf-16"),
    "tabs.obj": pyramid_obj().replace(" ", "\t").encode(),
    "indented.obj": pyramid_obj().replace("\n", " # remark\r\n  ").encode(),
    "loose.obj": f"mtllib absent.mtl\n{pyramid_obj()}l 1 3\np 2\n".encode(),
    "little.ply": pyramid_ply("little", ord("\n")),
    "big.ply": pyramid_ply("big", 0),
}


@pytest.mark.parametrize("name", PYRAMIDS)
def test_meshes_as_they_are_really_saved(tmp_path, name):
    (tmp_path / name).write_bytes(PYRAMIDS[name])
    mesh = clean_mesh(tmp_path / name)
    assert (mesh.volume, mesh.extents.tolist(), mesh.is_watertight) == (pytest.approx(2), [2, 1, 3], True)


def test_relative_indices_in_several_groups(tmp_path):
    (tmp_path / "two.obj").write_text(f"g a\n{pyramid_obj(-5)}g b\n{pyramid_obj(-5, shift=5)}")
    mesh = clean_mesh(tmp_path / "two.obj")
    assert (mesh.volume, mesh.extents.tolist()) == (pytest.approx(4), [7, 1, 3])


@pytest.mark.parametrize(("options", "rows"), [([], slice(None)), (["--frames", "9", "150"], slice(9, 150))])
def test_other_keys_are_kept_in_step(mug, tmp_path, options, rows):
    others = {"contact": np.arange(332).reshape(166, 2), "camera": np.eye(3), "meta": np.array({"take": 7})}
    path = write(tmp_path, fields(mug) | others | {"timestamps": 100 + mug.times})
    assert main(["check", path, "--out", str(tmp_path / "out.npz"), *options]) == 0
    with np.load(tmp_path / "out.npz", allow_pickle=True) as saved:
        for key, values in (others | {"contact": others["contact"][rows]}).items():
            np.testing.assert_array_equal(saved[key], values)
        np.testing.assert_allclose(saved["timestamps"], 100 + mug.times[rows])
    np.testing.assert_array_equal(load_clip(tmp_path / "out.npz").hands["right"], mug.hands["right"][rows])


@pytest.mark.parametrize("values", [np.zeros((2, 166)), np.zeros(165), np.full(166, None)])
def test_a_key_that_cannot_be_cut_stops_the_writing(mug, tmp_path, capsys, values):
    path = write(tmp_path, fields(mug) | {"touch": values})
    assert main(["check", path, "--frames", "9", "150", "--out", str(tmp_path / "out.npz")]) == 2
    assert "touch" in capsys.readouterr().err and not (tmp_path / "out.npz").exists()


@pytest.mark.parametrize("overwrite", [[], ["--overwrite"]])
@pytest.mark.parametrize("target", ["own.npz", "link.npz", "clip.npz", "notes.npz"])
def test_neither_the_input_nor_a_users_file_is_replaced(mug, tmp_path, capsys, target, overwrite):
    save_clip(mug, tmp_path / "own.npz")
    write(tmp_path, fields(mug))
    (tmp_path / "link.npz").symlink_to("own.npz")
    (tmp_path / "notes.npz").write_text("mine")
    before = (tmp_path / target).read_bytes()
    assert main(["check", str(tmp_path / "own.npz"), "--mirror", "--out", str(tmp_path / target), *overwrite]) == 2
    assert (tmp_path / target).read_bytes() == before and "--overwrite" not in capsys.readouterr().err


def test_a_clip_knows_its_files(mug, tmp_path):
    assert load_clip(write(tmp_path, fields(mug))).files == (tmp_path / "clip.npz", tmp_path / "thing.ply")


def test_a_damaged_task_cache_heals(mug, tmp_path, monkeypatch):
    monkeypatch.setenv("SPIDER_EIG_CACHE", str(tmp_path))
    monkeypatch.setattr("spider_eig.clips.scripted.motion.perform", lambda script, name: mug)
    clip_file, mesh_file = load_clip("pour_mug").files
    for file in (clip_file, mesh_file):
        whole = file.read_bytes()
        other_shape = trimesh.creation.box().export(file_type="ply")
        for damaged in (b"", whole[:-30], whole[:5000] + bytes(64) + whole[5064:], other_shape):
            file.write_bytes(damaged)
            assert_same(load_clip("pour_mug"), mug)
            assert file.read_bytes() == whole
    mesh_file.unlink()
    assert_same(load_clip("pour_mug"), mug)


@pytest.mark.parametrize("name", ["take.csv", "take.JSON", "take", "take.npz"])
def test_a_table_given_as_a_clip_points_to_its_importer(tmp_path, name):
    (tmp_path / name).write_text("time,x\n0,1\n")
    with pytest.raises(InputError, match="spider-eig import table"):
        load_clip(tmp_path / name)


def test_a_clip_that_links_to_a_nameless_blob_is_read_under_its_own_name(mug, tmp_path):
    save_clip(mug, tmp_path / "snapshot" / "pour.npz")
    (tmp_path / "snapshot" / "pour.npz").rename(tmp_path / "1f0c")
    (tmp_path / "snapshot" / "pour.npz").symlink_to(tmp_path / "1f0c")
    (tmp_path / "list.txt").write_text("snapshot/pour.npz")
    (found,) = find_clips([str(tmp_path / name) for name in ("snapshot", "list.txt", "snapshot/pour.npz")])
    assert load_clip(found).name == "pour"
    assert_same(load_clip(found), mug)
