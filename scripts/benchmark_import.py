"""Time and peak memory of `import oakink2` on a 10-minute, two-handed sequence.

The sequence is a scripted task, repeated, in OakInk2's layout, with as many body tensors a frame as SMPL-X has.
"""

import os
import subprocess
import sys
import tempfile
from multiprocessing import Process
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from foreign_files import Tensor, primitive, write_oakink2

from spider_eig.clips.files import load_clip

FRAMES = 10 * 60 * 120
BODY_SHAPES = [(1, 4), (1, 3), (1, 300), (1, 21, 4), (1, 15, 4), (1, 15, 4), (1, 10), (1, 4), (1, 4), (1, 4)]


def write(root: Path) -> None:
    clip = load_clip("lift_box")
    last = len(clip.object_pose) - 1
    there_and_back = {i: abs((i // 4 + last) % (2 * last) - last) for i in range(FRAMES)}
    body = {f"field{i}": np.zeros(shape) for i, shape in enumerate(BODY_SHAPES)}
    program = {}
    for start in range(180, FRAMES - 700, 4 * last):
        program |= primitive("lift", (start, start + 350), (start, start + 350))
    write_oakink2(
        root, clip, there_and_back, program=program, extras=lambda _: {key: Tensor(body[key]) for key in body}
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        # In a process of its own, so that its memory is not counted against the commands.
        writer = Process(target=write, args=(root,))
        writer.start()
        writer.join()
        print(f"The pickle has {next(root.glob('anno_preview/*')).stat().st_size / 1e6:.0f} MB.")
        for options in (["--frames", "0", "480"], ["--whole"], []):
            command = [sys.executable, "-m", "spider_eig", "import", "oakink2", name, "--out", f"{name}/out", *options]
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
            figures = f"{usage.ru_utime + usage.ru_stime:.1f} CPU-s, {usage.ru_maxrss / 1e6:.2f} GB"
            print(f"{' '.join(options) or 'every primitive'}: {'failed' if status else figures}")


if __name__ == "__main__":
    main()
