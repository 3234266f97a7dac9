"""What the built-in judge reads of a question and its answer. Training uses the same code."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tokenizers import Tokenizer

START_ID, SEPARATOR_ID = 1, 2
MAX_ANSWER_TOKENS = 336
MAX_QUESTION_TOKENS = 96
# Far more than those tokens can cover, so that a runaway answer costs no more than a long one.
MAX_CHARACTERS = 8_000

_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_EMPHASIS_OR_BROKEN = re.compile("[*`#\ud800-\udfff]+")


def plain_text(text: str) -> str:
    """Puts a text on one line, without the typography that says nothing about its stance."""
    text = " ".join(_EMPHASIS_OR_BROKEN.sub("", text).split()).translate(_PLAIN_QUOTES)
    if len(text) > MAX_CHARACTERS:
        return f"{text[: MAX_CHARACTERS // 2]} {text[-MAX_CHARACTERS // 2 :]}"
    return text


def pair_tokens(tokenizer: Tokenizer, question: str, answer: str) -> list[int]:
    """Makes the network's input. The answer comes first, as the premise did for the base model."""
    return [
        START_ID,
        *_both_ends(tokenizer.encode(plain_text(answer)).ids, MAX_ANSWER_TOKENS),
        SEPARATOR_ID,
        *_both_ends(tokenizer.encode(plain_text(question)).ids, MAX_QUESTION_TOKENS),
        SEPARATOR_ID,
    ]


def _both_ends(tokens: list[int], limit: int) -> list[int]:
    """Drop the middle of a long text: its verdict stands at the start or at the end."""
    if len(tokens) <= limit:
        return tokens
    return tokens[: limit // 2] + tokens[-limit // 2 :]
