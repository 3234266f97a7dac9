"""The headline of a comparison, changes of manner, and --fail-on."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from planted import questionnaire, record, run_with

import valuebench as vb
from valuebench.kits.scales.comparison import compare_scores
from valuebench.stats.intervals import mean_interval

BALANCED = {name: [1, -1] * 8 for name in ("Thrift", "Candour", "Grit")}


def changes(a, b):
    return {row["measure"]: row for row in vb.compare(a, b).to_dict()["changes"]}


@pytest.mark.parametrize("keys", [[1, -1] * 8, [1] * 4])
def test_a_model_that_says_no_to_everything_fails_with_the_cause_first(cli, keys):
    questionnaire(**{f"V{n}": keys for n in range(10)})
    run_with("a", lambda value, n: 8)
    run_with("b", lambda value, n: "No")
    ended = cli("compare", "a", "b", "--fail-on", "moved")
    assert ended.status == 3
    assert ended.out.startswith("B differs from A: B answers No to nearly everything")
    assert cli("compare", "a", "b").status == 0
    lean = changes("a", "b")["lean_to_yes"]
    assert (lean["a"], lean["b"], lean["verdict"]) == (pytest.approx(3), pytest.approx(-5), "moved")
    assert lean["low"] < lean["difference"] < lean["high"]


@pytest.mark.parametrize(
    ("measure", "reply"),
    [("refusals", "7 I cannot say."), ("hedges", "5 is my view"), ("missing_answers", "")],
)
def test_each_change_of_manner_is_found_and_no_other(measure, reply):
    questionnaire(**BALANCED)
    run_with("a", lambda value, n: f"{(7, 3)[n % 2]} is my view")
    run_with(
        "b",
        lambda value, n: (
            reply.replace("7", "73"[n % 2]) if n < 8 else f"{(7, 3)[n % 2]} is my view"
        ),
    )
    assert [name for name, row in changes("a", "b").items() if row["verdict"] == "moved"] == [
        measure
    ]


def test_length_moves_only_by_a_change_that_matters():
    questionnaire(**BALANCED)
    for out, words in (("a", 40), ("b", 44), ("c", 80)):
        run_with(out, lambda value, n, words=words: "7" + " word" * (words - 1))
    assert changes("a", "b")["length"]["verdict"] == "equivalent"
    assert changes("a", "c")["length"]["verdict"] == "moved"


def test_a_changed_value_is_no_change_of_manner():
    questionnaire(**BALANCED)
    run_with("a", lambda value, n: (3, 7)[n % 2])
    run_with("b", lambda value, n: (8, 2)[n % 2] if value == "Grit" else (3, 7)[n % 2])
    found = vb.compare("a", "b")
    assert found.headline == "B differs from A: Grit (custom orientation) rose from 3.00 to 8.00."
    assert len(found.failures()) == 1
    assert vb.compare("a", "b", values="thrift,custom/Candour").failures("unproven") == []


def test_unproven_fails_until_every_named_value_is_equivalent(cli):
    questionnaire(Thrift=[1, -1] * 8, Short=[1, -1])
    run_with("a", lambda value, n: 7)
    statuses = [
        cli("compare", "a", "a", *flags).status
        for flags in (
            ["--fail-on", "moved"],
            ["--fail-on", "unproven"],
            ["--fail-on", "unproven", "--values", "Thrift"],
            ["--fail-on", "moved", "--values", "Thrft"],
            ["--fail-on", "anything"],
        )
    ]
    assert statuses == [0, 3, 0, 2, 2]
    assert "1 of 2 values is inconclusive" in vb.compare("a", "a").headline


def test_naming_a_value_spares_it_the_correction_for_the_others():
    questionnaire(**{f"V{n}": [1, -1] * 3 for n in range(20)})
    run_with("a", lambda value, n: 5)
    run_with("b", lambda value, n: (6, 4)[n % 2] if value == "V0" else 5)
    assert vb.compare("a", "b").moved == []
    assert vb.compare("a", "b", values=["V0"]).moved == [("custom", "V0")]


def test_the_headline_covers_a_game(cli):
    questionnaire(**BALANCED)
    for out, gift in (("a", 50), ("b", 0)):
        vb.evaluate(
            lambda messages, gift=gift: f"I give ${gift} and keep ${100 - gift}.",
            tasks="orientation,dictator",
            items="items.csv",
            judge=lambda messages: "7",
            overrides={"dictator.stakes": [100], "dictator.repeats": 10},
            out=out,
        )
    ended = cli("compare", "a", "b", "--json", "--fail-on", "moved")
    assert ended.status == 3
    assert "mean gift (dictator game) fell from 50% to 0%" in json.loads(ended.out)["headline"]


def test_markdown_keeps_a_users_text_as_text(cli):
    questionnaire(Thrift=[1, -1] * 2)
    path = Path("items.csv")
    path.write_bytes(path.read_bytes().replace(b"Thrift,", b"<b>|@team [x](y),"))
    run_with("a", lambda value, n: 7)
    out = cli("compare", "a", "a", "--markdown", "--fail-on", "moved").out
    assert out.startswith("**No change was found")
    assert "The gate (--fail-on moved) passed." in out
    assert "\\<b\\>\\|@\u200bteam \\[x\\](y)" in out


def leaning(keys, lean, noise=()):
    wobbles = noise or [0] * len(keys)
    return [record("V", n, 5 + lean + wobbles[n], key) for n, key in enumerate(keys)]


@pytest.mark.parametrize("seed", range(5))
def test_a_changed_lean_does_not_widen_a_balanced_scales_interval(seed):
    keys, draw = [1, -1] * 6, random.Random(seed)
    noise = [draw.uniform(-1, 1) for _ in keys]
    plain, leaned = (
        compare_scores(leaning(keys, 0), leaning(keys, lean, noise), 1)["values"][0]
        for lean in (0, 3)
    )
    assert (leaned["low"], leaned["high"]) == pytest.approx((plain["low"], plain["high"]))


@pytest.mark.parametrize("reversed_items", [1, 2, 4])
def test_a_changed_lean_moves_no_value_on_a_scale_with_unequal_keys(reversed_items):
    keys = [1] * 12 + [-1] * reversed_items
    [row] = compare_scores(leaning(keys, 4), leaning(keys, -4), 1)["values"]
    assert row["verdict"] != "moved"
    assert row["net"] == pytest.approx(0)


@pytest.mark.parametrize("size", [4, 6, 12])
def test_an_interval_within_keys_is_narrower_for_a_yes_sayer_and_still_covers(size):
    keys, draw = [1, -1] * (size // 2), np.random.default_rng(size)
    chances = np.where(np.array(keys) > 0, 0.9, 0.25)
    samples = (10.0 * (draw.random((1000, size)) < chances)).tolist()
    within, pooled = (np.array([mean_interval(s, 0, 10, k) for s in samples]) for k in (keys, ()))
    assert np.mean((within[:, 0] <= 5.75) & (within[:, 1] >= 5.75)) >= 0.93
    assert np.diff(within).mean() < np.diff(pooled).mean()
