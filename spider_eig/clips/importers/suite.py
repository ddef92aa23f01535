"""The ten OakInk2 tasks of the EigenDEXplore paper."""

import hashlib
import tomllib
from dataclasses import replace
from pathlib import Path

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


def read_suite(source: str | Path, mano: Path | None = None, fixes: ClipFixes = NO_FIXES) -> Imported:
    """The ten clips, under the paper's names."""
    release = Release(str(source), mano)
    for name, selection in paper_tasks().items():
        try:
            for clip in release.read(selection, fixes):
                yield replace(clip, name=name + "_mirrored" * fixes.mirror)
        except InputError as error:
            yield Refusal(name, str(error))


def cached_suite(source: str) -> list[Path]:
    """The ten clip files, imported on first use. A benchmark with fewer would not be the paper's, so all must be."""
    place = source if source.partition(":")[0] == "hub" else Path(source).expanduser().resolve()
    folder = cache_folder("oakink2") / hashlib.sha256(str(place).encode() + SUITE.read_bytes()).hexdigest()[:16]
    paths = [folder / f"{name}.npz" for name in paper_tasks()]
    if not all(path.exists() for path in paths):
        outcomes = save_all(read_suite(source), folder, overwrite=True)
        if refused := [f"{each.name}: {each.reason}" for each in outcomes if isinstance(each, Refusal)]:
            advice = "`import oakink2 --paper` writes the rest to a folder, and takes --trust."
            raise InputError("\n".join([f"{len(refused)} of the paper's tasks cannot be imported.", *refused, advice]))
    return paths
