"""`spider-eig export`."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated

import tyro

from spider_eig.outputs.exports.options import ExportOptions, Format


@dataclass(frozen=True)
class Export:
    """Write results as motor targets, a LeRobot data set, a video, or a page that plays in 3D."""

    results: tyro.conf.Positional[tuple[Path, ...]]
    """Result folders, or studies."""
    format: Format
    """csv: wrist poses and motor targets. lerobot: a v3 data set of the solved runs. mp4: a video. html: one file
    that needs no server or network."""
    out: Path
    """A file with the format's ending, or else a folder, which gets the data set or a file for each result. One
    .mp4 shows up to 16 results side by side."""
    overwrite: tyro.conf.FlagCreatePairsOff[bool] = False
    """Replace an earlier export. No other file is ever replaced."""
    options: Annotated[ExportOptions, tyro.conf.arg(name="")] = field(default_factory=ExportOptions)
    """What to export, and how."""

    def run(self) -> int:
        from spider_eig.outputs.exports.exporting import export

        export(self.results, self.format, self.out, self.options, self.overwrite, partial(print, flush=True))
        return 0
