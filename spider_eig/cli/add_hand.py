"""The `add-hand` command."""

import json
from dataclasses import dataclass
from pathlib import Path

from tyro.conf import Positional


@dataclass(frozen=True)
class AddHand:
    """Import a robot hand from its URDF or MJCF, and write a folder that --hand accepts."""

    descriptions: Positional[tuple[Path, ...]]
    """The maker's URDF or MJCF file, with its meshes in place. Give two files for a right and a left hand."""
    out: Path
    """The folder to write."""
    manifest: Path | None = None
    """A TOML file that overrides guesses (see docs/own-hand.md). Default: manifest.toml in the folder, if present."""
    overwrite: bool = False
    """Replace the hand that is already in the folder."""

    def run(self) -> int:
        from spider_eig.hands.hand import load_hand
        from spider_eig.outputs.new_hand import add_hand

        folder = add_hand(self.descriptions, self.out, self.manifest, self.overwrite)
        report = json.loads((folder / "hand.json").read_bytes())
        for side, found in report["sides"].items():
            hand = load_hand(folder.absolute(), side)
            print(
                f"{side.capitalize()} hand: {', '.join(hand.fingers)}. {len(hand.motors)} motors drive "
                f"{hand.model.njnt} joints. {hand.model.ngeom} shapes, {hand.model.body_mass.sum():.2f} kg."
            )
            if pads := found["surface_error_mm"].get("finger_pads"):
                print(
                    f"  Finger pads are {pads['mean']:.1f} mm off on average, and 95% are within {pads['p95']:.1f} mm."
                )
        for note in report["assumed"]:
            print(f"Note: {note}")
        print(f"Wrote {folder}. Check it against {folder / 'hand.png'}.")
        return 0
