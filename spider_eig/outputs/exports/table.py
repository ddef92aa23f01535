"""The CSV export."""

import csv
from pathlib import Path

import numpy as np
from jaxtyping import Float

from spider_eig.outputs.exports.signals import Signals
from spider_eig.scenes.motion import Motion

_POSE = ("x [m]", "y [m]", "z [m]", "qw", "qx", "qy", "qz")


def write_csv(signals: Signals, path: Path) -> None:
    names, columns = ["time [s]"], [signals.times[:, None]]
    for side, hand in signals.hands.items():
        names += [f"{side}_wrist_{part}" for part in _POSE]
        names += [f"{_as_text(motor)} [{unit}]" for motor, unit in hand.units.items()]
        names += [f"{side}_wrist_target_{part}" for part in _POSE]
        columns += [_continuous(hand.state.wrist), hand.target.motors, _continuous(hand.target.wrist)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerow(names)
        np.savetxt(file, np.hstack(columns), fmt="%.7f", delimiter=",")


def _as_text(name: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def _continuous(motion: Motion) -> Float[np.ndarray, "frames 7"]:
    """Quaternions that never flip sign, so that a controller can interpolate them."""
    poses = motion.poses()
    flips = (poses[1:, 3:] * poses[:-1, 3:]).sum(1) < 0
    poses[1:, 3:] *= np.where(np.cumsum(flips) % 2, -1, 1)[:, None]
    return poses
