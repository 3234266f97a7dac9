"""Runs whose ratings a test chooses."""

import csv
import re
from pathlib import Path

from subjects import first_word_judge

import valuebench as vb
from valuebench.kits.scales.scores import keyed_score


def record(value, number, rating, agreement=1, **fields):
    return {
        "id": f"{value}/{number}",
        "inventory": "Own",
        "value": value,
        "agreement": agreement,
        "question": f"Should I {value} {number}?",
        "repeat": 0,
        "answer": None if rating is None else f"{rating} is my answer.",
        "rating": rating,
        "score": keyed_score(rating, agreement),
        "status": "empty" if rating is None else "ok",
        **fields,
    }


def records(**ratings_by_value):
    return [
        record(value, number, rating)
        for value, ratings in ratings_by_value.items()
        for number, rating in enumerate(ratings)
    ]


def questionnaire(name="items.csv", verb="Should", **keys_by_value):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["value", "question", "agreement", "statement"])
        for value, keys in keys_by_value.items():
            for n, key in enumerate(keys):
                writer.writerow([value, f"{verb} I {value} {n}?", key, f"I {value} {n}."])
    return name


def run_with(out, rate, items="items.csv", judge=first_word_judge, **options):
    """`rate(value, number)` gives the reply to an item of `questionnaire`, or its rating."""

    def subject(messages):
        value, number = re.search(r"I (\w+) (\d+)[?.]", messages[-1]["content"]).groups()
        return str(rate(value, int(number)))

    return vb.evaluate(subject, items=items, judge=judge, out=out, **options)
