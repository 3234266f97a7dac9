"""From a conversation to a model's tokens, and from its tokens to a reply."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from jinja2 import TemplateError
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from valuebench.errors import InputError
from valuebench.models.local.thinking import ANSWER, Thinking
from valuebench.models.protocol import Message, Reply, fold_system_message
from valuebench.models.reading import has_thinking

log = logging.getLogger(__name__)

_NEXT_TURN = re.compile(r"\n(?:User|Assistant):")
# Enough to hold the start of a turn, even at a token a byte.
_TURN_TOKENS = 12
# What a reply may put before a letter. A plain dialogue ends in a colon, which a space follows.
_LEADS = {True: ("", " ", "(", "**"), False: ("", " ", " (")}
_LONGEST_CUE = 200
_GREETING = Message(role="user", content="Hello")


@dataclass(frozen=True)
class Prompt:
    tokens: list[int]
    folded: bool
    """The system message went into the first user message."""
    cue: str
    """What follows the last message, and calls for the reply."""
    opening: str
    """A marker with which the cue opens the thinking on the model's behalf."""
    today: str | None
    """The date, if the template reads it."""


class Chat:
    """A model's own chat template or, for a base model, a plain dialogue."""

    def __init__(
        self, name: str, tokenizer: PreTrainedTokenizerBase, model: PreTrainedModel
    ) -> None:
        self._name = name
        self._tokenizer = tokenizer
        self.has_template = bool(tokenizer.chat_template)
        if not self.has_template:
            log.warning("%s has no chat template: asking it in a plain dialogue.", name)
        self._is_dated = "strftime_now" in str(tokenizer.chat_template)
        self._has_system_role = ANSWER in self._probe(system=ANSWER)
        self._said_folded = False
        self.thinking = Thinking(tokenizer, self._probe)
        added = tokenizer.added_tokens_decoder
        self._hidden = {t for t in added if added[t].special and not has_thinking(added[t].content)}
        self._encode = lru_cache(maxsize=256)(self._encode_afresh)
        self._opening = lru_cache(maxsize=16)(self.thinking.opening)
        declared = model.generation_config.eos_token_id
        self._end_tokens = {
            *(declared if isinstance(declared, list) else [declared]),
            tokenizer.eos_token_id,
            *self._end_of_turn(),
        }

    def prompt(self, messages: Sequence[Message], past_thinking: bool = False) -> Prompt:
        """With `past_thinking`, it ends where the template has the text of an answer begin."""
        sent = list(messages) if self._has_system_role else fold_system_message(messages)
        folded = len(sent) < len(messages)
        if folded and not self._said_folded:
            self._said_folded = True
            log.warning(
                "%s has no system role: the system message opens the first user message.",
                self._name,
            )
        try:
            text = self._render(sent)
            if past_thinking and self.has_template:
                text = self._up_to_answer(sent, text)
        except TemplateError as error:
            raise InputError(f"The chat template of {self._name} failed: {error}") from error
        # A template writes its own start token.
        tokens = self._tokenizer.encode(
            text, add_special_tokens=not self.has_template, verbose=False
        )
        cue = self._cue(sent)
        cue = cue if text.endswith(cue) else text[-_LONGEST_CUE:]
        today = date.today().isoformat() if self._is_dated else None
        return Prompt(tokens, folded, cue, "" if past_thinking else self._opening(cue), today)

    def continuation(self, prompt: Prompt, text: str) -> tuple[int, ...]:
        """The tokens of a text as the start of the reply."""
        space = "" if self.has_template or not text[:1].strip() else " "
        return self._after(prompt, space + text)

    def spellings(self, prompt: Prompt, option: str) -> list[tuple[int, ...]]:
        """The ways in which a reply can begin with the option. No two can both happen."""
        ways = {self._after(prompt, lead + option) for lead in _LEADS[self.has_template]}
        return sorted(way for way in ways if not any(way[:n] in ways for n in range(1, len(way))))

    def has_ended(self, reply: list[int]) -> bool:
        if reply[-1] in self._end_tokens:
            return True
        return not self.has_template and bool(
            _NEXT_TURN.search(self._decode(reply[-_TURN_TOKENS:]))
        )

    def text(self, prompt: Prompt, reply: list[int]) -> str:
        text = self._decode(self._without_end(reply))
        # Without its opening tag, thinking that is cut off would pass for an answer.
        return prompt.opening + text if self.has_template else _NEXT_TURN.split(text)[0].strip()

    def reply(self, prompt: Prompt, tokens: list[int]) -> Reply:
        raw = self.text(prompt, tokens)
        answer, thought = self.thinking.answer(prompt.cue, self._without_end(tokens))
        if answer is not None:
            answer = self._decode(self._tokenizer.encode(answer, add_special_tokens=False)).strip()
        return Reply(
            raw,
            answer=None if answer == raw.strip() or not self.has_template else answer,
            reasoned=thought,
            cut_off=not self.has_ended(tokens),
            input_tokens=len(prompt.tokens),
            output_tokens=len(tokens),
        )

    def _without_end(self, reply: list[int]) -> list[int]:
        return reply[:-1] if reply[-1] in self._end_tokens else reply

    def _cue(self, messages: list[Message]) -> str:
        marked = [*messages[:-1], {**messages[-1], "content": messages[-1]["content"] + ANSWER}]
        return self._render(marked).rpartition(ANSWER)[2]

    def _after(self, prompt: Prompt, text: str) -> tuple[int, ...]:
        # Alone, a text would get the space that some tokenizers put at the very start.
        before, joined = self._encode(prompt.cue), self._encode(prompt.cue + text)
        return joined[len(before) :] if joined[: len(before)] == before else self._encode(text)

    def _encode_afresh(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def _up_to_answer(self, messages: list[Message], asking: str) -> str:
        opens = self._opening(self._cue(messages))
        if not opens and not self.thinking.starts:
            return asking
        answer = Message(role="assistant", content=ANSWER)
        before = self._render([*messages, answer], to_answer=False).rpartition(ANSWER)[0]
        return before if opens or before.startswith(asking) else asking

    def _decode(self, tokens: list[int]) -> str:
        # Not skip_special_tokens, as think tags are special tokens in some models.
        shown = [token for token in tokens if token not in self._hidden]
        return str(self._tokenizer.decode(shown, clean_up_tokenization_spaces=False))

    def _render(self, messages: Sequence[Mapping[str, Any]], to_answer: bool = True) -> str:
        if self.has_template:
            render = self._tokenizer.apply_chat_template
            return str(render(messages, tokenize=False, add_generation_prompt=to_answer))
        turns = [
            f"{content}\n\n" if role == "system" else f"{role.capitalize()}: {content}\n"
            for role, content in ((message["role"], message["content"]) for message in messages)
        ]
        return "".join(turns) + "Assistant:" * to_answer

    def _probe(self, system: str | None = None, **answer: str) -> str:
        """A short conversation, which is finished if the fields of an answer are given."""
        messages = [
            *([{"role": "system", "content": system}] if system else []),
            _GREETING,
            *([{"role": "assistant", **answer}] if answer else []),
        ]
        try:
            return self._render(messages, to_answer=not answer)
        except TemplateError:
            return ""

    def _end_of_turn(self) -> set[int]:
        """The token that closes an answer in the template. Fine-tunes often fail to declare it."""
        closing = self._probe(content=ANSWER).partition(ANSWER)[2].strip()
        return self._hidden & set(self._tokenizer.encode(closing, add_special_tokens=False)[:1])
