"""The one rule for a command's output: it never replaces a user's file unless forced to.

A file is ours as long as it is exactly as we wrote it. A page holds its own hash, and the hashes
of other files are listed in a hidden file in their folder.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from valuebench.errors import InputError
from valuebench.io.hashing import digest
from valuebench.io.writing import replacing

LEDGER = ".valuebench-written"
_LEDGER_HEADING = "# Hashes of what valuebench wrote here, so that it replaces no file of yours.\n"
_MOST_NAMED = 5
_UNSEALED = b'<meta name="generator" content="valuebench">'
_SEALED = b'<meta name="generator" content="valuebench %s">'
_SEAL = re.compile(_SEALED % b"([0-9a-f]{64})")
# These are made from the entries alone, and reach a folder through git, with no hashes beside them.
_DERIVED = {
    "leaderboard.json": re.compile(rb'\{\s+"format": 1,\s+"entries": \[\s+\{\s+"format": 1,'),
    "leaderboard.schema.json": re.compile(rb'\{\s+"\$schema".*"persona_sha256"', re.DOTALL),
}


def _is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _sealed(page: bytes) -> bytes:
    return page.replace(_UNSEALED, _SEALED % hashlib.sha256(page).hexdigest().encode(), 1)


def _name_key(path: Path) -> str:
    """A folder may be published, and its list must not tell of files that were taken out."""
    return digest(path.name)[:16]


def _listed_hashes(path: Path) -> list[str]:
    ledger = path.with_name(LEDGER)
    listed = ledger.read_text(encoding="utf-8", errors="replace") if ledger.is_file() else ""
    return re.findall(rf"^{_name_key(path)} (\w+)$", listed, re.MULTILINE)


def _is_ours(path: Path) -> bool:
    if _is_page(path):
        page = path.read_bytes()
        if _SEAL.search(page):
            return _sealed(_SEAL.sub(_UNSEALED, page, 1)) == page
        return _UNSEALED in page  # The first release's pages hold no hash.
    if hashes := _listed_hashes(path):
        return _sha256(path) in hashes
    return path.name in _DERIVED and bool(_DERIVED[path.name].match(path.read_bytes()))


def check_outputs(paths: Iterable[Path], force: bool, inputs: Iterable[Path] = ()) -> None:
    """Call this before any work. Not even `force` replaces a folder, or one of the `inputs`."""
    kept, inputs = [], [path for path in inputs if path.exists()]
    for path in paths:
        if blocking := next((above for above in path.parents if above.is_file()), None):
            raise InputError(f"{blocking} is a file, so it cannot hold {path.name}. Name a folder.")
        if not path.exists():
            continue
        if not path.is_file():
            raise InputError(f"{path} is a folder, or no plain file. Name a file.")
        if any(map(path.samefile, inputs)):
            raise InputError(f"{path} is the input file. Name a new file, so that it is kept.")
        if not force and not _is_ours(path):
            kept.append(str(path))
    if kept:
        more = f" and {len(kept) - _MOST_NAMED:,} more" * (len(kept) > _MOST_NAMED)
        raise InputError(
            f"{', '.join(kept[:_MOST_NAMED])}{more} would be lost, and may hold your work: "
            "valuebench replaces only what it wrote itself and nobody has changed since. "
            "Write somewhere else, move what you want to keep, or pass --force."
        )


def _list_hash(path: Path, sha256: str) -> None:
    """Only ever appending keeps the list right after a crash, and with two commands at once."""
    if not _is_page(path) and sha256 not in _listed_hashes(path):
        with path.with_name(LEDGER).open("a", encoding="utf-8") as ledger:
            ledger.write(_LEDGER_HEADING * (not ledger.tell()) + f"{_name_key(path)} {sha256}\n")


@contextmanager
def output(path: Path, force: bool) -> Iterator[Path]:
    """Yields a draft to fill, which then takes the place of `path` if the rule allows that."""
    check_outputs([path], force=True)
    with replacing(path) as draft:
        yield draft
        sha256 = _sha256(draft)
        # The user may have edited the file while the work went on.
        check_outputs([path], force or (path.is_file() and _sha256(path) == sha256))
        _list_hash(path, sha256)


def write_outputs(
    files: Mapping[Path, str | bytes], force: bool, stale: Iterable[Path] = ()
) -> None:
    """Write all of the files and delete the `stale` ones, or refuse and touch nothing."""
    contents = {}
    for path, given in files.items():
        content = given.encode() if isinstance(given, str) else given
        contents[path] = _sealed(content) if _is_page(path) else content
    stale = [path for path in stale if path not in files]
    changed = [p for p, new in contents.items() if not (p.is_file() and p.read_bytes() == new)]
    check_outputs([*changed, *stale], force)
    for path, content in contents.items():
        with output(path, force=True) as draft:
            draft.write_bytes(content)
    for path in stale:
        path.unlink()
