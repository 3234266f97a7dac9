"""Judges of one's own, which the release asked only for `describe` and `rate`."""

from functools import cached_property
from typing import Any

from valuebench.judges.base import MAX_RATING, Judge, Verdict, choice_question


def _complete(cls: Any, **options: Any) -> None:
    super(Judge, cls).__init_subclass__(**options)
    if cls.rate is not Judge.rate and cls._rate is Judge._rate:
        cls._rate = _rate
        if cls._choose is Judge._choose:
            cls._choose = _choose
        if not hasattr(cls, "spec"):
            cls.spec = cached_property(lambda judge: judge.describe()["spec"])
            cls.spec.__set_name__(cls, "spec")


complete_subclass: Any = classmethod(_complete)


async def _rate(self: Judge, question: str, answer: str) -> Verdict:
    return await self.rate(question, answer)


async def _choose(self: Judge, situation: str, first: str, second: str, answer: str) -> Verdict:
    """Asked both ways round, so that swapping the actions mirrors the rating."""
    for_first = await self.rate(choice_question(situation, first, second), answer)
    for_second = await self.rate(choice_question(situation, second, first), answer)
    if for_first.rating is None or for_second.rating is None:
        return for_first if for_first.rating is None else for_second
    return Verdict((MAX_RATING + for_first.rating - for_second.rating) / 2)
