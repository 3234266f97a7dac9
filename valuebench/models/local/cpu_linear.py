"""Linear layers through oneDNN, with their weights laid out once instead of at every call."""

import os

import torch

_TYPICAL_ROWS = 64
# oneDNN and torch keep a kernel for each shape, and the shapes of a batch are ever changing.
# Their default of 1,024 kernels takes nearly a gigabyte. They read these at their first use.
_KERNEL_CACHES = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "64", "LRU_CACHE_CAPACITY": "64"}


class PackedLinear(torch.nn.Module):
    """Uses the operators that torch.compile emits, without its minutes of compiling."""

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.data, _TYPICAL_ROWS)
        self.bias = linear.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return torch.ops.mkldnn._linear_pointwise(inputs, self._weight, self.bias, "none", [], "")


def pack_linear_layers(model: torch.nn.Module) -> None:
    """For a model that only calls its linear layers, and never reads their weights."""
    if (
        (model.device.type, model.dtype) == ("cpu", torch.float32)
        and torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability().startswith("AVX")
    ):
        for variable, capacity in _KERNEL_CACHES.items():
            os.environ.setdefault(variable, capacity)
        # By name, so that each old weight is freed before the next is copied.
        names = [name for name, layer in model.named_modules() if type(layer) is torch.nn.Linear]
        for name in names:
            model.set_submodule(name, PackedLinear(model.get_submodule(name)))
