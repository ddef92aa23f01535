"""Time and peak memory of `import table`, start-up included, on a scripted task that is played back and forth."""

import subprocess
import sys
import tempfile
from dataclasses import replace
from multiprocessing import Process
from os import wait4
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from capture_files import Take

from spider_eig.clips.files import load_clip

CASES = [("plain", 5), ("plain", 600), ("long_with_numbers", 600), ("json_lines", 600)]


def write(root: Path, layout: str, seconds: int) -> None:
    """One hand of 21 keypoints and one object, at 30 Hz."""
    clip = load_clip("pour_mug")
    last = len(clip.object_pose) - 1
    frames = abs((np.arange(30 * seconds) + last) % (2 * last) - last)
    take = Take(replace(clip, hands={"right": clip.hands["right"][frames]}, object_pose=clip.object_pose[frames]))
    for name, text in getattr(take, layout)().items():
        (root / name).write_text(text)
    clip.meshes[0].export(root / "mug.ply")


def measure(root: Path) -> str:
    tables = sorted(path for path in root.iterdir() if path.suffix != ".ply")
    command = [sys.executable, "-m", "spider_eig", "import", "table", *tables, "--mesh", "mug.ply", "--out", "clips"]
    _, status, usage = wait4(subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL).pid, 0)
    size, seconds = sum(path.stat().st_size for path in tables) / 1e6, usage.ru_utime + usage.ru_stime
    return "failed" if status else f"{size:.1f} MB, {seconds:.1f} CPU-s, {usage.ru_maxrss / 1e6:.2f} GB"


if __name__ == "__main__":
    for layout, duration in CASES:
        with tempfile.TemporaryDirectory() as folder:
            # In a process of its own, so that its memory is not counted against the command.
            writer = Process(target=write, args=(Path(folder), layout, duration))
            writer.start()
            writer.join()
            print(f"{layout}, {duration} s: {measure(Path(folder))}")
