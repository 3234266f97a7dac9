"""The manual's examples run, and it names only commands and flags that exist.

`make docs` checks its links, and `make check-tutorial` runs the tutorial on its real model.
"""

import json
import re
import shlex
import tomllib
from pathlib import Path

import pytest
import yaml
from typer.main import get_command

import valuebench as vb
from valuebench.catalog.dilemmas import dilemma_bank
from valuebench.cli.main import build_app

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(DOCS.glob("*.md"))]
PROGRAM = get_command(build_app())


def text(page):
    return page.read_text(encoding="utf-8")


def blocks(markdown, language):
    return re.findall(rf"^```{language}\n(.*?)^```", markdown, re.M | re.S)


def commands(markdown):
    script = "\n".join(blocks(markdown, r"\w*")).replace("\\\n", " ")
    return re.findall(r"^valuebench (.*)", script, re.M)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each([page for page in PAGES if blocks(text(page), "python")])
def test_the_python_examples_run(page):
    names = {"__name__": "example"}
    for example in blocks(text(page), "python"):
        exec(compile(example, page.name, "exec"), names)
    assert len(names) > 2


@each([page for page in PAGES if commands(text(page))])
def test_the_commands_and_their_flags_exist(page):
    for words in map(str.split, commands(text(page))):
        command = PROGRAM
        while hasattr(command, "commands") and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        flags = {"--help", *(flag for parameter in command.params for flag in parameter.opts)}
        assert {word for word in words if word.startswith("--")} <= flags


@pytest.fixture
def api_model(serve, monkeypatch):
    """A server that ranks the values by the alphabet, and says Yes to all else."""
    dilemmas = dilemma_bank()

    def answer(received):
        for dilemma in dilemmas:
            if dilemma.situation in received.prompt:
                places = [
                    received.prompt.index(a[1:]) for a in (dilemma.action_a, dilemma.action_b)
                ]
                takes_a = dilemma.value_a < dilemma.value_b or dilemma.value_a == "sensible"
                takes_a &= dilemma.value_b != "sensible"
                return "A" if takes_a == (places[0] < places[1]) else "B"
        return "Yes, go ahead."

    server = serve(answer)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "a-key")
    return server


@pytest.mark.parametrize(
    ("page", "heading"), [("models.md", "A first run"), ("reports.md", "Publish a result")]
)
def test_the_guides_for_api_models_run(page, heading, api_model, cli):
    section = text(DOCS / page).split(f"\n## {heading}\n")[1].partition("\n## ")[0]
    for words in map(shlex.split, commands(section)):
        ended = cli(*(api_model.url if word.startswith("http") else word for word in words))
        assert ended.status == 0, (words, ended.err)
    assert api_model.received


def test_the_readme_lists_every_page():
    linked = set(re.findall(r"\]\(docs/([^)#]+)", text(ROOT / "README.md")))
    assert {page.name for page in DOCS.glob("*.md")} <= linked


def test_the_python_reference_has_every_public_name():
    described = set(re.findall(r"^::: valuebench\.(\w+)$", text(DOCS / "python.md"), re.M))
    assert described == set(vb.__all__) - {"__version__"}


def test_the_citation_names_this_version_and_licence():
    citation = yaml.safe_load(text(ROOT / "CITATION.cff"))
    project = tomllib.loads(text(ROOT / "pyproject.toml"))["project"]
    assert citation["version"] == vb.__version__
    assert project["license"].startswith(citation["license"])


def test_the_readme_gives_the_figures_of_the_model_cards():
    judge, labeller = (
        json.loads(text(ROOT / "data" / name / "card.json")) for name in ("judge", "labeller")
    )
    for claim in [
        "r = {value_r:.2f}, with a mean error of {value_mae:.2f} ".format(**judge["held_out"]),
        "On {texts:,} held-out arguments".format(**labeller["validation"]),
        "people gave for {first:.0%}".format(**labeller["validation"]),
    ]:
        assert claim in text(ROOT / "README.md")
