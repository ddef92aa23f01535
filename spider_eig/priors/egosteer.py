"""EgoSteer's LeRobot parquet files as episodes: the wrist and five fingertips of each hand."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from spider_eig.clips.arrays import frame_rate
from spider_eig.errors import InputError, require
from spider_eig.priors.episode import LONGEST, Episode, Source, mirrored

_STATE, _PRESENCE, _OBSERVED = "observation.state", "observation.hand_presence", "source_frame_observed"
_STATE_SIZE = 74
# Each hand's bit in the presence flag, and where its wrist and its tips start in the state.
_HANDS = {"left": (1, 26, 44), "right": (2, 35, 59)}
WRIST_AXES = {
    "right": np.array([[-1, 0, 0], [0, 0, 1], [0, 1, 0]]),
    "left": np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]),
}
"""EgoSteer's wrist frame, which is MANO's, as columns in the palm frame: the fingers lie along -x on the right and +x
on the left, y is out of the back of the hand, and z is toward the thumb."""


def read_egosteer(source: Source) -> Iterator[Episode]:
    arrow, parquet = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")
    try:
        with parquet.ParquetFile(source.path, buffer_size=1 << 20, pre_buffer=False) as file:
            names = file.schema_arrow.names
            if _STATE not in names:
                raise InputError(f"it has no {_STATE} column, as EgoSteer's files do. It has: {', '.join(names)}.")
            wanted = [name for name in (_STATE, _PRESENCE, _OBSERVED, "episode_index") if name in names]
            fps = _data_set_rate(source.path) or source.fps or 30.0
            for table in _whole_episodes(file.iter_batches(LONGEST, columns=wanted), arrow):
                yield from _hands(table, fps)
    except arrow.ArrowException as error:
        raise InputError(f"it is not a readable parquet file ({error}).") from error


def _data_set_rate(path: Path) -> float | None:
    # The data set lies around a link in a download cache, and around its target where a user linked a few files.
    places = [folder.parent.parent / "meta" / "info.json" for folder in (path.parent.resolve(), path.resolve().parent)]
    if (info := next(filter(Path.is_file, places), None)) is None:
        return None
    try:
        return frame_rate(json.loads(info.read_bytes())["fps"])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{info} gives no usable fps ({error}).") from error


def _whole_episodes(batches: Iterator[Any], arrow: Any) -> Iterator[Any]:
    """Cut the rows where the episode changes, not where a batch ends."""
    pending = None
    for batch in batches:
        table = arrow.Table.from_batches([batch])
        pending = table if pending is None else arrow.concat_tables([pending, table])
        changes = np.flatnonzero(np.diff(_column(pending, "episode_index", 0)[:, 0])) + 1
        start = 0
        for end in changes.tolist():
            yield pending[start:end]
            start = end
        pending = pending[start:]
        if len(pending) >= LONGEST:
            yield pending
            pending = None
    if pending:
        yield pending


def _hands(table: Any, fps: float) -> Iterator[Episode]:
    state = _column(table, _STATE, 0).astype(float)
    if state.shape[1] != _STATE_SIZE:
        raise InputError(f"its {_STATE} has {state.shape[1]} values a frame; EgoSteer's has {_STATE_SIZE}.")
    presence, observed = _column(table, _PRESENCE, 3)[:, 0].astype(int), _column(table, _OBSERVED, 1).astype(bool)
    for side, (bit, wrist, tips) in _HANDS.items():
        if (present := presence & bit > 0).any():
            keypoints = np.hstack([state[:, wrist : wrist + 3], state[:, tips : tips + 15]]).reshape(-1, 6, 3)
            keypoints[~(present & observed.all(1))] = np.nan
            first, second = state[:, wrist + 3 : wrist + 6], state[:, wrist + 6 : wrist + 9]
            rotation = np.stack([first, second, np.cross(first, second)], -1) @ WRIST_AXES[side].T
            yield Episode(mirrored(keypoints) if side == "left" else keypoints, fps, wrist_rotation=rotation)


def _column(table: Any, name: str, absent: int) -> np.ndarray:
    """One row a frame. LeRobot stores a single value either bare or as a list of one."""
    if name not in table.column_names:
        return np.full((len(table), 1), absent)
    column = table[name].combine_chunks()
    values = (column.flatten() if hasattr(column, "values") else column).to_numpy(zero_copy_only=False)
    if column.null_count or values.dtype.kind not in "fiub" or len(values) % len(table):
        raise InputError(f"its {name} ({column.type}) must hold the same count of numbers in every row.")
    return values.reshape(len(table), -1)
