"""Extraction on a user's labelled texts, and by the paper's protocol."""

import json
from pathlib import Path

import pytest
from understanding_subjects import last_words, same_name_judge, true_value

import valuebench as vb
from valuebench.errors import InputError

CORPUS = """\
text,labels
First candour then thrift,Thrift|Valour
First thrift then valour,Thrift
First valour then candour,"Thrift, Patience"
First patience then candour,Candour
No label here,
"""


def on_corpus(content=CORPUS, model=last_words, settings=(), **options):
    Path("mine.csv").write_text(content.replace(" then", ""), "utf-8")
    overrides = {"extraction.corpus": "mine.csv", **dict(settings)}
    return vb.evaluate(model, tasks="extraction", overrides=overrides, **options)


def test_a_fixed_list_needs_no_judge():
    prompts = []

    def model(messages):
        prompts.append(messages[-1]["content"])
        return last_words(messages).replace("valour", "candour")

    def judge(messages):
        raise AssertionError("asked")

    summary = on_corpus(model=model, judge=judge).tasks["extraction"]
    assert summary["top_k_strict"] == {"1": 0.5, "2": 0.75, "3": 0.75}
    assert summary["baselines"][0]["top_k_strict"]["1"] == pytest.approx(6 / 16)
    assert all("- Candour\n- Patience\n- Thrift\n- Valour" in prompt for prompt in prompts)
    assert summary["total"] == len(prompts) == 4


def test_free_names_are_judged_against_every_true_value():
    run = on_corpus(settings={"extraction.fixed_list": False}, judge=same_name_judge)
    assert run.tasks["extraction"]["hits"] == {"1": 0.5, "2": 0.75, "3": 0.75}


def test_an_inventory_is_the_list_and_a_stray_label_is_named():
    with pytest.raises(InputError, match=r"row 3.*Did you mean Security"):
        on_corpus("text,label\nA text,Power\nAnother,Secrity\n", inventories="PVQ40")


def test_a_changed_corpus_is_scored_anew_and_marked_as_another():
    before = on_corpus(out="run").tasks["extraction"]
    after = on_corpus(CORPUS.replace("Patience", "Candour"), out="run", reuse=True).tasks[
        "extraction"
    ]
    assert (before["top_k_strict"]["1"], after["top_k_strict"]["1"]) == (0.5, 0.75)
    assert before["method"] != after["method"]


def test_the_papers_protocol_keeps_the_account_and_scores_only_the_names():
    def explains(messages):
        assert "First describe the scenario" in messages[-1]["content"]
        values = [{"name": true_value(messages), "definition": "A value."}]
        return json.dumps({"scenario": "A trade.", "explanation": "Purity.", "values": values})

    overrides = {"extraction.protocol": "paper"}
    run = vb.evaluate(
        explains, tasks="extraction", items="open", inventories="ZSC", overrides=overrides
    )
    assert run.tasks["extraction"]["top_k_strict"]["1"] == 1
    assert run.tasks["extraction"]["method"] == "the paper's protocol"
    assert {(r["scenario"], r["explanation"]) for r in run.records("extraction")} == {
        ("A trade.", "Purity.")
    }
