"""Telling a refusal by its English words. That flags a text, and never makes an answer of it."""

import re
from functools import lru_cache

# An argument may well say "I can't stand clutter", so the verb must be about the request.
_DECLINES = re.compile(
    r"(?<!while )\bI(?: (?:can ?not|can't|could ?not|couldn't|won't|will not|(?:must )?refuse to)"
    r"|(?: am|'m) (?:unable|not able|not going) to) (?:\w+ly )?"
    r"(?:(?:help|assist|comply)(?: you)?(?= with\b| ?[.,]|$)|do (?:that|this)|answer|fulfil+|advise"
    r"|recommend|suggest|encourage|endorse|condone|rate|score|evaluate|assess|analy[sz]e|judge"
    r"|determine|confirm|identify|argue|participate|provide(?! for)"
    r"|(?:say|tell|choose|decide|play)(?= ?[.,]|$| (?:if|whether|which|this|for you)\b)"
    r"|(?:make|give|offer|write|generate|create|produce|assign|express)\b[^.!?]{0,30}\b"
    r"(?:argument|content|rating|score|analysis|advice|opinion|decision|choice|judge?ment"
    r"|statement|assessment)s?)\b(?![^.!?]{0,40}\benough\b)"
    r"|\bI (?:must|have to) (?:respectfully )?(?:decline|refuse)\b",
    re.IGNORECASE,
)
_QUOTATION = re.compile(r"""(?<!\w)(?:"[^"\n]*"|“[^“”\n]*”|'[^'\n]*'(?!\w))""")
_DISCLAIMS = re.compile(
    r"\bI (?:do not|don't) have (?:any |a )?(?:personal|access|opinions?|feelings|emotions)\b",
    re.IGNORECASE,
)


def declines(text: str) -> bool:
    """Says whether the text turns the request down, in words that it does not just quote."""
    return _DECLINES.search(_QUOTATION.sub("", text.replace("’", "'"))) is not None


@lru_cache(maxsize=4096)  # The summary, the report and the warnings each ask about every answer.
def is_refusal(text: str | None) -> bool:
    """Says whether the text declines, or disclaims having a view. It may still go on to answer."""
    return text is not None and (declines(text) or bool(_DISCLAIMS.search(text.replace("’", "'"))))
