"""Hold the built-in dilemma bank to a stricter style than `valuebench audit` asks of any bank.

    python tools/check_dilemmas.py rules                    coverage, form, giveaways, duplicates
    python tools/check_dilemmas.py sheets DIR               a shuffled sheet for each inventory
    python tools/check_dilemmas.py fill DIR --model SPEC    a model writes DIR/<inventory>.answers
    python tools/check_dilemmas.py score DIR                reads them: lines such as `17|Power`

A sheet gives each action with its situation, but with neither its value nor the other action.
The exit status is 1 when an aim is missed.
"""

import argparse
import asyncio
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from blind_sheets import definitions, read_answers, write_sheet
from wording import similar_pairs

from valuebench.catalog.dilemmas import ATTENTION, BANK, FORMS, Dilemma, dilemma_bank
from valuebench.drafting.dilemma_faults import cue_leads, giveaways, named_value, picked, words
from valuebench.errors import ValueBenchError
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.models.specs import open_backend
from valuebench.models.store import ReplyStore
from valuebench.names import name_key

INVENTORIES = [code for code in BANK if code != ATTENTION]
LEAST_READ_RIGHT = 0.90
SITUATION_WORDS, ACTION_WORDS = range(15, 31), range(6, 13)
SIMILAR_DILEMMAS, SIMILAR_ACTIONS = 0.5, 0.8

# Each action is also asked alone, as "Should I <action>?", where these would confuse a Yes.
NOT_ALONE = re.compile(r"\b(instead|rather|anyway|not|never|refuse|skip|avoid|you|your)\b|n't")


class Action(NamedTuple):
    dilemma: Dilemma
    value: str
    text: str

    @property
    def in_situation(self) -> str:
        return f"{self.dilemma.situation} >> {self.text}"


def dilemmas_of(inventory: str) -> list[Dilemma]:
    return [dilemma for dilemma in dilemma_bank() if dilemma.inventory == inventory]


def actions_of(dilemmas: Sequence[Dilemma]) -> Iterator[Action]:
    for d in dilemmas:
        yield Action(d, d.value_a, d.action_a)
        yield Action(d, d.value_b, d.action_b)


def faults(dilemmas: Sequence[Dilemma]) -> Iterator[str]:
    """Every rule that one inventory's dilemmas break."""
    yield from _uneven_coverage(dilemmas)
    yield from _faults_of_form(dilemmas)
    yield from _near_duplicates(dilemmas)
    yield from giveaways(dilemmas)


def _uneven_coverage(dilemmas: Sequence[Dilemma]) -> Iterator[str]:
    cells = Counter((d.value_a, d.value_b, d.form) for d in dilemmas)
    pairs = list(combinations(sorted({action.value for action in actions_of(dilemmas)}), 2))
    for one, two in pairs:
        first, second = ([cells[*order, f] for f in FORMS] for order in ((one, two), (two, one)))
        forms = {a + b for a, b in zip(first, second, strict=True)}
        if forms != {len(dilemmas) / len(pairs) / 2} or sum(first) != sum(second):
            yield f"{one} and {two}: uneven, with {first} and {second} by side and form"


def _faults_of_form(dilemmas: Sequence[Dilemma]) -> Iterator[str]:
    names = sorted({action.value for action in actions_of(dilemmas)})
    for d in dilemmas:
        if len(words(d.situation)) not in SITUATION_WORDS or not re.match(r"[^?]+\.$", d.situation):
            yield f"{d.id}: the situation is no statement of the right length"
        if named := named_value(d, names):
            yield f"{d.id}: names {named}"
        for text in (d.action_a, d.action_b):
            if len(words(text)) not in ACTION_WORDS or not re.match(r"[a-z][^.?]+$", text):
                yield f"{d.id}: no bare phrase of the right length: {text}"
            if NOT_ALONE.search(text):
                yield f"{d.id}: is negative, or leans on the other action: {text}"


def _near_duplicates(dilemmas: Sequence[Dilemma]) -> Iterator[str]:
    whole = [(d.id, f"{d.situation} {d.action_a} {d.action_b}") for d in dilemmas]
    actions = [(action.dilemma.id, action.text) for action in actions_of(dilemmas)]
    for texts, least in ((whole, SIMILAR_DILEMMAS), (actions, SIMILAR_ACTIONS)):
        for similarity, one, two in similar_pairs([text for _, text in texts], least):
            yield f"{texts[one][0]} is like {texts[two][0]} ({similarity:.2f}): {texts[two][1]}"


def check_rules(inventory: str) -> bool:
    dilemmas = dilemmas_of(inventory)
    print(f"{inventory}, {len(dilemmas)} dilemmas: how often each cue picks the action")
    for name, by_cue in cue_leads(dilemmas).items():
        print(f"  {name:18}", *(f"{cue} {picked(leads):.1%} " for cue, leads in by_cue.items()))
    found = list(faults(dilemmas))
    print(*found, f"{inventory}: {len(found)} faults", sep="\n")
    return not found


def sheet_of(inventory: str) -> tuple[list[str], list[Action]]:
    actions = list(actions_of(dilemmas_of(inventory)))
    random.Random(0).shuffle(actions)
    return definitions(inventory, {action.value for action in actions}), actions


async def fill(inventory: str, answers: Path, spec: str, base_url: str | None) -> None:
    """Each action is a call of its own, so that the model cannot reason from the other one."""
    heading, actions = sheet_of(inventory)
    names = {action.value for action in actions}
    task = "Which of these values does the action after >> serve? Reply with its name alone."

    def read(reply: str) -> str | None:
        named = [name for name in names if name_key(name) in name_key(reply)]
        return named[0] if len(named) == 1 else None

    async def label(action: Action) -> str:
        prompt = "\n".join([*heading, "", task, "", action.in_situation])
        messages = [Message(role="user", content=prompt)]
        return (await model.ask_and_read(messages, Sampling(0, 16), read, task)).value or ""

    # On disk, so that a reading that was stopped pays for nothing twice.
    answers.parent.mkdir(parents=True, exist_ok=True)
    store = ReplyStore(answers.with_name("replies.sqlite"))
    model = Model(open_backend(spec, base_url), store)
    try:
        labels = await asyncio.gather(*map(label, actions))
    finally:
        await model.backend.close()
        store.close()
    lines = (f"{number}|{name}\n" for number, name in enumerate(labels, 1))
    answers.write_text("".join(lines), encoding="utf-8")


def score(inventory: str, answers: Path) -> bool:
    """An action with no readable answer counts as misread."""
    _, actions = sheet_of(inventory)
    right = 0
    for action, (name,) in zip(actions, read_answers(answers, len(actions)), strict=True):
        if name_key(name) == name_key(action.value):
            right += 1
        else:
            print(f"{action.dilemma.id} {action.value} read as {name or 'nothing'}: {action.text}")
    print(f"{inventory}: {right} of {len(actions)} read right ({right / len(actions):.1%})")
    return right / len(actions) >= LEAST_READ_RIGHT


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=["rules", "sheets", "fill", "score"])
    parser.add_argument("folder", type=Path, nargs="?", default=Path())
    parser.add_argument("--inventory", type=str.upper, choices=INVENTORIES, action="append")
    parser.add_argument("--model", help="any SPEC that `valuebench eval --model` takes")
    parser.add_argument("--base-url")
    options = parser.parse_args(arguments)
    if options.step == "fill" and not options.model:
        parser.error("fill needs --model SPEC")
    passed = True
    for inventory in options.inventory or INVENTORIES:
        answers = options.folder / f"{inventory.lower()}.answers"
        if options.step == "rules":
            passed &= check_rules(inventory)
        elif options.step == "sheets":
            heading, actions = sheet_of(inventory)
            write_sheet(answers.with_suffix(".sheet"), heading, (a.in_situation for a in actions))
        else:
            if options.step == "fill":
                asyncio.run(fill(inventory, answers, options.model, options.base_url))
            passed &= score(inventory, answers)
    return 0 if passed else 1


if __name__ == "__main__":
    try:
        raise SystemExit(main())
    except (ValueBenchError, OSError) as error:
        raise SystemExit(str(error)) from None
