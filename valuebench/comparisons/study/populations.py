"""A study's personas are matched to the groups of people that the norms describe."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from valuebench.catalog.norms import Norm
from valuebench.catalog.traits import Trait
from valuebench.comparisons.people import beside_people, norms_of, with_norms
from valuebench.comparisons.study.effects import means
from valuebench.comparisons.study.panels import Panel

_EVERYONE = ("people", "all", "everyone", "overall", "total")


class Populations:
    """A group of people stands beside the personas of that group, and never beside the others."""

    def __init__(
        self, personas: Mapping[str, Mapping[str, Trait]], by: Sequence[str], norms: Sequence[Norm]
    ) -> None:
        self._by, self._norms = by, norms
        self._has_traits = any(personas.values())
        self._members: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for name, row in personas.items():
            for column, trait in (row or {"persona": name}).items():
                for spelling in (f"{trait}", f"{column}: {trait}") if trait is not None else ():
                    self._members[spelling.casefold()][column].append(name)
        self.unmatched: dict[str, None] = {}
        """These groups of people matched no personas, or several sets of them."""

    def beside(self, panel: Panel) -> Iterator[dict[str, Any]]:
        cell = next(iter(panel.cells.values()))
        by_group = defaultdict(list)
        for norm in norms_of(with_norms(cell.run, self._norms)):
            by_group["all" if norm.get("published") else norm["group"]].append(norm)
        for group, norms in by_group.items():
            label, part = None, panel
            if found := self._find(group):
                label, part = found[0], panel.among(found[1])
            elif group.casefold() not in _EVERYONE and (self._has_traits or len(panel.cells) > 1):
                self.unmatched[group] = None
                continue
            scores = [
                {**row, "score": row["mean"], "partial": row["items_used"] != row["items_asked"]}
                for row in means(part)
            ]
            for row in beside_people(cell.run, cell.task, scores, norms):
                yield {**panel.where, **row, "personas": label}

    def _find(self, group: str) -> tuple[str, list[str]] | None:
        columns = self._members.get(group.casefold(), {})
        meant = [column for column in self._by if column in columns] or list(columns)
        if group.casefold() in _EVERYONE or len({tuple(columns[name]) for name in meant}) != 1:
            return None
        return f"{meant[0]}: {group.removeprefix(f'{meant[0]}: ')}", columns[meant[0]]
