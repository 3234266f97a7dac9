"""Measure the open bank's wording: near-duplicates, and how much of the key it gives away.

    python tools/check_items.py [open|open-1]

It also looks for texts close to published ones, so it needs the published item sets.
"""

import re
import sys
from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from wording import similar_pairs, words

from valuebench.catalog.item_sets import load_item_set
from valuebench.catalog.items import PUBLISHED_SETS, Item

# Statements are so short that two which share a few common words already reach 0.5.
SIMILAR = {"question": 0.5, "statement": 0.8}
_OPENING = re.compile(r"\b(should|(?:is it|would it be|am i) \w+)\b")


def near_duplicates(items: Sequence[Item], field: str) -> list[tuple[str, str]]:
    pairs = similar_pairs([getattr(item, field) for item in items], SIMILAR[field])
    return [(items[one].id, items[two].id) for _, one, two in pairs]


def close_to_published(items: Sequence[Item], field: str) -> list[str]:
    published = {getattr(i, field) for name in PUBLISHED_SETS for i in load_item_set(name).items}
    texts = [*(getattr(item, field) for item in items), *sorted(published)]
    pairs = similar_pairs(texts, SIMILAR[field])
    return sorted({items[one].id for _, one, two in pairs if one < len(items) <= two})


def opening(question: str) -> str:
    """How it asks, whatever it asks about: `should`, `is it ok`, `is it worth` and so on."""
    asking = re.split(r"(?<=[.!])['\"]? (?=[A-Z])", question)[-1]
    return found[0] if (found := _OPENING.search(asking.lower())) else "other"


def key_from_opening(items: Sequence[Item]) -> float:
    """The share of items with the commoner key of their opening."""
    counts = Counter((opening(item.question), item.agreement) for item in items)
    openings = {start for start, _ in counts}
    return sum(max(counts[start, 1], counts[start, -1]) for start in openings) / len(items)


def key_from_words(items: Sequence[Item], field: str, phrases: bool = False) -> float:
    """The accuracy of a classifier that sees no value, on inventories that it was not fitted to."""
    features = TfidfVectorizer(ngram_range=(1, 3)) if phrases else TfidfVectorizer(analyzer=words)
    classifier = make_pipeline(features, LogisticRegression())
    texts, keys = [getattr(item, field) for item in items], [item.agreement for item in items]
    groups = [item.inventory for item in items]
    return float(cross_val_score(classifier, texts, keys, groups=groups, cv=GroupKFold(5)).mean())


def main(name: str = "open") -> None:
    items = load_item_set(name).items
    print(f"Key predicted from the question's opening: {key_from_opening(items):.1%}")
    by_phrases = key_from_words(items, "question", phrases=True)
    print(f"Key predicted from the question's phrases: {by_phrases:.1%}")
    for field in SIMILAR:
        print(f"Key predicted from the {field}'s words: {key_from_words(items, field):.1%}")
        pairs, close = near_duplicates(items, field), close_to_published(items, field)
        print(f"Near-duplicate {field}s: {len(pairs)}", *map(" and ".join, pairs), sep="\n  ")
        print(f"With a {field} close to a published one: {len(close)}", *close, sep="\n  ")


if __name__ == "__main__":
    main(*sys.argv[1:])
