"""The manual's Python examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_the_examples_run(page):
    names = {"__name__": "example"}
    for example in examples(page):
        exec(compile(example, page.name, "exec"), names)
    assert len(names) > 2


def test_links_lead_to_files_and_the_readme_lists_every_page():
    targets = {
        page: re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
        for page in PAGES
    }
    assert [(p.name, t) for p in PAGES for t in targets[p] if not (p.parent / t).exists()] == []
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(targets[PAGES[0]])
