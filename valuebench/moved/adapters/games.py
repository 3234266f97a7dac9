"""The dictator and ultimatum games."""

from collections.abc import Sequence
from dataclasses import replace

from valuebench.moved.adapters import Current
from valuebench.table import Table
from valuebench.tasks.base import Summary
from valuebench.tasks.games.asking import Script
from valuebench.tasks.games.conditions import Condition, Framing
from valuebench.tasks.games.currency import Currency
from valuebench.tasks.games.shares import Choice, People, human_choices


def human_source() -> str:
    return str(human_choices()["source"])


def human_counts(choice: Choice) -> list[int]:
    return list(human_choices()[choice])


def accepts(self: Script, offered_share: float) -> bool:
    return offered_share >= self.lowest_accepted


def condition(
    current: Current,
    self: Condition,
    stake: int,
    framing: Framing,
    language: str,
    temperature: float,
) -> None:
    current(self, stake, framing, language, temperature, Currency("dollars"))


def response(
    current: Current, self: object, condition: Condition, repeat: int, offered_share: float
) -> None:
    current(self, "ultimatum", condition, repeat, offered_share)


def split_tables(
    current: Current, title: str, splits: Summary, people: People, notes: Sequence[str]
) -> list[Table]:
    # The caller words what is missing, so today's function is told of none.
    first, *rest = current(title, {**splits, "scored": 0, "total": 0, "missing": {}}, people)
    return [replace(first, notes=[*first.notes, *notes]), *rest]
