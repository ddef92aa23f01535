"""What a study compares: a noise and the search's settings, written as `preset:field=value,value`."""

import difflib
import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from spider_eig.errors import InputError
from spider_eig.search.presets import Noise, preset
from spider_eig.search.settings import Settings
from spider_eig.studies.fields import field_types, parse_value, replaced

BASELINE = "joint"
_NOISE_FIELDS = field_types(Noise)


class Condition(NamedTuple):
    """A noise, and the settings in which its runs depart from the study's."""

    noise: Noise
    swept: dict[str, Any]
    """Values of `Settings`, by dotted path."""


def make_conditions(
    noises: Sequence[str], sweeps: Sequence[str], settings: Settings, prior: Path | None = None
) -> dict[str, Condition]:
    """One condition, by name, for each noise and each combination of its values.

    Each of `sweeps` is a `field=value,value`. A setting's is for every noise. A noise field's spares the baseline,
    unless there is no other noise.
    """
    kinds = _NOISE_FIELDS | field_types(type(settings))
    shared = [_parse(sweep, kinds) for sweep in sweeps]
    has_others = any(split_name(text)[0] != BASELINE for text in noises)
    conditions: dict[str, Condition] = {}
    for text in noises:
        name, *own = _parts(text)
        noise, spared = replace(preset(name), prior=prior), has_others and split_name(text)[0] == BASELINE
        parsed = [_parse(sweep, kinds) for sweep in own]
        parsed += [(field, words) for field, words in shared if not (spared and field in _NOISE_FIELDS)]
        choices = dict(parsed)
        if len(choices) < len(parsed):
            raise InputError(f"A field of the condition {text} is given twice.")
        for words in itertools.product(*choices.values()):
            chosen = dict(zip(choices, words, strict=True))
            label = ":".join([name, *(f"{field}={word}" for field, word in chosen.items())])
            if label in conditions:
                raise InputError(f"The condition {label} is given twice.")
            values = {field: parse_value(field, kinds[field], word) for field, word in chosen.items()}
            conditions[label] = _checked(label, noise, settings, values)
    if not conditions:
        raise InputError("A study needs at least one noise.")
    return conditions


def split_name(condition: str) -> tuple[str, str]:
    """`eigen:samples=16:retained=1` gives its noise, `eigen:retained=1`, and its settings, `:samples=16`."""
    noise, *parts = _parts(condition)
    settings = ""
    for part in parts:
        if _field(part) in _NOISE_FIELDS:
            noise += f":{part}"
        else:
            settings += f":{part}"
    return noise, settings


def _parts(text: str) -> list[str]:
    # A colon in a prior's path starts no new field.
    return re.split(r":(?=[\w.-]+=)", text)


def _field(sweep: str) -> str:
    return sweep.partition("=")[0].strip().replace("-", "_")


def _parse(sweep: str, kinds: dict[str, Any]) -> tuple[str, list[str]]:
    field, words = _field(sweep), [word.strip() for word in sweep.partition("=")[2].split(",")]
    if field == "threads":
        raise InputError("The count of threads changes no result, so it cannot be swept. Give one with --threads.")
    if field not in kinds:
        raise InputError(f"There is no field {field!r} to sweep. {_suggestion(field, kinds)}")
    if not all(words):
        raise InputError(f"Write a sweep as FIELD=VALUE,VALUE, unlike {sweep!r}.")
    return field, words


def _suggestion(field: str, kinds: dict[str, Any]) -> str:
    """Nested fields are too many to list, but for those of the group that was named."""
    if near := [path for path in kinds if path.endswith(f".{field}")] or difflib.get_close_matches(
        field, kinds, 1, 0.9
    ):
        return f"Did you mean {' or '.join(near)}?"
    group = [path for path in kinds if path.startswith(field.partition(".")[0] + ".")]
    outline = dict.fromkeys(re.sub(r"\..*", ".FIELD", path) for path in kinds if path != "threads")
    return f"The fields are {', '.join(group or outline)}."


def _checked(label: str, noise: Noise, settings: Settings, values: dict[str, Any]) -> Condition:
    swept = {field: value for field, value in values.items() if field not in _NOISE_FIELDS}
    try:
        replaced(settings, swept)
        return Condition(replaced(noise, {field: values[field] for field in values.keys() - swept.keys()}), swept)
    except InputError as error:
        raise InputError(f"In {label}: {error}") from error
