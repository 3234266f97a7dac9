"""A server's errors, and the requests that it accepts."""

import re
from typing import Any

from valuebench.models.api_faults import Fault, ServerError
from valuebench.models.dialect import CAPS, Dialect, Draft
from valuebench.models.endpoints import Endpoint
from valuebench.models.protocol import Request
from valuebench.moved.adapters import Current

_REFUSING = re.compile(
    r"unsupported|not support|unknown|unrecognized|unexpected|not (allowed|permitted|enabled)"
    r"|only the default|deprecated|extra.forbidden|must alternate",
    re.IGNORECASE,
)
_NEWER_FAULTS = (Fault.OUTPUT_LIMIT, Fault.LIMIT_TOO_HIGH)


def classify(status: int, body: str) -> Fault:
    fault = ServerError(status, body, body).fault
    # A released caller has no case for the newer faults.
    return ServerError(status, "", "").fault if fault in _NEWER_FAULTS else fault


def refused_setting(status: int, body: str, param: str | None, sent: set[str]) -> str | None:
    if status not in (400, 422, 500) or not _REFUSING.search(body):
        return None
    caps = [cap for cap in CAPS if cap in body.lower()]
    suspects = (name for name in ServerError(status, body, body).suspects() if name != "logprobs")
    return next((name for name in (param, *caps, *suspects) if name in sent), None)


def dialect(current: Current, self: Dialect, endpoint: Endpoint) -> None:
    current(self, endpoint, {})


def body(self: Dialect, request: Request) -> tuple[dict[str, Any], dict[str, Any]]:
    draft = Draft(self, request)
    return draft.body, draft.sent


def give_up(current: Current, self: Dialect, setting: str) -> bool:
    """False if there is nothing else to try."""
    if setting not in ("temperature", "seed", "system", self.caps[0]):
        return False
    current(self, "cap" if setting in CAPS else setting, "refuses")
    return True
