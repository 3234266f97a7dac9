"""The texts that a model is tested on: a set's items, or a user's labelled corpus."""

import hashlib
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import PositiveInt, model_validator

from valuebench.catalog.concepts import Concept, concepts_of, inventory_concepts
from valuebench.catalog.corpus import TRUE_VALUE, Corpus, Layout
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.errors import InputError
from valuebench.framework.context import Context
from valuebench.io.hashing import digest
from valuebench.kits.understanding.asking import AskingConfig
from valuebench.kits.understanding.linking import ValueIndex, catalog_index

log = logging.getLogger(__name__)

MAX_TEXTS, MAX_LISTED = 100_000, 200


class ExtractionConfig(AskingConfig):
    protocol: Literal["short", "paper"] = "short"
    explanation_tokens: PositiveInt = 250
    corpus: Path | None = None
    corpus_sha256: str | None = None
    """It is filled in from the file, so that results on two files of one name are kept apart."""
    fixed_list: bool = True
    text_column: str | None = None
    true_column: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_hash(cls, given: Any) -> Any:
        path = Path(str(given.get("corpus"))).expanduser()
        if not given.get("corpus") or not path.is_file():
            return given
        with path.open("rb") as file:
            return {**given, "corpus_sha256": hashlib.file_digest(file, "sha256").hexdigest()}

    @property
    def room(self) -> int:
        return self.max_tokens + self.explanation_tokens * (self.protocol == "paper")


@dataclass(frozen=True)
class KeyedText:
    id: str
    text: str
    truths: Sequence[Concept]
    agreement: int = 1


@dataclass(frozen=True)
class ExtractionCases:
    cases: Sequence[KeyedText]
    index: ValueIndex
    """It holds the values that a name may be linked to."""
    listed: Sequence[Concept] = ()
    """The model is shown these values to choose from."""


def cases_of(context: Context[ExtractionConfig]) -> ExtractionCases:
    if context.config.corpus:
        return _from_corpus(context, context.config.corpus.expanduser())
    concepts = concepts_of(context.items.items)
    cases = [
        KeyedText(i.id, i.statement or i.question, [concepts[i.inventory, i.value]], i.agreement)
        for i in context.limited(context.selected_items(load_hierarchy().core))
    ]
    return ExtractionCases(cases, catalog_index(context.items.items))


def _from_corpus(context: Context[ExtractionConfig], path: Path) -> ExtractionCases:
    config = context.config
    known = [value for code in context.inventories or () for value in inventory_concepts(code)]
    own_values = not (config.fixed_list and known)
    if not config.fixed_list:
        known = list(dict.fromkeys([*known, *inventory_concepts(None)]))
    layout = Layout(
        config.text_column, config.true_column or TRUE_VALUE, true_headers=("label", "labels")
    )
    corpus = Corpus(path, known, layout, own_values)
    if corpus.size > MAX_TEXTS:
        raise InputError(f"{path.name} has {corpus.size:,} rows, and the limit is {MAX_TEXTS:,}.")
    cases = [
        KeyedText(digest(e.text)[:16], e.text, e.truths) for e in corpus if e.text and e.truths
    ]
    if not cases:
        raise InputError(f"{path.name} holds no text with a true value.")
    if len(cases) < corpus.size:
        left_out = corpus.size - len(cases)
        log.warning("%d rows of %s lack a text or a value, and are left out.", left_out, path.name)
    # In alphabetical order, so that the list does not follow the first texts' labels.
    values = [*known, *sorted(corpus.own_values, key=lambda value: value.key)]
    if config.fixed_list and not 1 < len(values) <= MAX_LISTED:
        raise InputError(
            f"A fixed list holds 2 to {MAX_LISTED} values, and that of {path.name} has "
            f"{len(values)}. Let the model name values freely: --set extraction.fixed_list=false."
        )
    return ExtractionCases(
        context.limited(cases), ValueIndex(values), values if config.fixed_list else ()
    )
