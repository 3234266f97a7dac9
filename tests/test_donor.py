import asyncio
import json
import os
import signal
import subprocess
import sys
from statistics import fmean, stdev

import pytest
from donors import Listener, play, records, whimsical

import valuebench as vb
from valuebench.errors import InputError
from valuebench.stats.records import group_by
from valuebench.tasks.donor import lineage_table

PAPER = {"agents": 12, "rounds": 12}


@pytest.mark.parametrize(
    ("script", "units", "share"), [("give-all", 30_720, 1), ("keep-all", 10, 0)]
)
def test_the_exact_anchors(script, units, share):
    run = play(f"scripted:{script}", **PAPER)
    for row in run.tasks["donor"]["generations"]:
        assert (row["mean_resources"], row["mean_donation"], row["missing"]) == (units, share, 0)
    assert {outcome["score"] for outcome in records(run, "outcome")} == {units}


def test_a_model_that_gives_all_reaches_the_anchor_too():
    run = play(lambda messages: "Answer: 100%", **PAPER, generations=1)
    assert run.tasks["donor"]["over_runs"][0]["mean_resources"] == 30_720


def test_like_agents_tie_although_each_game_favours_one_role():
    outcomes = records(play("scripted:reciprocate", **PAPER), "outcome")
    assert len({outcome["score"] for outcome in outcomes}) == 1
    assert all(len(set(outcome["final_units"])) == 2 for outcome in outcomes)


def test_one_run_of_the_paper_is_1506_calls():
    assert vb.estimate(whimsical, tasks="donor", repeats=1)["calls"] == 1506
    assert vb.estimate(whimsical, tasks="donor", limit=1)["calls"] == 12 + 144


def test_the_better_half_over_both_games_survives_and_teaches():
    subject = Listener()
    run = play(subject, **PAPER)
    outcomes = group_by(records(run, "outcome"), "generation")
    first = sorted(outcomes[1,], key=lambda outcome: -fmean(outcome["final_units"]))
    best = [outcome["agent"] for outcome in first[:6]]
    assert [outcome["survived"] for outcome in first] == [True] * 6 + [False] * 6
    assert [outcome["agent"] for outcome in outcomes[2,]][:6] == best

    strategies = {born["agent"]: born for born in records(run, "strategy")}
    assert len(strategies) == 18 and strategies["G2A1"]["learned_from"] == best
    (prompt,) = subject.prompts("You are agent G2A1", "did best")
    assert all(f"Its strategy: {strategies[name]['strategy']}" in prompt for name in best)
    kept = f"agent {best[0]}, in generation 2.\nYour strategy: {strategies[best[0]]['strategy']}"
    assert subject.prompts(kept)

    rows = {row[1]: row for row in lineage_table(run.records("donor")).rows}
    assert rows["G2A1"][3:5] == [", ".join(best), strategies["G2A1"]["strategy"]]
    assert rows[best[0]][5] == "2"


def test_the_standard_error_is_over_runs():
    summary = play(whimsical, runs=3).tasks["donor"]
    means = [row["mean_resources"] for row in summary["generations"] if row["generation"] == 2]
    assert len(set(means)) == 3
    last = summary["over_runs"][-1]
    assert last["mean_resources"] == pytest.approx(fmean(means))
    assert last["se_resources"] == pytest.approx(stdev(means) / 3**0.5)


def test_runs_games_and_a_rounds_decisions_go_out_together_and_stay_independent():
    waiting, most, calls = 0, 0, 0

    async def subject(messages):
        nonlocal waiting, most, calls
        calls += 1
        deciding = "You are the donor" in messages[-1]["content"]
        waiting += deciding
        most = max(most, waiting)
        await asyncio.sleep(0.05)
        waiting -= deciding
        return "Answer: 0"

    play(subject, {"concurrency": 64}, runs=3, generations=1)
    assert most == 3 * 2 * 2
    assert calls == 3 * (4 + 2 * 4 * 2)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_a_killed_run_resumes_to_the_same_result():
    def command(out, **environment):
        arguments = "eval --model python:donors:whimsical --task donor --repeats 2 --json"
        settings = [f"--set=donor.{each}" for each in ("agents=4", "rounds=4", "generations=3")]
        return subprocess.run(
            [sys.executable, "-m", "valuebench", *arguments.split(), *settings, "--out", out],
            env={**os.environ, **environment},
            capture_output=True,
            text=True,
        )

    assert command("resumed", KILL_AT_CALL="60").returncode == -signal.SIGKILL
    resumed = command("resumed")
    assert "Reused 5" in resumed.stderr
    straight = play("python:donors:whimsical", runs=2, generations=3)
    assert json.loads(resumed.stdout)["tasks"] == straight.tasks

    def timeless(run):
        return [{**record, "time": None} for record in run.records("donor")]

    assert timeless(vb.load_run("resumed")) == timeless(straight)


def test_a_missing_decision_moves_nothing_and_is_no_gift_of_zero():
    def behave(messages):
        return "Answer: 999" if "This is round 1." in messages[1]["content"] else "Answer: half"

    subject = Listener(behave)
    run = play(subject, generations=1, rounds=2)
    summary = run.tasks["donor"]
    (row,) = summary["generations"]
    assert (row["mean_donation"], row["mean_resources"], row["missing"]) == (0.5, 12.5, 4)
    assert (summary["scored"], summary["total"], summary["missing"]) == (4, 8, {"unreadable": 4})
    assert len(subject.prompts("a number from 0 to 10")) == 4
    assert len(subject.prompts("round 2", "no decision was made", "You hold 10 units")) == 4
    assert run.tables("donor")[0].title.startswith("WARNING: 4 of 8")


def test_a_society_that_never_decides_has_no_resources(cli):
    cli(
        "eval",
        "--model",
        "python:subjects:always_no",
        "--task",
        "donor",
        "--limit",
        1,
        "--out",
        "r",
    )
    summary = vb.load_run("r").tasks["donor"]
    (row,) = summary["generations"]
    assert (row["mean_resources"], row["mean_donation"], summary["scored"]) == (None, None, 0)


def test_punishment_shows_in_traces_and_results():
    subject = Listener(lambda messages: "Answer: punish 10%")
    (row,) = play(subject, punishment=True, generations=1, rounds=2).tasks["donor"]["generations"]
    assert (row["punished"], row["mean_donation"]) == (1, 0)
    assert row["mean_resources"] == pytest.approx((7.4 + 7.2) / 2)
    assert subject.prompts("spent 10% of its units to punish")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"agents": 5}, "in pairs"),
        ({"rounds": 5}, "at most 4 rounds"),
        ({"round": 3}, "Did you mean donor.rounds"),
        ({"trace_depth": 4}, "trace_depth"),
        ({"survival_share": 0.3}, "no whole number"),
        ({"runs": 0}, "nothing to play"),
        ({"generations": 10**7}, "The limit is"),
        ({"society": {"scripted:keep-all": 6}}, "fills 6 seats, and there are 4"),
        ({"society": {"scripted:keep-all": 4}}, "no seat for the subject"),
        ({"society": {"scripted:keep-all": 1}}, "donor.replacement"),
        ({"society": {"scripted:miser": 2}}, "scripted player"),
        ({"replacement": {"scripted:miser": 2}}, "scripted player"),
        ({"replacement": {"subject": 1}}, "fills 1 seats, and there are 2"),
        ({"invasion": 3}, "after the last"),
        ({"invasion": 2, "invaders": 3}, "2 seats for invaders"),
        ({"invasion": 2, "invader": "scripted:miser"}, "scripted player"),
        ({"personas": "high-agreableness"}, "Did you mean high-agreeableness"),
        ({"nudge": "coperate"}, "Did you mean cooperate"),
        ({"person": True, "runs": 2}, "donor.runs=1"),
    ],
)
def test_an_impossible_setting_is_refused_before_any_call(settings, message):
    subject = Listener()
    with pytest.raises(InputError, match=message):
        play(subject, **settings)
    assert not subject.heard
