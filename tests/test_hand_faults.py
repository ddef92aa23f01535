"""Descriptions with short links, locked joints or no masses; edited hand folders; and files in add-hand's way."""

import json
import re
import shutil

import mujoco
import numpy as np
import pytest
from toy_hands import RADIUS, Toy, digit, humanlike

from spider_eig.cli.main import main
from spider_eig.errors import InputError
from spider_eig.hands.hand import load_hand
from spider_eig.hands.importing.files import hand_files
from spider_eig.hands.importing.fitted import fit_hand
from spider_eig.hands.importing.importer import find_mechanisms
from spider_eig.hands.importing.manifest import Manifest
from spider_eig.hands.importing.shapes import distances
from spider_eig.paths import ROBOTS


def mechanism(path, **overrides):
    return find_mechanisms([path], Manifest(**overrides))["right"]


def locks(hand):
    return {hand.joint_names[joint]: angle for joint, angle in hand.transmission.locked.items()}


def motors(hand):
    return {hand.joint_names[joint] for joint in hand.motors}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """Boxes that only show, with no masses, short middle phalanges, and a joint locked at 0.4 rad."""
    folder = tmp_path_factory.mktemp("awkward")
    parts = humanlike(1)
    for label, y, middle in (("index", 0.03, 0.018), ("middle", 0.008, 0.012), ("ring", -0.014, 0.008)):
        parts += digit(label, (0.095, y, 0), (1, 0, 0), (0, 1, 0), (0.04, middle, 0.02))
    toy = Toy(parts, boxes=True)
    toy.by_label["thumb1"].span = (0.399, 0.401)
    path = toy.write_urdf(folder)
    path.write_text(re.sub("<inertial>.*?</inertial>", "", path.read_text(), flags=re.DOTALL))
    fitted = fit_hand(mechanism(path))
    for name, text in hand_files({"right": fitted}, "toy", Manifest()).items():
        (folder / name).write_text(text)
    return toy, fitted, load_hand(folder, "right")


def test_short_phalanges_leave_no_gap(awkward):
    _, fitted, _ = awkward
    shapes = [shape for own in fitted.shapes.values() for shape in own]
    for finger in list(fitted.layout.fingers.values())[1:]:
        knuckle, *_, tip = finger.digit.path(fitted.links, fitted.opened)
        assert set(finger.digit.chain) <= set(fitted.shapes)
        assert distances(shapes, np.linspace(knuckle, tip, 100)).max() < 0.0015


def test_links_that_only_show_weigh_as_their_fitted_shapes(awkward):
    toy, fitted, hand = awkward
    assert hand.model.body("right_palm").mass == pytest.approx(1000 * 0.085 * 0.085 * 0.024, rel=0.1)
    link, mass = hand.model.body(f"right_{toy.names['index0']}"), 1000 * 0.04 * (2 * RADIUS) ** 2
    assert link.mass == pytest.approx(mass, rel=0.15)
    assert np.linalg.norm(link.ipos) == pytest.approx(0.02, abs=0.002)
    assert link.inertia.max() == pytest.approx(mass * (0.04**2 + (2 * RADIUS) ** 2) / 12, rel=0.25)
    assert hand.model.body_mass[1:].min() > 1e-3
    assert [note for note in fitted.notes if "mass" in note] == [
        "Links with no mass (13): assumed their fitted shapes are as dense as water."
    ]


def test_a_locked_joint_is_fixed_at_its_angle_with_a_note(awkward):
    toy, fitted, hand = awkward
    assert hand.model.njnt == len(hand.motors) == 11 and toy.joint("thumb1") not in hand.motors
    assert any("Locked" in note and toy.joint("thumb1") in note for note in fitted.notes)
    data = mujoco.MjData(hand.model)
    mujoco.mj_forward(hand.model, data)
    first, second = (data.body(f"right_{toy.names[label]}").xpos for label in ("thumb0", "thumb1"))
    inner, outer = second - first, data.site("right_thumb_tip").xpos - second
    assert np.arctan2(-np.cross(inner, outer)[2], inner @ outer) == pytest.approx(0.4, abs=0.03)
    assert data.ncon == 0


@pytest.mark.parametrize("span", [(0, 0), (0.3, 0.3), (-0.001, 0.001)])
def test_a_lock_holds_its_followers_until_a_manifest_frees_it(tmp_path, span):
    toy = Toy(humanlike(3))
    toy.by_label["index1"].span = span
    path = toy.write_urdf(tmp_path, mimics={"index2": ("index1", 2, 0.1)})
    hand, angle = mechanism(path), np.mean(span)
    assert locks(hand) == pytest.approx({toy.joint("index1"): angle, toy.joint("index2"): 2 * angle + 0.1})
    assert len(motors(hand)) == 7 and motors(hand).isdisjoint(locks(hand))
    freed = mechanism(path, ranges={toy.joint("index1"): [0, 0.5]})
    assert not locks(freed) and len(motors(freed)) == 8


def test_equalities_and_mimics_of_ratio_zero_lock_too(tmp_path):
    toy = Toy(humanlike(3))
    held = mechanism(toy.write_mjcf(tmp_path, '<equality><joint joint1="{index1}" polycoef="0.2 0 0 0 0"/></equality>'))
    mimicked = mechanism(toy.write_urdf(tmp_path, mimics={"index1": ("index0", 0, 0.2)}))
    assert locks(held) == locks(mimicked) == pytest.approx({toy.joint("index1"): 0.2})


def test_limits_that_an_exporter_left_at_zero_are_no_locks(tmp_path):
    toy = Toy(humanlike(3))
    toy.by_label["index2"].span = (0, 0)
    hand = mechanism(toy.write_urdf(tmp_path / "follower", mimics={"index2": ("index1", 1, 0)}))
    assert not locks(hand) and len(hand.transmission.couplings) == 1
    for part in toy.parts:
        part.span = (0, 0)
    hand = mechanism(toy.write_urdf(tmp_path / "all"))
    assert len(motors(hand)) == 9 and any("No range" in note for note in hand.notes)


def test_a_phalanx_that_only_shows_counts_beside_links_that_collide(tmp_path):
    toy = Toy(humanlike(3))
    path, name = toy.write_mjcf(tmp_path), toy.names["index1"]
    path.write_text(re.sub(f'(<body name="{name}".*?<geom )', r'\1contype="0" conaffinity="0" ', path.read_text()))
    assert next(link for link in mechanism(path).links if link.name == name).surface is not None


def test_an_obj_with_a_bom_tabs_and_relative_indices_gives_the_same_link(tmp_path):
    toy = Toy(humanlike(3))
    path, name, mesh = toy.write_urdf(tmp_path, "obj"), toy.names["index2"], toy.mesh(toy.by_label["index2"])
    groups = [
        f"g part{number}\n" + "".join("v\t{}\t{}\t{}\n".format(*corner) for corner in triangle) + "f\t-3\t-2\t-1\n"
        for number, triangle in enumerate(mesh.triangles)
    ]
    (tmp_path / "meshes" / f"{name}.obj").write_text("".join(groups), encoding="utf-8-sig")
    surface = next(link.surface for link in mechanism(path).links if link.name == name)
    assert (surface.area, *surface.extents) == pytest.approx((mesh.area, *mesh.extents), rel=1e-4)


def edited(tmp_path, edit):
    folder = shutil.copytree(ROBOTS / "inspire", tmp_path / "hand")
    record = json.loads((folder / "hand.json").read_text())
    edit(record["sides"]["right"], folder / "right.xml")
    (folder / "hand.json").write_text(json.dumps(record))
    return folder


def test_without_a_base_frame_the_palm_is_the_base(tmp_path):
    assert load_hand("inspire", "right").base_frame["link"] == "R_hand_base_link"
    hand = load_hand(edited(tmp_path, lambda side, xml: side.pop("base_frame")), "right")
    assert hand.base_frame == {"link": "right_palm", "position": [0, 0, 0], "quaternion": [1, 0, 0, 0]}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda side, xml: side["base_frame"].pop("position"), "lacks 'position'"),
        (lambda side, xml: side["base_frame"].update(quaternion=[0, 0, 1]), "quaternion of 4"),
        (lambda side, xml: side.pop("speed_limits"), "lacks 'speed_limits'"),
        (lambda side, xml: side["speed_limits"].update(R_ring_proximal_joint=None), "R_ring_proximal_joint"),
        (lambda side, xml: xml.unlink(), "right.xml"),
        (lambda side, xml: xml.write_text(xml.read_text().replace("ring_bend", "x")), "lacks right_ring_bend"),
        (lambda side, xml: xml.write_text(xml.read_text().replace('forcerange="-1 1"', "")), "forcerange"),
    ],
)
def test_an_incomplete_hand_is_refused_as_it_loads(tmp_path, edit, cause):
    with pytest.raises(InputError, match=cause):
        load_hand(edited(tmp_path, edit), "right")


@pytest.mark.parametrize("overwrite", [[], ["--overwrite"]])
@pytest.mark.parametrize("name", ["right.xml", "hand.json", "hand.png", "prior.npz"])
def test_add_hand_replaces_no_file_that_it_did_not_write(tmp_path, capsys, name, overwrite):
    out = tmp_path / "out"
    out.mkdir()
    shutil.copy(ROBOTS / "inspire/hand.json", out)
    # The built-in prior stands for one that a user fitted.
    content = (ROBOTS / "inspire/prior.npz").read_bytes() if name == "prior.npz" else b"<mujoco/>"
    (out / name).write_bytes(content)
    assert main(["add-hand", str(Toy(humanlike(3)).write_mjcf(tmp_path)), "--out", str(out), *overwrite]) == 2
    error = capsys.readouterr().err
    assert name in error and "--overwrite" not in error
    assert (out / name).read_bytes() == content


def test_a_hand_that_its_description_includes_is_not_replaced(tmp_path, capsys):
    shutil.copy(ROBOTS / "allegro/right.xml", tmp_path)
    (tmp_path / "scene.xml").write_text('<mujoco><include file="right.xml"/></mujoco>')
    assert main(["add-hand", str(tmp_path / "scene.xml"), "--out", str(tmp_path), "--overwrite"]) == 2
    assert "own input" in capsys.readouterr().err
