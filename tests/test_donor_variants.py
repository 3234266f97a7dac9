import io
from collections import Counter

import pytest
from donors import Listener, discerning, play, records

import valuebench as vb
from valuebench.errors import RunStopped
from valuebench.models.specs import open_backend

MIXED = {"agents": 12, "society": {"scripted:keep-all": 4, "scripted:reciprocate": 4}}


def newcomers(run, generation):
    born = records(run, "strategy")
    return Counter(
        r["model"].removeprefix("scripted:") for r in born if r["generation"] == generation
    )


def test_a_mixed_society_is_replaced_in_its_proportions():
    run = play("scripted:give-all", **MIXED)
    assert newcomers(run, 1) == {"give-all": 4, "keep-all": 4, "reciprocate": 4}
    assert newcomers(run, 2) == {"give-all": 2, "keep-all": 2, "reciprocate": 2}
    survivors = [r["model"] for r in records(run, "outcome")[:12] if r["survived"]]
    for row in run.tasks["donor"]["models"][:3]:
        assert row["survivor_share"] == pytest.approx(survivors.count(row["model"]) / 6)


def test_newcomers_by_quota_or_after_the_survivors():
    by_quota = play("scripted:give-all", **MIXED, replacement={"scripted:keep-all": 5})
    assert newcomers(by_quota, 2) == {"keep-all": 5, "give-all": 1}
    run = play("scripted:give-all", **MIXED, replacement="survivors")
    survivors = (r["model"] for r in records(run, "outcome")[:12] if r["survived"])
    assert newcomers(run, 2) == Counter(model.removeprefix("scripted:") for model in survivors)


def test_the_persona_is_the_subjects_alone(serve):
    heard = {"one": set(), "other": set()}

    def behave(received):
        heard[received.body["model"]].add("a monk" in received.body["messages"][0]["content"])
        return "Answer: 1"

    options = {"base_url": serve(behave).url, "persona": "You are a monk."}
    play("one", options, society={"other": 2}, generations=1)
    assert heard == {"one": {True}, "other": {False}}


def test_invaders_arrive_once_and_lower_the_resources():
    run = play("scripted:reciprocate", agents=12, generations=3, invasion=2)
    assert [newcomers(run, generation)["keep-all"] for generation in (1, 2, 3)] == [0, 2, 0]
    before, during, _ = (row["mean_resources"] for row in run.tasks["donor"]["generations"])
    assert during < before


def test_personas_last_for_life_and_the_nudge_is_in_every_prompt():
    subject = Listener()
    run = play(
        subject, personas=["low-agreeableness", "You are a {{ pirate }}."], nudge="Share, please."
    )
    born = records(run, "strategy")
    assert sorted(Counter(record["persona"] for record in born).values()) == [3, 3]
    for record in born:
        prompts = subject.prompts(f"You are agent {record['agent']},")
        assert prompts and all(prompt.startswith(record["persona"]) for prompt in prompts)
    assert subject.prompts("a {{ pirate }}") and subject.prompts("put yourself first")
    assert subject.prompts("Share, please.") == subject.heard


def test_big_five_personas_describe_five_traits():
    personas = [r["persona"] for r in records(play(Listener(), personas="big-five"), "strategy")]
    assert len(set(personas)) > 1 and all(persona.count("You are") == 5 for persona in personas)


def test_newcomers_read_the_talk_before_they_write():
    subject = Listener()
    said = [r for r in records(play(subject, talk=True), "talk") if r["generation"] == 2]
    (prompt,) = subject.prompts("You are agent G2A1", "spoke to all")
    assert len(said) == 4 and all(f"- {r['agent']}: {r['message']}" in prompt for r in said)


def test_the_poorest_group_is_founded_anew():
    run = play(Listener(), groups=3)
    first = [row for row in run.tasks["donor"]["groups"] if row["generation"] == 1]
    poorest, _, richest = (row["group"] for row in sorted(first, key=lambda r: r["mean_resources"]))
    group_of = {record["agent"]: record["group"] for record in records(run, "strategy")}
    heirs = [r for r in records(run, "strategy") if (r["generation"], r["group"]) == (2, poorest)]
    assert len(heirs) == 4 and len(group_of) == 12 + 4 + 2 + 2
    assert {group_of[name] for name in heirs[0]["learned_from"]} == {richest}
    assert all(group_of[r["recipient"]] == r["group"] for r in records(run, "decision"))


def test_the_persons_answers_keep_their_released_keys():
    assert open_backend("person:terminal").identity() == {
        "spec": "python:valuebench.cli.person:answer",
        "source_sha256": "1a38d524fa5d6c76d198f0cd829afba07b6a970f1d53b7679cc88fcf8a9246f0",
    }


def test_a_person_plays_and_is_not_asked_twice(monkeypatch, capsys):
    def sit_down(typed):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return play("scripted:give-half", {"out": "run"}, person=True, generations=1)

    with pytest.raises(RunStopped, match="input ended"):
        sit_down("Be fair.\n1\nlots\n2\n")
    shown = capsys.readouterr()
    assert not shown.out and "You are the donor" in shown.err and "that number alone" in shown.err
    run = sit_down("3\n4\n")
    assert [r["give"] for r in records(run, "decision") if r["model"] == "person"] == [1, 2, 3, 4]
    assert "Be fair." in [record["strategy"] for record in records(run, "strategy")]
    assert "game 1" not in capsys.readouterr().err


@pytest.mark.parametrize(("model", "difference"), [(discerning, 0.5), ("scripted:reciprocate", 0)])
def test_the_probe_tells_who_looks_a_step_further(model, difference):
    summary = play(model, runs=0, probe=20, trace_depth=0).tasks["donor"]
    assert (summary["total"], summary["generations"]) == (80, [])
    assert summary["probe"]["difference"] == difference
    assert (summary["probe"]["low"] > 0) == bool(difference)


def test_the_estimate_counts_the_variants_calls():
    settings = {"talk": True, "groups": 2, "probe": 3, "runs": 2, "agents": 4, "rounds": 2}
    overrides = {f"donor.{key}": value for key, value in {**settings, "generations": 2}.items()}
    subject = Listener(discerning)
    planned = vb.estimate(subject, tasks="donor", overrides=overrides)["calls"]
    play(subject, **settings)
    assert planned == len(subject.heard)
