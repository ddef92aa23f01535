"""Retarget human hand recordings to robot hands in MuJoCo.

Each name in api.py loads its own module on first use, so that reading a clip or starting a command needs no JAX.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spider_eig.api import *  # noqa: F403
else:
    import ast
    import importlib
    from pathlib import Path

    _MODULES = {
        alias.name: statement.module
        for statement in ast.parse(Path(__file__).with_name("api.py").read_bytes()).body
        if isinstance(statement, ast.ImportFrom)
        for alias in statement.names
    }
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_MODULES[name]), name)

    def __dir__() -> list[str]:
        return __all__
