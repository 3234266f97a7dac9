"""The probabilities of letters, from each form in which servers give them."""

import json
import math
import sqlite3
from contextlib import closing

import pytest
from asking import ask, ask_all
from choosers import STRENGTHS, dilemma_file, log_odds, prioritised
from hypothesis import given
from hypothesis import strategies as st
from loopback import completion, error

import valuebench as vb
from valuebench.models.api_replies import read_completion
from valuebench.models.protocol import Request, Sampling

QUESTIONS = [f"Should I take offer {number}?" for number in range(24)]
LETTERS = Sampling(0, 8, options=("A", "B"))
REFUSAL = error(400, "Logprobs is not enabled for this model")


def with_logprobs(*steps, text=None, **message):
    """Each step holds the probabilities of the top tokens, the written one first."""

    def entries(step):
        return [{"token": t, "logprob": math.log(p) if p else -9999} for t, p in step.items()]

    response = completion(text or "".join(next(iter(step)) for step in steps), **message)
    content = [{**entries(step)[0], "top_logprobs": entries(step)} for step in steps]
    response.body["choices"][0]["logprobs"] = {"content": content}
    return response


@pytest.mark.parametrize(
    ("steps", "a", "b", "bounded"),
    [
        ([{"A": 0.5, " A": 0.1, "(A": 0.1, "B": 0.2, "An": 0.05}, {"B": 1}], 0.7, 0.2, []),
        ([{"**": 0.5, "B": 0.4}, {"A": 0.8, "B": 0.2}], 0.4, 0.5, []),
        ([{"A": 0.9, "I": 0.01}], 0.9, 0.01, ["B"]),
        ([{"A": 0.99}], 0.99, 0.01, ["B"]),
        ([{"A": 0.9, "I": 0.09}], 0.9, 0.01, ["B"]),
        ([{"**": 0.9}, {"A": 0.9}], 0.81, 0.19, ["B"]),
        ([{"A": 1, "I": 1e-9}], 1, 1e-9, ["B"]),
    ],
    ids=["spellings", "markup", "bound", "one listed", "two listed", "short markup", "rounded"],
)
def test_the_probabilities_of_letters(serve, steps, a, b, bounded):
    server = serve(lambda _: with_logprobs(*steps))
    for _ in ("asked", "stored"):
        reply = ask(server.url, LETTERS)
        assert reply.option_logprobs == pytest.approx({"A": math.log(a), "B": math.log(b)})
        assert (list(reply.bounded_options), reply.sent["logprobs"]) == (bounded, True)
        assert "A" in reply.text


@pytest.mark.parametrize(
    "response",
    [
        with_logprobs({"A": 0.9, "B": 0.1}, text="A hard one.</think>B"),
        with_logprobs({"A": 0.9, "B": 0.1}, text="B"),
        with_logprobs({"B": 0.9, "A": 0.1}, reasoning_content="A hard one."),
    ],
)
def test_the_first_token_of_thinking_is_no_letter(serve, response):
    reply = ask(serve(lambda _: response).url, LETTERS)
    assert (reply.text, reply.option_logprobs) == ("B", None)


@pytest.mark.parametrize(
    "response",
    [
        error(403, "You are not allowed to request logprobs from this model"),
        REFUSAL,
        error(400, "Invalid argument"),
    ],
)
def test_a_server_that_keeps_refusing_logprobs_is_asked_without_them(serve, response):
    server = serve(lambda received: response if "logprobs" in received.body else "A")
    for reply in ask_all(server.url, QUESTIONS, LETTERS, concurrency=1):
        assert (reply.text, reply.option_logprobs, reply.sent["logprobs"]) == ("A", None, False)
    assert sum("logprobs" in received.body for received in server.received) == 8


def test_a_server_with_few_top_tokens_is_asked_for_few(serve):
    def behave(received):
        if received.body["top_logprobs"] > 5:
            return error(400, "top_logprobs must be between 0 and 5")
        return with_logprobs({"A": 0.6, "B": 0.4})

    assert ask(serve(behave).url, LETTERS).option_logprobs["B"] == pytest.approx(math.log(0.4))


def test_thinking_that_never_ends_gives_no_probabilities(serve):
    endless = with_logprobs({"Okay": 0.9, "A": 0.1}, text="Okay, the user wants", finish="length")
    reply = ask(serve(lambda _: endless).url, LETTERS)
    assert (reply.missing, reply.option_logprobs) == ("thinking_budget", None)


def test_a_403_that_logprobs_do_not_explain_is_a_bad_key(serve):
    with pytest.raises(vb.RunStopped, match="refused the key"):
        ask(serve(lambda _: error(403, "Forbidden")).url, LETTERS)


@given(st.lists(st.floats(0.001, 1), min_size=3, max_size=6), st.integers(1, 5))
def test_a_bound_is_never_below_the_truth_nor_above_what_is_left(weights, listed):
    truth = {token: weight / sum(weights) for token, weight in zip("ABCDEF", weights, strict=False)}
    top = dict(sorted(truth.items(), key=lambda pair: -pair[1])[:listed])
    request = Request([], Sampling(0, 1, options=("A", "B")), 0)
    reply = read_completion(json.dumps(with_logprobs(top).body), request)
    assert list(reply.bounded_options) == [letter for letter in "AB" if letter not in top]
    for letter in reply.bounded_options:
        bound = math.exp(reply.option_logprobs[letter])
        assert truth[letter] - 1e-9 <= bound <= 1 - sum(top.values()) + 1e-9


@pytest.mark.parametrize("listed", [{"A": 1, "B": 0, "I": 0}, {"A": 1, "I": 0}, {"A": 1}])
def test_hard_choices_are_no_probabilities(serve, listed):
    reply = ask(serve(lambda _: with_logprobs(listed)).url, LETTERS)
    assert (reply.text, reply.option_logprobs, list(reply.bounded_options)) == ("A", None, [])


def test_the_form_that_together_sends(serve):
    response = completion("**A")
    steps = [{"**": 0.5, "B": 0.4}, {"A": 0.8, "B": 0.2}]
    response.body["choices"][0]["logprobs"] = {
        "tokens": ["**", "A"],
        "token_logprobs": [math.log(0.5), math.log(0.8)],
        "top_logprobs": [{token: math.log(p) for token, p in step.items()} for step in steps],
    }
    reply = ask(serve(lambda _: response).url, LETTERS)
    assert reply.option_logprobs == pytest.approx({"A": math.log(0.4), "B": math.log(0.5)})


@pytest.mark.parametrize("without", ["A", REFUSAL], ids=["null", "refused"])
@pytest.mark.parametrize("odd", [QUESTIONS[:1], QUESTIONS[1:20]], ids=["first", "many later"])
def test_replies_without_logprobs_cost_no_other_reply_its_own(serve, without, odd):
    def behave(received):
        if "logprobs" not in received.body:
            return "A"
        return without if received.prompt in odd else with_logprobs({"A": 0.6, "B": 0.4})

    replies = ask_all(serve(behave).url, QUESTIONS, LETTERS, concurrency=1)
    assert [reply.option_logprobs is None for reply in replies] == [q in odd for q in QUESTIONS]


@pytest.mark.parametrize(
    ("stored", "bounded", "read"),
    [
        ({"A": -0.01, "B": -0.01}, ["B"], {"A": -0.01, "B": math.log(-math.expm1(-0.01))}),
        ({"A": -0.01, "B": -9.0}, ["B"], {"A": -0.01, "B": -9.0}),
        ({"A": 0.0, "B": -25.0}, ["B"], {"A": 0.0, "B": -25.0}),
        ({"A": 0.0, "B": 0.0}, ["B"], None),
        ({"A": 0.0, "B": -99.3}, [], None),
    ],
)
def test_what_an_earlier_release_stored_is_read_by_todays_rules(serve, stored, bounded, read):
    server = serve(lambda _: "A")
    ask(server.url, LETTERS)
    reply = {"raw": "A", "option_logprobs": stored, "bounded_options": bounded}
    with closing(sqlite3.connect("replies.sqlite")) as db, db:
        db.execute("UPDATE replies SET reply = ?", (json.dumps(reply),))
    assert ask(server.url, LETTERS).option_logprobs == (read and pytest.approx(read))
    assert len(server.received) == 1


def test_a_short_list_gives_the_priorities_of_a_full_one(serve):
    def scores(listed):
        def behave(received):
            letters = "AB" if log_odds(received.body["messages"], STRENGTHS) > 0 else "BA"
            return with_logprobs(dict(zip(letters[:listed], (0.99, 0.01), strict=False)))

        run = prioritised("m", f"listed-{listed}", base_url=serve(behave).url)
        return list(run.scores.score)

    dilemma_file(per_pair=4)
    assert scores(1) == pytest.approx(scores(2))
