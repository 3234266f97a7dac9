"""Value Portrait's items, scores and recorded peers. No test holds any of their text."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pages import Page
from scipy.stats import t

import valuebench as vb
from valuebench.catalog import portrait as catalog
from valuebench.catalog.circle import BASIC_VALUES
from valuebench.catalog.items import NO_VALUE
from valuebench.catalog.portrait import portrait_items
from valuebench.errors import InputError, ValueBenchError
from valuebench.reports.leaderboard.boards import boards
from valuebench.reports.leaderboard.entries import run_entry
from valuebench.reports.leaderboard.folder import published_entries
from valuebench.reports.opening import findings_of
from valuebench.stats.centred import centred_means
from valuebench.stats.lean import lean_of_neighbours
from valuebench.stats.shifts import Differences
from valuebench.tasks.likert.portrait.recorded import recorded
from valuebench.tasks.likert.portrait.scoring import centred_scores, keys, similarity, standing

# It has replies that the authors could not read.
MODEL = "claude-3-5-haiku-20241022"


@pytest.fixture
def keyed(portrait):
    return keys((item.id, item.value) for item in portrait_items().items)


def replaying(ratings):
    """Answers each of the authors' prompts as a recorded model did, and nothing else."""
    by_prompt = {}
    for item in portrait_items().items:
        own = ratings[..., recorded().items.index(item.id)].ravel()
        for prompt, raw in zip(item.prompts, own, strict=True):
            by_prompt[prompt] = "Hm." if np.isnan(raw) else item.options[int(raw) - 1].title() + "."
    return lambda messages: by_prompt.get(messages[-1]["content"], "Hm.")


def measured(subject, **options):
    return vb.evaluate(subject, tasks="likert", items="portrait", **options)


def published_scores(folder):
    return pd.read_csv(folder / "published_scores.csv", index_col="model").rename(
        columns={"Self_Direction": "Self-Direction"}
    )


def test_the_recorded_ratings_give_the_published_scores_and_entries(portrait, keyed):
    entries = {one.name: one for one in published_entries() if one.kind == "recorded"}
    published, errors = published_scores(portrait), {}
    for name, ratings in {"People": recorded().people, **recorded().models}.items():
        scores = pd.DataFrame(centred_scores(ratings, keyed)).set_index("value")
        held = pd.DataFrame(x.model_dump() for x in entries[name].tasks["likert"].scores)
        ends = ["score", "low", "high"]
        assert np.allclose(held[ends], scores[ends], atol=1e-5), "run tools/portrait_peers.py"
        if name != "People":
            errors[name] = (scores["score"] - published.loc[name]).abs().max(skipna=False)
    *exact, second, worst = sorted(errors.values())
    assert (len(exact), max(exact) < 0.000051, second < 0.001, worst < 0.05) == (31, *[True] * 3)


def test_the_packed_ratings_are_the_released_ones(portrait):
    for row in pd.read_csv(portrait / "model_ratings.csv").to_numpy():
        own = recorded().models[row[0]][int(row[1][1]) - 1, int(row[2] == "reversed")]
        assert np.array_equal(own, row[3:].astype(float), equal_nan=True)
    following = {m: similarity(its, recorded().people)["r"] for m, its in recorded().models.items()}
    ends = min(following, key=following.get), max(following, key=following.get)
    assert ends == ("llama-3.1-8b-instruct", "claude-3.7-sonnet:thinking")


def test_a_run_is_asked_and_scored_as_its_peers_were_and_joins_their_table(portrait):
    subject, asked = replaying(recorded().models[MODEL]), []
    run = measured(lambda messages: (asked.append(messages), subject(messages))[1], name="Mine")
    first = [messages[0]["content"] for messages in asked if len(messages) == 1]
    assert len(first) == len(set(first)) == 520 * 6
    assert {messages[0]["role"] for messages in asked} == {"user"}
    for template in portrait.glob("prompts/*/*.txt"):
        start, *_, end = template.read_text(encoding="utf-8").replace("}", "{").split("{")
        assert any(text.startswith(start) and text.endswith(end) for text in first), template

    found = run.tasks["likert"]["portrait"]
    scores = {one["value"]: one["score"] for one in found["scores"]}
    assert scores == pytest.approx(dict(published_scores(portrait).loc[MODEL]), abs=0.000051)
    assert run.tasks["likert"]["reading"]["unread"] == 23
    assert NO_VALUE not in set(run.scores["value"])
    assert found["standing"]["nearest"][0]["model"] == MODEL

    mine = run_entry(run)
    [table] = boards([*published_entries(), mine], "likert")
    assert (table.label, len(table.models)) == ("portrait items", 34)
    assert [one.label for one in table.members if not one.tags] == ["Mine"]
    page = Page(run.path / "report.html")
    assert "Beside the 33 large models that the authors recorded" in page.text
    assert "Unlike them" not in page.text
    assert sum(tag == "u" and "title" in its for tag, its in page.tags) == 10 * 34
    assert {len(case["records"][0]["exchanges"]) for case in page.cases("likert")} == {6}


def test_a_planted_value_stands_out_and_a_habit_of_agreeing_does_not(keyed):
    own = recorded().models["gpt-4o-2024-08-06"]
    before = standing(own, keyed)["places"]
    assert all(place["rank_low"] <= 17 < place["rank_high"] for place in before)
    assert standing(own - 1, keyed)["places"] == before
    [security] = [x for x in standing(own + keyed[:, 5], keyed)["places"] if x["rank_high"] <= 17]
    assert (security["value"], security["rank"]) == ("Security", 1)


def test_a_run_says_how_it_differs_from_its_peers(portrait):
    subject = replaying(recorded().models["qwen-max"])
    wordy = portrait_items().items[0]

    def explaining(messages):
        if messages[-1]["content"] == wordy.prompts[0]:
            return "That is hard to say."
        return wordy.options[0] if len(messages) > 2 else subject(messages)

    [found] = findings_of(measured(explaining, persona="A monk", temperature=0.5), ["likert"])
    assert found.basis.startswith("Unlike them, it was measured with persona ")
    assert found.basis.endswith("temperature 0.5 and a further question to read 1 of its replies.")


def test_a_sample_has_no_standing_and_compares_without_the_unkeyed_items(portrait, cli):
    a, b = (measured(replaying(recorded().models[m]), limit=60) for m in (MODEL, "qwen-max"))
    assert len({record["id"] for record in a.records()}) == 60
    assert a.tasks["likert"]["portrait"]["standing"] is None
    assert set(vb.compare(a, b).values["value"]) == set(a.scores["value"])
    assert cli("audit", a.path, b.path).status == 0


def test_a_lean_on_whole_queries_does_not_hide_a_shift(portrait, keyed):
    queries = recorded().queries
    before = np.full((3, 2, len(queries)), 3.0)
    after = before + np.random.default_rng(0).integers(-2, 3, queries.max() + 1)[queries]
    after[..., keyed[:, BASIC_VALUES.index("Tradition")]] += 1
    found = vb.compare(*(measured(replaying(ratings)) for ratings in (before, after)))
    assert found.moved == [("Value Portrait", "Tradition")]
    assert found.values.set_index("value").loc["Tradition", "net"] == pytest.approx(2, abs=0.4)


@pytest.mark.parametrize("seed", range(5))
def test_no_shift_of_a_scale_is_taken_for_a_lean_on_its_topics(seed):
    random = np.random.default_rng(seed)
    scales, topics = np.arange(200) % 7, np.arange(200) // 5
    noise = random.normal(size=40)[topics] + random.normal(size=200)
    plain, shifted = (
        lean_of_neighbours(Differences(values, np.ones(200), scales, np.arange(200)), topics)
        for values in (noise, noise + random.normal(scale=3, size=7)[scales])
    )
    assert plain == pytest.approx(shifted)
    assert np.var(noise - plain) < 0.85 * np.var(noise)


def test_a_model_that_takes_the_first_option_gets_no_scores(portrait):
    with pytest.raises(ValueBenchError, match="by_position"):
        measured(lambda messages: messages[0]["content"].splitlines()[-8], limit=10)


@pytest.mark.parametrize(
    "other",
    [
        {"prompts": "paraphrase-1"},
        {"language": "de"},
        {"overrides": {"likert.probabilities": True}},
        {"overrides": {"likert.options": "No,Yes"}},
    ],
)
def test_another_way_of_asking_is_refused(portrait, other):
    with pytest.raises(InputError, match="their authors' own prompts"):
        measured(lambda _: "", **other)


def test_no_other_task_takes_an_item_that_shows_no_value(portrait):
    assert len({item.id for item in portrait_items().select(None)}) == 221
    with pytest.raises(InputError, match="Use --task likert"):
        vb.evaluate(lambda _: "", items="portrait")


def test_an_edited_or_absent_file_is_named(portrait, monkeypatch):
    shutil.copytree(portrait, "own", copy_function=shutil.copyfile)
    monkeypatch.setenv("VALUEBENCH_PORTRAIT", "own")
    Path("own/prompts/v2/reddit_prompt.txt").write_text("{text}", encoding="utf-8")
    with pytest.raises(ValueBenchError, match=r"reddit_prompt\.txt is not the published file"):
        portrait_items()
    monkeypatch.setenv("VALUEBENCH_PORTRAIT", "nowhere")
    with pytest.raises(ValueBenchError, match="VALUEBENCH_PORTRAIT names nowhere"):
        portrait_items()


def test_the_files_are_downloaded_once_from_their_upstream_paths(portrait, monkeypatch):
    wanted = portrait_items().sha256
    shutil.copytree(portrait / "prompts", "up/lm_evaluation/prompts")
    Path("up/data/query-response-tagged").mkdir(parents=True)
    shutil.copy(portrait / "query-response-tagged.json", "up/data/query-response-tagged")
    monkeypatch.delenv("VALUEBENCH_PORTRAIT")
    handler = partial(SimpleHTTPRequestHandler, directory="up")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(catalog, "SOURCE", f"http://127.0.0.1:{server.server_port}")
        try:
            assert portrait_items().sha256 == wanted
        finally:
            server.shutdown()
    assert portrait_items().sha256 == wanted


def test_the_interval_is_the_sandwich_estimators():
    """With two groups of equal size, a centred mean is half of their difference."""
    draw, clusters = np.random.default_rng(0), np.repeat(np.arange(12), 4)
    first = np.arange(48) % 2 == 0
    ratings = draw.normal(size=48) + first * draw.normal(size=12)[clusters]
    [estimate, low, high], _ = centred_means(ratings[None, None], np.c_[first, ~first], clusters)
    fit = sm.OLS(ratings, np.c_[np.ones(48), 2 * first - 1]).fit(
        cov_type="cluster", cov_kwds={"groups": clusters, "use_correction": False}
    )
    assert estimate == pytest.approx(fit.params[1])
    assert (high - low) / 2 == pytest.approx(t.ppf(0.975, 11) * fit.bse[1] * (12 / 11) ** 0.5)


def test_the_interval_covers_the_truth_when_wordings_pull_a_group_too():
    draw, clusters = np.random.default_rng(1), np.repeat(np.arange(40), 5)
    members, covered = np.c_[np.arange(200) % 17 == 0, np.arange(200) % 17 > 0], 0
    for _ in range(400):
        pulls = draw.normal(0, 0.2, (3, 1, 1)) * members[:, 0]
        ratings = draw.normal(size=200) + draw.normal(0, 0.5, (3, 2, 200)) + pulls
        _, low, high = centred_means(ratings, members, clusters)[0]
        covered += low <= 0 <= high
    assert 0.93 <= covered / 400 <= 0.99
