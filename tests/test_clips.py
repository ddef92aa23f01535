"""Reading, mending, refusing, mirroring and writing clips."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import trimesh
from clip_tools import advised, assert_same, fields, surface_in_world, write
from scipy.spatial.transform import Rotation

from spider_eig.cli.main import main
from spider_eig.clips.build import make_clip
from spider_eig.clips.conventions import mirror_clip, reorder, turn_upright
from spider_eig.clips.files import load_clip, save_clip
from spider_eig.clips.finding import find_clips
from spider_eig.clips.fixes import ClipFixes
from spider_eig.errors import InputError

ROOT = Path(__file__).parents[1]
REAL = ROOT.parent / "shared" / "data" / "clips"


@pytest.fixture(scope="module")
def mug():
    return load_clip("pour_mug")


def matrices(pose):
    result = np.tile(np.eye(4), (len(pose), 1, 1))
    result[:, :3, :3], result[:, :3, 3] = Rotation.from_quat(pose[:, 3:], scalar_first=True).as_matrix(), pose[:, :3]
    return result


@pytest.mark.parametrize("seed", range(8))
def test_gaps_glitches_and_sign_flips_are_mended_and_nothing_else_changes(mug, seed):
    rng, arrays = np.random.default_rng(seed), fields(mug)
    hand, pose = arrays["right_hand"], arrays["object_pose"]
    gap, zeros, jump, object_gap, object_jump, spin = 5 + 10 * rng.permutation(15)[:6]
    hand[gap : gap + 4], hand[zeros], pose[object_gap : object_gap + 4] = np.nan, 0, np.nan
    hand[jump, rng.integers(21)] += 0.06
    pose[[object_jump, -(seed % 2)], 0] += 0.05
    pose[spin, 3:] = [0, 0.6, 0.8, 0]
    pose[rng.random(len(pose)) < 0.3, 3:] *= -1
    given = pose.copy()
    clip = make_clip(**arrays)
    assert_same(clip, mug, within=0.006)
    assert len(clip.notes) == 5
    assert (clip.hands["right"] != mug.hands["right"]).any((1, 2)).sum() <= 6
    assert ((clip.object_pose[1:, 0, 3:] * clip.object_pose[:-1, 0, 3:]).sum(1) > 0).all()
    np.testing.assert_array_equal(pose, given)


@pytest.mark.parametrize("fps", [5, 29.97, 1000])
def test_fast_shaking_is_kept_at_any_frame_rate(mug, fps):
    arrays = fields(mug)
    shake = 0.04 * np.sin(2 * np.pi * np.arange(len(mug.times)) / 6)
    arrays["right_hand"][..., 0] += shake[:, None]
    arrays["object_pose"][:, 0] += shake
    clip = make_clip(**arrays | {"fps": fps}, fixes=ClipFixes(trust=True))
    assert (clip.fps, clip.notes) == (fps, ())


def test_float_types_and_matrices(mug, tmp_path):
    arrays = fields(mug)
    pose = matrices(arrays["object_pose"]).astype(">f4")
    odd = {"fps": np.array([30], "u1"), "right_hand": arrays["right_hand"].astype("f2"), "object_pose": pose}
    assert_same(load_clip(write(tmp_path, arrays | odd | {"extra": np.array({"a": 1})})), mug, within=3e-4)


@pytest.mark.parametrize("name", ["a b.obj", "é.STL", "a.ply", "a.glb"])
def test_mesh_formats_open_and_in_parts(mug, tmp_path, name):
    source = trimesh.Trimesh(mug.meshes[0].vertices, mug.meshes[0].faces[5:])
    scene = trimesh.Scene()
    for index, faces in enumerate(np.array_split(source.faces, 2)):
        shift = trimesh.transformations.translation_matrix([index, 0, 0])
        scene.add_geometry(trimesh.Trimesh(source.vertices - shift[:3, 3], faces), transform=shift)
    content = scene.export(file_type=name[-3:].lower())
    if name.endswith("obj"):
        content = f"# Größe\nmtllib absent.mtl\nusemtl absent\n{content}".replace("\n", "\r\n").encode("cp1252")
    (tmp_path / name).write_bytes(content)
    mesh = load_clip(write(tmp_path, fields(mug) | {"object_mesh": name})).meshes[0]
    np.testing.assert_allclose(mesh.bounds, source.bounds, atol=1e-6)
    assert mesh.area == pytest.approx(source.area, rel=1e-4)


def scaled(mesh, scale):
    return trimesh.Trimesh(mesh.vertices * scale, mesh.faces)


def stored_as(hand, order):
    return hand[:, reorder(np.arange(21)[None], order)[0].argsort()]


MISTAKES = {
    "millimetres": lambda clip, hand, pose: {
        "right_hand": 1000 * hand,
        "object_pose": pose * np.repeat([1000, 1], [3, 4]),
        "object_mesh": scaled(clip.meshes[0], 1000),
    },
    "y up": lambda clip, hand, pose: fields(turn_upright(clip, "-y")),
    "xyzw": lambda clip, hand, pose: {"object_pose": pose[:, [0, 1, 2, 4, 5, 6, 3]]},
    "mano order": lambda clip, hand, pose: {"right_hand": stored_as(hand, "mano")},
    "smplx order": lambda clip, hand, pose: {"right_hand": stored_as(hand, "smplx")},
    "wrist last": lambda clip, hand, pose: {"right_hand": np.roll(hand, -1, 1)},
    "wrong side": lambda clip, hand, pose: {"right_hand": None, "left_hand": hand},
    "mesh in centimetres": lambda clip, hand, pose: {"object_mesh": scaled(clip.meshes[0], 100)},
    "mesh a tenth": lambda clip, hand, pose: {"object_mesh": scaled(clip.meshes[0], 0.1)},
    "lengths": lambda clip, hand, pose: {"right_hand": np.concatenate([hand, hand[-3:]])},
    "grams": lambda clip, hand, pose: {"object_mass": 280},
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_options_that_a_refusal_names_restore_the_clip(mug, tmp_path, capsys, mistake):
    arrays = fields(mug)
    path = write(tmp_path, arrays | MISTAKES[mistake](mug, arrays["right_hand"], arrays["object_pose"]))
    assert main(["check", path]) == 2
    options = advised(capsys.readouterr().err)
    assert main(["check", path, "--out", str(tmp_path / "fixed.npz"), *options]) == 0
    assert_same(load_clip(tmp_path / "fixed.npz"), mug)


def with_gap(hand):
    hand[10:40] = np.nan
    return hand


@pytest.mark.parametrize(
    ("key", "change", "says"),
    [
        ("right_hand", lambda hand: hand + 0.5, "no hand comes near"),
        ("right_hand", with_gap, "--frames 40 166"),
        ("right_hand", lambda hand: hand * np.nan, "not tracked in any frame"),
        ("right_hand", lambda hand: hand[:, :16], "(166, 16, 3)"),
        ("right_hand", lambda hand: hand[:, np.random.default_rng(0).permutation(21)], "in any order"),
        ("right_hand", lambda hand: None, "neither right_hand nor left_hand"),
        ("right_hand", lambda hand: hand.astype(object), "plain arrays"),
        ("right_hand", lambda hand: "text", "real numbers"),
        ("object_pose", lambda pose: None, "lacks object_pose"),
        ("object_pose", lambda pose: np.roll(pose, 4, 1), "not a unit quaternion"),
        ("object_pose", lambda pose: matrices(pose).swapaxes(1, 2), "transposed"),
        ("object_pose", lambda pose: matrices(pose) * [2, 2, 2, 1], "scale, shear or reflect"),
        ("object_pose", lambda pose: np.stack([pose, pose], 1), "one mesh per object"),
        ("object_mesh", lambda mesh: "absent.obj", "no mesh at"),
        ("object_mesh", lambda mesh: "clip.npz", "known mesh format"),
        ("object_mass", lambda mass: -1, "positive"),
        ("fps", lambda fps: 1 / fps, "--fps"),
        ("object_mesh", lambda mesh: Path("thing.ply"), "object_mesh holds a Python object"),
        ("left_hand", lambda _: np.array(None), "left_hand holds a Python object"),
        ("object_joint", lambda _: ["hinge"], "only free objects"),
        ("fps", lambda fps: None, "neither fps nor timestamps"),
        ("format_version", lambda _: 2, "version 2"),
    ],
)
def test_malformed_clips_name_the_cause(mug, tmp_path, capsys, key, change, says):
    arrays = fields(mug)
    assert main(["check", write(tmp_path, arrays | {key: change(arrays.get(key))})]) == 2
    assert says in capsys.readouterr().err


@pytest.mark.parametrize("damaged", ["clip.npz", "thing.ply"])
def test_a_file_cut_short_is_refused(mug, tmp_path, damaged):
    path = write(tmp_path, fields(mug))
    content = (tmp_path / damaged).read_bytes()
    for length in (0, 10, len(content) // 2, len(content) - 30):
        (tmp_path / damaged).write_bytes(content[:length])
        with pytest.raises(InputError, match=re.escape(damaged)):
            load_clip(path)


def test_length_limits(mug):
    for frames, says in ((1, "at least 2"), (3700, "3,600 s")):
        rows = np.zeros(frames, int)
        arrays = {"fps": 1, "right_hand": mug.hands["right"][rows], "object_pose": mug.object_pose[rows]}
        with pytest.raises(InputError, match=says):
            make_clip(**fields(mug) | arrays)


def test_trust_is_saved_with_the_clip(mug, tmp_path):
    far = fields(mug) | {"right_hand": mug.hands["right"] + 0.5}
    save_clip(make_clip(**far, fixes=ClipFixes(trust=True)), tmp_path / "far.npz")
    assert load_clip(tmp_path / "far.npz").trusted
    assert [main(["check", str(tmp_path / "far.npz"), *flag]) for flag in ([], ["--trust"], ["--no-trust"])] == [
        0,
        0,
        2,
    ]
    assert main(["retarget", str(tmp_path / "far.npz"), "--hand", "allegro", "--no-trust"]) == 2


def test_a_mirrored_clip_is_the_reflection_and_is_sound(mug, tmp_path):
    assert main(["check", "pour_mug", "--mirror", "--out", str(tmp_path / "left.npz")]) == 0
    left = load_clip(tmp_path / "left.npz")
    np.testing.assert_allclose(left.hands["left"] * [1, -1, 1], mug.hands["right"])
    np.testing.assert_allclose(surface_in_world(left) * [1, -1, 1], surface_in_world(mug), atol=1e-6)
    assert left.meshes[0].volume == pytest.approx(mug.meshes[0].volume)
    assert_same(mirror_clip(left), mug)


def test_saving_replaces_nothing_unasked(mug, tmp_path):
    path, heavier = tmp_path / "mug.npz", replace(mug, masses=(0.3,))
    save_clip(mug, path)
    save_clip(mug, path)
    with pytest.raises(InputError, match="--overwrite"):
        save_clip(heavier, path)
    assert_same(load_clip(path), mug)
    save_clip(heavier, path, overwrite=True)
    assert (load_clip(path).masses, load_clip(path).description) == ((0.3,), mug.description)


def test_finding_clips(tmp_path):
    (tmp_path / "set").mkdir()
    for name in ("set/a b.npz", "set/c.npz", "set/._c.npz"):
        (tmp_path / name).touch()
    for folder, key in (("result", "ctrl"), ("take", "object_mesh")):
        (tmp_path / "set" / folder).mkdir()
        np.savez(tmp_path / "set" / folder / "trajectory.npz", object_pose=0, **{key: 0})
    (tmp_path / "list.txt").write_bytes(b'\xef\xbb\xbf"set\\c.npz" \r\n\r\n# a comment\r\npour_mug\r\n')
    found = find_clips([str(tmp_path / "list.txt"), str(tmp_path / "set"), "pour_mug"])
    assert found == [
        str(tmp_path / "set/c.npz"),
        "pour_mug",
        str(tmp_path / "set/a b.npz"),
        str(tmp_path / "set/take/trajectory.npz"),
    ]
    with pytest.raises(InputError, match="pour_mug"):
        find_clips(["pour_jug"])


@pytest.mark.skipif(not REAL.exists(), reason="needs ../shared")
def test_real_clips_load_untouched():
    paths = [path for path in find_clips([str(REAL)]) if Path(path).parent.name not in ("jointed", "video")]
    for path in [*paths[::4], *paths[-3:]]:
        clip, raw = load_clip(path), np.load(path)
        for side, keypoints in clip.hands.items():
            np.testing.assert_array_equal(keypoints, raw[f"{side}_hand"])
        poses = raw["object_pose"].reshape(clip.object_pose.shape)
        np.testing.assert_allclose(np.abs(clip.object_pose), np.abs(poses), atol=1e-6)


@pytest.mark.parametrize("page", ["own-data.md", "tasks.md"])
def test_the_manuals_examples_run(mug, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    arrays = fields(turn_upright(mug, "-y"))
    write(tmp_path, arrays | {"object_mesh": scaled(mug.meshes[0], 1000)})
    mug.meshes[0].export("mug.obj")
    blocks = re.findall(r"```(sh|python)\n(.*?)```", text, re.DOTALL)
    assert blocks
    for language, block in blocks:
        if language == "python":
            exec(block, {"keypoints": mug.hands["right"], "poses": matrices(mug.object_pose[:, 0])})
            continue
        for line in block.replace("\\\n", "").splitlines():
            assert main(shlex.split(line, comments=True)[1:]) == 0, line
