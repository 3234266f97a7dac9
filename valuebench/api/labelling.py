"""Labelling texts with values."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from valuebench.concurrency import run_blocking
from valuebench.errors import InputError
from valuebench.workflows.extracting import ExtractSettings, Rows, extract_file
from valuebench.workflows.settings import ModelSpec

log = logging.getLogger(__name__)


def extract(
    texts: str | Path | Iterable[Any],
    inventory: str | Path | None = None,
    *,
    model: ModelSpec | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Labels each text with its values, in a row of its own. `attrs["summary"]` is the profile.

    `texts` is one text, a Path to a file, a DataFrame or Series, or any iterable of texts, of
    rows as mappings, or of chats as lists of messages. With no `model`, the built-in labeller
    reads them, for PVQ40 alone. With one, `inventory` may be any code, or a file of your values.
    `options` are the flags of `valuebench extract` with underscores. Nothing is written, and no
    reply is kept, unless `out` is given.
    """
    settings = ExtractSettings.checked(inventory=inventory, model=model, **options)
    frames = []

    def keep(rows: Rows, columns: Sequence[str]) -> None:
        frames.append(pd.DataFrame(rows, columns=list(columns)))

    source = texts if isinstance(texts, Path) else _rows(texts)
    summary = run_blocking(extract_file(source, settings, keep=keep))
    if not settings.is_builtin:
        for note in summary["notes"]:
            log.warning("%s", note)
    [frame] = frames
    # A rank that no text reached would otherwise be a column of numbers.
    blank = [
        name
        for name in frame.filter(regex=r"^(chosen_|rejected_)?value_\d+$")
        if frame[name].isna().all()
    ]
    frame[blank] = frame[blank].astype(object)
    if isinstance(texts, pd.DataFrame | pd.Series):
        frame.index = texts.index
    frame.attrs["summary"] = summary
    return frame


def _rows(texts: Any) -> list[dict[str, Any]]:
    if isinstance(texts, str):
        if len(texts) < 255 and "\0" not in texts and Path(texts).suffix and Path(texts).is_file():
            raise InputError(f"{texts} is a file. To label its texts, pass Path({texts!r}).")
        texts = [texts]
    if isinstance(texts, Mapping | bytes) or not isinstance(texts, Iterable):
        raise InputError(f"texts should be a list of texts, not {type(texts).__name__}.")
    given = texts.to_dict("records") if isinstance(texts, pd.DataFrame) else texts
    rows = (row if isinstance(row, Mapping) else {"text": row} for row in given)
    return [{str(name): _plain(cell) for name, cell in row.items()} for row in rows]


def _plain(cell: Any) -> Any:
    """pandas holds a list as an array, and has blanks of its own."""
    if cell is pd.NA or cell is pd.NaT:
        return None
    return cell.tolist() if hasattr(cell, "tolist") else cell
