"""How often the studies' 95% intervals hold the truth, on simulated studies. Prints Markdown."""

from collections.abc import Callable

import numpy as np
import tyro

from spider_eig.studies.statistics import Estimate, mean, relative_change

SIZES = ((2, 1), (2, 10), (3, 3), (5, 1), (5, 2), (10, 1), (10, 3), (10, 10), (60, 1), (60, 3), (60, 10))


def _ease(random: np.random.Generator, clips: int, seeds: int, by_seed: float = 0.0) -> np.ndarray:
    """For two equally good conditions: clips differ, each suits one more, and paired runs share some of their luck."""
    parts = {(1, clips, 1): 1, (2, clips, 1): 0.3, (1, clips, seeds): 0.5, (2, clips, seeds): 0.7}
    ease = sum(spread * random.normal(size=shape) for shape, spread in parts.items())
    return ease + by_seed * random.normal(size=(2, 1, seeds))


def cost(random: np.random.Generator, clips: int, seeds: int, change: float = 0.0, by_seed: float = 0.0) -> Estimate:
    """The estimate's distance from the true change."""
    first, second = np.exp(-0.5 * _ease(random, clips, seeds, by_seed))
    return Estimate(*np.subtract(relative_change([second * (1 + change)], [first]), change))


def dropped_cost(random: np.random.Generator, clips: int, seeds: int) -> Estimate:
    """A dropped object costs ten times a held one."""
    ease = _ease(random, clips, seeds)
    first, second = np.where(ease > -1, 0.03, 0.3) * random.lognormal(0, 0.3, ease.shape)
    return relative_change([second], [first])


def solved(random: np.random.Generator, clips: int, seeds: int) -> Estimate:
    first, second = (_ease(random, clips, seeds) > -0.7) * 1.0
    return mean(second - first)


def steps(random: np.random.Generator, clips: int, seeds: int) -> Estimate:
    """A run ends when it is solved or has spent its budget."""
    needed = np.exp(-0.7 * _ease(random, clips, seeds))
    spent, done = np.minimum(needed, 2), (needed < 2) * 1.0
    return relative_change([spent[1], done[0]], [spent[0], done[1]])


CASES: dict[str, Callable[..., Estimate]] = {
    "cost": cost,
    "cost with drops": dropped_cost,
    "solved": solved,
    "steps per solution": steps,
    "cost, seeds favour one condition": lambda *study: cost(*study, by_seed=0.2),
}


def coverage(case: str, clips: int, seeds: int, studies: int) -> float:
    """The share of studies whose report does not exclude the truth."""
    random = np.random.default_rng([clips, seeds])
    estimates = (CASES[case](random, clips, seeds) for _ in range(studies))
    return 1 - sum(estimate.low > 0 or estimate.high < 0 for estimate in estimates) / studies


def main(studies: int = 2000) -> None:
    """Simulate this many studies of each size and kind."""
    print("| Clips | Seeds |", " | ".join(CASES), "|\n" + "|---" * (2 + len(CASES)) + "|")
    for clips, seeds in SIZES:
        shares = [f"{coverage(case, clips, seeds, studies):.1%}" for case in CASES]
        print(f"| {clips} | {seeds} |", " | ".join(shares), "|", flush=True)


if __name__ == "__main__":
    tyro.cli(main)
