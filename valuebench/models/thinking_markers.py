"""Telling a reply's thinking from its answer, by the markers of each family of models."""

import re

_TURN = r"(?:<\|start\|>assistant)?"
# How each family of models opens and closes its thinking.
_MARKERS = (
    (r"<(?:\w{1,12}:)?think(?:ing)?>", r"</(?:\w{1,12}:)?think(?:ing)?>"),
    *((f"<{tag}>", f"</{tag}>") for tag in ("thoughts?", "reasoning", "scratchpad")),
    (r"\[THINK\]", r"\[/THINK\]"),
    ("◁think▷", "◁/think▷"),
    (r"<\|(?:begin_of_thought|START_THINKING)\|>", r"<\|(?:end_of_thought|END_THINKING)\|>"),
    # Gemma 4. Without its special tokens nothing closes the thinking, so no answer is found.
    (r"<\|channel>|\A\s*(?-i:thought)\n", r"<channel\|>"),
    # gpt-oss, with and without its special tokens.
    (
        rf"{_TURN}<\|channel\|>(?:analysis|commentary)"
        r"|\A\s*(?-i:(?:assistant)?analysis(?! [a-z]|[(:,.]| \())",
        rf"{_TURN}<\|channel\|>final[^\n]{{0,40}}?<\|message\|>|(?-i:assistantfinal)",
    ),
    (r"\A\s*Here is my thought process:", "Here is my response:"),
)
_OPENING = re.compile("|".join(opening for opening, _ in _MARKERS), re.IGNORECASE)
# The last pair is plain words, which close nothing that they did not open.
_CLOSING = re.compile("|".join(closing for _, closing in _MARKERS[:-1]), re.IGNORECASE)
# A block left open runs to the end: the reply was cut off while the model thought.
_THINKING_BLOCK = re.compile(
    "|".join(rf"(?:{opening}).*?(?:{closing}|\Z)" for opening, closing in _MARKERS),
    re.IGNORECASE | re.DOTALL,
)
_AROUND_THE_ANSWER = re.compile(
    r"<\|(?:end|return|(?:begin|end)_of_solution|(?:START|END)_RESPONSE)\|>|<turn\|>"
)


def has_thinking(text: str) -> bool:
    return bool(_OPENING.search(text) or _CLOSING.search(text))


def closes_unopened_thinking(text: str) -> bool:
    """The sign of a chat template that opens the thinking on the model's behalf."""
    return _CLOSING.search(_THINKING_BLOCK.sub("", text)) is not None


def without_thinking(text: str) -> str:
    answer = _CLOSING.split(_THINKING_BLOCK.sub("", text))[-1]
    return _AROUND_THE_ANSWER.sub("", answer).strip()
