"""Make a hand folder from a maker's description: models, report, picture and prior."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from spider_eig.anatomy import SIDES, Side
from spider_eig.errors import InputError
from spider_eig.hands.importing.files import hand_files
from spider_eig.hands.importing.fitted import fit_hand
from spider_eig.hands.importing.importer import find_mechanisms
from spider_eig.hands.importing.manifest import Manifest, read_manifest
from spider_eig.hands.importing.mechanism import Mechanism
from spider_eig.outputs.hand_picture import WIDTH, draw_hands
from spider_eig.outputs.ownership import is_own_json, is_own_picture
from spider_eig.paths import spare_inputs
from spider_eig.priors.fit import SAMPLED, fit_prior_for_new_hand
from spider_eig.priors.prior import prior_sources


def add_hand(
    descriptions: Sequence[str | Path] | str | Path,
    out: str | Path,
    manifest: str | Path | None = None,
    overwrite: bool = False,
) -> Path:
    """Make a hand folder from a maker's description.

    Args:
        descriptions: One URDF or MJCF file, or one for each side.
        out: The folder for the models, report, picture and prior.
        manifest: A TOML file of overrides. By default the folder's own manifest.toml, if there is one.
        overwrite: Replace an earlier hand. No other file is ever replaced.

    Returns:
        The folder, which serves wherever a built-in hand's name does.

    Raises:
        InputError: A file is unreadable, it describes no usable hand, or something in `out` may not be replaced.
    """
    folder = Path(out)
    paths = [Path(descriptions)] if isinstance(descriptions, str | Path) else [Path(path) for path in descriptions]
    _check_paths(paths, folder)
    if manifest is None and (folder / "manifest.toml").is_file():
        manifest = folder / "manifest.toml"
    overrides = Manifest() if manifest is None else read_manifest(Path(manifest))
    found = find_mechanisms(paths, overrides)
    earlier = _files_to_replace(folder, found, overwrite)
    hands = {side: fit_hand(hand) for side, hand in found.items()}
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
        for path in earlier:
            if not (draft / path.name).exists():
                path.unlink()
        # hand.json makes the folder a hand, so it goes last.
        for path in sorted(draft.iterdir(), key=lambda path: path.name == "hand.json"):
            path.replace(folder / path.name)
    return folder


def _check_paths(descriptions: list[Path], folder: Path) -> None:
    if not descriptions:
        raise InputError("Name a URDF or MJCF file.")
    for path in descriptions:
        if not path.is_file():
            raise InputError(f"{path} is not a file. Name a URDF or MJCF file.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. A hand needs a folder.")


def _files_to_replace(folder: Path, hands: dict[Side, Mechanism], overwrite: bool) -> list[Path]:
    """The earlier hand's files. Refuses if any other file is in the way."""
    earlier = _earlier_hand(folder)
    written = [folder / name for name in (*(f"{side}.xml" for side in hands), "hand.png", "prior.npz", "hand.json")]
    spare_inputs([*written, *earlier], [file for hand in hands.values() for file in hand.files])
    if foreign := [path.name for path in written if path.exists() and path not in earlier]:
        raise InputError(f"{folder} holds {', '.join(foreign)}, which add-hand did not write. Choose another folder.")
    if earlier and not overwrite:
        raise InputError(f"{folder} holds a hand already. Choose another folder, or pass --overwrite.")
    return earlier


def _earlier_hand(folder: Path) -> list[Path]:
    """The files in a folder that add-hand wrote, told by their content."""
    own = [folder / f"{side}.xml" for side in SIDES if _is_own_model(folder / f"{side}.xml", side)]
    if is_own_json(folder / "hand.json", "sides"):
        own.append(folder / "hand.json")
    if is_own_picture(folder / "hand.png", WIDTH):
        own.append(folder / "hand.png")
    if prior_sources(folder / "prior.npz") == SAMPLED:
        own.append(folder / "prior.npz")
    return own


def _is_own_model(path: Path, side: Side) -> bool:
    try:
        root = ElementTree.parse(path).getroot()
    except (OSError, ElementTree.ParseError):
        return False
    return root.find(f"worldbody/body[@name='{side}_palm']//site[@name='{side}_thumb_bend']") is not None
