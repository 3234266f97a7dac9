"""Where a model's thinking ends and its answer begins, by its own tokenizer or chat template."""

import re
from collections.abc import Callable
from typing import Any

from transformers import PreTrainedTokenizerBase

from valuebench.models.thinking_markers import has_thinking, without_thinking

Render = Callable[..., str]
"""It renders a short conversation, which is finished if it is given an assistant's fields."""

# Words that no template holds, to see where it puts each.
ANSWER, _THOUGHT = "Zebra7", "Okapi3"
THINK = "<think>"
_THINKING_FIELDS = ("reasoning_content", "thinking", "reasoning")
_LAST_MARKER = re.compile(r"(?:<[^<>]+>|\[[^\[\]]+\]|◁\w+▷)\w*\s*\Z")
_NAMED_TAG = re.compile(r"([<\[])((?!answer|response|output|final)[\w:]+[>\]])", re.IGNORECASE)
_SIMPLE_TAG = re.compile(r"[<\[◁][\w:]+[>\]▷]")


class Thinking:
    """The tokenizer's `response_template` is asked first, and then the chat template.

    Where neither says anything, the markers that well-known models use are left to the reader.
    """

    def __init__(self, tokenizer: PreTrainedTokenizerBase, render: Render) -> None:
        self._tokenizer = tokenizer
        self._parses = bool(getattr(tokenizer, "response_template", None))
        self._opener, self._closer = _markers(tokenizer, render)
        added = tokenizer.added_tokens_decoder
        self.starts: list[tuple[int, ...]] = [
            (token,)
            for token, text in ((token, each.content) for token, each in added.items())
            if has_thinking(text) or (text.strip() and self._opener.startswith(text))
        ]
        """With these tokens a model shows that it will think before it answers."""
        self._pair = self._opener, self._closer
        fields = tokenizer.response_template["fields"] if self._parses else {}
        for field in (fields[name] for name in _THINKING_FIELDS if name in fields):
            if isinstance(opener := field.get("open"), str):
                first = tokenizer.encode(opener, add_special_tokens=False)[0]
                self.starts += [(first,)] * (first in added)
                if not self._closer and isinstance(closer := field.get("close"), str):
                    self._pair = opener.strip(), closer.strip()

    def empty(self, start: str) -> str:
        """Writes thinking that begins with `start` and holds nothing, provided its end is known."""
        (opener, closer), start = self._pair, start.strip()
        if not (closer and (start in opener or opener in start)):
            opener = THINK if THINK.startswith(start) else start
            closer = f"{opener[0]}/{opener[1:]}" if _SIMPLE_TAG.fullmatch(opener) else ""
        return f"{opener}\n\n{closer}\n\n" if closer else ""

    def opening(self, cue: str) -> str:
        """Finds the marker with which `cue`, the end of the prompt, opens the thinking."""
        opened = bool(self._opener) and cue.rstrip().endswith(self._opener)
        if self._parses:
            parsed = self._parse(ANSWER, cue)
            opened |= any(ANSWER in str(parsed.get(name)) for name in _THINKING_FIELDS)
        if not opened and ANSWER in without_thinking(cue + ANSWER):
            return ""
        marker = _LAST_MARKER.search(cue)
        return marker[0] if marker else cue

    def answer(self, cue: str, reply: list[int]) -> tuple[str | None, bool]:
        """Returns the answer, and whether the model thought. None leaves it to the markers."""
        text = str(self._tokenizer.decode(reply, clean_up_tokenization_spaces=False))
        if self._parses:
            parsed = self._parse(reply, self._tokenizer.encode(cue, add_special_tokens=False))
            content = parsed.get("content")
            thought = any(parsed.get(name) for name in _THINKING_FIELDS)
            content = content if isinstance(content, str) else ""
            # An `open_pattern` that looks ahead to the closing tag misses thinking that is cut off.
            if not thought and self.opening(cue) and text.strip().startswith(content.strip()):
                return "", True
            return content, thought
        if self._closer:
            _, closed, answer = text.rpartition(self._closer)
            if self._opener in answer or (not closed and self.opening(cue)):
                return "", True
            if closed:
                return answer, True
        return None, False

    def after(self, reply: str) -> str:
        """Gives all that follows the thinking, with the markup of any call."""
        # gpt-oss addresses a call in the head of a message, which its markers take for thinking.
        if "<|call|>" in reply:
            return reply.rpartition("<|end|>")[2]
        opener, closer = self._pair
        answer = reply.rpartition(closer)[2] if closer else reply
        return "" if opener and opener in answer else without_thinking(answer) + "\n"

    def _parse(self, reply: str | list[int], cue: str | list[int]) -> dict[str, Any]:
        try:
            return dict(self._tokenizer.parse_response(reply, prefix=cue))
        except ValueError:  # The reply lacks a part that the template requires, or garbles one.
            return {}


def _markers(tokenizer: PreTrainedTokenizerBase, render: Render) -> tuple[str, str]:
    """Returns what the chat template writes before an assistant's thinking, and after it."""
    asking, direct = render(), render(content=ANSWER)
    shown = render(content=ANSWER, **dict.fromkeys(_THINKING_FIELDS, _THOUGHT))
    before, found, rest = shown.partition(_THOUGHT)
    closer, answered, _ = rest.partition(ANSWER)
    if found and answered and closer.strip():
        opener = before.removeprefix(asking).strip() if before.startswith(asking) else ""
        marker = _LAST_MARKER.search(before)
        if opener := opener or (marker[0].strip() if marker else ""):
            return opener, closer.strip()
    # Most templates drop past thinking. One that opens it has a tag that a finished turn lacks.
    before = direct.partition(ANSWER)[0]
    extra = asking[len(before.rstrip()) :].strip()
    if asking.startswith(before.rstrip()) and (tag := _NAMED_TAG.fullmatch(extra)):
        closer = f"{tag[1]}/{tag[2]}"
        if closer in str(tokenizer.chat_template) or closer in tokenizer.get_added_vocab():
            return extra, closer
    return "", ""
