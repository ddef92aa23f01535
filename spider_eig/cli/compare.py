"""`spider-eig compare`."""

from dataclasses import dataclass, field
from typing import Annotated

import tyro

from spider_eig.cli.study import StudyCommand
from spider_eig.search.presets import DEFAULT_NOISE
from spider_eig.studies.arms import BASELINE


@dataclass(frozen=True, kw_only=True)
class Compare(StudyCommand):
    """Run several noises on the same clips, hands and seeds, and report each one's change with a 95% interval."""

    noises: Annotated[tuple[str, ...], tyro.conf.arg(aliases=["--noise"])] = (BASELINE, DEFAULT_NOISE)
    """Presets, as for retarget. Fields may follow, with an arm for each value: eigen:retained=0.5,0.9. The baseline
    is joint, or without it the first."""
    sweep: tyro.conf.UseAppendAction[list[str]] = field(default_factory=list)
    """FIELD=VALUE,VALUE makes an arm for each value of each noise but joint. Repeat it for a grid. The fields include
    retained, joint_scale, eigen_scale, anneal_joint, anneal_eigen, human_timing and prior."""

    def run(self) -> int:
        return self.conduct(self.noises, sweeps=self.sweep)
