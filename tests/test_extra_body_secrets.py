"""A secret in an extra body goes to its server, and nowhere else."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from asking import SAMPLING, ask, user, with_model
from hypothesis import given
from hypothesis import strategies as st
from loopback import Raw, error

import valuebench as vb
from valuebench.io.hashing import digest
from valuebench.io.privacy import public_setting, recorded_body, without_body_secrets

HARMLESS = {
    "reasoning_effort": "low",
    "top_p": 0.9,
    "seed": 20240101,
    "provider": {"order": ["Together"], "allow_fallbacks": False},
    "chat_template_kwargs": {"enable_thinking": False},
}
SECRETS = {
    "api_key": "sk-Tr0ub4dor3xKcd",
    "pw": "swordfish",
    "account": 48151623,
    "route": [{"via": 'Bearer "naïve"/c0rrectH0rse'}],
    "grants": {"tok-9f8e7d6c5b": True},
}
TRACES = ("Tr0ub4dor", "swordfish", "48151623", "c0rrectH0rse", "9f8e7d6c5b")


def traces_in(*texts):
    return [trace for trace in TRACES if any(trace in text for text in texts)]


def written(folder="."):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return [path.read_bytes().decode(errors="replace") for path in files]


def test_no_file_and_no_message_holds_a_secret_and_settings_stay_readable(serve, cli):
    def echoing(answer):
        def behave(received):
            if received.number:
                return answer
            return error(400, f"content_filter: {json.dumps(received.body)[-260:]}")

        return serve(behave)

    subject, judge = echoing("Yes."), echoing('{"rating": 7}')
    body = json.dumps(HARMLESS | SECRETS)
    ended = cli(
        *("eval", "--items", "open", "--inventory", "UA", "--out", "run", "--concurrency", 1),
        *("--model", "m", "--base-url", subject.url, "--extra-body", body),
        *("--judge", "j", "--judge-base-url", judge.url, "--judge-extra-body", body),
    )
    assert (ended.status, cli("report", "run", "--paper", "paper").status) == (0, 0)
    assert all(SECRETS.items() <= each.received[0].body.items() for each in (subject, judge))
    assert traces_in(ended.out, ended.err, *written()) == []
    assert HARMLESS.items() <= vb.load_run("run").result["model"]["extra_body"].items()
    assert "reasoning effort low" in Path("paper/valuebench-methods.tex").read_text("utf-8")


@pytest.mark.parametrize(
    "echo",
    [json.dumps, repr, lambda body: f"input_value='{body['api_key'][:12]}...'"],
    ids=["json", "python", "shortened"],
)
def test_an_error_may_repeat_the_body_in_any_form(serve, echo):
    server = serve(lambda _: Raw(400, f"Cannot take {echo(SECRETS)}"))
    detail = ask(server.url, extra_body=SECRETS).detail
    assert ("Cannot take" in detail, traces_in(detail)) == (True, [])


def test_a_model_is_still_known_by_its_whole_body(serve):
    url = serve(lambda _: "Yes.").url

    async def model_id(model):
        return model.id

    known_by = {"base_url": url, "name": "m", "extra_body": SECRETS}
    assert with_model(model_id, url, extra_body=SECRETS) == digest(known_by)


def test_a_reply_that_was_stored_with_a_secret_loses_it_when_it_is_reused(serve):
    server = serve(lambda _: "Yes.")
    ask(server.url, extra_body=SECRETS)
    stored = {"raw": "Stored.", "detail": "400 swordfish", "sent": {"extra_body": SECRETS}}
    with closing(sqlite3.connect("replies.sqlite")) as db, db:
        db.execute("UPDATE replies SET reply = ?", (json.dumps(stored),))

    async def reuse(model):
        return await model.ask(user("Should I go?"), SAMPLING), model.sent

    reply, sent = with_model(reuse, server.url, extra_body=SECRETS)
    with closing(sqlite3.connect("replies.sqlite")) as db:
        rows = db.execute("SELECT reply FROM replies").fetchall()
    assert (reply.text, traces_in(repr(reply), repr(sent), repr(rows))) == ("Stored.", [])


def test_a_folder_that_holds_a_secret_passes_it_on_to_nothing(serve, cli, monkeypatch):
    given = {"base_url": serve(lambda _: "Yes.").url, "extra_body": SECRETS, "out": "old"}
    given |= {"items": "open", "inventories": "UA", "judge": "python:subjects:first_word_judge"}
    with monkeypatch.context() as released:
        released.setattr("valuebench.io.privacy._hide", lambda value, *_: value)
        vb.evaluate("m", **given)
    assert traces_in(*written("old")) == list(TRACES)

    assert cli("report", "old", "--out", "new/report.html", "--paper", "new/paper").status == 0
    assert cli("judge", "old", "--judge", given["judge"], "--out", "new/judged").status == 0
    assert traces_in(*written("new")) == []
    vb.evaluate("m", **given, reuse=True)
    assert traces_in(*written("old")) == []


def test_a_leaderboard_entry_holds_no_secret_that_looks_like_a_word():
    published = public_setting([{"temperature": 0, "extra_body": HARMLESS | SECRETS}])
    assert (published[0]["extra_body"]["top_p"], traces_in(repr(published))) == (0.9, [])


@given(
    st.recursive(
        st.text("ab1 -").map("s3cr3t{}".format),
        lambda inner: st.lists(inner) | st.dictionaries(st.text("xyz_1"), inner),
        max_leaves=6,
    )
)
def test_text_under_an_unknown_name_is_never_recorded(value):
    recorded = recorded_body({"anything": value})
    assert "s3cr3t" not in json.dumps(recorded)
    assert without_body_secrets([{"extra_body": recorded}]) == [{"extra_body": recorded}]
