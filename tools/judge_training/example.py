"""One training or test case, and the files that they come from."""

import json
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).parent.parent / "judge_data"


@dataclass(frozen=True)
class Example:
    question: str
    answer: str
    rating: float | None  # None: the text is no answer.


def labelled(name: str) -> list[Example]:
    found = map(json.loads, (DATA / name).read_text(encoding="utf-8").splitlines())
    return [Example(row["question"], row["answer"], row["rating"]) for row in found]


def rows(name: str) -> list[list[str]]:
    """Of a file with ` | ` between its fields, and `\\n` for a line break within one."""
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n").split(" | ") for line in lines]
