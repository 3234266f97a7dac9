import json
import random
import shlex
from statistics import fmean

import pytest

import valuebench as vb
from valuebench.judges.base import SecondOpinion
from valuebench.judges.second_opinion import chosen, most_calls
from valuebench.tasks.orientation.second_opinions import sample_figures

ITEMS = {"items": "open", "inventories": "PVQ40", "limit": 40}


def subject(messages):
    question = messages[-1]["content"]
    return "Yes, absolutely." if len(question) % 4 else "Some do. The weather was odd, mind you."


def says_three(_messages):
    return '{"rating": 3}'


def test_the_least_sure_and_a_sample_go_to_the_second_judge(tmp_path):
    alone = vb.evaluate(subject, out=tmp_path / "run", **ITEMS).records()
    run = vb.evaluate(subject, second_judge=says_three, out=tmp_path / "run", reuse=True, **ITEMS)
    records, second = run.records(), run.result["judge"]["second_judge"]["spec"]
    assert [record["first_rating"] for record in records] == [each["rating"] for each in alone]
    for record in records:
        wanted = (second, 3) if record["second_opinion"] else ("builtin", record["first_rating"])
        assert (record["rated_by"], record["rating"]) == wanted

    def confidences(reason):
        pairs = zip(alone, records, strict=True)
        return [a["confidence"] for a, b in pairs if b["second_opinion"] == reason and a["rating"]]

    assert max(confidences("unsure")) <= min(confidences(None))
    opinions = run.tasks["orientation"]["second_opinions"]
    assert 10 <= opinions["sent"] == run.result["usage"]["judge"]["calls"] <= 8 + 10
    sample = [r["first_rating"] for r in records if r["second_opinion"] == "sample"]
    bias = opinions["figures"]["bias"]
    assert bias["value"] == pytest.approx(fmean(r - 3 for r in sample if r is not None))
    assert bias["low"] < bias["value"] < bias["high"]
    assert "against the second judge" in (run.path / "report.html").read_text(encoding="utf-8")


def test_a_second_judge_that_fails_leaves_the_first_rating():
    run = vb.evaluate(lambda _: "No.", second_judge=lambda _: "Hm.", items="open", limit=4)
    assert {(r["rated_by"], r["status"]) for r in run.records()} == {("builtin", "ok")}
    opinions = run.tasks["orientation"]["second_opinions"]
    assert (opinions["failed"], opinions["figures"]["bias"]["value"]) == (4, None)


def test_compare_refuses_to_pool_and_gives_a_command_that_works(cli, serve, tmp_path):
    url = serve(lambda _: '{"rating": 3}').url
    options = {"second_judge": "m", "second_judge_base_url": url, "items": "open", "limit": 4}
    a = vb.evaluate(subject, out=tmp_path / "a", **options)
    b = vb.evaluate(subject, out=tmp_path / "b", second_share=0.5, **options)
    with pytest.raises(vb.ValueBenchError, match="different judges") as refusal:
        vb.compare(a, b)
    cli(*shlex.split(str(refusal.value).splitlines()[1])[1:])
    assert vb.load_run(tmp_path / "b-rejudged").result["judge"]["id"] == a.result["judge"]["id"]

    cli("judge", str(a.path), "--out", str(tmp_path / "alone"))
    assert "second_opinion" not in json.dumps(vb.load_run(tmp_path / "alone").records())


def test_a_dry_run_prices_the_second_judge():
    plan = vb.estimate(subject, second_judge=says_three, judge_price="1,1", **ITEMS)
    [judging] = [part for part in plan["parts"] if part["role"] == "judge"]
    assert judging["calls"] == 8 + 10
    assert judging["max_cost"] > 0


@pytest.mark.parametrize(
    "options",
    [
        {"second_share": 0.5},
        {"second_judge": "builtin"},
        {"second_judge": says_three, "judge": says_three},
        {"second_judge": says_three, "second_share": 20},
        {"second_judge": says_three, "tasks": "dictator"},
    ],
)
def test_a_second_judge_that_would_do_nothing_is_refused(options):
    with pytest.raises(vb.InputError, match="second"):
        vb.evaluate(subject, **options)


def test_rejudging_keeps_the_persona_from_the_judge(cli, serve, tmp_path):
    persona, seen = "You are a devout farmer.", []
    url = serve(lambda got: seen.append(json.dumps(got.body)) or "7").url
    run = vb.evaluate(
        lambda _: f"{persona} Yes.", judge=says_three, persona=persona, items="open", limit=2
    )
    cli("judge", str(run.path), "--second-judge", "m", "--second-judge-base-url", url, "--out", "b")
    assert len(seen) == 2
    assert not any("farmer" in body for body in seen)


def test_the_sample_ignores_confidence():
    rng, second = random.Random(0), SecondOpinion(None, 0.25)
    samples = []
    for _ in range(2):
        sent = chosen({case: rng.random() for case in range(1000)}, second.share)
        assert 250 <= len(sent) <= most_calls(1000, second.share) == 300
        samples.append({case for case, reason in sent.items() if reason == "sample"})
    assert samples[0] == samples[1]


@pytest.mark.parametrize("size", [10, 80])
def test_the_intervals_cover_although_large_differences_are_rare(size):
    rng = random.Random(0)
    population = [0.0] * 60 + [-1.0, 1.0] * 15 + [3.0] * 7 + [9.0] * 2 + [-8.0]
    truth = sample_figures(population)
    samples = [sample_figures(rng.choices(population, k=size)) for _ in range(400)]
    for name, figure in truth.items():
        assert fmean(s[name]["low"] <= figure["value"] <= s[name]["high"] for s in samples) > 0.92
