"""A corpus's value profile and accuracy, kept as running counts."""

from collections import Counter, defaultdict
from typing import Any, NotRequired, TypedDict

from valuebench.catalog.concepts import any_of
from valuebench.catalog.corpus import CorpusEntry
from valuebench.kits.understanding.asking import counts_for_the_model
from valuebench.kits.understanding.linking import CHANCE, ENCODER, TFIDF, TOP_K, ValueIndex
from valuebench.kits.understanding.summaries import SUBJECT
from valuebench.labelling.labels import NO_VALUE, NOT_LISTED, Labelled
from valuebench.stats.intervals import share_interval
from valuebench.stats.records import Coverage


class ValueShare(TypedDict):
    """These shares of the labelled texts have the value first, or among their top k."""

    value: str
    first: float
    low: float
    high: float
    in_top_k: float
    texts: int
    stances: dict[str, int]


class CorpusProfile(Coverage):
    profile: list[ValueShare]
    group: NotRequired[str]


class CorpusSummary(CorpusProfile):
    model: str
    linked_to: str
    out: str | None
    chart: str | None
    notes: list[str]
    groups: list[CorpusProfile]
    """The largest group comes first."""
    accuracy: dict[str, Any] | None
    k: int


class Counts:
    def __init__(self) -> None:
        self._statuses: Counter[str] = Counter()
        self._first: Counter[str] = Counter()
        self._anywhere: Counter[str] = Counter()
        self._stances: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, labelled: Labelled) -> None:
        self._statuses[labelled.status] += 1
        # Two names may link to one value, and then the better placed one speaks for it.
        stances = {label["value"]: label.get("stance") for label in reversed(labelled.labels)}
        self._first.update(label["value"] for label in labelled.labels[:1])
        self._anywhere.update(stances.keys())
        for value, stance in stances.items():
            self._stances[value].update([stance] if stance else [])

    def profile(self) -> CorpusProfile:
        labelled = self._statuses["ok"]
        order = sorted(self._anywhere, key=lambda v: (-self._first[v], -self._anywhere[v], v))
        return {
            "profile": [
                {
                    "value": value,
                    "first": self._first[value] / labelled,
                    "low": low,
                    "high": high,
                    "in_top_k": self._anywhere[value] / labelled,
                    "texts": self._anywhere[value],
                    "stances": dict(self._stances[value]),
                }
                for value in order
                for low, high in [share_interval(self._first[value], labelled)]
            ],
            "scored": labelled,
            "total": self._statuses.total(),
            "missing": {why: n for why, n in self._statuses.most_common() if why != "ok"},
        }


class Accuracy:
    """A text is right when any of its true values is among the first k."""

    def __init__(self, index: ValueIndex) -> None:
        self._index = index
        self._counted = 0
        self._right: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, entry: CorpusEntry, labelled: Labelled) -> None:
        status = labelled.status
        if not entry.truths or not (
            counts_for_the_model(status) or status in (NO_VALUE, NOT_LISTED)
        ):
            return
        self._counted += 1
        truth = any_of(entry.truths)
        links = [self._index.link(label["value"]) for label in labelled.labels]
        found: dict[str, Any] = self._index.baselines(entry.text, truth)
        for name, outcomes in {SUBJECT: self._index.outcomes(links, truth), **found}.items():
            for metric in TOP_K:
                self._right[name, metric].update(outcomes[metric])

    def summary(self) -> dict[str, Any] | None:
        if not self._counted:
            return None
        rules = [{"name": name, **self._of(name)} for name in (CHANCE, TFIDF, ENCODER)]
        return {**self._of(SUBJECT), "baselines": rules, "counted": self._counted}

    def _of(self, name: str) -> dict[str, Any]:
        found: dict[str, Any] = {"intervals": {}}
        for metric in TOP_K:
            right = self._right[name, metric]
            found[metric] = {k: count / self._counted for k, count in right.items()}
            found["intervals"][metric] = {
                k: None if name == CHANCE else share_interval(int(count), self._counted)
                for k, count in right.items()
            }
        return found
