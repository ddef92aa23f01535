"""A study's report: for the terminal, and as Markdown, CSV and one self-contained page."""

import base64
import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from spider_eig.studies.figures import Picture, pictures
from spider_eig.studies.folder import StudyFolder, csv_text
from spider_eig.studies.lists import lists
from spider_eig.studies.sheets import Sheet, headline, sheets, summary_rows
from spider_eig.studies.study import Study

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff; max-width: 76em; margin: 2em auto;
       padding: 0 1em; overflow-wrap: anywhere }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25em .6em; text-align: left; border-bottom: 1px solid #ddd; overflow-wrap: normal }
th { border-color: #222; vertical-align: bottom }
td { white-space: nowrap }
td.long { white-space: normal }
td.unbroken { overflow-wrap: anywhere; min-width: 9em }
td.better { background: #ddf1dd }
td.worse { background: #fae1de }
section { display: inline-block; vertical-align: top; width: min(100%, 36em); margin-right: 1em }
img { width: 100% }
p { color: #555 }
/* A table that is too wide for the window becomes a card for each line. */
@media (max-width: 66em) {
  .wide, .wide tbody { display: block }
  .wide thead { display: none }
  .wide tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(7em, 1fr)); padding: .5em 0;
             border-top: 1px solid #222 }
  .wide td { border: 0; padding: .2em .3em; white-space: normal; overflow-wrap: anywhere }
  .wide td::before { content: attr(data-title); display: block; font-size: 12px; font-weight: normal; color: #555 }
  .wide td.name { font-weight: bold }
  .wide td.long { grid-column: 1 / -1 }
  section { margin-right: 0 }
}
@media (max-width: 30em) {
  th, td { padding: .25em .3em }
  td { white-space: normal }
  td.long { overflow-wrap: anywhere }
}
"""
_LINES_PRINTED, _LINES_WRITTEN = 20, 2000


def write_report(study: Study, out: str | Path) -> None:
    """Write summary.csv, report.md with its figures, and report.html."""
    folder, drawn = StudyFolder(Path(out)), pictures(study)
    parts: list[Sheet | Picture] = [*sheets(study), *drawn, *lists(study, _LINES_WRITTEN)]
    files: dict[str, str | bytes] = {
        "summary.csv": csv_text(summary_rows(study)),
        **{f"figures/{picture.name}.svg": picture.svg for picture in drawn},
        "report.md": "\n\n".join(_markdown(study, parts)) + "\n",
        "report.html": "\n".join(_html(study, parts)) + "\n",
    }
    folder.spare_foreign_files(files)
    for name, content in files.items():
        folder.write(name, content)


def print_report(study: Study) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = 200
    console.print(Text(headline(study)))
    for sheet in (*sheets(study), *lists(study, _LINES_PRINTED)):
        console.print(Text(f"\n{sheet.title}", "bold"))
        for columns in _fitting(sheet, console.width):
            headers = [Column(sheet.header[column], overflow="fold") for column in columns]
            table = Table(*headers, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
            for row in sheet.rows:
                table.add_row(*(Text(row[column]) for column in columns))
            console.print(table, "")
        console.print(Text(sheet.note, "dim"))


def _fitting(sheet: Sheet, width: int) -> list[list[int]]:
    """A wide table's columns in parts that fit the terminal, each under the rows' names again."""
    # Longer text is folded.
    widths = [2 + min(max(map(len, column)), width // 2) for column in zip(sheet.header, *sheet.rows, strict=True)]
    names = list(range(sheet.names))
    parts = [list(names)]
    for column in range(len(names), len(widths)):
        if parts[-1] != names and sum(widths[each] for each in (*parts[-1], column)) > width:
            parts.append(list(names))
        parts[-1].append(column)
    return parts


def _plain(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"[\\`*\[\]<>|&$~#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def _markdown(study: Study, parts: Sequence[Sheet | Picture]) -> Iterator[str]:
    yield from (f"# {_plain(study.name)}", _plain(headline(study)))
    for part in parts:
        yield f"## {_plain(part.title)}"
        if isinstance(part, Sheet):
            rows = [part.header, ["---"] * len(part.header), *part.rows]
            yield from ("\n".join(f"| {' | '.join(map(_plain, row))} |" for row in rows), part.note)
        else:
            yield from (f"![{part.title}](figures/{part.name}.svg)", part.caption)


def _html(study: Study, parts: Sequence[Sheet | Picture]) -> Iterator[str]:
    yield '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    yield f"<title>{escape(study.name)}</title><style>{_STYLE}</style>"
    yield f"<h1>{escape(study.name)}</h1><p>{escape(headline(study))}</p>"
    for part in parts:
        if isinstance(part, Sheet):
            yield f'<h2>{escape(part.title)}</h2><div><table class="{"wide" * (len(part.header) > 4)}">'
            yield f"<thead><tr>{''.join(f'<th>{escape(title)}</th>' for title in part.header)}</tr></thead>"
            for row in part.rows:
                yield f"<tr>{''.join(_cell(part, column, text) for column, text in enumerate(row))}</tr>"
            yield f"</table></div><p>{escape(part.note)}</p>"
        else:
            source = f"data:image/svg+xml;base64,{base64.b64encode(part.svg).decode()}"
            yield f'<section><h2>{part.title}</h2><img alt="{part.title}" src="{source}">'
            yield f"<p>{escape(part.caption)}</p></section>"


def _cell(sheet: Sheet, column: int, text: str) -> str:
    kinds = {
        "name": column < sheet.names,
        "long": len(text) > 18,
        "unbroken": re.search(r"\S{28}", text),
        **{verdict: text.endswith(f"): {verdict}") for verdict in ("better", "worse")},
    }
    classes = " ".join(kind for kind, holds in kinds.items() if holds)
    return f'<td class="{classes}" data-title="{sheet.header[column]}">{escape(text)}</td>'
