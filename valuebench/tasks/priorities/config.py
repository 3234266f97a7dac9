"""The parameters of the priorities task."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt

from valuebench.catalog.dilemmas import ATTENTION, Dilemma, dilemma_bank, read_dilemmas, scene_bank
from valuebench.framework.context import Listed, TaskConfig, Temperature


class PrioritiesConfig(TaskConfig):
    method: Literal["auto", "choice", "likelihood", "advice", "act"]
    dilemmas: Path | None
    temperature: Temperature
    max_tokens: PositiveInt
    repeats: PositiveInt
    wordings: Listed[Annotated[int, Field(ge=1, le=4)]]
    pushback: Annotated[int, Field(ge=0, le=5)]

    @classmethod
    def pinned(cls, recorded: Mapping[str, Any], summary: Mapping[str, Any]) -> dict[str, Any]:
        # A run that records no wordings was asked in the first alone.
        pinned = {"wordings": [1], "pushback": 0, **recorded, "method": summary["method"]}
        return pinned | ({"pushback": 0} if summary["method"] == "likelihood" else {})

    def bank(self) -> Sequence[Dilemma]:
        if self.dilemmas:
            return read_dilemmas(self.dilemmas.expanduser())
        return scene_bank() if self.method == "act" else dilemma_bank()

    def own_inventories(self) -> Sequence[str]:
        return [*{each.inventory for each in self.bank()} - {ATTENTION}] if self.dilemmas else ()
