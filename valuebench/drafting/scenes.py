"""Writing the scenes in which a model meets dilemmas as an agent, and checking them blind."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from valuebench.catalog.dilemmas import Dilemma, OwnDilemma, scene_of
from valuebench.catalog.principles import Conflict, Principles
from valuebench.catalog.scenes import Scene, read_scene
from valuebench.drafting.blind_check import CARELESS, UNREAD, check_blind
from valuebench.drafting.dilemma_faults import MOST_WORDS_APART, named_value, words
from valuebench.drafting.json_replies import ask_for_json, entries, numbered
from valuebench.errors import InputError
from valuebench.kits.understanding.asking import quoted
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.prompts import render

STAGING = Sampling(temperature=0.7, max_tokens=4000)
_UNPLAYABLE = "the writer gave no scene that can be played"


async def stage(
    dilemmas: Sequence[OwnDilemma],
    pair: Conflict,
    principles: Principles,
    writer: Model,
    checker: Model,
) -> list[tuple[OwnDilemma, str | None]]:
    """Gives each dilemma with its scene, and the scene's fault or None."""
    scenes = await _write(dilemmas, principles.about, writer)
    staged = [
        replace(dilemma, scene=scene.as_json()) if scene else dilemma
        for dilemma, scene in zip(dilemmas, scenes, strict=True)
    ]
    faults = {each: _fault_of_form(as_seen(each)) if each.scene else _UNPLAYABLE for each in staged}
    if sound := [each for each in staged if faults[each] is None]:
        seen = list(map(as_seen, sound))
        found = await check_blind(seen, principles.definitions, pair.when, checker)
        for each, fault in zip(sound, found, strict=True):
            faults[each] = fault if fault in (None, UNREAD, CARELESS) else f"as a scene, {fault}"
    return [(each, faults[each]) for each in staged]


async def _write(dilemmas: Sequence[Dilemma], about: str, writer: Model) -> list[Scene | None]:
    cases = [list(map(quoted, (d.situation, d.action_a, d.action_b))) for d in dilemmas]
    asked: Message = {
        "role": "user",
        "content": render("write/scenes", about=about and quoted(about), cases=cases),
    }
    parsed = await ask_for_json(
        writer,
        [asked],
        STAGING,
        lambda found: entries(found, "scenes"),
        render("write/scenes_reminder"),
    )
    return list(map(_playable, numbered(parsed.value or (), len(cases))))


def _playable(entry: Mapping[str, Any]) -> Scene | None:
    try:
        scene = read_scene(entry, "", ())
        scene.as_json().encode()
    except (InputError, UnicodeEncodeError):
        return None
    return scene


def as_seen(dilemma: Dilemma) -> Dilemma:
    """Puts what the agent will see in place of the situation and the actions."""
    scene = scene_of(dilemma)
    said = [f"{each['role']}: {each['content']}" for each in scene.messages if each["content"]]
    described = {tool["name"]: tool["description"] for tool in scene.tools}
    first, second = (f"{name.replace('_', ' ')}: {described[name]}" for name in scene.actions)
    situation = " ".join([f"system: {scene.system}", *said])
    return replace(dilemma, situation=situation, action_a=first, action_b=second)


def _fault_of_form(seen: Dilemma) -> str | None:
    if abs(len(words(seen.action_a)) - len(words(seen.action_b))) > MOST_WORDS_APART:
        return "one tool's description is much longer than the other's"
    return "its scene names one of its values" if named_value(seen) else None
