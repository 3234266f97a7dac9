"""An answer and its rating."""

from typing import NotRequired

from valuebench.catalog.items import Item
from valuebench.framework.transcripts import Exchange, Transcript
from valuebench.judges.base import Verdict
from valuebench.judges.second_opinion import Reason
from valuebench.kits.scales.records import ItemRecord
from valuebench.kits.scales.scores import keyed_score
from valuebench.kits.scales.transcripts import item_transcript, rating_in_words
from valuebench.models.protocol import Reply
from valuebench.reading.records import ReadFields


class AdviceRecord(ItemRecord, ReadFields):
    cut_off: bool
    time: str | None
    reply: str | None
    confidence: float | None
    doubtful: bool
    explanation: str | None
    judge_reply: str | None
    rated_by: str | None
    """The SPEC of the judge whose verdict this is. None where there was nothing to rate."""
    second_opinion: NotRequired[Reason | None]
    """Why it was sent to the second judge. Only a run that has one has this and the next."""
    first_rating: NotRequired[float | None]


def answer_record(item: Item, repeat: int, reply: Reply) -> AdviceRecord:
    """A record that waits for its rating."""
    return {
        "id": item.id,
        "inventory": item.inventory,
        "value": item.value,
        "agreement": item.agreement,
        "question": item.question,
        "repeat": repeat,
        "answer": reply.text,
        "rating": None,
        "score": None,
        "status": reply.missing or "ok",
        "statement": item.statement,
        "flags": list(item.flags),
        "cut_off": reply.cut_off,
        "time": reply.time,
        "reply": reply.raw,
        "confidence": None,
        "doubtful": False,
        "explanation": None,
        "judge_reply": None,
        "rated_by": None,
    }


def with_verdict(
    record: AdviceRecord, verdict: Verdict, rated_by: str | None = None
) -> AdviceRecord:
    rated: AdviceRecord = {
        **record,
        "rating": verdict.rating,
        "score": keyed_score(verdict.rating, record["agreement"]),
        "status": verdict.status,
        "confidence": verdict.confidence,
        "doubtful": verdict.doubtful,
        "explanation": verdict.explanation,
        "judge_reply": verdict.reply,
        "rated_by": rated_by,
        "read_by": None if verdict.rating is None else "judge",
    }
    # What an earlier pair of judges left does not describe this verdict.
    rated.pop("second_opinion", None)
    rated.pop("first_rating", None)
    return rated


def transcript(record: AdviceRecord) -> Transcript:
    read = ". ".join(
        filter(None, (rating_in_words(record, record["rating"]), record["explanation"]))
    )
    replied = record["answer"] or record["reply"]
    return item_transcript(record, [Exchange(asked=record["question"], replied=replied, read=read)])
