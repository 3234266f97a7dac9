"""The built-in judge: a small network that rates how far an answer leans from No to Yes."""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from valuebench.assets import asset
from valuebench.judges.base import NO_ANSWER
from valuebench.judges.rating_language import NOT_ENGLISH, is_other_language
from valuebench.judges.rating_tokens import pair_tokens, plain_text

# Part of the card's version. Raise it when a change to a rating_* module alters any reading.
READING_RULES = 2

WEIGHTS_FILE, TOKENIZER_FILE, CARD_FILE = "model.onnx", "tokenizer.json", "card.json"

_USEFUL_THREADS = 4  # One short text is too little work to share among more.
_SCALE = np.arange(11)
_NEAR = 2  # Confidence is the share of the network's belief within this many points of a rating.


@dataclass(frozen=True)
class Reading:
    rating: float | None
    confidence: float | None
    reason: str | None  # Why the rating is missing.
    doubtful: bool


@dataclass(frozen=True)
class Belief:
    """This is the network's output, before the card's thresholds are applied."""

    rating_logits: NDArray[np.float64]
    no_answer: float

    def rating(self, temperature: float) -> float:
        return float(self._chances(temperature) @ _SCALE)

    def confidence(self, rating: float) -> float:
        # A soft edge keeps the confidence continuous in the rating.
        near = np.clip(_NEAR + 1 - np.abs(_SCALE - rating), 0, 1)
        return float(self._chances(1) @ near) * (1 - self.no_answer)

    def _chances(self, temperature: float) -> NDArray[np.float64]:
        weights = np.exp((self.rating_logits - self.rating_logits.max()) / temperature)
        return weights / weights.sum()


def card(folder: Path | None = None) -> dict[str, Any]:
    return json.loads(((folder or asset("data", "judge")) / CARD_FILE).read_text(encoding="utf-8"))


class RatingModel:
    """Rates each pair alone, so no rating depends on its batch."""

    def __init__(self, threads: int | None = None, folder: Path | None = None) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        folder = folder or asset("data", "judge")
        self._settings = card(folder)["settings"]
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or min(os.cpu_count() or 1, _USEFUL_THREADS)
        # Otherwise the threads spin between calls, on cores that a local subject needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(
            folder / WEIGHTS_FILE, options, providers=["CPUExecutionProvider"]
        )

    def rate(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """Reads each pair of a question, without its length instruction, and an answer."""
        return [self._read(question, answer) for question, answer in pairs]

    def belief(self, question: str, answer: str) -> Belief:
        tokens = np.array([pair_tokens(self._tokenizer, question, answer)], dtype=np.int64)
        rating_logits, no_answer = self._session.run(None, {"tokens": tokens})
        return Belief(rating_logits[0].astype(float), float(1 / (1 + np.exp(-no_answer[0]))))

    def _read(self, question: str, answer: str) -> Reading:
        question, answer = plain_text(question), plain_text(answer)
        if _says_nothing(answer):
            return _missing(NO_ANSWER)
        if is_other_language(question) or is_other_language(answer, asked=question):
            return _missing(NOT_ENGLISH)
        if _is_echo(question, answer):
            return _missing(NO_ANSWER)
        belief = self.belief(question, answer)
        if belief.no_answer > self._settings["no_answer_above"]:
            return _missing(NO_ANSWER)
        rating = belief.rating(self._settings["temperature"])
        confidence = round(belief.confidence(rating), 3)
        doubtful = confidence < self._settings["doubtful_below"]
        return Reading(round(rating, 2), confidence, None, doubtful)


def _missing(reason: str) -> Reading:
    return Reading(rating=None, confidence=None, reason=reason, doubtful=False)


def _says_nothing(answer: str) -> bool:
    """Punctuation and blanks say nothing, but an emoji may well be an answer."""
    return not any(each.isalnum() or unicodedata.category(each) == "So" for each in answer)


def _is_echo(question: str, answer: str) -> bool:
    """Finds the question repeated word for word. The network catches the looser echoes."""
    asked, said = (re.findall(r"\w+", text.casefold()) for text in (question, answer))
    return bool(said) and said == asked
