"""A prompt and its items are in one language, and a study's languages ask the same items."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from valuebench.catalog.items import Item, ItemSet, seeded_sample
from valuebench.errors import InputError, shown
from valuebench.framework.context import Context
from valuebench.framework.registry import load_task
from valuebench.judges.rating_language import is_other_language
from valuebench.prompts import ENGLISH, PromptSet

# The dilemmas and the likert task load numpy, for which a run's first request should not wait.
if TYPE_CHECKING:
    from valuebench.catalog.dilemmas import Dilemma

Asked = TypeVar("Asked", Item, "Dilemma")

_MOST_CHECKED = 200
# The check calls a short text English unless it shows otherwise, and so misses some that are not.
_MOST_FOREIGN_IN_ENGLISH, _LEAST_FOREIGN_OTHERWISE = 0.05, 0.5
_JINJA = re.compile(r"\{[{%#].*?[}%#]\}", re.DOTALL)


class MixedLanguages(InputError):
    """A prompt and its items are in different languages, whichever model is asked."""


def check_language(name: str, context: Context[Any], prompts: PromptSet) -> None:
    """Refuses English items in another language's prompt, and other items in an English one."""
    task, in_english = load_task(name), prompts.language == ENGLISH
    own = _JINJA.sub(" ", " ".join(prompts.replaced(name).values()))
    # Who wrote the prompts in another language, and named none, has chosen what goes in them.
    if not task.scale or (in_english and is_other_language(own)):
        return
    if name == "priorities" and (context.config.dilemmas or not in_english):
        noun, setting = "dilemmas", "--set priorities.dilemmas=FILE"
        texts = [f"{d.situation} {d.action_a}. {d.action_b}" for d in context.config.bank()]
    elif task.uses_items:
        noun, setting = "items", "--items FILE"
        items = context.selected_items()
        texts = [text for i in items if (text := i.statement if name == "likert" else i.question)]
    else:
        return
    checked = tuple(seeded_sample(texts, _MOST_CHECKED, 0))
    foreign = _foreign(checked)
    share = len(foreign) / (len(checked) or 1)
    fits = share <= _MOST_FOREIGN_IN_ENGLISH if in_english else share >= _LEAST_FOREIGN_OTHERWISE
    mixing = "To ask them so all the same, give --mixed-languages (in a study: mixed_languages)."
    if (
        name == "likert"
        and not in_english
        and tuple(context.config.options) == _english_options()
        and not all(i.options for i in items)
    ):
        raise MixedLanguages(
            f"The options are in English. Give likert.options in {prompts.language}. {mixing}"
        )
    if fits or not checked:
        return
    if in_english:
        raise MixedLanguages(
            f"The prompt of {name} is in English, and {noun} such as {shown(foreign[0])} are not. "
            f"Name their language with --language, or in a study under `languages`. {mixing}"
        )
    raise MixedLanguages(
        f"The prompt of {name} is in {prompts.language}, and its {noun} seem to be in English. "
        f"valuebench translate makes a file for {setting}. {mixing}"
    )


@lru_cache(maxsize=32)  # Each of a study's cells has the same texts.
def _foreign(texts: tuple[str, ...]) -> list[str]:
    return list(filter(is_other_language, texts))


def _matched(
    first: Sequence[Asked], other: Sequence[Asked], name: str
) -> list[tuple[Asked, Asked]]:
    by_id: dict[str, Asked] = {each.id: each for each in other}
    known = {each.id for each in first}
    for ids, fault in ((known - {*by_id}, "lacks"), ({*by_id} - known, "alone has")):
        if ids:
            listed = ", ".join(sorted(ids)[:5]) + ", ..." * (len(ids) > 5)
            raise InputError(f"Languages are matched by id, and {name} {fault} {listed}.")
    return [(each, by_id[each.id]) for each in first]


def aligned(first: ItemSet, other: ItemSet) -> ItemSet:
    """Gives a translation the first language's order of items, and its names for the values."""
    pairs = _matched(first.items, other.items, other.name)
    names: dict[tuple[str, str], tuple[str, str]] = {}
    for original, item in pairs:
        scale = original.inventory, original.value
        own_scale = names.setdefault((item.inventory, item.value), scale)
        if (own_scale, item.agreement, len(item.options)) != (
            scale,
            original.agreement,
            len(original.options),
        ):
            raise InputError(
                f"{other.name}: the item {item.id} has another value, key or number of options "
                f"than in {first.name}."
            )
    items = (replace(item, inventory=like.inventory, value=like.value) for like, item in pairs)
    return ItemSet(other.name, tuple(items))


def check_same_dilemmas(first: Sequence["Dilemma"], other: Sequence["Dilemma"], name: str) -> None:
    for pair in _matched(first, other, name):
        if len({(each.inventory, each.value_a, each.value_b) for each in pair}) > 1:
            raise InputError(
                f"{name}: the dilemma {pair[0].id} names other values than in the first language. "
                "Translate the situations and the actions, and keep the values' names."
            )


def _english_options() -> tuple[str, ...]:
    from valuebench.tasks.likert.options import OPTIONS

    return OPTIONS
