"""The sampler and the update, against the paper's equations."""

from dataclasses import replace

import jax
import numpy as np
import pytest
from scipy.stats import multivariate_normal

from spider_eig import InputError, Noise, fit_noise, load_hand, load_prior, preset
from spider_eig.search.limits import Limits, within
from spider_eig.search.optimizer import Optimizer, random_key
from spider_eig.search.parameterization import Parameterization
from spider_eig.search.presets import PRESETS
from spider_eig.search.settings import Protocol

PRIOR = load_prior(load_hand("xhand", "right"))
MOTORS = len(PRIOR.mean)


def optimizer(name):
    return Optimizer(preset(name), (fit_noise(preset(name), PRIOR).padded(),), PRIOR.correlation_seconds, Protocol())


def draws(name, scale=1.0, times=None, key=(3,)):
    mean = np.zeros((2, 1, 6 + MOTORS))
    return np.asarray(optimizer(name).sample(random_key(*key), mean, mean + 1, times, scale, np.ones(40_000)))[:, :, 0]


def test_the_sampled_covariance_is_equation_2():
    components, variances = PRIOR.components(0.9)
    in_radians = components * PRIOR.half_range
    eigen = in_radians.T @ np.diag(variances) @ in_radians
    expected = 0.5 * np.eye(MOTORS) + 0.5 * MOTORS * eigen / np.trace(eigen)
    assert np.cov(draws("eigendexplore")[:, 0, 6:].T) == pytest.approx(expected, abs=0.04)
    assert np.asarray(fit_noise(preset("eigendexplore"), PRIOR).covariance()) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", [name for name in PRESETS if not name.startswith("released")])
def test_the_texts_noises_have_the_baselines_total_variance(name):
    assert np.trace(fit_noise(preset(name), PRIOR).covariance()) == pytest.approx(MOTORS, rel=1e-5)


@pytest.mark.parametrize("name", ["released", "released-joint"])
def test_the_released_noise_adds_the_human_rms_and_never_anneals_it(name):
    human_rms = 0.297
    at_last_knot = 0.4 * draws(name, scale=0.0)[:, 0]
    assert np.sqrt((at_last_knot[:, 6:] ** 2).mean()) == pytest.approx(human_rms, rel=0.02)
    assert not at_last_knot[:, :6].any()
    assert (draws(name)[:, 0, 6:] ** 2).mean() == pytest.approx(1 + (human_rms / 0.4) ** 2, rel=0.02)


@pytest.mark.parametrize("name", ["released", "released-joint"])
@pytest.mark.parametrize("side", ["right", "left"])
def test_the_released_noise_has_its_authors_rms_on_their_hands(name, side):
    theirs = {"sharpa": 0.235, "wuji": 0.243, "allegro": 0.266, "xhand": 0.297, "schunk": 0.237, "inspire": 0.288}
    for hand, rms in theirs.items():
        assert eigen_rms(name, load_prior(load_hand(hand, side))) == pytest.approx(rms)


def test_another_hand_or_a_users_prior_gives_the_released_noise_its_own_rms():
    hand = load_hand("xhand", "right")
    own = np.sqrt(np.trace(PRIOR.covariances["posture"]) / MOTORS)
    assert own > 1.2 * 0.297
    assert eigen_rms("released", load_prior(replace(hand, released_noise_rms=None))) == pytest.approx(own)
    assert eigen_rms("released", load_prior(hand, hand.folder / "prior.npz")) == pytest.approx(own)


def eigen_rms(name, prior):
    """Radians, where the joint noise has 0.4."""
    noise = fit_noise(preset(name), prior)
    return 0.4 * np.linalg.norm(noise.eigen_std[:, None] * noise.directions) / np.sqrt(len(prior.mean))


def test_the_released_spectrum_is_the_eigenvalue_itself_in_radians():
    noise, eigenvalues = fit_noise(preset("released"), PRIOR), np.linalg.eigvalsh(PRIOR.covariances["posture"])[::-1]
    assert noise.eigen_std[1] / noise.eigen_std[0] == pytest.approx(eigenvalues[1] / eigenvalues[0])


def test_random_directions_keep_the_spectrum_and_lose_the_directions():
    human, random = (fit_noise(preset(name), PRIOR) for name in ("eigendexplore", "random"))
    assert random.eigen_std / random.eigen_std[0] == pytest.approx(human.eigen_std / human.eigen_std[0])
    unit = random.directions / PRIOR.half_range
    assert unit @ unit.T == pytest.approx(np.eye(len(unit)), abs=1e-9)
    assert abs(unit[0] @ (human.directions[0] / PRIOR.half_range)) < 0.9


def test_conditions_share_their_random_streams():
    joint, mixed, eigen = (draws(name) for name in ("joint", "eigendexplore", "eigen"))
    assert np.array_equal(joint[..., :6], mixed[..., :6])
    assert np.abs(mixed[..., 6:] - (joint[..., 6:] + eigen[..., 6:]) / np.sqrt(2)).max() < 1e-4


@pytest.mark.parametrize(("name", "correlation"), [("temporal", np.exp(-1)), ("eigendexplore", 0)])
def test_temporal_noise_is_correlated_as_human_motion_is(name, correlation):
    times = np.array([0, PRIOR.correlation_seconds])
    assert np.corrcoef(draws(name, times=times)[:, :, 7].T)[0, 1] == pytest.approx(correlation, abs=0.02)


def test_log_probability_and_entropy_are_the_gaussians():
    noise = fit_noise(preset("eigendexplore"), PRIOR)
    offsets, gaussian = noise.sample(jax.random.key(1), (5,)), multivariate_normal(cov=noise.covariance())
    assert np.asarray(noise.log_probability(offsets)) == pytest.approx(gaussian.logpdf(offsets), rel=1e-4)
    assert float(noise.entropy()) == pytest.approx(gaussian.entropy(), rel=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_update_is_equation_3(seed):
    random = np.random.default_rng(seed)
    candidates, costs = random.normal(size=(50, 2, 1, 6 + MOTORS)), random.random(50)
    elite = np.argsort(costs)[:5]
    weights = np.exp((costs[elite].mean() - costs[elite]) / (costs[elite].std(ddof=1) + 0.01))
    expected = np.tensordot(weights / weights.sum(), candidates[elite], 1)
    assert optimizer("joint").update(candidates[0], candidates, costs) == pytest.approx(expected, abs=1e-4)


def test_a_failed_rollout_gets_no_weight_even_among_the_elite():
    candidates, costs = np.arange(20.0).reshape(20, 1, 1, 1), np.full(20, np.inf)
    assert optimizer("joint").update(candidates[3], candidates, costs).item() == 3
    costs[7] = 2
    assert optimizer("joint").update(candidates[3], candidates, costs).item() == 7


def test_the_key_alone_decides_the_draws():
    first, other, again = (draws("eigendexplore", key=key) for key in ((3, 1), (3, 2), (3, 1)))
    assert np.array_equal(first, again) and abs(np.corrcoef(first.ravel(), other.ravel())[0, 1]) < 0.01


def test_the_optimizer_finds_a_minimum_from_costs_alone():
    own, mean = optimizer("eigendexplore"), np.zeros((1, 1, 6 + MOTORS))
    goal = np.random.default_rng(0).normal(size=mean.shape)
    for update in range(60):
        candidates = own.sample(random_key(0, update), mean, 0 * mean + 1, None, 0.93**update, own.amplitudes(128))
        mean = own.update(mean, candidates, np.linalg.norm((candidates - goal).reshape(128, -1), axis=1))
    assert mean == pytest.approx(goal, abs=0.03)


def test_a_knot_moves_the_mount_through_its_map_and_the_motors_directly():
    random, free = np.random.default_rng(0), Limits(*np.outer([-np.inf, np.inf, np.inf], np.ones(7 + 2)))
    nominal, envelopes, maps = random.random((4, 7 + 2)), random.random((4, 2, 1)), random.random((4, 1, 7, 6))
    knots = random.random((2, 1, 6 + 2))
    space, offsets = Parameterization(nominal, envelopes, maps, free, knots, None), envelopes[..., 0] @ knots[:, 0]
    expected = nominal + np.c_[np.einsum("tjc,tc->tj", maps[:, 0], offsets[:, :6]), offsets[:, 6:]]
    assert space.plan(knots) == pytest.approx(expected)
    assert np.asarray(space.controls(knots[None]))[0, :4] == pytest.approx(expected, abs=1e-5)


def test_limits_bound_range_and_speed_and_leave_the_rest():
    limits, wild = (
        Limits(np.full(2, -1), np.full(2, 1), np.array([0.1, 9])),
        np.random.default_rng(0).normal(size=(3, 50, 2)),
    )
    tame = np.asarray(within(limits, wild))
    assert np.abs(np.diff(tame[..., 0])).max() == pytest.approx(0.1, abs=1e-6)
    assert tame[..., 1] == pytest.approx(wild[..., 1].clip(-1, 1), abs=1e-6)


def test_bad_noise_is_refused():
    with pytest.raises(InputError, match="eigendexplore"):
        preset("pink")
    with pytest.raises(InputError, match="retained"):
        Noise(retained=0)
    with pytest.raises(InputError, match="grasp"):
        fit_noise(preset("eigen-grasp"), replace(PRIOR, covariances={"posture": PRIOR.covariances["posture"]}))
