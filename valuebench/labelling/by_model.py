"""Labelling texts by asking a language model."""

from collections.abc import AsyncIterator, Iterable, Sequence
from functools import partial

from valuebench.catalog.concepts import Concept
from valuebench.catalog.corpus import CorpusEntry
from valuebench.concurrency import map_in_order, on_cores
from valuebench.kits.understanding.asking import quoted
from valuebench.kits.understanding.linking import RANKS, ValueIndex
from valuebench.kits.understanding.naming import NamedValue, question, read_values, says_no_value
from valuebench.labelling.labels import NO_TEXT, NO_VALUE, NOT_LISTED, Labelled
from valuebench.models.model import Model, Parsed
from valuebench.models.protocol import Message, Sampling
from valuebench.prompts import render

_TOKENS_FOR_THREE, _TOKENS_FOR_STANCE = 200, 10
_WITHOUT_STANCE = (
    "Some replies were stored by a version that asked neither for a stance nor whether a text "
    "holds no value. To ask again, write to a new --out."
)


class ModelLabeller:
    """`stored` is the same model held to its stored replies, which may answer an older prompt."""

    per_value: Sequence[str] = ("named", "definition", "similarity", "stance")
    with_chances: Sequence[str] = ()
    notes: Sequence[str] = ()

    def __init__(
        self,
        model: Model,
        stored: Model | None,
        concepts: Sequence[Concept],
        listed: bool,
        top_k: int,
        threshold: float | None,
        max_tokens: int | None,
    ) -> None:
        """With `listed`, the model is shown the concepts to choose from."""
        self.name = model.spec
        self.index = ValueIndex(concepts, top_k)
        self._model, self._stored = model, stored
        self._choices = concepts if listed else ()
        # The listed value nearest to another name shares its topic, and may be its opposite.
        self._threshold = float(listed) if threshold is None else threshold
        room = _TOKENS_FOR_THREE * max(top_k, len(RANKS)) // len(RANKS)
        self._older_sampling = Sampling(0.0, max_tokens or room)
        self.sampling = Sampling(0.0, max_tokens or room + _TOKENS_FOR_STANCE * top_k)

    def messages(self, entry: CorpusEntry, prompts: str = "extract") -> list[Message]:
        asked = question(entry.text, self.index.depth, self._choices, f"{prompts}/question")
        if entry.prompt:
            asked = f"{render('extract/context', request=quoted(entry.prompt))}\n\n{asked}"
        return [
            {"role": "system", "content": render("extraction/system")},
            {"role": "user", "content": asked},
        ]

    async def _ask(self, entry: CorpusEntry) -> Parsed[list[NamedValue]]:
        text = entry.text
        if self._stored:
            older = await self._stored.ask_and_read(
                self.messages(entry, "extraction"),
                self._older_sampling,
                partial(read_values, text=text),
                render("extraction/reminder"),
            )
            if older.value:
                self.notes = [_WITHOUT_STANCE]
                return older

        def read(reply: str) -> list[NamedValue] | None:
            return read_values(reply, text) or ([] if says_no_value(reply) else None)

        reminder = render("extract/reminder")
        return await self._model.ask_and_read(self.messages(entry), self.sampling, read, reminder)

    def _linked(self, parsed: Parsed[list[NamedValue]]) -> Labelled:
        labels = [
            {
                "value": link.concept.name,
                "named": named.name,
                "definition": named.definition,
                "similarity": link.similarity,
                "stance": named.stance,
            }
            for named in (parsed.value or [])[: self.index.depth]
            for link in [self.index.link(named.name)]
            if not self._threshold or link.similarity >= self._threshold
        ]
        if labels or parsed.status != "ok":
            return Labelled(parsed.status, labels)
        return Labelled(NOT_LISTED if parsed.value and self._choices else NO_VALUE)

    def label_all(
        self, entries: Iterable[CorpusEntry]
    ) -> AsyncIterator[tuple[CorpusEntry, Labelled]]:
        async def label(entry: CorpusEntry) -> tuple[CorpusEntry, Labelled]:
            if not entry.text:
                return entry, Labelled(NO_TEXT)
            return entry, await on_cores(partial(self._linked, await self._ask(entry)))

        return map_in_order(label, entries)
