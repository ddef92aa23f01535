"""`import table`, on scripted motion written as capture tools write theirs."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import tyro
from capture_files import EPOCH, FINGERS, LAYOUTS, MEDIAPIPE, POSE, Take, csv, xyz
from clip_tools import assert_same
from foreign_files import primitive, write_oakink2, write_spider

from spider_eig.cli.main import COMMANDS, main
from spider_eig.clips import clock
from spider_eig.clips.conventions import reorder, turn_upright
from spider_eig.clips.files import load_clip
from spider_eig.clips.importers.table import read_table
from spider_eig.clips.importers.tables.options import TableFixes, TableOptions
from spider_eig.errors import InputError


@pytest.fixture(scope="module")
def mug():
    return replace(load_clip("pour_mug"), masses=(0.28,))


@pytest.fixture(scope="module")
def take(mug):
    return Take(mug)


@pytest.fixture
def read(tmp_path, monkeypatch, mug):
    """Writes the files, and imports them with options of either kind."""
    monkeypatch.chdir(tmp_path)
    mug.meshes[0].export("mug.ply")

    def read(files, meshes=("mug.ply",), **given):
        for name, text in files.items():
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        options = {key: given.pop(key) for key in list(given) if hasattr(TableOptions, key)}
        fixes = TableFixes(mass=(0.28,) * len(meshes), **given)
        return read_table(list(files), meshes, TableOptions(**options), fixes)

    return read


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_tools_layout_gives_the_recorded_motion_with_no_option(read, take, mug, layout):
    clip = read(getattr(take, layout)())
    assert_same(clip, mug, 1e-5)
    assert not any("missing" in note or "kept" in note for note in clip.notes)


def test_wrist_and_tips_by_name(read, take, mug):
    names = ["wrist", *(f"{finger}Tip" for finger in FINGERS)]
    columns = np.c_[take.t, take.hand[:, ::-4].reshape(-1, 18)]
    clip = read(take.plain_pose | {"hand.csv": csv(["t", *xyz(names[::-1], "{}.{}")], *columns)})
    np.testing.assert_allclose(clip.hands["right"], mug.hands["right"][:, ::4])
    arrays = {"t": take.t.tolist(), "wrist": take.hand[:, 0].tolist(), "fingertips": take.hand[:, 4::4].tolist()}
    assert_same(read(take.plain_pose | {"hand.json": json.dumps(arrays)}), clip)


@pytest.mark.parametrize("seed", range(4))
def test_each_file_runs_on_its_own_clock(read, take, mug, seed):
    rng = np.random.default_rng(seed)
    rate, ticks = rng.choice([50, 90, 120]), rng.choice([1, 1e3, 1e6, 1e9])
    times = np.arange(0.3, mug.duration - 0.1, 1 / rate)
    times = (times + rng.uniform(-0.2, 0.2, len(times)) / rate)[rng.random(len(times)) > 0.05]
    hand = clock.interpolate(take.flat, take.t, times)
    hand[rng.integers(5, len(hand) - 5, 8), rng.integers(0, 63, 8)] = np.nan
    hand[40, :3] += 0.3
    files = {
        "hand.csv": csv(["time", *xyz(MEDIAPIPE)], *np.c_[(EPOCH + times) * ticks, hand]).replace("nan", ""),
        "pose.csv": csv(["time", *POSE], *np.c_[EPOCH + take.t, take.pose]),
    }
    clip = read(files)
    frames = np.flatnonzero((times[0] <= take.t) & (take.t <= times[-1]))
    np.testing.assert_allclose(clip.object_pose, mug.object_pose[frames], atol=1e-6)
    np.testing.assert_allclose(clip.hands["right"], take.hand[frames], atol=0.003)
    assert all(any(word in note for note in clip.notes) for word in ("kept", "glitch", "missing"))


def test_lost_frames_are_bridged_or_cut_and_a_long_gap_is_refused_with_advice_that_holds(read, take):
    def files(lost):
        rows = [[t, *([""] * 63 if frame in lost else take.flat[frame])] for frame, t in enumerate(take.t)]
        return take.plain_pose | {"hand.csv": csv(["time", *xyz(range(21), "lm{}_{}")], *rows)}

    np.testing.assert_allclose(read(files({0, 1, 2, 3, 50, 51})).hands["right"], take.hand[4:], atol=0.003)
    with pytest.raises(InputError, match="--frames") as error:
        read(files(range(6, 26)))
    start, stop = map(int, re.search(r"--frames (\d+) (\d+)", str(error.value)).groups())
    np.testing.assert_allclose(read(files(range(6, 26)), frames=(start, stop)).hands["right"], take.hand[26:])


def ambiguous(take):
    """Files, the option that the error must name, and the options that then give the recording."""
    hand, pose, t = take.plain_hand, take.plain_pose, take.t
    euler = take.turn.as_euler("xyz")
    fast = np.arange(4 * len(t) - 3)
    both = np.c_[t, take.pose, take.pose + np.r_[1, np.zeros(6)]]
    return [
        (hand | {"pose.txt": csv(*np.c_[t, take.xyzw], delimiter=" ")}, "--quaternions", {"quaternions": "xyzw"}),
        (hand | {"pose.csv": csv(["frame", *POSE], *np.c_[take.frames, take.pose])}, "--fps", {"fps": 30}),
        (hand | {"pose.csv": csv(POSE, *take.pose)}, "--fps", {"fps": 30}),
        (
            hand | {"pose.csv": csv(["t", *POSE], *np.c_[t + EPOCH, take.pose])},
            "--start-together",
            {"start_together": True},
        ),
        (hand | {"pose.csv": csv(["t", *POSE], *np.c_[t + 100, take.pose])}, "--offsets", {"offsets": (0, -100)}),
        (hand | {"pose.csv": csv(["t", *POSE], *np.c_[t.round(), take.pose])}, "--fps", {"rates": (0, 30)}),
        (hand | {"pose.csv": csv(["t", *POSE], *np.c_[t.round(1), take.pose])}, "--rates", {"rates": (0, 30)}),
        (
            hand | {"pose.csv": csv(["t", *"xyz", "roll", "pitch", "yaw"], *np.c_[t, take.pose[:, :3], euler])},
            "--rotations",
            {"rotations": "xyz", "angles": "rad"},
        ),
        (
            hand
            | {
                "pose.csv": csv(
                    ["t", *"xyz", "rx", "ry", "rz"],
                    *np.c_[t, take.pose[:, :3], take.turn.as_euler("ZYX", degrees=True)[:, ::-1]],
                )
            },
            "--rotations",
            {"rotations": "ZYX"},
        ),
        (
            hand
            | {"pose.csv": csv(["t", *"xyz", *xyz(["rotvec"])], *np.c_[t, take.pose[:, :3], take.turn.as_rotvec()])},
            "--angles",
            {"angles": "rad"},
        ),
        (
            hand | {"pose.csv": csv(["t", *(f"{n}_{p}" for n in ("a", "b") for p in POSE)], *both)},
            "--objects",
            {"objects": ("a",)},
        ),
        ({"all.csv": csv(*np.c_[t, take.flat, take.pose])}, "--columns", {"columns": "t hand*63 x y z qw qx qy qz"}),
        (pose | {"hand.csv": hand["hand.csv"].replace("WRIST", "WRA")}, "lacks the wrist", {"rename": ("WRA=wrist",)}),
        (pose | hand | {"again.csv": hand["hand.csv"]}, "--hands", {"hands": ("again",)}),
        (
            {"hand.csv": csv(*clock.interpolate(take.flat, t, fast / 120)), "pose.csv": csv(POSE, *take.pose)},
            "--fps",
            {"rates": (120, 30)},
        ),
    ]


@pytest.mark.parametrize("case", range(15))
def test_what_is_ambiguous_is_refused_with_the_option_that_settles_it(read, take, mug, case):
    files, says, options = ambiguous(take)[case]
    with pytest.raises(InputError, match=says):
        read(files)
    assert_same(read(files, **options), mug, 1e-5)


def test_one_fps_for_files_of_two_rates_is_refused(read, take):
    with pytest.raises(InputError, match="--rates"):
        read(ambiguous(take)[-1][0], fps=30)


def test_headers_overrule_the_options_and_the_options_cover_the_rest(read, take, mug):
    assert_same(read(take.motive(), units="cm", quaternions="xyzw", keypoints="mano"), mug)
    assert_same(read(take.vicon(), fps=100), mug)
    other = Take(turn_upright(mug, "-y"))
    as_mano = other.hand[:, reorder(np.arange(21)[None], "mano")[0].argsort()].reshape(-1, 63)
    files = other.plain_pose | {"hand.csv": csv(*np.c_[other.t, 1000 * as_mano])}
    assert_same(read(files, units="mm", pose_units="m", keypoints="mano", up="y"), mug)


def test_two_hands_keep_their_sides_when_they_trade_places_or_have_no_names(read):
    box = load_clip("lift_box")
    box.meshes[0].export("box.ply")
    take, sides = Take(box), list(box.hands)
    frames = [
        {
            "t": t,
            "hands": [
                {"label": side.title(), "points": box.hands[side][n].tolist()} for side in sides[:: (-1) ** (n // 7)]
            ],
        }
        for n, t in enumerate(box.times.tolist())
    ]
    header = ["t", *(name for hand in (0, 1) for name in xyz(range(21), f"hand{hand}_{{}}_{{}}"))]
    unnamed = csv(header, *np.c_[take.t, box.hands["left"].reshape(-1, 63), take.flat])
    for files in ({"hands.json": json.dumps(frames)}, {"hands.csv": unnamed}):
        assert_same(read(files | take.plain_pose, ["box.ply"]), replace(box, masses=(0.28,)))
        assert list(read(files | take.plain_pose, ["box.ply"], side="left", trust=True).hands) == ["left"]


def test_objects_go_with_the_meshes_of_their_names(read, take, mug):
    mug.meshes[0].export("saucer.ply")
    still = np.tile(take.pose[0] + np.r_[0.4, np.zeros(6)], (len(take.t), 1))
    header = ["t", *(f"{name}_{part}" for name in ("saucer", "camera", "mug") for part in POSE)]
    clip = read(
        take.plain_hand | {"poses.csv": csv(header, *np.c_[take.t, still, still, take.pose])}, ["mug.ply", "saucer.ply"]
    )
    np.testing.assert_allclose(clip.object_pose, np.stack([take.pose, still], 1), atol=1e-9)
    assert any("left out" in note and "camera" in note for note in clip.notes)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda take, text: "", "no rows of numbers"),
        (lambda take, text: text.encode("utf-16"), "not UTF-8"),
        (lambda take, text: "a,b,c\n1,2,3\n4,5,6\n", "3 columns: a, b, c"),
        (lambda take, text: '{"frames": [', "not readable as JSON"),
        (lambda take, text: text.replace(str(take.flat[70, 4]), "#REF!"), "'THUMB_CMC_y' has '#REF!' in data row"),
        (lambda take, text: text + text.partition("\n")[2], "goes back by"),
        (lambda take, text: text + "9" + ",1" * 70, "a row has 71"),
        (lambda take, text: text.replace("PINKY_TIP", "other"), "lacks little tip"),
        (
            lambda take, text: csv(*np.c_[take.t, (take.hand - take.hand.mean(1, keepdims=True)).reshape(-1, 63)]),
            "world landmarks",
        ),
        (
            lambda take, text: csv(
                *np.c_[take.t, (take.hand + 1 - (take.hand[:, :1] + 1) * [0, 0, 1]).reshape(-1, 63)]
            ),
            "image landmarks",
        ),
    ],
)
def test_a_bad_table_says_what_was_found(read, take, spoil, says):
    with pytest.raises(InputError, match=says):
        read(take.plain_pose | {"hand.csv": spoil(take, take.plain_hand["hand.csv"])})


def test_no_input_and_no_file_of_the_users_is_replaced(read, take, capsys):
    read(take.plain())
    Path("hand.csv").rename("hand.npz")
    np.savez("mine.npz", notes=[1])
    before = {name: Path(name).read_bytes() for name in ("hand.npz", "mine.npz")}
    for out in before:
        assert main(["import", "table", "hand.npz", "pose.csv", "--mesh", "mug.ply", "--out", out, "--overwrite"]) == 2
    assert "--overwrite" not in capsys.readouterr().err
    assert {name: Path(name).read_bytes() for name in before} == before


def test_the_pages_examples_run(read, take, mug):
    read(take.plain())
    read(take.motive())
    Path("poses.txt").write_text(csv(*np.c_[EPOCH + take.t, take.xyzw], delimiter=" "))
    box = load_clip("lift_box")
    write_oakink2(Path("OakInk-v2"), box, {i: i // 4 for i in range(625)}, program=primitive("pour", right=(240, 600)))
    write_spider(Path("example_datasets"), box, "lift")
    page = (Path(__file__).parents[1] / "docs/importing.md").read_text(encoding="utf-8")
    for language, block in re.findall(r"```(sh|python|console)\n(.*?)```", page, re.DOTALL):
        if language == "python":
            exec(block, {})
        for line in block.splitlines() if language != "python" else ():
            arguments = shlex.split(line)[1:]
            if language == "sh":
                assert main(arguments) == 0, line
            else:
                tyro.extras.subcommand_cli_from_dict(dict(COMMANDS), args=arguments)
    assert_same(load_clip("clips/pour.npz"), mug)
