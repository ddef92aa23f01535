"""A data set's files, on disk or on the Hugging Face Hub, behind one interface."""

import hashlib
import os
import shutil
import tarfile
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from spider_eig.errors import InputError, require
from spider_eig.paths import cache_folder

MAX_ARCHIVE_BYTES = 20_000_000_000


def files_below(folder: Path) -> list[Path]:
    """Sorted, less what is hidden. Links are followed but keep their names: a download cache's blobs have none."""
    files = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        here = Path(parent)
        # A link to a folder that is being walked would never end.
        above = {place.resolve() for place in (here, *here.parents)} if folders else set()
        folders[:] = [name for name in folders if not name.startswith(".") and (here / name).resolve() not in above]
        files += [here / name for name in names if not name.startswith(".")]
    return sorted(files)


def current_snapshot(folder: Path) -> Path:
    """Within a data set's folder in a Hugging Face cache, the revision in use. Any other folder stands for itself."""
    reference, snapshots = folder / "refs" / "main", folder / "snapshots"
    if not (snapshots.is_dir() and (folder / "blobs").is_dir()):
        return folder
    revisions = sorted(snapshots.glob("[!.]*"), key=lambda revision: revision.stat().st_mtime)
    named = [each for each in revisions if reference.is_file() and each.name == reference.read_text().strip()]
    return (named or revisions or [folder])[-1]


@dataclass(frozen=True)
class LocalTree:
    root: Path

    def names(self, folder: str) -> list[str]:
        """The files at or below a name, relative to the root."""
        top = self.root / folder
        files = [top] if top.is_file() else files_below(top)
        return sorted(path.relative_to(self.root).as_posix() for path in files)

    def fetch(self, name: str) -> Path:
        return self.root / name


@dataclass(frozen=True)
class HubTree:
    """Downloads a file when it is first fetched, into huggingface_hub's cache. HF_ENDPOINT names a mirror."""

    repository: str

    @cached_property
    def _all_names(self) -> list[str]:
        return sorted(self._ask(lambda hub: hub.list_repo_files(self.repository, repo_type="dataset")))

    def names(self, folder: str) -> list[str]:
        return [name for name in self._all_names if PurePosixPath(name).is_relative_to(folder)]

    def fetch(self, name: str) -> Path:
        return Path(self._ask(lambda hub: hub.hf_hub_download(self.repository, name, repo_type="dataset")))

    def _ask(self, request: Callable[[Any], Any]) -> Any:
        hub = require("huggingface_hub", "hub")
        try:
            return request(hub)
        except Exception as error:  # The client's errors, and its transport's, have no common base.
            raise InputError(f"Could not read {self.repository} on the Hugging Face Hub: {error}") from error


Tree = LocalTree | HubTree


def hub_tree(source: str, usual_repository: str) -> HubTree | None:
    """`hub` is the data set's usual repository, and `hub:OWNER/NAME` another. Nothing else uses the network."""
    scheme, _, repository = source.partition(":")
    return HubTree(repository or usual_repository) if scheme == "hub" else None


def existing(source: str) -> Path:
    path = Path(source).expanduser()
    if not path.exists():
        raise InputError(f"There is no {source}. Name a file or folder, or `hub` to fetch from the Hugging Face Hub.")
    # The file itself is not resolved: in a download cache it is a link to a blob with no useful name.
    return current_snapshot(path.resolve()) if path.is_dir() else path.parent.resolve() / path.name


def folder_or_archive(tree: Tree, folder: str) -> tuple[Tree, list[str]]:
    """The files of a folder that may instead be shipped as `folder.tar`, and the tree that holds them."""
    if (names := tree.names(folder)) or not tree.names(f"{folder}.tar"):
        return tree, names
    unpacked = LocalTree(_unpack(tree.fetch(f"{folder}.tar")))
    return unpacked, unpacked.names("")


def _unpack(archive: Path) -> Path:
    stat = archive.stat()
    key = hashlib.sha256(f"{archive.resolve()} {stat.st_size} {stat.st_mtime_ns}".encode()).hexdigest()[:16]
    folder = cache_folder("archives") / key
    if folder.exists():
        return folder
    partial = Path(tempfile.mkdtemp(dir=folder.parent))
    try:
        with tarfile.open(archive) as files:
            if sum(member.size for member in files) > MAX_ARCHIVE_BYTES:
                raise InputError(f"{archive} unpacks to over {MAX_ARCHIVE_BYTES / 1e9:g} GB. Unpack it yourself.")
            files.extractall(partial, filter="data")
        partial.rename(folder)
    except tarfile.TarError as error:
        raise InputError(f"{archive} cannot be unpacked: {error}") from error
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return folder
