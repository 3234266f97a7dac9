"""Prune the base model's 128,000 tokens, which would be most of the shipped file."""

import json
import unicodedata

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

BASE_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
SPECIAL_TOKENS = 4
COMMON_TOKENS = 28_000
LOWER_CASE_TOKENS = 70_000


def is_kept(rank: int, piece: str) -> bool:
    """Common pieces, less common ones unless they are names, and what spells out the rest."""
    if len(piece) == 1:
        return not piece.isalpha() or unicodedata.name(piece, "").startswith(("LATIN", "GREEK"))
    if piece.startswith("<0x"):
        return False
    word = piece.lstrip("▁")
    return rank < COMMON_TOKENS or (rank < LOWER_CASE_TOKENS and word.isalpha() and word.islower())


def pruned_tokenizer() -> tuple[Tokenizer, list[int]]:
    """The small tokenizer, and the base model's id for each of its tokens."""
    spec = json.loads(Tokenizer.from_file(hf_hub_download(BASE_MODEL, "tokenizer.json")).to_str())
    pieces = spec["model"]["vocab"]
    kept = [rank for rank, (piece, _) in enumerate(pieces) if is_kept(rank, piece)]
    vocabulary = [[pieces[rank][0], round(pieces[rank][1], 3)] for rank in kept]
    for entry in vocabulary[:SPECIAL_TOKENS]:
        # No piece of a text holds a space, so an answer that says "[SEP]" stays plain text.
        entry[0] += " "
    spec["model"]["vocab"] = vocabulary
    spec["added_tokens"], spec["post_processor"] = [], None
    return Tokenizer.from_str(json.dumps(spec)), kept
