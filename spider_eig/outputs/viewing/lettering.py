"""Text on a video's frames."""

import math
import textwrap
from typing import cast

from PIL import ImageFont

from spider_eig.outputs.viewing.caption import printable

Font = ImageFont.FreeTypeFont


def font_for(text: str, size: int) -> Font:
    """Pillow's own, or for other scripts the installed font that has the most of the text's characters."""
    if text.isascii():
        return cast(Font, ImageFont.load_default(size))
    from matplotlib import font_manager  # It is slow to import.

    def rank(file: str) -> tuple[float, bool]:
        try:
            font = font_manager.get_font(file)
        except (OSError, RuntimeError):
            return math.inf, True
        lacking = sum(not font.get_char_index(ord(character)) for character in set(text))
        return lacking if font.scalable else math.inf, font.style_name not in ("Regular", "Book")

    files = [font_manager.findfont("DejaVu Sans"), *sorted(font_manager.findSystemFonts())]
    return ImageFont.truetype(min(files, key=rank), size)


def wrapped(text: str, font: Font, width: int) -> str:
    lines = []
    for line in printable(text).splitlines():
        fitting = int(0.95 * width * len(line) / max(font.getlength(line), 1))
        lines += [line] if font.getlength(line) <= width else textwrap.wrap(line, max(fitting, 1))
    return "\n".join(lines)
