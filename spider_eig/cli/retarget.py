"""`spider-eig retarget`."""

import itertools
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

import tyro

from spider_eig.cli.verdict import verdict_lines
from spider_eig.clips.fixes import ClipFixes
from spider_eig.paths import spare_inputs
from spider_eig.search.presets import DEFAULT_NOISE, preset
from spider_eig.search.settings import Settings


@dataclass(frozen=True)
class Retarget:
    """Find controls that make a robot hand repeat one clip. Exits 0 when solved, 1 when not, 2 on bad input."""

    clip: tyro.conf.Positional[str]
    """A clip file, or a built-in task such as pour_mug."""
    hand: str
    """sharpa, wuji, allegro, xhand, schunk, inspire, or a folder made by add-hand."""
    out: Path | None = None
    """The result folder. By default a new one under runs/."""
    overwrite: tyro.conf.FlagCreatePairsOff[bool] = False
    """Replace a result that is already in the folder."""
    seed: int = 0
    """The same seed gives the same result."""
    noise: str = DEFAULT_NOISE
    """joint, eigendexplore, eigen, random, released, released-joint, temporal, eigen-change or eigen-grasp."""
    prior: Path | None = None
    """A file from fit-prior, in place of the hand's own prior."""
    settings: Annotated[Settings, tyro.conf.arg(name="")] = field(default_factory=Settings)
    """How to search."""
    fixes: Annotated[ClipFixes, tyro.conf.arg(name="")] = field(default_factory=ClipFixes)
    """How the clip differs from the format's conventions."""

    def run(self) -> int:
        from spider_eig.clips.files import load_clip
        from spider_eig.hands.hand import hand_folder
        from spider_eig.outputs.result import FILES, check_destination

        folder, noise = hand_folder(self.hand), replace(preset(self.noise), prior=self.prior)
        clip = load_clip(self.clip, self.fixes)
        if self.out:
            spare_inputs([self.out / name for name in FILES], filter(None, [*clip.files, self.prior]))
            check_destination(self.out, self.overwrite)

        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        from spider_eig.retargeting import retarget

        console = Console(stderr=True)
        with Progress(
            BarColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}"),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        ) as bar:
            task = bar.add_task("starting", total=1)

            def show(doing: str, spent: float) -> None:
                bar.update(task, description=doing, completed=spent)
                if not console.is_terminal:
                    console.print(doing, markup=False, highlight=False)

            result = retarget(clip, self.hand, seed=self.seed, noise=noise, settings=self.settings, progress=show)
        result.metrics.update(noise=self.noise, clip_source=self.clip, clip_fixes=asdict(self.fixes))
        out = result.save(self.out or _new_folder(f"{clip.name}-{folder.resolve().name}"), self.overwrite)
        print(*verdict_lines(result.metrics), _search_line(result.metrics), f"Wrote {out}", sep="\n")
        return 0 if result.solved else 1


def _new_folder(name: str) -> Path:
    """Creating the folder claims it, so that runs started together never share one."""
    for number in itertools.count(1):
        folder = Path("runs") / (name if number == 1 else f"{name}-{number}")
        try:
            folder.mkdir(parents=True)
            break
        except FileExistsError:
            continue
    return folder


def _search_line(metrics: dict[str, Any]) -> str:
    more = "--effort 4" if metrics["settings"]["recipe"] == "anchored" else "More --samples or --iterations"
    advice = "" if metrics["solved"] else f" {more} searches longer."
    return "Searched {simulated_steps:,} steps in {search_seconds:.1f} s.".format(**metrics) + advice
