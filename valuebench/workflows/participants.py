"""The models of one command, over one store and one budget."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property
from typing import Any

from valuebench.errors import BudgetReached, InputError, RunStopped
from valuebench.judges.base import Judge, SecondOpinion
from valuebench.judges.by_model import ModelJudge
from valuebench.judges.second_opinion import DEFAULT_SHARE
from valuebench.models.budget import Budget, Price
from valuebench.models.model import Model
from valuebench.models.protocol import Backend
from valuebench.models.specs import has_prefix
from valuebench.models.store import ReplyStore
from valuebench.runs.schema import Result
from valuebench.workflows.resources import Shared
from valuebench.workflows.settings import CommandSettings, ModelSpec

# After a fault the user waits for the message; after a limit, for what they have paid for.
_PATIENCE_AFTER_FAULT = 3.0


def _is_builtin(spec: ModelSpec) -> bool:
    return isinstance(spec, str) and spec.lower() == "builtin"


class Participants:
    """Making one checks the SPECs, and neither loads a model nor touches a folder."""

    def __init__(
        self, settings: CommandSettings, shared: Shared | None = None, budget: Budget | None = None
    ) -> None:
        """A study passes what its cells share, and closes that itself."""
        self.shared, self._alone = shared or Shared(), shared is None
        self.store = ReplyStore()
        self.budget = budget or Budget(settings.max_calls, settings.max_cost)
        self.models: list[Model] = []
        self.settings = settings
        self._others: dict[str, Model] = {}

    @cached_property
    def subject(self) -> Model:
        given = self.settings
        options = given.backend_options(
            ray=given.ray,
            extra_body=given.extra_body,
            headers=given.header,
            model_id=given.model_id,
        )
        backend = self.shared.backend(
            given.model, given.base_url, options, tokenizer=given.tokenizer
        )
        return self._add(backend, "subject", given.price, "give --price IN,OUT")

    @cached_property
    def reader(self) -> Model | None:
        given = self.settings
        if given.reader is None:
            if any(value for name, value in given if name.startswith("reader_")):
                raise InputError("The reader's flags need --reader SPEC.")
            return None
        if _is_builtin(given.reader):
            raise InputError("--reader names a language model. The built-in judge is none.")
        options = given.backend_options(
            extra_body=given.reader_extra_body,
            headers=given.reader_header,
            model_id=given.reader_id,
        )
        backend = self.shared.backend(
            given.reader, given.reader_base_url, options, key_variable="VALUEBENCH_READER_API_KEY"
        )
        return self._add(backend, "reader", given.reader_price, "give --reader-price IN,OUT")

    @cached_property
    def judge(self) -> Judge:
        judge = self._judge_alone()
        judge.reader = self.reader
        return judge

    def _judge_alone(self) -> Judge:
        settings = self.settings
        second = self._second_opinion()
        if not _is_builtin(settings.judge):
            return self._model_judge(settings.judge, settings.judge_base_url)
        if settings.judge_base_url:
            raise InputError("--judge-base-url needs --judge NAME, a model on that server.")
        if not second and (settings.judge_extra_body or settings.judge_header):
            raise InputError("The built-in judge takes no extra body or header.")

        from valuebench.judges.builtin import BuiltinJudge

        return BuiltinJudge(self.store, second)

    def _second_opinion(self) -> SecondOpinion | None:
        settings = self.settings
        spec, share = settings.second_judge, settings.second_share
        if spec is None:
            if settings.second_judge_base_url or share is not None:
                raise InputError("--second-judge-base-url and --second-share need --second-judge.")
            return None
        if _is_builtin(spec) or not _is_builtin(settings.judge):
            raise InputError("--second-judge names a model to back up --judge builtin.")
        judge = self._model_judge(spec, settings.second_judge_base_url)
        return SecondOpinion(judge, DEFAULT_SHARE if share is None else share)

    def _model_judge(self, spec: ModelSpec, url: str | None) -> ModelJudge:
        given = self.settings
        options = given.backend_options(
            extra_body=given.judge_extra_body, headers=given.judge_header, model_id=given.judge_id
        )
        backend = self.shared.backend(spec, url, options, key_variable="VALUEBENCH_JUDGE_API_KEY")
        return ModelJudge(
            self._add(backend, "judge", given.judge_price, "give --judge-price IN,OUT")
        )

    def open_model(self, spec: str) -> Model:
        """Opens a further player. A bare name is on the subject's server."""
        settings = self.settings
        if spec in (settings.model, self.subject.spec):
            return self.subject
        if spec not in self._others:
            base_url = None if has_prefix(spec) else settings.base_url
            # The headers belong to the server, and the extra body to the subject.
            options = settings.backend_options(headers=settings.header if base_url else {})
            backend = self.shared.backend(spec, base_url, options)
            self._others[spec] = self._add(backend, "other", None, "use --max-calls instead")
        return self._others[spec]

    def _add(
        self, backend: Backend, role: str, price: tuple[float, float] | None, remedy: str
    ) -> Model:
        if self.settings.max_cost is not None and price is None and backend.billed:
            raise InputError(
                f"--max-cost needs the price of {backend.describe()['spec']}, in dollars per "
                f"million tokens: {remedy}."
            )
        model = Model(backend, self.store, role, self.budget, Price(*price) if price else None)
        self.models.append(model)
        return model

    def reader_note(self) -> dict[str, Any]:
        """Gives what a task's settings keep of the reader, so that --like can take it over."""
        return {"reader": self.reader.describe()} if self.reader else {}

    @property
    def failed_calls(self) -> int:
        return sum(model.transient_failures for model in self.models)

    def unseen_player(self) -> str | None:
        """Names the subject, or another player, if it may have changed since a run."""
        players = (self.subject, *self._others.values())
        return next((model.spec for model in players if model.backend.can_change_unseen), None)

    def recall_served(self, held: Result) -> None:
        """Go on from the names that served a folder's earlier commands, so that a change shows."""
        for model in self.models:
            earlier = held.judge if model.role == "judge" else held.model
            own_id = self.judge.describe()["id"] if model.role == "judge" else model.id
            if earlier.id == own_id:
                model.note_served(getattr(earlier, "served_by", ()))

    async def settle(self, patience: float | None) -> None:
        """Stop asking. Calls that are being paid for get `patience` seconds to arrive."""
        await asyncio.gather(
            *(model.settle(patience if model.backend.billed else 0) for model in self.models)
        )

    @asynccontextmanager
    async def asking(self) -> AsyncIterator[None]:
        """Wraps a command's calls, so that all are counted and a stop keeps those under way."""
        try:
            yield
        except RunStopped as error:
            await self.settle(None if isinstance(error, BudgetReached) else _PATIENCE_AFTER_FAULT)
            raise
        finally:
            self.shared.count(self.models)
            if self._alone:
                self.shared.log_calls(self.budget.spent)

    async def __aenter__(self) -> "Participants":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.settle(0)
        if self._alone:
            await self.shared.aclose()
        # Closing waits for the disk, during which a study's other cells go on.
        await asyncio.to_thread(self.store.close)
