import re
import runpy
from pathlib import Path

import pytest

from spider_eig.cli.main import main

EXAMPLES = Path(__file__).parents[1] / "examples"
PRINTS = {"01": "solved (", "02": "solved ['left']", "03": "solved", "04": "recovered scale 1.0"}


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_an_example_does_what_it_says(example, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(example))
    assert capsys.readouterr().out.splitlines()[-1].startswith(PRINTS[example.name[:2]])


def test_the_getting_started_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (EXAMPLES.parent / "docs" / "getting-started.md").read_text()
    for line in re.search(r"```sh\n(.*?)```", page, re.S)[1].splitlines():
        assert main(line.split()[1:]) == 0
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    assert sorted(path.name for path in Path("runs").iterdir()) == ["first", "first.csv", "from-python"]


def test_the_manuals_links_lead_somewhere():
    root = EXAMPLES.parent
    for page in [*root.glob("*.md"), *root.glob("docs/*.md"), *root.glob("results/**/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], anchor
