"""Fit a hand's prior: stream a corpus through the filter and the retargeter into running moments."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import numpy as np

from spider_eig.errors import InputError
from spider_eig.priors.corpus import read_episodes
from spider_eig.priors.episode import Episode, Source
from spider_eig.priors.filter import LEVELS, Filter, survey
from spider_eig.priors.human import load_human
from spider_eig.priors.moments import FEWEST_FRAMES, Autocorrelation, Moments, statistic_rows
from spider_eig.priors.prior import FittedPrior, Prior, Provenance, Statistic, save_prior
from spider_eig.priors.sides import Sides

SAMPLED = ("draws from human.npz",)
"""The sources that a prior from the built-in statistics names."""
_DRAWS = 4000
_BATCH_FRAMES = 1000
_LEAST_SPREAD = 1e-3


def fit_prior(
    hand: str | Path, sources: Sequence[Source], progress: Callable[[int, int], None] | None = None, credit: str = ""
) -> FittedPrior:
    """Fit every side of a hand to a corpus of human postures.

    Args:
        hand: A built-in hand's name, or a folder made by `add_hand`.
        sources: From `find_sources`.
        progress: Is told the frames done and the frames in all.
        credit: Whose data this is, to be stored with the prior.

    Returns:
        A prior for each side, in radians, and what it was fitted on. `save_prior` writes it.

    Raises:
        InputError: The hand is unknown, a file is unreadable or not in metres, too few frames pass the filter, or the
            fingers never move.
    """
    human = load_human()
    sides = Sides(hand, human)
    bounds = survey(read_episodes(sources))
    moments: dict[Statistic, Moments] = defaultdict(lambda: Moments(sides.size))
    timing, dropped, done = Autocorrelation(), Counter[str](), 0
    for episode, motors, lost in _retargeted(read_episodes(sources), bounds, sides):
        for statistic, rows in statistic_rows(episode, motors).items():
            _add(moments[statistic], statistic, rows)
        timing.add(episode, motors)
        dropped.update(lost)
        done += len(motors)
        if progress:
            progress(done, bounds.frames)
    provenance = Provenance(
        sources=tuple(source.path.name for source in sources),
        frames=done,
        dropped={level: dropped[level] for level in LEVELS},
        used={statistic: found.count for statistic, found in moments.items() if _usable(found)},
        credit=credit,
    )
    if moments["posture"].count < FEWEST_FRAMES:
        kept = moments["posture"].count
        raise InputError(f"A prior needs {FEWEST_FRAMES} good frames; {kept} of {done} were. {provenance.losses}")
    if "posture" not in provenance.used:
        raise InputError("The fingers never move in this corpus, so it has no components.")
    return _fitted(sides, moments, timing.seconds or human.correlation_seconds, provenance)


def fit_prior_for_new_hand(folder: str | Path) -> FittedPrior:
    """Write a hand folder's prior.npz from the built-in statistics of human postures."""
    fitted = sampled_prior(folder)
    save_prior(fitted, Path(folder) / "prior.npz", overwrite=True)
    return fitted


def sampled_prior(hand: str | Path) -> FittedPrior:
    """The prior of postures drawn from the built-in statistics."""
    human = load_human()
    sides = Sides(hand, human)
    moments = {statistic: Moments(sides.size) for statistic in human.mixtures}
    for statistic, mixture in human.mixtures.items():
        motors = sides.retarget(mixture.sample(_DRAWS))
        _add(moments[statistic], statistic, motors.reshape(-1, 2, sides.size) if statistic == "change" else motors)
    used = {statistic: found.count for statistic, found in moments.items()}
    provenance = Provenance(SAMPLED, used["posture"], dict.fromkeys(LEVELS, 0), used, human.credit)
    return _fitted(sides, moments, human.correlation_seconds, provenance)


def _retargeted(
    episodes: Iterable[Episode], bounds: Filter, sides: Sides
) -> Iterator[tuple[Episode, np.ndarray, Counter[str]]]:
    """On all cores, a few episodes ahead, and in order, so that the sums do not depend on the count of cores."""

    def work(batch: list[Episode]) -> list[tuple[Episode, np.ndarray, Counter[str]]]:
        kept, lost = zip(*map(bounds.apply, batch), strict=True)
        tracked = np.concatenate([episode.tracked for episode in kept])
        motors = np.full((len(tracked), sides.size), np.nan)
        if tracked.any():
            motors[tracked] = sides.retarget(np.concatenate([episode.keypoints for episode in kept])[tracked])
        ends = np.cumsum([len(episode.keypoints) for episode in kept])
        return list(zip(kept, np.split(motors, ends[:-1]), lost, strict=True))

    threads = min(os.cpu_count() or 1, 8)
    with ThreadPoolExecutor(threads) as pool:
        ahead: deque[Future] = deque()
        for batch in _batches(episodes):
            ahead.append(pool.submit(work, batch))
            if len(ahead) > threads:
                yield from ahead.popleft().result()
        for future in ahead:
            yield from future.result()


def _batches(episodes: Iterable[Episode]) -> Iterator[list[Episode]]:
    """Short episodes of one layout go together, since each call of the retargeter has a fixed cost."""
    for _, alike in groupby(episodes, lambda episode: episode.keypoints.shape[1]):
        batch: list[Episode] = []
        for episode in alike:
            batch.append(episode)
            if sum(len(member.keypoints) for member in batch) >= _BATCH_FRAMES:
                yield batch
                batch = []
        if batch:
            yield batch


def _add(moments: Moments, statistic: Statistic, rows: np.ndarray) -> None:
    if statistic == "change":
        # Noise is as likely to undo a change as to make it, so changes are taken about zero, not about their mean.
        moments.add(rows[:, 1] - rows[:, 0], centred=False)
    else:
        moments.add(rows)


def _usable(moments: Moments) -> bool:
    return moments.count >= FEWEST_FRAMES and moments.covariance.diagonal().max() > _LEAST_SPREAD**2


def _fitted(sides: Sides, moments: dict[Statistic, Moments], seconds: float, provenance: Provenance) -> FittedPrior:
    priors = [
        Prior(
            moments["posture"].mean[columns],
            {statistic: moments[statistic].covariance[columns, columns] for statistic in provenance.used},
            (hand.upper - hand.lower) / 2,
            seconds,
        )
        for hand, columns in zip(sides.hands, sides.columns, strict=True)
    ]
    return FittedPrior(dict(zip(sides.hands, priors, strict=True)), provenance)
