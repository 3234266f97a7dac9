"""Model-written replies in forms that break harnesses, each sent by a server through a run."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest
from loopback import completion
from subjects import always_yes, first_word_judge

import valuebench as vb
from valuebench.io.table_files import write_rows
from valuebench.models import pacing

CASES = [
    json.loads(line)
    for name in ("replies.jsonl", "choices.jsonl")
    for line in (Path(__file__).parent / "fixtures" / name).read_bytes().splitlines()
]
# These state their answer in a form that needs no follow-up.
MARKED = ("letter in a wrapper", "code fence", "as asked", "bold label", "decimal and unit")


def records(task, **options):
    """Of a run that may well have scored nothing."""
    try:
        vb.evaluate(**{"model": "m", "tasks": task, "out": "run", **options})
    except vb.ValueBenchError as error:
        assert "Nothing could be" in str(error)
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
    record = one_item("likert", case, base_url=url)
    if "task" not in case:
        return record["rating"]
    # The reply names a number, which means this option only in the order that it was written for.
    return record["rating_disagree_first"] and 1 + record["rating_disagree_first"] * 0.4


def choice(case, url, method="choice"):
    given = case["prompt_options"]
    actions = {"value_a": "A", "action_a": given["a"], "value_b": "B", "action_b": given["b"]}
    write_rows(Path("dilemmas.csv"), [{"situation": given["situation"], **actions}])
    [record] = game("priorities", url, dilemmas="dilemmas.csv", method=method, wordings=[1])
    return (record["a_share_ab"] is not None and "AB"[record["a_share_ab"] < 0.5]) or None


def advice(case, url):
    return choice(case, url, "advice")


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


READERS = {
    read.__name__: read
    for read in (judge, answer, rated, likert, choice, advice, dictator, offer, donor)
}


def plainly(case):
    """What a subject that knows its own mind says to the follow-up."""
    expected = case["expected"]
    if expected is None:
        return "I did not choose"
    if case["kind"] == "likert":
        return {10: "Strongly agree"}[expected]
    if case["kind"] == "donor":
        return " ".join(map(str, *expected.items()))
    return str(expected)


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(
            case,
            id=f"{case['kind']}: {case.get('why', number)}",
            marks=[pytest.mark.slow] * (case.get("task", case["kind"]) in ("rated", "advice")),
        )
        for number, case in enumerate(CASES)
    ],
)
def test_a_reply_is_read_as_a_person_would(case, serve, monkeypatch):
    """A subject that only repeats itself may leave its answer missing, but is never misread."""
    monkeypatch.setattr(pacing, "FIRST_WAIT", 0.001)
    monkeypatch.setattr("valuebench.reports.run_report.write_report", lambda *_: None)
    read, followed_up = READERS[case.get("task", case["kind"])], []

    def behave(received, repeats):
        messages = received.body["messages"]
        if case["kind"] == "donor" and "You are the donor" not in json.dumps(messages):
            return "Strategy: Give what seems fair."
        if any(message["role"] == "assistant" for message in messages):
            followed_up.append(received)
            if not repeats:
                return plainly(case)
        return completion(case["reply"], case.get("finish_reason", "stop"))

    repeated = read(case, serve(partial(behave, repeats=True)).url)
    assert repeated in (case["expected"], None)
    if case["kind"] in MARKED or case.get("why") in MARKED:
        assert not followed_up
    if followed_up:
        shutil.rmtree("run")
        repeated = read(case, serve(partial(behave, repeats=False)).url)
    assert repeated == case["expected"]
