"""The one error that means "your input is at fault", and optional imports that raise it."""

import importlib
from types import ModuleType


class InputError(ValueError):
    """Bad input. The message names the cause; the command line prints it and exits 2."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install the extra that provides it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(f"This needs {module}. In the spider-eig checkout, run: pip install '.[{extra}]'") from error
