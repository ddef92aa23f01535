"""What a user can set about a study. Light to import, since the command line is generated from it."""

import math
from dataclasses import dataclass

from spider_eig.errors import InputError


@dataclass(frozen=True)
class Spread:
    """How far variants stray from their clip. Each figure is drawn evenly from its range."""

    shift: float = 0.05
    """Metres either way along each axis of the table."""
    turn: float = 30.0
    """Degrees either way about the vertical."""
    size: tuple[float, float] = (0.9, 1.1)
    """The least and greatest multiple of the object's size."""
    mass: tuple[float, float] = (0.7, 1.3)
    """The least and greatest multiple of the object's mass."""
    friction: tuple[float, float] = (0.7, 1.0)
    """The least and greatest multiple of the sliding friction, at most 1."""

    def __post_init__(self) -> None:
        if not (0 <= self.shift <= 10 and 0 <= self.turn <= 180):
            raise InputError("Variants shift by 0 to 10 m and turn by 0 to 180 degrees.")
        for name, most in (("size", 2.0), ("mass", 100.0), ("friction", 1.0)):
            low, high = getattr(self, name)
            if not 0 < low <= high <= most:
                raise InputError(f"The variants' {name} needs 0 < least <= greatest <= {most:g}, not {low} and {high}.")


@dataclass(frozen=True)
class Execution:
    """Where and how a study runs. None of it changes the numbers, so it may differ when a study goes on."""

    workers: int = 0
    """Local processes; 0 takes one for each core, or for each of --threads. Spare cores are shared among them."""
    scheduler: str | None = None
    """The address of a Dask scheduler, such as tcp://host:8786, whose workers do the runs."""
    patience: float = 1800.0
    """Seconds that a run may show no progress before it is stopped and recorded as crashed."""
    results: bool = True
    """Keep each run's result folder, for view and export. Without them a study keeps only its tables."""
    retry: bool = False
    """Try again the runs that an earlier command recorded as refused or crashed."""

    def __post_init__(self) -> None:
        if not 0 <= self.workers <= 1024:
            raise InputError(f"Workers must be from 0 to 1,024, not {self.workers}.")
        if not 0 < self.patience < math.inf:
            raise InputError(f"Patience must be a positive number of seconds, not {self.patience}.")
