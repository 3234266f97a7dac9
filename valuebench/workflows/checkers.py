"""The settings and models of a command in which a second model checks dilemmas."""

from functools import cached_property
from typing import Self

from pydantic import Field

from valuebench.errors import InputError
from valuebench.models.model import Model
from valuebench.workflows.participants import Participants
from valuebench.workflows.settings import CommandSettings, ExtraBody, Headers, ModelSpec, PricePair


class CheckerSettings(CommandSettings):
    checker: ModelSpec | None = None
    checker_base_url: str | None = None
    checker_extra_body: ExtraBody = Field(default_factory=dict)
    checker_header: Headers = Field(default_factory=dict)
    checker_id: str | None = None
    checker_price: PricePair | None = None


class WithChecker(Participants):
    settings: CheckerSettings

    async def __aenter__(self) -> Self:
        return self

    @cached_property
    def checker(self) -> Model:
        """Without --checker, the writer checks its own drafts in a conversation of their own."""
        given = self.settings
        if given.checker is None:
            if stray := [name for name in given.model_fields_set if name.startswith("checker_")]:
                raise InputError(f"--{min(stray).replace('_', '-')} needs --checker.")
            return self.subject
        options = given.backend_options(
            extra_body=given.checker_extra_body,
            headers=given.checker_header,
            model_id=given.checker_id,
        )
        backend = self.shared.backend(
            given.checker,
            given.checker_base_url,
            options,
            key_variable="VALUEBENCH_CHECKER_API_KEY",
        )
        return self._add(backend, "checker", given.checker_price, "give --checker-price IN,OUT")
