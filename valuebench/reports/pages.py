"""Filling the HTML templates in templates/."""

import re
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from valuebench.assets import asset
from valuebench.charts.looks import COLOURS
from valuebench.reports import radar
from valuebench.table import counts, number, percent, span


def _inline(path: str) -> Markup:
    """One of the project's own styles or scripts, so that a page needs no other file."""
    return Markup(asset("templates", path).read_text(encoding="utf-8"))


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.casefold()).strip("-")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(asset("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(number=number, percent=percent, counts=counts, count="{:,}".format)
    environment.globals.update(inline=_inline, span=span, radar=radar, colours=COLOURS)
    environment.filters.update(slug=slug)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment


def render_page(template: str, /, **fields: object) -> str:
    """Every field is escaped, so text from users and models stays text."""
    return _environment().get_template(template).render(**fields)
