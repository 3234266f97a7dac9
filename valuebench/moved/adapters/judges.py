"""Judges of one's own, which the release asked only for `describe` and `rate`."""

from functools import cached_property
from typing import Any

from valuebench.judges.base import Judge, Verdict, rated_both_ways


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
    both = await rated_both_ways(self.rate, situation, first, second, answer)
    # Such a judge need not give a confidence, and none must not read as 0.
    return both if both.rating is None else Verdict(both.rating)
