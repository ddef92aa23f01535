"""The HTML export: viser's player and a recording of the scene, in one file."""

import html
import re
from pathlib import Path

from spider_eig.outputs.result import Result
from spider_eig.outputs.viewing.playback import play_result
from spider_eig.outputs.viewing.stage import Stage, caption_html, local_server

_CAPTION_STYLE = "position: fixed; top: 12px; right: 16px; max-width: 50%; z-index: 1; font: 15px/1.4 sans-serif"


def write_html(result: Result, path: Path, rate: float) -> None:
    playback = play_result(result, rate)
    # viser records only through a server.
    with local_server() as server:
        stage = Stage(server, playback)
        recording = server.get_scene_serializer()
        for frame in range(len(playback.times)):
            stage.show(frame)
            recording.insert_sleep(1 / rate)
        page = recording.as_html()
    page = re.sub("<title>.*?</title>", lambda _: f"<title>{html.escape(playback.caption[0])}</title>", page, count=1)
    before, end, after = page.rpartition("</body>")
    caption = f'<div style="{_CAPTION_STYLE}">{caption_html(playback.caption)}</div>'
    path.write_text(before + caption + end + after, encoding="utf-8")
