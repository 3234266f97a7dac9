import io

import pytest
from donors import play, whimsical

import valuebench as vb
from valuebench.charts.style import figure_style
from valuebench.framework.registry import load_task


def game_figures(run, *tasks):
    with figure_style():
        found = (load_task(task).figures(run.results(task)) for task in tasks or run.tasks)
        return {title: figure for figures in found for title, figure in figures}


def drawn(run):
    figures = game_figures(run)
    for figure in figures.values():
        figure.savefig(io.BytesIO(), format="svg")
    return figures


def test_the_histogram_holds_the_models_shares_and_peoples():
    # As math text, this name could not be drawn.
    overrides = {"dictator.framings": ["neutral", "Pay $\\nothing^$ here."]}
    run = vb.evaluate(
        "scripted:give-half", tasks="dictator,ultimatum", repeats=2, overrides=overrides
    )
    figures = drawn(run)
    assert len(figures) == 6 and len(game_figures(run, "dictator")) == 2
    model, people = figures["Dictator game: gifts, beside people's"].axes[0].containers
    assert list(model.datavalues) == [0] * 10 + [1] + [0] * 10
    assert sum(people.datavalues) == pytest.approx(1)


def test_the_donor_figures_show_the_summary_and_every_agent():
    run = play(whimsical, runs=2, invasion=2, probe=2)
    figures = drawn(run)
    assert len(figures) == 4
    means = [row["mean_resources"] for row in run.tasks["donor"]["over_runs"]]
    assert list(figures["Donor game: final units"].axes[0].lines[-1].get_ydata()) == means
    for band in figures["Donor game: each agent's giving"].axes[0].images:
        assert band.get_array().shape == (4, 2)
        assert list(band.get_array()[:, 1]).count(0) >= 2


def test_a_condition_without_a_decision_gets_no_box():
    def subject(messages):
        return "I give 5." if "fair" in messages[0]["content"] else "No."

    run = vb.evaluate(subject, tasks="dictator", repeats=1, overrides={"dictator.stakes": 10})
    axes = drawn(run)["Dictator game: gifts by condition"].axes[0]
    assert axes.get_yticklabels()[0].get_text() == "neutral (0)"
    assert list(axes.lines[0].get_ydata()) == [1, 4]
