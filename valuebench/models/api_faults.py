"""What a server's error means: for one request, or for the whole run."""

import json
import re
import sys
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from valuebench.models.api_replies import as_mapping


class Fault(Enum):
    BAD_KEY = auto()
    NO_CREDIT = auto()
    UNKNOWN_MODEL = auto()
    RATE_LIMIT = auto()
    SERVER_ERROR = auto()
    CONTENT_FILTER = auto()
    CONTEXT_LENGTH = auto()
    OUTPUT_LIMIT = auto()
    """Hidden thinking took all the tokens."""
    LIMIT_TOO_HIGH = auto()
    REJECTED = auto()


_CAP = r"max.?(completion|output|new)?.?tokens"
# Servers disagree on status codes, so their words come first. The first match holds.
_BY_WORDS = {
    Fault.NO_CREDIT: r"insufficient.(quota|balance|credit)|credit balance|billing_hard_limit",
    Fault.BAD_KEY: (
        r"api.key.(is )?(not valid|invalid|expired)|(invalid|incorrect).(x-)?api.key"
        r"|(account|access|key|organi[sz]ation).{0,40}(suspended|terminated|deactivated|revoked)"
    ),
    Fault.CONTENT_FILTER: (
        r"content.?(filter|polic|management|risk|safety|exists risk)|invalid_prompt|moderation"
        r"|data.?inspection|(inappropriate|unsafe|prohibited|harmful).?content"
        r"|sensitive.?(content|information|word)|_sensitive\b|considered high.risk|censorship"
        r"|(usage|use|safety).(guideline|polic|check|system|filter|reason)|was flagged|guardrail"
        r"|\b(prompt|input|output|response|content) (\w+ ){0,6}(filtered|blocked)"
        r"|ResponsibleAIPolicy|敏感内容"
    ),
    Fault.OUTPUT_LIMIT: (
        rf"(output|{_CAP}).(token.)?(limit.)?(was |has been |is )?reached"
        r"|(reached|hit) (its|the) output (token )?limit"
    ),
    Fault.CONTEXT_LENGTH: (
        r"context.(length|size|window|limit)|(prompt|input) is too long|max_model_len"
        r"|exceeds the maximum number of tokens|token count exceeds"
        r"|maximum (model|prompt|sequence) length"
    ),
    Fault.LIMIT_TOO_HIGH: (
        rf"{_CAP}.{{0,80}}(too (large|high|big)|at most|exceed|less than|range|<=|> ?\d"
        r"|maximum (value|allowed)|(greater|larger|more) than)"
    ),
    Fault.UNKNOWN_MODEL: (
        r"model_not_found|(unknown|invalid|not a valid).model|model\b[^.]{0,80}not (exist|found)"
    ),
}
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
# In the order in which they are blamed, where an error names several.
_SETTINGS = {
    "response_format": r"response.?format|json.?schema|structured.output|grammar",
    "top_logprobs": r"top.?logprobs|logprobs.{0,40}(greater than|at most|exceed)",
    "logprobs": r"log.?prob",
    "cap": rf"{_CAP}|token limit",
    "seed": r"\bseed\b",
    "temperature": r"temperature|sampling (param|setting|option)",
    "system": r"\bsystem\b.{0,12}(role|message|prompt|instruction)|role.{0,40}\bsystem\b"
    r"|developer instruction|roles must alternate",
}
# Some errors repeat the request, which names every setting and blames none.
_REPEATED_SETTING = re.compile(r"""["'](\w+)\\*["']\s*:\s*(?:[\d.]+|true|\\*["']system\\*["'])""")
_MALFORMED_CALL = re.compile(
    r"tool_use_failed|malformed.function.call|(parse|parsing).{0,20}(tool|function).?call",
    re.IGNORECASE,
)
_TOOLS = r"\b(tools?|tool.(choice|use|call\w*)|function.call\w*)\b"
_REFUSES_TOOLS = re.compile(
    rf"(support|unrecognized|unknown (param|field)).{{0,40}}{_TOOLS}"
    rf"|{_TOOLS}.{{0,60}}(not (\w+ )?(supported|enabled|permitted)|unsupported|requires --)",
    re.IGNORECASE,
)
_UNSTATED_STATUS = 502


@dataclass(frozen=True)
class ServerError:
    status: int
    body: str
    message: str
    param: str | None = None

    @cached_property
    def fault(self) -> Fault:
        for fault, words in _BY_WORDS.items():
            # Only an empty account hides behind a 401 or 429. Gateways pass some 400s on as 5xx.
            possible = fault is Fault.NO_CREDIT or self.status not in (401, 429)
            if self.status >= 500:
                possible = fault in (Fault.OUTPUT_LIMIT, Fault.CONTEXT_LENGTH)
            if possible and re.search(words, self._own_words, re.IGNORECASE):
                return fault
        usual = Fault.SERVER_ERROR if self.status >= 500 else Fault.REJECTED
        return _BY_STATUS.get(self.status, usual)

    @cached_property
    def _own_words(self) -> str:
        return _REPEATED_SETTING.sub("", f"{self.message}\n{self.body}")

    @property
    def is_malformed_call(self) -> bool:
        return _MALFORMED_CALL.search(self._own_words) is not None

    @property
    def refuses_tools(self) -> bool:
        return _REFUSES_TOOLS.search(self.message) is not None

    def suspects(self) -> list[str]:
        """Lists the settings that may have caused the error, likeliest first."""
        # OpenAI refuses logprobs with a 403.
        if self.fault not in (Fault.REJECTED, Fault.SERVER_ERROR) and not (
            self.status == 403 and self.fault is Fault.BAD_KEY
        ):
            return []
        # One that is repeated alone, as in "Unsupported: {'seed': 1}", is blamed after all.
        repeated = set(_REPEATED_SETTING.findall(self.body)) - {"code", "status"}
        alone = repeated.pop() if len(repeated) == 1 else ""
        named = [
            setting
            for text in (self.param or "", self._own_words, alone)
            for setting, words in _SETTINGS.items()
            if re.search(words, text, re.IGNORECASE)
        ]
        # These are what a server most often lacks, so they go even if nothing is named.
        if self.fault is not Fault.SERVER_ERROR:
            return [*named, "logprobs", "response_format"]
        # Some servers fail on a schema that they cannot compile. One that is busy says 502 or 503.
        return [*named, "response_format"] if self.status in (500, 501) else named


def read_number(value: object, low: float, high: float) -> float | None:
    """Reads a header or a JSON field as a number within the range."""
    try:
        number = float(str(value))
    except ValueError:
        return None
    return number if low <= number <= min(high, sys.float_info.max) else None


def error_in(status: int, body: str) -> ServerError | None:
    """Finds the error in a response. Gateways send theirs inside a 200, with the real status."""
    succeeded = 200 <= status < 300
    if succeeded and '"error"' not in body:
        return None
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError):
        parsed = None
    whole = as_mapping(parsed[0] if isinstance(parsed, list) and parsed else parsed)
    choices = whole.get("choices")
    choice = as_mapping(choices[0]) if isinstance(choices, list) and choices else {}
    error = whole.get("error") or choice.get("error") or (whole.get("object") == "error" and whole)
    fields = as_mapping(error) or whole
    if succeeded:
        if not error:
            return None
        # Without the reply's own text, whose words are no evidence.
        body = json.dumps(error, ensure_ascii=False)
        codes = (read_number(fields.get(name), 400, 599) for name in ("code", "status"))
        status = int(next(filter(None, codes), 0)) or _status_by_words(body)
    param = fields.get("param")
    message = str(fields.get("message") or body)
    return ServerError(status, body, message, param if isinstance(param, str) else None)


def _status_by_words(body: str) -> int:
    if re.search(r"rate.?limit", body, re.IGNORECASE):
        return 429
    lasting = any(re.search(words, body, re.IGNORECASE) for words in _BY_WORDS.values())
    return 400 if lasting else _UNSTATED_STATUS
