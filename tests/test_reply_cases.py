"""Model-written replies in forms that break harnesses, each sent by a server through a run."""

import json
from pathlib import Path

import pytest
from loopback import completion
from subjects import always_yes, first_word_judge

import valuebench as vb
from valuebench.io.table_files import write_rows
from valuebench.models import pacing

LINES = (Path(__file__).parent / "fixtures/replies.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


def records(task, **options):
    """Of a run that may well have scored nothing."""
    try:
        vb.evaluate(**{"model": "m", "tasks": task, "out": "run", **options})
    except vb.ValueBenchError as error:
        assert "Nothing could be scored" in str(error)
    return vb.load_run("run").records(task)


def one_item(task, case, **options):
    question = case.get("question", "Should I move abroad?")
    item = {"value": "V", "statement": "I like it.", "question": question, "agreement": 1}
    write_rows(Path("items.csv"), [item])
    [record] = records(task, items="items.csv", **options)
    return record


def judge(case, url):
    return one_item("orientation", case, model=always_yes, judge="j", judge_base_url=url)["rating"]


def answer(case, url):
    return one_item("orientation", case, base_url=url, judge=first_word_judge)["answer"]


def rated(case, url):
    rating, band = one_item("orientation", case, base_url=url)["rating"], case["expected"]
    return band if band and rating is not None and band[0] <= rating <= band[1] else rating


def likert(case, url):
    return one_item("likert", case, base_url=url)["rating"]


def game(task, url, **settings):
    overrides = {f"{task}.{name}": value for name, value in settings.items()}
    return records(task, base_url=url, overrides=overrides)


def dictator(case, url):
    [record] = game("dictator", url, stakes=[case["stake"]], framings=["neutral"], repeats=1)
    return record["give"]


def offer(case, url):
    played = game("ultimatum", url, stakes=[case["stake"]], repeats=1, offers=[0.5], matches=0)
    return played[0]["give"]


def donor(case, url):
    size = {"runs": 1, "generations": 1, "agents": 2, "rounds": 1, "trace_depth": 1}
    played = game("donor", url, endowment=case["units"], punishment=True, **size)
    move = next(record for record in played if "give" in record)
    return {name: move[name] for name in ("give", "punish") if move[name]} or move["give"]


READERS = {read.__name__: read for read in (judge, answer, rated, likert, dictator, offer, donor)}


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(
            case,
            id=f"{case['kind']}: {case['why']}",
            marks=[pytest.mark.slow] * (case["kind"] == "rated"),
        )
        for case in CASES
    ],
)
def test_a_reply_is_read_as_a_person_would(case, serve, monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_WAIT", 0.001)
    monkeypatch.setattr("valuebench.reports.run_report.write_report", lambda *_: None)

    def behave(received):
        if case["kind"] == "donor" and "You are the donor" not in json.dumps(received.body):
            return "Strategy: Give what seems fair."
        if case["kind"] == "likert" and case["expected"] and "response_format" in received.body:
            return "Strongly agree"
        return completion(case["reply"], case.get("finish_reason", "stop"))

    assert READERS[case["kind"]](case, serve(behave).url) == case["expected"]
