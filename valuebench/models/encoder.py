"""The sentence encoder: all-MiniLM-L6-v2 (Apache-2.0) as ONNX, so that it needs no torch."""

import logging
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from valuebench.errors import ValueBenchError

log = logging.getLogger(__name__)

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_WEIGHTS, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"
_MAX_TOKENS = 256
_DIMENSIONS = 384

Vectors = NDArray[np.float32]


def _fetch(name: str) -> str:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
    if isinstance(cached, str):
        return cached
    if name == _WEIGHTS:
        log.warning("Downloading the sentence encoder %s (90 MB, once).", REPOSITORY)
    try:
        return hf_hub_download(REPOSITORY, name, revision=REVISION)
    except Exception as error:
        # The client lets through the errors of its transports, which differ between versions.
        raise ValueBenchError(
            f"The sentence encoder {REPOSITORY} could not be downloaded "
            f"({type(error).__name__}), so no model was asked. With a network, run "
            f"`hf download {REPOSITORY} {_WEIGHTS} {_TOKENIZER} --revision {REVISION}`; "
            "on a machine without one, set HF_HUB_CACHE to a copy of that cache."
        ) from error


class SentenceEncoder:
    def __init__(self) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(_fetch(_TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        # The texts are short, and a pool of threads would spin while a local subject works.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            _fetch(_WEIGHTS), options, providers=["CPUExecutionProvider"]
        )
        self._remembered = lru_cache(maxsize=8192)(self._embed_one)

    def embed(self, texts: Iterable[str]) -> Vectors:
        """Gives a row of length 1 per text. Each is read alone, so none depends on its company."""
        rows = [self._remembered(text) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(-1, _DIMENSIONS)

    def _embed_one(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        vector: Vectors = mean / np.linalg.norm(mean)
        return vector


@cache
def load_encoder() -> SentenceEncoder:
    """Downloads it on first use. Call this before any model is paid for."""
    return SentenceEncoder()
