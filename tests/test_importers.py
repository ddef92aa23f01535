"""`import oakink2` and `import spider`, on scripted motion laid out as those tools' files."""

import json
import os
import pickle
import shutil
import subprocess
import sys
import threading
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlparse

import numpy as np
import pytest
from foreign_files import TOKEN, Chumpy, Select, as_hub_cache, foreign_modules, primitive, write_oakink2, write_spider
from scipy.sparse import csc_matrix
from scipy.spatial.transform import Rotation

from spider_eig.cli.main import main
from spider_eig.clips.clip import Clip, fingertips
from spider_eig.clips.files import load_clip
from spider_eig.clips.finding import find_clips
from spider_eig.clips.fixes import ClipFixes
from spider_eig.clips.importers.mano import read_mano
from spider_eig.clips.importers.oakink2 import read_oakink2
from spider_eig.clips.importers.oakink2_program import choose_stretches, read_program
from spider_eig.clips.importers.selection import Selection
from spider_eig.clips.importers.spider import read_spider
from spider_eig.clips.importers.suite import paper_tasks
from spider_eig.clips.skeleton import REST_BONES, keypoints_from_bones
from spider_eig.errors import InputError

DATA = Path(__file__).parents[2] / "shared" / "data"
needs_shared = pytest.mark.skipif(not DATA.exists(), reason="needs ../shared")
FRAMES = {100 + i: i // 4 for i in range(625)}
MANO_ORDER = [0, 5, 6, 7, 9, 10, 11, 17, 18, 19, 13, 14, 15, 1, 2, 3]


@pytest.fixture(scope="module")
def box():
    return load_clip("lift_box")


@pytest.fixture(scope="module")
def release(tmp_path_factory, box):
    root = tmp_path_factory.mktemp("oakink2")
    write_oakink2(root, box, FRAMES, program=primitive("lift", left=(250, 600), right=(240, 610)))
    return root


def only(clips) -> Clip:
    (clip,) = clips
    assert isinstance(clip, Clip), clip
    return clip


def assert_same_objects(clip, frames, truth, true_frames, objects=slice(None)):
    poses = [each.object_pose[rows][:, objects] for each, rows in ((clip, frames), (truth, true_frames))]
    for index, (mesh, true_mesh) in enumerate(zip(clip.meshes, truth.meshes[objects], strict=True)):
        np.testing.assert_allclose(mesh.bounds, true_mesh.bounds, atol=1e-5)
        turns = [Rotation.from_quat(pose[:, index, 3:], scalar_first=True) for pose in poses]
        assert (turns[0] * turns[1].inv()).magnitude().max() < 0.005
    assert np.linalg.norm(poses[0][..., :3] - poses[1][..., :3], axis=-1).max() < 0.001


def test_a_primitive_comes_with_its_reach_and_withdrawal(release, box):
    clip = only(read_oakink2(release))
    assert clip.name == f"{TOKEN}-lift-100-671"
    assert (clip.fps, clip.description) == (120, "lift")
    assert_same_objects(clip, slice(None, None, 4), box, slice(143))
    for side in ("right", "left"):
        np.testing.assert_allclose(clip.hands[side][::4], box.hands[side][:143], atol=1e-5)


@pytest.mark.parametrize(
    ("selection", "sides", "frames"),
    [
        (Selection(side="left"), ["left"], 561),
        (Selection(frames=(200, 500), side="right"), ["right"], 300),
        (Selection(whole=True, sequences=(TOKEN.replace("++", "/"),)), ["right", "left"], 625),
        (Selection(primitive="lift", sequences=("0123456789",)), ["right", "left"], 571),
    ],
)
def test_selection(release, selection, sides, frames):
    clip = only(read_oakink2(release / "anno_preview" / f"{TOKEN}.pkl", selection))
    assert (list(clip.hands), len(clip.object_pose)) == (sides, frames)


def test_without_a_task_file_the_moving_objects_are_kept(tmp_path, box):
    with_gap = {i: n for i, n in FRAMES.items() if i not in (300, 301)}
    write_oakink2(tmp_path, box, with_gap, token=TOKEN.replace("+", "%2B"))
    clip = only(read_oakink2(tmp_path))
    assert clip.name.startswith(TOKEN)
    assert clip.object_pose.shape == (625, 1, 7)
    assert any("filled" in note for note in clip.notes)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--primitive", "pour"], "lift"),
        (["--sequences", "nope"], TOKEN),
        (["--frames", "700", "900"], "100 to 725"),
        (["--objects", "spoon"], "idle"),
        (["--objects", "idle"], "align_ds/idle"),
        (["--mano", "."], "MANO_RIGHT.pkl"),
        (["--paper", "--whole"], "no other selection"),
    ],
)
def test_bad_selections_say_what_there_is(release, tmp_path, monkeypatch, capsys, options, says):
    monkeypatch.chdir(tmp_path)
    assert main(["import", "oakink2", str(release), "--out", "clips", *options]) == 2
    assert says in capsys.readouterr().err


def test_bad_pickles_are_not_run_and_do_not_stop_the_rest(release, tmp_path, capsys):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    tree = shutil.copytree(release, tmp_path / "tree")
    whole = (tree / "anno_preview" / f"{TOKEN}.pkl").read_bytes()
    damaged = {"code": pickle.dumps({"a": Payload()}), "cut": whole[:5000], "other": pickle.dumps({"poses": 1})}
    for name, content in damaged.items():
        (tree / "anno_preview" / f"{name}.pkl").write_bytes(content)
    assert main(["import", "oakink2", str(tree), "--out", str(tmp_path / "clips")]) == 2
    errors = capsys.readouterr().err
    assert all(text in errors for text in ("mkdir", "cut.pkl", "It holds: poses"))
    assert not (tmp_path / "ran").exists()
    assert len(find_clips([str(tmp_path / "clips")])) == 1


def write_mano(folder, side, rng):
    """A made-up model with MANO's layout and pickled types: the average skeleton, with random blend shapes."""
    keypoints = keypoints_from_bones(REST_BONES * [1 if side == "right" else -1, 1, 1]) + np.array([0.09, 0.01, 0])
    tips = [745, 317, 444 if side == "right" else 445, 556, 673]
    template = rng.normal(0, 0.05, (778, 3))
    template[tips] = keypoints[4::4]
    template[16:32] = 2 * keypoints[MANO_ORDER] - template[:16]
    weights = 0.05 * rng.dirichlet(np.ones(16), 778)
    weights[tips, [15, 3, 6, 12, 9]] += 0.95
    model = {
        "v_template": template,
        "J_regressor": (np.eye(16, 778) + np.eye(16, 778, 16)) / 2,
        "shapedirs": rng.normal(0, 0.001, (778, 3, 10)),
        "posedirs": rng.normal(0, 0.0002, (778, 3, 135)),
        "weights": weights,
    }
    spare, chosen = Chumpy(), Select()
    spare.x = np.concatenate([model["shapedirs"], np.ones((778, 3, 10))], 2)
    spare.flags = {"x"}
    chosen.a, chosen.preferred_shape = spare, (778, 3, 10)
    chosen.idxs = np.arange(spare.x.size).reshape(spare.x.shape)[..., :10].ravel()
    stored = model | {"shapedirs": chosen, "J_regressor": csc_matrix(model["J_regressor"])}
    (folder / "models").mkdir(exist_ok=True, parents=True)
    with foreign_modules():
        (folder / "models" / f"MANO_{side.upper()}.pkl").write_bytes(pickle.dumps(stored, 2))
    return model, tips


def skinned_keypoints(model, tips, quaternions, betas):
    """Linear blend skinning of the whole mesh for one frame, as the MANO paper states it."""
    shaped = model["v_template"] + model["shapedirs"] @ betas
    joints = model["J_regressor"] @ shaped
    turns = Rotation.from_quat(quaternions, scalar_first=True).as_matrix()
    vertices = shaped + model["posedirs"] @ (turns[1:] - np.eye(3)).ravel()
    frames = []
    for joint, turn in enumerate(turns):
        about_joint = np.block([[turn, (joints[joint] - turn @ joints[joint])[:, None]], [np.zeros(3), 1]])
        frames.append(about_joint if joint == 0 else frames[0 if joint % 3 == 1 else joint - 1] @ about_joint)
    keypoints = np.zeros((21, 3))
    keypoints[MANO_ORDER] = [(frame @ [*joint, 1])[:3] for frame, joint in zip(frames, joints, strict=True)]
    keypoints[4::4] = [(np.tensordot(model["weights"][tip], frames, 1) @ [*vertices[tip], 1])[:3] for tip in tips]
    return keypoints - keypoints[0]


@pytest.mark.parametrize("side", ["right", "left"])
def test_a_mano_model_gives_exact_keypoints(tmp_path, release, side):
    rng = np.random.default_rng(0)
    model, tips = write_mano(tmp_path, side, rng)
    quaternions, betas = Rotation.random(shape=(3, 16), rng=rng).as_quat(), rng.normal(size=(3, 10))
    expected = [skinned_keypoints(model, tips, *frame) for frame in zip(quaternions, betas, strict=True)]
    np.testing.assert_allclose(read_mano(tmp_path, side).keypoints(quaternions, betas), expected, atol=1e-9)
    exact, average = (only(read_oakink2(release, Selection(side=side), mano)).hands[side] for mano in (tmp_path, None))
    np.testing.assert_allclose(exact[:, MANO_ORDER], average[:, MANO_ORDER], atol=1e-6)
    assert 1e-4 < np.abs(fingertips(exact) - fingertips(average)).max() < 0.01


def test_the_papers_suite_is_a_source_of_clips(tmp_path, box, monkeypatch, caplog, capsys):
    monkeypatch.setenv("SPIDER_EIG_CACHE", str(tmp_path / "cache"))
    tasks = paper_tasks()
    for task in tasks.values():
        frames = {task.frames[0] + i: i // 4 for i in range(481)}
        write_oakink2(tmp_path / "data", box, frames, task.sequences[0], task.objects[0])
    hidden = (tmp_path / "data/anno_preview" / f"{tasks['pour_tube'].sequences[0]}.pkl").rename(tmp_path / "hidden")
    assert len(find_clips([f"oakink2:{tmp_path / 'data'}"])) == 9
    assert "9 of the paper's 10 tasks" in caplog.text and "pour_tube: " in caplog.text
    assert main(["import", "oakink2", str(tmp_path / "data"), "--paper", "--out", str(tmp_path / "clips")]) == 2
    assert "pour_tube: " in capsys.readouterr().err and len(find_clips([str(tmp_path / "clips")])) == 9
    hidden.rename(tmp_path / "data/anno_preview" / f"{tasks['pour_tube'].sequences[0]}.pkl")
    clips = [load_clip(path) for path in find_clips([f"oakink2:{tmp_path / 'data'}"])]
    assert [clip.name for clip in clips] == list(tasks)
    assert [(list(clip.hands), clip.object_pose.shape) for clip in clips] == 10 * [(["right"], (480, 1, 7))]


@pytest.mark.parametrize("mesh_folder", ["/elsewhere/objects/thing", "processed/demo/assets/objects/thing"])
@pytest.mark.parametrize("within", ["", "processed/demo/mano/bimanual/lift/0/trajectory_keypoints.npz"])
def test_spider_with_one_shared_object(tmp_path, box, mesh_folder, within):
    write_spider(tmp_path, box, "lift", mesh_folder)
    clip = only(read_spider(tmp_path / within))
    assert (clip.name, clip.fps) == ("demo-bimanual-lift-0", 30)
    assert_same_objects(clip, slice(None), box, slice(None))
    np.testing.assert_array_equal(clip.hands["left"], box.hands["left"][:, ::4])


def test_spider_shows_what_it_found(tmp_path, box):
    write_spider(tmp_path, box, "lift")
    with pytest.raises(InputError, match=r"It holds: visual\.obj"):
        list(read_spider(tmp_path / "processed/demo/assets"))
    (tmp_path / "processed/demo/mano/bimanual/lift/task_info.json").write_text('{"task": "lift"}')
    (refusal,) = read_spider(tmp_path)
    assert "object_mesh_dir" in refusal.reason


@pytest.mark.parametrize(("dataset", "fps"), [("fair_fre", 50), ("fair_mon", 20)])
def test_spider_takes_under_the_other_name_and_without_ref_dt(tmp_path, box, capsys, dataset, fps):
    write_spider(tmp_path, box, "lift")
    root = (tmp_path / "processed/demo").rename(tmp_path / "processed" / dataset)
    task = root / "mano/bimanual/lift"
    (task / "0/trajectory_keypoints.npz").rename(task / "0/trajectory_kinematic.npz")
    (task / "task_info.json").write_text('{"right_object_mesh_dir": "thing"}')
    shutil.copytree(root / "mano", root / "allegro")  # A robot's motion has that name too.
    assert main(["import", "spider", str(tmp_path), "--out", str(tmp_path / "clips")]) == 0
    assert f"note: task_info.json has no ref_dt: assumed {1 / fps} s" in capsys.readouterr().out
    assert [load_clip(path).fps for path in find_clips([str(tmp_path / "clips")])] == [fps]
    assert not only(read_spider(tmp_path, fixes=ClipFixes(fps=30))).notes


def test_spider_skips_nothing_silently(tmp_path, box):
    for task in ("renamed", "shallow", "twin", "two"):
        write_spider(tmp_path / "a", box, task)
    write_spider(tmp_path / "b", box, "twin")
    tasks, name = tmp_path / "a/processed/demo/mano/bimanual", "trajectory_keypoints.npz"
    (tasks / "renamed/0" / name).rename(tasks / "renamed/0/poses.npz")
    (tasks / "shallow/0" / name).rename(tasks / "shallow" / name)
    arrays = dict(np.load(tasks / "two/0" / name))
    np.savez(tasks / "two/0" / name, **arrays | {"qpos_obj_left": arrays["qpos_obj_right"] + 1})
    renamed, shallow, twin, two = read_spider(tmp_path)
    assert "poses.npz" in renamed.reason and "shallow" in shallow.name and "one name" in twin.reason
    assert "left out the left hand's object" in two.notes[0]


@pytest.mark.parametrize("track", [None, {}, {5: np.eye(4)}])
def test_a_listed_object_without_poses_is_left_out(tmp_path, box, track):
    program = primitive("lift", left=(250, 600), right=(240, 610))
    next(iter(program.values()))["obj_list_rh"].insert(0, "lid")
    write_oakink2(tmp_path, box, FRAMES, program=program, tracks={} if track is None else {"lid": track})
    clip = only(read_oakink2(tmp_path))
    assert len(clip.meshes) == 1 and "left out lid" in clip.notes[0]
    (refusal,) = read_oakink2(tmp_path, Selection(objects=("lid",)))
    assert "no poses of lid" in refusal.reason


def test_a_download_cache_and_linked_folders_are_read(tmp_path, release, box):
    plain = shutil.copytree(release, tmp_path / "plain")
    write_spider(plain, box, "lift")
    snapshot = as_hub_cache(plain, tmp_path / "cache")
    (tmp_path / "linked").mkdir()
    for folder in plain.iterdir():
        (tmp_path / "linked" / folder.name).symlink_to(folder)
    (plain / "processed/loop").symlink_to(plain / "processed")
    for source in (tmp_path / "cache", snapshot, tmp_path / "linked"):
        assert_same_objects(only(read_oakink2(source)), slice(None, None, 4), box, slice(143))
        assert_same_objects(only(read_spider(source)), slice(None), box, slice(None))


@pytest.fixture
def hub(tmp_path):
    """A stand-in for the Hub on loopback. Gives the folder that it serves, a command runner, and what was fetched."""
    root, fetched = tmp_path / "served", set()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path, body = unquote(urlparse(self.path).path), None
            if "/tree/" in path and "missing" not in path:
                names = [file.relative_to(root).as_posix() for file in root.rglob("*") if file.is_file()]
                body = json.dumps([{"type": "file", "path": name, "size": 1, "oid": "0"} for name in names]).encode()
            elif "/resolve/" in path:
                name = path.split("/resolve/")[1].split("/", 1)[1]
                fetched.add(name)
                body = (root / name).read_bytes()
            self.send_response(404 if body is None else 200)
            self.send_header("Content-Length", str(len(body or b"")))
            self.send_header("ETag", sha1(body or b"").hexdigest())
            self.send_header("X-Repo-Commit", "a" * 40)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body or b"")

        do_HEAD = do_GET

    pytest.importorskip("huggingface_hub")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    environment = {
        "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
        "HF_HOME": str(tmp_path / "hub"),
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "SPIDER_EIG_CACHE": str(tmp_path / "cache"),
    }

    def run(*arguments):
        command = [sys.executable, "-m", "spider_eig", "import", *arguments, "--out", tmp_path / "clips"]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    yield root, run, fetched
    server.shutdown()


def test_only_the_needed_files_are_fetched(hub, release, box, tmp_path):
    root, run, fetched = hub
    shutil.copytree(release / "anno_preview", root / "anno_preview")
    (root / "anno_preview/other.pkl").write_text("not wanted")
    for folder in ("program", "object_raw"):
        shutil.make_archive(root / folder, "tar", release, folder)
    write_spider(root, box, "lift")
    write_spider(root, box, "other", "objects/other")

    done = run("oakink2", "hub", "--sequences", "0123456789")
    assert done.returncode == 0, done.stderr
    assert fetched == {f"anno_preview/{TOKEN}.pkl", "program.tar", "object_raw.tar"}
    fetched.clear()
    done = run("spider", "hub:some/one", "--tasks", "lift")
    assert done.returncode == 0, done.stderr
    assert len(fetched) == 3 and not any("other" in name for name in fetched)
    assert [load_clip(path).fps for path in find_clips([str(tmp_path / "clips")])] == [30, 120]
    failed = run("spider", "hub:some/missing")
    assert failed.returncode == 2 and "Could not read some/missing" in failed.stderr


@needs_shared
def test_the_samples_match_their_right_answer():
    truth = load_clip(DATA / "clips/constructed/two_hands_two_objects.npz")
    clip = only(read_oakink2(DATA / "layouts/oakink2"))
    assert_same_objects(clip, slice(None, None, 4), truth, slice(None))
    for side, points in truth.hands.items():
        errors = np.linalg.norm(fingertips(clip.hands[side][::4]) - fingertips(points), axis=-1)
        # This subject is far from average: the thumb is 22.1 mm off in the mean, and 25.1 mm at worst.
        assert errors.mean(0).max() < 0.025 and errors.max() < 0.0252
    clip = only(read_spider(DATA / "layouts/spider"))
    assert_same_objects(clip, slice(None, None, 5), truth, slice(None, None, 3), slice(1))
    assert list(clip.hands) == ["right"]
    assert np.linalg.norm(clip.hands["right"][::5] - truth.hands["right"][::3], axis=-1).max() < 0.001


@needs_shared
def test_real_task_files():
    files = sorted((DATA / "layouts/oakink2_real_program_info").iterdir())
    several, _, wiping = (choose_stretches(read_program(file, ("right", "left")), Selection()) for file in files)
    assert [each.primitives[0] for each in several] == ["press_button", "place_onto", "press_button", "pour"]
    assert [each.work for each in wiping] == [{"right": ("O02@0055@00001",), "left": ("O02@0054@00001",)}]
