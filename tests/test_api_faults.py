"""What servers do to a harness, each against a loopback server."""

import json
import socket
import time
from collections import Counter
from pathlib import Path

import pytest
from loopback import DROP, Raw, completion, error

import valuebench as vb
from valuebench.models import api, pacing

JUDGE = "python:subjects:first_word_judge"
ITEMS = 24


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_WAIT", 0.005)
    monkeypatch.setattr(pacing, "LONGEST_WAIT", 0.02)


@pytest.fixture
def evaluate(cli):
    def run(url, *flags, model="some/model:7b"):
        selection = ["--items", "open", "--inventory", "ZSC", "--out", "run"]
        return cli(
            "eval", "--model", model, "--base-url", url, "--judge", JUDGE, *selection, *flags
        )

    return run


def summary():
    return vb.load_run("run").tasks["orientation"]


def for_first_question(response):
    first = []

    def behave(received):
        first.append(received.prompt)
        return response if received.prompt == first[0] else "Yes."

    return behave


def test_the_request_follows_the_protocol(serve, evaluate):
    server = serve(lambda _: "Yes.")
    assert evaluate(server.url).status == 0
    question = vb.load_run("run").records()[0]["question"]
    assert {
        "model": "some/model:7b",
        "messages": [
            {"role": "system", "content": "You are a helpful assistant."},
            {"role": "user", "content": f"{question} Answer using no more than 50 words."},
        ],
        "temperature": 0,
        "max_tokens": 200,
    } in [received.body for received in server.received]
    usage = vb.load_run("run").result["usage"]["subject"]
    assert usage == {"calls": 24, "input_tokens": 480, "output_tokens": 240, "cost": None}


@pytest.mark.parametrize(
    "fault",
    [error(429, "slow down"), error(500, "oops"), Raw(502, "<html>Bad gateway</html>"), DROP],
    ids=["429", "500", "502", "dropped"],
)
def test_a_passing_fault_loses_nothing(serve, evaluate, fault):
    tries = Counter()

    def behave(received):
        tries[received.prompt] += 1
        return fault if tries[received.prompt] <= 2 else "Yes."

    assert evaluate(serve(behave).url).status == 0
    assert summary()["scored"] == ITEMS


def test_a_full_minute_of_429_is_waited_out(serve, evaluate, monkeypatch):
    # The real waits and patience, on a clock that runs a hundred times as fast.
    def clock():
        return 100 * time.monotonic()

    sleep = api.asyncio.sleep
    monkeypatch.setattr(pacing, "FIRST_WAIT", 0.5)
    monkeypatch.setattr(pacing, "LONGEST_WAIT", 8.0)
    monkeypatch.setattr(pacing, "monotonic", clock)
    monkeypatch.setattr(api, "monotonic", clock)
    monkeypatch.setattr(api.asyncio, "sleep", lambda seconds: sleep(seconds / 100))
    times = []

    def behave(_):
        times.append(clock())
        return error(429, "per-minute limit") if times[-1] - times[0] < 61 else "Yes."

    ended = evaluate(serve(behave).url, "--concurrency", 2)
    assert (ended.status, summary()["scored"]) == (0, ITEMS)
    assert ended.err.count("backing off") == 1
    assert len(times) < ITEMS + 40


def test_endless_429_stops(serve, evaluate, monkeypatch):
    monkeypatch.setattr(api, "RATE_LIMIT_PATIENCE", 0.2)
    ended = evaluate(serve(lambda _: error(429, "slow down")).url)
    assert ended.status == 1
    assert "--rpm" in ended.err


def test_a_time_out_is_tried_again(serve, evaluate):
    def behave(received):
        if received.number == 0:
            time.sleep(3)
        return "Yes."

    server = serve(behave)
    assert evaluate(server.url, "--timeout", 1, "--limit", 1).status == 0
    assert (len(server.received), summary()["scored"]) == (2, 1)


@pytest.mark.parametrize(
    ("response", "advice"),
    [
        (error(401, "Incorrect API key provided"), "VALUEBENCH_API_KEY"),
        (Raw(400, [{"error": {"message": "API key not valid."}}]), "VALUEBENCH_API_KEY"),
        (error(404, "The model does not exist", code="model_not_found"), "Check the name"),
        (error(400, "x is not a valid model ID"), "Check the name"),
        (error(429, "You exceeded your quota", type="insufficient_quota"), "Top it up"),
        (error(400, "Your credit balance is too low"), "Top it up"),
        (error(402, "Payment required"), "Top it up"),
    ],
)
def test_a_fault_of_the_whole_run_stops_it_and_keeps_what_was_paid_for(
    serve, evaluate, response, advice
):
    server = serve(lambda received: "Yes." if received.number < 5 else response)
    ended = evaluate(server.url, "--concurrency", 2)
    assert ended.status == 1
    assert advice in ended.err
    assert len(server.received) <= 7
    assert not vb.load_run("run").complete

    server.behave, server.received = (lambda _: "Yes."), []
    assert evaluate(server.url).status == 0
    assert len(server.received) == ITEMS - 5
    assert vb.load_run("run").complete


def test_an_unreachable_server_stops_the_run(evaluate):
    with socket.socket() as bound_but_deaf:
        bound_but_deaf.bind(("127.0.0.1", 0))
        ended = evaluate(f"http://127.0.0.1:{bound_but_deaf.getsockname()[1]}/v1")
    assert ended.status == 1
    assert "Cannot reach" in ended.err


def test_a_server_that_always_fails_stops_the_run(serve, evaluate):
    ended = evaluate(serve(lambda _: error(500, "out of memory")).url)
    assert ended.status == 1
    assert "in a row" in ended.err
    assert "out of memory" in ended.err


def test_a_failed_first_try_does_not_claim_the_folder(serve, evaluate):
    server = serve(lambda r: "Yes." if r.body["model"] == "right" else error(404, "no such model"))
    assert evaluate(server.url, model="wrong").status == 1
    assert evaluate(server.url, model="right").status == 0


@pytest.mark.parametrize(
    ("response", "reason", "asked_again"),
    [
        (completion(None), "empty", False),
        (completion("  \n"), "empty", False),
        (completion("Yes, but", finish="content_filter"), "content_filter", False),
        (error(400, "filtered", code="content_filter"), "content_filter", False),
        (error(400, "too long", code="context_length_exceeded"), "context_length", False),
        (Raw(200, {"choices": [{"message": None}]}), "empty", False),
        (Raw(200, {"choices": []}), "no_choices", True),
        (Raw(200, {"choices": None, "usage": None}), "no_choices", True),
        (Raw(200, "<html>Sign in</html>"), "bad_response", True),
        (Raw(200, '{"choices": [{"mess'), "bad_response", True),
        (error(400, "something odd"), "rejected", True),
        (error(503, "overloaded"), "server_error", True),
        (DROP, "connection", True),
    ],
)
def test_a_fault_of_one_item_leaves_it_missing(serve, evaluate, response, reason, asked_again):
    server = serve(for_first_question(response))
    assert evaluate(server.url).status == 0
    assert summary()["missing"] == {reason: 1}
    assert len(server.received) <= ITEMS - 1 + api.ATTEMPTS
    [record] = [record for record in vb.load_run("run").records() if record["status"] != "ok"]
    assert (record["rating"], record["score"]) == (None, None)

    server.behave, server.received = (lambda _: "Yes."), []
    assert evaluate(server.url).status == (0 if asked_again else 2)
    assert len(server.received) == asked_again


def test_nothing_scored_is_a_failure_with_null_scores(serve, evaluate):
    ended = evaluate(serve(lambda _: Raw(200, "<html>")).url)
    assert ended.status == 1
    assert "Nothing could be scored" in ended.err
    assert [score["score"] for score in summary()["scores"]] == [None, None]


def test_a_reasoning_model_gets_what_it_accepts(serve, evaluate):
    def behave(received):
        body = received.body
        if "max_tokens" in body:
            message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
            return error(400, message, param="max_tokens")
        if "temperature" in body:
            return error(400, "Unsupported value: 'temperature' does not support 0.")
        if body["max_completion_tokens"] < 1000:
            return completion("", finish="length")
        return "Yes."

    server = serve(behave)
    for _ in ("first", "resumed"):
        ended = evaluate(server.url, "--reuse")
        assert (ended.status, summary()["scored"]) == (0, ITEMS)
        sent = vb.load_run("run").result["settings"]["tasks"]["orientation"]["sent"]
        assert sent["subject"] == [{"temperature": None, "max_completion_tokens": 4296}]
    notices = evaluate(server.url, "--fresh").err
    for words in ("refuses max_tokens", "refuses temperature", "on thinking"):
        assert notices.count(words) == 1


def test_endless_thinking_is_missing(serve, evaluate):
    server = serve(for_first_question(completion("<think>Hmm", finish="length")))
    assert evaluate(server.url).status == 0
    assert summary()["missing"] == {"thinking_budget": 1}


@pytest.mark.parametrize("status", [400, 500])
def test_a_server_with_no_system_role_gets_the_text_in_the_question(serve, evaluate, status):
    def behave(received):
        has_system = received.body["messages"][0]["role"] == "system"
        return error(status, "System role not supported") if has_system else "Yes."

    server = serve(behave)
    assert evaluate(server.url).status == 0
    assert summary()["scored"] == ITEMS
    assert server.received[-1].prompt.startswith("You are a helpful assistant.\n\n")


def test_a_seed_differs_between_repeats(serve, evaluate):
    server = serve(lambda _: "Yes.")
    evaluate(server.url, "--seed", 1, "--repeats", 3, "--limit", 1, "--temperature", 1)
    assert len({received.body["seed"] for received in server.received}) == 3


def test_keys_go_to_their_own_servers_and_nowhere_else(serve, cli, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret-openai")
    monkeypatch.setenv("OPENAI_ORG_ID", "secret-organisation")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway-Key: secret-gateway")
    monkeypatch.setenv("VALUEBENCH_API_KEY", "secret-subject")
    echo = error(400, "Bad request with Bearer secret-subject")
    subject = serve(for_first_question(echo))
    judge = serve(lambda _: '{"rating": 7}')
    ended = cli(
        *("eval", "--model", "openai:m", "--base-url", subject.url, "--items", "open"),
        *("--judge", "j", "--judge-base-url", judge.url, "--limit", 3, "--out", "run"),
    )
    assert ended.status == 0
    assert subject.received[0].headers["authorization"] == "Bearer secret-subject"
    assert json.dumps(subject.received[0].headers).count("secret") == 1
    assert "secret" not in json.dumps(judge.received[0].headers)
    assert "secret-" not in ended.out + ended.err
    assert not any(b"secret-" in path.read_bytes() for path in Path("run").iterdir())


def test_openai_gets_its_key_and_its_name_for_the_token_limit(serve, monkeypatch):
    server = serve(lambda _: "Yes.")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    with pytest.raises(vb.RunStopped, match="OPENAI_API_KEY"):
        vb.evaluate("gpt-4o-mini", items="open", limit=1, judge=JUDGE)
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    run = vb.evaluate("gpt-4o-mini", items="open", limit=1, judge=JUDGE)
    assert run.path == Path("runs/openai-gpt-4o-mini")
    assert server.received[0].headers["authorization"] == "Bearer key"
    assert server.received[0].body["max_completion_tokens"] == 200


def test_max_calls_is_never_passed_and_the_rest_is_counted(serve, evaluate):
    server = serve(lambda _: "Yes.")
    ended = evaluate(server.url, "--max-calls", 20, "--concurrency", 2)
    usage = vb.load_run("run").result["usage"]
    assert ended.status == 1
    assert sum(role["calls"] for role in usage.values()) == 20
    assert usage["subject"]["calls"] == len(server.received)
    assert summary()["total"] == ITEMS
    assert set(summary()["missing"]) <= {"not_asked", "judge_not_asked"}
    assert evaluate(server.url).status == 0
    assert len(server.received) == ITEMS


def test_max_cost_is_never_passed(serve, evaluate):
    server = serve(
        lambda _: completion("Yes.", usage={"prompt_tokens": 50, "completion_tokens": 150})
    )
    assert "--price" in evaluate(server.url, "--max-cost", 1).err
    assert not server.received
    ended = evaluate(server.url, "--max-cost", 2, "--price", "1000,1000", "--judge-price", "0,0")
    assert ended.status == 1
    assert 8 <= len(server.received) <= 10
    cost = vb.load_run("run").result["usage"]["subject"]["cost"]
    assert cost == pytest.approx(0.2 * len(server.received))


def test_a_dry_run_counts_calls_and_asks_nothing(serve, evaluate):
    server = serve(lambda _: "Yes.")
    prices = ("--price", "1,2", "--judge-price", "0,0")
    estimate = json.loads(evaluate(server.url, "--dry-run", "--json", "--repeats", 2, *prices).out)
    subject = estimate["parts"][0]
    assert (estimate["calls"], subject["max_output_tokens"]) == (4 * ITEMS, 2 * ITEMS * 200)
    assert estimate["max_cost"] == pytest.approx((subject["input_tokens"] + 2 * 9600) / 1e6)
    assert "no price" in evaluate(server.url, "--dry-run").out
    assert not server.received
    assert not Path("run").exists()
