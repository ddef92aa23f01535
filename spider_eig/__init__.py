"""Retarget human hand recordings to robot hands in MuJoCo.

Each name loads on first use, so that the command line starts without JAX.
"""

import importlib
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spider_eig.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # Python also asks here before it imports a submodule.
        if (name.startswith("_") and name != "__all__") or find_spec(f"{__name__}.{name}"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module("spider_eig.api"), name)
