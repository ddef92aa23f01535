"""Kinematic retargeting, and the scene around it."""

from dataclasses import replace
from functools import cache

import mujoco
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from spider_eig import ClipFixes, Settings, built_in_hands, load_clip, load_hand, mirror_clip, retarget
from spider_eig.hands.kinematics import Kinematics, Pose, site_points
from spider_eig.hands.retarget import retarget_frames
from spider_eig.scenes.motion import Motion
from spider_eig.scenes.mounts import FloatingWrist
from spider_eig.scenes.task import build_task
from spider_eig.search.limits import clear_start


@cache
def task_of(name, hand="schunk"):
    clip = load_clip(name)
    return build_task(clip, {side: load_hand(hand, side) for side in clip.hands})


def tips(hand, pose):
    return Kinematics(hand)(pose).locate(site_points(hand, hand.sites("tip")))


@pytest.mark.parametrize("name", ["sharpa", "schunk"])
def test_the_jacobian_matches_finite_differences(name):
    hand, random = load_hand(name, "left"), np.random.default_rng(0)
    pose = Pose(random.normal(size=(1, 3)), Rotation.random(1, rng=random).as_matrix(), hand.relaxed[None])
    step, directions = 1e-6 * random.normal(size=6 + len(hand.motors)), random.normal(size=(1, 5, 3))
    moved = Pose(
        pose.position + pose.rotation @ step[:3],
        pose.rotation @ Rotation.from_rotvec(step[3:6]).as_matrix(),
        pose.motors + step[6:],
    )
    jacobian = Kinematics(hand)(pose).jacobian(hand.model.site_bodyid[hand.sites("tip")], tips(hand, pose), directions)
    assert jacobian @ step == pytest.approx(((tips(hand, moved) - tips(hand, pose)) * directions).sum(-1), abs=1e-10)


@pytest.mark.parametrize("keypoints", [slice(None), [0, 4, 8, 12, 16, 20]], ids=["21", "6"])
@pytest.mark.parametrize("side", ["right", "left"])
def test_retargeting_reaches_the_tips_in_any_frame(side, keypoints):
    clip = load_clip("pour_mug")
    human = (clip if side == "right" else mirror_clip(clip)).hands[side][::20, keypoints]
    hand, turn = load_hand("sharpa", side), Rotation.random(rng=np.random.default_rng(1)).as_matrix()
    pose, turned = (retarget_frames(Kinematics(hand), points) for points in (human, human @ turn.T + 1))
    assert (
        np.linalg.norm(
            tips(hand, pose) - human[:, -17:][:, ::4] if len(human[0]) == 21 else tips(hand, pose) - human[:, 1:],
            axis=-1,
        ).mean()
        < 0.006
    )
    assert turned.motors == pytest.approx(pose.motors, abs=0.05)
    assert turned.rotation == pytest.approx(turn @ pose.rotation, abs=0.02)


@pytest.mark.parametrize("name", built_in_hands())
def test_the_kinematic_solution_is_near_smooth_within_limits_and_clear(name):
    task = task_of("wipe_board", name)
    scene, path = task.scene, task.reference.path
    (robot,), data = scene.robots, mujoco.MjData(scene.model)
    motors, depth = path[:, robot.motors], 0.0
    assert (motors >= robot.hand.lower - 1e-9).all() and (motors <= robot.hand.upper + 1e-9).all()
    assert np.abs(np.diff(path, 2, axis=0)).max() < 0.02
    assert np.linalg.norm(tips(robot.hand, robot.pose(path)) - task.targets.fingertips, axis=-1).mean() < 0.02
    for qpos in task.targets.qpos[::10]:
        data.qpos[:] = qpos
        mujoco.mj_fwdPosition(scene.model, data)
        depth = max(depth, -data.contact.dist.min(initial=0))
    assert depth < 0.005


def test_the_wrists_joints_put_the_palm_where_its_coordinates_say():
    scene, path = task_of("pour_mug").scene, task_of("pour_mug").reference.path
    (robot,), data = scene.robots, mujoco.MjData(scene.model)
    coordinates = path[[250]] + np.random.default_rng(0).normal(0, 0.3, path.shape[1])
    data.qpos[:] = scene.qpos(coordinates[0])
    mujoco.mj_kinematics(scene.model, data)
    pose = robot.pose(coordinates)
    assert data.body("right_palm").xpos == pytest.approx(pose.position[0], abs=1e-5)
    assert data.body("right_palm").xmat == pytest.approx(pose.rotation.ravel(), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_the_wrist_stays_far_from_gimbal_lock_through_two_whole_turns(seed):
    random, share = np.random.default_rng(seed), np.linspace(0, 1, 300)[:, None]
    spin, tilt = (Rotation.random(rng=random).apply([size, 0, 0]) for size in (4 * np.pi, 1.2))
    rotations = (
        Rotation.from_rotvec(share * tilt) * Rotation.from_rotvec(share * spin) * Rotation.random(rng=random)
    ).as_matrix()
    angles = FloatingWrist.suited_to(rotations).joints(Motion(np.zeros((300, 3)), rotations))[:, 3:]
    assert np.abs(angles[:, 1]).max() < np.radians(45)
    assert np.abs(np.diff(angles, axis=0)).max() < 0.1


@pytest.mark.parametrize(
    ("task", "supported"), [("pour_mug", False), ("rearrange_pencil", False), ("pour_tube", True), ("stir_rod", False)]
)
def test_an_untouched_object_stays_where_it_was_recorded(task, supported):
    scene, reference = task_of(task).scene, task_of(task).reference
    data, recorded = mujoco.MjData(scene.model), reference.object_pose[0, 0]
    data.ctrl[:] = reference.path[0] + np.eye(scene.model.nu)[2]
    data.qpos[:] = scene.qpos(data.ctrl)
    data.qpos[:2] += 0.002
    mujoco.mj_step(scene.model, data, 100)
    assert data.qpos[:3] == pytest.approx(recorded[:3], abs=0.014)
    assert abs(data.qpos[3:7] @ recorded[3:]) > np.cos(np.radians(13) / 2)
    assert bool(len(scene.rest.fixtures.posts)) == supported


@pytest.mark.parametrize(("degrees", "propped"), [(18, False), (35, True)])
def test_an_object_that_was_tracked_askew_tips_onto_the_table_and_one_that_leans_is_propped(degrees, propped):
    clip = load_clip("wipe_board", ClipFixes(frames=(0, 66)))
    pose, askew = clip.object_pose.copy(), Rotation.from_euler("x", degrees, degrees=True)
    pose[..., 3:] = (askew * Rotation.from_quat(pose[..., 3:], scalar_first=True)).as_quat(scalar_first=True)
    result = retarget(replace(clip, object_pose=pose), "xhand", settings=Settings(iterations=1))
    assert bool(result.metrics["support_posts"]) == propped
    assert any("comes to rest 18 degrees" in note for note in result.metrics["clip_notes"]) != propped
    assert not any("starts away" in fault for fault in result.metrics["faults"])
    assert np.degrees(result.errors[100, 0, 1]) == pytest.approx(0 if propped else degrees, abs=3)


def test_the_table_is_where_the_object_rests_in_any_world():
    clip, shift = load_clip("wipe_board"), np.array([3, -2, 0.74])
    poses = clip.object_pose + np.r_[shift, np.zeros(4)]
    moved = replace(clip, object_pose=poses, hands={"right": clip.hands["right"] + shift})
    scene = build_task(moved, {"right": load_hand("inspire", "right")}).scene
    assert scene.rest.fixtures.table == pytest.approx(0.74, abs=0.002)


def test_a_start_inside_the_object_and_the_table_is_freed():
    scene, reference = task_of("wipe_board").scene, task_of("wipe_board").reference
    buried = reference.path[reference.intervals[0].start] - 0.03 * np.eye(scene.model.nu)[2]
    data = mujoco.MjData(scene.model)
    for qpos, overlapping in ((scene.qpos(buried), True), (clear_start(scene, buried)[0].qpos, False)):
        data.qpos[:] = qpos
        mujoco.mj_forward(scene.model, data)
        assert (data.sensor("right_overlap").data[0] < 0) == overlapping


def test_fingers_meet_each_other_the_other_hand_the_object_and_the_table():
    model = task_of("lift_box", "allegro").scene.model

    def last_link(site):
        return model.body_geomadr[model.site(site).bodyid[0]]

    thumb = last_link("right_thumb_tip")
    for other in (
        last_link("right_index_tip"),
        last_link("left_thumb_tip"),
        model.body("object0").geomadr[0],
        model.geom("table").id,
    ):
        assert (
            model.geom_contype[thumb] & model.geom_conaffinity[other]
            or model.geom_contype[other] & model.geom_conaffinity[thumb]
        )
    # Allegro's two sides have the same joint names.
    assert model.joint("joint_0.0").id != model.joint("left_joint_0.0").id


@pytest.mark.parametrize(
    ("task", "sides", "overlapping"),
    [
        ("rearrange_cup", ["right", "right"], False),
        ("hand_over", ["right", "left"], True),
        ("lift_box", ["right", "left"], True),
    ],
)
def test_contact_intervals_are_read_from_the_recording(task, sides, overlapping):
    first, second = intervals = task_of(task).reference.intervals
    assert sorted(task_of(task).scene.robots[one.hand].hand.side for one in intervals) == sorted(sides)
    assert (second.start < first.end) == overlapping
