"""Regenerate the models in robots/ from the makers' descriptions. The priors are left as they are."""

from pathlib import Path

import tyro

from spider_eig.hands.importing.files import hand_files
from spider_eig.hands.importing.fitted import fit_hand
from spider_eig.hands.importing.importer import find_mechanisms
from spider_eig.hands.importing.manifest import read_manifest
from spider_eig.paths import ROBOTS


def main(makers: Path, /, hands: tuple[str, ...] = (), out: Path = ROBOTS) -> None:
    """Import each built-in hand with its manifest.

    Args:
        makers: A folder with a sub-folder for each hand, holding the files that its manifest lists.
        hands: The hands to regenerate; all if none is named.
        out: Where the hands' folders go.
    """
    for name in hands or sorted(path.parent.name for path in ROBOTS.glob("*/manifest.toml")):
        manifest = read_manifest(ROBOTS / name / "manifest.toml")
        found = find_mechanisms([makers / name / file for file in manifest.descriptions], manifest)
        fitted = {side: fit_hand(hand) for side, hand in found.items()}
        (out / name).mkdir(parents=True, exist_ok=True)
        for file, text in hand_files(fitted, name, manifest).items():
            (out / name / file).write_text(text, encoding="utf-8")
        print(f"{name}: wrote {' and '.join(fitted)}")


if __name__ == "__main__":
    tyro.cli(main)
