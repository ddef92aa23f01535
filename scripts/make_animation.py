"""Draw the README's animation: the six built-in hands doing one built-in task.

python scripts/make_animation.py
"""

from pathlib import Path

import tyro

from spider_eig.hands.hand import built_in_hands
from spider_eig.outputs.result import load_result
from spider_eig.outputs.viewing.film import film
from spider_eig.outputs.viewing.finding import find_results
from spider_eig.retargeting import retarget

TILE, RATE, MOST_BYTES = (240, 190), 15, 1_000_000


def main(
    task: str = "pour_mug",
    seed: int = 0,
    results: tuple[Path, ...] = (),
    out: Path = Path(__file__).parents[1] / "docs" / "six-hands.webp",
) -> None:
    """Solve the task with each hand, with default settings, and film the replays side by side.

    Args:
        task: A built-in task.
        seed: The seed of every search.
        results: Film these result folders instead of searching.
        out: An animated WebP file.
    """
    if results:
        runs = [load_result(folder) for folder in find_results(results).values()]
    else:
        runs = [retarget(task, hand, seed=seed) for hand in built_in_hands()]
    labels = [run.metrics["hand"] + ("" if run.solved else " (not solved)") for run in runs]
    first, *others = film(runs, labels, TILE, RATE, ghosts=False)
    first.save(out, save_all=True, append_images=others, duration=round(1000 / RATE), loop=0, quality=50, method=4)
    print(f"Wrote {out}, {out.stat().st_size:,} bytes: {', '.join(labels)}")
    if out.stat().st_size > MOST_BYTES:
        raise SystemExit("That is too large for a README. Choose a shorter task.")


if __name__ == "__main__":
    tyro.cli(main)
