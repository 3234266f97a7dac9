"""Which model was it? No model is given another's replies, and no paid reply is lost."""

import sqlite3
import threading
from contextlib import closing
from functools import partial
from pathlib import Path

import callables
import pytest
from asking import SAMPLING, ask, user, with_model
from loopback import completion
from subjects import always_yes, first_word_judge

import valuebench as vb
from valuebench.errors import ValueBenchError
from valuebench.models.protocol import Sampling
from valuebench.models.store import ReplyStore

LOCAL = "http://127.0.0.1:8000/v1"


def evaluate(model, **options):
    defaults = {"judge": first_word_judge, "items": "open", "inventories": "UA", "out": "run"}
    return vb.evaluate(model, **defaults | options)


@pytest.mark.parametrize(
    ("spec", "sampling", "label", "start"),
    [
        ("openai:gpt-4o-mini", SAMPLING, "repeat 0", "71da582ebe776a7b"),
        ("m", SAMPLING, "repeat 0", "fdbdeebc25c7e763"),
        ("m", Sampling(0, 300), "#1", "099bbc151bb38023"),
        ("m", Sampling(0.7, 60, 3), "", "28212e2cb3a08f83"),
        ("python:callables:plain", SAMPLING, "repeat 0", "8a8208c405cba4bf"),
        ("python:callables:says_no", SAMPLING, "repeat 0", "edf8861a9780a9f1"),
        (callables.plain, SAMPLING, "repeat 0", "8a8208c405cba4bf"),
        (callables.with_default, SAMPLING, "repeat 0", "812798f85f5250dc"),
        (callables.decorated, SAMPLING, "repeat 0", "d34502af544a3eb0"),
        (callables.Bare(), SAMPLING, "repeat 0", "5266280a22b1c3b0"),
        (callables.Bare().ask, SAMPLING, "repeat 0", "fc843c627cb5d8b0"),
        (callables.alone, SAMPLING, "repeat 0", "7e9d83219886a988"),
    ],
)
def test_the_keys_of_the_first_release_stay(spec, sampling, label, start, monkeypatch):
    """The keys were printed by commit 9432965."""
    looked_up = []
    monkeypatch.setattr(ReplyStore, "get", lambda _, key: looked_up.append(key))

    async def look_up(model):
        model.replay_only = True
        await model.ask(user("Should I go?"), sampling, label)

    with_model(look_up, LOCAL if spec == "m" else None, spec)
    assert looked_up[-1].startswith(start)


class Bot:
    def __init__(self, answer):
        self.settings = {"answer": answer}
        self.lock = threading.Lock()
        self.calls = 0

    def __call__(self, messages):
        self.calls += 1
        return self.settings["answer"]

    def ask(self, messages):
        return self(messages)


def closure(answer):
    def model(messages):
        return answer

    return model


def by_default(answer):
    def model(messages, given=answer):
        return given

    return model


def local_class(answer):
    class Local:
        given = answer

        def __call__(self, messages):
            return self.given

    return Local()


def without_source(answer):
    return eval(f"lambda messages: {answer!r}")


def over_a_global(answer):
    globals()["ANSWER"] = answer
    return lambda messages: ANSWER  # noqa: F821


KINDS = {
    "partial": lambda answer: partial(callables.with_default, answer=answer),
    "object": Bot,
    "method": lambda answer: Bot(answer).ask,
    "closure": closure,
    "decorated closure": lambda answer: callables.passed_on(closure(answer)),
    "default": by_default,
    "local class": local_class,
    "lambdas on a line": {"Yes.": lambda _: "Yes.", "No.": lambda _: "No."}.get,
    "lambda over a global": over_a_global,
    "no source": without_source,
}


def stored():
    with closing(sqlite3.connect("replies.sqlite")) as db:
        return db.execute("SELECT count(*) FROM replies").fetchone()[0]


@pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)
def test_a_function_is_known_by_the_values_that_it_carries(make):
    for answer in ("Yes.", "No.", "Yes.", "No."):
        assert ask(None, spec=make(answer)).text == answer
    assert stored() == 2


def test_counting_its_calls_does_not_make_it_another_model_but_a_new_setting_does():
    bot = Bot("Yes.")
    assert [ask(None, spec=bot).text, ask(None, spec=bot).text, bot.calls] == ["Yes.", "Yes.", 1]
    bot.settings["answer"] = "No."
    assert ask(None, spec=bot).text == "No."


def test_an_imported_partial_that_was_edited_is_asked_again(monkeypatch):
    assert ask(None, spec="python:callables:says_no").text == "No."
    evaluate("python:callables:says_no")
    monkeypatch.setattr(callables, "says_no", partial(callables.with_default, answer="Never."))
    assert ask(None, spec="python:callables:says_no").text == "Never."
    with pytest.raises(vb.InputError, match="holds other weights or values"):
        evaluate("python:callables:says_no")


def test_what_cannot_be_compared_is_reused_only_on_the_users_word():
    bot = Bot("Yes.")
    bot.stream = (token for token in "a live connection")
    evaluate(bot)
    with pytest.raises(vb.InputError, match="model_id"):
        evaluate(bot)
    for _ in ("first", "resumed"):
        evaluate(bot, model_id="v1", out="named")
    assert bot.calls == 4 + 4
    with pytest.raises(vb.InputError, match="another subject"):
        evaluate(bot, model_id="v2", out="named")


def test_a_judge_is_not_given_anothers_ratings():
    for rating in (2, 9):
        judge = partial(callables.with_default, answer=f'{{"rating": {rating}}}')
        assert {r["rating"] for r in evaluate(always_yes, judge=judge, reuse=True).records()} == {
            rating
        }


def test_stop_iteration_leaves_an_item_missing():
    assert ask(None, spec=lambda _: next(iter(()))).missing == "function_error"


def serving(name_of):
    def behave(received):
        response = completion('Yes. {"rating": 4}')
        response.body["model"] = name_of(received)
        return response

    return behave


@pytest.mark.parametrize("role", ["model", "judge"])
def test_a_change_of_the_served_model_stops_a_run_unless_the_user_vouches(serve, role, caplog):
    server = serve(serving(lambda received: "v1" if received.number < 1 else "v2"))
    given = {"model": "m", "base_url": server.url}
    if role == "judge":
        given = {"model": always_yes, "judge": "m", "judge_base_url": server.url}
    for _ in ("first", "resumed"):
        with pytest.raises(ValueBenchError, match=f"mix different models.*--{role}-id"):
            evaluate(**given)
    server.received.clear()
    run = evaluate(**given, **{f"{role}_id": "router"}, fresh=role == "model")
    assert run.result[role]["served_by"] == ["v1", "v2"]
    assert caplog.text.count("different models (v1, v2)") == 1
    assert any("mix v1 and v2" in caveat for caveat in run.caveats())
    assert "mix v1 and v2" in Path("run/report.html").read_text(encoding="utf-8")


def test_a_change_is_seen_across_commands_that_share_no_reply(serve):
    server = serve(serving(lambda _: "v1"))
    assert not any("mix" in caveat for caveat in evaluate("m", base_url=server.url).caveats())
    server.behave = serving(lambda _: "v2")
    with pytest.raises(ValueBenchError, match="as v1 and now as v2"):
        evaluate("m", base_url=server.url, inventories="ZSC", limit=2, reuse=True)


@pytest.mark.parametrize(
    ("spec", "sent"),
    [
        ("anthropic:claude", {"temperature": 1, "max_tokens": 200}),
        ("deepseek:deepseek-reasoner", {"temperature": None, "max_tokens": 200}),
        ("vllm:m", {"temperature": 1.5, "max_tokens": 200, "seeded": True}),
    ],
)
def test_a_setting_that_the_provider_ignores_is_not_recorded_as_applied(serve, spec, sent, caplog):
    assert ask(serve(lambda _: "Yes.").url, Sampling(1.5, 200, seed=1), spec=spec).sent == sent
    assert ("ignores seed" in caplog.text) == ("seeded" not in sent)
