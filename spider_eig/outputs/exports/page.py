"""The HTML export: viser's player and a recording of the scene, in one file."""

import html
import re
from pathlib import Path
from typing import Any

from spider_eig.outputs.ownership import MARK
from spider_eig.outputs.result import Result
from spider_eig.outputs.viewing.caption import caption_html, printable
from spider_eig.outputs.viewing.playback import play_result
from spider_eig.outputs.viewing.stage import Stage, local_server

# The caption lies beside the scene or below it. The scene is never taller than wide, which would crop it.
_STYLE = """
body { display: flex; background: #fff }
#root { flex: 1; min-width: 0; position: relative; contain: strict }
#caption { width: 20em; padding: 12px 16px; font: 15px/1.4 sans-serif; overflow-y: auto; box-sizing: border-box }
@media (max-aspect-ratio: 3/2), (max-width: 60em) and (min-height: 30em) {
  body { flex-direction: column }
  #root { min-height: 0; max-height: calc(100vw + 35px) }
  #caption { width: auto; max-height: 50% }
}
"""


def write_html(result: Result, path: Path, rate: float) -> None:
    playback = play_result(result, rate)
    # viser records only through a server.
    with local_server() as server:
        stage = Stage(server, playback)
        recording = server.get_scene_serializer()
        _start_clock(recording, float(playback.times[0]))
        for frame in range(len(playback.times)):
            stage.show(frame)
            recording.insert_sleep(1 / rate)
        page = recording.as_html()
    title = f"<title>{html.escape(printable(playback.caption.title))}</title>"
    page = re.sub("<title>.*?</title>", lambda _: title, page, count=1)
    before, end, after = page.rpartition("</body>")
    caption = f'<style>{_STYLE}</style><div id="caption">{caption_html(playback.caption, stage.layers)}</div>'
    path.write_text(f"{before}{caption}{end}{after}<!-- {MARK} -->\n", encoding="utf-8")


def _start_clock(recording: Any, start: float) -> None:
    """Make the player's clock the clip's, below 0 in the lead-in. The player allows that, but has no option for it."""
    recording._time, recording._messages = start, [(start, message) for _, message in recording._messages]
