"""A playback in a viser scene."""

import contextlib
import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from spider_eig.errors import InputError, require
from spider_eig.outputs.viewing.look import COLOURS, FIELD_OF_VIEW, OPACITY
from spider_eig.outputs.viewing.playback import Playback

if TYPE_CHECKING:
    from viser import ViserServer

LOOPBACK = "127.0.0.1"


@contextlib.contextmanager
def local_server(port: int = 0) -> Iterator["ViserServer"]:
    """Listens on the first free port from this one up, or on any free port for 0."""
    if not 0 <= port <= 64_000:
        raise InputError(f"The port must be from 0 to 64,000, not {port}.")
    viser = require("viser", "view")

    class PrivateServer(viser.ViserServer):  # type: ignore[name-defined]
        def request_share_url(self, verbose: bool = True) -> None:
            """viser would publish the scene through its makers' relay at any client's request."""

    # viser announces its start and its end even when it is not verbose.
    with contextlib.redirect_stdout(io.StringIO()):
        server = PrivateServer(host=LOOPBACK, port=port, label="spider-eig", verbose=False)
    try:
        server.gui.configure_theme(control_width="large", show_logo=False, show_share_button=False)
        server.gui.main_panel.dock_right()
        yield server
    finally:
        with contextlib.redirect_stdout(io.StringIO()):
            server.stop()


class Stage:
    """Each layer hangs from a node of its own, which shows or hides it."""

    def __init__(self, server: "ViserServer", playback: Playback) -> None:
        self._server, self._playback, scene = server, playback, server.scene
        target, eye = playback.viewpoint
        cameras: list[Any] = [server.initial_camera, *(client.camera for client in server.get_clients().values())]
        for camera in cameras:
            camera.position, camera.look_at = eye, target
        server.initial_camera.fov = FIELD_OF_VIEW
        scene.configure_default_lights(cast_shadow=False)
        table = np.r_[target[:2], playback.table]
        scene.add_grid("/table", 2, 2, cell_size=0.05, section_size=0.25, section_color=(170, 170, 170), position=table)
        names = dict.fromkeys([*(part.layer for part in playback.parts), *["contacts"] * bool(playback.contacts)])
        self.layers = {name: scene.add_frame(f"/{name}", show_axes=False) for name in names}
        self._meshes = [
            scene.add_mesh_simple(
                f"/{layer}/{index}",
                mesh.vertices,
                mesh.faces,
                color=COLOURS[layer],
                opacity=OPACITY.get(layer),
                side="double" if layer == "object" else "front",
            )
            for index, (layer, mesh, _) in enumerate(playback.parts)
        ]
        self._contacts = scene.add_line_segments(
            "/contacts/lines", np.zeros((1, 2, 3)), COLOURS["contacts"], thickness=0.0025, visible=False
        )
        self.show(0)

    def show(self, frame: int) -> None:
        with self._server.atomic():
            for mesh, part in zip(self._meshes, self._playback.parts, strict=True):
                mesh.position, mesh.wxyz = part.poses[frame, :3], part.poses[frame, 3:]
            lines = self._playback.contacts[frame] if self._playback.contacts else ()
            self._contacts.visible = len(lines) > 0
            if len(lines):
                self._contacts.points = np.asarray(lines, np.float32)

    def remove(self) -> None:
        for node in (self._contacts, *self.layers.values()):
            node.remove()
