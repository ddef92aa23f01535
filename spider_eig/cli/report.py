"""`spider-eig report`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import tyro

if TYPE_CHECKING:
    from spider_eig.studies.study import Study


@dataclass(frozen=True)
class Report:
    """Report a study from the runs that it has so far, even while it is running."""

    study: tyro.conf.Positional[Path]
    """The folder that bench or compare wrote."""
    baseline: str | None = None
    """The condition that the others are compared with, or a noise, to compare with it under the same settings. By
    default the noise joint, or without it the first."""

    def run(self) -> int:
        show_report(self.study, self.baseline)
        return 0


def show_report(folder: Path, baseline: str | None = None) -> "Study":
    from spider_eig.studies.report import print_report, write_report
    from spider_eig.studies.study import load_study

    study = load_study(folder, baseline)
    write_report(study, folder)
    print_report(study)
    print(f"\nWrote report.html, report.md and summary.csv beside {folder / 'runs.csv'}")
    return study
