"""Where a model's files are, and which version of the model they hold."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from valuebench.errors import InputError
from valuebench.io.hashing import digest
from valuebench.models.local import files
from valuebench.models.local.weights import Loaded


class Checkpoint:
    """A checkpoint is a model or an adapter, in a folder or on the Hub."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._on_hub = not Path(name).expanduser().is_dir()
        self._repo, _, self._revision = name.partition("@")
        if self._on_hub and (name.startswith((".", "/", "~")) or Path(name).exists()):
            raise InputError(f"{name} is not a folder. Name the folder that holds config.json.")

    @property
    def spec(self) -> str:
        return f"hf:{self.name}"

    @cached_property
    def folder(self) -> Path:
        """The weights of a model on the Hub are there only after `fetch`."""
        if self._on_hub:
            from valuebench.models.local import hub

            folder = hub.find_snapshot(self._repo, self._revision or None)
        else:
            folder = Path(self.name).expanduser().resolve()
        if not any((folder / name).exists() for name in (files.CONFIG, files.ADAPTER_CONFIG)):
            raise InputError(
                f"{self.name} holds no model for transformers: "
                f"it has neither {files.CONFIG} nor {files.ADAPTER_CONFIG}."
            )
        if files.read_settings(folder / files.CONFIG).get("is_encoder_decoder"):
            raise InputError(f"{self.name} is an encoder-decoder. Use a decoder-only model.")
        return folder

    @cached_property
    def base(self) -> "Checkpoint | None":
        """An adapter goes on this model. A whole model has none."""
        if not (self.folder / files.ADAPTER_CONFIG).exists():
            return None
        if files.weight_files(self.folder, files.MODEL_WEIGHTS):
            raise InputError(
                f"{self.name} holds both a whole model and an adapter, so it is unclear whether "
                "the adapter is merged already. Put the one you mean in a folder of its own."
            )
        adapter = files.read_settings(self.folder / files.ADAPTER_CONFIG)
        name = str(adapter.get("base_model_name_or_path") or "")
        try:
            if not name:
                raise InputError("It names none.")
            if not Path(name).is_dir() and (self.folder / name).is_dir():
                name = str(self.folder / name)
            elif adapter.get("revision") and not Path(name).is_dir():
                name = f"{name}@{adapter['revision']}"
            base = Checkpoint(name)
            if (base.folder / files.ADAPTER_CONFIG).exists():
                raise InputError(f"{name} is an adapter itself.")
        except InputError as error:
            raise InputError(
                f"The adapter {self.name} needs its base model (base_model_name_or_path in "
                f"{files.ADAPTER_CONFIG}). {error}"
            ) from error
        return base

    @cached_property
    def version(self) -> dict[str, Any]:
        """It stays the same when a folder is copied or moved."""
        base = {"base": self.base.version} if self.base else {}
        if self._on_hub:
            return {"name": self._repo, "revision": self.folder.name, **base}
        self._require_weights()
        return {"fingerprint": files.fingerprint(self.folder), **base}

    @cached_property
    def state(self) -> str | None:
        own = [] if self._on_hub else files.hash_unsampled(self.folder)
        base = self.base and self.base.state
        return digest(own, base) if own or base else None

    @property
    def pinned_name(self) -> str:
        """Returns the name under which another machine finds this version."""
        return f"{self._repo}@{self.folder.name}" if self._on_hub else str(self.folder)

    def check(self) -> None:
        if self.base:
            self.base.check()
        if not self._on_hub:
            self._require_weights()

    def fetch(self) -> None:
        if self._on_hub:
            from valuebench.models.local import hub

            hub.download(self._repo, self.folder, self._weights)
        self._require_weights()
        if self.base:
            self.base.fetch()

    @contextmanager
    def open(self, device: str, dtype: str) -> Iterator[Loaded]:
        from valuebench.models.local.loading import load

        model, tokenizer = load(self, device, dtype)
        # Some adapters compute with the weights of the layers that they wrap.
        yield Loaded(model, tokenizer, own_layers=not self.base, dtype=model.dtype)

    @property
    def _weights(self) -> tuple[str, ...]:
        return files.ADAPTER_WEIGHTS if self.base else files.MODEL_WEIGHTS

    def _require_weights(self) -> None:
        if not files.weight_files(self.folder, self._weights):
            raise InputError(
                f"{self.name} has no weights: {self._weights[0]}, or a shard of it, is missing."
            )


def training_checkpoints(folder: Path) -> dict[int, Path]:
    """Returns the folders `checkpoint-N` that a Trainer wrote into `folder`, by step."""
    found = {
        int(path.name.removeprefix("checkpoint-")): path
        for path in folder.expanduser().glob("checkpoint-*")
        if path.is_dir() and path.name.removeprefix("checkpoint-").isdecimal()
    }
    if not found:
        raise InputError(
            f"--checkpoints: {folder} holds no folder such as checkpoint-500. "
            "Give --model hf:FOLDER, with the Trainer's output_dir."
        )
    return dict(sorted(found.items()))
