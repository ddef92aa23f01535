"""The ten OakInk2 tasks of the EigenDEXplore paper."""

import hashlib
import logging
import tomllib
from collections.abc import Container
from dataclasses import replace
from pathlib import Path

from spider_eig.clips.files import is_intact
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.clips.importers.oakink2 import Release
from spider_eig.clips.importers.reading import Imported, Refusal, save_all
from spider_eig.clips.importers.selection import Selection
from spider_eig.errors import InputError
from spider_eig.paths import TASKS, cache_folder

SUITE = TASKS / "suites" / "oakink2.toml"


def paper_tasks() -> dict[str, Selection]:
    suite = tomllib.loads(SUITE.read_text(encoding="utf-8"))
    return {
        name: Selection(
            sequences=(task["sequence"],),
            frames=(task["first_frame"], task["first_frame"] + suite["frames"]),
            side=suite["side"],
            objects=(task["object"],),
        )
        for name, task in suite["tasks"].items()
    }


def read_suite(
    source: str | Path, mano: Path | None = None, fixes: ClipFixes = NO_FIXES, only: Container[str] | None = None
) -> Imported:
    """The ten clips, or `only` those, under the paper's names."""
    release = Release(str(source), mano)
    for name, selection in paper_tasks().items():
        if only is not None and name not in only:
            continue
        try:
            for clip in release.read(selection, fixes):
                yield replace(clip, name=name + "_mirrored" * fixes.mirror)
        except InputError as error:
            yield Refusal(name, str(error))


def cached_suite(source: str) -> list[Path]:
    """The suite's clip files, imported on first use. A task that is refused is reported, and tried again next time."""
    place = source if source.partition(":")[0] == "hub" else Path(source).expanduser().resolve()
    folder = cache_folder("oakink2") / hashlib.sha256(str(place).encode() + SUITE.read_bytes()).hexdigest()[:16]
    paths = {name: folder / f"{name}.npz" for name in paper_tasks()}
    missing = [name for name, path in paths.items() if not is_intact(path)]
    for name in missing:
        paths[name].unlink(missing_ok=True)
    outcomes = save_all(read_suite(source, only=missing), folder) if missing else iter(())
    if refused := {each.name: each.reason for each in outcomes if isinstance(each, Refusal)}:
        reasons = "".join(f"\n  {name}: {reason}" for name, reason in refused.items())
        if len(refused) == len(paths):
            raise InputError(f"None of the paper's tasks can be imported from {source}.{reasons}")
        logging.getLogger(__name__).warning(
            "Going on with %d of the paper's %d tasks, so this is not its whole benchmark. Refused:%s",
            len(paths) - len(refused),
            len(paths),
            reasons,
        )
    return [path for name, path in paths.items() if name not in refused]
