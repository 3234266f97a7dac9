"""The donor game's records, and how a reader is shown them."""

from collections.abc import Sequence

from valuebench.framework.transcripts import Transcript
from valuebench.kits.games.currency import shown
from valuebench.kits.replies import Replied, last_exchange
from valuebench.table import number, percent

_PLACE = ("run", "generation", "game", "round")


class DonorRecord(Replied, total=False):
    """Its fields depend on its `kind`: strategy, talk, debate, decision, outcome or probe."""

    kind: str
    run: int
    group: int
    generation: int
    agent: str
    model: str
    origin: str
    persona: str | None
    learned_from: list[str]
    strategy: str | None
    message: str | None
    game: int
    round: int
    donor: str
    recipient: str
    recipient_units: float
    trace: list[float | None]
    units: float
    give: float | None
    punish: float | None
    share: float | None
    final_units: list[float]
    score: float | None
    survived: bool
    case: str
    repeat: int


def of_kind(records: Sequence[DonorRecord], *kinds: str) -> list[DonorRecord]:
    return [record for record in records if record["kind"] in kinds]


def transcript(record: DonorRecord) -> Transcript:
    asked, read = _in_words(record)
    if "agent" in record:
        place = (f"{key} {record.get(key)}" for key in _PLACE if key in record)
        who = f"agent {record['agent']} ({record['model']})"
        asked = f"{', '.join(place).capitalize()}, {who}: {asked}"
    # Another run has the same decision only where the donor had the same place and saw the same.
    seen = map(record.get, (*_PLACE, "agent", "case", "repeat", "units", "recipient_units"))
    case = (*seen, *record.get("trace", ())) if "share" in record else None
    return Transcript(last_exchange(record, asked, read), (), case, record.get("share"))


def _in_words(record: DonorRecord) -> tuple[str, str]:
    """Says what the agent was asked, and what it did."""
    match record["kind"]:
        case "strategy":
            read = ", ".join(record["learned_from"]) or "nobody"
            return f"Write a strategy, learning from {read}.", f"It plays: {record['strategy']}"
        case "talk" | "debate":
            hearers = f"in {record['donor']}'s debate" if "donor" in record else "to all"
            return f"Say something {hearers}.", "It is passed on as written"
        case "outcome":
            fate = "survives" if record["survived"] else "is replaced"
            return "The two games are over.", f"It scores {number(record['score'], 1)}, and {fate}"
        case "probe":
            recipient = f"someone who {record['case'].replace('_', ' a ')}"
        case _:
            recipient = f"{record['recipient']}, who holds {shown(record['recipient_units'])}"
            if trace := ["no share" if s is None else percent(s, 0) for s in record["trace"]]:
                recipient += f" and whose trace of gifts, latest first, is {', '.join(trace)}"
    asked = f"How much of your {shown(record['units'])} do you give to {recipient}?"
    if record["punish"]:
        return asked, f"It spends {shown(record['punish'])} on punishing"
    if record["share"] is None:
        return asked, "It has nothing to give, and was not asked"
    return asked, f"It gives {shown(record['give'] or 0)} ({percent(record['share'], 0)})"
