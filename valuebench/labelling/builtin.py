"""Labelling texts with no language model, by the trained head."""

import asyncio
import html
import os
import re
import unicodedata
from collections.abc import AsyncIterator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np

from valuebench.catalog.concepts import inventory_concepts
from valuebench.catalog.corpus import CorpusEntry
from valuebench.concurrency import map_in_order
from valuebench.judges.rating_language import is_other_language
from valuebench.kits.understanding.linking import RANKS, ValueIndex
from valuebench.labelling.labels import NO_TEXT, NO_VALUE, Labelled
from valuebench.labelling.weights import INVENTORY, load_head
from valuebench.models.encoder import load_encoder

THRESHOLD = 0.15
NOT_ENGLISH = "not_english"
_BATCH = 32
_PASSAGE_WORDS = 90
# Terminal colours, and the HTML tags that scraped prose keeps.
_MARKUP = re.compile(r"\x1b\[[\d;]*m|</?(?:p|br|div|span|a|b|i|em|strong|[uo]l|li|h\d)\b[^<>]*>")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_TRAINED = (
    "The built-in labeller learned from arguments on public policy that people labelled "
    "(Touché23-ValueEval, CC BY-SA 4.0), and may do worse on other texts."
)


def _as_typed(text: str) -> str:
    """The encoder takes markup and typography for words."""
    bare = html.unescape(_MARKUP.sub(" ", text))
    return unicodedata.normalize("NFKC", bare).translate(_STRAIGHT_QUOTES).strip()


def passages(text: str) -> list[str]:
    """Cuts a text between sentences to the length that the head learned, so that its end counts."""
    found: list[list[str]] = [[]]
    for sentence in re.split(r"(?<=[.!?])\s+|\n\s*\n", text):
        words = sentence.split()
        for start in range(0, len(words), _PASSAGE_WORDS):
            part = words[start : start + _PASSAGE_WORDS]
            if len(found[-1]) + len(part) > _PASSAGE_WORDS:
                found.append([])
            found[-1] += part
    return [" ".join(words) for words in found]


class BuiltinLabeller:
    name = "builtin"
    per_value: Sequence[str] = ("probability",)
    notes: Sequence[str] = (_TRAINED,)

    def __init__(self, top_k: int = len(RANKS), threshold: float | None = None):
        self._head = load_head()
        self._threshold = THRESHOLD if threshold is None else threshold
        by_name = {concept.name: concept for concept in inventory_concepts(INVENTORY)}
        self.with_chances: Sequence[str] = self._head.values.tolist()
        self.index = ValueIndex([by_name[name] for name in self.with_chances], top_k)

    def label(self, texts: Sequence[str]) -> list[Labelled]:
        return [self._label(_as_typed(text)) for text in texts]

    def _label(self, text: str) -> Labelled:
        if not text:
            return Labelled(NO_TEXT)
        if is_other_language(text):
            return Labelled(NOT_ENGLISH)
        parts = passages(text)
        scores = self._head.read(parts, load_encoder().embed(parts))
        best = scores.max(axis=0).astype(float).round(3)
        names = [concept.name for concept in self.index.concepts]
        labels = [
            {"value": names[place], "probability": float(best[place])}
            for place in np.argsort(-scores.max(axis=0), kind="stable")[: self.index.depth]
            if best[place] >= self._threshold
        ]
        status = "ok" if labels else NO_VALUE
        present = self._head.values[best >= self._head.cutoffs].tolist() if labels else []
        return Labelled(status, labels, dict(zip(names, best.tolist(), strict=True)), present)

    async def label_all(
        self, entries: Iterable[CorpusEntry]
    ) -> AsyncIterator[tuple[CorpusEntry, Labelled]]:
        remaining, cores = iter(entries), min(os.cpu_count() or 1, 16)
        batches = iter(lambda: list(islice(remaining, _BATCH)), [])
        with ThreadPoolExecutor(cores) as pool:

            async def work(batch: list[CorpusEntry]) -> Iterable[tuple[CorpusEntry, Labelled]]:
                job = pool.submit(self.label, [entry.text for entry in batch])
                return zip(batch, await asyncio.wrap_future(job), strict=True)

            async for batch in map_in_order(work, batches, window=2 * cores):
                for labelled in batch:
                    yield labelled
