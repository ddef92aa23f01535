"""Measure the default recipe. Prints Markdown."""

from pathlib import Path
from typing import Literal

import tyro

from spider_eig.clips.finding import find_clips

from benchmarking import defaults, quality, speed

Part = Literal["wide", "every-hand", "commands", "spider", "first-use", "back-ends", "lengths", "defaults"]
USUAL: tuple[Part, ...] = ("wide", "commands", "spider", "first-use", "back-ends", "lengths")


def main(
    clips: tuple[str, ...] = (), /, parts: tuple[Part, ...] = USUAL, referee: Path | None = None, paper_runs: int = 1
) -> None:
    """Print the tables of results/benchmark.md.

    Args:
        clips: Clip files, tasks, folders or lists; the built-in tasks if none.
        parts: wide: two hands a clip, in rotation. every-hand: six hands a clip. commands: the time and memory of whole
            commands, six hands a clip. spider: against the paper's protocol, on Sharpa.
            first-use: new meshes. back-ends: steps a second. lengths: up to 60 s.
            defaults: ablations, two hands a clip, on the built-in tasks and 42 of the clips.
        referee: A program with a function score(clip_file, result_folder), whose verdicts replace the product's own.
        paper_runs: How many clips the spider part takes. Each needs minutes.
    """
    found = find_clips(clips)
    mixed = list(dict.fromkeys([*find_clips([]), *found[:: max(1, len(found) // 42)][:42]]))
    measure = {
        "wide": lambda: quality.wide(found, referee),
        "every-hand": lambda: quality.every_hand(found, referee),
        "commands": lambda: speed.commands(found[:10], referee),
        "spider": lambda: speed.against_spider([(clip, "sharpa") for clip in found[:paper_runs]], referee),
        "first-use": lambda: speed.first_use(found[:10]),
        "back-ends": lambda: speed.back_ends(found[0]),
        "lengths": lambda: speed.lengths("pour_mug", "xhand", referee),
        "defaults": lambda: defaults.ablate(quality.rotation(mixed)),
    }
    for part in parts:
        print(f"## {part}\n")
        measure[part]()


if __name__ == "__main__":
    tyro.cli(main)
