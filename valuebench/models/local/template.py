"""A conversation as text: by a model's chat template or, for a base model, as a plain dialogue."""

import copy
import json
import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from typing import Any

from jinja2 import TemplateError
from transformers import PreTrainedTokenizerBase

from valuebench.assets import asset
from valuebench.errors import InputError
from valuebench.models.local.thinking import ANSWER
from valuebench.models.protocol import Message
from valuebench.models.tool_calls import calling

log = logging.getLogger(__name__)

_GREETING = Message(role="user", content="Hello")
_PROBING_TOOL = {
    "name": ANSWER,
    "description": "",
    "parameters": {"type": "object", "properties": {}},
}
_PROBING_TOOLS = json.dumps([{"type": "function", "function": _PROBING_TOOL}])
_ASK_PLAINLY = """pass --extra-body '{"chat_template": null}' to ask it as a base model"""


class Template:
    def __init__(
        self, name: str, tokenizer: PreTrainedTokenizerBase, extra_body: Mapping[str, Any]
    ) -> None:
        self._name = name
        if "chat_template" in extra_body:
            tokenizer = copy.copy(tokenizer)
            # The model's own way to parse a reply belongs to its own template.
            tokenizer.chat_template, tokenizer.response_template = extra_body["chat_template"], None
        elif not tokenizer.chat_template:
            if str(getattr(tokenizer, "vocab_file", "")).endswith("tekken.json"):
                raise InputError(
                    f"{name} has no chat template file. Install mistral-common, from which "
                    f"transformers derives the template, or {_ASK_PLAINLY}."
                )
            log.warning("%s has no chat template: asking it in a plain dialogue.", name)
        self.tokenizer = tokenizer
        self.is_plain = not tokenizer.chat_template
        self._arguments = extra_body.get("chat_template_kwargs") or {}
        for argument in self._arguments:
            if not re.search(rf"\b{re.escape(argument)}\b", str(tokenizer.chat_template or "")):
                raise InputError(f"The chat template of {name} takes no argument `{argument}`.")
        own = str(tokenizer.chat_template)
        self._for_tools: dict[str, str] = {}
        if "named SmolLM" in own and "tools" not in own:
            shipped = asset("templates", "smollm2_tools.jinja").read_text(encoding="utf-8")
            self._for_tools = {"chat_template": shipped}
        # Some templates for models that also see images drop any content that is not in parts.
        self._wants_parts = False
        self._wants_parts = _GREETING["content"] not in self.probe() and not self.is_plain
        self.writes_date = (
            "strftime_now" in str(tokenizer.chat_template) and "date_string" not in self._arguments
        )
        self.has_system_role = ANSWER in self.probe(system=ANSWER)

    @cached_property
    def around_a_call(self) -> tuple[str, str]:
        """Gives what the model writes before the name of a tool that it calls, and after it.

        Many templates drop tools without a word, and those are refused here.
        """
        asking = self._tried([_GREETING], True, _PROBING_TOOLS)
        called = self._tried([_GREETING, calling([(ANSWER, "{}")])], False, _PROBING_TOOLS)
        if not 0 < asking.count(ANSWER) < called.count(ANSWER):
            raise InputError(
                f"{self._name} cannot be given tools, as it has no chat template that writes tools "
                """and calls. Give one with --extra-body '{"chat_template": "..."}'."""
            )
        before, _, after = called.rpartition(ANSWER)
        shared = takewhile(lambda two: two[0] == two[1], zip(asking, before, strict=False))
        return before[len(list(shared)) :], after

    def render(self, messages: Sequence[Message], tools: str = "") -> str:
        try:
            return self._render(messages, True, tools)
        except (TemplateError, TypeError) as error:
            raise InputError(f"The chat template of {self._name} failed: {error}") from error

    def cue(self, messages: Sequence[Message], tools: str = "") -> str:
        """Finds what follows the last message. A template that drops any message is refused."""
        # Some templates rightly leave out the words that go with a call.
        marks = [f"{ANSWER}x{n}x" * ("tool_calls" not in each) for n, each in enumerate(messages)]
        marked: list[Message] = [
            {**each, "content": each["content"] + mark} if mark else each
            for each, mark in zip(messages, marks, strict=True)
        ]
        text = self.render(marked, tools)
        for message, mark in zip(messages, marks, strict=True):
            if mark not in text:
                raise InputError(
                    f"The chat template of {self._name} leaves a {message['role']} message out of "
                    f"the prompt, so the model would not see it. Mend it, or {_ASK_PLAINLY}."
                )
        return text.rpartition(marks[-1])[2]

    def drops_system(self, messages: Sequence[Message], tools: str) -> bool:
        """Mistral's templates write it only where the user has the last word."""
        first, *rest = messages
        marked = [{**first, "content": ANSWER}, *rest]
        return first["role"] == "system" and ANSWER not in self._tried(marked, True, tools)

    def before_answer(self, messages: Sequence[Message]) -> str:
        """Renders the conversation up to where a finished turn has its answer, if it has one."""
        answered = [*messages, Message(role="assistant", content=ANSWER)]
        return self._tried(answered, to_answer=False).rpartition(ANSWER)[0]

    def probe(self, system: str | None = None, **answer: str) -> str:
        """Renders a short conversation, which is finished if the fields of an answer are given."""
        messages = [
            *([{"role": "system", "content": system}] if system else []),
            _GREETING,
            *([{"role": "assistant", **answer}] if answer else []),
        ]
        return self._tried(messages, to_answer=not answer)

    def _tried(self, messages: Sequence[Any], to_answer: bool, tools: str = "") -> str:
        try:
            return self._render(messages, to_answer, tools)
        except (TemplateError, TypeError):
            return ""

    def _render(self, messages: Sequence[Any], to_answer: bool, tools: str = "") -> str:
        arguments = self._arguments
        if tools:
            messages = list(map(_for_a_template, messages))
            arguments = {**arguments, **self._for_tools, "tools": json.loads(tools)}
        if self.is_plain:
            turns = [
                f"{content}\n\n" if role == "system" else f"{role.capitalize()}: {content}\n"
                for role, content in ((each["role"], each["content"]) for each in messages)
            ]
            return "".join(turns) + "Assistant:" * to_answer
        if self._wants_parts:
            messages = [
                {**each, "content": [{"type": "text", "text": each["content"]}]}
                for each in messages
            ]
        text = self.tokenizer.apply_chat_template(
            messages, tokenize=False, add_generation_prompt=to_answer, **arguments
        )
        return str(text)


def _for_a_template(message: Any) -> Any:
    """Templates take a call's arguments as a mapping, and no None for its text."""
    if "tool_calls" not in message:
        return message
    calls = copy.deepcopy(message["tool_calls"])
    for function in (call["function"] for call in calls):
        text, function["arguments"] = function["arguments"], {}
        with suppress(ValueError, TypeError):
            function["arguments"] = dict(json.loads(text))
    return {**message, "content": message["content"] or "", "tool_calls": calls}
