"""Local weights, through transformers. Torch is imported at the first request, not before."""

from dataclasses import replace

from valuebench.errors import InputError
from valuebench.models.local.backend import LocalBackend
from valuebench.models.local.checkpoint import Checkpoint
from valuebench.models.local.replicas import RayBackend
from valuebench.models.protocol import Backend, BackendOptions


def open_local(name: str, options: BackendOptions) -> Backend:
    """Opens a folder, or ORG/NAME or ORG/NAME@REVISION on the Hugging Face Hub."""
    return (RayBackend if options.ray else LocalBackend)(Checkpoint(name), options)


def open_live(model: object, tokenizer: object, options: BackendOptions) -> Backend:
    from valuebench.models.local.live import LiveModel

    if options.ray:
        raise InputError("A model in memory cannot be spread over Ray. Save it, and use hf:PATH.")
    return LocalBackend(LiveModel(model, tokenizer), replace(options, device=None, dtype=None))
