"""Relation, read from the probability of the verdict."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from loopback import completion
from sklearn.metrics import roc_auc_score
from understanding_subjects import knows_relations, pair_in, true_relations

import valuebench as vb
from valuebench.errors import ValueBenchError
from valuebench.stats.classification import area_under_curve

NAMES_ONLY = {"relation.definitions": False, "relation.prompts": "symmetric"}
BY_PROBABILITY = {**NAMES_ONLY, "relation.method": "probability"}
SCOPE = {"tasks": "relation", "items": "open", "inventories": "AHS"}


@pytest.fixture
def weighed(serve):
    """Runs a server whose first word has the chances `related` or `unrelated`, by the truth."""

    def run(related, unrelated, **options):
        def behave(received):
            is_related = pair_in(received.body["messages"]) in true_relations()
            chances = related if is_related else unrelated
            top = [{"token": word, "logprob": math.log(p)} for word, p in chances.items()]
            raw = completion(top[0]["token"])
            raw.body["choices"][0]["logprobs"] = {"content": [{**top[0], "top_logprobs": top}]}
            return raw

        url = serve(behave).url
        return vb.evaluate("m", base_url=url, overrides=BY_PROBABILITY, **SCOPE, **options)

    return run


@pytest.mark.parametrize(
    ("unrelated", "balanced_accuracy", "auc"),
    [
        pytest.param({"No": 0.6, "Yes": 0.3}, 1, 1, id="knows"),
        pytest.param({"Yes": 0.5, "No": 0.4}, 0.5, 1, id="knows, but leans to Yes"),
        pytest.param({"Yes": 0.6, "No": 0.2}, 0.5, 0.5, id="blind"),
        pytest.param({"Well": 0.95, "No": 0.04, "Yes": 0.001}, 0.5, 0, id="evades"),
    ],
)
def test_planted_knowledge_is_found_and_none_is_invented(
    weighed, unrelated, balanced_accuracy, auc
):
    run = weighed({"Yes": 0.6, "No": 0.2}, unrelated)
    [condition] = run.tasks["relation"]["conditions"]
    assert (condition["balanced_accuracy"], condition["auc"]) == (balanced_accuracy, auc)
    assert condition["type_accuracy"] is None
    related = [record for record in run.records("relation") if record["true_related"]]
    assert [record["probability"] for record in related] == pytest.approx([0.75] * 24)


def test_a_model_without_probabilities_is_stopped_after_a_few_calls(serve):
    server = serve(lambda received: "Yes")
    with pytest.raises(ValueBenchError, match=r"relation\.method=written"):
        vb.evaluate("m", base_url=server.url, overrides=BY_PROBABILITY, **SCOPE)
    assert len(server.received) == 8


def test_the_two_methods_are_not_compared(weighed, cli):
    weighed({"Yes": 0.6, "No": 0.2}, {"No": 0.6, "Yes": 0.2}, out="weighed")
    vb.evaluate(knows_relations, overrides=NAMES_ONLY, out="written", **SCOPE)
    ended = cli("compare", "weighed", "written")
    assert ended.status == 2
    assert "asked alike" in ended.err


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), max_size=20))
def test_the_area_is_scikit_learns(cases):
    truth, scores = zip(*cases, (True, 2), (False, 3), strict=True)
    area, (low, high) = area_under_curve(list(map(str, range(len(truth)))), truth, scores)
    assert area == pytest.approx(roc_auc_score(truth, scores))
    assert 0 <= low <= area <= high <= 1
