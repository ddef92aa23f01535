"""The browser's page: a choice of runs, a timeline, layers and error curves."""

import time
from collections.abc import Callable, Container
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.errors import InputError
from spider_eig.outputs.viewing.caption import Caption, caption_html
from spider_eig.outputs.viewing.choices import Choices, find_choices
from spider_eig.outputs.viewing.curves import QUANTITIES, Curve
from spider_eig.outputs.viewing.look import FIELD_OF_VIEW, LAYERS
from spider_eig.outputs.viewing.playback import FRAME_RATE, Playback
from spider_eig.outputs.viewing.stage import LOOPBACK, Stage, local_server

if TYPE_CHECKING:
    from viser import ViserServer

_SPEEDS = {"0.1x": 0.1, "0.25x": 0.25, "0.5x": 0.5, "1x": 1.0, "2x": 2.0}
# On a phone viser lays its panel over the lower 60% of the scene.
_STYLE = "<style>@media (max-width: 36em) { [data-dock-root] { max-height: 40vh } }</style>"


def view(
    source: str | Path, port: int = 8080, fixes: ClipFixes = NO_FIXES, ready: Callable[[str], object] = print
) -> None:
    """Serve a page on loopback that plays results or clips. It runs until it is interrupted.

    Args:
        source: A result, a study, a clip, a built-in task, or a folder of them.
        port: The first port to try; 0 takes any free one.
        fixes: For clips.
        ready: Is given the page's address.

    Raises:
        InputError: There is nothing to play, the port is out of range, or the `view` extra is not installed.
    """
    choices = find_choices(source, fixes)
    with local_server(port) as server:
        viewer = Viewer(server, choices)
        ready(f"http://{LOOPBACK}:{server.get_port()}")
        while True:
            time.sleep(1 / FRAME_RATE)
            viewer.update()


class Viewer:
    """`update` reads the controls, so that one thread alone changes the scene."""

    def __init__(self, server: "ViserServer", choices: Choices) -> None:
        self._server, self._choices, gui = server, choices, server.gui
        self._menu = gui.add_dropdown("Show", list(choices), visible=len(choices) > 1)
        self._caption = gui.add_html("")
        # viser's annotations wrongly call a control's value read-only.
        self._playing: Any = gui.add_checkbox("Play", True)
        self._speed: Any = gui.add_dropdown("Speed", list(_SPEEDS), initial_value="1x")
        self._timeline: Any = gui.add_slider("Time (s)", min=0.0, max=1.0, step=0.01, initial_value=0.0)
        self._timeline.on_update(self._pause_when_dragged)
        self._plots = gui.add_html("")
        self._switches = {layer: gui.add_checkbox(label, True) for layer, label in LAYERS.items()}
        self._curves: list[Curve] = []
        self._loaded: tuple[Playback, Stage] | None = None
        self._chosen, self._frame, self._moment, self._clock = "", -1, 0.0, time.monotonic()
        self.update()

    def update(self) -> None:
        if self._menu.value != self._chosen:
            self._load(self._menu.value)
        elapsed, self._clock = time.monotonic() - self._clock, time.monotonic()
        if not self._loaded or not self._server.get_clients():
            return
        self._fit_windows()
        playback, stage = self._loaded
        times = playback.times
        if self._playing.value:
            self._moment += elapsed * _SPEEDS[self._speed.value]
            self._moment = self._moment if self._moment <= times[-1] else float(times[0])
            self._timeline.value = round(self._moment, 2)
        for layer in self._switches.keys() & stage.layers.keys():
            stage.layers[layer].visible = self._switches[layer].value
        if (frame := int(np.abs(times - self._moment).argmin())) != self._frame:
            self._frame = frame
            stage.show(frame)
            self._plots.content = "".join(curve.html(frame) for curve in self._curves)

    async def _pause_when_dragged(self, event: Any) -> None:
        if event.client is not None:
            self._moment = event.target.value
            if self._playing.value:
                self._playing.value = False
                # Earlier times may still be on their way to the page, and viser sends a value only when it changes.
                self._timeline.value = self._moment + 0.001
                self._timeline.value = self._moment

    def _load(self, name: str) -> None:
        if self._loaded:
            self._loaded[1].remove()
        self._chosen, self._loaded, self._curves, self._plots.content = name, None, [], ""
        try:
            playback = self._choices[name]()
        except (InputError, OSError) as error:
            # One bad run must not close the view of the others.
            if len(self._choices) == 1:
                raise
            self._say(Caption(name, str(error)))
            return
        stage = Stage(self._server, playback)
        self._say(playback.caption, stage.layers)
        self._timeline.min, self._timeline.max = (round(float(end), 2) for end in playback.times[[0, -1]])
        self._loaded, self._frame, self._clock = (playback, stage), -1, time.monotonic()
        self._moment = self._timeline.value = self._timeline.min
        if playback.errors is not None:
            self._curves = [
                Curve(quantity, playback.times, playback.errors[..., column], playback.failure_time)
                for column, quantity in enumerate(QUANTITIES)
            ]

    def _say(self, words: Caption, layers: Container[str] = ()) -> None:
        padded = f'<div style="padding: 0 12px 10px; font-size: 14px">{caption_html(words, layers)}</div>'
        self._caption.content = _STYLE + padded
        for layer, switch in self._switches.items():
            switch.visible = layer in layers
        self._playing.visible = self._speed.visible = self._timeline.visible = bool(layers)

    def _fit_windows(self) -> None:
        """The viewpoint frames a square, so a window that is taller than wide needs a taller field of view."""
        for client in self._server.get_clients().values():
            aspect = np.clip(client.camera.image_width / max(client.camera.image_height, 1), 0.1, 1)
            fitting = 2 * np.arctan(np.tan(FIELD_OF_VIEW / 2) / aspect)
            if abs(client.camera.fov - fitting) > 0.01:
                client.camera.fov = fitting
