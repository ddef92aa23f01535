"""What can be chosen about an export."""

from dataclasses import dataclass
from typing import Literal

from spider_eig.errors import InputError

Format = Literal["csv", "lerobot", "mp4", "html"]
DataSetLayout = Literal["motors", "egosteer"]
WristFrame = Literal["base", "palm"]


@dataclass(frozen=True)
class ExportOptions:
    """What to export, and how."""

    rate: float | None = None
    """Rows or frames a second. By default 100 for csv, else 30. At most 1,000, or 100 for mp4 and html."""
    hand: str | None = None
    """Keep only this hand's runs."""
    wrist_frame: WristFrame = "base"
    """For csv and lerobot. base: the base link of the maker's description. palm: at the wrist, x along the fingers
    and z out of the back of the hand. The egosteer layout has EgoSteer's own axes."""
    layout: DataSetLayout = "motors"
    """For lerobot. motors: wrist poses and the hand's motors. egosteer: EgoSteer's 74 wrist and fingertip values."""
    task: str | None = None
    """For lerobot: the task's text. By default each clip's description, or else its name."""
    width: int = 800
    """For mp4: the width in pixels, from 160 to 3,840."""
    ghosts: bool = True
    """For mp4: draw the human's hand and the recorded object too."""

    def __post_init__(self) -> None:
        if not 160 <= self.width <= 3840:
            raise InputError(f"The width must be from 160 to 3,840 pixels, not {self.width}.")
        if self.layout not in ("motors", "egosteer") or self.wrist_frame not in ("base", "palm"):
            raise InputError("The layout is motors or egosteer, and the wrist frame is base or palm.")

    def rate_for(self, format: Format) -> float:
        rate = (100.0 if format == "csv" else 30.0) if self.rate is None else self.rate
        most = 1000 if format in ("csv", "lerobot") else 100
        if not 1 <= rate <= most:
            raise InputError(f"The rate for {format} must be from 1 to {most:,} a second, not {rate:g}.")
        if format == "lerobot" and rate != round(rate):
            raise InputError(f"LeRobot needs a whole number of frames a second, not {rate:g}.")
        return rate
