"""The options that choose within OakInk2. Light enough for the command line to import."""

from dataclasses import dataclass
from typing import Literal

from spider_eig.anatomy import SIDES, Side


@dataclass(frozen=True)
class Selection:
    """Which parts of OakInk2 to read. By default, each primitive of each sequence becomes a clip."""

    sequences: tuple[str, ...] = ()
    """Only the sequences whose token contains one of these texts."""
    primitive: str | None = None
    """Only this primitive, such as pour or rearrange."""
    frames: tuple[int, int] | None = None
    """One clip from the first frame id up to, but not including, the second, in place of the primitives."""
    whole: bool = False
    """One clip of the whole sequence, in place of the primitives."""
    side: Literal["active", "right", "left", "both"] = "active"
    """Which hands to keep. The active ones are those that the task file gives work to."""
    objects: tuple[str, ...] = ()
    """Keep these object ids, in place of those that the kept hands work on."""

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if side == self.side) or SIDES


EVERY_PRIMITIVE = Selection()
