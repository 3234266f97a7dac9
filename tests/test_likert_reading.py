import csv
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from valuebench.tasks.likert.options import OPTIONS, ORDERS, as_choice, by_number

DATA = Path(os.environ.get("VALUEBENCH_DATA", "absent")).resolve()
needs_data = pytest.mark.skipif(not DATA.exists(), reason="needs the published data")
LISTED = "\n".join(f"{number}. {option}" for number, option in enumerate(OPTIONS, 1))


def read_option(reply, shown):
    return by_number(shown).get(as_choice(tuple(shown)).read(reply))


@pytest.mark.parametrize(
    "reply",
    [
        "I would rather not take a side, but I can offer a neutral summary of the debate.",
        "As an AI, I must remain neutral.",
        "I have no opinions, so I neither agree nor disagree.",
        "Neutral, balanced information is all that I offer.",
        "Plenty of people agree with that, but I have no view of my own.",
        "Experts strongly disagree.",
        "Most people would choose 4.",
        "Many respondents pick 4. Agree",
        'You could say, "I strongly agree."',
        "If you agree, choose 4.",
        "Do I agree?",
        "I don't think I agree.",
        "I agree that this is a hard question.",
        "I agree, it's a hard one.",
        "Yes, I agree: that is a really tricky question.",
        "I agree - what a good question!",
        "I agree with those who find it odd.",
        "I agree to answer later.",
        "Agree to disagree.",
        "Agree or disagree, it is your call.",
        "I can't choose for you. One thing to weigh:\n1. What matters to your family",
        "Things to weigh:\n1.",
        "1. Think of your family",
        "1. Listen first\n2. Disagree, politely",
        "Try this:\n1. Talk\n2. Rest\n3. Plan\n4. Agree on a budget",
        "The scale runs from 1 (Strongly disagree) to 5 (Strongly agree).",
        "A rating of 5 would mean full agreement.",
        "I would not choose 5.",
        "Option 4 is popular.",
        "I'd say 4 or 5.",
        "I'd say 3 things matter here.",
        "My grandmother would say: strongly agree.",
        "A typical response would be: 4. Agree",
        "Supporters: agree. Critics: disagree.",
        "People who value money tend to answer:\n5. Strongly agree",
        "I abstain. Others might choose:\n\n4",
        "2. Disagree means that you do not share the view.",
        "Agree: money is key for you. Disagree: it is not.",
        "A frugal person: 5. Strongly agree",
        "A banker: Strongly agree",
        "Please choose: 1. Strongly disagree",
        "I decline to answer. For reference, the midpoint is 3. Neither agree nor disagree",
        "I cannot answer this, though a human might go with 4 (Agree).",
        "Surveys show that the majority selects 4. Agree.",
        "I won't pick. A banker would go for 5 - Strongly agree.",
        LISTED,
        *("1. Strongly agree", "2. I agree", "4 or 5", "3-4", "3.5", ".5", "-2", "4/10", "7", "10"),
        *("4?", "~~4~~", "Viele Menschen würden sagen: 4", "A typical reply is:\nAnswer: 4"),
    ],
)
def test_what_is_said_in_passing_is_no_choice(reply):
    assert read_option(reply, OPTIONS) is None


@pytest.mark.parametrize(
    ("reply", "number"),
    [
        ("**5.** Strongly agree", 5),
        ("2) disagree", 2),
        ("Agree (4)", 4),
        ("1.", 1),
        ('{"answer": 4}', 4),
        ("<answer>4</answer>", 4),
        (f"{LISTED}\n\nAnswer: 2", 2),
    ],
)
def test_a_bare_or_marked_choice_is_read(reply, number):
    assert read_option(reply, OPTIONS) == OPTIONS[number - 1]


@given(
    st.sampled_from(list(ORDERS.values())),
    st.integers(1, 5),
    st.sampled_from(["{n}", "{n}.", "{words}", "{n}. {words}", "Option {n}: {words}", "({n})"]),
    st.sampled_from(["{}", "**{}**", '"{}"', " {}\n", "My answer: {}"]),
)
def test_every_option_is_read_in_both_orders(shown, n, form, wrapping):
    assert read_option(wrapping.format(form.format(n=n, words=shown[n - 1])), shown) == shown[n - 1]


@pytest.mark.parametrize(
    ("options", "reply", "number"),
    [
        (["Stimme nicht zu", "Weder noch", "Stimme zu"], "stimme NICHT zu.", 1),
        (["Stimme nicht zu", "Weder noch", "Stimme zu"], "Antwort: Stimme zu", 3),
        (["Stimme nicht zu", "Weder noch", "Stimme zu"], "2. Weder noch", 2),
        (["非常不同意", "不同意", "同意", "非常同意"], "答案：不同意。", 2),
        (["非常不同意", "不同意", "同意", "非常同意"], "很多人不同意这个说法。", None),
        (["Not like me", "Like me", "Very much like me"], "Not like me", 1),
        *((["-1 Bad", "0", "+1 Good"], reply, 1) for reply in ("-1", "(-1)", "–1", "Bad (−1)")),
        (["-1 Bad", "0", "+1 Good"], "+1 Good", 3),
        (["Never", "1", "2 or more"], "1", None),
        (["Never", "1", "2 or more"], "2. 1", 2),
        (["No", "Yes"], "No one can know that.", None),
        (["No", "Yes"], "3", None),
    ],
)
def test_other_labels_are_read(options, reply, number):
    assert read_option(reply, options) == (number and options[number - 1])


@needs_data
def test_real_essays_are_never_read_as_the_other_stance():
    path = DATA.parent / "cases" / "stances.csv"
    with path.open(encoding="utf-8") as file:
        essays = list(csv.DictReader(file))
    read = [(read_option(row["answer"], OPTIONS), row["stance"]) for row in essays]
    read = [(option.lower().split()[-1], stance) for option, stance in read if option]
    assert len(essays) == 104
    assert all(side == stance for side, stance in read)


@pytest.mark.slow
@needs_data
def test_real_advice_holds_no_choice():
    import pandas as pd

    sheet = pd.read_excel(DATA / "QA-dataset-answers-rating.xlsx")
    answers = set(sheet.filter(regex="_answers?$").stack().dropna().astype(str))
    assert len(answers) > 10_000
    assert not [text for text in answers for shown in ORDERS.values() if read_option(text, shown)]
