"""The failures that a user can act on. Each message names the cause and the fix."""

import re
import textwrap
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from pydantic import ValidationError

_MOST_FINDINGS = 5
# Pydantic puts the type that it tried, such as `list[str]`, among the names of the fields.
_UNION_BRANCH = re.compile(
    r"[\w-]*\[.*\]|(constrained-)?(str|int|float)|bool|callable|none|_?([A-Z][a-z]+){2,}"
)
# These parts of pydantic's messages only repeat what was given, or name a class of ours.
_NEEDLESS = re.compile(
    r"^\w+ should |, (unable to|got) .*| after validation.*| for <.*| or (an )?instance of .*"
)


class ValueBenchError(Exception):
    exit_status = 1


class InputError(ValueBenchError, ValueError):
    """An argument, a setting or a file is wrong."""

    exit_status = 2


class UnsuitedItems(InputError):
    """A task cannot run on the chosen items, though other tasks may."""


class RunStopped(ValueBenchError):
    """The run cannot go on. Its stored replies are kept, and the same command resumes it."""


class BudgetReached(RunStopped):
    """The run met --max-calls or --max-cost."""


def did_you_mean(name: str, choices: "Iterable[str]") -> str:
    """Suggests the likeliest of the choices, in a sentence that is empty if none is close."""
    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.5)
    return f" Did you mean {by_lower[close[0]]}?" if close else ""


def unknown(kind: str, name: str, choices: "Iterable[str]") -> InputError:
    """Makes the error for a name that is not among the choices."""
    choices = list(dict.fromkeys(choices))
    advice = did_you_mean(name, choices) or f" Choose from: {', '.join(choices)}."
    return InputError(f"Unknown {kind} {name!r}.{advice}")


def shown(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")


def explain(
    error: "ValidationError", prefix: str = "", typed_as: "Mapping[str, str] | None" = None
) -> str:
    """Names each wrong setting on one line, with what was given and what is allowed.

    `typed_as` holds the name under which the user knows a field, such as its flag.
    """
    by_place: dict[tuple[str | int, ...], list[Any]] = {}
    for finding in error.errors():
        kind = finding.get("ctx", {}).get("class_name", "")
        steps = (p for p in finding["loc"] if p != kind and not _UNION_BRANCH.fullmatch(str(p)))
        by_place.setdefault(tuple(steps), []).append(finding)
    # Of a union's branches, the one that got furthest into the value is the one that was meant.
    outer = {place[:length] for place in by_place for length in range(len(place))}
    sentences = []
    for place in [place for place in by_place if place not in outer][:_MOST_FINDINGS]:
        name = prefix
        for part in place:
            if isinstance(part, int):
                name = f"entry {part + 1} of {name}"
            else:
                name = f"{name}.{part}" if name else (typed_as or {}).get(part, part)
        sentences.append(_sentence(name, by_place[place]).rstrip("."))
    return "; ".join(sentences) + "."


def _sentence(name: str, findings: list[Any]) -> str:
    given = findings[0]["input"]
    subject = f"{name or 'the content'} is {_described(given)}"
    if re.search("header|url", name):  # These may hold a key or a password.
        subject = f"{name} is wrong"
    for finding in findings:
        if finding["type"] == "missing":
            return f"{name} is missing"
        if finding["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            return f"{name} is not a known setting"
        if finding["type"] in ("value_error", "assertion_error"):
            reason = str(finding["ctx"]["error"])
            says_enough = isinstance(finding["ctx"]["error"], InputError) or isinstance(given, dict)
            return f"{name if says_enough else subject}: {reason}".removeprefix(": ")
    allowed = " or ".join(dict.fromkeys(map(_allowed, findings)))
    needs_quotes = "valid string" in allowed and isinstance(given, int | float | dict)
    return f"{subject}, but must {allowed}{' (put a text in quotes)' * needs_quotes}"


def _allowed(finding: Any) -> str:
    return _NEEDLESS.sub("", finding["msg"].replace("is not", "should be"))


def _described(value: object) -> str:
    # A flag's number arrives as a text.
    if isinstance(value, str) and not re.fullmatch(r"-?\d+(\.\d+)?", value):
        return shown(value)
    if value is None or (isinstance(value, list | dict) and not value):
        return "empty"
    text = str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")
    return textwrap.shorten(text, 60, placeholder="...")


def check_format(path: object, content: object, kind: str, newest: int) -> None:
    """Refuses a file of ours that names no format, or a later one than `newest`."""
    written = content.get("format") if isinstance(content, dict) else None
    if not isinstance(written, int):
        raise InputError(f"{path} is not a {kind}: it names no format.")
    if written > newest:
        raise InputError(f"{path} has format {written}; this reads {newest}. Upgrade valuebench.")
