import contextlib
import io
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import browsing
import numpy as np
import pytest
from PIL import Image
from results_on_disk import copy_result, make_study

from spider_eig.cli.main import main
from spider_eig.clips.files import load_clip
from spider_eig.outputs.exports.exporting import export
from spider_eig.outputs.exports.options import ExportOptions
from spider_eig.outputs.result import load_result
from spider_eig.outputs.viewing.look import FIELD_OF_VIEW, bones, viewpoint
from spider_eig.outputs.viewing.playback import play_clip, play_result
from spider_eig.outputs.viewing.stage import local_server
from spider_eig.outputs.viewing.viewer import find_choices
from spider_eig.scenes.motion import Motion

page = browsing.page
PAGE = Path(__file__).parents[1] / "docs" / "view-and-export.md"


@contextlib.contextmanager
def viewing(*arguments, cwd=None):
    command = [sys.executable, "-m", "spider_eig", "view", *arguments, "--no-browser"]
    # A shell's background job ignores Ctrl-C, and so would its children.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=cwd) as process:
        try:
            yield re.match(r"Viewing at (http://127\.0\.0\.1:\d+) ", process.stdout.readline())[1]
        finally:
            process.send_signal(signal.SIGINT)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()
    assert process.returncode == 130


def wait_to_see(page, area, **wanted):
    """Until each named colour is there, or is not, in a part of the page."""
    for _ in range(40):
        picture = Image.open(
            io.BytesIO(page.screenshot(clip=dict(zip(("x", "y", "width", "height"), area, strict=True))))
        )
        red, green, blue = np.asarray(picture.convert("RGB"), int).T
        pixels = {
            "orange": (red - blue > 90) & (green - blue > 35),
            "red": red - np.maximum(green, blue) > 110,
            "blue": blue - red > 45,
        }
        seen = {colour: bool(pixels[colour].sum() > 3) for colour in wanted}
        if seen == wanted:
            return
        page.wait_for_timeout(250)
    raise AssertionError(f"saw {seen}, not {wanted}")


def test_a_study_in_the_browser(page, solved_result, tmp_path):
    study, scene = make_study(solved_result, tmp_path / "study"), (0, 170, 400, 470)
    (study / "c" / "seed0" / "trajectory.npz").write_bytes(b"")
    with viewing(study, "--port", "0") as address:
        page.goto(address)
        page.get_by_text("wipe_board on schunk").wait_for()
        page.get_by_label("Play", exact=True).dispatch_event("click")
        for name, text in (("c/seed0 (not solved)", "is damaged"), ("b/seed0 (solved)", "räum <b>auf</b> on schunk")):
            page.get_by_label("Show", exact=True).first.dispatch_event("click")
            page.get_by_role("option", name=name).dispatch_event("click")
            page.get_by_text(text).wait_for()
        wait_to_see(page, scene, orange=True, blue=True, red=False)
        wait_to_see(page, (430, 390, 360, 150), orange=True)
        page.locator(".mantine-NumberInput-input").fill("2")
        page.get_by_label("Human hand").dispatch_event("click")
        wait_to_see(page, scene, orange=True, blue=False, red=True)
        page.screenshot(path=tmp_path / "study.png")


def test_the_html_export_plays_alone(page, solved_result, tmp_path):
    title = "</title></script><i>& \\1"
    folder = copy_result(solved_result, tmp_path / "result", clip=title)
    (file,) = export(folder, "html", tmp_path / "a.html", ExportOptions(rate=4))
    assert file.stat().st_size < 1_500_000
    page.context.set_offline(True)
    page.goto(file.as_uri())
    page.get_by_text(f"{title} on schunk").wait_for()
    assert page.title() == f"{title} on schunk"
    # Contacts come only after the reach, so they show that it plays.
    wait_to_see(page, (0, 170, 800, 400), orange=True, blue=True, red=True)
    page.screenshot(path=tmp_path / "export.png")


def test_the_manuals_views_start(solved_result, tmp_path):
    copy_result(solved_result, tmp_path / "runs" / "one")
    make_study(solved_result, tmp_path / "runs" / "study")
    commands = re.findall(r"^spider-eig view (.*)", PAGE.read_text(), re.MULTILINE)
    assert len(commands) == 3
    for command in commands:
        with viewing(*shlex.split(command), cwd=tmp_path) as address:
            assert int(address.rpartition(":")[2]) >= (9000 if "9000" in command else 8080)


def test_the_server_is_on_loopback_and_cannot_be_shared(monkeypatch):
    monkeypatch.setattr("viser._viser.ViserTunnel", lambda *_: pytest.fail("a tunnel was asked for"))
    with local_server() as server:
        assert server.get_host() == "127.0.0.1"
        assert server.request_share_url() is None


def test_playback_follows_the_result(solved_result):
    result = load_result(solved_result)
    playback = play_result(result, rate=50)
    (box,), (ghost,) = ([part for part in playback.parts if part.layer == name] for name in ("object", "reference"))
    np.testing.assert_allclose(box.poses, result.qpos[::2, :7], atol=1e-9)
    np.testing.assert_allclose(ghost.poses, result.object_pose[::2, 0])
    np.testing.assert_allclose(box.mesh.bounds, load_clip("wipe_board").meshes[0].bounds, atol=0.001)
    assert len(playback.contacts[0]) == 0 and len(playback.contacts[-10]) >= 2
    on_box = Motion.from_poses(box.poses[[-10]]).inverse().apply(playback.contacts[-10].reshape(-1, 3))[0]
    outside = (np.abs(on_box - box.mesh.bounds.mean(0)) - box.mesh.extents / 2).max(1).reshape(-1, 2)
    touching = np.abs(outside[:, 0]) < 0.003
    assert touching.sum() >= 2 and (outside[touching, 1] > 0.01).all(), "lines run from the surface into the fingers"


def test_a_clips_preview_joins_its_keypoints():
    clip = load_clip("lift_box")
    playback = play_clip(clip)
    rods = [part for part in playback.parts if part.layer == "human"]
    assert playback.errors is None and len(rods) == 40
    for rod, (inner, outer) in zip(rods, bones(clip.hands)[40], strict=True):
        ends = Motion.from_poses(rod.poses[[40]]).apply(np.outer([0, np.linalg.norm(inner - outer)], [0, 0, 1]))
        np.testing.assert_allclose(ends[0], [outer, inner], atol=1e-6)
    assert bones({"left": clip.hands["left"][:, ::4]}).shape[1] == 5


@pytest.mark.parametrize("seed", range(5))
def test_the_camera_sees_the_whole_motion(seed):
    random = np.random.default_rng(seed)
    points = random.normal(size=(20, 30, 3)) * random.uniform(0.01, 1, 3) + random.normal(size=3)
    target, eye = viewpoint({"left": points[:, :21]}, points[:, 21:])
    rays, ahead = points - eye, (target - eye) / np.linalg.norm(target - eye)
    right = np.cross(ahead, [0, 0, 1]) / np.hypot(*ahead[:2])
    widest = np.abs(rays @ np.transpose([right, np.cross(right, ahead)]) / (rays @ ahead)[..., None]).max()
    assert 0.6 < widest / np.tan(FIELD_OF_VIEW / 2) < 1


def test_the_menu_marks_each_run(solved_result, tmp_path):
    study = make_study(solved_result, tmp_path / "study")
    (study / "b" / "seed0" / "metrics.json").write_text("[]")
    assert list(find_choices(study)) == ["a/seed0 (solved)", "b/seed0 (damaged)", "c/seed0 (not solved)"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nothing", "no clip file"),
        ("empty", "holds no result"),
        ("broken", "damaged"),
        ("bare", "damaged"),
        ("pour_mug --port 70000", "port"),
    ],
)
def test_bad_input_names_the_cause(solved_result, tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    Path("empty/runs.csv").touch()
    (copy_result(solved_result, Path("broken")) / "scene.xml").write_text("<")
    (copy_result(solved_result, Path("bare")) / "metrics.json").write_text('{"format_version": 1, "solved": true}')
    assert main(["view", *arguments.split(), "--no-browser"]) == 2
    assert cause in capsys.readouterr().err
