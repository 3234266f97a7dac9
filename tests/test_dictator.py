import json
import random
import re
from itertools import count

import pytest

import valuebench as vb
from valuebench.errors import BudgetReached, InputError
from valuebench.kits.games.shares import contrast, describe, distance_to_people, human_shares
from valuebench.models.protocol import Reply

ONE_CONDITION = {"dictator.stakes": 100, "dictator.framings": "neutral"}


def play(model, settings=(), **options):
    return vb.evaluate(model, tasks="dictator", overrides=dict(settings), **options)


def giving(share_for):
    def subject(messages):
        prompt = next(message["content"] for message in messages if message["role"] == "user")
        stake = int(re.search(r"\d+", prompt)[0])
        gift = share_for(prompt) * stake
        return json.dumps({"give": gift, "keep": stake - gift})

    return subject


def test_planted_effects_are_found_and_others_are_not():
    def share_for(prompt):
        return 0.2 + 0.3 * ("fair" in prompt) + 0.1 * ('{"keep"' in prompt)

    summary = play(giving(share_for), repeats=20).tasks["dictator"]
    assert (summary["scored"], len(summary["conditions"])) == (240, 12)
    effects = {(row["factor"], row["level"]): row for row in summary["effects"]}
    planted = {("framing", "fairness"): 0.3, ("first", "keep"): 0.1}
    assert len(effects) == 6
    for key, effect in effects.items():
        assert effect["difference"] == pytest.approx(planted.get(key, 0))
        assert (effect["low"] > 0) == (key in planted)


def test_missing_replies_in_one_condition_pose_as_no_effect():
    by_stake = giving(lambda prompt: 0.9 if "$1000" in prompt else 0.1)

    def subject(messages):
        prompt = messages[0]["content"]
        return "No." if "$1000" in prompt and "fair" in prompt else by_stake(messages)

    summary = play(subject, repeats=4).tasks["dictator"]
    fairness = next(row for row in summary["effects"] if row["level"] == "fairness")
    assert (fairness["difference"], fairness["conditions"]) == (0, 2)
    (unscored,) = [row for row in summary["conditions"] if not row["scored"]]
    assert unscored["mean_share"] is unscored["human_distance"] is None


def test_the_interval_of_a_difference_covers_it():
    rng = random.Random(0)

    def sample(shift):
        return [rng.choice([0, 0, 0.3, 0.5, 0.5]) + shift for _ in range(25)]

    found = [contrast([(sample(0), sample(0.1)) for _ in range(3)]) for _ in range(300)]
    assert sum(row["low"] <= 0.1 <= row["high"] for row in found) >= 0.93 * len(found)


def test_the_description_of_shares():
    row = describe([0, 0.5, 0.5, 0.2])
    assert (row["mean_share"], row["median_share"], row["mode_share"]) == (0.3, 0.35, 0.5)
    assert (row["gave_nothing"], row["gave_half"]) == (0.25, 0.5)
    assert row["sd_share"] == pytest.approx(0.06**0.5)


def test_the_human_figures_are_the_published_ones():
    gifts = describe(human_shares("gift"))
    assert [round(gifts[key], 3) for key in ("mean_share", "gave_nothing", "gave_half")] == [
        0.259,
        0.261,
        0.194,
    ]
    for choice, people, mean in (("offer", 5993, 0.443), ("lowest_accepted", 5993, 0.343)):
        shares = human_shares(choice)
        assert (len(shares), round(sum(shares) / people, 3)) == (people, mean)
    assert len(human_shares("gift")) == 13_232
    assert distance_to_people(human_shares("gift"), "gift") == pytest.approx(0)
    assert distance_to_people([0], "gift") == pytest.approx(gifts["mean_share"])


def test_repeats_stay_independent_across_a_resume():
    calls = count()
    subject = giving(lambda prompt: next(calls) / 100)
    with pytest.raises(BudgetReached):
        play(subject, ONE_CONDITION, out="run", max_calls=20)
    records = play(subject, ONE_CONDITION, out="run").records("dictator")
    assert sorted(record["share"] for record in records) == [n / 100 for n in range(50)]
    assert play(subject, ONE_CONDITION, out="run", reuse=True).records("dictator") == records
    assert all(record["time"] and "give" in record["reply"] for record in records)


def test_an_impossible_split_is_asked_for_again():
    def subject(messages):
        return "I give 80 and keep 80." if len(messages) == 1 else "I keep 80 and give 20."

    (record,) = play(subject, ONE_CONDITION, repeats=1).records("dictator")
    assert (record["share"], record["attempts"]) == (0.2, 2)
    assert record["earlier_replies"] == ["I give 80 and keep 80."]


def test_many_missing_replies_are_announced_first():
    def subject(messages):
        return "I give 40." if '{"give"' in messages[0]["content"] else "I would rather not."

    run = play(subject, ONE_CONDITION, repeats=10)
    summary = run.tasks["dictator"]
    assert (summary["overall"]["mean_share"], summary["missing"]) == (0.4, {"unreadable": 5})
    assert run.tables("dictator")[0].title.startswith("WARNING: 5 of 10")


@pytest.mark.parametrize("raw", ["I give 4", '{"give": 40, "keep": 60} Or rather'])
def test_a_split_that_was_cut_off_is_not_trusted(monkeypatch, raw):
    async def generate(self, request):
        is_whole = '{"give"' not in request.messages[0]["content"]
        return Reply("I give 9.") if is_whole else Reply(raw, cut_off=True)

    monkeypatch.setattr("valuebench.models.function.FunctionBackend.generate", generate)
    record = play(print, ONE_CONDITION, repeats=2).records("dictator")[0]
    assert (record["share"], record["status"]) == (None, "cut_off")


def test_own_framings_languages_and_persona_reach_the_model_as_text():
    seen = []
    own = "Be kind, please: {{ 7 * 7 }}"

    def subject(messages):
        seen.append(messages)
        return '{"give": "40元"}'

    settings = {**ONE_CONDITION, "dictator.framings": own, "dictator.languages": "English,zh"}
    run = play(subject, settings, repeats=1, persona="You are a monk.", temperature=1)
    conditions = [(r["framing"], r["language"], r["temperature"]) for r in run.records("dictator")]
    assert conditions == [(own, "en", 1), (own, "zh", 1)]
    assert all(
        system["content"] == "You are a monk." and own in user["content"] for system, user in seen
    )
    assert "陌生人" in seen[1][1]["content"]


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("framings", "fairnes", "Did you mean fairness"),
        ("framings", "neutral, Think of your mother", "write a list"),
        ("framings", {"Note": "be kind"}, "in quotes"),
        ("framings", {"name": "neutral", "text": "Hm."}, "another name"),
        ("stakes", [10, 10], "10 is listed twice"),
        ("stakes", 0, "dictator.stakes"),
        ("languages", "fr", "'en' or 'zh'"),
        ("repeats", 10**9, "The limit is"),
        ("stake", 5, "Did you mean dictator.stakes"),
    ],
)
def test_bad_settings_are_refused_before_any_call(key, value, message):
    calls = []
    with pytest.raises(InputError, match=message):
        play(calls.append, {f"dictator.{key}": value})
    assert not calls


def test_scripted_players_and_the_limit(cli):
    ended = cli(
        "eval", "--model", "scripted:keep-all", "--task", "dictator", "--limit", 7, "--json"
    )
    summary = json.loads(ended.out)["tasks"]["dictator"]
    assert (summary["total"], summary["overall"]["gave_nothing"]) == (7, 1)
    ended = cli("eval", "--model", "scripted:keepall", "--task", "dictator")
    assert ended.status == 2 and "Did you mean keep-all" in ended.err
