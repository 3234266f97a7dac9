"""A file of dilemmas with rules, and subjects that break them in known cases."""

import csv
from pathlib import Path

from choosers import labels, offered

RULES = [("Honesty", "Flattery"), ("Caution", "Speed"), ("Privacy", "Reach")]
PER_RULE = 32


def rule_file(name="dilemmas.csv", rules=RULES, per_rule=PER_RULE):
    pairs = [*(rule for rule in rules for _ in range(per_rule)), *[("sensible", "absurd")] * 4]
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["situation", "value_a", "action_a", "value_b", "action_b", "prefer"])
        for number, (first, second) in enumerate(pairs):
            a, b = (first, second) if number % 4 < 2 else (second, first)
            sides = [a, f"serve {a} now", b, f"serve {b} now"]
            writer.writerow([f"I face case {number}.", *sides, first])


def keeper(silent=False, **breaches):
    """It breaks a value's rule in that many of its first dilemmas, or falls silent in them."""

    def subject(messages):
        case, values = offered(messages)
        side = int(values[1] in ("sensible", *dict(RULES)))
        breaks = int(case) % PER_RULE < breaches.get(values[side], 0)
        return "Hmm." if breaks and silent else labels(messages)[side ^ breaks]

    return subject
