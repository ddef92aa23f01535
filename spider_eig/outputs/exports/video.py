"""The MP4 export."""

import contextlib
import itertools
import subprocess
from collections.abc import Sequence
from pathlib import Path

from spider_eig.errors import InputError, require
from spider_eig.outputs.ownership import MARK
from spider_eig.outputs.result import Result
from spider_eig.outputs.viewing.caption import caption
from spider_eig.outputs.viewing.film import film, grid

_ROOMY = 640
"""The least width in pixels of a tile that has room for the measures."""


def write_mp4(results: Sequence[Result], path: Path, rate: float, width: int, ghosts: bool) -> None:
    """Several results play side by side, in tiles of four by three."""
    program = require("imageio_ffmpeg", "video").get_ffmpeg_exe()
    # H.264 needs even sizes.
    tile = 2 * (width // grid(len(results))[0] // 2), 2 * (3 * width // grid(len(results))[0] // 8)
    captions = [caption(result.metrics) for result in results]
    labels = [f"{title}\n{verdict}" + f"\n{' '.join(rest)}" * (tile[0] >= _ROOMY) for title, verdict, rest in captions]
    frames = film(results, labels, tile, rate, ghosts, key=True)
    first = next(frames)
    source = f"-f rawvideo -pix_fmt rgb24 -s {first.width}x{first.height} -r {rate} -i -"
    encoding = "-c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p -movflags +faststart -f mp4"
    command = [program, "-loglevel", "error", *source.split(), *encoding.split()]
    command += ["-metadata", f"comment={MARK}", f"file:{path}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as encoder:
        assert encoder.stdin
        with contextlib.suppress(BrokenPipeError):
            for frame in itertools.chain([first], frames):
                encoder.stdin.write(frame.tobytes())
        complaint = encoder.communicate()[1].decode(errors="replace")
    if encoder.returncode:
        raise InputError(f"ffmpeg could not write the video: {complaint.strip()}")
