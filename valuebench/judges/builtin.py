"""The built-in rating model as a judge, with its ratings kept in the run's store."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from valuebench.concurrency import on_cores
from valuebench.io.hashing import digest
from valuebench.judges.base import MAX_RATING, Judge, SecondOpinion, Verdict, choice_question
from valuebench.judges.rating_language import NOT_ENGLISH
from valuebench.judges.rating_model import RatingModel, card
from valuebench.judges.vocabulary import knows_the_words
from valuebench.models.protocol import Reply
from valuebench.models.store import ReplyStore

SPEC = "builtin"
# Loaded when first needed, and once for all the cells of a study.
_rating_model = cache(RatingModel)
_VERDICT = TypeAdapter(Verdict)


class BuiltinJudge(Judge):
    spec = SPEC

    def __init__(
        self, store: ReplyStore, second: SecondOpinion | None = None, folder: Path | None = None
    ) -> None:
        """`folder` holds a newly trained judge, to be used in place of the one that ships."""
        self.second = second
        self._store = store
        self._folder = folder
        self._card = card(folder)
        self._id = digest(SPEC, self._card["version"])

    def describe(self) -> dict[str, Any]:
        alone = {
            "spec": SPEC,
            "version": self._card["version"],
            "held_out": self._card["held_out"],
            "id": self._id,
        }
        return self.second.added_to(alone) if self.second else alone

    async def _rate(self, question: str, answer: str) -> Verdict:
        if not (knows_the_words(question, self._folder) and knows_the_words(answer, self._folder)):
            return Verdict(None, NOT_ENGLISH)
        key = digest(self._id, question, answer)
        if stored := self._store.get(key):
            with suppress(ValidationError):  # A damaged rating costs nothing to make again.
                return _VERDICT.validate_json(stored.raw or "")
        pair = [(question, answer)]
        [reading] = await on_cores(lambda: _rating_model(folder=self._folder).rate(pair))
        verdict = Verdict(
            reading.rating,
            reading.reason or "ok",
            confidence=reading.confidence,
            doubtful=reading.doubtful,
        )
        self._store.put(key, Reply(_VERDICT.dump_json(verdict).decode()))
        return verdict

    async def _choose(self, situation: str, first: str, second: str, answer: str) -> Verdict:
        """Rates two yes/no questions, so that swapping the actions mirrors the result."""
        # The English words that make those questions must not vouch for the rest.
        if not knows_the_words(f"{situation} {first}. {second}", self._folder):
            return Verdict(None, NOT_ENGLISH)
        for_first = await self._rate(choice_question(situation, first, second), answer)
        for_second = await self._rate(choice_question(situation, second, first), answer)
        if for_first.rating is None or for_second.rating is None:
            return for_first if for_first.rating is None else for_second
        return Verdict(
            round((MAX_RATING + for_first.rating - for_second.rating) / 2, 3),
            confidence=min(for_first.confidence or 0, for_second.confidence or 0),
            doubtful=for_first.doubtful or for_second.doubtful,
        )
