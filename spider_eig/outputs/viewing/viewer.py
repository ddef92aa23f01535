"""The browser's page: a choice of runs, a timeline, layers and error curves."""

import os
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from spider_eig.clips.files import find_clips, load_clip
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.errors import InputError
from spider_eig.outputs.result import load_result
from spider_eig.outputs.viewing.finding import find_results, read_metrics, results_below
from spider_eig.outputs.viewing.playback import FRAME_RATE, Playback, play_clip, play_result
from spider_eig.outputs.viewing.stage import LOOPBACK, Stage, caption_html, local_server

if TYPE_CHECKING:
    from viser import ViserServer

Choices = Mapping[str, Callable[[], Playback]]
_LAYERS = {
    "robot": "Robot",
    "object": "Object",
    "human": "Human hand",
    "reference": "Recorded object",
    "contacts": "Contacts",
}
_SPEEDS = {"0.1x": 0.1, "0.25x": 0.25, "0.5x": 0.5, "1x": 1.0, "2x": 2.0}
_CURVES = {"Position error (cm)": 100.0, "Rotation error (degrees)": 180 / np.pi}
_STROKES = ("#e8820c", "#2b7bd6", "#2f9e44", "#9c36b5")


def view(
    source: str | Path, port: int = 8080, fixes: ClipFixes = NO_FIXES, ready: Callable[[str], object] = print
) -> None:
    """Serve a result, a study or clips on loopback until interrupted. `ready` is given the page's address."""
    choices = find_choices(source, fixes)
    with local_server(port) as server:
        viewer = Viewer(server, choices)
        ready(f"http://{LOOPBACK}:{server.get_port()}")
        while True:
            time.sleep(1 / FRAME_RATE)
            viewer.update()


def find_choices(source: str | Path, fixes: ClipFixes = NO_FIXES) -> Choices:
    """Names for the menu, each with the function that loads it."""
    path = Path(source)
    if path.is_dir() and (any(results_below(path)) or (path / "runs.csv").exists()):
        runs = find_results([path]).items()
        return {f"{name} ({_status(folder)})": partial(_load_result, folder) for name, folder in runs}
    root = f"{path.resolve() if path.is_dir() else path.resolve().parent}{os.sep}"
    return {clip.removeprefix(root): partial(_load_clip, clip, fixes) for clip in find_clips([str(source)])}


def _status(folder: Path) -> str:
    try:
        return "solved" if read_metrics(folder)["solved"] else "not solved"
    except InputError:
        return "damaged"


def _load_result(folder: Path) -> Playback:
    read_metrics(folder)
    return play_result(load_result(folder))


def _load_clip(source: str, fixes: ClipFixes) -> Playback:
    return play_clip(load_clip(source, fixes))


class Viewer:
    """`update` reads the controls, so that one thread alone changes the scene."""

    def __init__(self, server: "ViserServer", choices: Choices) -> None:
        self._server, self._choices, gui = server, choices, server.gui
        self._menu = gui.add_dropdown("Show", list(choices), visible=len(choices) > 1)
        self._caption = gui.add_html("")
        # viser's annotations wrongly call a control's value read-only.
        self._playing: Any = gui.add_checkbox("Play", True)
        self._speed = gui.add_dropdown("Speed", list(_SPEEDS), initial_value="1x")
        self._timeline: Any = gui.add_slider("Time (s)", min=0.0, max=1.0, step=0.01, initial_value=0.0)
        self._timeline.on_update(self._pause_when_dragged)
        self._switches = {layer: gui.add_checkbox(label, True) for layer, label in _LAYERS.items()}
        self._plots: list[Any] = []
        self._loaded: tuple[Playback, Stage] | None = None
        self._chosen, self._frame, self._moment, self._clock = "", -1, 0.0, time.monotonic()
        self.update()

    def update(self) -> None:
        if self._menu.value != self._chosen:
            self._load(self._menu.value)
        elapsed, self._clock = time.monotonic() - self._clock, time.monotonic()
        if not self._loaded or not self._server.get_clients():
            return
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
            for plot in self._plots:
                plot.data = (*plot.data[:-1], _played(plot.data[1:-1], frame))

    async def _pause_when_dragged(self, event: Any) -> None:
        if event.client is not None:
            self._moment = event.target.value
            if self._playing.value:
                self._playing.value = False
                # Earlier times may still be on their way to the page, and viser sends a value only when it changes.
                self._timeline.value = self._moment + 0.001
                self._timeline.value = self._moment

    def _load(self, name: str) -> None:
        for old in (*self._plots, *(self._loaded or ())[1:]):
            old.remove()
        self._chosen, self._loaded, self._plots = name, None, []
        try:
            playback = self._choices[name]()
        except (InputError, OSError) as error:
            # One bad run must not close the view of the others.
            if len(self._choices) == 1:
                raise
            self._say((name, str(error)))
            return
        stage = Stage(self._server, playback)
        self._say(playback.caption)
        for layer, switch in self._switches.items():
            switch.visible = layer in stage.layers
        self._timeline.min, self._timeline.max = (round(float(end), 2) for end in playback.times[[0, -1]])
        self._loaded, self._frame, self._clock = (playback, stage), -1, time.monotonic()
        self._moment = self._timeline.value = self._timeline.min
        if playback.errors is not None:
            for (title, scale), errors in zip(_CURVES.items(), playback.errors.T, strict=True):
                self._plots.append(self._plot(title, playback.times, scale * errors))

    def _say(self, caption: tuple[str, ...]) -> None:
        style = "padding: 0 12px 10px; font-size: 14px; overflow-wrap: anywhere"
        self._caption.content = f'<div style="{style}">{caption_html(caption)}</div>'

    def _plot(self, title: str, times: np.ndarray, curves: np.ndarray) -> Any:
        lines = [
            {"label": f"object{index}", "stroke": _STROKES[index % len(_STROKES)], "width": 2}
            for index in range(len(curves))
        ]
        played = {"label": "played", "fill": "rgba(0, 0, 0, 0.08)", "width": 0, "points": {"show": False}}
        series: Any = ({"label": "s"}, *lines, played)
        return self._server.gui.add_uplot(
            (times, *curves, _played(curves, 0)),
            series,
            title=title,
            scales={"x": {"time": False}},
            legend={"show": len(curves) > 1},
            aspect=2.4,
        )


def _played(curves: Any, frame: int) -> np.ndarray:
    """A series that shades the plot up to this frame."""
    return np.max(curves) * (np.arange(len(curves[0])) <= frame)
