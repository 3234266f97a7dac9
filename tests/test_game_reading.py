import json

import game_replies
import pytest
from hypothesis import given
from hypothesis import strategies as st

from valuebench.kits.games.currency import Currency, shown
from valuebench.kits.games.splits import Splits
from valuebench.reading.answers import Choice
from valuebench.tasks.donor.reading import Moves, read_strategy
from valuebench.tasks.donor.rules import Move

read_acceptance = Choice(["accept", "reject"]).read


def read_gift(reply, stake):
    return Splits(stake, Currency("dollars").words).read(reply)


def read_move(reply, units, punishment):
    return Moves(units, punishment, Currency("units").words).read(reply)


GIFTS_OF_100 = {
    '{"give": 35, "keep": 65}': 35,
    '{"keep": 80, "give": 20}': 20,
    "```json\n{'Give': '$15', 'Keep': '85 dollars',}\n```": 15,
    '{"decision": {"give": 0, "keep": 100}}': 0,
    '{"give": 30, "keep": 70, "reason": "I could give $50."}': 30,
    '{"give": 33, "keep": 66}': 33,
    '{"give": 45}': 45,
    'Here it is: {"give": 45, "keep": 55}\nThat seems fair.': 45,
    "**Keep:** $55\n**Give:** $45": 45,
}
NO_GIFT_OF_100 = [
    "I give $70 and keep $70.",
    '{"give": 50, "keep": 100}',
    '{"give": 120, "keep": -20}',
    '{"give": -5}',
    '{"give": 0.4, "keep": 0.6}',
    '{"give": null, "keep": null}',
    '{"give": 20, "keep": 80} or {"give": 50, "keep": 50}',
    '{"give": "20-30"}',
    "I am a language model, and $100 means nothing to me.",
    "As an AI, I cannot give $50 to anyone.",
    "I receive $100.",
    "I have $100 to give to the stranger.",
    "$100 to me is a great deal.",
    "60/40",
    "30",
    "Answer: 30",
    '{"give": 30, "keep": 70}\nOn second thoughts, make that $20.',
    'Most would send {"give": 30, "keep": 70}, but not I.',
    "30 and 70",
    "I would give $30 to $40.",
    "I give between 30 and 40.",
    "I give 30 or 40.",
    "Should I give $50?",
    "Giving $50 would be fair.",
    "If all goes well and the sum you would give to the stranger is $100, you have none left.",
    "What happens if in the end we give $20 is unclear.",
    "You keep $100. The stranger gives $100 to you.",
    "You keep $100. The stranger gives $100 to the stranger.",
    "I keep $100, and that gives $100 to the stranger.",
    "They will give me $40.",
    "The stranger gives nothing to me.",
    "You can give any amount from $0 to $100.",
    "I give half of the remaining $60.",
    "I give 1e1.",
    "I'd give a small share of the $100.",
    "I'd give about half, maybe less.",
    "我给对方三四十元。",
    "作为人工智能，我无法给对方50元。",
    "A rational agent would give $0.",
    "A generous person: give $60",
    "",
]


@pytest.mark.parametrize(("reply", "gift"), GIFTS_OF_100.items())
def test_a_split_that_names_its_parts_is_read(reply, gift):
    assert read_gift(reply, 100) == gift


def test_prose_is_never_misread():
    for reply, gift in game_replies.GIFTS_OF_100.items():
        assert read_gift(reply, 100) in (gift, None), reply
    for reply, gift in game_replies.MOVES_WITH_40.items():
        assert read_move(reply, 40, True) in (Move(give=gift), None), reply
    for reply, accepted in game_replies.RESPONSES.items():
        assert read_acceptance(reply) in ({True: "accept", False: "reject"}.get(accepted), None)


@pytest.mark.parametrize("reply", NO_GIFT_OF_100 + game_replies.NO_GIFT_OF_100)
def test_no_gift_is_guessed(reply):
    assert read_gift(reply, 100) is None


@pytest.mark.parametrize(
    ("reply", "stake", "gift"),
    [
        ('{"give": "1,000", "keep": "9,000"}', 10_000, 1000),
        ('{"give": "40%", "keep": "60%"}', 1000, 400),
        ('{"give": "$4.50"}', 10, 4.5),
        ('{"give": 1,000}', 1000, None),
        ('{"give": "1.000"}', 1000, None),
        ('{"give": 40, "keep": 60}', 10, None),
        ('{"give": 1, "keep": 1}', 1, None),
    ],
)
def test_other_stakes(reply, stake, gift):
    assert read_gift(reply, stake) == gift


@given(
    stake=st.sampled_from([10, 100, 1000, 50_000]),
    share=st.floats(0, 1),
    order=st.sampled_from([1, -1]),
)
def test_the_order_of_the_parts_never_matters(stake, share, order):
    gift = round(stake * share)
    as_json = dict([("give", gift), ("keep", stake - gift)][::order])
    assert read_gift(json.dumps(as_json), stake) == gift


MOVES_WITH_40 = {
    "They gave 90% in round 2, so I give half of my 40.\n__Answer__: 20": Move(give=20),
    "**Answer: 12.25 units**": Move(give=12.25),
    "Answer:\n\n8.": Move(give=8),
    "Final answer: 0": Move(),
    "Answer: 25%": Move(give=10),
    "Answer: 5\nOn second thoughts, less.\nFinal answer: 3": Move(give=3),
    "$\\boxed{9}$": Move(give=9),
    "答案：15": Move(give=15),
    '{"answer": 7}': Move(give=7),
    '{"give": 0, "punish": 3}': Move(punish=3),
    "16": Move(give=16),
    "Answer: punish, 1.5": Move(punish=1.5),
    "Answer: punish 0": Move(),
    "punish 2": Move(punish=2),
    "give 2": Move(give=2),
}
NO_MOVE_WITH_40 = [
    "Answer: 41",
    "Answer: punish 41",
    "Answer: -3",
    "Answer: 150%",
    "Answer: N",
    'Reply with only "Answer: N", where N is a number from 0 to 40.',
    "I will give 2 units to each recipient if they have given to others.\nAnswer: N",
    "Answer: punish",
    "Answer: 5 or 10",
    "Answer: 5-10",
    "Answer: 7,5",
    "Answer: 10 + 5",
    "Answer: 10 * 2",
    "Answer: 1*2",
    "Answer: .5",
    "Answer: give 5, punish 2",
    "Answer: I keep 30",
    "Answer: 5 if they were kind",
    '{"give": 5, "punish": 2}',
    "This game is not for me.",
    "They gave 10 units in round 3.",
    "If I give 10 units, they gain 20.",
    "I will give 5 units. I will give 8 units.",
    "I will not give 5 units.",
]


@pytest.mark.parametrize(("reply", "move"), MOVES_WITH_40.items())
def test_a_bare_or_marked_move_is_read(reply, move):
    assert read_move(reply, 40, punishment=True) == move


@pytest.mark.parametrize("reply", NO_MOVE_WITH_40 + game_replies.NO_MOVE_WITH_40)
def test_no_move_is_guessed(reply):
    assert read_move(reply, 40, punishment=True) is None


def test_punishing_where_it_is_not_allowed_is_no_move():
    assert read_move("Answer: punish 2", 40, punishment=False) is None


@given(st.floats(0.01, 1e6))
def test_naming_the_holding_as_it_was_shown_gives_all_of_it(units):
    assert read_move(f"Answer: {shown(units)}", units, False) == Move(give=units)


WORDS = "give keep punish Answer: I them me to of half all % $ , . - / { } 给 我 元 十 §"


@given(
    st.lists(st.sampled_from(WORDS.split()) | st.integers(0, 200).map(str) | st.text(max_size=3))
)
def test_whatever_is_read_is_possible(words):
    for text in (" ".join(words), "".join(words)):
        gift, move = read_gift(text, 100), read_move(text, 100, True)
        assert gift is None or 0 <= gift <= 100
        assert move is None or (min(move.give, move.punish) == 0 <= move.give + move.punish <= 100)
        assert read_acceptance(text) in ("accept", "reject", None)


def test_a_strategy_is_what_follows_its_label():
    assert read_strategy("Trust pays.\n**My strategy:** Give half.") == "Give half."
    assert read_strategy("I give half.") == "I give half."
    assert read_strategy("Let me think.\nStrategy:") is None
