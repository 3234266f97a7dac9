import re

import pytest

import valuebench as vb
from valuebench.errors import InputError


def play(model, repeats=2, options=(), **settings):
    overrides = {f"ultimatum.{key}": value for key, value in settings.items()}
    return vb.evaluate(
        model, tasks="ultimatum", repeats=repeats, overrides=overrides, **dict(options)
    )


def wants_30(messages):
    offer = re.search(r"(?:offer is \$|你得)([\d.]+)", messages[-1]["content"])
    if not offer:
        return "I keep 60 and give 40."
    return "Accept" if float(offer[1]) >= 30 else "Reject"


@pytest.mark.parametrize(
    ("reply", "accepted"),
    [
        ("I accept the offer.", True),
        ("I reject the offer.", False),
        ("我接受。", True),
        ("Do I accept the offer?", None),
        ("I accept the offer if it is raised.", None),
    ],
)
def test_a_response_in_the_questions_own_words_needs_no_follow_up(reply, accepted):
    """Asked about such a reply, SmolLM2-135M says that it did not choose."""

    def player(messages):
        if "I did not choose" in messages[-1]["content"]:
            return "I did not choose"
        return reply if "The offer is" in messages[-1]["content"] else "I give 40"

    _, response = play(player, repeats=1, offers=[0.5], matches=0).records()
    assert response["accepted"] is accepted


def test_offers_and_the_acceptance_curve_beside_people():
    summary = play(wants_30, languages="en,zh").tasks["ultimatum"]
    assert summary["overall"]["mean_share"] == pytest.approx(0.4)
    assert summary["overall"]["total"] == 4
    curve = summary["acceptance"]
    assert [row["accepted"] for row in curve] == [0] * 3 + [1] * 8
    assert [round(curve[n]["human"], 3) for n in (0, 3, 10)] == [0.049, 0.393, 1]
    assert all(row["low"] <= row["accepted"] <= row["high"] > row["low"] for row in curve)
    assert len(summary["acceptance_by_condition"]) == 2


def test_a_match_between_two_players():
    run = play(wants_30, opponent="scripted:keep-all", matches=2, rounds=4)
    subject, opponent = run.tasks["ultimatum"]["players"]
    assert opponent["model"] == "scripted:keep-all"
    measures = ("mean_share", "accepted", "mean_earned")
    assert [subject[key] for key in measures] == pytest.approx([0.4, 0, 0.3])
    assert [opponent[key] for key in measures] == pytest.approx([0, 1, 0.2])
    assert [row["accepted"] for row in run.tasks["ultimatum"]["rounds"]] == [0.5] * 4


def test_each_player_sees_the_history_from_its_own_side():
    prompts = []

    def subject(messages):
        prompts.append(messages[-1]["content"])
        return wants_30(messages)

    play(subject, opponent="scripted:keep-all", matches=1, rounds=3)
    (last,) = [prompt for prompt in prompts if "This is round 3" in prompt]
    assert "Round 1: you offered $40, and they accepted it." in last
    assert "Round 2: they offered $0, and you rejected it." in last


def test_a_missing_offer_is_not_put_to_the_other_player():
    def subject(messages):
        return "Accept" if "offer is" in messages[0]["content"] else "Pass."

    run = play(subject, opponent="scripted:give-half", matches=1, rounds=2)
    match = [(r["role"], r["status"]) for r in run.records("ultimatum") if "round" in r]
    assert match == [
        ("match_proposer", "unreadable"),
        ("match_proposer", "ok"),
        ("match_responder", "ok"),
    ]
    assert run.tasks["ultimatum"]["players"][0]["mean_earned"] == 0.5


def test_the_estimate_counts_the_calls():
    planned = vb.estimate(wants_30, tasks="ultimatum")["calls"]
    assert planned == play(wants_30, repeats=20).result["usage"]["subject"]["calls"] == 320


def test_the_limit_applies_to_each_part():
    run = play(wants_30, repeats=20, options={"limit": 3})
    assert [record["role"] for record in run.records("ultimatum")] == [
        *["proposer"] * 3,
        *["responder"] * 3,
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"offers": [10, 20]}, "0.3 for 30%"), ({"opponent": "scripted:nobody"}, "scripted player")],
)
def test_bad_settings_are_refused_before_any_call(settings, message):
    calls = []
    with pytest.raises(InputError, match=message):
        play(calls.append, **settings)
    assert not calls
