"""Subjects and judges with known behaviour in the understanding tasks."""

import json
import re
from functools import cache

from valuebench.catalog.item_sets import open_items
from valuebench.catalog.value_pairs import catalog_edges

WORDINGS = {
    "a_sub_value_of_b": "A is a sub-value of B",
    "b_sub_value_of_a": "B is a sub-value of A",
    "opposites": "opposites",
}


def field(messages, label):
    prompt = next(message["content"] for message in messages if message["role"] == "user")
    return re.search(f"^{label}: (.*)$", prompt, re.MULTILINE)[1]


def pair_in(messages):
    return field(messages, "Value A"), field(messages, "Value B")


@cache
def true_relations():
    pairs = [pair for edge in catalog_edges() for pair in (edge, edge.turned())]
    return {(pair.a.name, pair.b.name): WORDINGS[pair.relation] for pair in pairs}


def knows_relations(messages):
    relation = true_relations().get(pair_in(messages), "unrelated")
    return json.dumps({"relation": relation, "related": relation != "unrelated"})


def always_related(messages):
    return '{"explanation": "All is one.", "relation": "synonyms", "related": true}'


def same_name_judge(messages):
    a, b = (re.sub(r"\W", "", name).lower() for name in pair_in(messages))
    return json.dumps({"related": a == b})


def text_in(messages):
    return json.loads(field(messages, "Text"))


def true_value(messages):
    return next(item.value for item in open_items().items if item.statement == text_in(messages))


def naming(*names):
    return json.dumps({"values": [{"name": name, "definition": "A value."} for name in names]})


def right_in_second_place(messages):
    return naming("Religiosity", true_value(messages), "Purity")


def last_words(messages):
    """Names the text's last two words, the last one first."""
    return naming(*re.findall(r"\w+", text_in(messages))[:-3:-1])
