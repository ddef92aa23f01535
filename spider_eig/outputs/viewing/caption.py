"""What a page or a video says about a result."""

import html
import re
from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from spider_eig.outputs.viewing.look import COLOURS, LAYERS


class Caption(NamedTuple):
    title: str
    verdict: str
    details: tuple[str, ...] = ()
    """Sentences."""


def caption(metrics: Mapping[str, Any]) -> Caption:
    props = " The object starts on added props." * bool(metrics.get("support_posts"))
    praise = ", tight" * metrics["tight"]
    if "faithful" in metrics:
        praise += ", faithful" if metrics["faithful"] else ", but not faithful to the human's hand"
    verdict = f"Solved{praise}." if metrics["solved"] else f"Not solved: {metrics['reason']}."
    details = ["Mean error {position_cm:.1f} cm and {rotation_deg:.0f} degrees.".format(**metrics)]
    if metrics.get("newtons"):
        details += [f"Transfer to a lab's worlds: {metrics['transfer']:.0%}."] * metrics["solved"]
        forces = (
            "Peak forces: {objects:.0f} N on objects, {itself:.0f} N on itself, {surroundings:.0f} N on surroundings."
        )
        details.append(forces.format(**metrics["newtons"]))
    elif "newtons" not in metrics:
        details.append("An earlier release judged it, without faithfulness, transfer or forces.")
    return Caption(f"{metrics['clip']} on {metrics['hand']}", verdict + props, tuple(details))


def failure_time(metrics: Mapping[str, Any]) -> float | None:
    """In the clip's seconds. A result of version 1 gives it only in the words of its reason."""
    stated = re.search(r"(?:at|from) (-?\d+\.\d) s", metrics["reason"])
    return metrics.get("failure_time", stated and float(stated[1]))


def printable(text: str) -> str:
    """A file's name may hold bytes that are no characters."""
    return text.encode(errors="replace").decode()


def caption_html(words: Caption, layers: Container[str] = ()) -> str:
    """With a colour key of the layers."""
    title, verdict, *details = (html.escape(printable(text)) for text in (words.title, words.verdict, *words.details))
    swatch = (
        '<span style="white-space: nowrap"><span style="color: rgb({:.0%}, {:.0%}, {:.0%})">&#9632;</span> {}</span>'
    )
    key = " &nbsp; ".join(swatch.format(*COLOURS[layer], LAYERS[layer]) for layer in LAYERS if layer in layers)
    return (
        f'<div style="overflow-wrap: anywhere"><b>{title}</b><br>{verdict}'
        f'<div style="margin: 4px 0; font-size: 13px">{key}</div>'
        f'<div style="font-size: 13px; color: #555">{" ".join(details)}</div></div>'
    )
