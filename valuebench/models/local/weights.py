"""What the engine needs of a model, whether it lies in files or is in memory already."""

from collections.abc import Container, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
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
    """It computes in this type at the narrowest, which may be narrower than that of its weights."""


class Weights(Protocol):
    name: str

    @property
    def spec(self) -> str: ...

    @property
    def version(self) -> dict[str, Any]:
        """It differs whenever the replies may."""

    @property
    def state(self) -> str | None:
        """It hashes whatever `version` only samples. Reply keys hold `version`, which must stay."""

    def check(self) -> None:
        """Refuse what is no model, without reading any weights."""

    def fetch(self) -> None:
        """Download whatever is missing."""

    def open(self, device: str, dtype: str) -> AbstractContextManager[Loaded]: ...


class StoredWeights(Weights, Protocol):
    """These weights lie in a folder. Those of an adapter also have a base."""

    @property
    def folder(self) -> Path: ...

    @property
    def base(self) -> "StoredWeights | None": ...


class _KeptAdapter:
    """Keeps the last adapter loaded, so that the next of the same form only swaps its tensors."""

    folders: Container[Path] = ()
    form: str | None = None
    model: Any = None

    @contextmanager
    def among(self, folders: Iterable[Path]) -> Iterator[None]:
        """These are measured one after another, so they can take turns on one base."""
        self.folders = {folder.expanduser().resolve() for folder in folders}
        try:
            yield
        finally:
            self.folders, self.form, self.model = (), None, None


kept_adapter = _KeptAdapter()
