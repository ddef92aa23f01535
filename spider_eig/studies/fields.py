"""The fields of nested frozen dataclasses by dotted path, and their values as text. All of it follows type hints."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from spider_eig.errors import InputError

_Frozen = TypeVar("_Frozen")


def field_types(options: Any) -> dict[str, Any]:
    """The type of each field of a dataclass, through the dataclasses that it holds."""
    hints = get_type_hints(options)
    kinds = {field.name: hints[field.name] for field in fields(options)}
    return flattened({name: field_types(kind) if is_dataclass(kind) else kind for name, kind in kinds.items()})


def flattened(nested: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in nested.items():
        flat |= flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat


def replaced(options: _Frozen, values: Mapping[str, Any]) -> _Frozen:
    """Each dataclass takes its new values at once, since its checks may tie one field to another."""
    changes: dict[str, Any] = {}
    inner: dict[str, dict[str, Any]] = {}
    for path, value in values.items():
        name, _, rest = path.partition(".")
        if rest:
            inner.setdefault(name, {})[rest] = value
        else:
            changes[name] = value
    changes |= {name: replaced(getattr(options, name), own) for name, own in inner.items()}
    return replace(options, **changes)  # type: ignore[type-var]


def parse_value(path: str, kind: Any, word: str) -> Any:
    """A tuple's items have / between them. `none` is None, or the tuple of no items."""
    parts = get_args(kind)
    if NoneType in parts:
        (kind,) = set(parts) - {NoneType}
        return None if word.lower() == "none" else parse_value(path, kind, word)
    if get_origin(kind) is tuple:
        words = [] if word.lower() == "none" else word.split("/")
        kinds = parts[:1] * len(words) if ... in parts else parts
        if len(words) != len(kinds):
            raise InputError(f"The field {path} needs {len(kinds)} values with / between them, not {word!r}.")
        return tuple(parse_value(path, *item) for item in zip(kinds, words, strict=True))
    if kind is bool or get_origin(kind) is Literal:
        options = {value_text(option).lower(): option for option in parts or (True, False)}
        if word.lower() not in options:
            raise InputError(f"The field {path} must be one of {', '.join(options)}, not {word!r}.")
        return options[word.lower()]
    if kind not in (int, float, str, Path):
        raise InputError(f"The field {path} cannot be given as text.")
    try:
        return kind(word)
    except ValueError:
        raise InputError(f"The field {path} must be a {'whole ' * (kind is int)}number, not {word!r}.") from None


def value_text(value: Any) -> str:
    """As `parse_value` reads it."""
    if isinstance(value, tuple | list):
        return "/".join(map(value_text, value)) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
