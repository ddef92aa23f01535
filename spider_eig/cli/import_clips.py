"""`spider-eig import`: other tools' recordings as clip files."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import tyro

from spider_eig.clips.fixes import ClipFixes
from spider_eig.clips.importers.selection import EVERY_PRIMITIVE, Selection
from spider_eig.clips.importers.tables.options import NO_OPTIONS, NO_TABLE_FIXES, TableFixes, TableOptions
from spider_eig.errors import InputError

if TYPE_CHECKING:
    from spider_eig.clips.importers.reading import Imported


@dataclass(frozen=True, kw_only=True)
class _Options:
    source: tyro.conf.Positional[str]
    """The data set's folder, or any one recording in it. `hub` fetches just the needed files from the public
    Hugging Face data set, and `hub:OWNER/NAME` from another."""
    out: Path
    """The folder for the clip files and their meshes."""
    mirror: bool = False
    """Reflect the clips, for a robot hand of the other side."""
    trust: bool = False
    """Keep the clips that `check` would find implausible."""
    overwrite: bool = False
    """Replace clip files that exist and differ."""


@dataclass(frozen=True, kw_only=True)
class OakInk2(_Options):
    """Read OakInk2's raw release. Neither torch nor MANO is needed."""

    paper: bool = False
    """Import the ten tasks of the EigenDEXplore paper, and nothing else."""
    mano: Path | None = None
    """A folder with your MANO_RIGHT.pkl and MANO_LEFT.pkl, for exact keypoints in place of an average hand's."""
    selection: Selection = EVERY_PRIMITIVE

    def read(self) -> "Imported":
        from spider_eig.clips.importers.oakink2 import read_oakink2
        from spider_eig.clips.importers.suite import read_suite

        fixes = ClipFixes(mirror=self.mirror, trust=self.trust)
        if not self.paper:
            return read_oakink2(self.source, self.selection, self.mano, fixes)
        if self.selection != EVERY_PRIMITIVE:
            raise InputError("--paper fixes the sequences, frames, hand and objects, so it takes no other selection.")
        return read_suite(self.source, self.mano, fixes)


@dataclass(frozen=True, kw_only=True)
class Spider(_Options):
    """Read SPIDER's processed tree, and so any data set that SPIDER converts."""

    tasks: tuple[str, ...] = ()
    """Only the takes whose name, dataset-hands-task-take, contains one of these texts."""
    fps: float | None = None
    """Frames per second, in place of task_info.json's ref_dt, or of SPIDER's default where it has none."""

    def read(self) -> "Imported":
        from spider_eig.clips.importers.spider import read_spider

        return read_spider(self.source, self.tasks, ClipFixes(fps=self.fps, mirror=self.mirror, trust=self.trust))


@dataclass(frozen=True, kw_only=True)
class ImportTable:
    """Make one clip from the CSV or JSON that capture tools write: hand keypoints and object poses."""

    files: tyro.conf.Positional[tuple[Path, ...]]
    """CSV, JSON or JSON-lines files in one world frame. Each holds hands, objects or both, on its own clock."""
    mesh: tuple[Path, ...]
    """One mesh for each object."""
    out: Path
    """The clip's .npz file, or a folder for it. The meshes go beside it."""
    overwrite: bool = False
    """Replace the clip if it exists and differs."""
    fixes: TableFixes = NO_TABLE_FIXES
    options: TableOptions = NO_OPTIONS

    def read(self) -> "Imported":
        from spider_eig.clips.importers.table import read_table

        yield read_table(self.files, self.mesh, self.options, self.fixes, self.out.stem if self.names_a_file else "")

    @property
    def names_a_file(self) -> bool:
        return self.out.suffix == ".npz"


@dataclass(frozen=True)
class Import:
    """Turn capture tools' tables, or OakInk2's or SPIDER's files, into clips. One that is refused stops no other."""

    format: tyro.conf.OmitArgPrefixes[
        Annotated[ImportTable, tyro.conf.subcommand("table", prefix_name=False)]
        | Annotated[OakInk2, tyro.conf.subcommand("oakink2", prefix_name=False)]
        | Annotated[Spider, tyro.conf.subcommand("spider", prefix_name=False)]
    ]

    def run(self) -> int:
        from spider_eig.clips.importers.reading import Refusal, save_all
        from spider_eig.clips.summary import headline

        written = refused = 0
        out = self.format.out
        folder = out.parent if isinstance(self.format, ImportTable) and self.format.names_a_file else out
        for each in save_all(self.format.read(), folder, self.format.overwrite):
            if isinstance(each, Refusal):
                refused += 1
                print(f"spider-eig: {each.name}: {each.reason}", file=sys.stderr)
            else:
                written += 1
                print(f"{each.name}.npz: {headline(each)}", *(f"  note: {note}" for note in each.notes), sep="\n")
        print(f"{written} imported into {folder}, {refused} refused")
        return 2 if refused else 0
