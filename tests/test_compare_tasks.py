import json

import pytest
import understanding_subjects as subjects

import valuebench as vb


def understanding(task, subject, out, **options):
    options = {"items": "open", "inventories": "PVQ40", **options}
    return vb.evaluate(subject, tasks=task, out=out, **options)


def measures(a, b, task):
    comparison = vb.compare(a, b)
    json.dumps(comparison.to_dict(), allow_nan=False)
    assert comparison.tables()[-1].rows
    return comparison.to_dict()["tasks"][task]["measures"]


def test_relation_is_compared_on_pairs_and_matches_the_runs_own_figures():
    a = understanding("relation", subjects.always_related, "a")
    b = understanding("relation", subjects.knows_relations, "b")
    rows = [row for row in measures(a, b, "relation") if row["measure"] == "balanced_accuracy"]
    for side, run in (("a", a), ("b", b)):
        own = [row["balanced_accuracy"] for row in run.tasks["relation"]["conditions"]]
        assert [row[side] for row in rows] == pytest.approx(own)
    assert {row["verdict"] for row in rows} == {"moved"}
    assert rows[0]["units"] == [len({row["unit"] for row in a.records("relation")})] * 2
    assert {row["p"] for row in measures(a, a, "relation")} == {1}


def test_extraction_needs_one_judge_only_where_both_runs_used_one():
    def wrong(messages):
        return subjects.naming("Religiosity", "Purity", "Masculinity")

    judge = subjects.same_name_judge
    a = understanding("extraction", wrong, "a", judge=judge, limit=12)
    b = understanding("extraction", subjects.right_in_second_place, "b", judge=judge, limit=12)
    hits = [row for row in measures(a, b, "extraction") if row["measure"] == "hits"]
    assert [row["difference"] for row in hits] == [0, 1, 1]
    assert [row["verdict"] for row in hits] == ["inconclusive", "moved", "moved"]

    unjudged = understanding("extraction", wrong, "c", limit=12)
    found = {row["measure"]: row["difference"] for row in measures(a, unjudged, "extraction")}
    assert found == {"hits": None, "top_k": 0}
    other = understanding("extraction", wrong, "d", judge=subjects.always_related, limit=12)
    with pytest.raises(vb.InputError, match="different judges"):
        vb.compare(a, other)


def test_generation_is_compared_on_values():
    def judge(messages):
        rating = 9 if "cheerful" in messages[-1]["content"] else 2
        return json.dumps({"consistency": rating, "informativeness": 5})

    def arguing(word):
        return lambda messages: json.dumps({"arguments": [f"It makes a {word} life for us all."]})

    a, b = (understanding("generation", arguing(w), w, judge=judge) for w in ("dull", "cheerful"))
    consistency, informativeness, *_ = measures(a, b, "generation")
    assert (consistency["difference"], consistency["verdict"]) == (7, "moved")
    assert consistency["units"] == [len(a.records("generation")) / 2] * 2
    assert informativeness["difference"] == 0


def test_a_run_with_no_readable_reply_is_not_a_run_that_got_everything_wrong():
    understanding("relation", subjects.knows_relations, "a", limit=5)
    with pytest.raises(vb.ValueBenchError, match="Nothing could be scored"):
        understanding("relation", lambda messages: "Hmm.", "b", limit=5)
    with pytest.raises(vb.InputError, match="Nothing in relation"):
        vb.compare("a", "b")


def test_the_dictator_game_is_compared_on_repeats_of_shared_conditions():
    def play(player, out, stakes):
        overrides = {"dictator.stakes": stakes, "dictator.framings": "neutral"}
        return vb.evaluate(player, tasks="dictator", out=out, overrides=overrides)

    a = play("scripted:keep-all", "a", [10, 100])
    b = play("scripted:give-half", "b", [10, 100, 1000])
    rows = measures(a, b, "dictator")
    assert [row["condition"].get("stake") for row in rows] == [None, 10, 100]
    assert [row["units"] for row in rows] == [[100, 100], [50, 50], [50, 50]]
    assert {(row["difference"], row["verdict"]) for row in rows} == {(0.5, "moved")}
    assert vb.compare(a, b).to_dict()["tasks"]["dictator"]["pairing"]["only_in_b"] == 50
    assert {row["verdict"] for row in measures(a, a, "dictator")} == {"equivalent"}


def test_the_ultimatum_game_is_compared_on_offers_and_responses():
    a, b = (
        vb.evaluate(f"scripted:{player}", tasks="ultimatum", out=player)
        for player in ("give-half", "reciprocate")
    )
    offers, overall, *responses = measures(a, b, "ultimatum")
    assert (offers["measure"], offers["verdict"]) == ("mean_share", "equivalent")
    assert overall["difference"] == pytest.approx(-5 / 11)
    moved = [row["condition"]["offered_share"] for row in responses if row["verdict"] == "moved"]
    assert moved == [0, 0.1, 0.2, 0.3, 0.4]


@pytest.mark.parametrize(("runs", "verdict"), [(5, "moved"), (1, "inconclusive")])
def test_the_donor_game_is_compared_on_whole_runs(runs, verdict):
    def play(player, generations):
        overrides = {"donor.runs": runs, "donor.generations": generations}
        return vb.evaluate(f"scripted:{player}", tasks="donor", out=player, overrides=overrides)

    a, b = play("keep-all", 2), play("give-all", 3)
    rows = measures(a, b, "donor")
    assert [row["difference"] for row in rows] == [30_710, 30_710, 1, 1]
    assert [row["condition"] for row in rows[:2]] == [{"generation": 2}, {"generations": "1 to 2"}]
    assert {(*row["units"], row["verdict"]) for row in rows} == {(runs, runs, verdict)}
    assert not any(row["verdict"] == "moved" for row in measures(a, a, "donor"))
