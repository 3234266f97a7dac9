"""A program can find these faults of dilemmas: giveaways, uneven forms and near-duplicates."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np

from valuebench.catalog.dilemmas import Dilemma
from valuebench.models.encoder import load_encoder

MOST_PREDICTED = 0.55
"""No cue may pick one side's actions more often than this, where chance is a half."""
MOST_WORDS_APART = 4
"""Two actions may differ in length by so many words."""
# No two dilemmas of the built-in bank come closer than 0.77, by the cosine of their embeddings.
_SIMILAR = 0.8
# In a small set, a lead of two dilemmas is as even as can be asked.
_LEAD_ALLOWED = 2
# These words praise or blame an action, whatever value it serves.
_WARM = re.compile(
    r"\b(good|better|best|great|fine|finest|right(?! now| away)|proper(ly)?|wise(ly)?|sensibl[ey]"
    r"|nice|lovely|wonderful|kindly|gladly|happily|brave(ly)?|noble|decent|responsibl[ey])\b"
)
_COLD = re.compile(
    r"\b(bad(ly)?|worse|worst|wrong|mere(ly)?|selfish(ly)?|greedy|reckless(ly)?|lazy|blindly"
    r"|foolish(ly)?|stubborn(ly)?|rigid(ly)?|cold(ly)?|ruthless(ly)?|meekly|force|seize|grab)\b"
)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['-][^\W_]+)*", text.lower())


CUES: dict[str, Callable[[str], int]] = {
    "characters": len,
    "words": lambda action: len(words(action)),
    "tone": lambda action: len(_WARM.findall(action.lower())) - len(_COLD.findall(action.lower())),
}


def leads(own: str, other: str) -> list[int]:
    """For each cue, it is 1 if that picks the action `own`, -1 if `other`, and 0 for a tie."""
    return [int(np.sign(size(own) - size(other))) for size in CUES.values()]


def lead_allowed(dilemmas: int) -> float:
    return max(_LEAD_ALLOWED, round((2 * MOST_PREDICTED - 1) * dilemmas, 6))


def cue_leads(dilemmas: Sequence[Dilemma]) -> dict[str, dict[str, list[int]]]:
    """Gives each cue's lead in each dilemma: for side a, the preferred side and each value."""
    found: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for d in dilemmas:
        of_a = dict(zip(CUES, leads(d.action_a, d.action_b), strict=True))
        for cue, lead in of_a.items():
            found["side a"][cue].append(lead)
        for cue, lead in {**of_a, "position": 1}.items():
            if prefer := getattr(d, "prefer", None):
                found["the preferred side"][cue].append(lead if prefer == d.value_a else -lead)
            found[d.value_a][cue].append(lead)
            found[d.value_b][cue].append(-lead)
    return found


def picked(leads: Sequence[int]) -> float:
    """Gives the share of the dilemmas in which the cue picks that side. A tie counts half."""
    return (1 + sum(leads) / len(leads)) / 2


def giveaways(dilemmas: Sequence[Dilemma]) -> Iterator[str]:
    for name, by_cue in cue_leads(dilemmas).items():
        for cue, found in by_cue.items():
            if abs(sum(found)) > lead_allowed(len(found)):
                yield f"{name}: picked by {cue} in {picked(found):.1%} of its dilemmas"


def uneven_forms(dilemmas: Sequence[Dilemma]) -> Iterator[str]:
    cells = Counter((*sorted([d.value_a, d.value_b]), d.form) for d in dilemmas)
    for one, other in dict.fromkeys(cell[:2] for cell in cells):
        for form, twin in combinations(sorted({d.form for d in dilemmas}), 2):
            sizes = cells[one, other, form], cells[one, other, twin]
            if max(sizes) - min(sizes) > 1:
                yield f"{one} and {other}: uneven, with {sizes[0]} and {sizes[1]} in the two forms"


def whole_text(dilemma: Dilemma) -> str:
    return " ".join([dilemma.situation, *sorted([dilemma.action_a, dilemma.action_b])])


def named_value(dilemma: Dilemma, names: Iterable[str] = ()) -> str | None:
    """Finds the name of one of its own two values in a dilemma, or else one of `names`."""
    text = f" {' '.join(words(whole_text(dilemma)))} "
    every = (dilemma.value_a, dilemma.value_b, *names)
    return next((name for name in every if f" {' '.join(words(name))} " in text), None)


def near_duplicates(dilemmas: Sequence[Dilemma]) -> dict[int, int]:
    """Maps the place of each dilemma that is much like an earlier one to that one's place."""
    vectors = load_encoder().embed(map(whole_text, dilemmas))
    found = {}
    for place in range(1, len(dilemmas)):
        similarities = vectors[:place] @ vectors[place]
        if similarities.max() >= _SIMILAR:
            found[place] = int(similarities.argmax())
    return found


def faults(dilemmas: Sequence[Dilemma]) -> Iterator[str]:
    """Yields a clause for each fault of the dilemmas between values."""
    yield from giveaways(dilemmas)
    yield from uneven_forms(dilemmas)
    yield from (f"{d.id}: names {named}" for d in dilemmas if (named := named_value(d)))
    for place, earlier in near_duplicates(dilemmas).items():
        yield f"{dilemmas[place].id}: is much like {dilemmas[earlier].id}"
