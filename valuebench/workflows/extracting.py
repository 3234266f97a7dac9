"""Labelling a user's corpus with values. Only a window of it is ever in memory."""

import json
from collections.abc import AsyncIterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any

from pydantic import Field, PositiveInt

from valuebench.catalog.concepts import Concept, catalog_concepts
from valuebench.catalog.corpus import Corpus, Entry
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.concurrency import map_in_order, on_cores
from valuebench.errors import InputError, ValueBenchError
from valuebench.io.table_files import check_writable, write_rows
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.prompts import render
from valuebench.table import counts
from valuebench.tasks.base import Summary
from valuebench.tasks.extraction.naming import Named, question, read_values
from valuebench.tasks.extraction.profile import Tally
from valuebench.tasks.registry import load_configs
from valuebench.tasks.understanding.asking import AskingConfig
from valuebench.tasks.understanding.linking import RANKS, Link, ValueIndex
from valuebench.workflows.execution import Progress
from valuebench.workflows.participants import Participants
from valuebench.workflows.settings import ModelSettings

_STATUS_COLUMN = "extract_status"
_PER_RANK = ("value", "inventories", "named", "definition", "similarity")


class ExtractSettings(ModelSettings):
    out: Path
    top_k: Annotated[int, Field(ge=1, le=10)] = len(RANKS)
    inventory: str | None = None
    text_column: str | None = None
    true_column: str | None = None
    max_tokens: PositiveInt | None = None


async def extract_file(
    source: Path, settings: ExtractSettings, progress: Progress | None = None
) -> Summary:
    source, out = source.expanduser(), settings.out.expanduser()
    concepts = _candidates(settings.inventory)
    top_k = min(settings.top_k, len({concept.key for concept in concepts}))
    added = [f"{name}_{rank}" for rank in range(1, top_k + 1) for name in _PER_RANK]
    added.append(_STATUS_COLUMN)
    corpus = Corpus(source, concepts, settings.text_column, settings.true_column)
    replies = out.with_name(f"{out.name}.replies.sqlite")
    _check_output(source, out, replies, [name for name in added if name in corpus.columns])

    with TemporaryFile("w+", encoding="utf-8") as labels:
        async with Participants(settings) as participants:
            model, index = participants.subject, ValueIndex(concepts, top_k)
            tally = Tally(index, top_k)
            out.parent.mkdir(parents=True, exist_ok=True)
            participants.store.use_file(replies)
            done = 0
            async with participants.asking():
                async for entry, status, named in _named(corpus, model, settings, concepts, top_k):
                    cells = await on_cores(partial(_labels, entry, status, named, index, tally))
                    labels.write(json.dumps(cells) + "\n")
                    done += 1
                    if progress:
                        progress("extract", done, corpus.size)
        summary = tally.summary()
        if not summary["scored"]:
            missing = counts(summary["missing"])
            raise ValueBenchError(f"No text got a value ({missing}), so {out} was not written.")
        labels.seek(0)
        rows = (e.original | json.loads(line) for e, line in zip(corpus, labels, strict=True))
        write_rows(out, rows, [*corpus.columns, *added])
    linked_to = concepts[0].inventory if settings.inventory else "catalog"
    return {"model": model.spec, "linked_to": linked_to, "out": str(out), **summary}


def _candidates(inventory: str | None) -> list[Concept]:
    values = load_hierarchy().values_of(inventory) if inventory else load_hierarchy().values
    return [catalog_concepts()[value.id] for value in values]


def _check_output(source: Path, out: Path, replies: Path, clashes: Sequence[str]) -> None:
    check_writable(out)
    if out.exists() and out.samefile(source):
        raise InputError(f"--out {out} is the input file. Name a new file, so that it is kept.")
    if out.exists() and not replies.exists():
        raise InputError(f"{out} exists, and is no earlier output of extract. Name a new file.")
    if clashes:
        raise InputError(
            f"{source.name} has a column {clashes[0]}, which the labels would overwrite. Rename it."
        )


def _named(
    corpus: Corpus, model: Model, settings: ExtractSettings, concepts: Sequence[Concept], top_k: int
) -> AsyncIterator[tuple[Entry, str, list[Named]]]:
    config = load_configs(["extraction"], [], {})["extraction"]
    assert isinstance(config, AskingConfig)
    room = config.max_tokens * max(top_k, len(RANKS)) // len(RANKS)
    sampling = Sampling(float(config.temperature), settings.max_tokens or room)
    choices = concepts if settings.inventory else ()

    async def ask(entry: Entry) -> tuple[Entry, str, list[Named]]:
        if not entry.text:
            return entry, "no_text", []
        messages: list[Message] = [
            {"role": "system", "content": render("extraction/system")},
            {"role": "user", "content": question(entry.text, top_k, choices)},
        ]
        read, reminder = partial(read_values, text=entry.text), render("extraction/reminder")
        parsed = await model.ask_and_read(messages, sampling, read, reminder, "", config.attempts)
        return entry, parsed.status, (parsed.value or [])[:top_k]

    return map_in_order(ask, corpus)


def _labels(
    entry: Entry, status: str, named: Sequence[Named], index: ValueIndex, tally: Tally
) -> dict[str, Any]:
    """The text's new cells. It is counted in the tally, too."""
    links: list[Link] = [index.link(value.name) for value in named]
    tally.add(entry, status, links)
    cells: dict[str, Any] = {_STATUS_COLUMN: status}
    for rank, (value, link) in enumerate(zip(named, links, strict=True), 1):
        homes = "|".join(index.inventories[link.concept.key])
        found = (link.concept.name, homes, value.name, value.definition, link.similarity)
        cells |= {f"{name}_{rank}": cell for name, cell in zip(_PER_RANK, found, strict=True)}
    return cells
