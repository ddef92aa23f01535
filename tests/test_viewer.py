import contextlib
import io
import re
import shlex
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import browsing
import numpy as np
import pytest
from PIL import Image
from results_on_disk import SLIPPED, copy_result, make_study

from spider_eig.cli.main import main
from spider_eig.clips.files import load_clip, save_clip
from spider_eig.errors import InputError
from spider_eig.outputs.exports.exporting import export
from spider_eig.outputs.exports.options import ExportOptions
from spider_eig.outputs.exports.signals import sample
from spider_eig.outputs.result import load_result
from spider_eig.outputs.viewing.bones import bones
from spider_eig.outputs.viewing.caption import caption, failure_time
from spider_eig.outputs.viewing.choices import find_choices
from spider_eig.outputs.viewing.curves import QUANTITIES, Curve
from spider_eig.outputs.viewing.lettering import font_for
from spider_eig.outputs.viewing.look import FIELD_OF_VIEW, viewpoint
from spider_eig.outputs.viewing.playback import play_clip, play_result
from spider_eig.outputs.viewing.stage import local_server
from spider_eig.scenes.motion import Motion
from spider_eig.studies.folder import StudyFolder
from spider_eig.studies.job import Outcome, failure
from spider_eig.studies.plan import make_plan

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


def colours(page, area):
    """Where each is, by x and y, in a part of the page."""
    picture = Image.open(io.BytesIO(page.screenshot(clip=dict(zip(("x", "y", "width", "height"), area, strict=True)))))
    red, green, blue = np.asarray(picture.convert("RGB"), int).T
    return {
        "orange": (red - blue > 90) & (green - blue > 35),
        "red": red - np.maximum(green, blue) > 110,
        "blue": blue - red > 45,
    }


def wait_to_see(page, area, **wanted):
    """Until each named colour is there, or is not."""
    for _ in range(40):
        pixels = colours(page, area)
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
        page.locator(".mantine-NumberInput-input").fill("2")
        page.get_by_label("Human hand").dispatch_event("click")
        wait_to_see(page, scene, orange=True, blue=False, red=True)
        page.screenshot(path=tmp_path / "study.png")


def orange_box(page, area):
    """The left, top, right and bottom of the object, as shares of a part of the page."""
    wait_to_see(page, area, orange=True)
    x, y = np.nonzero(orange := colours(page, area)["orange"])
    return np.array([x.min(), y.min(), x.max() + 1, y.max() + 1]) / np.tile(orange.shape, 2)


def test_curves_and_the_object_stay_in_view_in_any_window(page, solved_result, tmp_path):
    folder = copy_result(solved_result, tmp_path / "run", **SLIPPED)
    with viewing(folder, "--port", "0") as address:
        page.goto(address)
        for text in ("fails at 1.8 s", "solved needs a mean under 30", "■ Recorded object", "replayed in physics"):
            page.get_by_text(text).first.wait_for()
        page.add_style_tag(content=".mantine-Notification-root { display: none }")
        for width, height, scene in ((600, 1100, (0, 0, 205, 1100)), (390, 800, (0, 0, 390, 315))):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_timeout(2000)
            box = orange_box(page, scene)
            assert (box[:2] > 0).all() and (box[2:] < 1).all() and box[2] - box[0] < 0.6
        page.set_viewport_size({"width": 800, "height": 700})
        page.wait_for_timeout(1000)
        plot = page.evaluate(
            "document.querySelector('[aria-label=\"Position error\"]').getBoundingClientRect().toJSON()"
        )
        wait_to_see(page, [plot[key] for key in ("x", "y", "width", "height")], orange=True)


def test_a_curve_has_its_bounds_its_value_and_the_failure():
    times, errors = np.linspace(-1, 59, 1801), np.zeros((1801, 2))
    errors[902, 1] = 0.1
    page = ElementTree.fromstring(Curve(QUANTITIES[0], times, errors, 14.0).html(902).replace("&nbsp;", ""))
    assert "Position error: object 0: 0.0, object 1: 10.0 cm" in "".join(page.itertext())
    bounds = [
        float(line.get("y1")[:-1]) for line in page.iter("line") if line.get("stroke-dasharray", "none") != "none"
    ]
    assert bounds == pytest.approx([100 * (1 - 3 / 11), 100 * (1 - 1 / 11)], abs=0.01)
    assert [line.get("x1") for line in page.iter("line") if line.get("stroke-width") == "2"] == ["25.00%"]
    points = np.array([point.split(",") for point in list(page.iter("polyline"))[1].get("points").split()], float)
    assert len(points) <= 400 and points[points[:, 1].argmin()] == pytest.approx([50, 100 / 11], abs=0.2)


def test_a_caption_has_the_measures_that_the_result_has(solved_result, tmp_path):
    forces = {"objects": 31.2, "itself": 2.0, "surroundings": 4.0}
    new = copy_result(solved_result, tmp_path / "new", faithful=False, transfer=0.75, newtons=forces, support_posts=2)
    _, verdict, details = caption(load_result(new).metrics)
    assert "not faithful" in verdict and "starts on added props" in verdict
    assert all(words in " ".join(details) for words in ("75%", "31 N on objects", "2 N on itself", "4 N on surr"))
    old = copy_result(
        Path(__file__).parent / "stored/result-1", tmp_path / "old", solved=False, reason="slipped at 1.8 s"
    )
    (load,) = find_choices(old).values()
    assert load().failure_time == 1.8 and "earlier release" in " ".join(load().caption.details)
    assert failure_time({"reason": "", "failure_time": None}) is None
    assert all(export(old, format, tmp_path / format)[0].stat().st_size for format in ("csv", "html"))


def test_a_scene_from_another_program_is_played(solved_result, tmp_path):
    """As `score` writes it: with its own names and shapes, and few of our metrics."""
    result = load_result(solved_result)
    stand = '<body name="stand"><geom type="cylinder" size=".1 .2" pos="3 0 0"/></body></worldbody>'
    scene = (
        result.scene_xml.replace('"table"', '"floor"').replace('"right_wrist"', '"base"').replace("</worldbody>", stand)
    )
    metrics = {key: value for key, value in result.metrics.items() if key not in ("description", "base_frames")}
    folder = replace(result, scene_xml=scene, metrics=metrics).save(tmp_path / "run", picture=False)
    (load,) = find_choices(folder).values()
    (prop,) = [part for part in load().parts if part.layer == "supports"]
    assert prop.mesh.extents == pytest.approx([0.2, 0.2, 0.4]) and load().table == play_result(result).table
    with pytest.raises(InputError, match="--wrist-frame palm"):
        export(folder, "csv", tmp_path / "a.csv")
    ours, theirs = (sample(one, 50, "palm").hands["right"].target for one in (result, load_result(folder)))
    assert ours.motors.shape[1] == 9 and np.array_equal(ours.motors, theirs.motors)


def test_a_videos_font_has_the_letters_of_a_name():
    font = font_for("Кружка", 20)
    assert bytes(font.getmask("ж")) != bytes(font.getmask("ю"))


def test_the_html_exports_clock_is_the_clips_and_its_caption_covers_nothing(page, solved_result, tmp_path):
    result = load_result(solved_result)
    # The same motion, as if its first 1.5 s were a lead-in.
    folder = replace(result, time=result.time - 1.5).save(tmp_path / "run", picture=False)
    (file,) = export(folder, "html", tmp_path / "a.html", ExportOptions(rate=10))
    page.goto(file.as_uri())
    playback = play_result(load_result(folder), 10)
    index = [part.layer for part in playback.parts].index("robot")
    for frame in (19, 6):
        page.locator(".mantine-NumberInput-input").fill(f"{playback.times[frame] + 0.05:.2f}")
        shown = f"window.__viserMutable.nodePoseData['/robot/{index}']?.position"
        wanted = playback.parts[index].poses[frame, :3].tolist()
        page.wait_for_function(f"{shown}?.every((x, axis) => Math.abs(x - {wanted}[axis]) < 1e-6)", polling=200)
    for width, height in ((800, 400), (390, 800), (500, 1000)):
        page.set_viewport_size({"width": width, "height": height})
        scene, words = (page.locator(name).bounding_box() for name in ("div:has(> canvas[data-engine])", "#caption"))
        assert scene["width"] >= scene["height"] > 200
        assert words["x"] >= scene["width"] or words["y"] >= scene["height"]
        assert words["x"] + words["width"] <= width and words["y"] + words["height"] <= height
    assert "■ Human hand" in page.locator("#caption").inner_text()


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
    wait_to_see(page, (0, 130, 800, 300), orange=True, blue=True, red=True)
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


@pytest.mark.parametrize("side", ["right", "left"])
def test_a_wrist_and_tips_are_drawn_as_one_hand(side):
    clip = load_clip("lift_box")
    whole, sparse = {side: clip.hands[side]}, {side: clip.hands[side][:, ::4]}
    fingers = bones(sparse).reshape(-1, 5, 4, 2, 3)
    np.testing.assert_allclose(fingers[:, :, -1, 1], sparse[side][:, 1:], atol=1e-9)
    # The drawn joints are nearer to the real ones than a straight stick's would be.
    sticks = np.linspace(sparse[side][:, :1], sparse[side][:, 1:], 5, axis=2)[:, :, 1:].reshape(len(fingers), -1, 3)
    drawn, straight = (
        np.linalg.norm(one - bones(whole)[:, :, 1], axis=-1).mean() for one in (bones(sparse)[:, :, 1], sticks)
    )
    assert drawn < min(0.012, straight / 2)
    playback = play_clip(replace(clip, hands=sparse))
    assert "bones are drawn in" in " ".join(playback.caption.details)
    for frame in (0, 40, -1):
        parts = [part for part in playback.parts if part.layer == "human"]
        skin = np.vstack([Motion.from_poses(part.poses[[frame]]).apply(part.mesh.vertices)[0] for part in parts])
        for inner in bones(sparse)[frame, :, 0]:
            assert np.linalg.norm(skin - inner, axis=1).min() < 0.007, "no gap at a joint"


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


def test_the_menu_has_every_run_of_a_study_and_the_clips_beside_it(solved_result, tmp_path):
    files = {file.name: file.read_bytes() for file in solved_result.iterdir()} | {"clip.npz": b""}
    outcomes = {
        "杯子": Outcome("ran", {"solved": True}, files),
        "=кружка": failure("refused", "nothing moves"),
        "c": failure("crashed", "a fault"),
        "d": Outcome("ran", SLIPPED, {}),
    }
    for name in outcomes:
        save_clip(load_clip("wipe_board"), tmp_path / f"{name}.npz")
    plan, folder = (
        make_plan([tmp_path / f"{name}.npz" for name in outcomes], ["wuji"], ["joint"]),
        StudyFolder(tmp_path / "s"),
    )
    with folder.claimed(plan.record()):
        for run in plan.runs():
            folder.add(run, outcomes[run.clip])
    copy_result(solved_result, tmp_path / "one")
    choices, marks = find_choices(tmp_path), ["solved", "refused", "crashed", "not solved, not kept"]
    runs = [f"s: {name}, wuji, joint, seed 0 ({mark})" for name, mark in zip(outcomes, marks, strict=True)]
    assert list(choices) == [*runs, "one (solved)", *sorted(f"{name}.npz" for name in outcomes)]
    assert choices[runs[0]]().errors is not None and choices["杯子.npz"]().caption.title == "杯子"
    for name, reason in zip(runs[1:], ["nothing moves", "a fault", "slipped at 1.8 s"], strict=True):
        with pytest.raises(InputError, match=reason):
            choices[name]()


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
