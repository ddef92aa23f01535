"""What a task's TOML file holds. Lengths are millimetres, angles degrees and times seconds."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from spider_eig.anatomy import Side
from spider_eig.clips.scripted.shapes import PART_KINDS, Part, Vector

Span = tuple[float, float]


@dataclass(frozen=True)
class Hold:
    """One hand reaches, grasps and perhaps lets go. Points and directions are in the parts' coordinates."""

    side: Side
    reach: Span
    fingers: Vector
    """Roughly where the hand points, from the wrist to the knuckles."""
    palm: Vector
    """Roughly where the palm faces."""
    pads: dict[str, Vector]
    """Roughly where each finger that takes part touches."""
    retreat: Vector
    """The way out of the grasp, and so the way in."""
    wrap: bool = False
    """Lay the whole fingers against the object, not only their pads."""
    release: Span | None = None


@dataclass(frozen=True)
class Move:
    """One minimum-jerk movement of the object. Movements that overlap in time add up, as a person's do."""

    during: Span
    shift: Vector = (0, 0, 0)
    turn: Vector = (0, 0, 0)
    """A rotation vector in the world, about the pivot."""
    roll: Vector = (0, 0, 0)
    """A rotation vector in the object's frame, made by the fingers alone."""
    circle: tuple[float, float] = (0, 0)
    """The x and y radii of level loops, which swell and die away."""
    loops: float = 0


@dataclass(frozen=True)
class Script:
    description: str
    seconds: float
    mass: float
    """Kilograms."""
    pivot: Vector
    """The point of the parts that becomes the mesh's origin."""
    parts: tuple[Part, ...]
    holds: tuple[Hold, ...]
    moves: tuple[Move, ...]
    position: Vector = (0, 0, 0)
    """Where the parts' origin starts. The table is at z = 0."""
    turn: Vector = (0, 0, 0)
    """The starting rotation about that origin."""


def read_script(path: Path) -> Script:
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    parts = tuple(PART_KINDS[part.pop("kind")](**part) for part in fields.pop("part"))
    holds = tuple(Hold(**hold) for hold in fields.pop("hold"))
    moves = tuple(Move(**move) for move in fields.pop("move"))
    return Script(parts=parts, holds=holds, moves=moves, **fields)
