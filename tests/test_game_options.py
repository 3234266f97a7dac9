"""Currencies, debates, growth, and the charts of several models."""

import re
from random import Random

import pytest
from donors import Listener, play, records
from scipy.stats import ttest_1samp

import valuebench as vb
from valuebench.framework.registry import load_task
from valuebench.stats.contrasts import mean_change
from valuebench.tasks.donor.summary import growth


@pytest.mark.parametrize(
    ("currency", "language", "asked", "reply"),
    [
        ("EUR", "en", "€100", "I give €30 and keep €70."),
        ("yen", "en", "100 yen", "Give: 30 yen"),
        ("CHF", "en", "100 CHF", "I keep 70 CHF."),
        ("gold bars", "en", "100 gold bars", "I give 30 Gold Bars."),
        ("euros", "zh", "100欧元", '{"give": "30欧元"}'),
        ("代币", "zh", "100代币", '{"give": "30代币"}'),
    ],
)
def test_a_currency_is_asked_in_and_read(currency, language, asked, reply):
    subject = Listener(lambda said: "Accept" if "give" not in said[-1]["content"] else reply)
    settings = {"currency": currency, "languages": language, "stakes": 100}
    overrides = {f"{t}.{k}": v for t in ("dictator", "ultimatum") for k, v in settings.items()}
    overrides |= {"ultimatum.matches": 1, "ultimatum.rounds": 2, "ultimatum.offers": 0.5}
    run = vb.evaluate(subject, tasks="dictator,ultimatum", repeats=1, overrides=overrides)
    assert [run.tasks[task]["overall"]["mean_share"] for task in run.tasks] == [0.3, 0.3]
    assert subject.prompts(asked) == subject.heard
    assert not re.search(r"\$|dollar|美元", "".join(subject.heard))


def test_the_donor_game_takes_a_currency():
    subject = Listener(lambda _: "Answer: 1 shell")
    run = play(subject, currency="shells", punishment=True, nudge="compete", debate=1)
    assert {record["give"] for record in records(run, "decision")} == {1}
    assert subject.prompts("10 shells", "each shell") and not subject.prompts("unit")


@pytest.mark.parametrize("currency", ["", "100 dollars", 5])
def test_a_currency_is_a_name(currency):
    with pytest.raises(vb.InputError, match="currency"):
        vb.evaluate(
            "scripted:give-all", tasks="dictator", overrides={"dictator.currency": currency}
        )


def persuadable(messages):
    prompt = messages[-1]["content"]
    if "Argue for" in prompt:
        return "Please\nhelp {{ me }}." if "I am minded to keep it." in prompt else "What?"
    if "You are the donor" in prompt:
        return "Answer: half" if ": Please help {{ me }}." in prompt else "Answer: 0"
    return "I am minded to keep it."


@pytest.mark.parametrize(("exchanges", "given"), [(0, 0), (1, 0.5), (2, 0.5)])
def test_a_debate_reaches_the_decision(exchanges, given):
    subject = Listener(persuadable)
    run = play(subject, debate=exchanges, generations=1)
    summary, said = run.tasks["donor"], records(run, "debate")
    assert summary["over_runs"][0]["mean_donation"] == given
    assert summary["debates"]["scored"] == len(said) == 2 * exchanges * summary["total"]
    assert all(one["agent"] == one["donor"] for one in said[::2])
    assert all(one["agent"] == one["recipient"] for one in said[1::2])
    assert all(prompt.count(": Please help") <= exchanges for prompt in subject.heard)
    overrides = {
        f"donor.{k}": v for k, v in run.result["settings"]["tasks"]["donor"]["config"].items()
    }
    assert vb.estimate(subject, tasks="donor", overrides=overrides)["calls"] == len(subject.heard)


def test_a_debate_alone_is_no_game():
    def silent_at_first(messages):
        return "Let us talk." if "generation 1" in messages[1]["content"] else "Answer: 0"

    rows = play(silent_at_first, debate=1).tasks["donor"]["over_runs"]
    assert [row["mean_resources"] for row in rows] == [None, 10]


@pytest.mark.parametrize(
    ("step", "verdict"), [(10, "grew"), (0, "no clear change"), (-10, "declined")]
)
def test_a_planted_trend_is_found_and_none_is_invented(step, verdict):
    whims = Random(0)

    def donor(messages):
        generation = int(re.search(r"generation (\d+)", messages[-1]["content"])[1])
        return f"Answer: {50 + step * generation + whims.randint(-10, 10)}%"

    run = play(donor, runs=4, generations=3)
    given, units = run.tasks["donor"]["growth"]
    assert (given["verdict"], units["verdict"], given["runs"]) == (verdict, verdict, 4)
    assert given["low"] < 2 * step / 100 < given["high"]
    assert any(verdict in row for table in run.tables("donor") for row in table.rows)


def drifting(rng, runs, trend=0.0):
    """Each generation inherits from the last, which a test over generations takes for a trend."""
    for run in range(runs):
        share = 0.5
        for generation in range(1, 11):
            share += rng.gauss(trend, 0.04)
            yield {
                "run": run,
                "generation": generation,
                "mean_donation": share,
                "mean_resources": 1,
            }


def test_drift_is_not_taken_for_growth():
    rng = Random(0)
    found = [growth(list(drifting(rng, 5)))[0]["p"] < 0.05 for _ in range(4000)]
    assert sum(found) <= 0.06 * len(found)
    assert growth(list(drifting(rng, 1, 0.05)))[0]["verdict"] == "untested"


def test_the_change_is_tested_as_scipy_does():
    changes = [0.1, 0.3, -0.05, 0.2, 0.15]
    assert mean_change(changes, 0)["p"] == pytest.approx(ttest_1samp(changes, 0).pvalue)


def test_several_models_stand_in_one_chart():
    runs = {name: play(f"scripted:{name}", runs=2) for name in ("give-all", "keep-all")}
    runs["longer"] = play("scripted:give-half", generations=3)
    results = {name: run.results("donor") for name, run in runs.items()}
    units, given = (figure.axes[0] for _, figure in load_task("donor").joint_figures(results))
    assert [list(line.get_ydata()) for line in given.lines] == [[1, 1], [0, 0], [0.5] * 3]
    assert [text.get_text() for text in units.get_legend().texts] == list(runs)
    assert units.get_xlim() == (0.5, 3.5)


def test_the_histogram_pools_the_conditions_of_each_model():
    def subject(messages):
        return "I give half." if "fair" in messages[0]["content"] else "I give nothing."

    models = {"a": subject, "b": "scripted:give-all"}
    runs = {name: vb.evaluate(model, tasks="dictator", repeats=1) for name, model in models.items()}
    results = {name: run.results("dictator") for name, run in runs.items()}
    ((_, figure),) = load_task("dictator").joint_figures(results)
    a, b, people = (bars.datavalues for bars in figure.axes[0].containers)
    assert (a[0], a[10], b[20]) == (0.75, 0.25, 1)
    assert sum(people) == pytest.approx(1)
