"""The files of a posture corpus, and their episodes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from spider_eig.clips.arrays import frame_rate
from spider_eig.clips.clip import fingertips
from spider_eig.clips.files import clip_file
from spider_eig.clips.finding import find_clips, is_result_file
from spider_eig.clips.importers.trees import current_snapshot, files_below
from spider_eig.errors import InputError
from spider_eig.priors.arrays import read_arrays
from spider_eig.priors.egosteer import read_egosteer
from spider_eig.priors.egosuite import read_egosuite
from spider_eig.priors.episode import Episode, Source

_READERS = {".npz": read_arrays, ".npy": read_arrays, ".parquet": read_egosteer, ".mcap": read_egosuite}
_HAND_SIZES = 0.04, 0.3


def find_sources(names: Sequence[str | Path], fps: float | None = None) -> list[Source]:
    """List the files of a corpus of human postures, for `fit_prior`.

    Args:
        names: Clips, keypoint arrays (.npz, .npy), EgoSteer .parquet and EgoSuite .mcap files, folders, .txt lists
            or built-in tasks.
        fps: Frames a second, for the files that state none.

    Returns:
        Each file once. Arrays are taken to be in metres and MediaPipe's order, unless a source's fields are replaced.

    Raises:
        InputError: Nothing is named, a name does not exist, a folder holds no postures, or the rate is impossible.
    """
    if not names:
        raise InputError("Name at least one file or folder of postures.")
    paths = []
    for name in names:
        if Path(name).is_dir():
            folder = current_snapshot(Path(name))
            found = [path for path in files_below(folder) if _holds_postures(path, folder)]
            if not found:
                raise InputError(f"{name} holds no {', '.join(_READERS)} files.")
            paths += found
        elif Path(name).suffix.lower() in _READERS and Path(name).is_file():
            paths.append(Path(name))
        else:
            paths += map(clip_file, find_clips([str(name)]))
    rate = None if fps is None else frame_rate(fps)
    # A link is read under its own name, which tells its kind and its data set, but counts as the file behind it.
    return [Source(path.absolute(), rate) for path in {path.resolve(): path for path in paths}.values()]


def _holds_postures(path: Path, folder: Path) -> bool:
    # A LeRobot data set keeps tables of its own under meta/; results and hand folders have arrays of theirs.
    ours = path.name == "prior.npz" or is_result_file(path)
    return path.suffix.lower() in _READERS and "meta" not in path.relative_to(folder).parts and not ours


def read_episodes(sources: Sequence[Source]) -> Iterator[Episode]:
    for source in sources:
        try:
            yield from _read(source)
        except InputError as error:
            raise InputError(f"{source.path}: {error}") from error


def _read(source: Source) -> Iterator[Episode]:
    reader = _READERS.get(source.path.suffix.lower())
    if reader is None:
        raise InputError(f"postures are read from {', '.join(_READERS)} files.")
    sizes = []
    for episode in reader(source):
        if len(keypoints := episode.keypoints[episode.tracked]):
            sizes.append(np.median(np.linalg.norm(fingertips(keypoints) - keypoints[:, :1], axis=-1)))
        yield episode
    if sizes and not _HAND_SIZES[0] < np.median(sizes) < _HAND_SIZES[1]:
        raise InputError(
            f"its fingertips are {np.median(sizes):.3g} from the wrist, where a hand's are about 0.14 m. "
            "Pass the file's --units, such as mm."
        )
