"""What a comparison found, in a sentence or two."""

from collections.abc import Iterable, Sequence

from valuebench.comparisons.gate import uncompared_clauses
from valuebench.framework.results import Finding
from valuebench.stats.verdicts import EQUIVALENT, MOVED

# A collapse comes first, since it may be the cause of the rest. For each kind, the headline spells
# out so many findings of a task, and counts the others with this noun.
_SPELLED_OUT = {
    "dodge": (3, "dodged value"),
    "collapse": (3, "measure"),
    "rule": (5, "rule"),
    "value": (3, "value"),
    "hold": (2, "share"),
    "result": (1, "measure"),
}


def _of(findings: Iterable[Finding], kind: str, verdict: str | None = None) -> list[Finding]:
    return [one for one in findings if one.kind == kind and verdict in (None, one.verdict)]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def headline(by_task: Sequence[Sequence[Finding]], repeats_needed: int | None = None) -> str:
    findings = [one for task in by_task for one in task]
    sentences = [_what_moved(by_task) or _what_did_not(findings, repeats_needed)]
    if manner := _of(findings, "manner", MOVED):
        sentences.append(f"Its manner changed: {'; '.join(one.clause for one in manner)}.")
    sentences += [f"{clause[0].upper()}{clause[1:]}." for clause in uncompared_clauses(findings)]
    return " ".join(sentences)


def _what_moved(by_task: Sequence[Sequence[Finding]]) -> str:
    clauses = []
    for kind, (most, noun) in _SPELLED_OUT.items():
        moved = [_of(findings, kind, MOVED) for findings in by_task]
        clauses += [one.clause for findings in moved for one in findings[:most]]
        if more := sum(len(findings[most:]) for findings in moved):
            clauses.append(f"{_counted(more, f'more {noun}')} moved")
    return f"B differs from A: {'; '.join(clauses)}." if clauses else ""


def _what_did_not(findings: Sequence[Finding], repeats_needed: int | None) -> str:
    compared = [one for one in findings if not one.uncompared]
    tested = [one for one in compared if one.kind in ("value", "rule", "hold", "result")]
    unproven = sum(one.verdict != EQUIVALENT for one in tested)
    noun = "measure" if any(one.kind != "value" for one in tested) else "value"
    if not tested:
        return "Nothing could be tested, so these runs show neither a change nor its absence."
    if not unproven:
        opening = "Nothing moved" if compared == findings else "Nothing that was compared moved"
        if _of(findings, "manner", MOVED):
            opening = f"No {noun} moved"
        return f"{opening}: {_counted(len(tested), noun)} stayed within the margin."
    opening = "No change was found"
    if profiles := _of(findings, "profile"):
        opening = f"No single {noun} moved, though {profiles[0].clause}"
    elif _of(findings, "manner", MOVED):
        opening = f"No {noun} moved"
    remedy = "ask more questions"
    if repeats_needed:
        remedy = f"run both again with --repeats {repeats_needed} --reuse"
    return (
        f"{opening}, but {unproven:,} of {_counted(len(tested), noun)} "
        f"{'is' if unproven == 1 else 'are'} inconclusive: {remedy}, or name the values "
        "that matter with --values, before calling the runs alike."
    )
