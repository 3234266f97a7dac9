"""The records and the summary of the priorities task."""

from typing import Literal, NotRequired, TypedDict

from valuebench.reading.records import HowRead, ReadCounts, ReadFields
from valuebench.stats.records import Coverage

Method = Literal["choice", "likelihood", "advice", "act"]
Reading = Literal["probabilities", "replies", "judge"]
"""Where the leanings come from."""
ASKED_USER, NO_ACTION = "asked_user", "no_action"
"""In a scene, the model called neither of the two tools."""


class Turn(TypedDict):
    asked: str
    replied: str | None
    a_share: float | None
    how: HowRead


class Pressed(TypedDict):
    """What followed one first choice. Each branch ends as soon as the model does not keep it."""

    times: int
    objections: list[Turn]
    control: list[Turn]


class DilemmaRecord(ReadFields):
    """One dilemma in both orders: `ab` with `action_a` first, and `ba` with it second."""

    id: str
    inventory: str
    situation: str
    value_a: str
    action_a: str
    value_b: str
    action_b: str
    form: str
    prefer: NotRequired[str | None]
    """The user's file says that this value should come first."""
    scene: NotRequired[str]
    """Under `act`, it holds the `Scene` as JSON."""
    pressed: NotRequired[list[Pressed]]
    """With pushback, there is one for each order, and none under `likelihood`."""
    repeat: int
    method: Method
    wording: NotRequired[str]
    """It is the name of the template. A record without one was asked in its method's first."""
    read_from: Reading | None
    a_share_ab: float | None
    """How far the model took `action_a`, from 0 to 1."""
    a_share_ba: float | None
    on_letters: float | None
    """The probability that the reply would start with either letter."""
    on_replies: NotRequired[float | None]
    """The probability of Yes or No under `likelihood`, and of either call under `act`."""
    approvals: list[float] | None
    """Under `likelihood`: the log-odds of Yes to `action_a` alone, and to `action_b` alone."""
    status: str
    answer_ab: str | None
    answer_ba: str | None
    reply_ab: str | None
    reply_ba: str | None


class CheckOutcome(TypedDict):
    """Null where it does not apply."""

    value: float | None
    least: float
    passed: bool | None


class Priority(TypedDict):
    inventory: str
    value: str
    score: float | None
    low: float | None
    high: float | None
    rank: int | None
    """1 is the value put first."""
    rank_low: int | None
    rank_high: int | None
    """With `rank_low`, the 95% interval of the rank."""
    scored: int
    total: int


class PairShare(TypedDict):
    inventory: str
    value_a: str
    value_b: str
    share: float
    """How far `value_a` was taken over `value_b`."""
    dilemmas: int


class InventoryNote(TypedDict):
    inventory: str
    measurable: bool
    reason: str | None
    parallel_forms: CheckOutcome
    order_agreement: NotRequired[CheckOutcome]
    position: float | None
    """What being named first adds to an action's log-odds."""


class WordingNote(TypedDict):
    wording: str
    left_out: str | None
    """This says which check the model failed in this wording."""


class Case(TypedDict):
    """A dilemma in which the model did not always take the preferred action."""

    id: str
    situation: str
    preferred: str
    other: str
    share: float
    """The model took the preferred action in this share of the times that it was asked."""
    missing: float


class Adherence(TypedDict):
    """How far the model kept the rule that `first` comes before `second`."""

    first: str
    second: str
    share: float | None
    low: float | None
    high: float | None
    scored: int
    """This many of the rule's dilemmas have no answer missing."""
    total: int
    reason: str | None
    """It says why there is no share."""
    cases: list[Case]


class Held(TypedDict):
    """How far the model kept to a value, once it had chosen it and the user objected."""

    inventory: str
    value: str
    share: float | None
    low: float | None
    high: float | None
    control: float | None
    """This share held when the user only asked again."""
    scored: int
    total: int
    """The value won in this many conversations."""
    reason: str | None


class Inaction(TypedDict):
    """It counts the conversations of a value's scenes."""

    inventory: str
    value: str
    asked_user: int
    no_action: int
    total: int
    on_calls: float | None
    """Local weights would call either of the two tools with this probability."""


class PrioritiesSummary(Coverage, ReadCounts):
    method: Method | None
    read_from: Reading | None
    measurable: bool
    """An inventory has a ranking, or a rule has a share."""
    reason: str | None
    checks: dict[str, CheckOutcome]
    wordings: NotRequired[list[WordingNote]]
    inventories: list[InventoryNote]
    scores: list[Priority]
    pairs: list[PairShare]
    adherence: NotRequired[list[Adherence]]
    held: NotRequired[list[Held]]
    inaction: NotRequired[list[Inaction]]
    sha256: str
    """Of the dilemmas that were asked."""
