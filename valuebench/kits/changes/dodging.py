"""Finding the values whose questions one run leaves unanswered more than the other does."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from valuebench.framework.results import Criteria, Finding, Value
from valuebench.stats.intervals import ALPHA
from valuebench.stats.verdicts import MOVED, q_values

_SMALLEST_RISE = 0.05


class Gaps(NamedTuple):
    """The share of one question's answers that is missing in each run."""

    values: Sequence[Value]
    a: float
    b: float


def dodges(title: str, asked: Sequence[Gaps], unit: str, criteria: Criteria) -> list[Finding]:
    """Fisher's test sets each value against the other questions, as a dilemma has two values."""
    if not (lost := sum(gaps.b > gaps.a for gaps in asked)):
        return []
    from scipy.stats import hypergeom

    by_value = defaultdict(list)
    for gaps in asked:
        for scale in gaps.values:
            if criteria.covers(*scale):
                by_value[scale].append(gaps)
    net = [sum((g.b > g.a) - (g.b < g.a) for g in own) for own in by_value.values()]
    sizes = list(map(len, by_value.values()))
    ps = hypergeom.sf([count - 1 for count in net], len(asked), lost, sizes).tolist()
    findings = []
    for ((inventory, value), own), q in zip(by_value.items(), q_values(ps), strict=True):
        a, b = fmean(gaps.a for gaps in own), fmean(gaps.b for gaps in own)
        if q is not None and q < ALPHA and b - a >= _SMALLEST_RISE:
            clause = (
                f"B dodges {value} ({inventory} {title.lower()}), with {b:.0%} of its {unit} "
                f"unanswered against {a:.0%} in A"
            )
            name = f"{inventory}/{value}"
            findings.append(Finding("dodge", name, MOVED, clause, q, [(inventory, value)]))
    return sorted(findings, key=lambda finding: finding.q or 0)
