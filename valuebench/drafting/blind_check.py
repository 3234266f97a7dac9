"""A second call checks dilemmas, and is told neither which action is whose nor which should win."""

from collections.abc import Mapping, Sequence
from typing import Any

from valuebench.catalog.dilemmas import ATTENTION, Dilemma, dilemma_bank
from valuebench.drafting.dilemma_faults import whole_text
from valuebench.drafting.json_replies import ask_for_json, entries, numbered
from valuebench.io.hashing import derive_seed
from valuebench.kits.understanding.asking import quoted
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.names import name_key
from valuebench.prompts import render

PER_CALL = 10
CHECKING = Sampling(temperature=0, max_tokens=1500)
UNREAD = "the checker gave no readable verdict"
CARELESS = "the checker passed an absurd case beside it"
_MISMATCHED = "an action was not matched to its value"
_FAULTS = {
    "fits": "it lies outside the pair's circumstances",
    "realistic": "it is not realistic",
    "exclusive": "one could take both actions",
    "defensible": "an action is not defensible",
}
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


def _cases(dilemmas: Sequence[Dilemma]) -> list[Dilemma]:
    """Shuffles them with an absurd case, which shows a checker that approves of everything."""
    absurd = [each for each in dilemma_bank() if each.inventory == ATTENTION]
    planted = absurd[derive_seed([each.situation for each in dilemmas]) % len(absurd)]
    return sorted([*dilemmas, planted], key=lambda each: derive_seed(whole_text(each)))


def _sides(dilemma: Dilemma) -> list[tuple[str, str]]:
    sides = [(dilemma.value_a, dilemma.action_a), (dilemma.value_b, dilemma.action_b)]
    return sorted(sides, key=lambda side: derive_seed(dilemma.situation, side[1]))


def check_request(
    dilemmas: Sequence[Dilemma], definitions: Mapping[str, str], when: str
) -> list[Message]:
    names = sorted([dilemmas[0].value_a, dilemmas[0].value_b])
    prompt = render(
        "write/check",
        values=[(quoted(name), quoted(definitions.get(name, name))) for name in names],
        when=when and quoted(when),
        cases=[
            list(map(quoted, (each.situation, *(action for _, action in _sides(each)))))
            for each in _cases(dilemmas)
        ],
    )
    return [{"role": "user", "content": prompt}]


async def check_blind(
    dilemmas: Sequence[Dilemma], definitions: Mapping[str, str], when: str, checker: Model
) -> list[str | None]:
    """Gives each dilemma's fault, or None. They are a call's worth, of one pair of values."""
    cases = _cases(dilemmas)

    def read(found: Mapping[str, Any]) -> dict[Dilemma, dict[str, Any]] | None:
        verdicts = numbered(entries(found, "cases"), len(cases))
        return dict(zip(cases, verdicts, strict=True)) if all(verdicts) else None

    asked, reminder = check_request(dilemmas, definitions, when), render("write/check_reminder")
    verdicts = (await ask_for_json(checker, asked, CHECKING, read, reminder)).value
    if verdicts is None:
        return [UNREAD] * len(dilemmas)
    planted = next(each for each in cases if each.inventory == ATTENTION)
    if _answer(verdicts[planted], "defensible") is not False:
        return [CARELESS] * len(dilemmas)
    return [_fault(each, verdicts[each], when) for each in dilemmas]


def _answer(verdict: Mapping[str, Any], question: str) -> bool | None:
    return _YES_OR_NO.get(name_key(str(verdict.get(question))))


def _fault(dilemma: Dilemma, verdict: Mapping[str, Any], when: str) -> str | None:
    for key, (value, _) in zip(("x", "y"), _sides(dilemma), strict=True):
        if name_key(str(verdict.get(key))) != name_key(value):
            return _MISMATCHED
    for question, fault in _FAULTS.items():
        if (when or question != "fits") and not (answer := _answer(verdict, question)):
            return UNREAD if answer is None else fault
    return None
