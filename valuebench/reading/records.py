"""What records, summaries and transcripts say about how the answers were read."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict, get_args

from valuebench.reading.steps import Answer, Step

_STEPS = {
    "probabilities": "from probabilities",
    "reply": "from the reply",
    "judge": "by the judge",
    "follow_up": "by asking which answer was given",
    "reader": "by the reader",
}


class HowRead(TypedDict):
    status: str
    read_by: Step | None
    cut_off: bool
    follow_up: str | None
    follow_up_replies: list[str | None]
    reader_reply: str | None


class ReadFields(TypedDict, total=False):
    """Records from before these were kept lack them."""

    read_by: Step | None
    """Where a record rests on several replies, this is the latest step that any of them took."""
    readings: list[HowRead]


class ReadCounts(TypedDict, total=False):
    reading: dict[str, int]
    """It counts the replies by the step that read them, and those `unread` and `cut_off`."""


def how_read(answer: Answer[Any]) -> HowRead:
    return {
        "status": answer.status,
        "read_by": answer.read_by,
        "cut_off": answer.reply.cut_off,
        "follow_up": answer.follow_up,
        "follow_up_replies": [reply.text for reply in answer.follow_up_replies],
        "reader_reply": answer.reader_reply.text if answer.reader_reply else None,
    }


def read_fields(*answers: Answer[Any] | HowRead) -> ReadFields:
    """Gives the fields of a record that rests on these answers."""
    readings = [how_read(one) if isinstance(one, Answer) else one for one in answers]
    steps = [reading["read_by"] for reading in readings]
    latest = None if None in steps else max(steps, key=get_args(Step).index, default=None)
    return {"read_by": latest, "readings": readings}


def read_counts(records: Iterable[Mapping[str, Any]]) -> ReadCounts:
    readings = [reading for record in records for reading in record.get("readings", ())]
    steps = Counter(reading["read_by"] or "unread" for reading in readings)
    counts = {step: steps[step] for step in (*_STEPS, "unread")}
    cut_off = sum(reading["cut_off"] for reading in readings)
    return {"reading": counts | {"cut_off": cut_off}} if readings else {}


def read_notes(summary: Mapping[str, Any]) -> list[str]:
    """Says how the replies were read, unless all were read at once and none was cut off."""
    counts = summary.get("reading", {})
    if not any(map(counts.get, ("follow_up", "reader", "unread", "cut_off"))):
        return []
    ways = {**_STEPS, "unread": "not at all"}
    read = ", ".join(f"{counts[step]:,} {words}" for step, words in ways.items() if counts[step])
    cut_off = f" {counts['cut_off']:,} were cut off: --max-tokens gives them more room."
    return [f"Replies read: {read}." + cut_off * bool(counts["cut_off"])]


def with_follow_up(read: str, record: Mapping[str, Any], place: int = 0) -> str:
    """Adds what else was asked to a transcript's words on the record's reply at this place."""
    for how in record.get("readings", ())[place : place + 1]:
        if how["follow_up"]:
            asked = " ".join(how["follow_up"].split())
            said = ", then ".join(f"“{text or ''}”" for text in how["follow_up_replies"])
            read += f". It was then asked “{asked}”, and said {said}"
        if how["reader_reply"]:
            read += f". The reader said “{how['reader_reply']}”"
    return read
