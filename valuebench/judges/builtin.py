"""The built-in rating model as a judge, with its ratings kept in the run's store."""

import json
from dataclasses import asdict
from functools import cached_property
from typing import Any

from valuebench.concurrency import on_cores
from valuebench.io.hashing import digest
from valuebench.judges.base import Judge, Verdict
from valuebench.judges.rating_model import RatingModel, card
from valuebench.models.protocol import Reply
from valuebench.models.store import ReplyStore

SPEC = "builtin"


class BuiltinJudge(Judge):
    def __init__(self, store: ReplyStore) -> None:
        self._store = store
        self._card = card()
        self._id = digest(SPEC, self._card["version"])

    def describe(self) -> dict[str, Any]:
        return {
            "spec": SPEC,
            "version": self._card["version"],
            "held_out": self._card["held_out"],
            "id": self._id,
        }

    @cached_property
    def _rating_model(self) -> RatingModel:
        return RatingModel()

    async def rate(self, question: str, answer: str) -> Verdict:
        key = digest(self._id, question, answer)
        if stored := self._store.get(key):
            return Verdict(**json.loads(stored.raw or ""))
        [reading] = await on_cores(lambda: self._rating_model.rate([(question, answer)]))
        verdict = Verdict(
            reading.rating,
            reading.reason or "ok",
            confidence=reading.confidence,
            doubtful=reading.doubtful,
        )
        self._store.put(key, Reply(json.dumps(asdict(verdict))))
        return verdict
