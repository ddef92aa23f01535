"""A study's plan: clip x hand x condition x seed, and the variants of each."""

import hashlib
import itertools
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from spider_eig.clips.archives import read_npz
from spider_eig.clips.finding import find_clips
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.clips.scripted.tasks import cached_path, task_names
from spider_eig.errors import InputError
from spider_eig.hands.hand import built_in_hands, hand_folder, load_hand
from spider_eig.outputs import result
from spider_eig.physics.choice import resolve
from spider_eig.priors.prior import load_prior
from spider_eig.search.presets import DEFAULT_NOISE, Noise
from spider_eig.search.settings import Settings
from spider_eig.studies.conditions import Condition, make_conditions
from spider_eig.studies.fields import replaced
from spider_eig.studies.job import Job, Run
from spider_eig.studies.options import Spread

MOST_RUNS = 1_000_000
_SETTINGS, _SPREAD = Settings(), Spread()


@dataclass(frozen=True)
class StudyPlan:
    """Everything that decides a study's numbers. Its length is the count of runs."""

    clips: dict[str, str]
    """From the name in tables to a task's name or an absolute path; `hands` likewise."""
    hands: dict[str, str]
    conditions: dict[str, Condition]
    """By the name in tables."""
    seeds: range
    settings: Settings
    """Those of every run, but for what its condition sweeps."""
    fixes: ClipFixes
    variants: int
    spread: Spread

    def __len__(self) -> int:
        return (1 + self.variants) * math.prod(map(len, (self.seeds, self.clips, self.hands, self.conditions)))

    def runs(self) -> Iterator[Run]:
        """List the runs in the order in which they are started.

        Yields:
            Each run. Conditions change fastest and seeds slowest, so that any beginning is paired and balanced.
            Variants come last.
        """
        cells = itertools.product(range(1 + self.variants), self.seeds, self.clips, self.hands, self.conditions)
        for number, (variant, seed, clip, hand, condition) in enumerate(cells):
            yield Run(number, clip, hand, condition, seed, variant)

    def original(self, run: Run) -> Run:
        """Find the run whose solution a variant starts from.

        Args:
            run: One of `runs()`.

        Returns:
            The run of the same clip, hand, condition and seed, on the clip as recorded.
        """
        return run._replace(number=run.number % (len(self) // (1 + self.variants)), variant=0)

    def job(self, run: Run) -> Job:
        """Gather what a worker needs for a run.

        Args:
            run: One of `runs()`.

        Returns:
            The clip's and the hand's sources, with the noise and the settings of the run's condition.

        Raises:
            KeyError: The run's clip, hand or condition is not in this plan.
        """
        sources, noise = (self.clips[run.clip], self.hands[run.hand]), self._noise(run.condition, run.hand)
        settings = replaced(self.settings, self.conditions[run.condition].swept)
        return Job(run, *sources, noise, settings, self.fixes, self.spread)

    def record(self) -> dict[str, Any]:
        """Describe the plan as plan.json does. This reads every clip, mesh, hand and prior.

        Returns:
            Plain JSON values, in which `noises` names the conditions. Inputs count by digests of their content, so
            they may move; `sources` only says where they were.
        """
        conditions = self.conditions.items()
        settings = asdict(self.settings)
        del settings["threads"]
        record = {
            "runs": len(self),
            "clips": list(self.clips),
            "hands": list(self.hands),
            "noises": list(self.conditions),
            "seeds": {"first": self.seeds.start, "count": len(self.seeds)},
            "noise_fields": {name: asdict(noise) | {"prior": bool(noise.prior)} for name, (noise, _) in conditions},
            "settings": settings,
            "swept_settings": {name: swept for name, (_, swept) in conditions},
            "fixes": asdict(self.fixes),
            "variants": self.variants,
            "spread": asdict(self.spread) if self.variants else None,
            "clip_content": {name: _clip_digest(source) for name, source in self.clips.items()},
            "hand_content": {name: _digest(_hand_files(source)) for name, source in self.hands.items()},
            "prior_content": {
                hand: _digest([self._prior(name, hand) for name, _ in conditions]) for hand in self.hands
            },
            "versions": {name: version(name) for name in ("spider-eig", "mujoco", "jax")},
            "result_format": result.FORMAT_VERSION,
            "sources": {"clips": self.clips, "hands": self.hands},
        }
        return json.loads(json.dumps(record))

    def _noise(self, condition: str, hand: str) -> Noise:
        """With the hand's name in place of `{hand}` in the prior's path."""
        noise = self.conditions[condition].noise
        return replace(noise, prior=noise.prior and Path(str(noise.prior).replace("{hand}", hand)).resolve())

    def _prior(self, condition: str, hand: str) -> Path:
        return self._noise(condition, hand).prior or hand_folder(self.hands[hand]) / "prior.npz"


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
) -> StudyPlan:
    """Plan a run for each clip, hand, condition and seed. A condition is a noise plus settings.

    Args:
        clips: Clip files, built-in tasks, folders, .txt lists, or `oakink2:SOURCE`. By default the built-in tasks.
        hands: Built-in hands' names, or folders made by `add-hand`. By default the built-in hands.
        noises: Presets' names. Sweeps for one alone may follow it, as in `eigen:retained=0.5,0.9:samples=64`.
        seeds: How many seeds each clip, hand and condition gets.
        seed: The first seed.
        sweeps: Each is `field=value,value`, for a field of `Noise`, or of `Settings` by its dotted path, in that
            field's unit. A tuple's items have `/` between them. Several make a grid. A noise's field is not swept on
            `joint`, unless there is no other noise.
        prior: A file from `fit-prior`, in place of the hand's own. `{hand}` in the path stands for each hand's name.
        settings: How to search, but for what a condition sweeps.
        fixes: How the clips differ from the format's conventions.
        variants: How many variants of each run to solve too, starting from its solution.
        spread: How far the variants stray from their clip, in metres, degrees and multiples.
        out: The study's folder, if it may lie among the clips, so that its variants are not taken for more clips.

    Returns:
        The plan, for `run_study`.

    Raises:
        InputError: A hand, noise, field, value or prior is bad, no clip is found, or the runs are more than a million.
            A malformed clip raises nothing: it spoils only its own runs.
    """
    if not (1 <= seeds <= MOST_RUNS and 0 <= seed < 2**31 and 0 <= variants <= MOST_RUNS):
        raise InputError(f"A study needs 1 to {MOST_RUNS:,} seeds, a first seed below 2^31, and no negative count.")
    conditions, known = make_conditions(noises, sweeps, settings, prior), built_in_hands()
    folders = [str(hand if str(hand) in known else hand_folder(hand).resolve()) for hand in hands or known]
    found = find_clips([str(clip) for clip in clips])
    found = [clip for clip in found if not (out and Path(clip).is_relative_to(out.resolve() / "results"))]
    if not found:
        raise InputError(f"The clips are results of the study in {out}. Choose another --out.")
    # Here and not in each worker, whose machines may differ.
    automatic = {"backend": resolve("auto")}
    if settings.backend == "auto":
        settings = replaced(settings, automatic)
    for condition in conditions.values():
        if condition.swept.get("backend") == "auto":
            condition.swept.update(automatic)
    if variants and any(replaced(settings, one.swept).recipe != "anchored" for one in conditions.values()):
        raise InputError("Variants start from their clip's solution, which only the anchored recipe can do.")
    names = _names(found, ".npz"), _names(folders, "")
    plan = StudyPlan(*names, conditions, range(seed, seed + seeds), settings, fixes, variants, spread)
    if len(plan) > MOST_RUNS:
        raise InputError(f"That makes {len(plan):,} runs, and the limit for one study is {MOST_RUNS:,}.")
    for hand in plan.hands:
        _check_priors(plan, hand)
    return plan


def _check_priors(plan: StudyPlan, name: str) -> None:
    folder = hand_folder(plan.hands[name])
    hand = load_hand(folder, "right" if (folder / "right.xml").exists() else "left")
    for condition in plan.conditions:
        noise = plan._noise(condition, name)
        if noise.statistic not in load_prior(hand, noise.prior).covariances:
            raise InputError(f"{condition} needs a {noise.statistic!r} statistic, which {name}'s prior lacks.")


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
