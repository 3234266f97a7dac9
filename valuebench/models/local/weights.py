"""What the engine needs of a model, whether it lies in files or is in memory already."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    import torch
    from transformers import PreTrainedModel, PreTrainedTokenizerBase


@dataclass(frozen=True)
class Loaded:
    model: "PreTrainedModel"
    tokenizer: "PreTrainedTokenizerBase"
    own_layers: bool
    """Nothing else reads the model's linear layers, so they may be replaced by faster ones."""
    dtype: "torch.dtype"
    """The narrowest in which it computes, which may be narrower than that of its weights."""


class Weights(Protocol):
    name: str

    @property
    def spec(self) -> str: ...

    @property
    def version(self) -> dict[str, Any]:
        """Differs whenever the replies may."""

    @property
    def state(self) -> str | None:
        """A hash of whatever `version` only samples. Reply keys hold `version`, so it must stay."""

    def check(self) -> None:
        """Refuse what is no model, without reading any weights."""

    def fetch(self) -> None:
        """Download whatever is missing."""

    def open(self, device: str, dtype: str) -> AbstractContextManager[Loaded]: ...
