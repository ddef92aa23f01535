"""Frames of one result, or of several side by side."""

import contextlib
import math
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageDraw

from spider_eig.outputs.result import Result
from spider_eig.outputs.viewing.camera import Camera, opengl
from spider_eig.outputs.viewing.lettering import Font, font_for, wrapped
from spider_eig.outputs.viewing.look import COLOURS, LAYERS, frame_rows

_INK = (40, 40, 40)


def grid(count: int) -> tuple[int, int]:
    """Columns and rows."""
    columns = math.ceil(math.sqrt(count))
    return columns, math.ceil(count / columns)


def film(
    results: Sequence[Result],
    labels: Sequence[str],
    tile: tuple[int, int],
    rate: float,
    ghosts: bool = True,
    key: bool = False,
) -> Iterator[Image.Image]:
    """All tiles show the same moment of their clips; one that has ended stands still. `key` adds time and colours."""
    (columns, rows), (width, height) = grid(len(results)), tile
    font = font_for("".join(labels), max(13, height // 36))
    labels = [wrapped(label, font, width - 16) for label in labels]
    time = np.unique(np.concatenate([result.time for result in results]))
    with opengl(), contextlib.ExitStack() as stack:
        cameras = [stack.enter_context(Camera(result, width, height, ghosts)) for result in results]
        for moment in time[frame_rows(time, rate)]:
            frame = Image.new("RGB", (columns * width, rows * height), "white")
            for index, (result, camera, label) in enumerate(zip(results, cameras, labels, strict=True)):
                picture = Image.fromarray(camera.picture(int(np.abs(result.time - moment).argmin())))
                ImageDraw.Draw(picture).text((8, 6), label, fill=_INK, font=font)
                frame.paste(picture, (index % columns * width, index // columns * height))
            if key:
                _draw_key(frame, moment, ["robot", "object", *["human", "reference"] * ghosts], font)
            yield frame


def _draw_key(frame: Image.Image, moment: float, layers: Sequence[str], font: Font) -> None:
    """A video player's own clock starts with the lead-in, and the labels' times do not."""
    draw, size = ImageDraw.Draw(frame), font.size
    left, top = 8.0, frame.height - 1.5 * size
    draw.text((left, top), f"Clip time {moment:z.1f} s", fill=_INK, font=font)
    left += font.getlength("Clip time -00.0 s") + size
    for layer in layers:
        if (right := left + size + font.getlength(LAYERS[layer])) > frame.width:
            break
        colour = tuple(round(255 * part) for part in COLOURS[layer])
        draw.rectangle((left, top + 0.3 * size, left + 0.7 * size, top + size), fill=colour)
        draw.text((left + size, top), LAYERS[layer], fill=_INK, font=font)
        left = right + size
