"""Drop bad hand tracking at the three levels of EgoSmith (EgoSteer, arXiv 2607.09701): frame, chunk and episode."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from jaxtyping import Bool, Float

from spider_eig.clips.clip import fingertips
from spider_eig.clips.skeleton import finger_chains
from spider_eig.hands.palm import in_palm_frame, palm_axes
from spider_eig.priors.episode import Episode

LEVELS = ("untracked", "frame", "chunk", "episode")
"""A dropped frame counts under the first of these that drops it, so that one glitch does not cost an episode."""

_RATE = 30.0
_LONGEST_STEP, _LARGEST_TURN = 0.30, np.radians(41)
_FENCE = 2.5
_FEWEST_EPISODES = 8
# Gloves fix the wrist and some corpora hardly vary, so quartiles count as at least this far apart, in metres.
_LEAST_RANGE = np.r_[np.full(3, 0.15), np.full(15, 0.035)]
# Quartiles come from histograms, which do not grow with the corpus.
_BIN, _BINS = 0.001, 4000

Bounds = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Filter:
    """The bounds of one corpus."""

    frames: int
    motion: Bounds
    """Of an episode's mean fingertip speed."""
    coordinates: dict[int, Bounds]
    """Of the wrist and the wrist-relative fingertips, for each count of keypoints."""

    def apply(self, episode: Episode) -> tuple[Episode, Counter[str]]:
        """The episode with its bad frames untracked, and how many frames each level dropped."""
        episode, dropped = _without_jumps(episode)
        keep = episode.tracked
        if not keep.any():
            return episode, dropped
        outlying = _outside(_coordinates(episode), self.coordinates[episode.keypoints.shape[1]]).any(1)
        chunks = _chunks(episode)
        episode = _without(episode, np.isin(chunks, chunks[outlying]))
        dropped["chunk"] = int(keep.sum() - episode.tracked.sum())
        if _outside(_motion(episode), self.motion):
            dropped["episode"] = int(episode.tracked.sum())
            episode = _without(episode, keep)
        return episode, dropped


def survey(episodes: Iterable[Episode]) -> Filter:
    """One pass over the corpus, to find its quartiles."""
    histograms: dict[int, np.ndarray] = defaultdict(lambda: np.zeros((len(_LEAST_RANGE), _BINS), int))
    frames, speeds = 0, []
    for episode in episodes:
        frames += len(episode.keypoints)
        episode, _ = _without_jumps(episode)
        if episode.tracked.any():
            bins = np.clip(_coordinates(episode)[episode.tracked] / _BIN + _BINS / 2, 0, _BINS - 1).astype(int)
            np.add.at(histograms[episode.keypoints.shape[1]], (np.arange(len(_LEAST_RANGE)), bins), 1)
            speeds.append(_motion(episode))
    known = np.array(speeds)[np.isfinite(speeds)]
    motion = np.array(-np.inf), np.array(np.inf)
    if len(known) >= _FEWEST_EPISODES:
        motion = _fences(np.quantile(known, 0.25), np.quantile(known, 0.75), np.median(known) / 2)
    coordinates = {}
    for layout, histogram in histograms.items():
        share = histogram.cumsum(1) / histogram.sum(1, keepdims=True)
        low, high = (((share < quartile).sum(1) - _BINS / 2) * _BIN for quartile in (0.25, 0.75))
        coordinates[layout] = _fences(low, high, _LEAST_RANGE)
    return Filter(frames, motion, coordinates)


def _fences(low: np.ndarray, high: np.ndarray, least_range: np.ndarray) -> Bounds:
    reach = _FENCE * np.maximum(high - low, least_range)
    return low - reach, high + reach


def _outside(values: np.ndarray | float, bounds: Bounds) -> np.ndarray:
    return (values < bounds[0]) | (values > bounds[1])


def _without(episode: Episode, bad: Bool[np.ndarray, " frames"]) -> Episode:
    return replace(episode, keypoints=np.where(bad[:, None, None], np.nan, episode.keypoints))


def _in_time_order(episode: Episode) -> bool:
    """A file without a rate may be a shuffled set: sound hands, whose neighbours are no more alike than any two."""
    if episode.fps is not None or episode.tracked.sum() < 2:
        return True
    keypoints = episode.keypoints[episode.tracked]
    tips = fingertips(in_palm_frame(keypoints))
    step = np.median(np.abs(np.diff(tips, axis=0)))
    if step < 0.002 or step < 0.6 * np.median(np.abs(tips - np.random.default_rng(0).permutation(tips))):
        return True
    if keypoints.shape[1] != 21:
        return False
    # Heavy jitter hides the order too, but it also stretches the bones.
    bones = np.linalg.norm(np.diff(finger_chains(keypoints), axis=-2), axis=-1)
    return bool(np.median(np.abs(bones - np.median(bones, 0))) > 0.15 * np.median(bones))


def _without_jumps(episode: Episode) -> tuple[Episode, Counter[str]]:
    """Drop both ends of a step that no hand can make."""
    episode = _without(episode, ~episode.tracked)
    keypoints, tracked = episode.keypoints, episode.tracked
    slack = max(1.0, _RATE / (episode.fps or _RATE))
    points = np.concatenate([keypoints[:, :1], fingertips(keypoints)], 1)
    axes = palm_axes(keypoints) if episode.wrist_rotation is None else episode.wrist_rotation
    turn = np.arccos(np.clip(((axes[1:] * axes[:-1]).sum((1, 2)) - 1) / 2, -1, 1))
    step = np.linalg.norm(np.diff(points, axis=0), axis=-1).max(1)
    jump = ((step > slack * _LONGEST_STEP) | (turn > slack * _LARGEST_TURN)) & tracked[1:] & tracked[:-1]
    bad = (np.r_[jump, False] | np.r_[False, jump]) & _in_time_order(episode)
    return _without(episode, bad), Counter(untracked=int((~tracked).sum()), frame=int(bad.sum()))


def _chunks(episode: Episode) -> np.ndarray:
    """The second that each frame is in; shuffled frames stand alone."""
    return np.arange(len(episode.keypoints)) // (round(episode.fps or _RATE) if _in_time_order(episode) else 1)


def _coordinates(episode: Episode) -> Float[np.ndarray, "frames 18"]:
    """Sources share no world, so the wrist is measured from its mean over the chunk, and tips in the palm frame."""
    wrist, chunks = episode.keypoints[:, 0], _chunks(episode)
    counts = np.maximum(np.bincount(chunks, episode.tracked), 1)
    centres = np.stack([np.bincount(chunks, np.nan_to_num(axis)) / counts for axis in wrist.T], 1)
    return np.hstack([wrist - centres[chunks], fingertips(in_palm_frame(episode.keypoints)).reshape(-1, 15)])


def _motion(episode: Episode) -> float:
    steps = np.linalg.norm(np.diff(fingertips(episode.keypoints), axis=0), axis=-1)
    steps = steps[np.isfinite(steps)]
    return float(steps.mean()) * (episode.fps or _RATE) if steps.size and _in_time_order(episode) else np.nan
