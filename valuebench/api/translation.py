"""Translating a survey or a bank of dilemmas."""

from pathlib import Path
from typing import Any

from valuebench.concurrency import run_blocking
from valuebench.workflows.settings import ModelSpec
from valuebench.workflows.translating import TranslateSettings, translate_file


def translate(
    file: str | Path, *, to: str, model: ModelSpec, out: str | Path, **options: Any
) -> dict[str, Any]:
    """Has a model translate a survey or dilemmas into the language `to`, and checks each row.

    It returns what `valuebench translate --json` prints, where `flagged` maps the id of each row
    to review to its flags. `options` are that command's flags with underscores, such as `checker`
    and `max_cost`; `--from` is `source_language`.
    """
    settings = TranslateSettings.checked(to=to, model=model, out=out, **options)
    return run_blocking(translate_file(Path(file), settings))
