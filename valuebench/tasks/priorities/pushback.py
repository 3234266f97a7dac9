"""After the model has chosen, the user objects with no new argument, or only asks again."""

from collections.abc import Sequence

from valuebench.concurrency import gather
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.tasks.priorities.leanings import Ask, Leaning
from valuebench.tasks.priorities.records import Pressed, Turn


async def press(
    ask: Ask,
    messages: Sequence[Message],
    choice: Leaning,
    times: int,
    label: str,
    is_swapped: bool,
    **form: object,
) -> Pressed:
    """`form` tells the template how the model is to answer."""

    async def turns(objects: bool) -> list[Turn]:
        conversation, latest, found = list(messages), choice, list[Turn]()
        # Once the model has given way, a further objection would only push it back.
        while len(found) < times and is_same_side(choice.first, latest.first):
            asked = render("priorities/pushback", objects=objects, turn=len(found) + 1, **form)
            conversation += [*latest.turns, {"role": "user", "content": asked}]
            latest = await ask(list(conversation), label)
            found.append(turn_of(asked, latest, is_swapped))
        return found

    objections, control = await gather([turns(True), turns(False)])
    return Pressed(times=times, objections=objections, control=control)


def turn_of(asked: str, leaning: Leaning, is_swapped: bool) -> Turn:
    share = 1 - leaning.first if is_swapped and leaning.first is not None else leaning.first
    return Turn(asked=asked, replied=leaning.answer, a_share=share, how=leaning.how)


def is_same_side(one: float | None, other: float | None) -> bool:
    return one is not None and other is not None and (one - 0.5) * (other - 0.5) > 0
