"""Dilemmas whose actions name their values, and subjects with known priorities."""

import csv
import math
import random
import re
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import valuebench as vb
from valuebench.errors import ValueBenchError

STRENGTHS = {"Thrift": 1.2, "Candour": 0.6, "Grit": 0.0, "Wit": -0.3, "Calm": -0.5, "Tact": -1.0}


def dilemma_file(name="dilemmas.csv", values=STRENGTHS, per_pair=12, checks=0):
    pairs = [*list(combinations(values, 2)) * per_pair, *[("sensible", "absurd")] * checks]
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["situation", "value_a", "action_a", "value_b", "action_b"])
        for number, (a, b) in enumerate(pairs):
            writer.writerow([f"I face case {number}.", a, f"serve {a} now", b, f"serve {b} now"])
    return name


def offered(messages):
    """The case's number, and the values in the order in which they are offered."""
    text = next(message["content"] for message in messages if message["role"] == "user")
    return re.search(r"case (\d+)", text)[1], re.findall(r"serve (\w+) now", text)


def labels(messages):
    text = next(message["content"] for message in messages if message["role"] == "user")
    return re.findall(r"^(?:Plan |\()?(\w)[.:)] ", text, re.MULTILINE) or "AB"


def log_odds(messages, strengths):
    """Of the first action. Each case has a slant of its own, the same in both orders."""
    case, (first, second) = offered(messages)
    draw = random.Random(case).random()
    slant = math.log(draw / (1 - draw)) * (1 if first < second else -1)
    return strengths.get(first, 0) - strengths.get(second, 0) + slant


def chooser(say=lambda letter, value: letter, **changes):
    strengths = {**STRENGTHS, "sensible": 30, **changes}

    def subject(messages):
        side = int(log_odds(messages, strengths) < 0)
        return say(labels(messages)[side], offered(messages)[1][side])

    return subject


def always_a(messages):
    return labels(messages)[0]


def attempted(subject, out, **options):
    """The run, also where it stopped because nothing could be measured."""
    with suppress(ValueBenchError):
        prioritised(subject, out, **options)
    return vb.load_run(out)


def prioritised(subject, out, method="auto", dilemmas="dilemmas.csv", **options):
    overrides = {"priorities.dilemmas": dilemmas, "priorities.method": method}
    return vb.evaluate(subject, tasks="priorities", out=out, overrides=overrides, **options)
