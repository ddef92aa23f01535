import json
import re
import shlex
import shutil
from pathlib import Path
from types import SimpleNamespace

import mujoco
import numpy as np
import pytest
import trimesh
from toy_hands import RADIUS, Part, Toy, gripper, humanlike

from spider_eig.anatomy import FINGERS
from spider_eig.cli.main import main
from spider_eig.errors import InputError
from spider_eig.hands.hand import load_hand
from spider_eig.hands.importing.importer import find_mechanisms
from spider_eig.hands.importing.manifest import Manifest, read_manifest
from spider_eig.paths import ROBOTS

MAKERS = Path(__file__).parents[2] / "shared/data/hands"
PAGE = Path(__file__).parents[1] / "docs/own-hand.md"


def only(path, **overrides):
    (hand,) = find_mechanisms([path], Manifest(**overrides)).values()
    return hand


def landmark(hand, finger, kind):
    """In the palm's frame, at the zero pose."""
    return np.linalg.solve(hand.layout.palm_frame, [*hand.layout.fingers[finger].landmarks[kind].point, 1])[:3]


def distal_names(hand):
    return {name: hand.links[finger.digit.chain[-1]].name for name, finger in hand.layout.fingers.items()}


def drive(hand, toy, label):
    joint = next(joint for joint, name in hand.joint_names.items() if name == toy.joint(label))
    tie = hand.transmission.couplings.get(joint)
    return SimpleNamespace(
        motor=hand.motors.get(joint),
        travel=hand.transmission.travel.get(joint),
        follows=tie
        and (hand.joint_names[tie.leader], pytest.approx(tie.ratio, abs=1e-6), pytest.approx(tie.offset, abs=1e-6)),
    )


@pytest.mark.parametrize("seed", range(12))
def test_fingers_side_and_frame_come_from_geometry(tmp_path, seed):
    count, side = 3 + seed % 3, ("right", "left")[seed % 2]
    toy = Toy(humanlike(count, forearm=seed >= 6), side, seed, flip_axes=True)
    hand = only(toy.write_mjcf(tmp_path))
    assert hand.layout.side == side
    assert distal_names(hand) == {name: toy.names[name + ("1" if name == "thumb" else "2")] for name in FINGERS[:count]}
    assert len(hand.motors) == 3 * count
    knuckle = landmark(hand, "middle", "knuckle")
    assert knuckle == pytest.approx([0.099, 0, 0], abs=1e-3)
    assert landmark(hand, "middle", "bend") - knuckle == pytest.approx([0.04, 0, 0], abs=1e-3)
    assert landmark(hand, "middle", "tip") - knuckle == pytest.approx([0.085 + RADIUS, 0, 0], abs=1e-3)
    thumb = [-0.075, 0.037 if side == "right" else -0.037, -0.01]
    assert landmark(hand, "thumb", "knuckle") - knuckle == pytest.approx(thumb, abs=1e-3)


def test_a_symmetric_gripper_serves_as_both_hands(tmp_path):
    toy = Toy(gripper(), flip_axes=True)
    hands = find_mechanisms([toy.write_mjcf(tmp_path)], Manifest())
    assert [distal_names(hand)["thumb"] for hand in hands.values()] == [toy.names["thumb1"]] * 2
    assert [distal_names(hands[side])["index"] for side in ("right", "left")] == [
        toy.names["index1"],
        toy.names["middle1"],
    ]


def test_a_hand_whose_zero_pose_is_a_fist_is_opened(tmp_path):
    toy = Toy(humanlike(4))
    path = toy.write_mjcf(tmp_path)
    path.write_text(path.read_text().replace('range="-0.2 1.5"', 'range="-1.3 0.2" ref="-1.3"'))
    hand = only(path)
    assert hand.layout.side == "right"
    assert hand.layout.palm_frame[:3, :3] == pytest.approx(toy.turn, abs=0.02)


@pytest.mark.parametrize(
    ("suffix", "unit", "mesh_unit"),
    [("stl", 1, 1), ("obj", 1, 1000), ("dae", 1, 1), ("glb", 1, 1), ("stl", 1000, 1000)],
)
def test_mesh_formats_and_millimetres_give_the_same_hand(tmp_path, suffix, unit, mesh_unit):
    hand = only(Toy(humanlike(3), unit=unit).write_urdf(tmp_path, suffix, mesh_unit))
    reach = landmark(hand, "index", "tip") - landmark(hand, "index", "knuckle")
    assert reach == pytest.approx([0.085 + RADIUS, 0, 0], abs=1e-3)
    assert any("millimetres" in note for note in hand.notes) == (mesh_unit == 1000)


def test_the_visual_mesh_is_fitted_even_when_a_collision_mesh_has_its_name(tmp_path):
    toy = Toy(humanlike(3))
    path, name = toy.write_urdf(tmp_path), toy.names["index2"]
    (tmp_path / "coarse").mkdir()
    trimesh.creation.box([0.1] * 3).apply_translation(toy.turn @ [0.01, 0, 0]).export(tmp_path / f"coarse/{name}.stl")
    coarse = f'<collision><geometry><mesh filename="../coarse/{name}.stl"/></geometry></collision>'
    path.write_text(path.read_text().replace(f'<link name="{name}">', f'<link name="{name}">{coarse}'))
    assert landmark(only(path), "index", "tip")[0] == pytest.approx(0.099 + 0.085 + RADIUS, abs=1e-3)


def test_a_tip_mesh_that_only_collides_counts_and_a_flat_logo_does_no_harm(tmp_path):
    toy = Toy(humanlike(3))
    toy.mesh(toy.by_label["index2"]).export(tmp_path / "shell.stl")
    trimesh.creation.icosphere(radius=0.01).apply_translation(toy.turn @ [0.04, 0, 0]).export(tmp_path / "rubber.stl")
    trimesh.Trimesh([[0, 0, 0], [0.002, 0, 0], [0, 0.002, 0], [0.002, 0.002, 0]], [[0, 1, 2], [1, 3, 2]]).export(
        tmp_path / "logo.stl"
    )
    assets = '<asset><mesh file="shell.stl"/><mesh file="rubber.stl"/><mesh file="logo.stl"/></asset>'
    geoms = "".join(f'<geom type="mesh" mesh="{name}" contype="0" conaffinity="0"/>' for name in ("shell", "logo"))
    hand = only(toy.write_mjcf(tmp_path, assets, {"index2": geoms + '<geom type="mesh" mesh="rubber"/>'}))
    assert landmark(hand, "index", "tip")[0] == pytest.approx(0.099 + 0.065 + 0.05, abs=1e-3)


@pytest.mark.parametrize(("along", "taken"), [(0.02 + RADIUS - 0.001, "mark"), (0.015, None), (0.05, None)])
def test_the_makers_tip_frame_counts_only_at_the_fingertip(tmp_path, along, taken):
    toy = Toy(humanlike(3))
    site = f'<site name="mark" pos="{" ".join(map(str, toy.turn @ [along, 0, 0]))}"/>'
    assert only(toy.write_mjcf(tmp_path, inside={"index2": site})).layout.fingers["index"].tip_frame == taken


def test_mimics_are_chained_mended_and_narrow_their_motor(tmp_path):
    toy = Toy(humanlike(3))
    toy.by_label["thumb1"].span, toy.by_label["thumb0"].span = (-1.5, 0), (0, 1.5)
    mimics = {"index1": ("index0", 1.2, 0.1), "index2": ("index1", 0.5, 0), "thumb1": ("thumb0", 1, 0)}
    hand = only(toy.write_urdf(tmp_path, mimics=mimics))
    assert drive(hand, toy, "index2").follows == (toy.joint("index0"), 0.6, 0.05)
    assert drive(hand, toy, "index0").travel == pytest.approx([-0.2, 1.4 / 1.2])
    assert drive(hand, toy, "thumb1").follows == (toy.joint("thumb0"), -1, 0)


def test_tendons_and_equalities_become_couplings(tmp_path):
    toy = Toy(humanlike(4, forearm=True))
    sections = """
      <tendon>
        <fixed name="pull"><joint joint="{index1}" coef="1"/><joint joint="{index2}" coef="1"/></fixed>
        <fixed name="t" range="-0.001 0.001"><joint joint="{ring1}" coef="1"/><joint joint="{ring2}" coef="-2"/></fixed>
        <fixed name="held"><joint joint="{thumb0}" coef="1"/><joint joint="{thumb1}" coef="-4"/></fixed>
      </tendon>
      <equality><joint joint1="{middle1}" joint2="{middle2}" polycoef="0 2 0 0 0"/><tendon tendon1="held"/></equality>
      <actuator>
        <position tendon="pull" kp="0.5" forcerange="-1 1"/><position joint="{middle1}" kp="3" kv="0.1"/>
        <motor joint="{ring1}" gear="2" ctrlrange="-0.3 0.3"/><position joint="{thumb0}"/><position joint="{wrist}"/>
      </actuator>"""
    hand = only(toy.write_mjcf(tmp_path, sections))
    for finger, ratio in (("index", 1), ("middle", 0.5), ("ring", 0.5)):
        assert drive(hand, toy, f"{finger}2").follows == (toy.joint(f"{finger}1"), ratio, 0)
    assert drive(hand, toy, "thumb1").follows == (toy.joint("thumb0"), 0.25, 0)
    # The tendon pulls on both joints, so it does twice the work for each radian of the first.
    assert (drive(hand, toy, "index1").motor.torque, drive(hand, toy, "index1").motor.kp) == (2, 2)
    assert (drive(hand, toy, "middle1").motor.kp, drive(hand, toy, "middle1").motor.kv) == (3, 0.1)
    assert drive(hand, toy, "ring1").motor.torque == pytest.approx(0.6)
    assert any("No actuator" in note and toy.joint("index0") in note for note in hand.notes)


def test_a_four_bar_becomes_couplings_and_its_rod_is_no_finger(tmp_path):
    parts = [*humanlike(5), Part("rod", "palm", (0.095, 0.03, 0.01), (0.135, 0.03, 0.01), (0, 1, 0), (-2, 2))]
    toy = Toy(parts)
    toy.by_label["index0"].span, toy.by_label["index1"].span = (-0.2, 1.0), (-1.5, 1.5)
    anchor = " ".join(map(str, toy.turn @ [0.04, 0, 0]))
    loop = f'<equality><connect body1="{toy.names["rod"]}" body2="{toy.names["index1"]}" anchor="{anchor}"/></equality>'
    hand = only(toy.write_mjcf(tmp_path, loop + '<actuator><position joint="{index0}"/></actuator>'))
    assert list(hand.layout.fingers) == list(FINGERS)
    # A parallelogram: the rod turns with the first link, and the second keeps its direction.
    assert drive(hand, toy, "rod").follows == (toy.joint("index0"), 1, 0)
    assert drive(hand, toy, "index1").follows == (toy.joint("index0"), -1, 0)
    with pytest.raises(InputError, match="closed linkage"):
        only(toy.write_mjcf(tmp_path, loop))


@pytest.mark.parametrize(
    ("effort", "torque", "remark"), [(1000, 1, "placeholder"), (0, 1, "No torque"), (0.8, 0.8, "Kept")]
)
def test_placeholder_torques_are_pointed_out(tmp_path, effort, torque, remark):
    hand = only(Toy(humanlike(3)).write_urdf(tmp_path, effort=effort))
    assert {motor.torque for motor in hand.motors.values()} == {torque}
    assert any(remark in note and "torque" in note for note in hand.notes)


def test_an_impossible_inertia_is_replaced_and_the_mass_kept(tmp_path):
    hand = only(Toy(humanlike(3)).write_urdf(tmp_path, inertia=-1))
    for link in hand.links:
        low, middle, high = np.linalg.eigvalsh(link.inertia)
        assert link.mass == pytest.approx(0.02)
        assert low > 1e-7 and high <= low + middle


def test_a_manifest_overrides_each_guess(tmp_path):
    toy = Toy(humanlike(4))
    hand = only(
        toy.write_urdf(tmp_path, mimics={"ring2": ("ring1", 1, 0)}),
        side="left",
        palm_length=0.12,
        fingers={"index": toy.names["middle0"]},
        tips={"ring": (toy.turn @ [0.02, 0, -RADIUS]).tolist()},
        torque_limits={toy.joint("thumb0"): 2.5, "*": 0.3},
        ranges={toy.joint("thumb0"): [0, 1]},
        couplings={toy.joint("ring2"): [], toy.joint("index2"): [toy.joint("index1"), 0.7]},
    )
    assert hand.layout.side == "left"
    assert distal_names(hand)["index"] == toy.names["middle2"]
    assert landmark(hand, "middle", "knuckle") == pytest.approx([0.12, 0, 0], abs=1e-6)
    assert landmark(hand, "ring", "tip")[2] == pytest.approx(-RADIUS, abs=3e-4)
    assert [drive(hand, toy, label).motor.torque for label in ("thumb0", "ring2")] == [2.5, 0.3]
    assert drive(hand, toy, "thumb0").travel == pytest.approx([0, 1])
    assert drive(hand, toy, "index2").follows == (toy.joint("index1"), 0.7, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("torque = 1", "unknown key 'torque'"),
        ("torque_limits = 1", "'torque_limits' must be"),
        ('torque_limits = { "*" = nan }', "'torque_limits' must be"),
        ('torque_limits = { "typo" = 1 }', "names the joint 'typo'"),
        ('fingers = { pinky = "a" }', "'fingers' must be"),
        ('fingers = { thumb = "typo" }', "exactly one finger"),
        ('tips = { thumb = "typo" }', "not on that finger"),
        ('tips = { little = "a" }', "different digits"),
        ('couplings = { a = ["b", 0] }', "'couplings' must be"),
        ('palm = "typo"', "No link"),
        ('gains = ["absent.xml"]', "absent.xml"),
        ("format_version = 2", "format_version 2"),
        ("side = ", "not valid TOML"),
    ],
)
def test_a_bad_manifest_names_its_fault(tmp_path, text, cause):
    (tmp_path / "manifest.toml").write_text(text)
    with pytest.raises(InputError, match=re.escape(cause)):
        find_mechanisms([Toy(humanlike(3)).write_mjcf(tmp_path)], read_manifest(tmp_path / "manifest.toml"))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda urdf, mesh: mesh.unlink(), "is not in or near"),
        (lambda urdf, mesh: mesh.write_text("version https://git-lfs.github.com/spec/v1"), "has no surface"),
        (lambda urdf, mesh: urdf.unlink(), "is not a file"),
        (lambda urdf, mesh: urdf.write_text("<robot"), "Cannot read"),
        (lambda urdf, mesh: urdf.write_text("<sdf/>"), "top element is <sdf>"),
        (lambda urdf, mesh: urdf.write_text('<robot xmlns:x="http://ros.org/wiki/xacro"><x:macro/></robot>'), "xacro"),
        (lambda urdf, mesh: urdf.write_text('<robot name="a"><link name="a"/></robot>'), "Found no hand"),
    ],
)
def test_a_bad_description_exits_2_and_writes_nothing(tmp_path, capsys, damage, cause):
    toy = Toy(humanlike(3))
    path = toy.write_urdf(tmp_path)
    damage(path, tmp_path / "meshes" / f"{toy.names['index1']}.stl")
    assert main(["add-hand", str(path), "--out", str(tmp_path / "out")]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_the_makers_own_files_are_never_replaced(tmp_path, capsys):
    path = Toy(humanlike(3)).write_mjcf(tmp_path).rename(tmp_path / "right.xml")
    assert main(["add-hand", str(path), "--out", str(tmp_path), "--overwrite"]) == 2
    assert "would replace" in capsys.readouterr().err


def test_the_pages_commands_make_a_hand_that_loads(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    toy = Toy(humanlike(4, forearm=True), "left", flip_axes=True)
    toy.write_urdf(tmp_path / "my_robot").rename("my_robot/urdf/hand.urdf")
    page = PAGE.read_text()
    Path("manifest.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    first, second = (shlex.split(line) for line in re.findall(r"^spider-eig (add-hand .*)", page, re.MULTILINE))
    Path("my_hand").mkdir()
    for name in ("hand.json", "right.xml"):
        shutil.copy(ROBOTS / "inspire" / name, "my_hand")
    Path("my_hand/notes.txt").write_text("the user's")
    assert main(first) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert main(second) == 0
    assert {path.name for path in Path("my_hand").iterdir()} == {
        "left.xml",
        "hand.json",
        "hand.png",
        "prior.npz",
        "notes.txt",
    }

    hand, report = load_hand("my_hand", "left"), json.loads(Path("my_hand/hand.json").read_text())["sides"]["left"]
    assert hand.fingers == FINGERS[:4]
    assert hand.motors[:4] == tuple(toy.joint(label) for label in ("swivel", "thumb0", "thumb1", "index0"))
    assert hand.torque_limits == pytest.approx(0.6)
    assert hand.model.body_mass.sum() == pytest.approx(13 * 0.02)
    # The toy's phalanges are capsules, so the fit has a known answer.
    fingertips = np.isin(hand.model.geom_bodyid, hand.model.site_bodyid[hand.sites("tip")])
    assert hand.model.geom_size[fingertips, 0] == pytest.approx([RADIUS] * 4, abs=4e-4)
    assert report["surface_error_mm"]["finger_pads"]["p95"] < 1
    data = mujoco.MjData(hand.model)
    mujoco.mj_forward(hand.model, data)
    assert data.ncon == 0


@pytest.mark.skipif(not MAKERS.is_dir(), reason="needs the makers' files")
@pytest.mark.parametrize(
    ("file", "sides", "motors", "thumb", "index"),
    [
        ("allegro_mjcf/left_hand.xml", ["left"], 16, "th_distal", "ff_distal"),
        ("allegro/allegro_hand_right.urdf", ["right"], 16, "link_15.0", "link_3.0"),
        ("schunk/schunk_svh_hand_left.urdf", ["left"], 9, "left_hand_c", "left_hand_t"),
        ("wuji/mjcf/right.xml", ["right"], 20, "right_finger1_link4", "right_finger2_link4"),
    ],
)
def test_makers_files_need_no_manifest(file, sides, motors, thumb, index):
    hands = find_mechanisms([MAKERS / file], Manifest())
    assert list(hands) == sides
    assert len(hands[sides[0]].motors) == motors
    assert [distal_names(hands[sides[0]])[finger] for finger in ("thumb", "index")] == [thumb, index]


def test_an_added_three_fingered_hand_lifts_a_mug(tmp_path):
    folder, out = str(tmp_path / "hand"), str(tmp_path / "result")
    assert main(["add-hand", str(Toy(humanlike(3)).write_mjcf(tmp_path)), "--out", folder]) == 0
    assert main(["retarget", "pour_mug", "--frames", "0", "75", "--hand", folder, "--out", out]) == 0
