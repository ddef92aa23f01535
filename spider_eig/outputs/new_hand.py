"""Make a hand folder from a maker's description: models, report, picture and prior."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from spider_eig.errors import InputError
from spider_eig.hands.importing.files import hand_files
from spider_eig.hands.importing.fitted import fit_hand
from spider_eig.hands.importing.importer import find_mechanisms
from spider_eig.hands.importing.manifest import Manifest, read_manifest
from spider_eig.outputs.hand_picture import draw_hands
from spider_eig.priors.fit import fit_prior_for_new_hand

_FILES = ("right.xml", "left.xml", "hand.png", "prior.npz", "hand.json")


def add_hand(
    descriptions: Sequence[str | Path] | str | Path,
    out: str | Path,
    manifest: str | Path | None = None,
    overwrite: bool = False,
) -> Path:
    """Import the hand in one URDF or MJCF file, or in one for each side. Returns the folder, which `--hand` accepts.

    Without a `manifest`, the folder's own manifest.toml is used if there is one.
    """
    folder = Path(out)
    paths = [Path(descriptions)] if isinstance(descriptions, str | Path) else [Path(path) for path in descriptions]
    _check_paths(paths, folder, overwrite)
    if manifest is None and (folder / "manifest.toml").is_file():
        manifest = folder / "manifest.toml"
    overrides = Manifest() if manifest is None else read_manifest(Path(manifest))
    hands = {side: fit_hand(hand) for side, hand in find_mechanisms(paths, overrides).items()}
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)
    # Nothing reaches the folder until all of it is made.
    with tempfile.TemporaryDirectory(
        dir=folder if folder.is_dir() else folder.absolute().parent, prefix="."
    ) as scratch:
        draft = Path(scratch)
        for name, text in hand_files(hands, overrides.name or folder.resolve().name, overrides).items():
            (draft / name).write_text(text, encoding="utf-8")
        draw_hands(hands, draft / "hand.png")
        fit_prior_for_new_hand(draft)
        folder.mkdir(exist_ok=True)
        was_hand = (folder / "hand.json").exists()
        for name in _FILES:
            if (draft / name).exists():
                (draft / name).replace(folder / name)
            elif was_hand:
                (folder / name).unlink(missing_ok=True)
    return folder


def _check_paths(descriptions: list[Path], folder: Path, overwrite: bool) -> None:
    if not descriptions:
        raise InputError("Name a URDF or MJCF file.")
    for path in descriptions:
        if not path.is_file():
            raise InputError(f"{path} is not a file. Name a URDF or MJCF file.")
        if path.resolve() in [(folder / name).resolve() for name in _FILES]:
            raise InputError(f"Writing to {folder} would replace {path}. Choose another folder.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. A hand needs a folder.")
    if not overwrite and (taken := [name for name in _FILES if (folder / name).exists()]):
        raise InputError(f"{folder} holds {', '.join(taken)} already. Choose another folder, or pass --overwrite.")
