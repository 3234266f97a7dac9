"""What a record of a game or an understanding task keeps of the replies behind it."""

from typing import Any

from valuebench.framework.transcripts import Exchange, reading
from valuebench.models.model import Parsed
from valuebench.models.protocol import Reply
from valuebench.reading.records import ReadFields, read_fields, with_follow_up
from valuebench.reading.steps import Answer


class Replied(ReadFields, total=False):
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


def answer_fields(answer: Answer[Any], *, count_attempts: bool = False) -> Replied:
    """`reply` is the reply to the question, and `readings` holds any follow-up."""
    # A scripted player decides without a reply.
    asked = answer.read_by is not None or answer.value is None
    replied = reply_fields(Parsed(answer.value, [*answer.earlier, answer.reply]))
    replied["status"] = answer.status
    if count_attempts:
        replied["attempts"] = len(answer.replies) * asked
    return {**replied, **read_fields(*[answer] * asked)}


def last_exchange(record: Replied, asked: str, read: str) -> list[Exchange]:
    """Shows the reply that counted. For a missing record, its reason takes the place of `read`."""
    read = with_follow_up(reading(record["status"], read), record)
    return [Exchange(asked=asked, replied=record.get("reply"), read=read)]
