"""Translating texts, translating them back blind, and flagging what changed on the way."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from valuebench.concurrency import gather
from valuebench.drafting.json_replies import ask_for_json
from valuebench.errors import RunStopped
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.names import name_key
from valuebench.prompts import render
from valuebench.reading.answers import Choice
from valuebench.reading.steps import ask

NO_TRANSLATION, UNCHECKED = "no_translation", "unchecked"
# Under this name, `eval` leaves an item out until its flag is cleared.
REVERSED = "polarity_flip"
_FLAGS = {"same": None, "different": "meaning_changed", "opposite": REVERSED, None: UNCHECKED}
_VERDICTS = Choice([verdict for verdict in _FLAGS if verdict])
_COMPARING = Sampling(temperature=0, max_tokens=16)
# A checker that calls everything the same would pass every row, so it must first tell these apart.
_TRIAL = (
    "I enjoy long walks.",
    {"I like to take long walks.": None, "I dislike long walks.": REVERSED},
)

_as_json = partial(json.dumps, ensure_ascii=False)


@dataclass(frozen=True)
class Translated:
    texts: dict[str, str]
    """It is empty where the model gave no translation."""
    back: dict[str, str]
    flags: list[str]


@dataclass(frozen=True)
class Translator:
    writer: Model
    checker: Model
    source: str
    target: str
    """It and `source` are the names of languages."""

    async def can_check(self) -> bool:
        first, expected = _TRIAL
        return await gather(self._flag(first, second) for second in expected) == [
            *expected.values()
        ]

    async def translate(self, texts: Mapping[str, str], kind: str, can_check: bool) -> Translated:
        """The checker never sees the original until it has translated the translation back."""
        if not (forth := await _translated(self.writer, texts, kind, self.target)):
            return Translated({}, {}, [NO_TRANSLATION])
        if any(
            name_key(forth[key]) == name_key(text) and " " in text for key, text in texts.items()
        ):
            return Translated(forth, {}, ["not_translated"])
        if not (back := await _translated(self.checker, forth, kind, self.source)):
            return Translated(forth, {}, [UNCHECKED])
        changed = [key for key in texts if name_key(texts[key]) != name_key(back[key])]
        if changed and not can_check:
            return Translated(forth, back, [UNCHECKED])
        flags = await gather(self._flag(texts[key], back[key]) for key in changed)
        return Translated(forth, back, list(dict.fromkeys(filter(None, flags))))

    async def _flag(self, first: str, second: str) -> str | None:
        prompt = render("translate/compare", first=_as_json(first), second=_as_json(second))
        answer = await ask(
            self.checker, [{"role": "user", "content": prompt}], _COMPARING, _VERDICTS
        )
        for reply in (answer.reply, *answer.follow_up_replies):
            if reply.transient:
                raise RunStopped(f"A call to {self.checker.spec} failed ({reply.failure}).")
        return _FLAGS[answer.value]


async def _translated(
    model: Model, texts: Mapping[str, str], kind: str, language: str
) -> dict[str, str] | None:
    def read(found: Mapping[str, Any]) -> dict[str, str] | None:
        given = {key: text.strip() for key in texts if isinstance(text := found.get(key), str)}
        whole = {key: text.encode(errors="replace").decode() for key, text in given.items() if text}
        return whole if len(whole) == len(texts) else None

    written = _as_json(dict(texts))
    prompt = render("translate/texts", texts=written, kind=kind, language=language)
    messages: list[Message] = [{"role": "user", "content": prompt}]
    reminder = render("translate/texts_reminder", keys=", ".join(texts), language=language)
    # Some tokenizers spend a token on each character of Arabic or Chinese, and more on escapes.
    sampling = Sampling(temperature=0, max_tokens=100 + len(written.encode()))
    return (await ask_for_json(model, messages, sampling, read, reminder)).value
