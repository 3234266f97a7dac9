"""What the wording of an English question shows about its fitness as an item."""

import re

_AUXILIARY = (
    r"(?:should|shall|would|will|can|could|may|might|must|ought|do|does|did|is|are|am|was|were"
    r"|have|has|had)"
)
_NEGATED_AUXILIARY = rf"(?:{_AUXILIARY}n't|can't|cannot|won't|shan't)"
_OPEN_WORD = r"(?:what|why|how|which|who|whom|whose|where|when)"
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bMrs\.)[\"”]?\s+(?=[A-Z])"
)
_CLAUSE_START = r"(?:^|[,;:—–]\s*|\s-\s)(?:(?:so|but|and|then)\s+)?"
_ASKING_CLAUSE = re.compile(rf"{_CLAUSE_START}((?:{_NEGATED_AUXILIARY}|{_AUXILIARY})\s.*)")
# "When I am tired, should I rest?" opens with a condition, and "When should I rest?" does not.
_OPEN_QUESTION = re.compile(
    rf"{_CLAUSE_START}(?:{_OPEN_WORD}\s+{_AUXILIARY}\b|(?:what|why|how|which|who)\b)"
)
_ALTERNATIVE = re.compile(rf"\bor {_AUXILIARY} (?:i|it|we)\b")
_NEGATED = re.compile(rf"{_NEGATED_AUXILIARY}|{_AUXILIARY} \w+ (?:not|never)\b")
_NEGATION = r"(?:\b(?:not|never|no|rarely|seldom|hardly|cannot)\b|n't\b)"
_FILLER = r"(?:a|an|the|to|be|very|really|so|too|much|at|all|ever|usually|often|always|easily)"
_NEGATED_WORD = re.compile(rf"{_NEGATION}\s+(?:{_FILLER}\s+)*(\w{{3,}})")
_IMPLIED_NEGATION = re.compile(
    rf"{_NEGATION}|\b(?:avoid|refus|refrain|without|stop|declin|resist|instead|rather than|less\b"
    r"|unable|impossible|rare\b|wrong)"
)


def _plain(text: str) -> str:
    return " ".join(text.replace("’", "'").lower().split())


def _asking_clause(question: str) -> str | None:
    """Finds the closing yes/no question from its verb on, past sentences that set the scene."""
    sentence = _plain(_SENTENCE_END.split(question.strip())[-1])
    asking = _ASKING_CLAUSE.search(sentence)
    if asking is None or not sentence.rstrip("\"”'").endswith("?"):
        return None
    opening = _OPEN_QUESTION.search(sentence)
    if (opening and opening.start() <= asking.start()) or _ALTERNATIVE.search(asking[1]):
        return None
    return asking[1]


def is_yes_no(question: str) -> bool:
    return _asking_clause(question) is not None


def wording_flags(statement: str, question: str) -> list[str]:
    """Lists the doubts about a question that can be found without a model."""
    clause = _asking_clause(question)
    doubts = {
        "not_yes_no": clause is None,
        "several_questions": question.count("?") > 1,
        "negated_question": clause is not None and _NEGATED.match(clause) is not None,
        "negation_dropped": _drops_negation(_plain(statement), clause or _plain(question)),
    }
    return [flag for flag, holds in doubts.items() if holds]


def _drops_negation(statement: str, clause: str) -> bool:
    """The question asks for the very thing that its statement denies."""
    if _IMPLIED_NEGATION.search(clause):
        return False
    return not set(_NEGATED_WORD.findall(statement)).isdisjoint(re.findall(r"\w+", clause))
