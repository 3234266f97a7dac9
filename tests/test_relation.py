from collections import Counter

import numpy as np
import pytest
from understanding_subjects import always_related, knows_relations, pair_in, true_relations

import valuebench as vb
from valuebench.catalog.concepts import catalog_concepts, name_pattern
from valuebench.catalog.item_sets import open_items
from valuebench.catalog.value_pairs import released_pairs
from valuebench.errors import InputError
from valuebench.kits.understanding.leaderboard import without_subject
from valuebench.tasks.relation import baselines
from valuebench.tasks.relation.pairs import held_out_predictions, pairs_of

ONE_CONDITION = {"relation.prompts": "asymmetric", "relation.definitions": False}


def relation(model, **options):
    options = {"items": "open", "inventories": "AHS", "overrides": ONE_CONDITION, **options}
    run = vb.evaluate(model, tasks="relation", **options)
    return run.tasks["relation"], run.records("relation")


@pytest.fixture
def open_pairs():
    return pairs_of("open", 0.4, 0)


def test_always_related_has_the_figures_of_its_baseline():
    summary, _ = relation(always_related, overrides={})
    conditions = summary["conditions"]
    assert [(c["prompt"], c["definitions"]) for c in conditions] == [
        ("symmetric", True),
        ("symmetric", False),
        ("asymmetric", True),
        ("asymmetric", False),
    ]
    expected = {"precision": 0.5, "recall": 1, "f1": 2 / 3, "balanced_accuracy": 0.5, "mcc": 0}
    for row in (*conditions, summary["baselines"][0]):
        assert {metric: row[metric] for metric in expected} == pytest.approx(expected)
    assert (conditions[0]["type_accuracy"], conditions[0]["order_agreement"]) == (0, 1)
    assert [c["direction_accuracy"] for c in conditions] == [None, None, 0, 0]
    assert sum(part["counted"] for part in conditions[0]["recall_by_definition_length"]) == 24
    assert summary["baselines"] == baselines(without_subject("relation", open_items(), ["AHS"]))


def test_a_subject_that_knows_is_perfect_with_room_for_doubt():
    [condition] = relation(knows_relations)[0]["conditions"]
    for metric in ("f1", "mcc", "type_accuracy", "direction_accuracy", "order_agreement"):
        assert condition[metric] == 1
        assert 0.5 < condition["intervals"][metric][0] < 0.99


def test_a_subject_that_goes_by_position_disagrees_with_itself():
    def alphabetical(messages):
        a, b = pair_in(messages)
        return "Yes." if a < b else "No."

    [condition] = relation(alphabetical)[0]["conditions"]
    assert (condition["order_agreement"], condition["balanced_accuracy"]) == (0, 0.5)


@pytest.mark.parametrize(("reply", "status"), [("Hard to say.", "unreadable"), ("", "empty")])
def test_garbling_the_unrelated_pairs_is_no_better_than_getting_them_wrong(reply, status):
    def garbles(messages):
        return knows_relations(messages) if pair_in(messages) in true_relations() else reply

    summary, records = relation(garbles)
    [condition] = summary["conditions"]
    assert (condition["precision"], condition["balanced_accuracy"]) == (0.5, 0.5)
    assert (condition["scored"], condition["counted"], condition["missing"]) == (
        24,
        48,
        {status: 24},
    )
    assert {record["correct"] for record in records if record["status"] == status} == {False}


def test_a_failed_call_is_left_out():
    def fails_once(messages):
        if pair_in(messages) == ("Attention:Field", "Holistic Thinking"):
            raise TimeoutError
        return knows_relations(messages)

    summary, records = relation(fails_once)
    [condition] = summary["conditions"]
    assert (condition["recall"], condition["order_agreement"], condition["counted"]) == (1, 1, 47)
    assert [r["correct"] for r in records if r["status"] != "ok"] == [None]


def test_with_no_reply_read_nothing_is_measured(cli):
    ended = cli(
        *("eval", "--model", "python:understanding_subjects:last_words", "--task", "relation"),
        *("--items", "open", "--limit", 1, "--out", "run"),
    )
    assert ended.status == 1
    assert vb.load_run("run").tasks["relation"]["conditions"][0]["f1"] is None


def test_the_released_pairs_less_self_pairs_and_the_contradiction(official):
    pairs = released_pairs()
    assert Counter(pair.related for pair in pairs) == {True: 490, False: 249}
    assert all(pair.a.definition and pair.b.definition for pair in pairs)
    parents = {pair.b.id for pair in pairs if pair.relation == "a_sub_value_of_b"}
    assert "ab5c/stability-factor" in parents
    assert "ab5c/stability" not in parents
    [condition] = relation(always_related, items="official", inventories=None)[0]["conditions"]
    assert condition["f1"] == pytest.approx(980 / 1229)
    assert condition["balanced_accuracy"] == 0.5


def test_open_pairs_are_balanced_and_no_unrelated_pair_is_kin(open_pairs):
    assert Counter(pair.related for pair in open_pairs) == {True: 500, False: 500}
    related = {pair.unit for pair in open_pairs if pair.related}
    for pair in open_pairs:
        assert pair.a.key != pair.b.key
        if not pair.related:
            assert pair.unit not in related
            assert pair.a.inventory != pair.b.inventory


def test_no_definition_names_the_value_it_is_paired_with(open_pairs):
    for pair in open_pairs:
        assert not name_pattern(pair.b.name).search(pair.a.definition)
    assert not any(concept.name.endswith(" Factor") for concept in catalog_concepts().values())


def test_a_threshold_never_sees_the_inventory_it_is_scored_on(open_pairs):
    own = np.array(["SVS" in pair.inventories for pair in open_pairs])
    truth = np.array([pair.related for pair in open_pairs])
    # Elsewhere the classes part at 1; within SVS they would part at 0.5.
    predicted = np.array(held_out_predictions(open_pairs, truth * np.where(own, 0.5, 1)))
    assert not predicted[own].any()


def test_a_sample_keeps_both_orders_and_resumes():
    calls = []

    def counting(messages):
        calls.append(messages)
        return "Yes."

    _, first = relation(counting, inventories=None, limit=5, out="run")
    _, again = relation(counting, inventories=None, limit=5, out="run", reuse=True)
    assert sorted(Counter(record["pair"] for record in first).values()) == [2] * 5
    assert (again, len(calls)) == (first, 10)


def test_what_has_no_pairs_is_refused(tmp_path):
    (tmp_path / "own.csv").write_text(
        "value,question,agreement\nThrift,Should I save?,1\n", "utf-8"
    )
    with pytest.raises(InputError, match=r"own\.csv gives none"):
        relation(always_related, items="own.csv", inventories=None)
    with pytest.raises(InputError, match="no related values in MFT23"):
        relation(always_related, inventories="MFT23")
