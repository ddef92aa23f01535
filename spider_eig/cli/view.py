"""`spider-eig view`."""

import os
import sys
import threading
import webbrowser
from dataclasses import dataclass, field
from typing import Annotated

import tyro

from spider_eig.clips.fixes import ClipFixes


@dataclass(frozen=True)
class View:
    """Play a result, a study or a clip in the browser. Only this machine can connect."""

    source: tyro.conf.Positional[str]
    """A result's or a study's folder; or, to preview, a clip file, a built-in task, or a folder or list of clips."""
    port: int = 8080
    """The first port to try; 0 takes any free one."""
    browser: bool = True
    """Open the page, if this machine has a desktop."""
    fixes: Annotated[ClipFixes, tyro.conf.arg(name="")] = field(default_factory=ClipFixes)
    """How a previewed clip differs from the format's conventions."""

    def run(self) -> int:
        from spider_eig.outputs.viewing.viewer import view

        view(self.source, self.port, self.fixes, self._announce)
        return 0

    def _announce(self, address: str) -> None:
        print(f"Viewing at {address} (Ctrl-C stops)", flush=True)
        # Without a desktop, a text browser would take over the terminal.
        if self.browser and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()):
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
