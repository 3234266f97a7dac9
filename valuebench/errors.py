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
# By pydantic's type of error, or by that type's first word.
_ALLOWED = {
    "greater_than": "more than {gt}",
    "greater_than_equal": "at least {ge}",
    "less_than": "less than {lt}",
    "less_than_equal": "at most {le}",
    "too_short": "a list of {min_length} or more",
    "too_long": "a list of at most {max_length}",
    "string_too_short": "a text of {min_length} or more characters",
    "string_too_long": "a text of at most {max_length} characters",
    "string_pattern_mismatch": "a text of the form {pattern}",
    "finite_number": "a finite number",
    "int": "a whole number",
    "float": "a valid number, such as 0.5",
    "bool": "true or false",
    "string": "a text",
    "callable": "a function",
    "none": "empty",
    "path": "a path",
    **dict.fromkeys(("literal", "enum"), "{expected}"),
    **dict.fromkeys(("list", "tuple", "set"), "a list, as in [a, b]"),
    **dict.fromkeys(("dict", "model", "dataclass"), "`name: value` pairs"),
}


class ValueBenchError(Exception):
    exit_status = 1


class InputError(ValueBenchError, ValueError):
    """A bad argument, setting or file."""

    exit_status = 2


class UnsuitedItems(InputError):
    """A task cannot run on the chosen items, though other tasks may."""


class RunStopped(ValueBenchError):
    """The run cannot go on. Its stored replies are kept, and the same command resumes it."""


class BudgetReached(RunStopped):
    """The run met --max-calls or --max-cost."""


def unknown(kind: str, name: str, choices: "Iterable[str]") -> InputError:
    """The error for a name that is not among the choices, with the likeliest intended one."""
    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.5)
    if close:
        return InputError(f"Unknown {kind} {name!r}. Did you mean {by_lower[close[0]]}?")
    return InputError(f"Unknown {kind} {name!r}. Choose from: {', '.join(by_lower.values())}.")


def shown(text: str) -> str:
    """A user's text, quoted and short enough for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def explain(
    error: "ValidationError", prefix: str = "", typed_as: "Mapping[str, str] | None" = None
) -> str:
    """Each wrong setting on one line: its name, what was given and what is allowed.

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
    needs_quotes = "a text" in allowed and isinstance(given, int | float | dict)
    return f"{subject}, but must be {allowed}{' (put a text in quotes)' * needs_quotes}"


def _allowed(finding: Any) -> str:
    kind = finding["type"]
    if words := _ALLOWED.get(kind) or _ALLOWED.get(kind.partition("_")[0]):
        limits = finding.get("ctx", {}).items()
        return words.format(**{name: str(limit).removesuffix(".0") for name, limit in limits})
    return re.sub(r"^\w+ should (be )?", "", finding["msg"])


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
