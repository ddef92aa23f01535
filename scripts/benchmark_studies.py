"""How a study's time falls with a second core, and how its memory grows with the count of runs. Prints Markdown."""

import contextlib
import subprocess
import sys
import tempfile
import time

import psutil
import tyro


def measure(clip: str, hand: str, runs: int, cores: int, options: tuple[str, ...]) -> tuple[float, float, float]:
    """The whole command's seconds, and the peak megabytes of its own process and of its largest worker."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "spider_eig", "bench", clip, "--hands", hand, "--seeds", str(runs)]
        command += ["--threads", str(cores), "--out", out, *options]
        start, own, worker = time.perf_counter(), 0, 0
        study = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while study.poll() is None:
            with contextlib.suppress(psutil.Error):
                own = max(own, study.memory_info().rss)
                worker = max([worker, *(child.memory_info().rss for child in study.children())])
            time.sleep(0.1)
        if study.returncode:
            raise SystemExit(f"This failed: {' '.join(command)}")
        return time.perf_counter() - start, own / 1e6, worker / 1e6


def main(clip: str = "rearrange_cup", hand: str = "inspire", runs: int = 40, many: int = 1000) -> None:
    """Time `runs` default runs on one core and two. Then compare the memory of 10 and of `many` short runs."""
    short = ("--iterations", "1", "--samples", "4", "--frames", "0", "75")
    measure(clip, hand, 1, 1, ())  # Fills the caches.
    one, two = (measure(clip, hand, runs, cores, ())[0] for cores in (1, 2))
    print(f"{runs} runs take {one:.1f} s on one core and {two:.1f} s on two: {one / two:.2f} times as fast.\n")
    print("| Runs | Study's process, MB | Largest worker, MB |\n|---|---|---|")
    for count in (10, many):
        _, own, worker = measure(clip, hand, count, 2, short)
        print(f"| {count} | {own:.0f} | {worker:.0f} |", flush=True)


if __name__ == "__main__":
    tyro.cli(main)
