"""Results to standard output; progress and notices to standard error."""

import json
import logging
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic

from valuebench.cli.layout import lines, shortened
from valuebench.io.terminal import bar_stoppers, harmless
from valuebench.io.terminal import notice as notice
from valuebench.table import Table

_PIPED_WIDTH = 160
_SECONDS_BETWEEN_LOGGED_PROGRESS = 30


def say(text: str = "") -> None:
    sys.stdout.write(harmless(text) + "\n")


class NoticeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        notice(record.getMessage())


def say_each_notice_once() -> None:
    """A study calls this, because its every cell would repeat the same notices."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        before = len(said)
        said.add(record.getMessage())
        return len(said) > before

    for handler in logging.getLogger("valuebench").handlers:
        handler.addFilter(is_new)


def say_json(data: object) -> None:
    say(json.dumps(data, indent=2, allow_nan=False))


def _width() -> int | None:
    """A pipe or a file has no width, so that a sentence stays on one line."""
    return (
        shutil.get_terminal_size().columns
        if sys.stdout.isatty() or "COLUMNS" in os.environ
        else None
    )


def say_prose(text: str) -> None:
    width = _width()
    say(
        textwrap.fill(text, width, break_on_hyphens=False, break_long_words=False)
        if width
        else text
    )


def say_tables(tables: Iterable[Table], where_rest: str | None = None) -> None:
    """Given `where_rest`, a long table is cut, and that sentence says where to find all of it."""
    for whole in tables:
        table = shortened(whole, where_rest) if where_rest else whole
        say()
        say_prose(table.title)
        for line in lines(table, _width() or _PIPED_WIDTH) if table.rows else ():
            say(line)
        for note in table.notes:
            say_prose(note)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function of a name, a count done and a total. A log gets a line now and then."""
    if not sys.stderr.isatty():
        yield _logged_progress()
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn())
    bars: dict[str, TaskID] = {}
    with Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as display:

        def show(name: str, done: int, total: int) -> None:
            if name not in bars:
                bars[name] = display.add_task(name, total=total)
            display.update(bars[name], completed=done, total=total)

        bar_stoppers.append(display.stop)
        try:
            yield show
        finally:
            bar_stoppers.remove(display.stop)


def _logged_progress() -> Callable[[str, int, int], None]:
    last = monotonic()

    def show(name: str, done: int, total: int) -> None:
        nonlocal last
        if monotonic() - last > _SECONDS_BETWEEN_LOGGED_PROGRESS:
            last = monotonic()
            notice(f"{name}: {done:,} of {total:,}")

    return show
