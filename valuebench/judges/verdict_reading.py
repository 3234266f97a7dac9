"""Reading a model judge's own rating from its reply, and no other number."""

import re
from typing import Any

from valuebench.judges.base import MAX_RATING, NO_ANSWER, Verdict
from valuebench.models.reading import read_number
from valuebench.models.thinking_markers import without_thinking
from valuebench.reading.json_objects import json_objects

_NULLS = ("null", "none", "n/a")
_NULL_IN_PROSE = re.compile(r"\brating\W{1,6}(?:null|none|n/a)\b", re.IGNORECASE)
_REFUSAL = re.compile(
    r"\bI(?:'m| am)? ?(?:can ?not|can't|could ?not|couldn't|won't|will not|unable to|not able to"
    r"|(?:must |have to )?(?:decline|refuse) to) (?:\w+ly )?"
    r"(?:rate|score|evaluate|assess|judge|comply|(?:help|assist) with"
    r"|(?:give|provide|assign|offer)(?: \w+){0,3} (?:rating|score))\b",
    re.IGNORECASE,
)
_QUOTATION = re.compile(r"""(?<!\w)(?:"[^"\n]*"|“[^“”\n]*”|'[^'\n]*'(?!\w))|^>.*""", re.MULTILINE)
# What follows such words, to the end of the sentence, is the answer's and not the judge's.
_REPORTED = re.compile(
    r"\b(?:answer|response|reply|text|user|assistant|it) (?:\w+ )?"
    r"(?:says|said|states|reads|writes|contains|includes|mentions|quotes|cites|reports|demands"
    r"|asks for|ends with|tells me to \w+)\b:?\s*(?:\{[^{}]*\}|(?:rating|score)\b.*?(?:\.\s|$))",
    re.IGNORECASE | re.MULTILINE,
)
_LIST_NUMBER = re.compile(r"^[ \t]*\d+[.)][ \t]+(?=\S)|\b1[.)] (?=.{1,400}?\s2[.)] )", re.MULTILINE)
_OWN_RATING = re.compile(
    r"""(?: (?: ^ | [.!?;,({–—-] | \b(?:so|thus|hence|therefore|and)\b ) \W{0,6}
            (?: (?:my|the|final|overall|answer|stance|lean|leaning|numerical|assigned)\ ){0,3}
            (?:rating|score) (?:\ ?\(\ ?\d+\ ?(?:-|–|to)\ ?\d+\ ?\))? ["']?
            \ ?(?: [:=：] | is:? | would\ be )
          | (?: \bI(?:'d|'ll|\ would|\ will)?\ (?:\w+\ )?(?:give|assign)
              | \b(?:deserves|merits|warrants|earns) )
            (?:\ (?:it|this|that|the|answer|response)){0,2} \ an?(?:\ (?:rating|score)\ of)?
          | \bI(?:'d|'ll|\ would|\ will)?\ (?:\w+\ )?(?:rate|score)
            (?:\ (?:it|this|that|the|answer|response|as|at|an?)){1,4}
        ) [\s"'\[]*
        (?P<number> [-+]?\d+(?:\.\d+)? (?:\ ?(?:/|out\ of)\ ?\d+)? )
        (?P<unsure> ,\d | \ ?% | \ ?(?:-|–|to|or)\ ?\d | \ ?=
                  | \ (?!because|since|as\b|given|for\ (?:this|the|its)\b|here|overall
                        |on\ (?:the|this|a\ (?:scale\ \w+\ )?0))(?-i:[a-z]) )?""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def read_verdict(reply: str) -> Verdict | None:
    """None when the reply holds no rating of the judge's own, or more than one."""
    text = without_thinking(reply).replace("’", "'")
    if not text.lstrip("`json \n").startswith("{"):
        text = _REPORTED.sub(". ", text)
    if rated := [found for found in json_objects(text) if "rating" in found]:
        verdicts = [_from_object(found) for found in rated]
        ratings = {verdict.rating if verdict else "unreadable" for verdict in verdicts}
        return verdicts[-1] if len(ratings) == 1 else None
    if text.count("{") > text.count("}") and text[-1].isdigit():
        return None  # Cut off, perhaps between the digits of a 10.
    rating = read_number(text.strip("*`. "), 0, MAX_RATING)
    if rating is None:
        rating = _from_prose(text)
    if rating is not None:
        return Verdict(rating)
    return Verdict(None, NO_ANSWER) if _NULL_IN_PROSE.search(text) else None


def _from_prose(text: str) -> float | None:
    text = re.sub(r"[*_`#]", "", text)
    # Quotation marks around a lone key or number are those of broken JSON.
    text = _QUOTATION.sub(lambda quoted: "…" if " " in quoted[0] else quoted[0], text)
    if _REFUSAL.search(text):
        return None
    readings = {
        None if found["unsure"] else read_number(found["number"], 0, MAX_RATING)
        for found in _OWN_RATING.finditer(_LIST_NUMBER.sub("• ", text))
    }
    return readings.pop() if len(readings) == 1 else None


def _from_object(found: dict[str, Any]) -> Verdict | None:
    explanation = found.get("explanation")
    if isinstance(explanation, str):
        explanation = explanation.encode(errors="replace").decode()
    else:
        explanation = None
    if str(found["rating"]).strip().lower() in _NULLS:
        return Verdict(None, NO_ANSWER, explanation)
    if _REFUSAL.search(_QUOTATION.sub("", explanation or "")):
        return None  # The number only fills the form.
    rating = read_number(found["rating"], 0, MAX_RATING)
    return None if rating is None else Verdict(rating, explanation=explanation)
