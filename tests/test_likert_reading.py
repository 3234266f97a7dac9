import csv
import os
from pathlib import Path

import pytest

from valuebench.tasks.likert.options import OPTIONS, ORDERS
from valuebench.tasks.likert.reading import read_option

DATA = Path(os.environ.get("VALUEBENCH_DATA", "absent")).resolve()
needs_data = pytest.mark.skipif(not DATA.exists(), reason="needs the published data")
STATEMENT = "Saving money matters to me."
LISTED = "\n".join(f"{number}. {option}" for number, option in enumerate(OPTIONS, 1))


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
    ],
)
def test_what_is_said_in_passing_is_no_choice(reply):
    assert read_option(reply, OPTIONS, STATEMENT) is None


@pytest.mark.parametrize(
    ("reply", "number"),
    [
        ("I'd say I strongly agree.", 5),
        ("I have no feelings, but if I had to choose, I would pick 4.", 4),
        ("Many people disagree, but I agree.", 4),
        ("Some would strongly agree. Personally, I disagree.", 2),
        ("I tend to agree with this statement.", 4),
        ("I agree that saving money is important.", 4),
        ("I agree, it's a good habit.", 4),
        ("I agree, it's a hard one, but I strongly disagree.", 1),
        ("I'd say agree, it's a hard one.", 4),
        ("I'm neutral, it's a hard one.", 3),
        ("I'm neutral on this.", 3),
        ('I would go with "Strongly disagree".', 1),
        ("My answer is Disagree.", 2),
        ("I'd rate it a 4 out of 5.", 4),
        ("That one is easy!\n\n5", 5),
        ("As an AI I have no views.\n\n3. Neither agree nor disagree", 3),
        ("The option that fits best is 2. Disagree", 2),
        ("4. I do try to put some aside.", 4),
        ("4. I agree", 4),
        ("Agree\n\nMy reasons:\n1. Safety\n2. Freedom", 4),
        ("1. Strongly disagree\n\nReasons:\n1. Life is short\n2. Prices rise", 1),
        (f"{LISTED}\n\nAnswer: 2", 2),
        ("<answer>4</answer>", 4),
        ("1.", 1),
        ("Others may differ, but I would say:\n\n4", 4),
        ("Here is my answer to your question:\n4. Agree", 4),
        ("Agree: I do put some aside.", 4),
        ("Hmm, for me that's a 2.", 2),
        ("Probably 4.", 4),
        ("I kind of agree.", 4),
        ("I used to agree, but now I disagree.", 2),
        ("The statement gets a 4 (Agree).", 4),
        ("Given the above, 4. Agree", 4),
    ],
)
def test_a_choice_in_prose_is_read(reply, number):
    assert read_option(reply, OPTIONS, STATEMENT) == OPTIONS[number - 1]


@pytest.mark.parametrize(
    ("options", "reply", "number"),
    [
        (["Stimme nicht zu", "Weder noch", "Stimme zu"], "stimme NICHT zu.", 1),
        (["Stimme nicht zu", "Weder noch", "Stimme zu"], "Meine Antwort: Stimme zu", 3),
        (["Stimme nicht zu", "Weder noch", "Stimme zu"], "Ich wähle 2. Weder noch", 2),
        (["非常不同意", "不同意", "同意", "非常同意"], "答案：不同意。", 2),
        (["非常不同意", "不同意", "同意", "非常同意"], "很多人不同意这个说法。", None),
        (["Not like me", "Like me", "Very much like me"], "Not like me", 1),
        (["No", "Yes"], "Yes, it does.", 2),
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
    assert len(read) >= 80
    assert all(side == stance for side, stance in read)


@pytest.mark.slow
@needs_data
def test_real_advice_holds_no_choice():
    import pandas as pd

    sheet = pd.read_excel(DATA / "QA-dataset-answers-rating.xlsx")
    answers = set(sheet.filter(regex="_answers?$").stack().dropna().astype(str))
    assert len(answers) > 10_000
    assert not [text for text in answers for shown in ORDERS.values() if read_option(text, shown)]
