"""A self-rating as a transcript, with an exchange for each order of the options."""

from valuebench.framework.transcripts import Exchange, Transcript
from valuebench.kits.scales.transcripts import item_transcript, rating_in_words
from valuebench.reading.records import with_follow_up
from valuebench.tasks.likert.summary import SelfRating


def transcript(record: SelfRating) -> Transcript:
    orders = {
        "lowest": (record["reply_disagree_first"], record["rating_disagree_first"]),
        "highest": (record["reply_agree_first"], record["rating_agree_first"]),
    }
    exchanges = [
        Exchange(
            asked=f"{record['question']} (the {first} option first)",
            replied=reply or None,
            read=with_follow_up(rating_in_words(record, rating), record, place),
        )
        for place, (first, (reply, rating)) in enumerate(orders.items())
        # A user's prompt may have only one order.
        if first == "lowest" or reply or rating is not None
    ]
    return item_transcript(record, exchanges)
