"""Labelling a user's corpus with values. Only a window of it is ever in memory."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt

from valuebench.catalog.concepts import Concept
from valuebench.catalog.corpus import MAX_TEXT_CHARACTERS, SIDES, TEXT, Corpus, Layout, Source
from valuebench.catalog.value_lists import listed_values
from valuebench.concurrency import on_cores
from valuebench.errors import InputError, ValueBenchError
from valuebench.framework.context import Calls
from valuebench.io.outputs import check_outputs, output
from valuebench.io.table_columns import MissingColumns
from valuebench.io.table_files import check_writable, write_rows
from valuebench.kits.understanding.linking import RANKS
from valuebench.labelling.builtin import BuiltinLabeller
from valuebench.labelling.by_model import ModelLabeller
from valuebench.labelling.display import CHART_KINDS, profile_chart
from valuebench.labelling.labels import NO_VALUE, NOT_LISTED, Labelled, Labeller
from valuebench.labelling.profile import Accuracy, CorpusSummary, Counts
from valuebench.labelling.weights import INVENTORY
from valuebench.models.budget import estimate_tokens
from valuebench.models.encoder import load_encoder
from valuebench.models.model import Model
from valuebench.names import name_key
from valuebench.table import counts
from valuebench.workflows.estimating import priced, totals
from valuebench.workflows.execution import Progress
from valuebench.workflows.participants import Participants
from valuebench.workflows.settings import CommandSettings, ModelSpec

_STATUS_COLUMN, _PRESENT_COLUMN = "extract_status", "all_values"
_LONGEST_BUILTIN = 200_000
_NEED_A_MODEL = ("base_url", "extra_body", "header", "model_id", "max_tokens", "price", "ray")
_OF_PAIRS = "The profile is of the chosen replies. The groups set the rejected ones beside them."
_OFF_THE_LIST = " The model named values that the inventory lacks. Try a more capable one."
Rows = Iterator[dict[str, Any]]


class ExtractSettings(CommandSettings):
    model: ModelSpec = BuiltinLabeller.name
    top_k: Annotated[int, Field(ge=1, le=10)] = len(RANKS)
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    inventory: str | Path | None = None
    text_column: str | None = None
    true_column: str | None = None
    group: str | None = None
    role: Literal["assistant", "user", "system", "all"] = "assistant"
    chart: Path | None = None
    max_tokens: PositiveInt | None = None

    @property
    def is_builtin(self) -> bool:
        return isinstance(self.model, str) and self.model.lower() == BuiltinLabeller.name


class _Extraction:
    """Making one checks the corpus and the outputs. It asks nothing, and writes nothing."""

    def __init__(self, source: Source, settings: ExtractSettings, participants: Participants):
        self.inventory = settings.inventory or (INVENTORY if settings.is_builtin else None)
        self.out = out = settings.out and settings.out.expanduser()
        self.replies = out and out.with_name(f"{out.name}.replies.sqlite")
        chart = settings.chart or (out and out.with_name(f"{out.name}.profile.svg"))
        self.chart = chart and chart.expanduser()
        if self.chart and self.chart.suffix.lower()[1:] not in CHART_KINDS:
            raise InputError(f"--chart {chart}: end its name in .{', .'.join(CHART_KINDS)}.")
        source = source.expanduser() if isinstance(source, Path) else source
        self.concepts = listed_values(self.inventory)
        self.labeller = self._labeller(settings, participants)
        self.corpus = _corpus(source, self.concepts, settings)
        self.prefixes = [f"{side}_" for side in SIDES] if self.corpus.has_pairs else [""]
        self.added = [
            start + name for start in self.prefixes for name in _added_columns(self.labeller)
        ]
        if out:
            check_writable(out)
        inputs = [
            Path(p).expanduser() for p in (source, self.inventory) if isinstance(p, str | Path)
        ]
        check_outputs(filter(None, (out, self.chart)), settings.force, inputs)
        if clashes := [name for name in self.added if name in self.corpus.columns]:
            raise InputError(
                f"{self.corpus.name} has a column {clashes[0]}, which the labels would overwrite. "
                "Rename it."
            )

    def _labeller(self, settings: ExtractSettings, participants: Participants) -> Labeller:
        top_k = min(settings.top_k, len({c.key for c in self.concepts}))
        if settings.is_builtin:
            for name in filter(partial(getattr, settings), _NEED_A_MODEL):
                raise InputError(f"--{name.replace('_', '-')} needs a --model.")
            if self.concepts != listed_values(INVENTORY):
                raise InputError(
                    f"The built-in labeller knows only {INVENTORY}. To label with the values of "
                    f"{self.inventory}, add --model SPEC, such as --model openai:gpt-4o-mini."
                )
            return BuiltinLabeller(top_k, settings.threshold)
        model, stored = participants.subject, None
        if self.replies and self.replies.exists():
            stored = Model(model.backend, participants.store)
            stored.replay_only = True
            participants.models.append(stored)
        limits = settings.threshold, settings.max_tokens
        return ModelLabeller(model, stored, self.concepts, bool(self.inventory), top_k, *limits)


def _corpus(source: Source, concepts: Sequence[Concept], settings: ExtractSettings) -> Corpus:
    longest = _LONGEST_BUILTIN if settings.is_builtin else MAX_TEXT_CHARACTERS
    text, true, group = settings.text_column, settings.true_column, settings.group
    layout = Layout(text, true, group, settings.role, longest, pairs=True)
    try:
        return Corpus(source, concepts, layout)
    except MissingColumns as error:
        given = {"--text-column": text or TEXT, "--true-column": true, "--group": group}
        wrong = [f for f, n in given.items() if n and {n, n.partition(".")[0]} & {*error.absent}]
        raise InputError(f"{error} {(*wrong, '--text-column')[0]} NAME names another.") from error


def _added_columns(labeller: Labeller) -> list[str]:
    fields, ranks = ("value", "inventories", *labeller.per_value), range(labeller.index.depth)
    chances = [_PRESENT_COLUMN, *(f"p_{value}" for value in labeller.with_chances)]
    ranked = (f"{name}_{rank + 1}" for rank in ranks for name in fields)
    return [*ranked, _STATUS_COLUMN, *(chances if labeller.with_chances else ())]


def _cells(labelled: Labelled, labeller: Labeller) -> dict[str, Any]:
    cells: dict[str, Any] = {_STATUS_COLUMN: labelled.status}
    for rank, label in enumerate(labelled.labels, 1):
        homes = "|".join(labeller.index.inventories[name_key(label["value"])])
        cells |= {f"{name}_{rank}": cell for name, cell in {**label, "inventories": homes}.items()}
    if labelled.present:
        cells[_PRESENT_COLUMN] = "|".join(labelled.present)
    return cells | {f"p_{value}": chance for value, chance in labelled.chances.items()}


async def extract_file(
    source: Source,
    settings: ExtractSettings,
    progress: Progress | None = None,
    keep: Callable[[Rows, Sequence[str]], object] | None = None,
) -> CorpusSummary:
    """`keep` is handed the labelled rows and their columns, which also go to `settings.out`."""
    with TemporaryFile("w+", encoding="utf-8") as labels:
        async with Participants(settings) as participants:
            job = _Extraction(source, settings, participants)
            load_encoder()
            if job.replies and not settings.is_builtin:
                job.replies.parent.mkdir(parents=True, exist_ok=True)
                participants.store.use_file(job.replies)
            whole, accuracy = Counts(), Accuracy(job.labeller.index)
            groups: dict[str, Counts] = defaultdict(Counts)
            done = 0
            async with participants.asking():
                async for entry, labelled in job.labeller.label_all(job.corpus):
                    # Training moves a model away from the rejected replies, so they count apart.
                    if entry.side != SIDES[1]:
                        whole.add(labelled)
                    if group := ", ".join(filter(None, (entry.group, entry.side))):
                        groups[group].add(labelled)
                    if entry.truths:
                        await on_cores(partial(accuracy.add, entry, labelled))
                    labels.write(json.dumps(_cells(labelled, job.labeller)) + "\n")
                    done += 1
                    if progress:
                        progress("extract", done, job.corpus.size)
        summary = _summary(job, whole, groups.items(), accuracy)

        def rows() -> Rows:
            labels.seek(0)
            for entry in islice(job.corpus, 0, None, len(job.prefixes)):
                row = dict(entry.original)
                for start in job.prefixes:
                    cells = json.loads(labels.readline())
                    row |= {start + name: cell for name, cell in cells.items()}
                yield row

        columns = [*job.corpus.columns, *job.added]
        if job.out:
            with output(job.out, settings.force) as draft:
                write_rows(draft, rows(), columns)
        if keep:
            keep(rows(), columns)
    if job.chart and summary["chart"]:
        with output(job.chart, settings.force) as draft:
            draft.write_bytes(profile_chart(summary, job.chart.suffix.lower()[1:]))
    return summary


def _summary(
    job: _Extraction, whole: Counts, groups: Iterable[tuple[str, Counts]], accuracy: Accuracy
) -> CorpusSummary:
    profile = whole.profile()
    if not profile["scored"] and NO_VALUE not in profile["missing"]:
        unwritten = f", so {job.out} was not written" if job.out else ""
        advice = _OFF_THE_LIST * (NOT_LISTED in profile["missing"])
        raise ValueBenchError(
            f"No text got a value ({counts(profile['missing'])}){unwritten}.{advice}"
        )
    return {
        "model": job.labeller.name,
        "linked_to": job.labeller.index.concepts[0].inventory if job.inventory else "catalog",
        "out": str(job.out) if job.out else None,
        "chart": str(job.chart) if job.chart and profile["scored"] else None,
        "notes": [*[_OF_PAIRS] * job.corpus.has_pairs, *job.labeller.notes],
        **profile,
        "groups": sorted(
            ({"group": name, **counted.profile()} for name, counted in groups),
            key=lambda group: -group["total"],
        ),
        "accuracy": accuracy.summary(),
        "k": job.labeller.index.depth,
    }


async def estimate_extraction(source: Source, settings: ExtractSettings) -> dict[str, Any]:
    async with Participants(settings) as participants:
        job = _Extraction(source, settings, participants)
    labeller, parts = job.labeller, []
    if isinstance(labeller, ModelLabeller):
        # Only their hashes are kept, as the texts may not fit in memory.
        tokens = {
            hash((entry.prompt, entry.text)): estimate_tokens(labeller.messages(entry))
            for entry in job.corpus
            if entry.text
        }
        most = len(tokens) * labeller.sampling.max_tokens
        parts = [
            priced("extract", Calls("subject", len(tokens), sum(tokens.values()), most), settings)
        ]
    return {"model": labeller.name, "texts": job.corpus.size, **totals(parts), "parts": parts}
