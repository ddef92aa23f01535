"""The built-in hands' generated models."""

import json
import xml.etree.ElementTree as ElementTree
from functools import cache
from pathlib import Path

import mujoco
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import SIDES
from spider_eig.hands.hand import load_hand
from spider_eig.hands.importing.manifest import read_manifest
from spider_eig.paths import ROBOTS

MAKERS = Path(__file__).parents[2] / "shared/data/hands"
MOTORS = {"sharpa": 22, "wuji": 20, "allegro": 16, "xhand": 12, "schunk": 9, "inspire": 6}
every_hand = pytest.mark.parametrize(("name", "side"), [(name, side) for name in MOTORS for side in SIDES])


@cache
def report(name):
    return json.loads((ROBOTS / name / "hand.json").read_text())


def posed(hand, motors):
    data = mujoco.MjData(hand.model)
    data.qpos = hand.joint_angles(motors)
    mujoco.mj_forward(hand.model, data)
    return data


def open_posture(hand):
    return np.array([report(hand.name)["sides"][hand.side]["open_posture"][motor] for motor in hand.motors])


@every_hand
def test_shapes_and_frame(name, side):
    hand = load_hand(name, side)
    assert len(hand.motors) == MOTORS[name]
    assert hand.model.nmesh == 0 and hand.model.ngeom <= 28
    data = posed(hand, open_posture(hand))
    assert data.ncon == 0
    knuckles, tips = data.site_xpos[hand.sites("knuckle")], data.site_xpos[hand.sites("tip")]
    assert knuckles[2] == pytest.approx([0.105, 0, 0], abs=0.02)
    assert (tips[1:, 0] > knuckles[1:, 0] + 0.06).all()
    assert (np.diff(tips[:, 1]) * (1 if side == "right" else -1) < 0).all()
    assert (posed(hand, (hand.lower + hand.upper) / 2).site_xpos[hand.sites("tip")[1:], 2] < -0.02).all()
    pads = report(name)["sides"][side]["surface_error_mm"]["finger_pads"]
    assert pads["mean"] < 1.2 and pads["p95"] < 3 and pads["bias"] > 0


@pytest.mark.parametrize("side", SIDES)
def test_placeholder_speed_limits_are_replaced_motor_by_motor(side):
    assert set(load_hand("allegro", side).speed_limits) == {9.5}
    assert load_hand("inspire", side).speed_limits.tolist() == [1.87, 1.22, 4.5, 4.5, 4.5, 4.5]
    assert load_hand("schunk", side).speed_limits.tolist() == [0.34, 0.37, 0.8, 1.33, 0.8, 1.33, 0.98, 0.32, 0.98]


@every_hand
def test_followers_stay_within_their_limits(name, side):
    hand = load_hand(name, side)
    angles = hand.joint_angles(np.array([hand.lower, hand.upper]))
    assert (angles > hand.model.jnt_range[:, 0] - 1e-6).all() and (angles < hand.model.jnt_range[:, 1] + 1e-6).all()


@every_hand
def test_saturated_motors_settle_without_chatter(name, side):
    hand, rng = load_hand(name, side), np.random.default_rng(0)
    model = hand.model
    model.opt.timestep, model.opt.integrator = 0.01, mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    model.opt.disableflags = mujoco.mjtDisableBit.mjDSBL_CONTACT | mujoco.mjtDisableBit.mjDSBL_GRAVITY
    data = posed(hand, open_posture(hand))
    for _ in range(4):
        data.ctrl = np.where(rng.random(model.nu) < 0.5, hand.lower, hand.upper)
        mujoco.mj_step(model, data, 150)
        assert np.abs(data.qvel).max() < 0.02
        assert data.qpos == pytest.approx(hand.joint_angles(data.ctrl), abs=0.03)


@pytest.mark.parametrize("name", ["schunk", "inspire"])
def test_followers_hold_against_a_motors_full_torque(name):
    hand = load_hand(name, "right")
    model, middle = hand.model, (hand.lower + hand.upper) / 2
    model.opt.timestep, model.opt.integrator = 0.01, mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    model.opt.disableflags = mujoco.mjtDisableBit.mjDSBL_CONTACT
    for follower, terms in zip(model.eq_obj1id, model.eq_data, strict=True):
        data = posed(hand, middle)
        data.ctrl, data.qfrc_applied[follower] = middle, hand.torque_limits.min() / terms[1]
        mujoco.mj_step(model, data, 100)
        assert data.qpos == pytest.approx(hand.joint_angles(data.qpos[hand.motor_joints]), abs=0.01)


def urdf_pose(joints, link, base, angles):
    """Forward kinematics straight from the URDF's text, with none of the importer's code."""
    if link == base:
        return np.eye(4)
    joint, pose = joints[link], np.eye(4)

    def numbers(tag, key):
        found = joint.find(f"{tag}[@{key}]")
        return np.zeros(3) if found is None else np.array(found.get(key).split(), float)

    turn = numbers("axis", "xyz") * angles.get(joint.get("name"), 0) / (np.linalg.norm(numbers("axis", "xyz")) or 1)
    pose[:3, :3] = (Rotation.from_euler("xyz", numbers("origin", "rpy")) * Rotation.from_rotvec(turn)).as_matrix()
    pose[:3, 3] = numbers("origin", "xyz")
    return urdf_pose(joints, joint.find("parent").get("link"), base, angles) @ pose


@pytest.mark.skipif(not MAKERS.is_dir(), reason="needs the makers' files")
@every_hand
def test_fingertips_limits_and_couplings_are_the_makers(name, side):
    hand, found = load_hand(name, side), report(name)["sides"][side]
    manifest = read_manifest(ROBOTS / name / "manifest.toml")
    urdf = ElementTree.parse(MAKERS / name / manifest.descriptions[SIDES.index(side) % len(manifest.descriptions)])
    joints = {joint.find("child").get("link"): joint for joint in urdf.findall("joint")}
    by_name = {joint.get("name"): joint for joint in joints.values()}
    names = [hand.model.joint(joint).name for joint in range(hand.model.njnt)]
    limits = [[float(by_name[joint].find("limit").get(key)) for key in ("lower", "upper")] for joint in names]
    assert hand.model.jnt_range == pytest.approx(np.array(limits), abs=1e-6)
    if not manifest.torque_limits:
        assert hand.torque_limits == pytest.approx([float(by_name[m].find("limit").get("effort")) for m in hand.motors])

    base = found["base_frame"]
    to_base = Rotation.from_quat(base["quaternion"], scalar_first=True).inv()
    for motors in np.random.default_rng(0).uniform(hand.lower, hand.upper, (5, len(hand.motors))):
        angles = dict(zip(hand.motors, motors, strict=True))
        for follower in set(names) - set(hand.motors):
            mimic = by_name[follower].find("mimic")
            sign = -1 if follower == "left_hand_j5" else 1
            angles[follower] = sign * float(mimic.get("multiplier")) * angles[mimic.get("joint")]
        tips = to_base.apply(posed(hand, motors).site_xpos[hand.sites("tip")] - base["position"])
        for finger, site, tip in zip(hand.fingers, hand.sites("tip"), tips, strict=True):
            # Where the maker has no frame at the fingertip, the site rides on the maker's last link.
            last = by_name[names[hand.model.body_jntadr[hand.model.site_bodyid[site]]]].find("child").get("link")
            frame = found["tip_frames"][finger]
            offset = np.zeros(3) if frame else hand.model.site_pos[site]
            expected = urdf_pose(joints, frame or last, base["link"], angles) @ [*offset, 1]
            assert np.linalg.norm(tip - expected[:3]) < 1e-4
