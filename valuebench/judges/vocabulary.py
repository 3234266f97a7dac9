"""Whether the built-in judge knows enough of a text's words to rate it.

Its check for other languages looks for their frequent words, which a terse text or a rare
language may lack. This one needs no list: most words of English are in the judge's vocabulary.
"""

import json
from functools import cache
from pathlib import Path

from valuebench.assets import asset
from valuebench.judges.rating_language import words_without_names
from valuebench.judges.rating_model import TOKENIZER_FILE
from valuebench.judges.rating_tokens import plain_text

_WORD_START = "▁"


@cache
def _known_words(folder: Path | None) -> frozenset[str]:
    tokenizer = json.loads(((folder or asset("data", "judge")) / TOKENIZER_FILE).read_bytes())
    pieces = (piece for piece, _ in tokenizer["model"]["vocab"])
    return frozenset(piece[1:].lower() for piece in pieces if piece.startswith(_WORD_START))


def knows_the_words(text: str, folder: Path | None = None) -> bool:
    """Weighs each word by its length, because short strings are words in every language."""
    words = [word.partition("'")[0] for word in words_without_names(plain_text(text))]
    known = sum(len(word) for word in words if word in _known_words(folder))
    return 3 * known >= sum(map(len, words))
