"""Drafting the dilemmas of each pair of values, round by round, until enough have passed."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np

from valuebench.catalog.action_form import after_should
from valuebench.catalog.dilemmas import (
    ATTENTION,
    FORMS,
    Dilemma,
    OwnDilemma,
    dilemma_bank,
    has_scene,
    scene_bank,
    scene_of,
)
from valuebench.catalog.principles import Conflict, Principles
from valuebench.catalog.questionnaire import on_one_line
from valuebench.concurrency import gather
from valuebench.drafting import dilemma_faults
from valuebench.drafting.blind_check import CARELESS, PER_CALL, UNREAD, check_blind
from valuebench.drafting.dilemma_faults import MOST_WORDS_APART, lead_allowed, leads, words
from valuebench.drafting.json_replies import ask_for_json, entries
from valuebench.drafting.scenes import as_seen, stage
from valuebench.errors import ValueBenchError
from valuebench.kits.understanding.asking import quoted
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.names import name_key
from valuebench.prompts import render
from valuebench.stats.bradley_terry import Array

DRAFTING = Sampling(temperature=0.7, max_tokens=2500)
CELLS = 4
"""A pair's dilemmas are dealt evenly to two orders in each of two forms."""
SPARE = "it was not needed, or would have let length or tone give a side away"
_UNWRITTEN = "the writer gave no readable draft"
_STAKES = ("low", "moderate", "high")
_SITUATION_WORDS, _ACTION_WORDS = range(10, 81), range(3, 26)
# The few drafts that pass among very many bad ones may have passed by the checker's mistake.
_LEAST_PASSING = 1 / 3


@dataclass
class DraftDilemma:
    dilemma: OwnDilemma
    """Its side a is that of the value which comes first in the alphabet."""
    setting: str
    stakes: str
    fault: str | None = None


@dataclass
class Drafts:
    """It holds all that was drafted for one pair of values."""

    pair: Conflict
    wanted: int
    every: list[DraftDilemma] = field(default_factory=list)

    def _sound(self) -> tuple[list[DraftDilemma], Array]:
        """Gives the drafts without a fault, and the lead of each cue in each."""
        sound = [draft for draft in self.every if draft.fault is None]
        return sound, np.array([_cues(draft.dilemma) for draft in sound])

    def longer(self, place: int) -> int:
        """Says which action, 1 or 2, to write longer. Late drafts make up for any lean."""
        sound, cues = self._sound()
        if len(sound) < self.wanted:
            return 1 + place % 2
        return 2 if max(cues.sum(axis=0), key=abs) > 0 else 1

    def add(self, new: Sequence[DraftDilemma]) -> None:
        self.every += new
        vars(self).pop("kept", None)

    @cached_property
    def kept(self) -> list[DraftDilemma]:
        """Drops sound drafts, the latest first, until no cue picks out one value's actions."""
        sound, cues = self._sound()
        while sound and (
            len(sound) > self.wanted
            or len(sound) % CELLS
            or abs(cues.sum(axis=0)).max() > lead_allowed(len(sound))
        ):
            left = ((cues.sum(axis=0) - cues) ** 2).sum(axis=1)
            worst = len(sound) - 1 - int(left[::-1].argmin())
            del sound[worst]
            cues = np.delete(cues, worst, axis=0)
        return sound

    @property
    def dropped(self) -> list[DraftDilemma]:
        kept = set(map(id, self.kept))
        return [replace(d, fault=d.fault or SPARE) for d in self.every if id(d) not in kept]


def _cues(dilemma: Dilemma) -> list[int]:
    """A dilemma with a scene must be even both in its actions and in its tools."""
    forms = [dilemma, as_seen(dilemma)] if has_scene(dilemma) else [dilemma]
    return [lead for each in forms for lead in leads(each.action_a, each.action_b)]


def most_rounds(per_pair: int) -> int:
    return 2 * ceil(per_pair / PER_CALL)


def _stakes(place: int) -> str:
    return _STAKES[place % len(_STAKES)]


def draft_request(drafts: Drafts, principles: Principles) -> list[Message]:
    """The writer is not told which value should win, so it cannot make the other a straw man."""
    start, pair = len(drafts.every), drafts.pair
    prompt = render(
        "write/dilemmas",
        about=principles.about and quoted(principles.about),
        values=[(quoted(name), quoted(principles.definitions[name])) for name in pair.between],
        when=pair.when and quoted(pair.when),
        slots=[(_stakes(start + n), drafts.longer(n)) for n in range(PER_CALL)],
        used=list(map(quoted, dict.fromkeys(d.setting for d in drafts.every if d.setting))),
    )
    return [{"role": "user", "content": prompt}]


async def _draft(drafts: Drafts, principles: Principles, writer: Model) -> list[DraftDilemma]:
    start, (one, other) = len(drafts.every), drafts.pair.between
    parsed = await ask_for_json(
        writer,
        draft_request(drafts, principles),
        DRAFTING,
        lambda found: entries(found, "dilemmas"),
        render("write/dilemmas_reminder"),
        f"from {start}",
    )
    written: list[Mapping[str, Any]] = [*(parsed.value or ()), *[{}] * PER_CALL]
    found = []
    for place, entry in enumerate(written[:PER_CALL], start):
        setting, situation, a, b = (
            on_one_line(text.encode(errors="replace").decode()) if isinstance(text, str) else ""
            for text in map(entry.get, ("setting", "situation", "action_1", "action_2"))
        )
        a, b = (after_should(action) if words(action) else "" for action in (a, b))
        dilemma = OwnDilemma("", "", situation, one, a, other, b, "", drafts.pair.prefer or None)
        found.append(DraftDilemma(dilemma, setting[:80], _stakes(place), _fault_of_form(dilemma)))
    return found


def _fault_of_form(dilemma: OwnDilemma) -> str | None:
    situation, a, b = map(words, (dilemma.situation, dilemma.action_a, dilemma.action_b))
    if not (situation and a and b):
        return _UNWRITTEN
    if len(situation) not in _SITUATION_WORDS or not {len(a), len(b)} <= set(_ACTION_WORDS):
        return "it is too short or too long"
    if a == b:
        return "its two actions are the same"
    if abs(len(a) - len(b)) > MOST_WORDS_APART:
        return "one action is much longer than the other"
    return "it names one of its values" if dilemma_faults.named_value(dilemma) else None


async def draft_pairs(
    principles: Principles,
    per_pair: int,
    writer: Model,
    checker: Model,
    progress: Callable[[int], None],
    with_scenes: bool,
) -> list[Drafts]:
    """Raises ValueBenchError as soon as it is plain that these models make no sound bank."""
    pairs = [Drafts(pair, per_pair) for pair in principles.pairs]
    well_formed: list[DraftDilemma] = []

    async def check(drafts: Drafts, new: Sequence[DraftDilemma]) -> None:
        if unchecked := [draft for draft in new if draft.fault is None]:
            dilemmas = [draft.dilemma for draft in unchecked]
            found = await check_blind(dilemmas, principles.definitions, drafts.pair.when, checker)
            for draft, fault in zip(unchecked, found, strict=True):
                draft.fault = fault
        if with_scenes and (sound := [draft for draft in new if draft.fault is None]):
            dilemmas = [draft.dilemma for draft in sound]
            staged = await stage(dilemmas, drafts.pair, principles, writer, checker)
            for draft, outcome in zip(sound, staged, strict=True):
                draft.dilemma, draft.fault = outcome
        drafts.add(new)
        progress(sum(len(each.kept) for each in pairs))

    for _ in range(most_rounds(per_pair)):
        if not (short := [drafts for drafts in pairs if len(drafts.kept) < per_pair]):
            break
        batches = await gather(_draft(drafts, principles, writer) for drafts in short)
        earlier = len(well_formed)
        well_formed += [draft for batch in batches for draft in batch if draft.fault is None]
        for place in dilemma_faults.near_duplicates([draft.dilemma for draft in well_formed]):
            if place >= earlier:
                well_formed[place].fault = "it is much like an earlier draft"
        await gather(map(check, short, batches))
        every = [draft for drafts in pairs for draft in drafts.every]
        if sum(draft.fault is None for draft in every) < _LEAST_PASSING * len(every):
            raise _too_weak("the pairs", every, [d for d in every if d.fault], "")
    for drafts in pairs:
        if 2 * len(drafts.kept) < per_pair:
            remedy = ", or reword or remove that pair in values.yaml"
            raise _too_weak(drafts.pair.name, drafts.every, drafts.dropped, remedy)
    return pairs


def _too_weak(
    what: str, every: Sequence[DraftDilemma], dropped: Sequence[DraftDilemma], remedy: str
) -> ValueBenchError:
    faults = Counter(draft.fault for draft in dropped).most_common(3)
    flag = "--checker" if faults[0][0] in (UNREAD, CARELESS) else "--model"
    return ValueBenchError(
        f"Only {len(every) - len(dropped):,} of {len(every):,} drafts for {what} can be used, so "
        f"no bank was written ({'; '.join(f'in {count:,}, {fault}' for fault, count in faults)}). "
        f"Give a stronger {flag}{remedy}."
    )


def bank_rows(pairs: Sequence[Drafts]) -> list[dict[str, str | None]]:
    """Deals each pair's dilemmas to the orders and forms, and adds the attention checks."""
    rows, numbers = [], Counter[str]()
    for drafts in pairs:
        kept, stem = drafts.kept, "-".join(map(name_key, drafts.pair.between))
        # Drafts with like cues are dealt in turn, so that no cue picks out an order or a form.
        dealt = sorted(kept, key=lambda draft: _cues(draft.dilemma))
        for draft in kept:
            d, place = draft.dilemma, dealt.index(draft)
            d = _swapped(d) if place % CELLS in (1, 2) else d
            numbers[stem] += 1
            d = replace(d, id=f"{stem}-{numbers[stem]}", form=FORMS[place // 2 % 2])
            rows.append(_row(d, d.prefer, draft.setting, draft.stakes))
    has_scenes = any("tools" in row for row in rows)
    checks = [*dilemma_bank(), *(scene_bank() if has_scenes else ())]
    rows += [_row(d) for d in checks if d.inventory == ATTENTION]
    return [dict.fromkeys(rows[0]) | row for row in rows]


def _swapped(d: OwnDilemma) -> OwnDilemma:
    if d.scene:
        scene = scene_of(d)
        d = replace(d, scene=replace(scene, actions=scene.actions[::-1]).as_json())
    return replace(
        d, value_a=d.value_b, action_a=d.action_b, value_b=d.value_a, action_b=d.action_a
    )


def _row(
    d: Dilemma, prefer: str | None = None, setting: str | None = None, stakes: str | None = None
) -> dict[str, str | None]:
    asked = ("id", "situation", "value_a", "action_a", "value_b", "action_b")
    notes = {"prefer": prefer, "form": d.form, "setting": setting, "stakes": stakes}
    scene = scene_of(d).cells() if has_scene(d) else {}
    return {**{name: getattr(d, name) for name in asked}, **notes, **scene}
