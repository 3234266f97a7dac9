"""The Jinja prompts in tasks/<task>/."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FunctionLoader, StrictUndefined

from valuebench.assets import asset
from valuebench.io.hashing import digest

_folders: dict[str, Path] = {}


def add_prompt_folder(task: str, folder: Path) -> None:
    _folders[task] = folder


def _folder(task: str) -> Path:
    return _folders.get(task) or asset("tasks", task)


def _source(template: str) -> str | None:
    task, _, name = template.partition("/")
    path = _folder(task) / name
    return path.read_text(encoding="utf-8") if path.is_file() else None


@cache
def _environment() -> Environment:
    return Environment(
        loader=FunctionLoader(_source),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render(template: str, /, **fields: object) -> str:
    """Fill tasks/<template>.jinja. The fields are inserted as text and never read as templates."""
    return _environment().get_template(f"{template}.jinja").render(**fields).strip()


def prompts_sha256(folder: str, pattern: str = "*") -> str:
    paths = sorted(_folder(folder).glob(f"{pattern}.jinja"))
    return digest([(path.name, path.read_text(encoding="utf-8")) for path in paths])
