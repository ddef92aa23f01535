"""A LeRobot v3.0 data set on disk, written with pyarrow alone."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spider_eig.errors import require
from spider_eig.outputs.exports.features import Feature, features
from spider_eig.outputs.exports.options import DataSetLayout
from spider_eig.outputs.exports.signals import Signals

_CHUNK = "chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
_FRAMES, _EPISODES = (f"{folder}/{_CHUNK.format(chunk_index=0, file_index=0)}" for folder in ("data", "meta/episodes"))
_TASKS, _STATS, _INFO = "meta/tasks.parquet", "meta/stats.json", "meta/info.json"
FILES = (_FRAMES, _EPISODES, _TASKS, _STATS, _INFO)
_QUANTILES = (1, 10, 50, 90, 99)
# LeRobot reads the tasks with pandas, and expects their text as the index.
_TASK_AS_INDEX = {
    "index_columns": ["task"],
    "column_indexes": [],
    "columns": [
        {
            "name": "task_index",
            "field_name": "task_index",
            "pandas_type": "int64",
            "numpy_type": "int64",
            "metadata": None,
        },
        {"name": "task", "field_name": "task", "pandas_type": "unicode", "numpy_type": "object", "metadata": None},
    ],
}


class LeRobotEpisode(NamedTuple):
    signals: Signals
    task: str
    source: str
    """The result's name."""


def write_lerobot(
    episodes: Sequence[LeRobotEpisode], folder: Path, fps: int, layout: DataSetLayout, robot: str
) -> None:
    arrow, parquet = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")
    lengths = np.array([len(episode.signals.times) for episode in episodes])
    ends, tasks = lengths.cumsum(), list(dict.fromkeys(episode.task for episode in episodes))
    within = np.concatenate([np.arange(length) for length in lengths])
    columns = features([episode.signals for episode in episodes], layout) | {
        "timestamp": Feature((within / fps).astype(np.float32)),
        "frame_index": Feature(within),
        "episode_index": Feature(np.repeat(np.arange(len(episodes)), lengths)),
        "index": Feature(np.arange(ends[-1])),
        "task_index": Feature(np.repeat([tasks.index(episode.task) for episode in episodes], lengths)),
    }
    for file in FILES:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
    frames = {
        key: arrow.FixedSizeListArray.from_arrays(values.ravel(), len(names)) if names else values
        for key, (values, names) in columns.items()
    }
    parquet.write_table(arrow.table(frames), folder / _FRAMES, row_group_size=10_000)
    rows = [_episode_row(index, episode, int(ends[index]), columns) for index, episode in enumerate(episodes)]
    parquet.write_table(arrow.Table.from_pylist(rows), folder / _EPISODES)
    index = {"pandas": json.dumps(_TASK_AS_INDEX)}
    parquet.write_table(
        arrow.table({"task_index": np.arange(len(tasks)), "task": tasks}, metadata=index), folder / _TASKS
    )
    info = {
        "codebase_version": "v3.0",
        "robot_type": robot,
        "total_episodes": len(episodes),
        "total_frames": int(ends[-1]),
        "total_tasks": len(tasks),
        "chunks_size": 1000,
        "data_files_size_in_mb": 100,
        "video_files_size_in_mb": 200,
        "fps": fps,
        "splits": {"train": f"0:{len(episodes)}"},
        "data_path": f"data/{_CHUNK}",
        "video_path": None,
        "features": {
            key: {"dtype": values.dtype.name, "shape": [len(names) if names else 1], "names": names}
            for key, (values, names) in columns.items()
        },
    }
    for file, content in ((_INFO, info), (_STATS, {key: _statistics(one.values) for key, one in columns.items()})):
        (folder / file).write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")


def _episode_row(index: int, episode: LeRobotEpisode, end: int, columns: Mapping[str, Feature]) -> dict[str, Any]:
    start = end - len(episode.signals.times)
    row = {"episode_index": index, "tasks": [episode.task], "length": end - start, "source": episode.source}
    row |= {"dataset_from_index": start, "dataset_to_index": end}
    row |= {f"{folder}/{number}_index": 0 for folder in ("data", "meta/episodes") for number in ("chunk", "file")}
    for key, feature in columns.items():
        row |= {f"stats/{key}/{name}": value for name, value in _statistics(feature.values[start:end]).items()}
    return row


def _statistics(values: np.ndarray) -> dict[str, list[float]]:
    table = values.reshape(len(values), -1).astype(float)
    figures = {"min": table.min(0), "max": table.max(0), "mean": table.mean(0), "std": table.std(0)}
    figures |= {f"q{q:02d}": row for q, row in zip(_QUANTILES, np.percentile(table, _QUANTILES, axis=0), strict=True)}
    return {name: figure.tolist() for name, figure in figures.items()} | {"count": [len(table)]}
