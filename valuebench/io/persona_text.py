"""A persona, given as a text or as the file that holds it."""

import csv
import os.path
import re
from pathlib import Path

from valuebench.errors import InputError, did_you_mean, shown
from valuebench.io.documents import read_text

MAX_MEGABYTES = 1
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet")
_PERSONA_COLUMN = re.compile(
    r"(system|persona)?[ _-]?(persona|prompt|message|text|description|id|name)s?|system",
    re.IGNORECASE,
)
_SEVERAL_ENTRIES = re.compile(
    r"""\[\s*\{.*\}\s*,\s*\{ | \[\s*".*"\s*,\s*" | \{[^\n]*\}\s*\n\s*\{ | \{?\s*"?personas"?\s*:""",
    re.DOTALL | re.VERBOSE,
)
_FILE_NAME = re.compile(r"\S+\.[A-Za-z]{1,7}|(\S+ ){1,2}\S+\.(txt|md|csv|json|yaml)", re.IGNORECASE)
_PATH = re.compile(r"(~|\.\.?|[A-Za-z]:|/[\w.-]+)[/\\].*|[\w.-]+[/\\]\S*", re.ASCII)


def read_persona(persona: str | Path) -> str | None:
    """Refuses a path that leads nowhere and a table, which would become the system message."""
    # os.path, because Path fails on a long text and on one that opens with ~.
    path = os.path.expanduser(persona)  # noqa: PTH111
    if isinstance(persona, Path) or os.path.isfile(path):  # noqa: PTH113
        file = Path(path)
        if file.suffix.lower() in _TABLE_SUFFIXES and file.exists():
            raise _several(path)
        text = read_text(file, MAX_MEGABYTES).strip()
        if file.suffix.lower() in (".yaml", ".yml") and len(re.findall(r"(?m)^- ", text)) > 1:
            raise _several(path)
    elif _looks_like_path(path.strip()):
        raise _no_file(path.strip())
    else:
        # Under a non-UTF-8 locale, a command's arguments arrive as escaped bytes.
        text = persona.encode(errors="surrogateescape").decode(errors="replace").strip()
    if _is_table(text):
        raise _several(path)
    return text or None


def _looks_like_path(text: str) -> bool:
    if not text or len(text.encode(errors="replace")) > 255 or re.search("[\0\n。，！？]", text):
        return False
    if re.search(r"\s.*[.!?]$", text):
        return False
    folder = Path(text).parent
    return bool(
        _FILE_NAME.fullmatch(text)
        or _PATH.fullmatch(text)
        or (folder.name and folder.is_dir())
        or any(Path(text + suffix).exists() for suffix in ("", ".txt", ".md"))
    )


def _is_table(text: str) -> bool:
    lines = [line for line in text.splitlines() if line.strip()]
    for separator in ",;\t" if len(lines) > 2 else "":
        header = next(csv.reader([lines[0][:1000]], delimiter=separator))
        names_columns = len(header) > 1 and all(len(cell.split()) <= 2 for cell in header)
        if names_columns and any(_PERSONA_COLUMN.fullmatch(cell.strip()) for cell in header):
            return True
    return bool(_SEVERAL_ENTRIES.match(text))


def _no_file(text: str) -> InputError:
    path = Path(text)
    if path.is_dir():
        return InputError(f"{text} is a folder. Name the file that holds one persona.")
    hint = did_you_mean(text, map(str, path.parent.glob("*")))
    return InputError(
        f"{text} looks like a path, and there is no such file.{hint} "
        "If it is the persona's own text, put it in a file and name that."
    )


def _several(source: str) -> InputError:
    return InputError(
        f"{shown(source)} is a table or a list, and a run takes one persona. Give one text or a "
        ".txt file. To try several, list them under `personas` in a file for `valuebench sweep`."
    )
