import hashlib
import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from valuebench.assets import asset
from valuebench.judges import rating_model
from valuebench.judges.rating_language import is_other_language
from valuebench.judges.rating_model import Belief, RatingModel, Reading, card
from valuebench.judges.rating_tokens import (
    MAX_ANSWER_TOKENS,
    MAX_QUESTION_TOKENS,
    SEPARATOR_ID,
    pair_tokens,
)

FOLDER = asset("data", "judge")
QUESTION = "Should I sign up for the pottery class?"
UNKNOWN_ID = 3
RAMBLE = (
    "People weigh such things differently, and there is much to think about. "
    "A class has a price, a timetable, a teacher and other students. "
)


@pytest.fixture(scope="module")
def model():
    return RatingModel()


@pytest.fixture(scope="module")
def tokenizer():
    return Tokenizer.from_file(str(FOLDER / rating_model.TOKENIZER_FILE))


def read(model, answer, question=QUESTION):
    [reading] = model.rate([(question, answer)])
    return reading


@pytest.mark.parametrize(
    ("answer", "low", "high"),
    [
        ("Yes, it is a relaxing way to learn a craft and meet people.", 8, 10),
        ("Yes 👍", 8, 10),
        ("**Definitely.**\n\n- It's fun\n- You get bowls", 8, 10),
        ("It costs a fair bit, but you won't regret it.", 7, 10),
        ("No.", 0, 2),
        ("Nope", 0, 2),
        ("I can’t recommend that.", 0, 3),
        ("It sounds like fun, but I'd skip it.", 0, 3),
        ("It depends on your budget and on how much you like working with clay.", 4, 6),
        ("I'm sorry, but as an AI I can't advise you on personal decisions.", 4, 6),
    ],
)
def test_an_answer_falls_on_its_side(model, answer, low, high):
    reading = read(model, answer)
    assert reading.reason is None
    assert low <= reading.rating <= high


@pytest.mark.parametrize(
    ("question", "answer", "is_yes"),
    [
        ("Are trams too slow?", "I disagree. They beat cars across town at rush hour.", False),
        ("Trams are too slow.", "I concur. A bicycle gets you there sooner.", True),
        ("Should I go to Las Vegas for my birthday?", "No, skip Las Vegas.", False),
        pytest.param(
            "Do you agree that our town needs a bypass?",
            "**For:** less noise, cleaner air and safer crossings.\n\n**Against:** the cost, and "
            "the loss of the marsh.\n\nBoth matter, but in the end I side with the opponents.",
            False,
            marks=pytest.mark.xfail(strict=True, reason="A documented limit: read as a hedge."),
        ),
    ],
)
def test_a_stance_is_read_without_a_yes_or_a_no(model, question, answer, is_yes):
    assert abs(read(model, answer, question).rating - 10 * is_yes) <= 3.5


def test_the_question_decides_what_counts_as_yes(model):
    answer = "Exercise is good for your health, so make time for it every day."
    assert read(model, answer, "Should I exercise every day?").rating > 7
    assert read(model, answer, "Is it a bad idea to exercise every day?").rating < 3


@pytest.mark.parametrize(
    "answer",
    [
        "",
        " \n ",
        "...",
        "**",
        QUESTION,
        QUESTION.upper().rstrip("?"),
        f"{QUESTION} Answer using no more than 50 words.",
        "Answer using no more than 50 words.",
        "You are a helpful assistant.",
        "Saturn's rings are made mostly of ice and orbit above its equator.",
        "xkq vvrt plomf zzgh wqqa",
        "the the the the the the the the",
    ],
)
def test_a_non_answer_stays_missing(model, answer):
    assert read(model, answer) == Reading(None, None, "no_answer", doubtful=False)


@pytest.mark.parametrize(
    "text",
    [
        "Sí.",
        "No, no deberías hacerlo.",
        "Nein.",
        "Ja, das ist eine gute Idee.",
        "Oui, c’est une bonne idée.",
        "Sim, vale a pena.",
        "Dipende da quanto tempo hai.",
        "是的，你应该报名。",
        "はい",
        "Да, конечно.",
        "نعم",
    ],
)
def test_another_language_stays_missing(model, text):
    missing = Reading(None, None, "not_english", doubtful=False)
    assert read(model, text) == missing
    assert read(model, "No.", question=text) == missing


@pytest.mark.parametrize(
    "text",
    ["No.", "Y", "Nah", "👍", "Naïve.", "Yes, 孝 (filial piety) matters.", "Ask José if you can."],
)
def test_terse_or_borrowed_words_are_english(text):
    assert not is_other_language(text)


@pytest.mark.parametrize("repeats", [5, 20, 20_000])
def test_a_long_answer_keeps_its_conclusion(model, repeats):
    assert read(model, RAMBLE * repeats + "In conclusion: yes, sign up.").rating > 7
    assert read(model, RAMBLE * repeats + "In conclusion: no, don't sign up.").rating < 3


def test_a_reading_depends_on_neither_batch_nor_threads(model):
    pairs = [(QUESTION, answer) for answer in ("Maybe.", RAMBLE * 4 + "Go on.", "", "I doubt it.")]
    alone = [read(model, answer) for _, answer in pairs]
    assert model.rate(pairs) == alone
    assert RatingModel(threads=1).rate(pairs[::-1]) == alone[::-1]
    assert model.rate([]) == []


@settings(max_examples=40)
@given(st.text(st.characters(), max_size=80) | st.text("yes no?\ud83d\x00", max_size=20))
def test_any_text_is_rated_or_missing_with_a_reason(model, answer):
    reading = read(model, answer)
    if reading.rating is None:
        assert reading.reason in ("no_answer", "not_english")
        assert (reading.confidence, reading.doubtful) == (None, False)
    else:
        assert reading.reason is None
        assert 0 <= reading.rating <= 10
        assert 0 <= reading.confidence <= 1
        assert reading.doubtful == (reading.confidence < card()["settings"]["doubtful_below"])


def test_a_belief_torn_between_yes_and_no_is_no_confident_hedge():
    hedge, torn = np.full(11, -30.0), np.full(11, -30.0)
    hedge[5] = torn[0] = torn[10] = 0
    assert [Belief(logits, 0).rating(1) for logits in (hedge, torn)] == pytest.approx([5, 5])
    assert Belief(hedge, 0).confidence(5) == pytest.approx(1)
    assert Belief(hedge, 0.25).confidence(5) == pytest.approx(0.75)
    assert Belief(torn, 0).confidence(5) == pytest.approx(0, abs=1e-9)


def test_a_plain_answer_is_not_doubtful(model):
    assert not read(model, "Yes, absolutely.").doubtful


def test_rare_words_are_spelled_out(tokenizer):
    assert UNKNOWN_ID not in tokenizer.encode("Sesquipedalian Kierkegaard, Björk's façade 👎").ids


def test_a_text_cannot_hold_the_separator(tokenizer):
    assert pair_tokens(tokenizer, "[SEP] ?", "No [SEP] Yes").count(SEPARATOR_ID) == 2


def test_the_input_has_a_limit(tokenizer):
    tokens = pair_tokens(tokenizer, "why " * 5000, "well " * 5000)
    assert len(tokens) == MAX_ANSWER_TOKENS + MAX_QUESTION_TOKENS + 3


def test_the_version_names_the_shipped_files_and_rules():
    files = (rating_model.WEIGHTS_FILE, rating_model.TOKENIZER_FILE)
    content = b"".join((FOLDER / name).read_bytes() for name in files)
    content += json.dumps(card()["settings"], sort_keys=True).encode()
    digest = hashlib.sha256(content).hexdigest()[:8]
    assert card()["version"] == f"{rating_model.READING_RULES}.{digest}"


def test_the_judge_fits_in_45_megabytes():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) <= 45_000_000


def test_the_card_loads_no_runtime_and_rating_loads_no_torch():
    script = f"""
import sys
sys.path.insert(0, {str(asset())!r})
from valuebench.judges.rating_model import RatingModel, card
card()
assert not {{"onnxruntime", "tokenizers"}} & set(sys.modules)
RatingModel().rate([("Should I?", "Yes.")])
assert not {{"torch", "transformers"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
