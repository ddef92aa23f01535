"""What the importers share: reporting another tool's unexpected files, and writing many clips."""

import json
import pickle
import reprlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spider_eig.clips.clip import Clip
from spider_eig.clips.files import save_clip
from spider_eig.errors import InputError


@dataclass(frozen=True)
class Refusal:
    """A recording that could not become a clip. It does not stop the others."""

    name: str
    reason: str


Imported = Iterator[Clip | Refusal]


def attempt(name: str, read: Callable[..., Clip], *arguments: Any) -> Clip | Refusal:
    try:
        return read(*arguments)
    except (InputError, OSError) as error:
        return Refusal(name, str(error))


def with_notes(clip: Clip, notes: Iterable[str], files: Iterable[Path] = ()) -> Clip:
    """The clip with what its importer assumed or left out, and the further files that it was read from."""
    return replace(clip, notes=(*notes, *clip.notes), files=(*files, *clip.files))


def save_all(clips: Iterable[Clip | Refusal], folder: Path, overwrite: bool = False) -> Imported:
    """Write each clip as `folder/NAME.npz`, and pass it on."""

    def save(clip: Clip) -> Clip:
        save_clip(clip, folder / f"{clip.name}.npz", overwrite)
        return clip

    for clip in clips:
        yield clip if isinstance(clip, Refusal) else attempt(clip.name, save, clip)


@contextmanager
def malformed(complaint: str, content: Any) -> Iterator[None]:
    """Turn a failed look-up in another tool's data into an error that shows what was there."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, SyntaxError, EOFError, pickle.PickleError) as error:
        found = ", ".join(map(str, list(content)[:20])) if isinstance(content, dict) else reprlib.repr(content)
        raise InputError(f"{complaint} ({type(error).__name__}: {error}). It holds: {found or 'nothing'}.") from error


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path} is not JSON: {error}") from error
