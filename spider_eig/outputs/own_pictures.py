"""Tell a picture that we drew from a user's file of the same name."""

from pathlib import Path

from PIL import Image

DPI = 90
SUMMARY_WIDTH, SUMMARY_DPI = 11, 100


def is_own_picture(path: Path, inches_wide: float, dpi: int = DPI) -> bool:
    """Ours are Matplotlib's PNGs, each kind of one fixed width."""
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            return picture.width == inches_wide * dpi and picture.info.get("Software", "").startswith("Matplotlib")
    except (OSError, Image.DecompressionBombError):
        return False
