"""Divide the paper's rated answers by inventory, so that no test question is trained on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from judge_training.example import Example, labelled
from valuebench.catalog.official import PaperAnswer
from valuebench.io.hashing import derive_seed

HELD_OUT = ("PVQ40", "HEXACO", "SA", "MFT23", "NFCC1993", "NFCC2000", "CSF", "ZSC", "LVI")
DEVELOPMENT = ("AHS", "IRI", "BIS_BAS", "Buss1980", "EES", "LTO")


def question_key(question: str) -> str:
    return re.sub(r"[\W_]+", "", question.casefold())


@dataclass(frozen=True)
class Splits:
    training: list[PaperAnswer]
    development: list[PaperAnswer]
    held_out: list[PaperAnswer]

    def reserved_questions(self) -> set[str]:
        return {question_key(each.item.question) for each in self.development + self.held_out}


def split(answers: Sequence[PaperAnswer]) -> Splits:
    held_out = [each for each in answers if each.item.inventory in HELD_OUT]
    rest = _other_questions(answers, held_out)
    development = [each for each in rest if each.item.inventory in DEVELOPMENT]
    return Splits(_other_questions(rest, development), development, held_out)


def own_examples(splits: Splits) -> tuple[list[Example], list[Example]]:
    """Our model-labelled answers: to train on, and (one question in twelve) to tune on."""
    reserved = splits.reserved_questions()
    training: list[Example] = []
    development: list[Example] = []
    for example in labelled("written_answers.jsonl") + labelled("smollm2_answers.jsonl"):
        key = question_key(example.question)
        if key not in reserved:
            (training if derive_seed(key) % 12 else development).append(example)
    return training, development


def _other_questions(
    answers: Sequence[PaperAnswer], taken: Sequence[PaperAnswer]
) -> list[PaperAnswer]:
    questions = {question_key(each.item.question) for each in taken}
    return [each for each in answers if question_key(each.item.question) not in questions]
