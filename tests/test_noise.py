"""The sampler and the update, against the paper's equations."""

from dataclasses import replace

import jax
import numpy as np
import pytest
from scipy.stats import multivariate_normal

from spider_eig import InputError, Noise, fit_noise, load_hand, load_prior, preset
from spider_eig.search.optimizer import Optimizer
from spider_eig.search.presets import PRESETS
from spider_eig.search.sampling import Basis, Limits, elite_weights, updated, within
from spider_eig.search.settings import Protocol
from spider_eig.stopwatch import Stopwatch

PRIOR = load_prior(load_hand("xhand", "right"))
MOTORS = len(PRIOR.mean)


def basis(steps=4, knots=2, timing=None):
    envelopes = np.random.default_rng(0).random((steps, knots, 1))
    maps = np.tile(np.eye(6), (steps, 1, 1, 1))
    return Basis(envelopes, np.ones((knots, 1, 6 + MOTORS)), maps, np.eye(knots) if timing is None else timing)


def optimizer(name):
    noises = (fit_noise(preset(name), PRIOR).padded(),)
    return Optimizer(preset(name), noises, (PRIOR,), Protocol(), 3, None, Stopwatch(), print)


def draws(name, scale=1.0, timing=None):
    return np.asarray(optimizer(name).draw(basis().scales, basis(timing=timing).timing, scale, np.ones(40_000)))[
        :, :, 0
    ]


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


def test_arms_share_their_random_streams():
    joint, mixed, eigen = (draws(name) for name in ("joint", "eigendexplore", "eigen"))
    assert np.array_equal(joint[..., :6], mixed[..., :6])
    assert np.abs(mixed[..., 6:] - (joint[..., 6:] + eigen[..., 6:]) / np.sqrt(2)).max() < 1e-4


@pytest.mark.parametrize(("name", "correlation"), [("temporal", np.exp(-1)), ("eigendexplore", 0)])
def test_temporal_noise_is_correlated_as_human_motion_is(name, correlation):
    timing = optimizer(name).timing(np.array([0, PRIOR.correlation_seconds]))
    assert np.corrcoef(draws(name, timing=timing)[:, :, 7].T)[0, 1] == pytest.approx(correlation, abs=0.02)


def test_log_probability_and_entropy_are_the_gaussians():
    noise = fit_noise(preset("eigendexplore"), PRIOR)
    offsets, gaussian = noise.sample(jax.random.key(1), (5,)), multivariate_normal(cov=noise.covariance())
    assert np.asarray(noise.log_probability(offsets)) == pytest.approx(gaussian.logpdf(offsets), rel=1e-4)
    assert float(noise.entropy()) == pytest.approx(gaussian.entropy(), rel=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_update_is_equation_3(seed):
    random, spread = np.random.default_rng(seed), basis()
    plan, knots, costs = (
        random.normal(size=(4, 6 + MOTORS)),
        random.normal(size=(50, 2, 1, 6 + MOTORS)),
        random.random(50),
    )
    elite = np.argsort(costs)[:5]
    weights = np.exp((costs[elite].mean() - costs[elite]) / (costs[elite].std(ddof=1) + 0.01))
    expected = plan + spread.envelopes[..., 0] @ np.tensordot(weights / weights.sum(), knots[elite, :, 0], 1)
    assert np.asarray(updated(plan, spread, knots, costs, 5, 1.0)) == pytest.approx(expected, abs=1e-4)


def test_a_failed_rollout_gets_no_weight_even_among_the_elite():
    assert np.asarray(elite_weights(np.array([np.inf, 2, np.inf], "f"), 2, 1.0)).tolist() == [0, 1, 0]
    assert not np.asarray(elite_weights(np.full(3, np.inf, "f"), 2, 1.0)).any()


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
