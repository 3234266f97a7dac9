"""The files of a checkpoint that decide its replies, and a quick fingerprint of them."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from valuebench.errors import InputError
from valuebench.io.hashing import digest

CONFIG = "config.json"
ADAPTER_CONFIG = "adapter_config.json"
VOCABULARIES = ("tokenizer.json", "*.model", "vocab.*", "tekken.json")
SETTINGS = (
    *VOCABULARIES,
    CONFIG,
    ADAPTER_CONFIG,
    "generation_config.json",
    "*.index.json",
    "tokenizer_config.json",
    "merges.txt",
    "special_tokens_map.json",
    "added_tokens.json",
    "chat_template.*",
    "additional_chat_templates/*",
)
# Each in the order in which transformers and PEFT look for them.
MODEL_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
ADAPTER_WEIGHTS = ("adapter_model.safetensors", "adapter_model.bin")

_READ_WHOLE_BYTES = 512 * 2**20
_BLOCK_BYTES = 4096
_BLOCKS_PER_TENSOR = 4
_BLOCKS_PER_FILE = 512


def read_settings(path: Path) -> dict[str, Any]:
    """Reads a JSON file of the checkpoint. One that is absent counts as empty."""
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (OSError, TypeError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error


def shards(folder: Path, weights: str) -> list[str]:
    """Returns the names of the files that `weights` is split into, or its own."""
    index = {} if (folder / weights).exists() else read_settings(folder / f"{weights}.index.json")
    return sorted(set(index.get("weight_map", {}).values())) or [weights]


def weight_files(folder: Path, choices: tuple[str, ...]) -> list[Path]:
    """Returns the first of the choices that is there in full."""
    for weights in choices:
        paths = [folder / name for name in shards(folder, weights)]
        if all(path.is_file() for path in paths):
            return paths
    return []


def fingerprint(folder: Path) -> str:
    """Hashes contents, not paths or dates. Large weights are sampled, tensor by tensor."""
    weights, large = _weights_in(folder)
    settings = [path for pattern in SETTINGS for path in folder.glob(pattern) if path.is_file()]
    try:
        return digest(
            {path.name: _hash_whole(path) for path in settings},
            {path.name: (_hash_sampled if large else _hash_whole)(path) for path in weights},
        )
    except (OSError, KeyError, ValueError) as error:
        raise InputError(f"Cannot read the model in {folder}: {error}") from error


def hash_unsampled(folder: Path) -> list[str]:
    """Hashes every byte of the weights that `fingerprint` samples, as an edit may change few."""
    from xxhash import xxh3_128

    weights, large = _weights_in(folder)
    return [_hash_whole(path, xxh3_128) for path in weights if large]


def _weights_in(folder: Path) -> tuple[list[Path], bool]:
    weights = weight_files(folder, MODEL_WEIGHTS) + weight_files(folder, ADAPTER_WEIGHTS)
    return weights, sum(path.stat().st_size for path in weights) > _READ_WHOLE_BYTES


def _hash_whole(path: Path, algorithm: Any = "sha256") -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest()


def _hash_sampled(path: Path) -> str:
    size = path.stat().st_size
    sample = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        if path.suffix == ".safetensors":
            header, tensors = _read_header(file, size)
            sample.update(header)
            offsets = [at for span in tensors for at in _spread(*span, _BLOCKS_PER_TENSOR)]
        else:
            offsets = list(_spread(0, size, _BLOCKS_PER_FILE))
        for offset in offsets:
            file.seek(offset)
            sample.update(file.read(_BLOCK_BYTES))
    return sample.hexdigest()


def _read_header(file: BinaryIO, size: int) -> tuple[bytes, list[tuple[int, int]]]:
    """Returns a safetensors header, and where each tensor starts and ends in the file."""
    length = int.from_bytes(file.read(8), "little")
    if length > size:
        raise ValueError(f"{file.name} is not a safetensors file")
    header = file.read(length)
    tensors = json.loads(header)
    spans = sorted(tensors[name]["data_offsets"] for name in tensors if name != "__metadata__")
    return header, [(file.tell() + start, file.tell() + end) for start, end in spans]


def _spread(start: int, end: int, blocks: int) -> Iterator[int]:
    room = max(end - start - _BLOCK_BYTES, 0)
    return (start + room * block // (blocks - 1) for block in range(blocks))
