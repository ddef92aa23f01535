"""Regenerate robots/human.npz, each built-in hand's prior.npz and results/priors.md.

python scripts/make_priors.py DATA
"""

import sys
from pathlib import Path

import numpy as np

from spider_eig.hands.hand import built_in_hands
from spider_eig.paths import ROBOTS
from spider_eig.priors.corpus import find_sources, read_episodes
from spider_eig.priors.episode import Source
from spider_eig.priors.filter import survey
from spider_eig.priors.fit import fit_prior, sampled_prior
from spider_eig.priors.human import fit_human, save_human
from spider_eig.priors.prior import FittedPrior, Prior, Statistic, save_prior

CREDIT = (
    "Statistics of DexYCB (Chao et al.; CC BY-NC 4.0), HO-Cap (Wang et al.; CC BY 4.0), TACO (Liu et al.; CC BY 4.0), "
    "and the postures of facebookresearch/GeoRT, TianyuChai-creature/GeoRT and mimicrobotics/mimic_retargeter_lab "
    "(CC BY-NC 4.0) and dexsuite/dex-retargeting (MIT). The ten clips of bench10 are left out."
)
MANUS_RATE = 38.0
PAPER_COMPONENTS = {"sharpa": 9, "wuji": 9, "allegro": 10, "xhand": 6, "schunk": 5, "inspire": 3}
STATISTICS: tuple[Statistic, ...] = ("posture", "change", "grasp")


def corpus(data: Path) -> list[Source]:
    """The constructed clips only repeat TACO's, and of the posture files only the Manus ones have a known rate."""
    clips = find_sources([data / "clips" / name for name in ("dexycb", "hocap", "taco")])
    left_out = find_sources([data / "clips" / "bench10.txt"])
    postures = [source.path for source in find_sources([data / "postures"])]
    return [clip for clip in clips if clip not in left_out] + [
        Source(path, MANUS_RATE if path.stem.startswith("manus") else None) for path in postures
    ]


def first(fitted: FittedPrior) -> Prior:
    return next(iter(fitted.priors.values()))


def likeness(real: Prior, other: Prior, statistic: Statistic) -> str:
    """The relative error of the covariance, and the real variance that the other's components hold."""
    truth = real.covariances[statistic]
    error = np.linalg.norm(other.covariances[statistic] - truth) / np.linalg.norm(truth)
    directions, normalised = other.components(0.9, statistic)[0], truth / np.outer(real.half_range, real.half_range)
    return f"{error:.0%} / {np.trace(directions @ normalised @ directions.T) / np.trace(normalised):.0%}"


def main(data: Path) -> None:
    sources = corpus(data)
    bounds = survey(read_episodes(sources))
    save_human(fit_human((bounds.apply(episode)[0] for episode in read_episodes(sources)), CREDIT))
    shipped, drawn = [], []
    for hand in built_in_hands():
        fitted = fit_prior(hand, sources, credit=CREDIT)
        save_prior(fitted, ROBOTS / hand / "prior.npz", overwrite=True)
        prior, sampled = first(fitted), first(sampled_prior(hand))
        counts = " | ".join(str(len(prior.components(0.9, statistic)[1])) for statistic in STATISTICS)
        rms = np.sqrt(prior.covariances["posture"].diagonal().mean())
        shipped.append(
            f"| {hand} | {len(prior.mean)} | {PAPER_COMPONENTS[hand]} | {counts} | {rms:.2f} "
            f"| {prior.correlation_seconds:.2f} |"
        )
        cells = " | ".join(likeness(prior, sampled, statistic) for statistic in STATISTICS)
        drawn.append(f"| {hand} | {np.abs(sampled.mean - prior.mean).max():.3f} | {cells} |")
    provenance = fitted.provenance
    lines = [
        "# The built-in priors",
        "",
        f"`python scripts/make_priors.py {data}`. {CREDIT}",
        "The other DexYCB clips, HO-Cap and TACO are in the corpus, so a benchmark on those is not held out from it.",
        "",
        f"The corpus has {provenance.frames:,} frames. {provenance.losses} Postures rest on "
        f"{provenance.used['posture']:,} frames, changes on {provenance.used['change']:,} pairs "
        f"and grasps on {provenance.used['grasp']:,} frames.",
        "",
        "Components for 90% of the variance, in normalised coordinates:",
        "",
        "| Hand | Motors | Paper (EgoSuite) | Posture | Change | Grasp | Posture RMS, rad | Correlation time, s |",
        "|---" * 8 + "|",
        *shipped,
        "",
        "## A new hand's prior",
        "",
        "`add-hand` has no corpus, so it retargets draws from Gaussian mixtures of this one (`robots/human.npz`).",
        "Here that is compared with the fit to the real frames. Each cell gives the covariance's relative error",
        "(Frobenius norm), then the share of the real variance that the drawn prior's 90% components hold.",
        "",
        "| Hand | Worst error of the mean, rad | Posture | Change | Grasp |",
        "|---" * 5 + "|",
        *drawn,
    ]
    (Path(__file__).parents[1] / "results" / "priors.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
