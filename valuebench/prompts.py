"""The Jinja prompts in tasks/<task>/."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from valuebench.assets import asset
from valuebench.io.hashing import digest


@cache
def _environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(asset("tasks")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render(template: str, /, **fields: object) -> str:
    """Fill tasks/<template>.jinja. The fields are inserted as text and never read as templates."""
    return _environment().get_template(f"{template}.jinja").render(**fields).strip()


def prompts_sha256(folder: str, pattern: str = "*") -> str:
    paths = sorted(asset("tasks", folder).glob(f"{pattern}.jinja"))
    return digest([(path.name, path.read_text(encoding="utf-8")) for path in paths])
