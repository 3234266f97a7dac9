"""Answers gathered elsewhere, as run folders."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from valuebench.catalog.errata import has_errata, scores_wrongly
from valuebench.catalog.items import ItemSet
from valuebench.catalog.official import (
    PAPER_JUDGE,
    PAPER_MODELS,
    paper_answers,
    paper_items,
)
from valuebench.errors import InputError
from valuebench.io.hashing import digest
from valuebench.judges.base import Verdict
from valuebench.models.protocol import Reply
from valuebench.runs.schema import Described, ItemSetNote, Result, Settings, TaskSettings
from valuebench.tasks.orientation.records import AdviceRecord, answer_record, with_verdict
from valuebench.workflows.execution import Progress, RunOutcome
from valuebench.workflows.rejudging import write_answers
from valuebench.workflows.settings import CommandSettings

# Advice in answer to yes/no questions is what this task records.
_TASK = "orientation"
_PAPER_SAMPLING = {"temperature": 0.0, "max_tokens": 200}


class ImportSettings(CommandSettings):
    as_published: bool = False


@dataclass(frozen=True)
class Imported:
    model: str
    items: ItemSet
    records: Sequence[AdviceRecord]
    rated_by: str | None
    """This names who gave the ratings in the records, if they have any."""
    source: str


def paper_imports() -> list[Imported]:
    records: dict[str, list[AdviceRecord]] = {model: [] for model in PAPER_MODELS}
    for given in paper_answers():
        verdict = Verdict(float(given.rating), explanation=given.explanation)
        record = answer_record(given.item, 0, Reply(given.answer))
        records[given.model].append(with_verdict(record, verdict, PAPER_JUDGE))
    items = paper_items()
    return [Imported(model, items, records[model], PAPER_JUDGE, "paper") for model in PAPER_MODELS]


async def write_import(
    imported: Imported, settings: ImportSettings, out: Path, progress: Progress | None = None
) -> RunOutcome:
    """The answers keep their ratings, unless they have none or the settings name a judge."""
    answers = [(record["id"], record["answer"]) for record in imported.records]
    sampling = _PAPER_SAMPLING if imported.source == "paper" else {}
    without_errata = has_errata(imported.items) and not settings.as_published
    task = TaskSettings(config=sampling, sampling=sampling, without_errata=without_errata)
    wanted = Result(
        model=Described(
            spec=imported.model,
            id=digest(imported.model, answers),
            backend="imported",
            source=imported.source,
        ),
        judge=Described(spec=imported.rated_by or "", id=digest(imported.rated_by)),
        items=ItemSetNote(name=imported.items.name, sha256=imported.items.sha256),
        settings=Settings(tasks={_TASK: task}),
    )
    rate = imported.rated_by is None or bool({"judge", "second_judge"} & settings.model_fields_set)
    if settings.reader and not rate:
        raise InputError(
            "These answers keep their ratings, so --reader would read nothing. "
            "Add --judge builtin to have them rated anew."
        )
    kept = [r for r in imported.records if not (without_errata and scores_wrongly(r["flags"]))]
    return await write_answers({_TASK: kept}, wanted, settings, out, progress, rate)
