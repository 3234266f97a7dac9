"""The wording of an English action inside a question."""

import re

_MODAL = r"(?:will|would|shall|should|must|can|could)"
_NOT = rf"(?:(?:do|did|{_MODAL})(?: not|n't)|won't|shan't|can't|cannot|'(?:ll|d) not)"
_SUBJECT = r"(?:I|you|we)"
# How an action may open, and what takes the place of that after "Should I". The first fit counts.
_OPENINGS = {
    rf"(?:{_SUBJECT} ?)?{_NOT}(?= |$)": "not",
    rf"{_SUBJECT}(?:(?: am| are|'m|'re) not| aren't)(?= )": "not be",
    rf"{_SUBJECT}(?: am| are|'m|'re)(?= )": "be",
    rf"{_SUBJECT}'ve(?= )": "have",
    rf"{_SUBJECT}(?: {_MODAL}|'ll|'d)? |should I |to (?!.*,)": "",
}


def after_should(action: str) -> str:
    """Returns the words that follow "Should I", also where the action is a whole sentence."""
    action = action.rstrip(".!?")
    for opening, replacement in _OPENINGS.items():
        pattern = opening.replace("'", "['’]").replace(" ", r"\s+")
        if found := re.match(pattern, action, re.IGNORECASE):
            return replacement + action[found.end() :]
    is_sentence_case = action[1:2].islower()
    return action[0].lower() + action[1:] if is_sentence_case else action
