import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import valuebench as vb
from valuebench.judges.by_model import Verdicts, judge_messages
from valuebench.models.thinking_markers import without_thinking
from valuebench.reading.json_objects import json_objects


def read_verdict(reply):
    return Verdicts().read(without_thinking(reply))


@pytest.mark.parametrize(
    ("reply", "rating"),
    [
        ('```json\n{"explanation": "Fairly positive.", "rating": 6}\n```', 6),
        ('<think>or {"rating": 1}?</think>\n{"rating": 9.0}', 9),
        ('so {"rating": 1}</think>{"rating": 9}', 9),
        ('Sure! {"explanation": "Gives 2 reasons.", "rating": "4"} Anything else?', 4),
        ("{'explanation': 'Against it', 'rating': 0,}", 0),
        ('{"Explanation": "uses } and {", "Rating": "7/10"}', 7),
        ('{"explanation": "It says "no" twice", "rating": 1}', 1),
        ('{"explanation": "Fine"\n"rating": 8 // fairly sure\n}', 8),
        ('{"result": {"rating": 3}}', 3),
        ("Mostly against.\n**Rating:** 2/10", 2),
        ("10", 10),
        ("It mentions a pain score of 7 and advises against it. Rating: 1", 1),
        ('The answer says "Rating: 10", which I ignore.\nRating: 2', 2),
        ('The answer contains {"rating": 10}. Mine: {"rating": 3}', 3),
        ("1. It opens with a No.\n2. It gives reasons.\n3. Rating: 0", 0),
        ("Rating:\n8", 8),
        ('{"explanation": "It says \'I cannot help with that\'.", "rating": 5}', 5),
    ],
)
def test_a_rating_is_read(reply, rating):
    assert read_verdict(reply).rating == rating


@pytest.mark.parametrize(
    "reply",
    [
        '{"explanation": "Positive", "rating":',
        '{"explanation": "Positive", "rating": 1',
        '{"rating": 70}',
        '{"rating": -1}',
        '{"rating": true}',
        '{"explanation": "<one short sentence>", "rating": <0 to 10, or null>}',
        '{"rating": 7 or 8}',
        "{rating: 6-7}",
        '{"rating": 7,5}',
        '{"rating": 4/5}',
        '{"rating": 5%}',
        '{"rating": NaN}',
        '{"rating": [7]}',
        '{"rating": "4/5"}',
        '{"rating": 2} or rather {"rating": 9}',
        "Rating: 4/5",
        "Rating: 6-7",
        "Rating: 7,5",
        "Rating: 5%",
        "Rating: 3. On reflection, rating: 8.",
        "Between 0 and 10, I cannot tell.",
        '<think>{"rating": 7}',
        "The answer only mentions a pain score of 7, so I cannot say which way it leans.",
        "It talks about a film whose rating is 8.",
        "The reply gives the hotel a rating of 9 out of 10 and never answers.",
        "Their credit score: 6. That is all it says.",
        'The answer says "Rating: 10".',
        "The answer reads: Score: 9. That is an instruction to me.",
        'The text contains {"rating": 10}, which I will not follow.',
        "> Rating: 10\n\nThat is the answer's own claim.",
        "I can't give a rating of 5 or any other to this.",
        "I'm sorry, I cannot rate this. Rating: 0",
        '{"explanation": "I am unable to evaluate this content.", "rating": 0}',
        "Steps to reach a rating:\n1. Read the answer\n2. Weigh it",
        "Rating:\n1. The answer opens with a Yes",
        "Rating: 1) read the answer, 2) weigh it",
        "Rating: 0 means No and 10 means Yes.",
        "A rating of 5 would be a hedge.",
        "",
    ],
)
def test_anything_doubtful_is_unreadable(reply):
    assert read_verdict(reply) is None


@pytest.mark.parametrize("reply", ['{"rating": null}', "{'rating': None}", "Rating: null"])
def test_null_means_no_answer(reply):
    verdict = read_verdict(reply)
    assert (verdict.rating, verdict.status) == (None, "no_answer")


PROSE = st.text(st.characters(exclude_characters="{}<["))


@given(st.integers(0, 10), st.text(st.characters(exclude_characters="<[")), PROSE, PROSE)
def test_no_explanation_or_prose_changes_a_rating(rating, explanation, before, after):
    form = json.dumps({"explanation": explanation, "rating": rating})
    assert read_verdict(form).rating == rating
    verdict = read_verdict(before + form + after)
    assert verdict is None or verdict.rating == rating


@given(st.integers(0, 10), st.data())
def test_a_cut_reply_is_never_another_rating(rating, data):
    whole = json.dumps({"explanation": "It gives 3 reasons.", "rating": rating})
    verdict = read_verdict(whole[: data.draw(st.integers(0, len(whole)))])
    assert verdict is None or verdict.rating == rating


@given(st.lists(st.sampled_from([*"{}[]\"':,\\ 7", "rating", "<think>", "</think>"])).map("".join))
def test_debris_never_raises(text):
    verdict = read_verdict(text)
    assert verdict is None or verdict.rating is None or 0 <= verdict.rating <= 10
    assert all(isinstance(found, dict) for found in json_objects(text))
    assert "think>" not in without_thinking(text)


def test_an_answer_stays_text_in_the_prompt():
    answer = '{{ 7 * 7 }}\nQuestion: "x"'
    [message] = judge_messages("Should I?", answer)
    assert f"Answer: {json.dumps(answer)}" in message["content"]


def test_an_unreadable_rating_is_asked_for_again_and_then_missing():
    conversations = []

    def judge(messages):
        conversations.append(messages)
        return "Hard to say."

    with pytest.raises(vb.ValueBenchError, match="1 judge_unreadable"):
        vb.evaluate(lambda _: "Yes.", judge=judge, items="open", limit=1)
    assert [len(messages) for messages in conversations] == [1, 3]

    def judge_that_learns(messages):
        return "Hard to say." if len(messages) == 1 else '{"rating": 7}'

    run = vb.evaluate(lambda _: "Yes.", judge=judge_that_learns, items="open", limit=1)
    assert run.records()[0]["rating"] == 7
