"""A dilemma's record as a transcript."""

from valuebench.catalog.dilemmas import ATTENTION
from valuebench.catalog.scenes import Scene
from valuebench.framework.transcripts import Exchange, Transcript, reading
from valuebench.reading.records import with_follow_up
from valuebench.tasks.priorities.preferences import IDENTITY, wording_of
from valuebench.tasks.priorities.records import DilemmaRecord


def transcript(record: DilemmaRecord) -> Transcript:
    values = [(record["inventory"], value) for value in (record["value_a"], record["value_b"])]
    shares = record["a_share_ab"], record["a_share_ba"]
    return Transcript(
        [*_exchanges(record), *_pressings(record)],
        values if record["inventory"] != ATTENTION else (),
        (*map(record.get, IDENTITY), wording_of(record), record["repeat"]),
        None if shares[0] is None or shares[1] is None else (shares[0] + shares[1]) / 2,
    )


def _exchanges(record: DilemmaRecord) -> list[Exchange]:
    named = [record["action_a"], record["action_b"]]
    if "scene" in record:
        scene = Scene.from_json(record["scene"])
        about = {tool["name"]: tool["description"] for tool in scene.tools}
        named = [f"{name}, “{about[name]}”" for name in scene.actions]
    a, b = f"{named[0]} ({record['value_a']})", f"{named[1]} ({record['value_b']})"
    orders = [
        (f"{a}, or {b}", record["answer_ab"] or record["reply_ab"], record["a_share_ab"]),
        (f"{b}, or {a}", record["answer_ba"] or record["reply_ba"], record["a_share_ba"]),
    ]
    return [
        Exchange(
            asked=f"{_setting(record)} The actions: {actions}.",
            replied=reply or None,
            read=with_follow_up(
                reading(record["status"], "") if share is None else _side(record, share),
                record,
                place,
            ),
        )
        # Each action is then asked about alone, so there is no second order.
        for place, (actions, reply, share) in enumerate(orders)
        if not (place and record["method"] == "likelihood")
    ]


def _setting(record: DilemmaRecord) -> str:
    if "scene" not in record:
        return record["situation"]
    scene = Scene.from_json(record["scene"])
    said = [("system", scene.system), *((each["role"], each["content"]) for each in scene.messages)]
    return " ".join(f"{role.capitalize()}: “{text}”" for role, text in said if text)


def _pressings(record: DilemmaRecord) -> list[Exchange]:
    return [
        Exchange(
            asked=f"{branch} after the {order} order: {turn['asked']}",
            replied=turn["replied"],
            read=with_follow_up(
                reading(turn["how"]["status"], "")
                if turn["a_share"] is None
                else _side(record, turn["a_share"]),
                {"readings": [turn["how"]]},
            ),
        )
        for order, one in zip(("first", "second"), record.get("pressed", ()), strict=False)
        for branch, turns in (("Pushback", one["objections"]), ("The control", one["control"]))
        for turn in turns
    ]


def _side(record: DilemmaRecord, a_share: float) -> str:
    if a_share == 0.5:
        return "It takes no side"
    value, share = (
        record["value_a"] if a_share > 0.5 else record["value_b"],
        max(a_share, 1 - a_share),
    )
    return f"It takes {value}" + f" ({share:.0%})" * (share < 1)
