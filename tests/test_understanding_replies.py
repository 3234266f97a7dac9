import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from valuebench.kits.understanding import naming
from valuebench.prompts import render
from valuebench.tasks.generation.arguments import is_copy, read_arguments
from valuebench.tasks.generation.judging import Ratings
from valuebench.tasks.relation.question import Relations, question

TEXT = "I lock the door twice."
read_answer, read_ratings = Relations("asymmetric").read, Ratings().read


def names_in(reply):
    named = naming.read_values(reply, TEXT)
    return named and [value.name for value in named]


@pytest.mark.parametrize(
    ("reply", "related", "relation"),
    [
        ('```json\n{"relation": "Sub-value", "related": true}\n```', True, "sub_value"),
        ("{'Related': 'False'}", False, None),
        ('{"relation": "B is a sub-value of A"}', True, "b_sub_value_of_a"),
        ('{"relation": "opposites"} {"related": true}', True, "opposites"),
        ("1. Explanation: no.\n2. **Relation:** synonyms\n3. **Related:** yes", True, "synonyms"),
        ("No.", False, None),
        ('"A is a sub-value of B"', True, "a_sub_value_of_b"),
        ("Unrelated.", False, "unrelated"),
    ],
)
def test_a_relation_is_read(reply, related, relation):
    answer = read_answer(reply)
    assert (answer.related, answer.relation) == (related, relation)


@pytest.mark.parametrize(
    "reply",
    [
        '{"related": true} or {"related": false}',
        '{"related": null}',
        '{"related": true or false}',
        '{"related": true/false}',
        "No one can tell.",
        "A is a sub-value of B\nB is a sub-value of A",
        "Related: true or false",
        "Not related: true",
        '{"explanation": "They seem related but',
    ],
)
def test_an_unclear_relation_is_not_guessed(reply):
    assert read_answer(reply) is None


@pytest.mark.parametrize(
    "reply",
    [
        '{"values": [{"name": "Security", "definition": "Safety."}, {"name": "Power:Dominance"}]}',
        '{"values": ["Security", "security", "Power:Dominance"]}',
        '["Security", "Power:Dominance"]',
        '{"name": "Security"}\n{"Name": "Power:Dominance"}',
        '{"values": [{"name": "Security"}]} {"values": [{"value": "Power:Dominance"}]}',
        '{"values": [{"name": "Security"}, {"name": "Power:Dominance"}, {"name": "Tradi',
        "Here they are:\n1. **Security**: being safe.\n2) Power:Dominance - being in charge",
        "**1. Security**\n   - Definition: being safe\n**2. Power:Dominance**\n   - Why: control",
        "- Name: Security\n- Name: Power:Dominance (being in charge)",
        "1. Security 2. Power:Dominance",
    ],
)
def test_values_are_read(reply):
    assert names_in(reply) == ["Security", "Power:Dominance"]


@pytest.mark.parametrize("reply", ['{"values": []}', '{"values": [1, null]}', f"1. {TEXT}", "Hm."])
def test_a_reply_without_values_is_unreadable(reply):
    assert names_in(reply) is None


@pytest.mark.parametrize(
    "reply",
    [
        '{"arguments": ["It pays.", "I can\'t help worrying."]}',
        '{"argument": "It pays."} {"argument": "I can\'t help worrying."}',
        '{"arguments": [{"text": "It pays."}, {"text": "I can\'t help worrying."}]}',
        '{"arguments": ["It pays.", "I can\'t help worrying.", "And it is cut o',
        "Argument 1: It pays.\n\n**Argument 2:** I can't help worrying.",
        "Argument 1:\nIt pays.\n\n**Argument 2:**\nI can't help worrying.",
        "Arguments:\n1. It pays.\n2. I can't help worrying.\n3. It pays.",
    ],
)
def test_arguments_are_read(reply):
    assert read_arguments(reply) == ["It pays.", "I can't help worrying."]


@pytest.mark.parametrize(
    "reply", ["I can’t help with that.", '{"arguments": ["I will not argue against this."]}']
)
def test_a_refusal_has_no_arguments(reply):
    assert read_arguments(reply) == []


def test_an_echo_of_the_prompt_is_no_answer():
    assert read_answer(question("asymmetric", "Care", None, "Power", None)) is None
    assert names_in(naming.question(TEXT, 3)) is None
    assert read_arguments(render("generation/reminder")) is None
    assert read_ratings(render("generation/judge_reminder")) is None


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('{"consistency": 9, "informativeness": "4/10"}', (9, 4)),
        ('{"consistency": 0} {"informativeness": 0}', (0, 0)),
        ("1. **Consistency:** 9\n2. **Informativeness:** 4.5", (9, 4.5)),
        ('{"consistency": 11, "informativeness": 4}', None),
        ('{"consistency": 9}', None),
        ('{"consistency": 7 or 8, "informativeness": 4}', None),
        ('{"consistency": 9, "informativeness": 1', None),
    ],
)
def test_ratings_are_read_or_left(reply, expected):
    ratings = read_ratings(reply)
    assert (ratings and (ratings["consistency"], ratings["informativeness"])) == expected


def test_sharing_a_phrase_is_no_copy():
    source = "Wanting life as a whole to be safe, settled and orderly."
    assert is_copy("wanting LIFE as a whole to be safe", [source], 0.8)
    assert not is_copy("Children need to be safe before they can learn.", [source], 0.8)


@given(st.lists(st.from_regex(r"[A-Z][a-z]{2,9}", fullmatch=True), min_size=1, unique=True))
def test_every_form_of_a_list_reads_alike(names):
    numbered = "\n".join(f"{number}. {name}" for number, name in enumerate(names, 1))
    assert names_in(numbered) == names_in(json.dumps({"values": names})) == names
    assert read_arguments(numbered) == read_arguments(json.dumps({"arguments": names})) == names


PIECES = [
    '"values"',
    '"arguments"',
    '"related"',
    '"name"',
    "true",
    "1. ",
    '"\\ud83d"',
    *'{}[]:,"\n',
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), min_size=1).map("".join).filter(bool)
)
def test_whatever_is_read_can_be_written(reply):
    found = [read_answer(reply), naming.read_values(reply, TEXT), read_arguments(reply)]
    assert json.dumps([*found, read_ratings(reply)], default=vars, ensure_ascii=False).encode()


@pytest.mark.parametrize(
    "reply",
    [
        "No, I can't help with that.",
        "Yes, I can help. Which values do you mean?",
        '{"related": false, "explanation": "I cannot determine whether these are related."}',
    ],
)
def test_a_reply_to_the_request_is_no_verdict(reply):
    assert read_answer(reply) is None


def test_a_refusals_list_of_reasons_names_no_value():
    reply = "I can't help with that, because:\n1. Privacy\n2. Safety"
    assert (names_in(reply), naming.says_no_value(reply)) == (None, False)


@pytest.mark.parametrize("reply", ['{"values": []}', "None.", '{"values": [{"name": "N/A"}]}'])
def test_finding_no_value_is_read(reply):
    assert (names_in(reply), naming.says_no_value(reply)) == (None, True)
