"""A study's plan: clip x hand x noise x seed, and the variants of each."""

import hashlib
import itertools
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, cast

from spider_eig.clips.archives import read_npz
from spider_eig.clips.files import find_clips
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.clips.scripted.tasks import cached_path, task_names
from spider_eig.errors import InputError
from spider_eig.hands.hand import built_in_hands, hand_folder, load_hand
from spider_eig.outputs import result
from spider_eig.physics.choice import resolve
from spider_eig.priors.prior import load_prior
from spider_eig.search.presets import DEFAULT_NOISE, Noise
from spider_eig.search.settings import Settings
from spider_eig.studies.arms import make_arms
from spider_eig.studies.job import Job, Run
from spider_eig.studies.options import Spread

MOST_RUNS = 1_000_000
_SETTINGS, _SPREAD = Settings(), Spread()


@dataclass(frozen=True)
class Plan:
    """Everything that decides a study's numbers."""

    clips: dict[str, str]
    """From the name in tables to a task's name or an absolute path; `hands` likewise."""
    hands: dict[str, str]
    arms: dict[str, Noise]
    seeds: range
    settings: Settings
    fixes: ClipFixes
    variants: int
    spread: Spread

    def __len__(self) -> int:
        return math.prod((1 + self.variants, len(self.seeds), len(self.clips), len(self.hands), len(self.arms)))

    def runs(self) -> Iterator[Run]:
        """Arms change fastest and seeds slowest, so that any beginning is paired and balanced. Variants come last."""
        cells = itertools.product(range(1 + self.variants), self.seeds, self.clips, self.hands, self.arms)
        for number, (variant, seed, clip, hand, arm) in enumerate(cells):
            yield Run(number, clip, hand, arm, seed, variant)

    def original(self, run: Run) -> Run:
        """The run whose solution a variant starts from."""
        return run._replace(number=run.number % (len(self) // (1 + self.variants)), variant=0)

    def noise(self, arm: str, hand: str) -> Noise:
        """An arm's noise, with the hand's name in place of `{hand}` in the prior's path."""
        noise = self.arms[arm]
        return replace(noise, prior=noise.prior and Path(str(noise.prior).replace("{hand}", hand)).resolve())

    def job(self, run: Run) -> Job:
        sources = self.clips[run.clip], self.hands[run.hand]
        return Job(run, *sources, self.noise(run.noise, run.hand), self.settings, self.fixes, self.spread)

    def record(self) -> dict[str, Any]:
        """As it is saved. Inputs count by their content, so they may move; `sources` only says where they were."""
        settings = asdict(self.settings)
        del settings["threads"]
        record = {
            "runs": len(self),
            "clips": list(self.clips),
            "hands": list(self.hands),
            "noises": list(self.arms),
            "seeds": {"first": self.seeds.start, "count": len(self.seeds)},
            "noise_fields": {name: asdict(noise) | {"prior": bool(noise.prior)} for name, noise in self.arms.items()},
            "settings": settings,
            "fixes": asdict(self.fixes),
            "variants": self.variants,
            "spread": asdict(self.spread) if self.variants else None,
            "clip_content": {name: _clip_digest(source) for name, source in self.clips.items()},
            "hand_content": {name: _digest(_hand_files(source)) for name, source in self.hands.items()},
            "prior_content": {hand: _digest([self._prior(arm, hand) for arm in self.arms]) for hand in self.hands},
            "versions": {name: version(name) for name in ("spider-eig", "mujoco", "jax")},
            "result_format": result.FORMAT_VERSION,
            "sources": {"clips": self.clips, "hands": self.hands},
        }
        return json.loads(json.dumps(record))

    def _prior(self, arm: str, hand: str) -> Path:
        return self.noise(arm, hand).prior or hand_folder(self.hands[hand]) / "prior.npz"


def make_plan(
    clips: Sequence[str | Path] = (),
    hands: Sequence[str | Path] = (),
    noises: Sequence[str] = (DEFAULT_NOISE,),
    *,
    seeds: int = 1,
    seed: int = 0,
    sweeps: Sequence[str] = (),
    prior: Path | None = None,
    settings: Settings = _SETTINGS,
    fixes: ClipFixes = NO_FIXES,
    variants: int = 0,
    spread: Spread = _SPREAD,
    out: Path | None = None,
) -> Plan:
    """Plan `seeds` runs, from `seed` up, of each clip, hand and noise. No clips or no hands means the built-in ones.

    Whatever would spoil every run of a hand or a noise is refused here. A bad clip only spoils its own rows.
    Give `out` if the study's folder may lie among the clips, so that its own variants are not taken for more clips.
    """
    if not (1 <= seeds <= MOST_RUNS and 0 <= seed < 2**31 and 0 <= variants <= MOST_RUNS):
        raise InputError(f"A study needs 1 to {MOST_RUNS:,} seeds, a first seed below 2^31, and no negative count.")
    arms, known = make_arms(noises, sweeps, prior), built_in_hands()
    folders = [str(hand if str(hand) in known else hand_folder(hand).resolve()) for hand in hands or known]
    found = find_clips([str(clip) for clip in clips])
    found = [clip for clip in found if not (out and Path(clip).is_relative_to(out.resolve() / "results"))]
    if not found:
        raise InputError(f"The clips are results of the study in {out}. Choose another --out.")
    if settings.backend == "auto":
        # Here and not in each worker, whose machines may differ.
        settings = replace(settings, backend=cast(Any, resolve(settings.backend)))
    names = _names(found, ".npz"), _names(folders, "")
    plan = Plan(*names, arms, range(seed, seed + seeds), settings, fixes, variants, spread)
    if len(plan) > MOST_RUNS:
        raise InputError(f"That makes {len(plan):,} runs, and the limit for one study is {MOST_RUNS:,}.")
    for hand in plan.hands:
        _check_priors(plan, hand)
    return plan


def _check_priors(plan: Plan, name: str) -> None:
    folder = hand_folder(plan.hands[name])
    hand = load_hand(folder, "right" if (folder / "right.xml").exists() else "left")
    for arm in plan.arms:
        noise = plan.noise(arm, name)
        if noise.statistic not in load_prior(hand, noise.prior).covariances:
            raise InputError(f"The noise {arm} needs a {noise.statistic!r} statistic, which {name}'s prior lacks.")


def _names(sources: Sequence[str], suffix: str) -> dict[str, str]:
    """Each source under the shortest end of its path that no other shares."""
    names: dict[str, str] = {}
    left, depth = list(dict.fromkeys(sources)), 1
    while left:
        sharing: dict[str, list[str]] = {}
        for source in left:
            parts = Path(source).parts
            name = Path(*parts[-depth:]).as_posix()
            sharing.setdefault(name.removesuffix(suffix) if depth <= len(parts) else source, []).append(source)
        names |= {group[0]: name for name, group in sharing.items() if len(group) == 1}
        left, depth = [source for source in left if source not in names], depth + 1
    return {names[source]: source for source in sources}


def _hand_files(hand: str) -> list[Path]:
    return [hand_folder(hand) / name for name in ("hand.json", "right.xml", "left.xml")]


def _clip_digest(source: str) -> str:
    if source in task_names():
        return cached_path(source).parent.name
    path = Path(source)
    try:
        meshes = read_npz(path, ["object_mesh"])["object_mesh"].astype(str).ravel().tolist()
    except (ValueError, OSError):
        meshes = []  # Its runs will say what is wrong with it.
    return _digest([path, *(path.parent / name.replace("\\", "/") for name in meshes)])


def _digest(files: Sequence[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        try:
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        except (ValueError, OSError):
            digest.update(b"unreadable")
    return digest.hexdigest()[:16]
