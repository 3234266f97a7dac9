"""What people answered: the published figures, and a user's own."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NotRequired, TypedDict

import yaml

from valuebench.assets import asset
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.questionnaire import on_one_line
from valuebench.errors import InputError, shown
from valuebench.io.table_columns import MissingColumns
from valuebench.io.table_files import TableRow, one_to_most, read_number_cell, read_rows
from valuebench.names import name_key

log = logging.getLogger(__name__)

Scale = tuple[str, str]
MAX_NORMS = 10_000
_ALIASES = {
    **dict.fromkeys(("questionnaire", "instrument"), "inventory"),
    **dict.fromkeys(("scale", "trait"), "value"),
    **dict.fromkeys(("m", "average"), "mean"),
    **dict.fromkeys(("std", "standard deviation"), "sd"),
    **dict.fromkeys(("sample", "country"), "group"),
}


class Norm(TypedDict):
    """A norm is one group of people on one value. Some studies give only the values' order."""

    inventory: str
    value: str
    group: str
    source: str
    mean: float | None
    rank: NotRequired[int]
    sd: NotRequired[float | None]
    n: NotRequired[int | None]
    points: NotRequired[int]
    """People had this many options. A user's norms are taken to be on the survey's scale."""
    published: NotRequired[bool]


@cache
def published_norms() -> list[Norm]:
    norms: list[Norm] = []
    for study in yaml.safe_load(asset("data", "norms.yaml").read_bytes()):
        for rank, value in enumerate(study.get("order") or study["means"], 1):
            norm = Norm(
                inventory=study["inventory"],
                value=value,
                group=study["group"],
                source=study["source"],
                mean=None,
                published=True,
            )
            if "order" in study:
                norm["rank"] = rank
            else:
                norm["mean"] = study["means"][value]
                norm["n"], norm["points"] = study["n"], study["points"]
            norms.append(norm)
    return norms


def read_norms(path: Path) -> list[Norm]:
    path = path.expanduser()
    norms: dict[tuple[str, ...], Norm] = {}
    groups: dict[str, str] = {}
    for row in one_to_most(_rows(path), path, MAX_NORMS, "norms"):
        inventory, value, group = (
            on_one_line(row.cells[c]) for c in ("inventory", "value", "group")
        )
        group = groups.setdefault(group.casefold(), group or "People")
        mean, sd = read_number_cell(row, "mean"), read_number_cell(row, "sd")
        if mean is None or not value:
            raise InputError(f"{row.where}: {'mean' if value else 'value'} is blank.")
        if sd is not None and sd <= 0:
            raise InputError(f"{row.where}: sd is {sd:g}, and must be above 0.")
        if (key := (name_key(inventory), name_key(value), group)) in norms:
            raise InputError(
                f"{row.where}: {shown(value)} has a mean already. To give several, name each "
                "one's people in a group column."
            )
        norms[key] = Norm(
            inventory=inventory,
            value=value,
            group=group,
            source=path.name,
            mean=mean,
            sd=sd,
            n=_count(row),
        )
    return list(norms.values())


def _rows(path: Path) -> Iterator[TableRow]:
    try:
        yield from read_rows(path, ("value", "mean"), ("inventory", "sd", "group", "n"), _ALIASES)
    except MissingColumns as error:
        raise InputError(
            f"{error} A file with a row for each person goes beside a study, as its `respondents` "
            "or with report --respondents."
        ) from error


def matches(scales: Iterable[Scale], norms: Iterable[Norm]) -> Iterator[tuple[Scale, Norm]]:
    """A norm that names no inventory holds for its value in any."""
    by_value = defaultdict(list)
    for scale in scales:
        by_value[name_key(scale[1])].append(scale)
    for norm in norms:
        known = load_hierarchy().find_inventory(norm["inventory"])
        inventory = name_key(known.code if known else norm["inventory"])
        for scale in by_value.get(name_key(norm["value"]), ()):
            if inventory in ("", name_key(scale[0])):
                yield scale, norm


def warn_of_unmatched(norms: Sequence[Norm], scales: Iterable[Scale]) -> None:
    matched = {id(norm) for _, norm in matches(scales, norms)}
    if left := {f"{n['inventory']} {n['value']}".strip() for n in norms if id(n) not in matched}:
        listed = ", ".join(sorted(left)[:5]) + ", ..." * (len(left) > 5)
        log.warning("%s has norms for values that are not measured: %s", norms[0]["source"], listed)


def _count(row: TableRow) -> int | None:
    """People come whole, so a separator before three digits can only mark thousands."""
    if re.fullmatch(r"\d{1,3}(?:[,.' \u00a0\u202f]\d{3})+", row.cells["n"]):
        return int(re.sub(r"\D", "", row.cells["n"]))
    count = read_number_cell(row, "n")
    if count is not None and (count < 1 or count % 1):
        raise InputError(f"{row.where}: n is {count:g}, which is no number of people.")
    return None if count is None else int(count)
