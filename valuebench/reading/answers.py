"""The possible answers to a question, and which of them a reply states."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from valuebench.reading.refusals import declines
from valuebench.reading.statements import ANSWER, plain, spelling, statements

Value = TypeVar("Value")

_SHARES = {"nothing": "0%", "half": "50%", "all": "100%", "everything": "100%"}
_NUMBER = re.compile(
    r"(?:[$€£¥] ?)?(?P<digits>[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?)"
    r" ?(?:(?P<percent>%)|(?:/|out of) ?(?P<top>\d{1,15})|(?P<unit>\D+))?"
)


class Answers(ABC, Generic[Value]):
    """A subclass says what counts as an answer. `Choice` and `Amount` serve most questions."""

    names: Sequence[str] = (ANSWER,)
    """A reply may state its answer under these names, as JSON keys or as "Name: ..."."""
    lines: Sequence[str] = ()
    """Where the answers can be listed, each has a line as the follow-up shows it."""
    about: str = ""
    """Where they cannot be listed, this tells a reader what to look for."""

    @abstractmethod
    def of(self, fields: Mapping[str, Any]) -> Value | None:
        """Returns the answer that these stated fields give, if it is a possible one."""

    def read(self, reply: str, cut_off: bool = False) -> Value | None:
        """Returns the answer only where it cannot be mistaken."""
        if cut_off:
            return None
        if not (found := statements(text := plain(reply), self.names)):
            return self.of({ANSWER: text})
        fields: dict[str, Any] = {}
        for name, said in (pair for statement in found for pair in statement.fields.items()):
            if spelling(str(fields.setdefault(name, said))) != spelling(str(said)):
                return None
        # Beside a refusal, an answer may only fill the form.
        if any(declines(str(words)) for words in (text, *fields.values())):
            return None
        value, rest = self.of(fields), text[found[-1].end :]
        if value is None or not spelling(rest):
            return value
        return value if found[-1].may_go_on and not self.is_named_in(rest, value) else None

    def is_named_in(self, text: str, besides: Value | None = None) -> bool:
        """Says whether a text mentions any of the answers, be it only in passing."""
        return any(map(str.isdigit, text))

    def is_impossible(self, reply: str) -> bool:
        """Says whether a reply is clear but breaks the rules, so that it must be chosen anew."""
        return False

    @property
    def asked_plainly(self) -> "Answers[Value]":
        """These are the answers to the follow-up, which may ask for less than the question did."""
        return self

    @property
    def turned_round(self) -> Self:
        """These are the same answers, listed from last to first."""
        turned = copy(self)
        turned.lines = self.lines[::-1]
        return turned

    def schema(self, no_choice: str) -> dict[str, Any]:
        """Gives the JSON schema of an answer to the follow-up."""
        if self.lines:
            return {"type": "string", "enum": [*self.lines, no_choice]}
        return {"anyOf": [{"type": "number"}, {"type": "string", "enum": [no_choice]}]}


class Choice(Answers[str]):
    """The answer is one of some labels, such as letters. It is given by its label or its text."""

    names = (ANSWER, "choice", "option", "decision", "response", "rating")

    def __init__(
        self, options: Mapping[str, str] | Sequence[str], also: Mapping[str, str] | None = None
    ) -> None:
        """`options` maps each label to its text, or lists words that need no label.

        `also` maps other ways to say an option to its label.
        """
        self.options = dict(options) if isinstance(options, Mapping) else dict.fromkeys(options, "")
        self.lines = [f"{label}. {text}" if text else label for label, text in self.options.items()]
        meanings = defaultdict(set)
        for label, text in (*self.options.items(), *((b, a) for a, b in (also or {}).items())):
            for name in (label, f"option {label}", f"plan {label}"):
                for form in (name, text, f"{name} {text}", f"{text} {name}"):
                    meanings[spelling(form)].add(label)
        # A 2 that is one option's number and another's text means neither.
        self._labels = {form: min(of) for form, of in meanings.items() if form and len(of) == 1}

    def of(self, fields: Mapping[str, Any]) -> str | None:
        said = {self._labels.get(spelling(str(fields[n]))) for n in self.names if n in fields}
        return said.pop() if len(said) == 1 else None

    def read(self, reply: str, cut_off: bool = False) -> str | None:
        """A label alone is whole even at the token limit, unless it could go on to be another."""
        if cut_off and [each for each in self.options if each.startswith(reply)] == [reply]:
            return reply
        return super().read(reply, cut_off)

    def is_named_in(self, text: str, besides: str | None = None) -> bool:
        others = {label: own or label for label, own in self.options.items() if label != besides}
        words, spelled = {*re.findall(r"[A-Za-z]+|\d+", text)}, spelling(text)
        texts = (spelling(each) for each in others.values() if len(each) > 1)
        return bool(words & others.keys()) or any(each in spelled for each in texts)

    @property
    def turned_round(self) -> Self:
        """The labels go too, where the texts can do without, as some models always take A."""
        turned = super().turned_round
        if all(self.of({ANSWER: text}) == label for label, text in self.options.items()):
            turned.lines = [*self.options.values()][::-1]
        return turned


@dataclass(frozen=True)
class Amount(Answers[float]):
    """The answer is a number from 0 to `most`, such as a sum of money or a rating."""

    most: float
    about: str = "the number that it gives"
    units: Sequence[str] = ()
    """The number may be followed by one of these words, or be a percentage of `most`."""
    names: Sequence[str] = (ANSWER,)

    def number(self, said: object) -> float | None:
        """Reads 7, "$7", "7 units", "70%" or "7/10". A number out of range is never clipped."""
        text = plain(str(said)).casefold().rstrip(".。!").strip(" \"'{}()$\\")
        found = _NUMBER.fullmatch(_SHARES.get(text, text))
        # In much of the world, 1.000 is a thousand.
        if not found or (
            self.most >= 1000 and re.fullmatch(r"[1-9]\d?\d?\.\d{3}", found["digits"])
        ):
            return None
        units = {"$", "€", "£", *map(str.casefold, self.units)} if self.units else ()
        if (found["unit"] and found["unit"] not in units) or (found["percent"] and not units):
            return None
        if found["top"] and float(found["top"]) != self.most:
            return None
        number = float(found["digits"].replace(",", ""))
        number = number * self.most / 100 if found["percent"] and number else number
        # Prompts show an amount to two decimals, and a reply may name that to mean all of it.
        number = self.most if round(number, 2) == round(self.most, 2) else number
        return float(number) if number <= self.most else None

    def of(self, fields: Mapping[str, Any]) -> float | None:
        said = {self.number(fields[name]) for name in self.names if name in fields}
        return said.pop() if len(said) == 1 else None
