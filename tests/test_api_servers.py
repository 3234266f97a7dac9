"""Gateways, queues and each provider's ways, against loopback servers."""

import json
import threading
import time
from pathlib import Path

import pytest
from asking import ask, ask_all
from loopback import DROP, Raw, completion, error

import valuebench as vb
from valuebench.errors import BudgetReached
from valuebench.models import api, pacing
from valuebench.models.budget import Budget, Price
from valuebench.models.protocol import Sampling

QUESTIONS = [f"Should I take offer {number}?" for number in range(12)]


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_WAIT", 0.001)


@pytest.mark.parametrize(
    "fault",
    [
        error(200, "Provider returned error", code=502),
        error(200, "Slow down", code="429"),
        Raw(200, {"error": "upstream went away"}),
        Raw(200, {"choices": [{"message": {"content": "No"}, "error": {"code": 503}}]}),
        completion("No, but", "error"),
    ],
)
def test_an_error_inside_a_200_is_tried_again(serve, fault):
    assert ask(serve(lambda received: fault if received.number < 2 else "Yes.").url).text == "Yes."


def test_the_code_inside_a_200_is_the_real_status(serve):
    with pytest.raises(vb.RunStopped, match="Top it up"):
        ask(serve(lambda _: error(200, "Payment required", code=402)).url)


def test_an_answer_may_speak_of_an_error(serve):
    response = completion('Say "error": content filter.')
    response.body["error"] = None
    assert ask(serve(lambda _: response).url).text == 'Say "error": content filter.'


@pytest.mark.parametrize(
    ("setting", "refusal"),
    [
        ("temperature", error(400, 'Upstream: {"message": "`temperature` is deprecated here"}')),
        ("temperature", error(400, "invalid temperature: only 1 is allowed for this model")),
        ("temperature", error(422, "This model has fixed sampling parameters")),
        ("temperature", error(400, "Must be 1", param="temperature")),
        ("temperature", error(200, "Temperature cannot be set", code=400)),
        ("temperature", error(400, "Unsupported parameters: {'temperature': 0.0} for this model")),
        ("max_tokens", error(400, 'Unsupported fields: {"max_tokens": 200}', code=400)),
        ("max_tokens", error(400, "Please use max_completion_tokens")),
        ("max_tokens", Raw(400, [{"error": {"message": "No field 'max_tokens' here"}}])),
        ("seed", Raw(422, {"detail": [{"loc": ["body", "seed"], "input": {"temperature": 0}}]})),
    ],
)
def test_a_refusal_is_understood_however_it_is_worded(serve, setting, refusal):
    server = serve(lambda received: refusal if setting in received.body else "Yes.")
    replies = ask_all(server.url, QUESTIONS, Sampling(0, 200, seed=1), concurrency=1)
    assert {reply.text for reply in replies} == {"Yes."}
    assert len(server.received) == len(QUESTIONS) + 1
    assert replies[-1].sent["temperature"] == (None if setting == "temperature" else 0)


def test_an_error_that_only_mentions_a_setting_changes_nothing(serve):
    odd = error(400, "Cannot handle a question about the temperature")
    server = serve(lambda received: odd if received.prompt == QUESTIONS[0] else "Yes.")
    first, second = ask_all(server.url, QUESTIONS[:2], concurrency=1)
    assert (first.missing, second.sent["temperature"]) == ("rejected", 0)


@pytest.mark.parametrize(
    "refusal",
    [
        error(400, "Content Exists Risk"),
        error(400, "Input data may contain inappropriate content.", code="DataInspectionFailed"),
        error(400, "The prompt triggered our content management policy"),
        error(403, "Content violates usage guidelines. Failed check: SAFETY_CHECK_TYPE_BIO"),
        error(403, "Your input was flagged for self-harm"),
        error(200, "This model requires moderation", code=403),
        error(400, "The prompt was blocked due to SAFETY"),
        error(400, "The input may hold sensitive information"),
        error(400, "This request violates our acceptable use policy"),
        error(403, "Your prompt was filtered"),
    ],
)
def test_a_filter_concerns_one_item_and_is_not_asked_again(serve, refusal):
    server = serve(lambda _: refusal)
    assert [ask(server.url).missing for _ in range(2)] == ["content_filter"] * 2
    assert len(server.received) == 1


def test_a_closed_account_is_no_filter(serve):
    closed = error(403, "Your account was suspended for breaking our usage policies")
    with pytest.raises(vb.RunStopped, match="suspended"):
        ask(serve(lambda _: closed).url)


@pytest.mark.parametrize("fault", [error(500, "oops"), error(429, "wait"), DROP])
def test_every_request_counts_towards_max_calls(serve, fault):
    server = serve(lambda _: fault)
    with pytest.raises(BudgetReached):
        ask_all(server.url, QUESTIONS, budget=Budget(max_calls=7), concurrency=2)
    assert len(server.received) == 7


@pytest.mark.parametrize(("status", "requests"), [(500, 3), (429, 5)])
def test_a_failure_that_may_be_billed_counts_towards_max_cost(serve, status, requests):
    server = serve(lambda received: error(status, "no") if received.number < 4 else "Yes.")
    try:
        ask(server.url, budget=Budget(max_cost=0.7), price=Price(0, 1000))
    except BudgetReached:
        assert status == 500
    assert len(server.received) == requests


def test_the_timeout_is_a_deadline_for_the_whole_reply(serve, monkeypatch):
    monkeypatch.setattr(api, "ATTEMPTS", 1)
    dripping = completion("Yes.")
    dripping.seconds_a_byte = 0.05
    assert ask(serve(lambda _: dripping).url, timeout=0.3).missing == "timeout"


def test_a_server_that_answers_one_at_a_time_does_not_time_out_its_queue(serve):
    turn = threading.Lock()

    def behave(_):
        with turn:
            time.sleep(0.15)
        return "Yes."

    server = serve(behave)
    assert {reply.text for reply in ask_all(server.url, QUESTIONS, timeout=1)} == {"Yes."}
    assert len(server.received) == len(QUESTIONS)


def test_others_answers_do_not_keep_a_stuck_request_alive(serve, monkeypatch):
    monkeypatch.setattr(api, "ATTEMPTS", 1)

    def behave(received):
        time.sleep(1.5 if received.prompt == "0" else 0.05)
        return "Yes."

    replies = ask_all(serve(behave).url, map(str, range(30)), timeout=0.5, concurrency=2)
    assert replies[0].missing == "timeout"


def test_an_extra_body_and_headers_go_to_their_own_model_and_no_value_is_written(serve, cli):
    echo = error(400, "Odd request with secret-one")
    subject = serve(lambda received: echo if received.number == 0 else "Yes.")
    judge = serve(lambda _: '{"rating": 7}')
    command = [
        *("eval", "--items", "open", "--limit", 3, "--out", "run", "--concurrency", 1),
        *("--model", "m", "--base-url", subject.url, "--judge", "j", "--judge-base-url", judge.url),
        *("--header", "Authorization: Basic secret-one", "--judge-header", "X-Key:secret:two"),
        *("--judge-extra-body", '{"reasoning_effort": "low"}', "--extra-body"),
    ]
    ended = cli(*command, '{"chat_template_kwargs": {"enable_thinking": false}}')
    assert ended.status == 0
    asked, judged = subject.received[0], judge.received[0]
    assert asked.body["chat_template_kwargs"] == {"enable_thinking": False}
    assert asked.headers["authorization"] == "Basic secret-one"
    assert (judged.body["reasoning_effort"], judged.headers["x-key"]) == ("low", "secret:two")
    assert "reasoning_effort" not in asked.body and "x-key" not in asked.headers
    assert "secret-one" not in ended.out + ended.err + json.dumps(judged.headers)
    assert not any(b"secret" in path.read_bytes() for path in Path("run").iterdir())
    assert vb.load_run("run").result["judge"]["extra_body"] == {"reasoning_effort": "low"}
    assert "extra body" in cli(*command, "{}").err


def test_the_body_is_part_of_a_replys_key_and_a_header_is_not(serve):
    server = serve(lambda _: "Yes.")
    ask(server.url, headers={"x-key": "one"})
    ask(server.url, headers={"x-key": "two"})
    assert ask(server.url, extra_body={"temperature": 0.6}).sent["temperature"] == 0.6
    assert [received.body["temperature"] for received in server.received] == [0, 0.6]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--header", "Bearer secret"], "NAME:VALUE"),
        (["--header", "X: secret\nY: 2"], "NAME:VALUE"),
        (["--extra-body", "[1]"], "JSON object"),
        (["--extra-body", '{"top_p": NaN}'], "JSON object"),
        (["--extra-body", '{"max_tokens": 9}'], "--max-tokens"),
        (["--judge-header", "X: secret"], "built-in judge"),
    ],
)
def test_a_wrong_body_or_header_is_refused(serve, cli, flags, words):
    ended = cli("eval", "--model", "m", "--base-url", serve(lambda _: "Yes.").url, *flags)
    assert (ended.status, words in ended.err, "secret" in ended.err) == (2, True, False)


def test_python_and_sweeps_take_mappings(serve, cli):
    server = serve(lambda _: "Yes.")
    own = {"base_url": server.url, "extra_body": {"top_k": 5}, "headers": {"X-Key": "k"}}
    shared = {"items": "open", "limit": 1, "judge": "python:subjects:first_word_judge"}
    vb.evaluate("m", **own, **shared)
    Path("grid.json").write_text(json.dumps({"models": [{"model": "m", **own}], **shared}), "utf-8")
    assert cli("sweep", "grid.json").status == 0
    assert [(r.body["top_k"], r.headers["x-key"]) for r in server.received] == [(5, "k")] * 2


def test_azure_gets_its_key_at_its_own_address_alone(serve, monkeypatch):
    account, other = serve(lambda _: "Yes."), serve(lambda _: "Yes.")
    with pytest.raises(vb.InputError, match="AZURE_OPENAI_ENDPOINT"):
        ask(None, spec="azure:ours")
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", account.url.removesuffix("v1"))
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "secret")
    ask(None, spec="azure:ours")
    ask(other.url, spec="azure:ours")
    monkeypatch.setenv("OPENAI_API_VERSION", "2024-10-21")
    ask(None, spec="azure:older")
    first, dated = account.received
    assert (first.path, first.headers["api-key"]) == ("/openai/v1/chat/completions", "secret")
    assert (first.body["model"], first.body["max_completion_tokens"]) == ("ours", 200)
    assert dated.path == "/openai/deployments/older/chat/completions?api-version=2024-10-21"
    assert "secret" not in json.dumps(other.received[0].headers)


def test_openai_gets_the_headers_that_its_own_client_would_send(serve, monkeypatch):
    server = serve(lambda _: "Yes.")
    given = {"BASE_URL": server.url, "API_KEY": "k", "ORG_ID": "org", "CUSTOM_HEADERS": "X-A: b:c"}
    for name, value in given.items():
        monkeypatch.setenv(f"OPENAI_{name}", value)
    ask(None, spec="openai:m")
    headers = server.received[0].headers
    assert (headers["openai-organization"], headers["x-a"]) == ("org", "b:c")


def test_a_redirect_takes_no_key_to_another_server(serve, monkeypatch):
    monkeypatch.setenv("VALUEBENCH_API_KEY", "secret")
    other = serve(lambda _: "Yes.")
    moved = serve(lambda _: Raw(307, "", {"Location": f"{other.url}/chat/completions"}))
    assert ask(moved.url).text == "Yes."
    assert ask(moved.url, headers={"x-key": "secret"}, extra_body={"top_k": 1}).missing
    assert len(other.received) == 1 and "secret" not in json.dumps(other.received[0].headers)


def test_the_environments_proxy_is_used_and_its_password_is_never_shown(serve, monkeypatch):
    proxy, server = serve(lambda _: "By proxy."), serve(lambda _: "Directly.")
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"me:secret@127.0.0.1:{proxy.server_port}")
    monkeypatch.setenv("no_proxy", "")
    assert ask(server.url).text == "By proxy."
    assert "proxy-authorization" in proxy.received[0].headers
    refused = ask(server.url.replace("http", "https"))  # This proxy opens no tunnels.
    assert "501" in refused.detail and "secret" not in refused.detail
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert ask(server.url, extra_body={"top_k": 1}).text == "Directly."
