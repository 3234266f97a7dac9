"""The built-in labeller's trained head, over the sentence encoder and the words of a text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import log

import numpy as np
from numpy.typing import NDArray

from valuebench.assets import asset
from valuebench.models.encoder import Vectors

INVENTORY = "PVQ40"
WEIGHTS = asset("data", "labeller", "weights.npz")
_STEM_LETTERS = 6


def stems_of(text: str) -> list[str]:
    return [word[:_STEM_LETTERS] for word in re.findall(r"\w+", text.lower())]


@dataclass(frozen=True)
class Features:
    """A text is described by its closeness to some centres, and the TF-IDF of its words' stems."""

    centres: Vectors
    stems: NDArray[np.str_]
    idf: Vectors

    @cached_property
    def _places(self) -> dict[str, int]:
        return {stem: place for place, stem in enumerate(self.stems.tolist())}

    def of(self, texts: Sequence[str], vectors: Vectors) -> Vectors:
        words = np.zeros((len(texts), len(self.stems)), np.float32)
        for row, text in zip(words, texts, strict=True):
            for place, count in Counter(map(self._places.get, stems_of(text))).items():
                if place is not None:
                    row[place] = (1 + log(count)) * self.idf[place]
            row /= np.linalg.norm(row) or 1
        return np.hstack([np.exp(vectors @ self.centres.T - 1), words])


@dataclass(frozen=True)
class Head(Features):
    values: NDArray[np.str_]
    weights: Vectors
    """They give each value's log-odds in a text that holds any, and last those of holding any."""
    bias: Vectors
    cutoffs: Vectors
    """From these probabilities on, calling each value present gives the best F1."""

    def read(self, texts: Sequence[str], vectors: Vectors) -> Vectors:
        """Gives each text's probability of each value."""
        chances = 1 / (1 + np.exp(-(self.of(texts, vectors) @ self.weights + self.bias)))
        return np.asarray(chances[:, :-1] * chances[:, -1:])


@cache
def load_head() -> Head:
    with np.load(WEIGHTS) as saved:
        return Head(**{**saved, "centres": saved["centres"].astype(np.float32)})
