"""Write results/prior_speed.md: the time and memory of fit-prior on a small corpus and on a million frames.

python scripts/benchmark_prior.py DATA/postures/geort.npz
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

HAND = "sharpa"


def repeated(source: Path, frames: int, path: Path) -> Path:
    """Written a piece at a time: a child's peak memory is never reported below its parent's."""
    keypoints = np.load(source)["right_hand"].astype("<f4")
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "<f4", "fortran_order": False, "shape": (frames, 21, 3)})
        for start in range(0, frames, len(keypoints)):
            file.write(keypoints[: frames - start].tobytes())
    return path


def row(source: Path, frames: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        corpus = repeated(source, frames, Path(folder) / "corpus.npy")
        options = ["--hand", HAND, "--fps", "30", "--out", f"{folder}/prior.npz"]
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", "spider_eig", "fit-prior", str(corpus), *options])
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("fit-prior failed")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"| {frames:,} | {wall:.0f} | {cpu:.0f} | {usage.ru_maxrss / 1024:.0f} |"


def main(source: Path) -> None:
    rows = [row(source, frames) for frames in (3000, 1_000_000)]
    lines = [
        "# Speed of fit-prior",
        "",
        f"`python scripts/benchmark_prior.py DATA/postures/{source.name}`,",
        f"on {os.cpu_count()} {platform.machine()} cores",
        f"with a load average of {os.getloadavg()[1]:.1f}. It times the whole command for {HAND}, the hand with the",
        "most motors, on real postures repeated to length. Every frame that passes the filter is retargeted.",
        "",
        "| Frames | Wall, s | CPU, s | Peak memory, MB |",
        "|---|---|---|---|",
        *rows,
    ]
    (Path(__file__).parents[1] / "results" / "prior_speed.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
