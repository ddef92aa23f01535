"""The columns of a data set for policy learning, in the hand's own layout or in EgoSteer's."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from spider_eig.anatomy import FINGERS, Side
from spider_eig.errors import InputError
from spider_eig.outputs.exports.options import DataSetLayout
from spider_eig.outputs.exports.signals import Signals, Track
from spider_eig.priors.egosteer import WRIST_AXES
from spider_eig.scenes.motion import Motion

_POSE = ("x", "y", "z", "r11", "r21", "r31", "r12", "r22", "r32")
# EgoSteer's order, and each hand's bit in its presence flag.
_PRESENCE: dict[Side, int] = {"left": 1, "right": 2}
_EGOSTEER_PADDING = 26


class Feature(NamedTuple):
    values: np.ndarray
    """All episodes end to end: a row, or a single value, for each frame."""
    names: list[str] | None = None


class _Block(NamedTuple):
    """Neighbouring columns that describe one hand."""

    side: Side
    names: list[str]
    read: Callable[[Track], np.ndarray]


def features(episodes: Sequence[Signals], layout: DataSetLayout) -> dict[str, Feature]:
    """A hand or an object that an episode lacks is zeros there."""
    lengths = [len(episode.times) for episode in episodes]
    blocks, padding = (_egosteer_blocks(), _EGOSTEER_PADDING) if layout == "egosteer" else (_motor_blocks(episodes), 0)
    names = [f"padding_{index}" for index in range(padding)] + [name for block in blocks for name in block.names]
    found = {}
    for key, kind in (("observation.state", "state"), ("action", "target")):
        values = np.vstack([_row(episode, blocks, kind) for episode in episodes])
        found[key] = Feature(np.pad(values, [(0, 0), (padding, 0)]), names)
    names = [f"object{index}_{part}" for index in range(max(len(one.objects) for one in episodes)) for part in _POSE]
    objects = [np.hstack([_pose(motion) for motion in episode.objects], dtype=np.float32) for episode in episodes]
    padded = [np.pad(poses, [(0, 0), (0, len(names) - poses.shape[1])]) for poses in objects]
    found["observation.environment_state"] = Feature(np.vstack(padded), names)
    presence = [sum(_PRESENCE[side] for side in episode.hands) for episode in episodes]
    found["observation.hand_presence"] = Feature(np.repeat(presence, lengths))
    return found


def _row(episode: Signals, blocks: Sequence[_Block], kind: str) -> Float[np.ndarray, "frames columns"]:
    parts = [
        read(getattr(episode.hands[side], kind))
        if side in episode.hands
        else np.zeros((len(episode.times), len(names)))
        for side, names, read in blocks
    ]
    return np.hstack(parts, dtype=np.float32)


def _pose(motion: Motion) -> Float[np.ndarray, "frames 9"]:
    """A rotation matrix's first two columns have no jumps, unlike angles or quaternions."""
    return np.hstack([motion.position, motion.rotation[:, :, 0], motion.rotation[:, :, 1]])


def _wrist_block(side: Side, axes: Float[np.ndarray, "3 3"]) -> _Block:
    """`axes` are those to write, as columns in the tracks' wrist frame."""
    names = [f"{side}_wrist_{part}" for part in _POSE]
    return _Block(side, names, lambda track: _pose(Motion(track.wrist.position, track.wrist.rotation @ axes)))


def _egosteer_blocks() -> list[_Block]:
    """For tracks whose wrist is the palm frame."""
    tips = [f"{finger}_tip_{axis}" for finger in FINGERS for axis in "xyz"]
    return [_wrist_block(side, WRIST_AXES[side]) for side in _PRESENCE] + [
        _Block(side, [f"{side}_{name}" for name in tips], lambda track: track.tips.reshape(-1, len(tips)))
        for side in _PRESENCE
    ]


def _motor_blocks(episodes: Sequence[Signals]) -> list[_Block]:
    blocks = []
    for side in _PRESENCE:
        # A two-handed scene puts the side before names that the maker gives to both hands.
        motors = {
            tuple(f"{side}_{name.removeprefix(f'{side}_')}" for name in episode.hands[side].units)
            for episode in episodes
            if side in episode.hands
        }
        if len(motors) > 1:
            raise InputError(
                f"The runs' {side} hands have different motors. Export them apart, or pass --layout egosteer."
            )
        for names in motors:
            blocks += [_wrist_block(side, np.eye(3)), _Block(side, list(names), lambda track: track.motors)]
    return blocks
