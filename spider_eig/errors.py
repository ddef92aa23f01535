"""The one error that means "your input is at fault", and optional imports that raise it."""

import importlib
import shlex
import sys
from importlib.metadata import requires
from types import ModuleType


class InputError(ValueError):
    """Bad input. The message names the cause; the command line prints it and exits 2."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install the extra that provides it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        needs = [line.partition(";")[0].strip() for line in requires("spider-eig") or [] if f"'{extra}'" in line]
        command = shlex.join([sys.executable, "-m", "pip", "install", *needs])
        raise InputError(f"This needs {module}, from the extra spider-eig[{extra}]. Run: {command}") from error
