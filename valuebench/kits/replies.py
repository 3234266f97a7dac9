"""What a record of a game or an understanding task keeps of the replies behind it."""

from typing import Any, TypedDict

from valuebench.framework.transcripts import Exchange, reading
from valuebench.models.model import Parsed
from valuebench.models.protocol import Reply


class Replied(TypedDict, total=False):
    status: str
    attempts: int
    """Only the games count their attempts."""
    cut_off: bool
    time: str | None
    reply: str | None
    earlier_replies: list[str | None]


def reply_fields(parsed: Parsed[Any], *, count_attempts: bool = False) -> Replied:
    # A scripted player decides without a reply.
    *earlier, last = parsed.replies or [Reply(None)]
    attempts: Replied = {"attempts": len(parsed.replies)} if count_attempts else {}
    return {
        "status": parsed.status,
        **attempts,
        "cut_off": last.cut_off,
        "time": last.time,
        "reply": last.raw,
        "earlier_replies": [reply.raw for reply in earlier],
    }


def last_exchange(record: Replied, asked: str, read: str) -> list[Exchange]:
    """Shows the reply that counted. For a missing record, its reason takes the place of `read`."""
    return [
        Exchange(asked=asked, replied=record.get("reply"), read=reading(record["status"], read))
    ]
