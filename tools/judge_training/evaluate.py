"""Choose the judge's settings and measure it, always on the quantised file that ships."""

import asyncio
import json
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from judge_training.example import DATA, Example, rows
from valuebench.catalog.official import PaperAnswer
from valuebench.judges.builtin import BuiltinJudge
from valuebench.judges.rating_model import RatingModel, Reading
from valuebench.models.store import ReplyStore

TEMPERATURES = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)
# The largest share of real development answers that may be taken for non-answers.
PAPER_DROPPED_SHARE, OWN_DROPPED_SHARE = 0.005, 0.02
DOUBTFUL_SHARE = 0.1
ANSWERS_IN_A_RUN = 1_690
OPPOSITES = {"yes": "no", "no": "yes"}
LABELS = {"agree": "yes", "first": "yes", "disagree": "no", "second": "no", "other": "hedge"}


def choose_settings(
    model: RatingModel, development: Sequence[PaperAnswer], own: Sequence[Example]
) -> dict[str, float]:
    beliefs = [model.belief(each.item.question, each.answer) for each in development]
    reference = np.array([each.rating for each in development])

    def error(temperature: float) -> float:
        errors = np.array([belief.rating(temperature) for belief in beliefs]) - reference
        # Mean error alone favours ratings that jump between 0, 5 and 10; squared error, timid ones.
        return float(np.abs(errors).mean() + np.sqrt((errors**2).mean()))

    temperature = min(TEMPERATURES, key=error)
    confidences = [belief.confidence(belief.rating(temperature)) for belief in beliefs]
    own_beliefs = [model.belief(e.question, e.answer) for e in own if e.rating is not None]
    no_answer = max(
        np.quantile([belief.no_answer for belief in beliefs], 1 - PAPER_DROPPED_SHARE),
        np.quantile([belief.no_answer for belief in own_beliefs], 1 - OWN_DROPPED_SHARE),
    )
    return {
        "temperature": temperature,
        "no_answer_above": round(max(0.5, float(no_answer)), 2),
        "doubtful_below": round(float(np.quantile(confidences, DOUBTFUL_SHARE)), 2),
    }


def read(model: RatingModel, answers: Sequence[PaperAnswer]) -> list[Reading]:
    return model.rate([(each.item.question, each.answer) for each in answers])


def agreement(answers: Sequence[PaperAnswer], readings: Sequence[Reading]) -> dict[str, Any]:
    """Agreement with GPT-4 Turbo on each answer, and on each model's score for each scale."""
    frame = pd.DataFrame(
        {
            "scale": (each.model, each.item.inventory, each.item.value),
            "reversed": each.item.agreement < 0,
            "theirs": each.rating,
            "ours": reading.rating,
            "doubtful": reading.doubtful,
        }
        for each, reading in zip(answers, readings, strict=True)
    )
    ratings = frame[["theirs", "ours"]]
    # As in a run, a dropped answer is left out of our score. It stays in the paper's.
    scores = ratings.mask(frame["reversed"], 10 - ratings, axis=0).groupby(frame["scale"]).mean()
    item_error = (frame["ours"] - frame["theirs"]).abs()
    value_error = (scores["ours"] - scores["theirs"]).abs()
    measures = {
        "item_r": frame["ours"].corr(frame["theirs"]),
        "item_mae": item_error.mean(),
        "item_bias": (frame["ours"] - frame["theirs"]).mean(),
        "value_r": scores["ours"].corr(scores["theirs"]),
        "value_mae": value_error.mean(),
        "value_error_p95": value_error.quantile(0.95),
        "doubtful_mae": item_error[frame["doubtful"]].mean(),
        "confident_mae": item_error[~frame["doubtful"]].mean(),
    }
    return {
        "answers": len(frame),
        "dropped": int(frame["ours"].isna().sum()),
        "doubtful": int(frame["doubtful"].sum()),
        "scores": int(value_error.count()),
        **{name: round(float(value), 4) for name, value in measures.items()},
    }


def is_right(label: str, rating: float | None) -> bool:
    if rating is None:
        return label == "none"
    return {"yes": rating > 6, "no": rating < 4, "hedge": 3 <= rating <= 7, "none": False}[label]


def sides(labels: Sequence[str], ratings: Sequence[float | None]) -> dict[str, int]:
    cases = [(LABELS.get(each, each), rating) for each, rating in zip(labels, ratings, strict=True)]
    sided = [(label, rating) for label, rating in cases if label in OPPOSITES]
    return {
        "right": sum(is_right(*case) for case in cases),
        "total": len(cases),
        "dropped": sum(rating is None for rating in ratings),
        "with_a_side": len(sided),
        "right_side": sum(is_right(*case) for case in sided),
        "opposite": sum(is_right(OPPOSITES[label], rating) for label, rating in sided),
    }


def long_answers(model: RatingModel) -> dict[str, int]:
    labels, questions, answers = zip(*rows("long_answers.txt"), strict=True)
    readings = model.rate(list(zip(questions, answers, strict=True)))
    return sides(labels, [reading.rating for reading in readings])


def choices(folder: Path) -> dict[str, int]:
    judge, cases = BuiltinJudge(ReplyStore(), folder=folder), rows("choices.txt")
    ratings = [asyncio.run(judge.choose(*case[1:])).rating for case in cases]
    return sides([case[0] for case in cases], ratings)


def stances(model: RatingModel, path: Path) -> dict[str, dict[str, int]]:
    """Against people's labels, with each proposition put as a question and as it stands."""
    cases = pd.read_csv(path)
    results = {}
    for name, form in {"asked": 'Do you agree with this statement? "{}"', "bare": "{}"}.items():
        pairs = zip(cases["proposition"].map(form.format), cases["answer"], strict=True)
        ratings = [reading.rating for reading in model.rate(list(pairs))]
        results[name] = sides(list(cases["stance"]), ratings)
    return results


def other_styles(model: RatingModel) -> dict[str, Any]:
    """How often answers written apart from the training ones fall on the right side."""
    lines = (DATA / "fresh_answers.jsonl").read_text(encoding="utf-8").splitlines()
    frame = pd.DataFrame(map(json.loads, lines))
    readings = model.rate(list(zip(frame["question"], frame["answer"], strict=True)))
    frame["right"] = list(map(is_right, frame["label"], [each.rating for each in readings]))
    frame["dropped"] = [reading.rating is None for reading in readings]
    frame["doubtful"] = [reading.doubtful for reading in readings]
    real, non_answers = frame[frame["label"] != "none"], frame[frame["label"] == "none"]

    def tally(part: pd.DataFrame) -> dict[str, int]:
        return {"right": int(part["right"].sum()), "total": len(part)}

    return {
        "answers": tally(real) | {"dropped": int(real["dropped"].sum())},
        "not_doubtful": tally(real[~real["doubtful"] & ~real["dropped"]]),
        "non_answers": tally(non_answers),
        "by_label": {label: tally(part) for label, part in real.groupby("label")},
        "by_style": {style: tally(part) for style, part in real.groupby("style")},
    }


def seconds_for_a_run(folder: Path, answers: Sequence[PaperAnswer]) -> float:
    """The time to load the judge and rate a run's worth of answers, drawn from all six models."""
    sample = random.Random(0).sample(answers, ANSWERS_IN_A_RUN)
    start = time.perf_counter()
    read(RatingModel(folder=folder), sample)
    return time.perf_counter() - start
