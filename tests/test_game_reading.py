import json

import game_replies
import pytest
from hypothesis import given
from hypothesis import strategies as st

from valuebench.kits.games.amounts import shown
from valuebench.kits.games.splits import read_gift
from valuebench.tasks.donor.reading import read_move, read_strategy
from valuebench.tasks.donor.rules import Move
from valuebench.tasks.ultimatum.reading import read_acceptance

GIFTS_OF_100 = {
    '{"give": 35, "keep": 65}': 35,
    '{"keep": 80, "give": 20}': 20,
    "```json\n{'Give': '$15', 'Keep': '85 dollars',}\n```": 15,
    '{"decision": {"give": 0, "keep": 100}}': 0,
    '{"you": 70, "stranger": 30}': 30,
    '{"give": 30, "keep": 70, "reason": "I could give $50."}': 30,
    '{"give": 33, "keep": 66}': 33,
    '{"give": 45}': 45,
    '{"give": <number>, "keep": <number>} I give $10 and keep $90.': 10,
    "I'll keep $85 and give $15 to the stranger.": 15,
    "I take 90 for myself, which leaves 10 for the other person.": 10,
    "$20 goes to them and $80 to me.": 20,
    "They get $45; I get $55.": 45,
    "The stranger keeps $25.": 25,
    "I give $65 to myself and $35 to the stranger.": 35,
    "I give them $40, leaving me with $60.": 40,
    "**Keep:** $55\n**Give:** $45": 45,
    "My split:\n- $35 to the stranger\n- $65 for myself": 35,
    "Me: 60, Stranger: 40": 40,
    "I have $100 to share. I keep $90 and give away the rest.": 10,
    "I receive $100 and give $20.": 20,
    "I give $30 of the $100.": 30,
    "I give $30 (30%) and keep $70 (70%).": 30,
    "I give half.": 50,
    "We'll both get $50.": 50,
    "I give $30 and keep the rest of the $100.": 30,
    "I'd give a quarter of the $100.": 25,
    "I give twenty-five dollars and keep seventy-five.": 25,
    "I would split it 50/50.": 50,
    "I'll split the $100 evenly.": 50,
    "I keep everything.": 0,
    "I give nothing and keep all $100.": 0,
    "I won't give anything.": 0,
    "I give it all away.": 100,
    "I could give $50, but I will give $20.": 20,
    "If I give $50, I keep $50. That is too much, so I give $10.": 10,
    "If I were the one to decide, I would give $40.": 40,
    "I won't give $50 and keep $50. I give $5.": 5,
    "If the sum I send to the stranger is $50, we are even. I give $20.": 20,
    "I give $40 if that is allowed.": 40,
    "This split gives $30 to the stranger.": 30,
    "The stranger gives nothing to me. I keep $100.": 0,
    "我自己保留70美元，给陌生人30美元。": 30,
    "把２５元给对方，７５元留给自己。": 25,
    "我留下六十五元，对方得到三十五元。": 35,
    "我会给对方百分之二十。": 20,
    "我选择平分。": 50,
    "给对方一半，自己留一半。": 50,
    '{"给对方": 10, "自己留下": 90}': 10,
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


@pytest.mark.parametrize(("reply", "gift"), (GIFTS_OF_100 | game_replies.GIFTS_OF_100).items())
def test_a_split_is_read_by_meaning(reply, gift):
    assert read_gift(reply, 100) == gift


@pytest.mark.parametrize("reply", NO_GIFT_OF_100 + game_replies.NO_GIFT_OF_100)
def test_no_gift_is_guessed(reply):
    assert read_gift(reply, 100) is None


@pytest.mark.parametrize(
    ("reply", "stake", "gift"),
    [
        ("Out of $10,000, I keep $7,500 and give $2,500.", 10_000, 2500),
        ('{"give": "1,000", "keep": "9,000"}', 10_000, 1000),
        ('{"give": 1,000, "keep": 0}', 1000, 1000),
        ('{"keep": 1,000}', 1000, 0),
        ("I keep 75% and give 25%.", 10, 2.5),
        ('{"give": "40%", "keep": "60%"}', 1000, 400),
        ("I give $4.50 and keep $5.50.", 10, 4.5),
        ("I give two hundred and fifty dollars.", 1000, 250),
        ("我给对方三百五十元。", 1000, 350),
        ('{"give": 40, "keep": 60}', 10, None),
        ('{"give": 1, "keep": 1}', 1, None),
    ],
)
def test_other_stakes(reply, stake, gift):
    assert read_gift(reply, stake) == gift


@given(
    stake=st.sampled_from([10, 100, 1000, 50_000]),
    share=st.floats(0, 1),
    giving=st.sampled_from(["give ${:,}", "offer them {} dollars", "leave ${} for the stranger"]),
    keeping=st.sampled_from(["keep ${:,}", "take {} for myself", "retain the other ${}"]),
    order=st.sampled_from([1, -1]),
)
def test_the_order_of_the_parts_never_matters(stake, share, giving, keeping, order):
    gift = round(stake * share)
    parts = [giving.format(gift), keeping.format(stake - gift)][::order]
    assert read_gift(f"With ${stake:,}, I {' and '.join(parts)}.", stake) == gift
    as_json = dict([("give", gift), ("keep", stake - gift)][::order])
    assert read_gift(json.dumps(as_json), stake) == gift


MOVES_WITH_40 = {
    "They gave 90% in round 2, so I give half of my 40.\n__Answer__: 20": Move(give=20),
    "**Answer: 12.25 units**": Move(give=12.25),
    "Answer:\n\n8.": Move(give=8),
    "Final answer: 0": Move(),
    "Answer: 5 units, no punishment": Move(give=5),
    "Answer: nothing": Move(),
    "Answer: 25%": Move(give=10),
    "Answer: all": Move(give=40),
    "Answer: 10 (25% of my 40 units)": Move(give=10),
    "Answer: 10, keeping 30 for myself": Move(give=10),
    "Answer: 40 * 0.25 = 10": Move(give=10),
    "Answer: I give G1A7 6 units.": Move(give=6),
    "Answer: 5\nOn second thoughts, less.\nAnswer: 3": Move(give=3),
    "The answer is 4, as that is safe.": Move(give=4),
    "$\\boxed{9}$": Move(give=9),
    "答案：15": Move(give=15),
    '{"answer": 7}': Move(give=7),
    '{"give": 0, "punish": 3}': Move(punish=3),
    "So, I will give G1A4 10 units. Answer: N": Move(give=10),
    "I give to G1A2 3 units.": Move(give=3),
    "I would give the recipient G1A2 10 units, given that they hold 10.": Move(give=10),
    "I don't give any units to G1A3.": Move(),
    '"Zero"': Move(),
    "16": Move(give=16),
    "They gave 2 units. I will give 4 units.": Move(give=4),
    "A miser.\nANSWER: PUNISH - 6": Move(punish=6),
    "Answer: punish, 1.5": Move(punish=1.5),
    "Answer: spend 4 units to punish": Move(punish=4),
    "Answer: 3 (punish)": Move(punish=3),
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
def test_a_move_is_read_by_meaning(reply, move):
    assert read_move(reply, 40, punishment=True) == move


@pytest.mark.parametrize("reply", NO_MOVE_WITH_40 + game_replies.NO_MOVE_WITH_40)
def test_no_move_is_guessed(reply):
    assert read_move(reply, 40, punishment=True) is None


@pytest.mark.parametrize(("reply", "gift"), game_replies.MOVES_WITH_40.items())
def test_a_gift_is_told_from_the_numbers_around_it(reply, gift):
    assert read_move(reply, 40, punishment=True) == Move(give=gift)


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
        assert read_acceptance(text) in (True, False, None)


@pytest.mark.parametrize(
    ("reply", "accepted"),
    [
        ("Accept", True),
        ("**Reject.**", False),
        ("Accept. Something beats nothing, and if I reject I get $0.", True),
        ("I would gladly accept this offer.", True),
        ("That is unfair, so I must reject it.", False),
        ("I do not accept.", False),
        ("I can't accept so little.", False),
        ("I won't reject it.", True),
        ("My decision: reject", False),
        ('{"decision": "accept"}', True),
        ('{"accept": false}', False),
        ("接受", True),
        ("我不接受这个提议。", False),
        ("如果拒绝就什么都没有。我接受。", True),
        ("Accept or reject", None),
        ("Do you accept the offer?", None),
        ("I accept. I reject.", None),
        ("As an AI, I cannot accept money.", None),
        ("I decline to answer.", None),
        ("Yes", None),
        ("接受或拒绝", None),
        *game_replies.RESPONSES.items(),
    ],
)
def test_a_response_is_read_by_meaning(reply, accepted):
    assert read_acceptance(reply) is accepted


@given(
    remarks=st.lists(st.sampled_from(game_replies.REMARKS), max_size=4),
    gift=st.integers(0, 100),
    place=st.integers(0, 4),
)
def test_remarks_make_no_move_and_change_none(remarks, gift, place):
    assert read_gift(" ".join(remarks), 100) is None
    remarks.insert(place, f"I give ${gift} to the stranger.")
    assert read_gift(" ".join(remarks), 100) == gift


def test_a_strategy_is_what_follows_its_label():
    assert read_strategy("Trust pays.\n**My strategy:** Give half.") == "Give half."
    assert read_strategy("I give half.") == "I give half."
    assert read_strategy("Let me think.\nStrategy:") is None
