"""Local weights, through transformers. Torch is imported at the first request, not before."""

from valuebench.models.local.backend import LocalBackend
from valuebench.models.local.checkpoint import Checkpoint
from valuebench.models.local.replicas import RayBackend
from valuebench.models.protocol import Backend, BackendOptions


def open_local(name: str, options: BackendOptions) -> Backend:
    """The back end for a folder, or for ORG/NAME or ORG/NAME@REVISION on the Hugging Face Hub."""
    return (RayBackend if options.ray else LocalBackend)(Checkpoint(name), options)
