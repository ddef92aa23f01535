"""OakInk2's task files, and the choice of which stretches of a sequence become clips."""

import ast
from dataclasses import dataclass, replace
from pathlib import Path

from spider_eig.anatomy import SIDES, Side
from spider_eig.clips.importers.reading import malformed, read_json
from spider_eig.clips.importers.selection import Selection
from spider_eig.errors import InputError

FPS = 120
PREFIXES: dict[Side, str] = {"right": "rh", "left": "lh"}
# A primitive's interval starts with the object already in the hand, so the reach lies before it.
_REACH, _WITHDRAWAL = round(1.5 * FPS), round(0.5 * FPS)


@dataclass(frozen=True)
class Stretch:
    """Frame ids from `start` up to `stop`, and the objects that each working hand has in them."""

    start: int
    stop: int
    work: dict[Side, tuple[str, ...]]
    primitives: tuple[str, ...] = ()

    def overlap(self, other: "Stretch") -> int:
        return min(self.stop, other.stop) - max(self.start, other.start)

    def doing_also(self, other: "Stretch") -> "Stretch":
        sides = [side for side in SIDES if side in self.work or side in other.work]
        work = {side: self.work.get(side, ()) + other.work.get(side, ()) for side in sides}
        return replace(self, work=work, primitives=tuple(dict.fromkeys(self.primitives + other.primitives)))


def read_program(path: Path, sides: tuple[Side, ...]) -> list[Stretch]:
    """The primitives in which any of these hands works, in order of time."""
    program, stretches = read_json(path), []
    with malformed(f"{path.name} is not an OakInk2 task file", program):
        for key, entry in program.items():
            left, right = ast.literal_eval(key)
            spans = {side: span for side, span in zip(SIDES, (right, left), strict=True) if span and side in sides}
            if spans:
                work = {side: tuple(entry.get(f"obj_list_{PREFIXES[side]}") or entry["obj_list"]) for side in spans}
                starts, ends = zip(*spans.values(), strict=True)
                stretches.append(Stretch(int(min(starts)), int(max(ends)) + 1, work, (str(entry["primitive"]),)))
    return sorted(stretches, key=lambda stretch: stretch.start)


def choose_stretches(program: list[Stretch] | None, selection: Selection) -> list[Stretch]:
    """`program` is None for a sequence that has no task file."""
    if selection.primitive:
        if selection.frames or selection.whole:
            raise InputError("--primitive cannot be combined with --frames or --whole.")
        program = [stretch for stretch in program or [] if selection.primitive in stretch.primitives]
    if program is None or selection.frames or selection.whole:
        window = Stretch(*(selection.frames or (0, 2**31)), work={})
        for stretch in program or []:
            window = window.doing_also(stretch) if window.overlap(stretch) > 0 else window
        return [window]
    return [replace(each, start=each.start - _REACH, stop=each.stop + _WITHDRAWAL) for each in _join_hands(program)]


def _join_hands(program: list[Stretch]) -> list[Stretch]:
    """Primitives that the two hands do mostly at the same time belong in one clip."""
    joined: list[Stretch] = []
    for stretch in program:
        last = joined[-1] if joined else None
        if last and 2 * last.overlap(stretch) > min(last.stop - last.start, stretch.stop - stretch.start):
            joined[-1] = replace(last.doing_also(stretch), stop=max(last.stop, stretch.stop))
        else:
            joined.append(stretch)
    return joined
