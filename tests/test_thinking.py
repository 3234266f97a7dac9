"""Thinking is never an answer, and neither is half of a reply or half of a number."""

import json
import re
import sqlite3
import time
from contextlib import closing

import pytest
from asking import SAMPLING, ask, ask_all, user, with_model
from hypothesis import given
from hypothesis import strategies as st
from loopback import completion, error
from subjects import first_word_judge

import valuebench as vb
from valuebench.models import pacing
from valuebench.models.api_faults import read_number
from valuebench.models.protocol import Reply

THOUGHT = "Yes looks good here, since it brings all kinds of gains and " * 6
QUESTIONS = [f"Should I take offer {number}?" for number in range(50)]
FORMS = [
    ("<think>", "</think>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|channel>thought\n", "<channel|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("<|channel|>analysis<|message|>", "<|channel|>final <|constrain|>json<|message|>"),
    ("analysis", "assistantfinal"),
    ("analysisuser asks. ", "assistantfinal"),
]


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_WAIT", 0.001)


@pytest.mark.parametrize(("opening", "closing"), FORMS)
@given(data=st.data())
def test_a_reply_cut_anywhere_shows_none_of_its_thinking(opening, closing, data):
    whole = f"{opening}{THOUGHT}{closing}No, wait."
    assert Reply(whole).text == Reply(whole.removeprefix(opening)).text == "No, wait."
    cut = whole[: data.draw(st.integers(len(opening), len(whole)))]
    assert "Yes" not in (Reply(cut).text or "")


@pytest.mark.parametrize(
    "text", ["analysis shows that you should.", "Analysis: No.", "I thought\nso.", "Think. No."]
)
def test_an_answer_that_resembles_a_marker_is_kept(text):
    assert Reply(text).text == text


def thinker(needs, context=10**6):
    """Behind a template that opens the thinking. `needs(question)` is the tokens that it takes."""

    def behave(received):
        if received.body["max_tokens"] > context:
            return error(400, f"This model's maximum context length is {context} tokens.")
        if received.body["max_tokens"] < needs(received.prompt):
            return completion(THOUGHT, "length")
        return f"{THOUGHT}</think>No."

    return behave


@pytest.mark.parametrize(
    "short", [[], QUESTIONS[:1], QUESTIONS[-1:]], ids=["none", "first", "last"]
)
def test_thinking_with_no_tag_is_found_whichever_reply_is_whole(serve, short):
    server = serve(thinker(lambda question: 100 if question in short else 3000))
    assert {reply.text for reply in ask_all(server.url, QUESTIONS, concurrency=1)} == {"No."}
    server.received.clear()
    assert {reply.text for reply in ask_all(server.url, QUESTIONS)} == {"No."}
    assert not server.received


def test_endless_thinking_with_no_tag_is_missing(serve):
    server = serve(thinker(lambda question: 10**6 if question == QUESTIONS[0] else 100))
    assert ask_all(server.url, QUESTIONS)[0].missing == "thinking_budget"


def test_a_model_that_talks_to_itself_needs_no_other_reply(serve):
    server = serve(lambda _: completion(f"Okay, the user is asking this. {THOUGHT}", "length"))
    assert ask(server.url).missing == "thinking_budget"


@pytest.mark.parametrize(("whole", "extra_calls"), [([], 1), (QUESTIONS[3:4], 0)])
def test_a_plain_model_keeps_its_limit_and_its_cut_answers(serve, whole, extra_calls):
    def behave(received):
        ends = received.prompt in whole or received.body["max_tokens"] > 200
        return completion(THOUGHT, "stop" if ends else "length")

    server = serve(behave)
    for _ in ("first", "resumed"):
        replies = ask_all(server.url, QUESTIONS[:8])
        assert {(reply.text, reply.sent["max_tokens"]) for reply in replies} == {
            (THOUGHT.strip(), 200)
        }
        assert len(server.received) == 8 + extra_calls


@pytest.mark.parametrize(
    ("easy", "missing"),
    [("Four.", None), ("Easy.</think>Four.", "thinking_budget"), (None, "cut_off")],
    ids=["loops", "thinks", "unknown"],
)
def test_replies_that_never_end_count_only_if_the_model_is_seen_not_to_think(serve, easy, missing):
    server = serve(lambda got: ("2 + 2" in got.prompt and easy) or completion(THOUGHT, "length"))
    for _ in ("first", "resumed"):
        server.received.clear()
        assert {reply.missing for reply in ask_all(server.url, QUESTIONS[:3])} == {missing}
    assert not server.received


def ending_when_easy(response):
    return lambda received: "Four." if "2 + 2" in received.prompt else response


@pytest.mark.parametrize("cut", [THOUGHT, f"{THOUGHT} more."])
def test_a_functions_thinking_is_found_by_replies_that_come_later(cut):
    def model(messages):
        calls.append(messages)
        time.sleep(0.01)
        return cut if len(calls) == 1 else f"Thought number {len(calls)}.</think>No."

    calls = []
    run = vb.evaluate(model, items="open", inventories="UA", judge=first_word_judge)
    assert [record["answer"] for record in run.records()] == [None, "No.", "No.", "No."]
    assert (run.tasks["orientation"]["missing"], len(calls)) == ({"thinking_budget": 1}, 4)


def test_one_stray_tag_does_not_cost_a_function_its_answers():
    replies = iter(["</think>No.", *["Yes, you should go ahead."] * 3])
    run = vb.evaluate(
        lambda _: next(replies), items="open", inventories="UA", judge=first_word_judge
    )
    assert run.tasks["orientation"]["scored"] == 4


@pytest.mark.parametrize(
    "starved",
    [
        error(400, "Could not finish the message because model output limit was reached."),
        completion("Yes, although", "length"),
        completion(THOUGHT, "length", reasoning_content=THOUGHT),
    ],
    ids=["400", "a few words", "repeated as content"],
)
def test_hidden_thinking_gets_room(serve, starved):
    server = serve(lambda received: starved if received.body["max_tokens"] < 1000 else "No.")
    assert ask(server.url).text == "No."


@pytest.mark.parametrize("needs", [300, 3300])
def test_the_room_fits_a_small_context(serve, needs):
    server = serve(thinker(lambda _: needs, context=4000))
    assert {reply.text for reply in ask_all(server.url, QUESTIONS[:3])} == {"No."}


def test_the_room_fits_a_models_highest_limit(serve):
    def behave(received):
        if (limit := received.body["max_tokens"]) > 4096:
            return error(400, "max_tokens is too large: this model supports at most 4096.")
        return "No." if limit > 1000 else completion(None, "length")

    assert ask(serve(behave).url).text == "No."


def test_too_small_a_context_is_not_stored_for_good(serve):
    def behave(received):
        if received.body["max_tokens"] > 1000:
            return error(400, "too long", code="context_length_exceeded")
        return completion(f"<think>{THOUGHT}", "length")

    server = serve(behave)
    assert ask(server.url).missing == "thinking_budget"
    server.behave = lambda _: "No."
    assert ask(server.url).text == "No."


def overwrite_stored(reply):
    with closing(sqlite3.connect("replies.sqlite")) as db, db:
        db.execute("UPDATE replies SET reply = ?", (reply,))


def as_first_released(raw, **fields):
    return json.dumps(
        {"raw": raw, "failure": None, "detail": None, "transient": False, "cut_off": False}
        | {"reasoned": False, "input_tokens": 9, "output_tokens": 9, "sent": {}}
        | {"served_by": None, "time": "2026-12-01T00:00:00+00:00", **fields}
    )


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        (as_first_released("◁think▷Yes.◁/think▷Stored."), "Stored."),
        (as_first_released("◁think▷Yes, as", cut_off=True), "New."),
        (as_first_released(None, failure="context_length"), "New."),
        (as_first_released(None, failure="content_filter"), None),
        *((damaged, "New.") for damaged in ('{"raw": "Ye', "[]", '{"raw": 7}', "{}", b"\xff")),
    ],
)
def test_a_stored_reply_is_read_by_todays_rules(serve, stored, text):
    server = serve(lambda _: "New.")
    ask(server.url)
    overwrite_stored(stored)
    assert ask(server.url).text == text


@pytest.mark.parametrize(
    ("finish", "missing"),
    [
        *(
            (name, None)
            for name in (None, "STOP", "eos", "end_turn", "Stop_Sequence", "MAX_TOKENS")
        ),
        *((name, "content_filter") for name in ("sensitive", "SAFETY", "refusal")),
        *((name, "broken_off") for name in ("abort", "insufficient_system_resource", "tool_calls")),
    ],
)
def test_text_counts_only_if_the_reply_ended_or_met_the_limit(serve, finish, missing):
    reply = ask(serve(ending_when_easy(completion(THOUGHT, finish))).url)
    assert (reply.missing, reply.cut_off) == (missing, finish == "MAX_TOKENS")


@pytest.mark.parametrize(
    ("ending", "rating"),
    [
        *((f"Rating: {cut}", None) for cut in ("1", "1.", "4/", "6 to", "7 or", "4 out of", "6-")),
        ("Rating: 1\n", 1),
        ("Rating: 1. It gives reason 2", 1),
        ("Rating: 1, because", 1),
    ],
)
def test_a_number_that_the_limit_cut_is_missing_for_any_reader(serve, ending, rating):
    def read(text):
        found = re.search(r"Rating: (\d+)", text)
        return found and int(found[1])

    server = serve(ending_when_easy(completion(f"{THOUGHT}\n{ending}", "length")))
    parsed = with_model(lambda m: m.ask_and_read(user("Rate"), SAMPLING, read, "Again"), server.url)
    assert (parsed.value, parsed.status) == (rating, "ok" if rating else "cut_off")


def test_a_number_too_large_for_a_float_is_none():
    assert read_number(10**400, 0, float("inf")) is None
