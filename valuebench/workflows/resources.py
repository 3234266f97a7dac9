"""What a command opens once, however many runs it makes."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from valuebench.catalog.item_sets import load_item_set
from valuebench.catalog.norms import read_norms
from valuebench.framework.prompt_sets import load_prompt_set
from valuebench.models.model import Model
from valuebench.models.protocol import Backend, BackendOptions
from valuebench.models.specs import Spec, open_backend

log = logging.getLogger(__name__)


class Shared:
    """Models over one back end share its weights, its connections and its limit on requests."""

    def __init__(self) -> None:
        self.items = cache(load_item_set)
        self.begun_on: defaultdict[str | Path, set[str | None]] = defaultdict(set)
        """This maps each --items to the hashes that a study's earlier cells have recorded."""
        self.prompt_set = cache(load_prompt_set)
        self.norms = cache(read_norms)
        self._calls: Counter[str] = Counter()
        self._backends: list[tuple[object, Backend]] = []

    def backend(self, spec: Spec, url: str | None, options: BackendOptions, **more: Any) -> Backend:
        asked_for = spec, url, options, more
        for opened_as, backend in self._backends:
            if opened_as == asked_for:
                return backend
        self._backends.append((asked_for, open_backend(spec, url, options, **more)))
        return self._backends[-1][1]

    @property
    def slots(self) -> int:
        return sum(backend.concurrency for _, backend in self._backends)

    def count(self, models: Iterable[Model]) -> None:
        for model in models:
            self._calls.update(
                reused=model.reused, asked=model.asked, failed=model.transient_failures
            )

    def log_calls(self, spent: float) -> None:
        reused, asked, failed = (self._calls[kind] for kind in ("reused", "asked", "failed"))
        if reused or asked:
            cost = f" (${spent:.4f})" if spent else ""
            log.info(
                "Reused %s stored replies, and got %s new%s.", f"{reused:,}", f"{asked:,}", cost
            )
        if failed:
            log.warning("%s calls failed. The same command tries them again.", f"{failed:,}")

    async def aclose(self) -> None:
        """Let go of the back ends. Those that are asked for again are opened again."""
        while self._backends:
            await self._backends.pop()[1].close()
