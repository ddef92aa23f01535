"""`spider-eig compare`."""

from dataclasses import dataclass, field
from typing import Annotated

import tyro

from spider_eig.cli.study import StudyCommand
from spider_eig.search.presets import DEFAULT_NOISE
from spider_eig.studies.conditions import BASELINE


@dataclass(frozen=True, kw_only=True)
class Compare(StudyCommand):
    """Run noises or settings on the same clips, hands and seeds, and report each one's change with a 95% interval."""

    noises: Annotated[tuple[str, ...], tyro.conf.arg(aliases=["--noise"])] = (BASELINE, DEFAULT_NOISE)
    """Presets, as for retarget. Fields may follow, with a condition for each value: eigen:retained=0.5,0.9. The
    baseline is joint, or without it the first."""
    sweep: tyro.conf.UseAppendAction[list[str]] = field(default_factory=list)
    """FIELD=VALUE,VALUE makes a condition for each value. Repeat it for a grid. A setting, such as samples, recipe or
    protocol.motor_noise=0.1/0.2,0.2/0.4, is swept on every noise. A field of the noise, such as retained, eigen_scale,
    anneal_eigen or prior, is swept on each but joint."""

    def run(self) -> int:
        return self.conduct(self.noises, sweeps=self.sweep)
