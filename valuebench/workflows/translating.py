"""From a survey or a file of dilemmas to its translation, which is ready for review."""

import logging
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from valuebench.catalog.dilemmas import BANK_FILE, read_dilemmas
from valuebench.catalog.questionnaire import FLAGS_COLUMN, TRANSLATE_FLAGS, read_questionnaire
from valuebench.concurrency import gather, map_in_order
from valuebench.drafting.translations import NO_TRANSLATION, UNCHECKED, Translator
from valuebench.errors import InputError, ValueBenchError
from valuebench.framework.languages import find_language
from valuebench.io.outputs import check_outputs, output
from valuebench.io.table_columns import MissingColumns
from valuebench.io.table_files import check_writable, write_rows
from valuebench.prompts import ENGLISH
from valuebench.workflows.checkers import CheckerSettings, WithChecker
from valuebench.workflows.execution import Progress
from valuebench.workflows.settings import ModelSpec

log = logging.getLogger(__name__)

Row = dict[str, Any]

# The columns of an entry are translated together, so that each is the others' context.
_KINDS = {
    ("statement",): "statements of a survey",
    ("question",): "questions that ask for advice",
    ("options",): "the options of a rating scale, from lowest to highest",
    ("situation", "action_a", "action_b"): "a situation, and two actions to choose between",
}
_KEPT = ("id", "inventory", "form", "value_a", "value_b", "prefer")


class TranslateSettings(CheckerSettings):
    model: ModelSpec
    out: Path
    to: str
    source_language: str = ENGLISH


def _rows(path: Path) -> list[Row]:
    """Reads either kind of file as a run would, so that its faults show before any call."""
    try:
        dilemmas = [asdict(dilemma) for dilemma in read_dilemmas(path)]
    except MissingColumns as error:
        if not {"action_a", "action_b"} <= {*error.absent}:
            raise
    else:
        known = {*_KEPT, *(column for columns in _KINDS for column in columns)}
        if others := {name for row in dilemmas for name in row if row[name]} - known:
            raise InputError(f"{path.name} has {min(others)}s, which cannot be translated.")
        return dilemmas
    # A flag that an item already has still holds for its translation.
    return [
        {**asdict(item), "flags": None, "row": None, FLAGS_COLUMN: " ".join(item.flags)}
        for item in read_questionnaire(path, statements_suffice=True).items
    ]


async def _translated(row: Row, translator: Translator, can_check: bool) -> Row:
    parts = [(columns, kind) for columns, kind in _KINDS.items() if row.get(columns[0])]
    originals = [_texts(row, columns) for columns, _ in parts]
    results = await gather(
        translator.translate(texts, kind, can_check)
        for texts, (_, kind) in zip(originals, parts, strict=True)
    )
    done = dict(row)
    for (columns, _), result in zip(parts, results, strict=True):
        done |= {column: result.texts.get(column) for column in columns}
        if "options" in columns:
            # A blank would stand for the default options, where a lone word is refused.
            done["options"] = [*result.texts.values()] or NO_TRANSLATION
    return done | {
        "original": " | ".join(text for texts in originals for text in texts.values()),
        "back_translation": " | ".join(text for one in results for text in one.back.values()),
        TRANSLATE_FLAGS: " ".join(dict.fromkeys(flag for one in results for flag in one.flags)),
    }


def _texts(row: Row, columns: tuple[str, ...]) -> Mapping[str, str]:
    if "options" in columns:
        return {f"option_{number}": label for number, label in enumerate(row["options"], 1)}
    return {column: row[column] for column in columns}


async def translate_file(
    source: Path, settings: TranslateSettings, progress: Progress | None = None
) -> dict[str, Any]:
    source, out = source.expanduser(), settings.out.expanduser()
    source = source / BANK_FILE if source.is_dir() else source
    languages = find_language(settings.source_language), find_language(settings.to)
    if languages[0] == languages[1]:
        raise InputError(f"--to {settings.to} is the file's own language. Name that with --from.")
    rows = _rows(source)
    check_writable(out)
    check_outputs([out], settings.force, inputs=[source])
    async with WithChecker(settings) as models:
        translator = Translator(models.subject, models.checker, *(one.name for one in languages))
        out.parent.mkdir(parents=True, exist_ok=True)
        models.store.use_file(out.with_name(f"{out.name}.replies.sqlite"))
        done: list[Row] = []
        async with models.asking():
            if not (can_check := await translator.can_check()):
                log.warning(
                    "%s cannot tell a paraphrase from its opposite, so each row that does not "
                    "come back word for word is flagged %s. Give --checker a stronger model.",
                    *(models.checker.spec, UNCHECKED),
                )
            async for row in map_in_order(
                lambda row: _translated(row, translator, can_check), rows
            ):
                done.append(row)
                if progress:
                    progress("translate", len(done), len(rows))
    flagged = {row["id"]: row[TRANSLATE_FLAGS].split() for row in done if row[TRANSLATE_FLAGS]}
    flags = Counter(flag for its in flagged.values() for flag in its)
    if flags[NO_TRANSLATION] == len(rows):
        raise ValueBenchError(f"The model translated no row, so {out} was not written.")
    columns = [name for name in done[0] if name not in rows[0] or any(row[name] for row in rows)]
    with output(out, settings.force) as draft:
        write_rows(draft, [{**row, "options": row.get("options") or None} for row in done], columns)
    return {
        "out": str(out),
        "language": languages[1].code,
        "kind": "dilemmas" if "situation" in columns else "survey",
        "rows": len(rows),
        "flags": dict(flags.most_common()),
        "flagged": flagged,
    }
