"""Pages are made by filling the HTML templates in templates/."""

import re
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from valuebench.assets import asset
from valuebench.charts.looks import COLOURS, COLOURS_ON_DARK
from valuebench.framework.registry import find_task
from valuebench.prose import listing_of
from valuebench.reports import radar, terms
from valuebench.reports.methods import parameters_used, requests_sent
from valuebench.table import counts, number, percent, span


def _inline(path: str) -> Markup:
    """Reads one of the project's own styles or scripts, so that a page needs no other file."""
    return Markup(asset("templates", path).read_text(encoding="utf-8"))


def slug(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name.casefold()).strip("-")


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
    environment.globals.update(inline=_inline, span=span, radar=radar, find_task=find_task)
    environment.globals.update(colours=list(zip(COLOURS, COLOURS_ON_DARK, strict=True)))
    for words in (
        parameters_used,
        requests_sent,
        terms.interval,
        listing_of,
        terms.rank_words,
        terms.status_meaning,
        terms.status_words,
        terms.terms_in,
        terms.terms_of_table,
    ):
        environment.globals[words.__name__] = words
    environment.filters.update(inventory_name=terms.inventory_name)
    environment.filters.update(slug=slug, title_of=lambda task: find_task(task).title)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment


def compile_templates(*folders: str) -> None:
    """Compiles them now, instead of at their first use."""
    environment = _environment()
    for name in environment.list_templates(["html"]):
        if name.partition("/")[0] in folders:
            environment.get_template(name)


def render_page(template: str, /, **fields: object) -> str:
    """Every field is escaped, so text from users and models stays text."""
    return _environment().get_template(template).render(**fields)
