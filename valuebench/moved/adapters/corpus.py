"""A corpus with one true value for each text, and its profile."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from valuebench.catalog.concepts import Concept, any_of
from valuebench.catalog.corpus import Corpus, Entry, Layout
from valuebench.moved.adapters import Current
from valuebench.table import Table, counts, percent
from valuebench.tasks.base import Summary
from valuebench.tasks.labelling.labels import Labelled
from valuebench.tasks.labelling.profile import Accuracy, Counts
from valuebench.tasks.understanding.linking import TOP_K, Link, ValueIndex
from valuebench.tasks.understanding.summaries import ranked_table

_SHOWN_VALUES = 25
_ACCURACY_NOTES = [
    "top-k: the true value or a neighbour is among the first k; strict: itself.",
    "An unreadable reply is wrong, and a failed call is left out. In brackets: 95% intervals.",
]

truth = property(lambda entry: any_of(entry.truths) if entry.truths else None)


def entry(
    current: Current, self: Entry, text: str, truth: Concept | None, original: dict[str, Any]
) -> None:
    current(self, text, [truth] if truth else [], original)


def corpus(
    current: Current,
    self: Corpus,
    path: Path,
    concepts: Sequence[Concept],
    text_column: str | None = None,
    true_column: str | None = None,
) -> None:
    current(self, path, concepts, Layout(text_column, true_column))


class Tally:
    def __init__(self, index: ValueIndex, top_k: int) -> None:
        self._top_k = top_k
        self._counts, self._accuracy = Counts(), Accuracy(index)
        self._names: dict[str, str] = {}

    def add(self, entry: Entry, status: str, links: Sequence[Link]) -> None:
        names = (self._names.setdefault(link.concept.key, link.concept.name) for link in links)
        labelled = Labelled(status, [{"value": name} for name in names])
        self._counts.add(labelled)
        self._accuracy.add(entry, labelled)

    def summary(self) -> Summary:
        accuracy = self._accuracy.summary()
        # The index may rank more values than the tally was asked to count.
        for source in (accuracy, *accuracy["baselines"]) if accuracy else ():
            for part in (source, source["intervals"]):
                for metric in TOP_K:
                    part[metric] = dict(list(part[metric].items())[: self._top_k])
        return {**self._counts.profile(), "accuracy": accuracy, "k": self._top_k}


def profile_tables(summary: Summary) -> list[Table]:
    """Today's tables need intervals and groups, which a released summary lacks."""
    notes = [f"Labelled {summary['scored']:,} of {summary['total']:,} texts."]
    if summary["missing"]:
        notes[0] += f" Missing: {counts(summary['missing'])}."
    if rest := summary["profile"][_SHOWN_VALUES:]:
        notes.append(f"--json gives the other {len(rest):,} values too.")
    rows = [
        [part["value"], percent(part["first"]), percent(part["in_top_k"]), f"{part['texts']:,}"]
        for part in summary["profile"][:_SHOWN_VALUES]
    ]
    columns = ["Value", "Named first", f"In the top {summary['k']}", "Texts"]
    tables = [Table("The corpus's value profile", columns, rows, notes)]
    if accuracy := summary["accuracy"]:
        title = f"Accuracy on {accuracy['counted']:,} texts with a true value"
        tables.append(ranked_table(title, accuracy, _ACCURACY_NOTES))
    return tables
