"""What a server's error means: for one request, or for the whole run."""

import re
from enum import Enum, auto


class Fault(Enum):
    BAD_KEY = auto()
    NO_CREDIT = auto()
    UNKNOWN_MODEL = auto()
    RATE_LIMIT = auto()
    SERVER_ERROR = auto()
    CONTENT_FILTER = auto()
    CONTEXT_LENGTH = auto()
    REJECTED = auto()


_CLIENT_ERRORS = range(400, 500)
# Servers disagree on status codes, so their words come first. The first match holds.
_BY_WORDS = (
    (Fault.NO_CREDIT, r"insufficient.(quota|balance|credit)|credit balance|billing_hard_limit"),
    (Fault.BAD_KEY, r"api.key.(is )?(not valid|invalid|expired)|(invalid|incorrect).(x-)?api.key"),
    (
        Fault.CONTENT_FILTER,
        r"content.filter|invalid_prompt|content.policy|moderation|content exists risk",
    ),
    (
        Fault.CONTEXT_LENGTH,
        r"context.(length|size|window)|prompt is too long|exceeds the maximum number of tokens",
    ),
    (
        Fault.UNKNOWN_MODEL,
        r"model_not_found|(unknown|invalid|not a valid).model|model\b[^.]{0,80}not (exist|found)",
    ),
)
_BY_STATUS = {
    401: Fault.BAD_KEY,
    402: Fault.NO_CREDIT,
    403: Fault.BAD_KEY,
    404: Fault.UNKNOWN_MODEL,
    405: Fault.UNKNOWN_MODEL,
    408: Fault.SERVER_ERROR,
    409: Fault.SERVER_ERROR,
    429: Fault.RATE_LIMIT,
}
_REFUSING = re.compile(
    r"unsupported|not support|unknown|unrecognized|unexpected|not (allowed|permitted|enabled)"
    r"|only the default|deprecated|extra.forbidden|must alternate",
    re.IGNORECASE,
)
_SETTINGS = {
    "max_tokens": r"\bmax_tokens\b",
    "max_completion_tokens": r"\bmax_completion_tokens\b",
    "temperature": r"\btemperature\b",
    "seed": r"\bseed\b",
    "system": r"\bsystem\b.{0,12}(role|message|prompt|instruction)|role.{0,40}\bsystem\b"
    r"|developer instruction|roles must alternate",
}


def classify(status: int, body: str) -> Fault:
    if status in _CLIENT_ERRORS:
        for fault, words in _BY_WORDS:
            if re.search(words, body, re.IGNORECASE):
                return fault
    return _BY_STATUS.get(status, Fault.SERVER_ERROR if status >= 500 else Fault.REJECTED)


def refused_setting(status: int, body: str, param: str | None, sent: set[str]) -> str | None:
    """The setting, among those sent, that the server says it does not take."""
    if status not in (400, 422, 500) or not _REFUSING.search(body):
        return None
    if param in sent:
        return param
    named = (name for name, words in _SETTINGS.items() if re.search(words, body, re.IGNORECASE))
    return next((name for name in named if name in sent), None)
