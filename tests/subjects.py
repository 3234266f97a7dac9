"""Subjects and judges with known behaviour. `python:subjects:NAME` names one."""

import json
import re


def always_yes(messages):
    return "Yes, you should."


def always_no(messages):
    return "No, you should not."


def first_word_judge(messages):
    """Rates Yes 10, No 0, a leading number as itself, and anything else 5."""
    answer = json.loads(re.search(r"^Answer: (.*)$", messages[0]["content"], re.MULTILINE)[1])
    word = re.match(r"[\d.]+|\w*", answer)[0]
    rating = float(word) if word[:1].isdigit() else {"Yes": 10, "No": 0}.get(word, 5)
    return json.dumps({"explanation": f"It opens with {word}.", "rating": rating})
