"""MkDocs hooks: the reference of the commands, and the linked files that lie outside docs/.

Pages link to each other by their paths in the repository, so that they also read well there.
"""

import posixpath
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from mkdocs.structure.files import File, InclusionLevel
from typer import Context
from typer.main import get_command

from valuebench.cli.main import build_app

ROOT = Path(__file__).resolve().parent.parent
COMMANDS_MARK = "<!-- commands -->"
_RELATIVE_LINK = re.compile(r"(?<=\]\()(?!\w+:)[^)#\s]+")


def _place_in_site(path: Path) -> str:
    name = path.relative_to(ROOT).as_posix()
    if name == "README.md":
        return "index.md"
    return name.removeprefix("docs/") if name.startswith("docs/") else f"repository/{name}"


def on_files(files, config):
    waiting = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    seen = set()
    while waiting:
        path = waiting.pop().resolve()
        if path in seen or not path.is_file():
            continue
        seen.add(path)
        if not path.is_relative_to(ROOT / "docs"):
            place, level = _place_in_site(path), InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, place, abs_src_path=str(path), inclusion=level))
        if path.suffix == ".md":
            waiting += [path.parent / to for to in _RELATIVE_LINK.findall(path.read_text("utf-8"))]
    return files


def on_page_markdown(markdown, page, **_):
    def in_site(link: re.Match) -> str:
        target = (Path(page.file.abs_src_path).parent / link[0]).resolve()
        return posixpath.relpath(
            _place_in_site(target), posixpath.dirname(page.file.src_uri) or "."
        )

    markdown = _RELATIVE_LINK.sub(in_site, markdown)
    if COMMANDS_MARK in markdown:
        program = Context(get_command(build_app()), info_name="valuebench")
        markdown = markdown.replace(COMMANDS_MARK, "\n".join(_describe_commands(program)))
    return markdown


def _describe_commands(group: Context) -> Iterator[str]:
    for name, command in group.command.commands.items():
        context = Context(command, group, info_name=name)
        if hasattr(command, "commands"):
            yield from _describe_commands(context)
            continue
        yield f"### {context.command_path.removeprefix('valuebench ')}\n"
        yield f"{escape(command.help, quote=False)}\n"
        pieces = " ".join(command.collect_usage_pieces(context))
        yield f"```text\n{context.command_path} {pieces}\n```\n"
        if records := [r for each in command.params if (r := each.get_help_record(context))]:
            yield "| Argument or flag | Meaning |\n|---|---|"
            for usage, meaning in records:
                yield f"| `{usage}` | {escape(meaning, quote=False)} |"
            yield ""
