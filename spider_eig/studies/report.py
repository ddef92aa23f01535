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
from spider_eig.studies.sheets import Sheet, headline, sheets, summary_rows
from spider_eig.studies.study import Study

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff; max-width: 72em; margin: 2em auto;
       padding: 0 1em }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25em .7em; text-align: left; border-bottom: 1px solid #ddd }
td:nth-child(3) { white-space: nowrap }
th { border-color: #222 }
td.better { background: #ddf1dd }
td.worse { background: #fae1de }
img { max-width: 100% }
p { color: #555 }
"""


def write_report(study: Study, out: str | Path) -> None:
    """Write summary.csv, report.md with its figures, and report.html."""
    folder, tables, drawn, rows = StudyFolder(Path(out)), sheets(study), pictures(study), summary_rows(study)
    folder.write("summary.csv", csv_text([*map(list, rows[:1]), *(list(row.values()) for row in rows)]))
    for picture in drawn:
        folder.write(f"figures/{picture.name}.svg", picture.svg)
    folder.write("report.md", "\n\n".join(_markdown(study, tables, drawn)) + "\n")
    folder.write("report.html", "\n".join(_html(study, tables, drawn)) + "\n")


def print_report(study: Study) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = 200
    console.print(Text(headline(study)))
    for sheet in sheets(study):
        console.print(Text(f"\n{sheet.title}", "bold"))
        for columns in _fitting(sheet, console.width):
            headers = [Column(sheet.header[column], overflow="fold") for column in columns]
            table = Table(*headers, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
            for row in sheet.rows:
                table.add_row(*(Text(row[column]) for column in columns))
            console.print(table, "")
        console.print(Text(sheet.note, "dim"))


def _fitting(sheet: Sheet, width: int) -> list[list[int]]:
    """A wide table's columns in parts that fit the terminal, each under the hand and noise again."""
    widths = [2 + max(map(len, column)) for column in zip(sheet.header, *sheet.rows, strict=True)]
    names = [column for column, title in enumerate(sheet.header) if title in ("Hand", "Noise", "Runs")]
    parts = [list(names)]
    for column in range(len(names), len(widths)):
        if parts[-1] != names and sum(widths[each] for each in (*parts[-1], column)) > width:
            parts.append(list(names))
        parts[-1].append(column)
    return parts


def _plain(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"[\\`*\[\]<>|&$~#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def _markdown(study: Study, tables: Sequence[Sheet], drawn: Sequence[Picture]) -> Iterator[str]:
    yield from (f"# {_plain(study.name)}", _plain(headline(study)))
    for sheet in tables:
        rows = [sheet.header, ["---"] * len(sheet.header), *sheet.rows]
        yield f"## {_plain(sheet.title)}"
        yield "\n".join(f"| {' | '.join(map(_plain, row))} |" for row in rows)
        yield sheet.note
    for picture in drawn:
        yield from (f"## {picture.title}", f"![{picture.title}](figures/{picture.name}.svg)", picture.caption)


def _html(study: Study, tables: Sequence[Sheet], drawn: Sequence[Picture]) -> Iterator[str]:
    yield '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    yield f"<title>{escape(study.name)}</title><style>{_STYLE}</style>"
    yield f"<h1>{escape(study.name)}</h1><p>{escape(headline(study))}</p>"
    for sheet in tables:
        yield f"<h2>{escape(sheet.title)}</h2><div><table>"
        yield f"<tr>{''.join(f'<th>{escape(title)}</th>' for title in sheet.header)}</tr>"
        yield from (f"<tr>{''.join(map(_cell, row))}</tr>" for row in sheet.rows)
        yield f"</table></div><p>{escape(sheet.note)}</p>"
    for picture in drawn:
        source = f"data:image/svg+xml;base64,{base64.b64encode(picture.svg).decode()}"
        yield f'<h2>{picture.title}</h2><img alt="{picture.title}" src="{source}"><p>{escape(picture.caption)}</p>'


def _cell(text: str) -> str:
    verdict = re.search(r": (better|worse)$", text)
    return f'<td class="{verdict[1]}">{escape(text)}</td>' if verdict else f"<td>{escape(text)}</td>"
