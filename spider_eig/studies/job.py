"""One run, as it travels to a worker and back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from spider_eig.clips.fixes import ClipFixes
from spider_eig.search.presets import Noise
from spider_eig.search.settings import Settings
from spider_eig.studies.options import Spread

Files = dict[str, bytes]
"""A result folder's content, by relative path. Workers need not see the study's folder."""


class Run(NamedTuple):
    """A place in the plan."""

    number: int
    clip: str
    hand: str
    condition: str
    seed: int
    variant: int
    """0 is the clip as recorded."""


@dataclass(frozen=True)
class Job:
    run: Run
    clip: str
    hand: str
    noise: Noise
    settings: Settings
    fixes: ClipFixes
    spread: Spread
    keep_files: bool = True
    first: Files | None = None
    """The solved result that a variant starts from."""


class Outcome(NamedTuple):
    status: Literal["ran", "refused", "crashed"]
    """`refused` is bad input; `crashed` is a fault of the program or the machine."""
    metrics: dict[str, Any]
    files: Files


Solver = Callable[[Job, Callable[[], None]], Outcome]
"""Does a job, calling its second argument now and then to show that it is alive. Must be importable by name."""


def failure(status: Literal["refused", "crashed"], reason: str) -> Outcome:
    return Outcome(status, {"solved": False, "reason": " ".join(reason.split())}, {})
