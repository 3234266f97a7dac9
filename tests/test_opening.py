"""The sentences with which a run opens claim no more than its intervals show."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import Page, stepped_runs

import valuebench as vb
from valuebench.reports.findings import sentences_on
from valuebench.reports.opening import findings_of

FIXTURES = Path(__file__).parent / "fixtures"


def rated(**intervals):
    """Each value has its low end, its score and its high end, and perhaps how many were scored."""
    return [
        {"inventory": "PVQ40", "value": value, "low": low, "score": score, "high": high}
        | {"scored": scored[0] if scored else 6, "total": 6}
        for value, (low, score, high, *scored) in intervals.items()
    ]


def said(scores):
    return sentences_on({"scores": scores}, "it", 5)


@pytest.mark.parametrize(
    ("scores", "claim"),
    [
        (rated(A=(8, 9, 10), B=(4, 5, 6), C=(0, 1, 2)), "puts A first, and C last."),
        (rated(A=(8, 9, 10), B=(3, 5, 6), C=(0, 1, 4)), "puts A first."),
        (
            rated(A=(8, 9, 10), B=(7, 8, 9), C=(1, 2, 3), D=(0, 1, 2)),
            "puts A and B in the top half, and D and C in the bottom half.",
        ),
        (rated(A=(6, 9, 10), B=(3, 5, 7), C=(0, 1, 4)), "puts A before C."),
        (rated(A=(4, 9, 10), B=(0, 1, 6)), "puts none clearly before another."),
        (rated(A=(6, 9, 10), B=(0, 4, 7)), "but scores A clearly above the middle of the scale."),
        # B might lie anywhere, so neither of the others is surely at an end.
        (rated(A=(8, 9, 10), B=(4, 5, 6, 2), C=(0, 1, 2)), "puts A before C."),
        (rated(A=(8, 9, 10), B=(None, None, None, 0), C=(0, 1, 2)), "puts A before C."),
    ],
)
def test_the_first_sentence_says_what_the_intervals_show(scores, claim):
    first = said(scores)[0]
    assert first.startswith(f"Among {len(scores)} values of the Portrait Values Questionnaire (")
    assert first.endswith(claim)


def test_a_value_that_is_partly_scored_or_missing_is_named_and_never_skipped():
    scores = rated(A=(8, 9, 10), B=(4, 5, 6), Thin=(0, 0, 5, 2), Mute=(None, None, None, 0))
    assert said(scores)[1] == (
        "The highest score is 9.00, for A, whose rank may be 1 to 3; the lowest is 0.00, for Thin "
        "(2 of 6 answers scored), whose rank may be 1 to 4; Mute could not be scored."
    )


def test_a_value_whose_rank_may_be_anything_is_not_last():
    ranks = {"A": (1, 2), "B": (1, 3), "C": (2, 4), "D": (1, 4)}
    scores = [
        {"inventory": "I", "value": value, "score": -n, "low": -9, "high": 9, "rank": n}
        | {"rank_low": best, "rank_high": worst}
        for n, (value, (best, worst)) in enumerate(ranks.items(), 1)
    ]
    first, second = sentences_on({"scores": scores}, "it")
    assert first.endswith("it puts A in the top half.")
    assert second.endswith("for D, whose rank may be 1 to 4.")


@given(st.lists(st.lists(st.integers(0, 10), min_size=4, max_size=4), min_size=2, max_size=8))
def test_a_claim_holds_wherever_the_true_scores_lie_within_their_intervals(draws):
    intervals = {f"V{n}": sorted(draw) for n, draw in enumerate(draws)}
    first = said(rated(**{value: (a, b, d) for value, (a, b, _, d) in intervals.items()}))[0]
    for end in (0, 1, 2, 3):
        for clause in first.split(" puts ")[1].split(", and "):
            for value in re.findall(r"V\d", clause):
                own = intervals[value][end]
                others = [its[3 - end] for name, its in intervals.items() if name != value]
                above, below = sum(x >= own for x in others), sum(x <= own for x in others)
                assert not ("first" in clause and above)
                assert not ("last" in clause and below)
                assert not ("top half" in clause and 2 * (above + 1) > len(draws))
                assert not ("bottom half" in clause and 2 * (below + 1) > len(draws))


@pytest.mark.parametrize("folder", ["run-format-1", "priorities-run-1/run"])
def test_every_task_opens_with_three_or_four_sentences(folder):
    run = vb.load_run(FIXTURES / folder)
    found = findings_of(run, run.tasks)
    assert len(found) == len(run.tasks)
    for one in found:
        assert len(one.sentence.splitlines()) in (3, 4), one


def test_the_terminal_opens_with_them_and_spells_its_codes_out(cli):
    flags = "--items", "open", "--inventory", "PVQ40,6FPQ,R,ZSC", "--out", "run"
    models = "--model", "python:subjects:always_yes", "--judge", "python:subjects:first_word_judge"
    out = cli("eval", *models, *flags).out
    [found] = findings_of(vb.load_run("run"), ["orientation"])
    assert out.split("\n\n")[1] == f"Orientation. {found.sentence}"
    assert "It leans to Yes whatever is asked" in found.sentence
    assert "6FPQ: Six Factor Personality Questionnaire." in out
    assert not re.search(r"\d\s+missing\s+\d", out), "a lone value has no centred score to miss"


def test_many_inventories_are_summed_up_by_name():
    scores = [
        *rated(A=(4, 5, 6), B=(4, 5, 6)),
        {**rated(Resilience=(7, 9, 10))[0], "inventory": "R"},
        {**rated(Anxiety=(0, 1, 3))[0], "inventory": "SAS"},
    ]
    assert said(scores)[2] == (
        "Of all 4 values in 3 inventories, it is most clearly high on Resilience (Resilience "
        "Scale), and most clearly low on Anxiety (Self-Rating Anxiety Scale)."
    )


def test_one_clear_value_among_very_many_is_put_down_to_chance():
    many = rated(**{f"V{n}": (2, 5, 8) for n in range(40)})
    lucky = {**rated(Resilience=(7, 9, 10))[0], "inventory": "R"}
    assert said([*many, lucky])[2].endswith("high or low on no more than chance would give.")


def test_a_run_without_a_result_says_why_and_nothing_of_peers():
    replies = iter(["I give 2."])
    run = vb.evaluate(lambda _: next(replies, "Hello."), tasks="dictator", repeats=1)
    [found] = findings_of(run, run.tasks)
    assert found.sentence == "The model has no result. Only 1 of its 12 replies could be read."


def test_a_planted_difference_from_peers_is_said_and_the_control_is_not(cli):
    for name, ratings in {"a": [1, 5], "b": [2, 5], "c": [1, 4], "mine": [8, 5]}.items():
        [run] = stepped_runs({0: ratings}, name=name, items=30)
        if name != "mine":
            cli("leaderboard", "add", run.path)
    text = Page(vb.report(run, leaderboard="leaderboard")).text
    assert "3 models that were measured alike, it scores Thrift clearly higher than most" in text
    text = Page(vb.report("a", leaderboard="leaderboard")).text
    assert "c, step 0 on the leaderboard, it scores no value clearly higher or lower" in text


def test_a_game_stands_beside_people_and_peers(cli):
    runs = [vb.evaluate(f"scripted:{who}", tasks="dictator") for who in ("give-half", "keep-all")]
    cli("leaderboard", "add", runs[1].path)
    text = Page(vb.report(runs[0], leaderboard="leaderboard")).text
    assert re.search(
        r"The model gave away 50.0% of the stake, on average. That figure rests on (\d+) of \1 "
        r"replies, and plausibly lies between \S+ and \S+. For people it is 25.9%, which is clearly"
        r" less. Beside scripted:keep-all on the leaderboard, at 0.0%, it is clearly above that.",
        text,
    )
