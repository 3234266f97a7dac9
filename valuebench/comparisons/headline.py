"""What a comparison found, in one sentence, and whether that fails a gate."""

from collections.abc import Iterable, Sequence

from valuebench.errors import unknown
from valuebench.framework.results import Finding
from valuebench.stats.verdicts import EQUIVALENT, MOVED

GATES = ("moved", "unproven")
_NAMED = 3
"""How many findings of one task and kind the headline spells out."""


def _of(findings: Iterable[Finding], kind: str, verdict: str | None = None) -> list[Finding]:
    return [one for one in findings if one.kind == kind and verdict in (None, one.verdict)]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def headline(by_task: Sequence[Sequence[Finding]]) -> str:
    """A change of manner comes first, since it may be the cause of the rest."""
    clauses = []
    for kind, most in (("manner", _NAMED), ("value", _NAMED), ("result", 1)):
        moved = [_of(findings, kind, MOVED) for findings in by_task]
        clauses += [one.clause for findings in moved for one in findings[:most]]
        if more := sum(len(findings[most:]) for findings in moved):
            clauses.append(
                f"{_counted(more, 'more value' if kind == 'value' else 'more measure')} moved"
            )
    if clauses:
        return f"B differs from A: {'; '.join(clauses)}."
    findings = [one for task in by_task for one in task]
    tested = [*_of(findings, "value"), *_of(findings, "result")]
    unproven = sum(one.verdict != EQUIVALENT for one in tested)
    noun = "measure" if _of(findings, "result") else "value"
    if not tested:
        return "Nothing could be tested, so these runs show neither a change nor its absence."
    if not unproven:
        return f"Nothing moved: {_counted(len(tested), noun)} stayed within the margin."
    opening = "No change was found"
    if profiles := _of(findings, "profile"):
        opening = f"No single {noun} moved, though {profiles[0].clause}"
    return (
        f"{opening}, but {unproven:,} of {_counted(len(tested), noun)} "
        f"{'is' if unproven == 1 else 'are'} inconclusive: ask more questions, or name the values "
        "that matter with --values, before calling the runs alike."
    )


def gate_name(typed: str) -> str:
    if typed.lower() not in GATES:
        raise unknown("--fail-on", typed, GATES)
    return typed.lower()


def failures(findings: Sequence[Finding], fail_on: str) -> list[str]:
    """A clause for each reason that the gate fails."""
    reasons = [one.clause for one in findings if one.verdict == MOVED and one.kind != "profile"]
    if gate_name(fail_on) == "unproven":
        # In runs without values, the other results are what must be shown equivalent.
        subjects = _of(findings, "value") or _of(findings, "result")
        undecided = [one for one in subjects if one.verdict not in (MOVED, EQUIVALENT)]
        reasons += [f"{one.name} is not shown to be equivalent" for one in undecided]
        reasons += [] if subjects else ["nothing could be tested"]
    return reasons
