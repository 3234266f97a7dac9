"""Writing to the terminal beside a progress bar."""

import re
import sys
from collections.abc import Callable

# A model's answer must not be able to move the cursor or retitle the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

bar_stoppers: list[Callable[[], None]] = []
"""Each stops a progress bar. A redraw would erase the line that a person is typing."""


def stop_progress_bars() -> None:
    for stop in bar_stoppers:
        stop()


def harmless(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def notice(text: str) -> None:
    sys.stderr.write(harmless(text) + "\n")
