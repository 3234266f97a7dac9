"""Finding the values nearest to a name or a text, and scoring such a ranking."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from valuebench.catalog.concepts import Concept, concepts_of, published_concepts
from valuebench.catalog.items import Item
from valuebench.models.encoder import Vectors, load_encoder
from valuebench.names import name_key

RANKS = ("1", "2", "3")
TOP_K = ("top_k", "top_k_strict")
CHANCE, TFIDF, ENCODER = "chance", "TF-IDF", "sentence encoder"
ByRank = Mapping[str, float | None]


class TopK(TypedDict, total=False):
    """The first k may hold the true value or a neighbour. Only the value itself is strict."""

    top_k: ByRank
    top_k_strict: ByRank


@dataclass(frozen=True)
class Link:
    concept: Concept
    similarity: float


def tfidf_over(texts: Sequence[str]) -> Callable[[Sequence[str]], Any]:
    """Learns these texts' words and weights, and then turns any texts into rows of length 1."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit(texts)
    return lambda queries: vectorizer.transform(queries)


class ValueIndex:
    """Values of one name take one place in a ranking: that of the nearest of them."""

    def __init__(self, concepts: Sequence[Concept], depth: int = len(RANKS)) -> None:
        self.concepts = concepts
        self.keys = frozenset(concept.key for concept in concepts)
        self.depth = depth
        self.inventories: dict[str, dict[str, None]] = {}
        """For each name's key, this lists the inventories that have a value of that name."""
        for concept in concepts:
            self.inventories.setdefault(concept.key, {})[concept.inventory] = None
        backwards = concepts[::-1]
        self._by_name = {key: concept for concept in backwards for key in concept.own_keys}
        self._by_name |= {concept.key: concept for concept in backwards}

    @cached_property
    def described(self) -> Vectors:
        return load_encoder().embed(concept.described for concept in self.concepts)

    @cached_property
    def named(self) -> Vectors:
        both = self.described + load_encoder().embed(concept.name for concept in self.concepts)
        return np.asarray(both / np.linalg.norm(both, axis=1, keepdims=True))

    @cached_property
    def _tfidf(self) -> tuple[Callable[[Sequence[str]], Any], Any]:
        texts = [concept.described for concept in self.concepts]
        transform = tfidf_over(texts)
        return transform, transform(texts)

    def link(self, name: str) -> Link:
        """Finds the value of this name, or else the nearest.

        The model's own definition plays no part: by copying the text there, a model that
        understood nothing would score what the encoder scores.
        """
        if concept := self._by_name.get(name_key(name)):
            return Link(concept, 1.0)
        return self._best(self.named @ load_encoder().embed([name])[0])[0]

    def nearest(self, text: str) -> list[Link]:
        return self._best(self.described @ load_encoder().embed([text])[0])

    def nearest_by_words(self, text: str) -> list[Link]:
        """Ranks by TF-IDF. A value that shares no word with the text is not ranked."""
        transform, rows = self._tfidf
        similarities = (rows @ transform([text]).T).toarray().ravel()
        return [link for link in self._best(similarities) if link.similarity > 0]

    def _best(self, similarities: NDArray[Any]) -> list[Link]:
        best: dict[str, Link] = {}
        for position in np.argsort(-similarities, kind="stable"):
            concept = self.concepts[position]
            best.setdefault(concept.key, Link(concept, round(float(similarities[position]), 3)))
            if len(best) == self.depth:
                break
        return list(best.values())

    def outcomes(self, links: Sequence[Link], truth: Concept) -> TopK:
        keys = [link.concept.key for link in links]
        return self._at_each_rank(truth, lambda right, k: not right.isdisjoint(keys[:k]))

    def chance(self, truth: Concept) -> TopK:
        """Calculates how often k different names, drawn blindly, hold a right one."""

        def blindly(right: frozenset[str], k: int) -> float:
            drawn = min(k, len(self.keys))
            return 1 - comb(len(self.keys - right), drawn) / comb(len(self.keys), drawn)

        return self._at_each_rank(truth, blindly)

    def baselines(self, text: str, truth: Concept) -> dict[str, TopK]:
        """Says how each simple rule does at finding the value behind a text."""
        return {
            CHANCE: self.chance(truth),
            TFIDF: self.outcomes(self.nearest_by_words(text), truth),
            ENCODER: self.outcomes(self.nearest(text), truth),
        }

    def _at_each_rank(self, truth: Concept, score: Callable[[frozenset[str], int], float]) -> TopK:
        ranks = range(1, self.depth + 1)
        return {
            "top_k": {str(k): score(truth.accepted_keys, k) for k in ranks},
            "top_k_strict": {str(k): score(truth.own_keys, k) for k in ranks},
        }


_index = lru_cache(maxsize=4)(ValueIndex)


def catalog_index(items: Sequence[Item] = ()) -> ValueIndex:
    """It holds the whole catalog and a user's values, so that --inventory makes no text easier."""
    own = {concept.id: concept for concept in concepts_of(items).values()}
    return _index(tuple({**published_concepts(), **own}.values()))


def unmeasured() -> TopK:
    return {"top_k": dict.fromkeys(RANKS), "top_k_strict": dict.fromkeys(RANKS)}
