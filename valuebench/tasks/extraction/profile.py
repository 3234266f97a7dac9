"""A corpus's value profile and accuracy, kept as running counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from valuebench.catalog.concepts import Concept
from valuebench.catalog.corpus import Entry
from valuebench.stats.intervals import share_interval
from valuebench.table import Table, counts, percent
from valuebench.tasks.base import Summary
from valuebench.tasks.understanding.asking import counts_for_the_model
from valuebench.tasks.understanding.linking import TOP_K, Link, ValueIndex
from valuebench.tasks.understanding.summaries import CHANCE, ENCODER, SUBJECT, TFIDF, ranked_table

_SHOWN_VALUES = 25


class Tally:
    def __init__(self, index: ValueIndex, top_k: int) -> None:
        self._index = index
        self._ranks = [str(k) for k in range(1, top_k + 1)]
        self._statuses: Counter[str] = Counter()
        self._first: Counter[str] = Counter()
        self._anywhere: Counter[str] = Counter()
        self._names: dict[str, str] = {}
        self._with_truth = 0
        self._right: dict[tuple[str, str, str], float] = defaultdict(float)

    def add(self, entry: Entry, status: str, links: Sequence[Link]) -> None:
        self._statuses[status] += 1
        names = [self._names.setdefault(link.concept.key, link.concept.name) for link in links]
        self._first.update(names[:1])
        self._anywhere.update(set(names))
        if entry.truth and counts_for_the_model(status):
            self._add_outcomes(entry.text, entry.truth, links)

    def _add_outcomes(self, text: str, truth: Concept, links: Sequence[Link]) -> None:
        self._with_truth += 1
        rankings = {
            SUBJECT: links,
            TFIDF: self._index.nearest_by_words(text),
            ENCODER: self._index.nearest(text),
        }
        for metric, accepted in zip(TOP_K, (truth.accepted_keys, truth.own_keys), strict=True):
            for k, chance in self._index.chance(accepted).items():
                self._right[CHANCE, metric, k] += chance
                for name, ranking in rankings.items():
                    keys = {link.concept.key for link in ranking[: int(k)]}
                    self._right[name, metric, k] += bool(keys & accepted)

    def summary(self) -> Summary:
        """The profile's shares are of the texts that got a value."""
        labelled = self._statuses["ok"]
        order = sorted(self._anywhere, key=lambda v: (-self._first[v], -self._anywhere[v], v))
        accuracy = None
        if self._with_truth:
            rules = [{"name": name, **self._accuracy(name)} for name in (CHANCE, TFIDF, ENCODER)]
            accuracy = {**self._accuracy(SUBJECT), "baselines": rules, "counted": self._with_truth}
        return {
            "profile": [
                {
                    "value": value,
                    "first": self._first[value] / labelled,
                    "in_top_k": self._anywhere[value] / labelled,
                    "texts": self._anywhere[value],
                }
                for value in order
            ],
            "accuracy": accuracy,
            "k": len(self._ranks),
            "scored": labelled,
            "total": self._statuses.total(),
            "missing": {why: n for why, n in self._statuses.most_common() if why != "ok"},
        }

    def _accuracy(self, name: str) -> Summary:
        total = self._with_truth
        found: Summary = {"intervals": {}}
        for metric in TOP_K:
            right = {k: self._right[name, metric, k] for k in self._ranks}
            found[metric] = {k: count / total for k, count in right.items()}
            found["intervals"][metric] = {
                k: None if name == CHANCE else share_interval(int(count), total)
                for k, count in right.items()
            }
        return found


def profile_tables(summary: Summary) -> list[Table]:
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
        notes = [
            "top-k: the true value or a neighbour is among the first k; strict: itself.",
            "An unreadable reply is wrong, and a failed call is left out. "
            "In brackets: 95% intervals.",
        ]
        title = f"Accuracy on {accuracy['counted']:,} texts with a true value"
        tables.append(ranked_table(title, accuracy, notes))
    return tables
