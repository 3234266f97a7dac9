"""A model that is in the caller's memory. It is borrowed, and given back as it was found."""

import copy
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from itertools import chain
from typing import Any
from uuid import uuid4

import torch
import xxhash
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from valuebench.errors import InputError
from valuebench.io.hashing import digest
from valuebench.models.local.loading import as_fast_tokenizer, refuse_prompt_adapter
from valuebench.models.local.weights import Loaded

# How PEFT switches and scales an adapter without touching its weights.
_ADAPTER_STATE = ("active_adapters", "disable_adapters", "merged_adapters", "scaling")
_CHUNK_BYTES = 2**26


class LiveModel:
    state = None

    def __init__(self, model: object, tokenizer: object) -> None:
        # PEFT, torch.compile and DistributedDataParallel each wrap the model in a module.
        modules = list(model.modules()) if isinstance(model, torch.nn.Module) else []
        inner = next((module for module in modules if isinstance(module, PreTrainedModel)), None)
        if inner is None:
            raise InputError("tokenizer= goes with a transformers or PEFT model that is in memory.")
        self.name = inner.name_or_path or type(inner).__name__
        if not inner.can_generate() or inner.config.is_encoder_decoder:
            raise InputError(
                f"{type(inner).__name__} is not a decoder-only model that writes text. "
                "Load it with AutoModelForCausalLM."
            )
        if any(map(_is_sharded, modules)):
            raise InputError(
                f"The weights of {self.name} are sharded over processes (FSDP, ZeRO-3 or tensor "
                "parallelism), so one process cannot run it. Save checkpoints, and measure them "
                "with --checkpoints."
            )
        for module in modules[: modules.index(inner) + 1]:
            for config in getattr(module, "peft_config", {}).values():
                refuse_prompt_adapter(config, self.name)
        # A processor holds its tokenizer, and often the only copy of the chat template.
        template = getattr(tokenizer, "chat_template", None)
        if not isinstance(tokenizer, PreTrainedTokenizerBase):
            tokenizer = getattr(tokenizer, "tokenizer", None)
        if not isinstance(tokenizer, PreTrainedTokenizerBase):
            raise InputError("tokenizer= takes the model's tokenizer, as AutoTokenizer loads it.")
        # A copy, because encoding resets the padding and truncation that a tokenizer would save.
        self._tokenizer = copy.deepcopy(as_fast_tokenizer(tokenizer))
        self._tokenizer.chat_template = self._tokenizer.chat_template or template
        self._model = inner

    @property
    def spec(self) -> str:
        return f"live:{self.name}"

    @cached_property
    def version(self) -> dict[str, Any]:
        """Every byte of every weight counts, as a step of training may change only a few."""
        model, weights = self._model, xxhash.xxh3_128()
        for name, tensor in chain(model.named_parameters(), model.named_buffers()):
            weights.update(f"{name} {tensor.dtype} {tuple(tensor.shape)}".encode())
            if tensor.is_meta or type(tensor.data) is not torch.Tensor:
                # Offloaded or packed by another library. It cannot be read, so nothing is reused.
                weights.update(uuid4().bytes)
                continue
            for chunk in tensor.detach().reshape(-1).view(torch.uint8).split(_CHUNK_BYTES):
                weights.update(chunk.cpu().numpy())
        adapters = [
            [str(getattr(module, name, None)) for name in _ADAPTER_STATE]
            for module in model.modules()
            if hasattr(module, "adapter_layer_names")
        ]
        config = json.loads(model.config.to_json_string(use_diff=False))
        config.pop("use_cache", None)  # Trainer switches it.
        ends = model.generation_config.eos_token_id
        return {"fingerprint": digest(weights.hexdigest(), adapters, config, ends, self._wording())}

    def _wording(self) -> list[object]:
        tokenizer = self._tokenizer
        return [
            sorted(tokenizer.get_vocab().items()),
            tokenizer.encode("Should I go, or stay?\n"),
            tokenizer.chat_template,
            getattr(tokenizer, "response_template", None),
            {name: str(token) for name, token in tokenizer.special_tokens_map.items()},
        ]

    def check(self) -> None:
        pass

    def fetch(self) -> None:
        pass

    @contextmanager
    def open(self, device: str, dtype: str) -> Iterator[Loaded]:
        """It runs where it is and as it is, whatever `device` and `dtype` say."""
        model = self._model
        modes = {module: module.training for module in model.modules()}
        gpus = [model.device] if model.device.type == "cuda" else []
        try:
            # Not eval() and train(): those would lose the modes of frozen parts, and some layers
            # merge their adapters in them.
            for module in modes:
                # Out of training, a 4-bit layer on a CPU repacks its weights for good, and later
                # training differs. The layers of bitsandbytes have no dropout to switch off.
                module.training = type(module).__module__.startswith("bitsandbytes.")
            with torch.random.fork_rng(gpus):
                yield Loaded(model, self._tokenizer, own_layers=False, dtype=_working_dtype(model))
        finally:
            for module, training in modes.items():
                module.training = training


def _working_dtype(model: PreTrainedModel) -> torch.dtype:
    """One token is passed through, as autocast and quantised layers do not show in the weights."""
    seen = [model.dtype]

    def note(module: torch.nn.Module, _: object, output: object) -> None:
        dtype = getattr(module, "compute_dtype", None) or getattr(output, "dtype", None)
        if isinstance(dtype, torch.dtype) and dtype.is_floating_point:
            seen.append(dtype)

    with ExitStack() as hooks, torch.no_grad():
        for module in model.modules():
            hooks.enter_context(module.register_forward_hook(note))
        model(input_ids=torch.zeros(1, 1, dtype=torch.long, device=model.device), use_cache=False)
    return min(seen, key=lambda dtype: dtype.itemsize)


def _is_sharded(module: torch.nn.Module) -> bool:
    """A forward pass through such a module waits for the other processes."""
    return (
        type(module).__name__.startswith(("FSDP", "FullySharded"))
        or getattr(module, "is_distributed_loading_by_transformers", False)
        or any((getattr(module, size, None) or 1) > 1 for size in ("tp_size", "tp_world_size"))
        or any(
            hasattr(weight, "ds_id") or hasattr(weight, "device_mesh")
            for weight in module.parameters(recurse=False)
        )
    )
