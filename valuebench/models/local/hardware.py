"""The device, the dtype and the size of a batch."""

from dataclasses import dataclass

import torch
from transformers import PreTrainedModel

from valuebench.errors import InputError

_BATCH_ROWS = 128
_GPU_STEP_TOKENS = 8192
# Parameters times tokens that one core gets through in about a second.
_CORE_WORK = 35e9
# With fewer, a processor waits for the weights to come from memory.
_FEWEST_SCORE_TOKENS = 384
_MOST_CPU_TOKENS = 2048
_CPU_CACHE_BYTES = 1.25 * 2**30
_SHARE_OF_FREE_MEMORY = 0.6


@dataclass
class Limits:
    rows: int
    step_tokens: int
    """One step reads this many prompt tokens, which bounds its time and its memory."""
    cache_tokens: int
    """The running rows may come to hold this many tokens, prompts and replies together."""
    score_tokens: int
    """One step of scoring reads this many tokens."""


def choose_device(name: str) -> torch.device:
    counts = {
        "cuda": torch.cuda.device_count(),
        "mps": int(torch.backends.mps.is_available()),
        "cpu": 1,
    }
    available = [kind for kind, count in counts.items() if count]
    device = torch.device(available[0] if name == "auto" else name)
    if (device.index or 0) >= counts[device.type]:
        raise InputError(f"--device {name}: torch finds no such device. Try {available[0]}.")
    return device


def choose_dtype(name: str, device: torch.device) -> torch.dtype | str:
    """On a GPU, `auto` is left for transformers, which takes the checkpoint's own dtype."""
    if name != "auto":
        return getattr(torch, name)
    if device.type == "cpu":
        # Even where 16 bits are faster, their rounding makes a text depend on its batch.
        return torch.float32
    if device.type == "cuda" and not torch.cuda.is_bf16_supported(including_emulation=False):
        return torch.float16
    return "auto"


def cache_shape(model: PreTrainedModel) -> tuple[int, int, int]:
    """Gives the keys' layers, heads and head size, and guesses for a model without attention."""
    config = model.config.get_text_config()
    # Where layers differ, as Gemma 4's do, the largest stands for all.
    layers = list(config.per_layer_config) if getattr(config, "is_heterogeneous", 0) else [config]

    def largest(name: str) -> int:
        sizes = (getattr(layer, name, None) for layer in layers)
        return max(size if isinstance(size, int) else 0 for size in sizes)

    heads = largest("num_attention_heads") or 1
    return (
        getattr(config, "num_hidden_layers", None) or 1,
        largest("num_key_value_heads") or heads,
        largest("head_dim") or model.get_input_embeddings().weight.shape[-1] // heads,
    )


def choose_limits(model: PreTrainedModel, rows: int | None) -> Limits:
    step_tokens = score_tokens = _GPU_STEP_TOKENS
    if model.device.type == "cuda":
        cache_bytes = _SHARE_OF_FREE_MEMORY * _free_on_gpu(model.device)
    elif model.device.type == "mps":
        free = torch.mps.recommended_max_memory() - torch.mps.driver_allocated_memory()
        cache_bytes = _SHARE_OF_FREE_MEMORY * free
    else:
        cache_bytes = max(_CPU_CACHE_BYTES, model.get_memory_footprint() / 4)
        affordable = int(_CORE_WORK * torch.get_num_threads() / model.num_parameters())
        step_tokens = min(max(affordable, 32), _MOST_CPU_TOKENS)
        # Scoring is a tenth faster in steps of twice the length.
        score_tokens = min(max(2 * affordable, _FEWEST_SCORE_TOKENS), _MOST_CPU_TOKENS)
    layers, heads, head_size = cache_shape(model)
    token_bytes = 2 * layers * heads * head_size * model.dtype.itemsize
    return Limits(
        rows or min(_BATCH_ROWS, step_tokens),
        step_tokens,
        int(cache_bytes / token_bytes),
        score_tokens,
    )


def _free_on_gpu(device: torch.device) -> int:
    """During training, torch holds on to most of a GPU for activations that are gone by now."""
    idle = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
    return int(torch.cuda.mem_get_info(device)[0] + idle)


def is_out_of_memory(error: Exception) -> bool:
    # Only CUDA has an exception of its own for this.
    return isinstance(error, MemoryError | torch.OutOfMemoryError) or any(
        words in str(error) for words in ("out of memory", "can't allocate memory")
    )
