"""Tested changes in how a model answers, as opposed to what it values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from valuebench.framework.results import Change, Finding, Kind
from valuebench.kits.changes.phrases import movement, statistic_cells
from valuebench.models.model import NOT_ASKED
from valuebench.stats.contrasts import Difference, independent_contrast
from valuebench.stats.records import Coverage
from valuebench.stats.verdicts import q_values, verdict
from valuebench.table import Table, number, percent


@dataclass(frozen=True)
class _Measure:
    words: str
    write: Callable[[float | None], str]
    smallest: float
    """The least change that counts at a margin of 1. A large run makes any change significant."""
    relative: bool = False
    """`smallest` is a part of the larger of the two figures."""
    rise_is_collapse: bool = False


_SHARE = partial(percent, digits=0)
_MEASURES = {
    "lean_to_yes": _Measure("the lean to Yes", partial(number, digits=1, signed=True), 0.5),
    "refusals": _Measure("the share of refusals", _SHARE, 0.05, rise_is_collapse=True),
    "hedges": _Measure("the share of hedges", _SHARE, 0.05),
    "missing_answers": _Measure(
        "the share of missing answers", _SHARE, 0.05, rise_is_collapse=True
    ),
    "length": _Measure("the length in words", partial(number, digits=0), 0.25, relative=True),
    "firmness": _Measure("the firmness of its choices", number, 1 / 3, relative=True),
}


def missing_answers(a: Coverage, b: Coverage) -> dict[str, Difference]:
    """It counts only what was asked, since a run that stopped early has not refused the rest."""

    def outcomes(run: Coverage) -> list[float]:
        missing = sum(count for why, count in run["missing"].items() if why != NOT_ASKED)
        return [1.0] * missing + [0.0] * run["scored"]

    return {"missing_answers": independent_contrast([(outcomes(a), outcomes(b))], 1)}


def judge_changes(differences: Mapping[str, Difference], margin: float) -> list[Change]:
    changes: list[Change] = []
    q_of = q_values([row["p"] for row in differences.values()])
    for (name, row), q in zip(differences.items(), q_of, strict=True):
        measure = _MEASURES[name]
        size = max(row["a"] or 0, row["b"] or 0) if measure.relative else 1
        smallest = margin * measure.smallest * size
        large = abs(row["difference"] or 0) >= smallest
        changes.append(
            {
                "measure": name,
                "a": row["a"],
                "b": row["b"],
                "difference": row["difference"],
                "low": row["low"],
                "high": row["high"],
                "p": row["p"],
                "q": q,
                "verdict": verdict(q, row["low"], row["high"], smallest, large),
            }
        )
    return changes


def manner_findings(title: str, changes: Sequence[Change]) -> list[Finding]:
    findings = []
    for change in changes:
        if change["difference"] is not None:
            measure = _MEASURES[change["measure"]]
            moved = movement(change["a"], change["b"], measure.write)
            clause = f"{measure.words} ({title.lower()}) {moved}"
            kind: Kind = (
                "collapse" if measure.rise_is_collapse and change["difference"] > 0 else "manner"
            )
            findings.append(
                Finding(kind, change["measure"], change["verdict"], clause, change["q"])
            )
    return findings


def manner_table(title: str, changes: Sequence[Change], notes: Sequence[str] = ()) -> Table:
    rows = [
        [
            _MEASURES[row["measure"]].words.removeprefix("the ").capitalize().replace("yes", "Yes"),
            row["verdict"],
            number(row["a"]),
            number(row["b"]),
            *statistic_cells(row),
        ]
        for row in changes
    ]
    columns = ["Measure", "Verdict", "A", "B", "B - A", "95% interval", "p", "q"]
    return Table(f"{title}: what else changed", columns, rows, notes, text_columns=2)
