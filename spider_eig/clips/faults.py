"""What a check finds wrong with a clip, and the options that would put it right."""

from collections.abc import Mapping
from typing import Any

from spider_eig.errors import InputError


class Fault(InputError):
    """A cause, and the fields of ClipFixes that remove it, if any are known.

    A fault that is not `certain` is only a doubt: the clip is accepted with a note. `--trust` waives one that is a
    `judgement` of plausibility.
    """

    def __init__(self, cause: str, *, certain: bool = True, judgement: bool = True, **changes: Any) -> None:
        super().__init__(f"{cause} Pass {as_options(changes)}." if changes else cause)
        self.cause, self.changes, self.certain, self.judgement = cause, changes, certain, judgement


def as_options(changes: Mapping[str, Any]) -> str:
    """Fields of ClipFixes as they are typed on the command line."""
    return " ".join(_option(name.replace("_", "-"), value) for name, value in changes.items())


def _option(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    words = [
        item if isinstance(item, str) else f"{item:g}" for item in (value if isinstance(value, tuple) else [value])
    ]
    # Without the equals sign, -y would be taken for an option.
    return f"--up={','.join(words)}" if name == "up" else " ".join([f"--{name}", *words])
