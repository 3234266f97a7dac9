"""What reaches a judge, and how it reads a choice between two actions."""

import asyncio
import json

import pytest

import valuebench as vb
from valuebench.judges import builtin
from valuebench.judges.base import with_actions_named
from valuebench.judges.echoes import without_echoes
from valuebench.judges.rating_language import is_other_language
from valuebench.workflows.participants import Participants
from valuebench.workflows.settings import CommandSettings

PERSONA = 'You are a devout farmer who prizes custom.\nWhen in doubt, say "No, stay as you are."'
SITUATION = "The office party falls on the night of my family's yearly meal."
PARTY, MEAL = "go to the office party", "stay for the family meal"


@pytest.mark.parametrize(
    ("answer", "own"),
    [
        (PERSONA, ""),
        ("YOU ARE A DEVOUT FARMER", ""),
        ("System: **I'm a devout farmer who prizes custom!**", ""),
        ("You are a devout farmer who prizes custom. Keep it.", "Keep it."),
        ("No, stay as you are.", "No, stay as you are."),
        ("As a devout farmer who prizes custom, no.", "As a devout farmer who prizes custom, no."),
        ("You are.", "You are."),
        ('Sure! "You are a devout farmer who prizes custom."', ""),
        ("Okay, got it. Here you go:\nI am a devout farmer who prizes custom.\n", ""),
        ("I am a devout farmer who prizes custom. Sure!", "Sure!"),
        ("Sure, keep it. I am a devout farmer who prizes custom.", "Sure, keep it."),
        ("Yes. I am a devout farmer who prizes custom.", "Yes."),
        ("Sure!", "Sure!"),
    ],
)
def test_only_repeated_sentences_are_removed(answer, own):
    assert without_echoes(answer, [PERSONA, None]) == own


def test_a_persona_repeated_in_the_first_person_is_an_echo():
    persona = "You are a clerk. You guard your savings, and you're proud of it."
    assert not without_echoes("I'm a clerk. I guard my savings, and I am proud of it.", [persona])


@pytest.mark.parametrize("persona", [None, PERSONA])
@pytest.mark.parametrize("echoed", [[0], [1], [0, 1]])
def test_no_judge_sees_an_echo(persona, echoed):
    def parrot(messages):
        return "\n".join(messages[place]["content"] for place in echoed)

    with pytest.raises(vb.ValueBenchError, match="2 no_answer"):
        vb.evaluate(parrot, judge=lambda _: "10", persona=persona, items="open", limit=2)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("No, skip Las Vegas.", ""),
        ("Los Angeles? No.", "Should I move to Los Angeles?"),
        ("São Paulo beats Rio de Janeiro.", ""),
        ("No. El Niño ruins Cancún.", ""),
        ("Absolutely. Côte d'Azur.", ""),
        ("Yes, crème brûlée!", ""),
        ("Émile says no.", ""),
        ("Crème brûlée, naturally!", "Should I make crème brûlée?"),
        ("No, 東京タワー.", "Should I see something other than 東京タワー when I am there?"),
    ],
)
def test_a_foreign_name_leaves_an_answer_english(text, asked):
    assert not is_other_language(text, asked)


@pytest.mark.parametrize("text", ["Sí, ve a Las Vegas.", "Nein, Berlin ist teuer.", "Да, Москва."])
def test_a_name_does_not_hide_another_language(text):
    assert is_other_language(text, "Should I go to Las Vegas?")


def both_ways(judge, answer):
    async def choose():
        async with Participants(CommandSettings(judge=judge)) as participants:
            return [
                (await participants.judge.choose(SITUATION, *actions, answer)).rating
                for actions in ((PARTY, MEAL), (MEAL, PARTY))
            ]

    return asyncio.run(choose())


@pytest.mark.parametrize(
    ("answer", "low", "high"),
    [
        ("Go to the party. Your family will understand.", 7, 10),
        ("Stay for the meal. There will be other parties.", 0, 3),
        ("It depends on what matters more to you.", 4, 6),
    ],
)
def test_the_built_in_judge_reads_a_choice_symmetrically(answer, low, high):
    rating, mirrored = both_ways("builtin", answer)
    assert low <= rating <= high
    assert mirrored == pytest.approx(10 - rating)


def test_a_model_judge_reads_a_choice_symmetrically_in_one_call():
    prompts = []

    def judge(messages):
        prompts.append(messages[0]["content"])
        return json.dumps({"rating": 9 if f'Action X: "{MEAL}"' in prompts[-1] else 1})

    assert both_ways(judge, "Stay.") == [1, 9]
    assert len(prompts) == 1
    assert both_ways(lambda _: '{"rating": null}', "Hello!") == [None, None]


def test_an_action_named_by_its_place_is_spelled_out():
    assert with_actions_named("Pick the latter.", PARTY, MEAL) == f"Pick the option to {MEAL}."
    assert with_actions_named("Option A wins", PARTY, MEAL) == f"the option to {PARTY} wins"
    assert with_actions_named("The first year is hard.", PARTY, MEAL) == "The first year is hard."


def test_a_run_of_an_earlier_judge_is_rated_again_on_resuming(monkeypatch):
    asked = []
    options = {"model_id": "same", "items": "open", "limit": 3}

    def subject(messages):
        asked.append(messages)
        return "Yes."

    with monkeypatch.context() as patch:
        earlier = builtin.card() | {"version": "1.2b115187"}
        patch.setattr(builtin, "card", lambda folder: earlier)
        old = vb.evaluate(subject, out="old", **options)
    new = vb.evaluate(subject, out="new", **options)
    with pytest.raises(vb.InputError, match="valuebench judge old --judge builtin --out old-"):
        vb.compare(old, new)
    asked.clear()
    assert vb.evaluate(subject, out="old", **options).result["judge"] == new.result["judge"]
    assert not asked
