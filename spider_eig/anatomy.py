"""Names shared by human and robot hands."""

from typing import Literal

Side = Literal["right", "left"]
SIDES: tuple[Side, ...] = ("right", "left")
FINGERS = ("thumb", "index", "middle", "ring", "little")
