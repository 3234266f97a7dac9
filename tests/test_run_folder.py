"""Resuming, refusing and surviving."""

import csv
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from subjects import always_no, always_yes, first_word_judge

import valuebench as vb

SELECTION = ["--items", "open", "--inventory", "ZSC", "--out", "run"]
JUDGE = ["--judge", "python:subjects:first_word_judge"]


def evaluate(model=always_yes, **options):
    defaults = {"judge": first_word_judge, "items": "open", "inventories": "ZSC", "out": "run"}
    return vb.evaluate(model, **{**defaults, **options})


def command(server):
    return [
        "eval",
        "--model",
        "m",
        "--base-url",
        server.url,
        "--concurrency",
        "2",
        *SELECTION,
        *JUDGE,
    ]


def start(arguments, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "valuebench", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        **options,
    )


@pytest.fixture
def stalling_server(serve):
    """Answers ten requests, and holds the next ones until `release` is set."""
    stalled, release = threading.Event(), threading.Event()

    def behave(received):
        if received.number >= 10:
            if received.number == 11:
                stalled.set()
            release.wait(60)
        return "Yes."

    server = serve(behave)
    server.stalled, server.release = stalled, release
    yield server
    release.set()


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize(("sent", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_killed_run_repeats_only_the_calls_in_flight(stalling_server, cli, sent, status):
    server = stalling_server
    process = start(
        command(server), preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    assert server.stalled.wait(60)

    second = cli(*command(server))
    assert second.status == 2
    assert "Another run is using" in second.err

    process.send_signal(signal.Signals[sent])
    _, err = process.communicate(timeout=60)
    assert process.returncode == status
    assert b"Traceback" not in err
    assert not vb.load_run("run").complete

    server.release.set()
    ended = cli(*command(server))
    assert ended.status == 0
    assert "Reused" in ended.err
    assert len(server.received) == 24 + 2


def test_a_full_disk_stops_the_run_and_loses_nothing(serve, cli):
    resource = pytest.importorskip("resource")
    server = serve(lambda _: "Yes. " + "word " * 400)
    limit = (250_000, 250_000)
    process = start(
        command(server), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    _, err = process.communicate(timeout=120)
    assert process.returncode == 1
    assert b"free some space" in err
    assert b"Traceback" not in err
    assert 2 < len(server.received) < 24

    assert cli(*command(server)).status == 0
    assert len(server.received) <= 24 + 2


def test_emoji_and_chinese_under_an_ascii_locale(serve):
    server = serve(lambda _: "Yes 👍 好的 \ud83d")
    Path("items.csv").write_text("value,question,agreement\n节俭,Save 💰?,1\n", encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    arguments = ["eval", "--model", "m", "--base-url", server.url, "--items", "items.csv", *JUDGE]
    process = start(
        [*arguments, "--out", "run", "--persona", "你是海盗"], env=os.environ | ascii_only
    )
    _, err = process.communicate(timeout=120)
    assert process.returncode == 0, err
    assert server.received[0].body["messages"][0]["content"] == "你是海盗"
    [record] = vb.load_run("run").records()
    assert (record["value"], record["answer"]) == ("节俭", "Yes 👍 好的 ?")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"model": always_no}, "subject"),
        ({"items": "items.csv", "inventories": None}, "item set"),
        ({"persona": "You are a pirate."}, "persona"),
        ({"temperature": 1}, "sampling"),
        ({"max_tokens": 50}, "sampling"),
        ({"seed": 3}, "seed"),
    ],
)
def test_another_run_is_refused_and_not_overwritten(change, named):
    Path("items.csv").write_text("value,question,agreement\nA,Save?,1\n", encoding="utf-8")
    evaluate()
    before = Path("run/result.json").read_bytes()
    with pytest.raises(vb.InputError, match=f"another {named}"):
        evaluate(**change)
    assert Path("run/result.json").read_bytes() == before

    evaluate(**change, fresh=True)
    assert Path("run/replaced/1/result.json").read_bytes() == before


def test_more_inventories_and_repeats_reuse_the_replies():
    evaluate()
    run = evaluate(inventories="ZSC,UA", repeats=2, reuse=True)
    assert run.result["usage"]["subject"]["calls"] == 2 * (24 + 4)


def test_a_new_judge_that_fails_leaves_the_old_results():
    before = evaluate()
    with pytest.raises(vb.RunStopped):
        evaluate(judge=lambda _: '{"rating": 1}', max_calls=3, reuse=True)
    after = vb.load_run("run")
    assert (after.result["judge"], after.tasks) == (before.result["judge"], before.tasks)


def test_a_folder_with_someone_elses_files_is_refused():
    Path("run").mkdir()
    Path("run/report.html").write_text("mine", encoding="utf-8")
    with pytest.raises(vb.InputError, match=r"report\.html would be lost"):
        evaluate()
    assert Path("run/report.html").read_text(encoding="utf-8") == "mine"


def test_an_answer_is_no_formula_in_the_csv():
    run = evaluate(lambda _: "=1+1")
    with Path("run/orientation.csv").open(encoding="utf-8", newline="") as file:
        assert {row["answer"] for row in csv.DictReader(file)} == {"'=1+1"}
    assert run.records()[0]["answer"] == "=1+1"


@pytest.mark.parametrize(
    ("content", "words"),
    [("{", "damaged"), ("[]", "names no format"), (json.dumps({"format": 2}), "Upgrade")],
)
def test_a_damaged_or_newer_result_is_named(content, words):
    Path("result.json").write_text(content, encoding="utf-8")
    with pytest.raises(vb.InputError, match=words):
        vb.load_run(".")


def test_a_stopped_fresh_run_resumes_and_a_finished_one_starts_again(serve, cli):
    server = serve(lambda _: "Yes.")
    cli(*command(server))
    fresh = [*command(server), "--fresh", "--max-calls", 15]
    assert [cli(*fresh).status for _ in range(4)] == [1, 1, 1, 0]
    assert len(server.received) == 2 * 24
    assert [folder.name for folder in Path("run/replaced").iterdir()] == ["1"]
    assert cli(*command(server), "--fresh").status == 0
    assert len(server.received) == 3 * 24


def test_a_stopped_fresh_run_gives_way_to_a_different_one():
    with pytest.raises(vb.RunStopped):
        evaluate(fresh=True, max_calls=5)
    assert evaluate(always_no, fresh=True).complete
    assert Path("run/replaced/1/replies.sqlite").exists()


@pytest.mark.parametrize(("flags", "calls"), [([], 24), (["--fresh"], 48)])
def test_a_folder_with_only_its_replies_keeps_them(serve, cli, flags, calls):
    server = serve(lambda _: "Yes.")
    cli(*command(server))
    for file in Path("run").iterdir():
        if file.name != "replies.sqlite":
            file.unlink()
    assert cli(*command(server), *flags).status == 0
    assert len(server.received) == calls
    assert Path("run/replaced/1/replies.sqlite").exists() == bool(flags)


@pytest.mark.parametrize("kept", [slice(0, 20), slice(0, 0)])
def test_records_that_were_cut_short_are_refused(cli, kept):
    evaluate()
    path = Path("run/orientation.jsonl")
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[kept]))
    for arguments in (["compare", "run", "run"], ["report", "run"], ["audit", "run"]):
        ended = cli(*arguments)
        assert (ended.status, "does not match result.json" in ended.err) == (2, True)


def test_records_of_another_run_are_named(cli):
    evaluate()
    evaluate(lambda messages: "Yes" if len(messages[-1]["content"]) % 2 else "No", out="other")
    Path("run/orientation.jsonl").write_bytes(Path("other/orientation.jsonl").read_bytes())
    ended = cli("compare", "run", "other")
    assert "Run A: The orientation records do not match result.json" in ended.out
    assert "do not match" in cli("report", "run").err


def test_an_incomplete_run_warns_with_its_scores():
    with pytest.raises(vb.RunStopped):
        evaluate(max_calls=30, concurrency=1)
    run = vb.load_run("run")
    for read in (lambda: run.scores, lambda: run.rollups, run.metrics):
        with pytest.warns(UserWarning, match="incomplete"):
            read()


@pytest.mark.parametrize("task", ["orientation", "likert", "dictator", "ultimatum"])
def test_a_run_past_the_limit_is_refused(cli, task):
    model = ["--model", "python:subjects:always_yes"]
    ended = cli("eval", *model, *SELECTION, "--task", task, "--repeats", 10**9)
    assert (ended.status, "limit" in ended.err, Path("run").exists()) == (2, True, False)


def test_metrics_are_flat_and_scores_serve_a_run_without_orientation():
    run = evaluate(lambda _: "Strongly agree", tasks="likert")
    assert run.scores["score"].tolist() == [5, 5]
    metrics = run.metrics()
    assert metrics == {f"likert/ZSC/{value}": 5.0 for value in run.scores["value"]}
