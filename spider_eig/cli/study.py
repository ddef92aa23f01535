"""What `bench` and `compare` share."""

import time
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

import tyro

from spider_eig.cli.report import show_report
from spider_eig.clips.fixes import ClipFixes
from spider_eig.errors import InputError
from spider_eig.search.settings import Settings
from spider_eig.studies.options import Execution


@dataclass(frozen=True, kw_only=True)
class StudyCommand:
    clips: tyro.conf.Positional[tuple[str, ...]] = ()
    """Clip files, built-in tasks, folders, .txt lists, or oakink2:SOURCE. By default the built-in tasks."""
    out: Path
    """The study's folder. The same command goes on with a study that was stopped."""
    hands: tuple[str, ...] = ()
    """Built-in hands, or folders made by add-hand. By default all six."""
    seeds: int = 1
    """How many seeds each clip, hand and condition gets."""
    seed: int = 0
    """The first seed."""
    prior: Path | None = None
    """A file from fit-prior, in place of the hand's own prior. {hand} in the path stands for each hand's name."""
    execution: Annotated[Execution, tyro.conf.arg(name="")] = field(default_factory=Execution)
    """Where and how the study runs."""
    settings: Annotated[Settings, tyro.conf.arg(name="")] = field(default_factory=Settings)
    """How to search."""
    fixes: Annotated[ClipFixes, tyro.conf.arg(name="")] = field(default_factory=ClipFixes)
    """How the clips differ from the format's conventions."""

    def conduct(self, noises: tuple[str, ...], **more: Any) -> int:
        from rich import progress as bars
        from rich.console import Console

        from spider_eig.studies.plan import make_plan
        from spider_eig.studies.runner import run_study

        more |= {name: getattr(self, name) for name in ("seeds", "seed", "prior", "settings", "fixes", "out")}
        plan = make_plan(self.clips, self.hands, noises, **more)
        console, start, before = Console(stderr=True, markup=False, highlight=False), time.monotonic(), 0
        columns = bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn(), "{task.description}"
        with bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("starting", total=len(plan))

            def show(done: int, row: dict[str, Any] | None) -> None:
                nonlocal before
                if row is None:
                    before = done
                    bar.update(task, completed=done)
                    console.print(f"{len(plan)} runs planned, {done} done already.")
                    return
                pace = (time.monotonic() - start) / (done - before)
                left = f"{timedelta(seconds=round(pace * (len(plan) - done)))} left"
                bar.update(task, completed=done, description=left)
                if not console.is_terminal or row["status"] != "ran":
                    verdict = "solved" if row["solved"] else row["reason"]
                    verdict += ", starting on added props" * bool(row["support_posts"])
                    name = "{clip} {hand} {noise} seed {seed}".format(**row)
                    name += f" variant {row['variant']}" if row["variant"] else ""
                    console.print(f"[{done}/{len(plan)}, {left}] {name}: {verdict}", soft_wrap=True, emoji=False)

            run_study(plan, self.out, self.execution, progress=show)
        study = show_report(self.out)
        if (study.measures["ran"] == 1).any():
            return 0
        raise InputError(f"No run could be made. {study.failures[0].clip}: {study.failures[0].reason}")
