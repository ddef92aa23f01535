"""The noises that a study compares, written as `preset:field=value,value`."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args, get_type_hints

from spider_eig.errors import InputError
from spider_eig.search.presets import Noise, preset

BASELINE = "joint"
_FIELDS = get_type_hints(Noise)
_TRUTH = {"true": True, "false": False}


def make_arms(noises: Sequence[str], sweeps: Sequence[str] = (), prior: Path | None = None) -> dict[str, Noise]:
    """One arm, by name, for each noise and each combination of its values.

    Each of `sweeps` is a `field=value,value` for every noise but the baseline, unless that is the only one.
    """
    arms: dict[str, Noise] = {}
    for text in noises:
        # A colon in a prior's path starts no new field.
        name, *own = re.split(r":(?=[\w-]+=)", text)
        base = replace(preset(name), prior=prior)
        parsed = [_parse(sweep) for sweep in (*own, *(sweeps if text != BASELINE or len(noises) == 1 else ()))]
        choices = dict(parsed)
        if len(choices) < len(parsed):
            raise InputError(f"A field of the noise {text} is given twice.")
        for words in itertools.product(*choices.values()):
            chosen = dict(zip(choices, words, strict=True))
            label = ":".join([name, *(f"{field}={word}" for field, word in chosen.items())])
            if label in arms:
                raise InputError(f"The noise {label} is given twice.")
            arms[label] = replace(base, **{field: _value(field, word) for field, word in chosen.items()})
    if not arms:
        raise InputError("A study needs at least one noise.")
    return arms


def _parse(sweep: str) -> tuple[str, list[str]]:
    field, _, values = sweep.partition("=")
    field, words = field.strip().replace("-", "_"), [word.strip() for word in values.split(",")]
    if field not in _FIELDS or not all(words):
        raise InputError(f"Write a sweep as FIELD=VALUE,VALUE, unlike {sweep!r}. The fields are {', '.join(_FIELDS)}.")
    return field, words


def _value(field: str, word: str) -> Any:
    kind = _FIELDS[field]
    if Path in get_args(kind):
        return Path(word)
    if kind in (float, int):
        try:
            return kind(word)
        except ValueError:
            raise InputError(f"The noise's {field} must be a number, not {word!r}.") from None
    options = _TRUTH if kind is bool else {option: option for option in get_args(kind)}
    if word.lower() not in options:
        raise InputError(f"The noise's {field} must be one of {', '.join(options)}, not {word!r}.")
    return options[word.lower()]
