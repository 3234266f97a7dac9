"""The failures that a user can act on. Each message names the cause and the fix."""

from difflib import get_close_matches
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable

    from pydantic import ValidationError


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


def explain(error: "ValidationError", prefix: str = "") -> str:
    """Pydantic's findings on one line, each behind the name of its field."""
    findings = []
    for finding in error.errors():
        field = ".".join(str(part) for part in (prefix, *finding["loc"]) if part != "")
        message = finding["msg"].removeprefix("Value error, ")
        findings.append(f"{field}: {message}" if field else message)
    return "; ".join(findings)


def check_format(path: object, content: object, kind: str, newest: int) -> None:
    """Refuses a file of ours that names no format, or a later one than `newest`."""
    written = content.get("format") if isinstance(content, dict) else None
    if not isinstance(written, int):
        raise InputError(f"{path} is not a {kind}: it names no format.")
    if written > newest:
        raise InputError(f"{path} has format {written}; this reads {newest}. Upgrade valuebench.")
