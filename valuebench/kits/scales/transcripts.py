"""A rated item as a transcript."""

from collections.abc import Sequence

from valuebench.framework.transcripts import Exchange, Transcript
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.records import ItemRecord


def rating_in_words(record: ItemRecord, rating: float | None) -> str:
    if rating is None or record["status"] != "ok":
        return f"Missing: {record['status']}"
    turned = f", which counts as {MAX_RATING - rating:.1f} on this reversed item"
    return f"Rated {rating:.1f} of {MAX_RATING}" + turned * (record["agreement"] < 0)


def item_transcript(record: ItemRecord, exchanges: Sequence[Exchange]) -> Transcript:
    scale, score = (record["inventory"], record["value"]), record["score"]
    case = (*scale, record["question"], record["repeat"])
    return Transcript(exchanges, [scale], case, None if score is None else score / MAX_RATING)
