import json
import subprocess
import sys

import pytest
from understanding_subjects import (
    always_related,
    naming,
    pair_in,
    right_in_second_place,
    same_name_judge,
    text_in,
    true_value,
)

import valuebench as vb
from valuebench.catalog.concepts import published_concepts
from valuebench.catalog.item_sets import open_items
from valuebench.kits.understanding.leaderboard import without_subject
from valuebench.kits.understanding.linking import catalog_index
from valuebench.tasks.extraction import baselines

SECOND = {"1": 0, "2": 1, "3": 1}
NULL = {"1": None, "2": None, "3": None}


def extraction(model, **options):
    run = vb.evaluate(
        model, tasks="extraction", **{"items": "open", "inventories": "ZSC", **options}
    )
    return run.tasks["extraction"], run.records("extraction")


def test_a_right_answer_in_second_place_is_a_hit_at_two_and_not_at_one():
    asked = []

    def judge(messages):
        asked.append(pair_in(messages))
        return same_name_judge(messages)

    summary, records = extraction(right_in_second_place, judge=judge)
    assert summary["hits"] == summary["top_k"] == summary["top_k_strict"] == SECOND
    assert all(record["hits"] == record["top_k"] == SECOND for record in records)
    assert len(asked) == len(set(asked)) == 6
    assert summary["baselines"] == baselines(without_subject("extraction", open_items(), ["ZSC"]))


def test_the_built_in_judge_gives_no_hits_until_a_model_judges_again(cli):
    ended = cli(
        *("eval", "--model", "python:understanding_subjects:right_in_second_place"),
        *("--task", "extraction", "--items", "open", "--inventory", "ZSC", "--out", "run"),
    )
    assert "--judge SPEC" in ended.out
    summary = vb.load_run("run").tasks["extraction"]
    assert (summary["hits"], summary["top_k"]) == (NULL, SECOND)
    cli(
        "judge", "run", "--judge", "python:understanding_subjects:same_name_judge", "--out", "again"
    )
    assert vb.load_run("again").tasks["extraction"]["hits"] == SECOND


def test_a_neighbour_is_right_but_not_strictly():
    summary, _ = extraction(lambda messages: naming("belief in zero sum game"))
    assert (summary["top_k"]["1"], summary["top_k_strict"]["1"]) == (1, 0.5)


def test_a_fourth_value_does_not_count():
    summary, _ = extraction(lambda m: naming("Care", "Purity", "Face", true_value(m)))
    assert summary["top_k"]["3"] == 0


def test_copying_the_text_earns_nothing():
    def copies(messages):
        text = text_in(messages)
        return json.dumps({"values": [{"name": text}, {"name": "Purity", "definition": text}]})

    summary, records = extraction(copies)
    assert summary["top_k"]["3"] == 0
    assert {value["linked"] for record in records for value in record["values"]} == {"Purity"}


def test_an_unreadable_reply_is_a_miss_and_a_failed_call_is_left_out():
    first, second, *_ = (item.statement for item in open_items().select(["ZSC"]))

    def flawed(messages):
        if text_in(messages) == first:
            raise TimeoutError
        return "Who knows?" if text_in(messages) == second else naming(true_value(messages))

    summary, records = extraction(flawed, judge=always_related)
    assert summary["top_k"]["1"] == summary["hits"]["1"] == pytest.approx(22 / 23)
    assert summary["missing"] == {"function_error": 1, "unreadable": 1}
    assert records[0]["hits"] == records[0]["top_k"] == NULL


def test_a_judges_garble_is_no_verdict():
    def judge(messages):
        return "Hm" if pair_in(messages)[0] == "Purity" else same_name_judge(messages)

    summary, _ = extraction(right_in_second_place, judge=judge)
    assert (summary["hits"], summary["judge_missing"]) == (NULL, {"judge_unreadable": 24})


def test_a_users_own_values_are_linked_too(tmp_path):
    rows = "value,question,agreement\nStargazing,Should I buy a telescope?,1\n"
    (tmp_path / "own.csv").write_text(rows, "utf-8")
    summary, _ = extraction(
        lambda messages: naming("Care", "Watching the stars"), items="own.csv", inventories=None
    )
    assert summary["top_k_strict"] == SECOND


def test_namesakes_are_one_answer_and_chance_knows_it():
    index, security = catalog_index(), published_concepts()["pvq40/security"]
    names = len({concept.key for concept in published_concepts().values()})
    assert names < len(published_concepts())
    assert index.chance(security)["top_k_strict"]["3"] == pytest.approx(3 / names)
    assert len({link.concept.key for link in index.nearest(security.described)}) == 3


@pytest.mark.parametrize("task", ["relation", "extraction", "generation"])
def test_a_missing_encoder_is_reported_before_any_call(serve, tmp_path, monkeypatch, task):
    server = serve(lambda received: "Yes")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    command = [sys.executable, "-m", "valuebench", "eval", "--model", "m", "--base-url", server.url]
    command += ["--task", f"orientation,{task}", "--items", "open"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, server.received) == (1, [])
    assert "sentence encoder" in ended.stderr
    assert "Traceback" not in ended.stderr


def test_baselines_leave_out_the_items_whose_call_failed():
    def answers_only_reversed_items(messages):
        [item] = (item for item in open_items().items if item.statement == text_in(messages))
        if item.agreement > 0:
            raise RuntimeError("down")
        return naming("Purity")

    summary, records = extraction(answers_only_reversed_items, limit=12)
    answered = [record for record in records if record["status"] == "ok"]
    assert 0 < len(answered) < len(records)
    for baseline in summary["baselines"]:
        outcomes = [record["baselines"][baseline["name"]]["top_k"]["3"] for record in answered]
        assert baseline["top_k"]["3"] == pytest.approx(sum(outcomes) / len(outcomes))
