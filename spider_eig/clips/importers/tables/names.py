"""What a column's name says, however a tool spells it: wrist_x, thumbTip.X, field.pose.position.x or TX [mm]."""

import re
import unicodedata
from functools import cache

from spider_eig.anatomy import Side

Words = tuple[str, ...]

UNITS = {
    spelling: unit
    for unit, spellings in {
        "m": "meter meters metre metres",
        "cm": "centimeter centimeters centimetre centimetres",
        "mm": "millimeter millimeters millimetre millimetres",
        "in": "inch inches",
        "s": "sec secs seconds",
        "ms": "msec millis milliseconds",
        "us": "usec micros microseconds \N{MICRO SIGN}s",
        "ns": "nsec nsecs nanos nanosec nanoseconds",
        "deg": "degree degrees \N{DEGREE SIGN}",
        "rad": "radian radians",
    }.items()
    for spelling in (unit, *spellings.split())
}
SIDE_WORDS: dict[str, Side] = {"right": "right", "rh": "right", "r": "right", "left": "left", "lh": "left", "l": "left"}
POSITION = {"t", "p", "pos", "position", "trans", "translation", "loc", "location", "xyz"}
QUATERNION = {"q", "quat", "quaternion", "wxyz", "xyzw"}
ROTATION = {"rot", "rotation", "ori", "orientation", "euler", "angle", "rotvec", "rpy"}
# Words that say what kind of value this is, and not whose.
PLAIN = (
    POSITION
    | QUATERNION
    | ROTATION
    | {"field", "pose", "transform", "matrix", "mat", "m", "value", "data", "frame", "coord"}
)
KEYPOINT = {"landmark", "keypoint", "joint", "point", "kp", "kpt", "lm", "j", "finger", "phalanx"}

_SYNONYMS = {"obj": "object", "pinky": "little", "pinkie": "little", "idx": "index", "coordinate": "coord"}
_PLURALS = {
    f"{word}s"
    for word in (*PLAIN, *KEYPOINT, "hand", "tip", "fingertip", "object", "time", "timestamp", "stamp")
    if len(word) > 1
}
_PIECES = "left|right|hand|wrist|thumb|index|middle|ring|little|pinky|finger|tip|cmc|mcp|pip|dip|ip|obj|quat|rot|pos"
_RUN_TOGETHER = re.compile(rf"([lr])?((?:{_PIECES})+)([xyzw])?")
_WORD = re.compile(r"\d+|[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+")
_BRACKETED = re.compile(r"[\[(]\s*([^\])]*?)\s*[\])]")


@cache
def words(name: str) -> Words:
    """In lower case and singular, with numbers and axes as words of their own."""
    found: list[str] = []
    for word in map(
        str.lower, _WORD.findall(re.sub(r"(?<!\d)3[dD](?![a-z])", " ", unicodedata.normalize("NFC", name)))
    ):
        word = word.removesuffix("s") if word in _PLURALS else word
        if re.fullmatch("[qtpr][xyzw]", word):
            found += ["rot" if word[0] == "r" else word[0], word[1]]
        elif joined := _RUN_TOGETHER.fullmatch(word):
            found += filter(None, [joined[1], *re.findall(_PIECES, joined[2]), joined[3]])
        else:
            found.append(word)
    return tuple(_SYNONYMS.get(word, word) for word in found)


def split_unit(name: str) -> tuple[Words, str | None]:
    """The name's words less its unit, and the unit: in brackets, or the last word."""
    for bracket in _BRACKETED.finditer(name):
        if unit := UNITS.get(bracket[1].lower()):
            return words(name.replace(bracket[0], " ")), unit
    found = words(name)
    for place, word in enumerate(found):
        if word in UNITS and (place == len(found) - 1 > 0 or word in ("mm", "cm", "deg", "rad")):
            return found[:place] + found[place + 1 :], UNITS[word]
    return found, None
