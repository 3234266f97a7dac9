"""Results to standard output; progress and notices to standard error."""

import json
import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic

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
    """For a study, whose every cell would repeat them."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        before = len(said)
        said.add(record.getMessage())
        return len(said) > before

    for handler in logging.getLogger("valuebench").handlers:
        handler.addFilter(is_new)


def say_json(data: object) -> None:
    say(json.dumps(data, indent=2, allow_nan=False))


def say_tables(tables: Iterable[Table]) -> None:
    import rich.table
    from rich import box
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    for table in tables:
        grid = rich.table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for position, column in enumerate(table.columns):
            is_text = position < table.text_columns
            # Folded, because a number cut short with an ellipsis is a wrong number.
            grid.add_column(
                Text(harmless(column)), justify="left" if is_text else "right", overflow="fold"
            )
        for row in table.rows:
            grid.add_row(*(Text(harmless(cell)) for cell in row))
        say()
        console.print(Text(harmless(table.title), style="bold"), soft_wrap=True)
        if table.rows:
            console.print(grid)
        for note in table.notes:
            say(note)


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
