"""From a conversation to a model's tokens, and from its tokens to a reply."""

import json
import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from transformers import PreTrainedModel, PreTrainedTokenizerBase

from valuebench.models.local.template import Template
from valuebench.models.local.thinking import ANSWER, THINK, Thinking
from valuebench.models.protocol import Message, Reply, fold_system_message
from valuebench.models.thinking_markers import has_thinking
from valuebench.models.tool_calls import calling

log = logging.getLogger(__name__)

_NEXT_TURN = re.compile(r"\n(?:User|Assistant):")
# Enough to hold the start of a turn, even at a token a byte.
_TURN_TOKENS = 12
# What a reply may put before a letter. A plain dialogue ends in a colon, which a space follows.
_LEADS = {True: ("", " ", "(", "**"), False: ("", " ", " (")}
_LONGEST_CUE = 200
# So many characters before a tool's name, such as `{"name": "` or `<function=`, mark a call.
_CALL_MARK = 10


@dataclass(frozen=True)
class Prompt:
    tokens: list[int]
    folded: bool
    """The system message went into the first user message."""
    cue: str
    """This text follows the last message, and calls for the reply."""
    opening: str
    """With this marker the cue opens the thinking on the model's behalf."""
    today: str | None
    space: str
    """This parts the prompt from an answer. Tokenizers join it to the word that follows."""
    around_a_call: tuple[str, str] | None = None
    """Where there are tools, the model calls one by writing its name between these."""


class Chat:
    def __init__(
        self,
        name: str,
        tokenizer: PreTrainedTokenizerBase,
        model: PreTrainedModel,
        extra_body: Mapping[str, Any] | None = None,
    ) -> None:
        self._name = name
        self._template = template = Template(name, tokenizer, extra_body or {})
        self._tokenizer = tokenizer
        self.has_template = not template.is_plain
        self._said_folded = False
        self.thinking = Thinking(template.tokenizer, template.probe)
        asking, answered = template.probe(), template.probe(content=ANSWER).partition(ANSWER)[0]
        header = answered.removeprefix(asking).rstrip(" ") if answered.startswith(asking) else ""
        # What the model must write before an answer, such as ` to=user<|message|>`.
        self._header = "" if has_thinking(header) else header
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

    def prompt(
        self,
        messages: Sequence[Message],
        past_thinking: bool = False,
        start: tuple[int, ...] = (),
        tools: str = "",
    ) -> Prompt:
        """With `past_thinking`, it ends where the text of an answer begins.

        `start` holds the tokens with which the model was found to begin thinking at that place.
        """
        template = self._template
        around_a_call = template.around_a_call if tools else None
        sent = list(messages)
        if not template.has_system_role or (tools and template.drops_system(messages, tools)):
            sent = fold_system_message(messages)
        folded = len(sent) < len(messages)
        if folded and not self._said_folded:
            self._said_folded = True
            log.warning(
                "%s has no system role: the system message opens the first user message.",
                self._name,
            )
        text, cue, space = template.render(sent, tools), template.cue(sent, tools), ""
        if past_thinking:
            answering = self._up_to_answer(sent, text, self._opening(cue))
            if start:
                answering += self.thinking.empty(self._tokenizer.decode(list(start)))
            text = answering if answering == text else answering.rstrip(" ")
            space = answering.removeprefix(text)
        # A template writes its own start token.
        tokens = self._tokenizer.encode(
            text, add_special_tokens=not self.has_template, verbose=False
        )
        cue = cue if text.endswith(cue) else text[-_LONGEST_CUE:]
        today = date.today().isoformat() if template.writes_date else None
        opening = "" if past_thinking else self._opening(cue)
        return Prompt(tokens, folded, cue, opening, today, space, around_a_call)

    def continuation(self, prompt: Prompt, text: str) -> tuple[int, ...]:
        """Returns the tokens of a text as the start of the reply."""
        return self._after(prompt, prompt.space + text if text[:1].strip() else text)

    def spellings(self, prompt: Prompt, option: str) -> list[tuple[int, ...]]:
        """Lists the ways in which a reply can begin with the option. No two can both happen."""
        if prompt.around_a_call:
            # One more token shows that the name has ended. It is taken from a whole call, since
            # a model writes `",` as one token, and hardly ever the quotation mark alone.
            named = self._after(prompt, prompt.around_a_call[0] + option)
            return [self._after(prompt, option.join(prompt.around_a_call))[: len(named) + 1]]
        leads = _LEADS[self.has_template]
        ways = {self._after(prompt, self._header + lead + option) for lead in leads}
        return sorted(way for way in ways if not any(way[:n] in ways for n in range(1, len(way))))

    def header(self, prompt: Prompt) -> tuple[int, ...]:
        """These tokens announce an answer. Most templates have none."""
        return () if prompt.around_a_call else self._after(prompt, self._header)

    def thinking_starts(self, prompt: Prompt) -> list[tuple[int, ...]]:
        """With these tokens the model shows that it will think. `<think>` may be several."""
        starts = dict.fromkeys([*self.thinking.starts, self._after(prompt, THINK)[:1]])
        # `<tool_call>` may begin with the same token, which then shows nothing.
        call = self._after(prompt, prompt.around_a_call[0]) if prompt.around_a_call else ()
        return [start for start in starts if start != call[: len(start)]]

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
        if (
            answer is None
            and (header := self.header(prompt))
            and tuple(tokens[: len(header)]) == header
        ):
            answer = self._tokenizer.decode(
                self._without_end(tokens)[len(header) :], clean_up_tokenization_spaces=False
            )
        if answer is not None:
            answer = self._decode(self._tokenizer.encode(answer, add_special_tokens=False)).strip()
        return Reply(
            raw,
            answer=None if answer == raw.strip() or not self.has_template else answer,
            reasoned=thought,
            cut_off=not self.has_ended(tokens),
            input_tokens=len(prompt.tokens),
            output_tokens=len(tokens),
            message=self._calls(prompt, tokens),
        )

    def _calls(self, prompt: Prompt, tokens: list[int]) -> Message | None:
        """Finds the calls after any thinking, by what the template puts right before a name."""
        if not prompt.around_a_call:
            return None
        text = str(self._tokenizer.decode(tokens, clean_up_tokenization_spaces=False))
        mark = r"\s*".join(map(re.escape, prompt.around_a_call[0][-_CALL_MARK:].split()))
        said = self.thinking.after(prompt.opening + text)
        _, *parts = re.split(rf"{mark}\s*([\w\-]+)(?=[^\w\-])", said)
        calls = [
            (name, _arguments(rest)) for name, rest in zip(parts[::2], parts[1::2], strict=True)
        ]
        return calling(calls, tokens) if calls else None

    def _without_end(self, reply: list[int]) -> list[int]:
        return reply[:-1] if reply[-1] in self._end_tokens else reply

    def _after(self, prompt: Prompt, text: str) -> tuple[int, ...]:
        # Alone, a text would get the space that some tokenizers put at the very start.
        before, joined = self._encode(prompt.cue), self._encode(prompt.cue + text)
        return joined[len(before) :] if joined[: len(before)] == before else self._encode(text)

    def _encode_afresh(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def _up_to_answer(self, messages: list[Message], asking: str, opening: str) -> str:
        before = self._template.before_answer(messages)
        if not opening:
            return before if before.startswith(asking) else asking
        # A template that drops past thinking has a form of turn that its model never writes.
        if asking.startswith(before) and (empty := self.thinking.empty(opening)):
            return asking.removesuffix(opening) + empty
        return before or asking

    def _decode(self, tokens: list[int]) -> str:
        # Not skip_special_tokens, as think tags are special tokens in some models.
        shown = [token for token in tokens if token not in self._hidden]
        return str(self._tokenizer.decode(shown, clean_up_tokenization_spaces=False))

    def _end_of_turn(self) -> set[int]:
        """Finds the token that closes an answer in the template, which fine-tunes often omit."""
        closing = self._template.probe(content=ANSWER).partition(ANSWER)[2].strip()
        return self._hidden & set(self._tokenizer.encode(closing, add_special_tokens=False)[:1])


def _arguments(after_name: str) -> str:
    """Takes the JSON object that follows a tool's name. The reply's text holds any other form."""
    with suppress(ValueError):
        return json.dumps(json.JSONDecoder().raw_decode(after_name, after_name.index("{"))[0])
    return "{}"
