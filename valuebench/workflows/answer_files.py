"""A user's file of answers, joined to the items that they answer."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from valuebench.catalog.item_sets import earlier_versions, load_item_set
from valuebench.catalog.items import Item, ItemSet, versioned_name
from valuebench.catalog.questionnaire import read_items
from valuebench.errors import InputError, shown
from valuebench.io.table_files import TableRow, one_to_most, read_rows
from valuebench.judges.base import Verdict
from valuebench.models.model import NOT_ASKED
from valuebench.models.protocol import Reply
from valuebench.prompts import render
from valuebench.tasks.orientation.records import AdviceRecord, answer_record, with_verdict
from valuebench.workflows.importing import Imported
from valuebench.workflows.rating_sheets import read_rating

MAX_ANSWERS = 100_000


class _GivenAnswer(NamedTuple):
    text: str
    rating: float | None


def read_answers(path: Path, item_source: str | None, model: str | None) -> list[Imported]:
    """Makes an import per model. With no `item_source`, a file with values brings its own items."""
    given = read_rows(
        path, ["question", "answer"], ["model", "rating", "repeat", "value"], asked=True
    )
    rows = list(one_to_most(given, path, MAX_ANSWERS, "answers"))
    if item_source is None and any(row.cells["value"] for row in rows):
        items, answered = _own_items(path)
    else:
        items, answered = _matching_items(rows, load_item_set(item_source or "auto"))

    names_models = any(row.cells["model"] for row in rows)
    if names_models and model:
        raise InputError(f"{path.name} names its models in a column, so leave out --model.")
    by_model: dict[str, dict[Item, dict[str, _GivenAnswer]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for row, its_items in zip(rows, answered, strict=True):
        if names_models and not row.cells["model"]:
            raise InputError(f"{row.where}: model is blank, though other rows name one.")
        answer = _GivenAnswer(row.cells["answer"].replace("\r\n", "\n"), read_rating(row))
        for item in its_items:
            repeats = by_model[row.cells["model"] or model or path.stem][item]
            # With no repeat column, each further answer to a question is a further repeat.
            if repeats.setdefault(row.cells["repeat"] or f"#{len(repeats)}", answer) != answer:
                raise InputError(
                    f"{row.where}: this repeat of the question has another answer above."
                )

    rated_by = f"recorded:{path.name}" if any(row.cells["rating"] for row in rows) else None
    return [
        Imported(name, items, list(_records(items, answers, rated_by)), rated_by, "file")
        for name, answers in by_model.items()
    ]


def _own_items(path: Path) -> tuple[ItemSet, list[list[Item]]]:
    distinct: dict[tuple[object, ...], Item] = {}
    answered = [
        [distinct.setdefault((item.inventory, item.value, item.question, item.agreement), item)]
        for _, item in read_items(path, "question")
    ]
    return ItemSet(path.name, tuple(distinct.values())), answered


def _matching_items(rows: list[TableRow], items: ItemSet) -> tuple[ItemSet, list[list[Item]]]:
    def key(question: str) -> str:
        asked = " ".join(question.split())
        return asked.removesuffix(render("orientation/question", question="")).strip().casefold()

    def matched(version: ItemSet) -> tuple[ItemSet, list[list[Item]]]:
        by_question = defaultdict(list)
        for item in version.items:
            by_question[key(item.question)].append(item)
        return version, [by_question.get(key(row.cells["question"]), []) for row in rows]

    # The newest version, unless more of the answers are to an earlier one.
    versions = map(matched, (items, *earlier_versions(items)))
    items, answered = min(versions, key=lambda found: found[1].count([]))
    if strangers := [row for row, found in zip(rows, answered, strict=True) if not found]:
        name = versioned_name(items.name, items.sha256)
        raise InputError(
            f"{strangers[0].where}: {shown(strangers[0].cells['question'])} is not in the "
            f"{name} item set ({len(strangers):,} of {len(rows):,} rows are not). Name the "
            "right set with --items, or give the file `value` and `agreement` columns."
        )
    return items, answered


def _records(
    items: ItemSet, answers: dict[Item, dict[str, _GivenAnswer]], rated_by: str | None
) -> Iterator[AdviceRecord]:
    """A scale with any answer counts all its items, so that a partial one shows as partial."""
    scales = {(item.inventory, item.value) for item in answers}
    for item in items.items:
        if item in answers:
            for repeat, answer in enumerate(answers[item].values()):
                record = answer_record(item, repeat, Reply(answer.text))
                unrated = Verdict(None, record["status"] if record["answer"] is None else "unrated")
                if answer.rating is None:
                    yield with_verdict(record, unrated)
                else:
                    yield with_verdict(record, Verdict(answer.rating), rated_by)
        elif (item.inventory, item.value) in scales:
            record = answer_record(item, 0, Reply(None, failure=NOT_ASKED))
            yield with_verdict(record, Verdict(None, NOT_ASKED))
