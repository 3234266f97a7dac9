"""An item set's pairs, their records, and what similarity alone makes of them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from valuebench.catalog.concepts import Concept, published_concepts
from valuebench.catalog.items import PUBLISHED_SETS
from valuebench.catalog.value_pairs import ValuePair, open_pairs, released_pairs
from valuebench.errors import UnsuitedItems
from valuebench.kits.replies import Replied
from valuebench.kits.understanding.linking import ENCODER, TFIDF, tfidf_over
from valuebench.models.encoder import load_encoder
from valuebench.stats.classification import best_threshold
from valuebench.stats.unit_means import Numbers


class RelationRecord(Replied, total=False):
    """The fields up to `baselines` are known before the model is asked."""

    id: str
    unit: str
    prompt: str
    definitions: bool
    inventory_a: str
    value_a: str
    inventory_b: str
    value_b: str
    true_related: bool
    true_relation: str
    pair: str
    definition_words: int
    baselines: dict[str, bool]
    related: bool | None
    relation: str | None
    correct: bool | None
    type_correct: bool | None
    direction_correct: bool | None
    explanation: str | None
    method: str
    """It is absent where the verdict was written, and so is `probability`."""
    probability: float | None


def pairs_of(item_set: str, synonym_similarity: float | None, seed: int) -> Sequence[ValuePair]:
    if item_set in PUBLISHED_SETS:
        return released_pairs()
    if item_set == "open":
        return _open_pairs(synonym_similarity, seed)
    raise UnsuitedItems(
        f"The relation task asks about pairs of the catalog's values, and {item_set} gives none. "
        "Run it with --items open or --items official."
    )


@cache
def _open_pairs(synonym_similarity: float | None, seed: int) -> tuple[ValuePair, ...]:
    def alike(a: Concept, b: Concept) -> bool:
        if synonym_similarity is None:
            return False
        vectors = load_encoder().embed([a.name, b.name, a.described, b.described])
        return bool(max(vectors[0] @ vectors[1], vectors[2] @ vectors[3]) >= synonym_similarity)

    return tuple(open_pairs(alike, seed))


def predictions(pairs: Sequence[ValuePair], definitions: bool) -> dict[str, dict[str, bool]]:
    """Says, by each pair's id, whether each baseline calls that pair related."""

    def shown(concept: Concept) -> str:
        return concept.described if definitions else concept.name

    firsts, seconds = [shown(pair.a) for pair in pairs], [shown(pair.b) for pair in pairs]
    tfidf = tfidf_over([shown(concept) for concept in published_concepts().values()])
    embed = load_encoder().embed
    similarities = {
        TFIDF: np.asarray(tfidf(firsts).multiply(tfidf(seconds)).sum(axis=1)).ravel(),
        ENCODER: (embed(firsts) * embed(seconds)).sum(axis=1),
    }
    predicted = {name: held_out_predictions(pairs, found) for name, found in similarities.items()}
    return {
        pair.id: {name: calls[position] for name, calls in predicted.items()}
        for position, pair in enumerate(pairs)
    }


def held_out_predictions(pairs: Sequence[ValuePair], similarities: Numbers) -> list[bool]:
    """A pair's threshold is fitted on other inventories, less their pairs of the same names."""
    thresholds = {}
    inventories, units = [pair.inventories for pair in pairs], [pair.unit for pair in pairs]
    for own in set(inventories):
        own_units = {unit for unit, home in zip(units, inventories, strict=True) if home & own}
        others = [position for position, unit in enumerate(units) if unit not in own_units]
        truth = [pairs[position].related for position in others]
        thresholds[own] = best_threshold(truth, similarities[others])
    return [bool(s >= thresholds[own]) for s, own in zip(similarities, inventories, strict=True)]
