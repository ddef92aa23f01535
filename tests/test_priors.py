import json
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from foreign_files import as_hub_cache
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from mcap_protobuf.writer import Writer
from scipy.interpolate import make_interp_spline
from scipy.signal import lfilter
from scipy.spatial.transform import Rotation

from spider_eig.cli.main import main
from spider_eig.clips.conventions import reorder
from spider_eig.clips.skeleton import REST_BONES, keypoints_from_bones
from spider_eig.errors import InputError
from spider_eig.hands.hand import built_in_hands, load_hand
from spider_eig.hands.retarget import retarget_postures
from spider_eig.paths import ROBOTS
from spider_eig.priors.corpus import find_sources, read_episodes
from spider_eig.priors.episode import Episode, Source, mirrored
from spider_eig.priors.filter import survey
from spider_eig.priors.fit import fit_prior, fit_prior_for_new_hand
from spider_eig.priors.human import load_human
from spider_eig.priors.moments import Autocorrelation
from spider_eig.priors.prior import load_prior, save_prior
from spider_eig.priors.sides import Sides

ROOT = Path(__file__).parents[1]
POSTURES = ROOT.parent / "shared" / "data" / "postures"
DRAWS = np.random.default_rng(0).permutation(load_human().mixtures["posture"].sample(2000))


def motion(frames=300, seed=0):
    """A right hand that drifts through the room, reaching a new posture each second."""
    rng = np.random.default_rng(seed)
    knots = rng.choice(DRAWS, frames // 30 + 2) + 0.03 * rng.normal(size=(frames // 30 + 2, 1, 3)) + 0.5
    keypoints = make_interp_spline(np.arange(len(knots)), knots, k=1)(np.arange(frames) / 30)
    return keypoints @ Rotation.random(rng=rng).as_matrix()


def saved(path, **arrays):
    np.savez_compressed(path, **arrays)
    return path


def episodes(*paths):
    return list(read_episodes(find_sources(paths)))


def right_prior(*paths, hand="inspire"):
    return next(iter(fit_prior(hand, find_sources(paths)).priors.values()))


def relative_error(matrix, truth):
    return np.linalg.norm(matrix - truth) / np.linalg.norm(truth)


@pytest.mark.parametrize("name", built_in_hands())
def test_shipped_priors_are_current_on_both_sides(name):
    for side, keypoints in (("right", DRAWS[:500]), ("left", mirrored(DRAWS[:500]))):
        hand = load_hand(name, side)
        prior, motors = load_prior(hand), retarget_postures(hand, keypoints)
        assert set(prior.covariances) == {"posture", "change", "grasp"}
        assert np.abs(prior.mean - motors.mean(0)).max() < 0.12
        assert relative_error(np.cov(motors.T), prior.covariances["posture"]) < 0.25
        directions, variances = prior.components(0.9)
        total = prior.components(1.0)[1].sum()
        assert variances[:-1].sum() < 0.9 * total <= variances.sum()
        assert directions @ directions.T == pytest.approx(np.eye(len(directions)), abs=1e-9)


def test_a_flat_human_hand_leaves_no_robot_finger_hooked():
    hand = load_hand("wuji", "right")
    motors = retarget_postures(hand, keypoints_from_bones(REST_BONES)[None])[0]
    assert np.abs(motors[hand.body_finger[hand.model.jnt_bodyid[hand.motor_joints]] > 0]).max() < 0.7


def test_streaming_gives_the_moments_of_the_whole_array_and_pools_left_with_right(tmp_path):
    first, second = motion(2100), motion(200, seed=1)
    np.save(tmp_path / "left.npy", np.asfortranarray(mirrored(second)))
    fitted = fit_prior("schunk", find_sources([saved(tmp_path / "a.npz", right_hand=first), tmp_path / "left.npy"]))
    assert fitted.provenance.used == {"posture": 2300}
    for hand, prior in fitted.priors.items():
        both = np.concatenate([first, second])
        motors = retarget_postures(hand, both if hand.side == "right" else mirrored(both))
        assert prior.mean == pytest.approx(motors.mean(0), abs=0.005)
        assert relative_error(prior.covariances["posture"], np.cov(motors.T)) < 0.01


def test_change_and_grasp_take_the_right_frames(tmp_path):
    keypoints = motion()
    keypoints[240:] = keypoints[240] + np.arange(60)[:, None, None] * [0, 0, 0.004]
    pose = np.tile([0.0, 0, 0, 1, 0, 0, 0], (300, 1))
    pose[240:, 2] = 0.004 * np.arange(60)
    clip = saved(tmp_path / "clip.npz", right_hand=keypoints, fps=30, object_pose=pose)
    grasping = episodes(clip)[0].grasping
    assert not grasping[:240].any() and grasping[250:].all()
    motors = retarget_postures(load_hand("inspire", "right"), keypoints)
    change = motors[9:] - motors[:-9]
    assert relative_error(right_prior(clip).covariances["change"], change.T @ change / len(change)) < 0.01


@pytest.mark.parametrize(("fps", "seconds", "lost"), [(30, 0.5, 0), (120, 0.2, 0), (30, 0.5, 0.4)])
def test_the_correlation_time_of_a_known_process(fps, seconds, lost):
    rng, timing = np.random.default_rng(0), Autocorrelation()
    postures = lfilter([1], [1, -np.exp(-1 / fps / seconds)], rng.normal(size=(2000, 200)), axis=0)
    keypoints = DRAWS[:1].repeat(2000, 0)
    keypoints[rng.random(2000) < lost] = np.nan
    timing.add(Episode(keypoints, fps), postures + 3)
    assert timing.seconds == pytest.approx(seconds, rel=0.1)


def test_tips_alone_give_nearly_the_motors_of_the_whole_hand():
    sides = Sides("wuji", load_human())
    whole, tips = (sides.retarget(keypoints) for keypoints in (DRAWS[:500], DRAWS[:500, ::4]))
    assert relative_error(np.cov(tips.T), np.cov(whole.T)) < 0.3


@pytest.mark.parametrize("real", [False, True])
def test_each_planted_glitch_is_dropped_at_its_own_level(real):
    if real and not POSTURES.exists():
        pytest.skip("needs the real postures")
    clean = np.load(POSTURES / "geort.npz")["right_hand"][:3000].astype(float) if real else motion(3000)
    keypoints = clean.copy()
    keypoints[40] += 0.5
    keypoints[100, 8] += 0.4
    keypoints[200] = keypoints[200, 0] + Rotation.from_rotvec([0, 0, 1.2]).apply(keypoints[200] - keypoints[200, 0])
    keypoints[400:405], keypoints[410] = np.nan, 0
    keypoints[630:660, 12] += 0.25 * np.array([0.6, 0.0, 0.8])
    keypoints[1500:1800] += 0.03 * np.random.default_rng(0).normal(size=(300, 1, 3))

    def filtered(frames):
        corpus = [Episode(piece, None) for piece in np.split(frames, 10)]
        bounds = survey(corpus)
        kept, counts = zip(*map(bounds.apply, corpus), strict=True)
        levels = {level: sum(count[level] for count in counts) for level in ("untracked", "frame", "chunk", "episode")}
        return np.concatenate([episode.tracked for episode in kept]), levels

    (before, usual), (after, levels) = filtered(clean), filtered(keypoints)
    planted = np.r_[39:42, 99:102, 199:202, 400:405, 410, 630:660, 1500:1800]
    assert before.mean() > 0.97
    assert not after[planted].any()
    assert np.delete(after, planted).mean() > 0.97
    assert levels == pytest.approx({"untracked": 6, "frame": 9, "chunk": usual["chunk"] + 30, "episode": 300}, rel=0.1)


def test_a_file_of_jitter_is_dropped_and_does_not_stop_the_fit(tmp_path):
    for seed in range(9):
        jitter = np.random.default_rng(0).normal(size=(90, 21, 3)) * (0.02 if seed == 4 else 0)
        saved(tmp_path / f"{seed}.npz", right_hand=motion(90, seed) + jitter)
    provenance = fit_prior("inspire", find_sources([tmp_path])).provenance
    assert provenance.used["posture"] == 8 * 90


def test_shuffled_postures_are_not_taken_for_glitches():
    corpus = [Episode(DRAWS[:500] @ Rotation.random(500, rng=0).as_matrix(), None)]
    assert survey(corpus).apply(corpus[0])[0].tracked.mean() > 0.97


@pytest.mark.parametrize("fixed_size", [False, True])
def test_egosteer_files(tmp_path, tmp_path_factory, fixed_size):
    right, left = motion(2500)[:, ::4], motion(2500, seed=1)[:, ::4]
    state = np.zeros((2500, 74), np.float32)
    state[:, 29:35] = state[:, 38:44] = [1, 0, 0, 0, 1, 0]
    state[:, 26:29], state[:, 44:59] = mirrored(left[:, 0]), mirrored(left[:, 1:]).reshape(-1, 15)
    state[:, 35:38], state[:, 59:74] = right[:, 0], right[:, 1:].reshape(-1, 15)
    state[2200, 38:44] = [0, 1, 0, -1, 0, 0]
    presence, observed = np.repeat([1, 3], [1900, 600]), np.arange(2500) != 7
    table = {
        "observation.state": pa.array(list(state), pa.list_(pa.float32(), 74 if fixed_size else -1)),
        "observation.hand_presence": presence[:, None].tolist() if fixed_size else presence,
        "source_frame_observed": observed,
        "episode_index": np.repeat([0, 1], [1900, 600]),
    }
    for folder in ("data/chunk-000", "meta"):
        (tmp_path / folder).mkdir(parents=True)
    pq.write_table(pa.table(table), tmp_path / "data/chunk-000/file-000.parquet")
    pq.write_table(pa.table({"task": ["pour"]}), tmp_path / "meta/tasks.parquet")
    (tmp_path / "meta/info.json").write_text('{"fps": 25}')
    found = episodes(tmp_path)
    left[7] = np.nan
    for episode, expected in zip(found, (left[:1900], left[1900:], right[1900:]), strict=True):
        np.testing.assert_allclose(episode.keypoints, expected, atol=1e-6)
        assert episode.fps == 25
    assert survey(found).apply(found[2])[1]["frame"] == 3

    snapshot = as_hub_cache(tmp_path, cache := tmp_path_factory.mktemp("cache"))
    for source in (cache, snapshot, snapshot / "data/chunk-000/file-000.parquet"):
        assert [(len(episode.keypoints), episode.fps) for episode in episodes(source)] == [
            (1900, 25),
            (600, 25),
            (600, 25),
        ]


@pytest.mark.parametrize("name", ["prior.npz", "prior.png"])
def test_fit_prior_replaces_only_what_it_wrote(tmp_path, capsys, name):
    np.savez(tmp_path / "postures.npz", right_hand=motion())
    command = ["fit-prior", str(tmp_path / "postures.npz"), "--hand", "inspire", "--out"]
    assert main([*command, str(tmp_path / "postures.npz"), "--overwrite"]) == 2
    shutil.copy(tmp_path / "postures.npz", tmp_path / name)
    for overwrite in ([], ["--overwrite"]):
        assert main([*command, str(tmp_path / "prior.npz"), *overwrite]) == 2
    assert "--overwrite" not in capsys.readouterr().err
    assert (tmp_path / name).read_bytes() == (tmp_path / "postures.npz").read_bytes()
    (tmp_path / name).unlink()
    for overwrite, status in (([], 0), ([], 2), (["--overwrite"], 0)) if name == "prior.png" else ():
        assert main([*command, str(tmp_path / "prior.npz"), *overwrite]) == status


def egosuite_messages():
    file = descriptor_pb2.FileDescriptorProto(name="pose.proto", package="pose", syntax="proto3")
    kinds = descriptor_pb2.FieldDescriptorProto
    layout = {
        "Point": [{"name": axis, "type": kinds.TYPE_DOUBLE} for axis in "xyz"],
        "Transform": [{"name": "pos", "type_name": ".pose.Point"}],
        "HandFrame": [{"name": "transforms", "type_name": ".pose.Transform", "label": kinds.LABEL_REPEATED}],
        "BadFrameHand": [{"name": "is_bad", "type": kinds.TYPE_BOOL}],
    }
    for name, fields in layout.items():
        file.message_type.add(name=name, field=[{"number": n, **field} for n, field in enumerate(fields, 1)])
    types = message_factory.GetMessages([file], descriptor_pool.DescriptorPool())
    return types["pose.HandFrame"], types["pose.BadFrameHand"]


def test_egosuite_files(tmp_path):
    hand_frame, flag = egosuite_messages()
    hands, path = {"right": motion(60), "left": motion(60, seed=1)}, tmp_path / "episode.mcap"
    with Writer(str(path)) as writer:
        for frame in np.delete(np.arange(60), 20):
            time = 1_700_000_000 * 10**9 + int(frame) * 20_000_000
            for side, keypoints in (("right", hands["right"]), ("left", mirrored(hands["left"]))):
                transforms = [{"pos": dict(zip("xyz", point, strict=True))} for point in keypoints[frame]]
                writer.write_message(f"/pose/{side}_hand", hand_frame(transforms=transforms), log_time=time)
            writer.write_message("/annotation/bad_frame/pose/hand", flag(is_bad=bool(frame == 5)), log_time=time)
    for episode, expected in zip(episodes(path), hands.values(), strict=True):
        expected[[5, 20]] = np.nan
        np.testing.assert_allclose(episode.keypoints, expected)
        assert episode.fps == pytest.approx(50)

    content = path.read_bytes()
    for damaged in (content[:3000], content[:200] + bytes(500) + content[700:]):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="not a readable MCAP"):
            episodes(path)
    with Writer(str(path)) as writer:
        writer.write_message("/camera", flag(), log_time=0)
    with pytest.raises(InputError, match="It has: /camera"):
        episodes(path)


def test_other_conventions_are_refused_until_stated(tmp_path):
    keypoints = motion()
    as_mano = keypoints[:, reorder(np.arange(21)[None], "mano")[0].argsort()]
    for arrays, option, fix in [
        ({"right_hand": 1000 * keypoints}, "--units", {"units": "mm"}),
        ({"right_hand": as_mano}, "--keypoints mano", {"keypoints": "mano"}),
        ({"left_hand": keypoints}, "--swap-hands", {"swap_hands": True}),
    ]:
        path = saved(tmp_path / "postures.npz", **arrays)
        with pytest.raises(InputError, match=option):
            episodes(path)
        np.testing.assert_allclose(next(read_episodes([Source(path, **fix)])).keypoints, keypoints)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.npz", {"hand": motion()}, "It holds: hand"),
        ("a.npz", {"right_hand": np.zeros((50, 20, 3))}, "(50, 20, 3)"),
        ("a.npz", {"right_hand": np.array([None])}, "object"),
        ("a.npz", {"right_hand": motion(), "fps": 0}, "fps"),
        ("a.npz", {"right_hand": motion(), "fps": 30, "object_pose": np.ones((9, 7))}, "9 of the object"),
        ("a.npz", {"right_hand": motion()[:10]}, "30 good frames"),
        ("a.npz", {"right_hand": motion()[:0]}, "30 good frames"),
        ("a.npz", {"right_hand": np.full((50, 21, 3), np.nan)}, "untracked 50"),
        ("a.npz", {"right_hand": DRAWS[:1].repeat(50, 0)}, "never move"),
        ("a.npz", b"", "plain arrays"),
        ("a.npy", b"text", "plain arrays"),
        ("a.parquet", b"text", "parquet"),
        ("a.mcap", b"text", "MCAP"),
        ("a.csv", b"1,2", ".parquet"),
    ],
)
def test_a_bad_corpus_exits_2_with_its_cause(tmp_path, capsys, name, content, cause):
    path = tmp_path / name
    path.write_bytes(content) if isinstance(content, bytes) else saved(path, **content)
    assert main(["fit-prior", str(path), "--hand", "inspire", "--out", str(tmp_path / "out.npz")]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [path]


def test_a_prior_serves_only_the_hand_it_was_fitted_for(tmp_path):
    path, hand = tmp_path / "mine.npz", load_hand("inspire", "left")
    fitted = fit_prior("inspire", find_sources([saved(tmp_path / "a.npz", right_hand=motion(), fps=30)]))
    save_prior(fitted, path)
    assert np.array_equal(load_prior(hand, path).mean, list(fitted.priors.values())[1].mean)
    with pytest.raises(InputError, match="inspire, not xhand"):
        load_prior(load_hand("xhand", "left"), path)
    stored = dict(np.load(path))
    assert json.loads(str(stored["provenance"]))["sources"] == ["a.npz"]
    for edit, cause in [
        ({"format_version": 2}, "newer"),
        ({"left_motors": stored["left_motors"][::-1]}, "motors"),
        ({"left_limits": 2 * stored["left_limits"]}, "limits"),
        ({"left_mean": np.nan * stored["left_mean"]}, "impossible"),
    ]:
        with pytest.raises(InputError, match=cause):
            load_prior(hand, saved(path, **stored | edit))
    with pytest.raises(InputError, match="not a prior file"):
        load_prior(hand, tmp_path / "a.npz")


def test_a_new_hand_gets_nearly_the_prior_of_the_real_corpus(tmp_path):
    folder = shutil.copytree(ROBOTS / "xhand", tmp_path / "hand", ignore=shutil.ignore_patterns("prior.npz", "right.*"))
    fit_prior_for_new_hand(folder)
    drawn, real = load_prior(load_hand(folder, "left")), load_prior(load_hand("xhand", "left"))
    assert drawn.mean == pytest.approx(real.mean, abs=0.05)
    for statistic, covariance in real.covariances.items():
        assert relative_error(drawn.covariances[statistic], covariance) < 0.25


def test_the_commands_in_the_docs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / "own-prior.md").read_text(), re.DOTALL))
    command = shlex.split(blocks["sh"])[1:]
    assert main(command) == 0
    assert "Frames dropped: untracked 0, frame 0" in capsys.readouterr().out
    assert Path("my_prior.png").read_bytes().startswith(b"\x89PNG")
    assert main(command) == 2
    assert "exists already" in capsys.readouterr().err
    exec(blocks["python"], {})
    hand = load_hand("wuji", "right")
    assert np.array_equal(*(load_prior(hand, Path(name)).mean for name in ("my_prior.npz", "from_python.npz")))
