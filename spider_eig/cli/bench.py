"""`spider-eig bench`."""

from dataclasses import dataclass, field

from spider_eig.cli.study import StudyCommand
from spider_eig.search.presets import DEFAULT_NOISE
from spider_eig.studies.options import Spread


@dataclass(frozen=True, kw_only=True)
class Bench(StudyCommand):
    """Run clips on hands, and report how many are solved, how well and how fast."""

    noise: str = DEFAULT_NOISE
    """A preset, as for retarget. Fields may follow: eigendexplore:retained=0.8."""
    variants: int = 0
    """Also solve this many variants of each run, in pose, size, mass and friction, starting from its solution."""
    vary: Spread = field(default_factory=Spread)
    """How far variants stray from their clip."""

    def run(self) -> int:
        return self.conduct((self.noise,), variants=self.variants, spread=self.vary)
