"""Frames of one result, or of several side by side."""

import contextlib
import math
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from spider_eig.outputs.result import Result
from spider_eig.outputs.viewing.camera import Camera, opengl
from spider_eig.outputs.viewing.look import frame_rows


def grid(count: int) -> tuple[int, int]:
    """Columns and rows."""
    columns = math.ceil(math.sqrt(count))
    return columns, math.ceil(count / columns)


def film(
    results: Sequence[Result], labels: Sequence[str], tile: tuple[int, int], rate: float, ghosts: bool = True
) -> Iterator[Image.Image]:
    """All tiles show the same moment of their clips; one that has ended stands still."""
    (columns, rows), (width, height) = grid(len(results)), tile
    font = ImageFont.load_default(max(13, height // 28))
    time = np.unique(np.concatenate([result.time for result in results]))
    with opengl(), contextlib.ExitStack() as stack:
        cameras = [stack.enter_context(Camera(result, width, height, ghosts)) for result in results]
        for moment in time[frame_rows(time, rate)]:
            frame = Image.new("RGB", (columns * width, rows * height), "white")
            for index, (result, camera, label) in enumerate(zip(results, cameras, labels, strict=True)):
                picture = Image.fromarray(camera.picture(int(np.abs(result.time - moment).argmin())))
                ImageDraw.Draw(picture).text((8, 6), label, fill=(40, 40, 40), font=font)
                frame.paste(picture, (index % columns * width, index // columns * height))
            yield frame
