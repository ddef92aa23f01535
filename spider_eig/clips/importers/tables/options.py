"""What a table cannot say of itself. Light enough for the command line to import."""

from dataclasses import dataclass
from typing import Literal

from spider_eig.anatomy import Side
from spider_eig.clips.fixes import ClipFixes

TimeUnit = Literal["s", "ms", "us", "ns"]


@dataclass(frozen=True)
class TableFixes(ClipFixes):
    """How the tables differ from metres, z up and MediaPipe's order. What a header states needs no option."""

    quaternions: Literal["wxyz", "xyzw"] | None = None  # type: ignore[assignment]
    """The order of quaternions whose columns are not named w, x, y and z."""
    fps: float | None = None
    """Frames per second of the files that have frame numbers, or no clock at all."""


@dataclass(frozen=True)
class TableOptions:
    """Needed only where the files are ambiguous; an error then names the option."""

    objects: tuple[str, ...] = ()
    """Which of the poses to keep, by a word of their columns' or file's name: one for each mesh, in that order."""
    hands: tuple[str, ...] = ()
    """Which of the sets of keypoints to keep, named likewise."""
    side: Side | None = None
    """The side of a hand whose names do not say it. Of two hands, keep only this one."""
    columns: str = ""
    """Names for the columns of a file with no header, such as "time right_hand*63 x y z qx qy qz qw"."""
    rename: tuple[str, ...] = ()
    """OLD=NEW: replace this text in the columns' names and in labels, such as WRA=wrist."""
    rotations: str | None = None
    """What three rotation columns hold: rotvec, or Euler angles in SciPy's notation, such as xyz (fixed axes, as ROS's
    roll, pitch and yaw) or XYZ (moving axes)."""
    angles: Literal["deg", "rad"] | None = None
    """The unit of those three columns."""
    pose_units: Literal["m", "cm", "mm", "in"] | None = None
    """The unit of the objects' positions, where it differs from the keypoints'."""
    time_unit: TimeUnit | None = None
    """The unit of the clocks that do not name theirs. By default, the one that gives a capture tool's rate."""
    rates: tuple[float, ...] = ()
    """Frames per second for each file, in place of its clock; 0 keeps the clock."""
    offsets: tuple[float, ...] = ()
    """Seconds to add to each file's clock."""
    start_together: bool = False
    """Count each file's time from its first row, for clocks with different origins."""


NO_OPTIONS, NO_TABLE_FIXES = TableOptions(), TableFixes()
