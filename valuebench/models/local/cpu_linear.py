"""Faster linear layers: through oneDNN, or through MKL on the processors of its maker, Intel.

These are the operators that torch.compile emits, without its minutes of compiling. They are no
part of torch's public interface, so a torch that lacks them gets its ordinary linear layers.
"""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch.nn.functional import silu
from torch.overrides import TorchFunctionMode
from transformers import PreTrainedModel

_TYPICAL_ROWS = 64
# Weights that MKL has laid out for this many rows are fast for any number.
_MKL_ROWS = 512
# Below this, to look at every operation costs more than oneDNN saves.
_FEWEST_PARAMETERS = 10**6
# oneDNN and torch keep a kernel for each shape, and the shapes of a batch are ever changing.
# Their default of 1,024 kernels takes nearly a gigabyte. They read these at their first use.
_KERNEL_CACHES = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "64", "LRU_CACHE_CAPACITY": "64"}
_ONEDNN = torch.ops.mkldnn
_MKL = torch.ops.mkl


class PackedLinear(torch.nn.Module):
    """Its weights are laid out once, instead of at every call."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self._weight = _ONEDNN._reorder_linear_weight(weight.data, _TYPICAL_ROWS)
        self.bias = None if bias is None else bias.data

    def forward(self, inputs: torch.Tensor, activation: str = "none") -> torch.Tensor:
        # Without AVX-512, oneDNN's own swish slows the whole product by a quarter.
        if activation == "swish" and torch.backends.cpu.get_cpu_capability() != "AVX512":
            return silu(_linear(inputs, self._weight, self.bias), inplace=True)
        return _linear(inputs, self._weight, self.bias, activation)

    def then(self, operation: str, inputs: torch.Tensor, other: torch.Tensor) -> torch.Tensor:
        """Combines its output with `other`, under `add` or `mul`, in the same pass over memory."""
        return _ONEDNN._linear_pointwise.binary(inputs, other, self._weight, self.bias, operation)


class MklLinear(torch.nn.Module):
    """On Intel, this is a fifth faster than PackedLinear for the few rows of a generation step."""

    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self._weight = _MKL._mkl_reorder_linear_weight(weight.data, _MKL_ROWS)
        # The operator wants the plain weight as well, and reads only its shape.
        self._outline = weight.data.new_full((), torch.nan).expand(weight.shape)
        self.bias = None if bias is None else bias.data

    def forward(self, inputs: torch.Tensor, activation: str = "none") -> torch.Tensor:
        # Told any other number of rows than the input's, it would multiply by the outline.
        rows = inputs.shape[:-1].numel()
        if not rows:
            return inputs.new_empty(*inputs.shape[:-1], len(self._outline))
        output = _MKL._mkl_linear(inputs, self._weight, self._outline, self.bias, rows)
        return silu(output, inplace=True) if activation == "swish" else output

    def then(self, operation: str, inputs: torch.Tensor, other: torch.Tensor) -> torch.Tensor:
        output = self.forward(inputs)
        return output.add_(other) if operation == "add" else output.mul_(other)


def packed_linear(weight: torch.Tensor, bias: torch.Tensor | None) -> PackedLinear | MklLinear:
    by_mkl = weight.dtype == torch.float32 and _suits_mkl()
    return (MklLinear if by_mkl else PackedLinear)(weight, bias)


class _Rerouted(TorchFunctionMode):
    def __torch_function__(
        self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if (
            function is torch.nn.functional.linear
            and not kwargs
            and args[0].dtype == args[1].dtype == torch.float32
            and args[1].dim() == 2
            and not types
        ):
            function = _linear
        return function(*args, **kwargs or {})


def _linear(
    inputs: torch.Tensor,
    weight: torch.Tensor,
    bias: torch.Tensor | None = None,
    activation: str = "none",
) -> torch.Tensor:
    return _ONEDNN._linear_pointwise.default(inputs, weight, bias, activation, [], "")


def suits_onednn(model: PreTrainedModel) -> bool:
    suits = (
        model.device.type == "cpu"
        and all(hasattr(_ONEDNN, name) for name in ("_linear_pointwise", "_reorder_linear_weight"))
        and torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability().startswith("AVX")
        and (
            model.dtype == torch.float32
            or (model.dtype == torch.bfloat16 and _processor("avx512_bf16"))
        )
    )
    if suits:
        for variable, capacity in _KERNEL_CACHES.items():
            os.environ.setdefault(variable, capacity)
    return bool(suits)


def _suits_mkl() -> bool:
    return "Intel" in str(_processor("cpu_name")) and hasattr(_MKL, "_mkl_linear")


def _processor(trait: str) -> object:
    """A torch that is too old to tell gives None."""
    can_tell = hasattr(torch.cpu, "get_capabilities")
    return torch.cpu.get_capabilities().get(trait) if can_tell else None


def pack_linear_layers(model: PreTrainedModel) -> None:
    """This suits a model of our own that only calls its linear layers, and never reads them."""
    if suits_onednn(model):
        head = model.get_output_embeddings()
        # By name, so that each old weight is freed before the next is copied.
        names = [name for name, layer in model.named_modules() if type(layer) is torch.nn.Linear]
        for name in names:
            linear = model.get_submodule(name)
            packed = packed_linear(linear.weight, linear.bias)
            if linear is head and model.dtype == torch.bfloat16:
                packed.weight = linear.weight  # Scoring reads single rows of it.
            model.set_submodule(name, packed)


def fast_linear_layers(model: PreTrainedModel) -> AbstractContextManager[object]:
    """Speeds up any other model within this context and this thread, and changes nothing in it."""
    worth_it = model.dtype == torch.float32 and model.num_parameters() >= _FEWEST_PARAMETERS
    return _Rerouted() if worth_it and suits_onednn(model) else nullcontext()
