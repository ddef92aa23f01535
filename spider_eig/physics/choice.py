"""Which back end a name means. Light to import, since a study settles this before any worker starts."""

from spider_eig.errors import require


def resolve(backend: str) -> str:
    """`auto` is native MuJoCo on every machine, since no other back end has been measured to be faster."""
    if backend == "mjx-warp":
        warp = require("warp", "warp")
        warp.config.log_level = warp.LOG_WARNING  # Or it prints a line for each of its kernels.
    return "native" if backend == "auto" else backend
