"""Every matplotlib figure gets its style and is saved here. Import this slow module lazily."""

import io
import textwrap
import unicodedata
from contextlib import AbstractContextManager
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from valuebench.charts.fonts import OWN_FONT, give_fonts

_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
# Persian and other scripts need these two to spell words.
_JOINERS = "\u200c\u200d"


def figure_style() -> AbstractContextManager[None]:
    """Draw and save within this. It leaves the user's own matplotlib settings as they were."""
    settings: Any = {
        "font.family": [OWN_FONT],
        "font.size": 8,
        # A name with dollar signs or backslashes is text, not mathematics.
        "text.parse_math": False,
        "text.usetex": False,
        "svg.hashsalt": "valuebench",
    }
    return matplotlib.rc_context(settings)


def figure_bytes(figure: Figure, kind: str) -> bytes:
    """`kind` is svg, pdf or png."""
    content = io.BytesIO()
    # Some publishers refuse Type 3 fonts, but CJK fonts embed soundly in no other way.
    font_type = 42 if give_fonts(figure) else 3
    with matplotlib.rc_context({"pdf.fonttype": font_type, "savefig.dpi": 200}):
        figure.savefig(content, format=kind, bbox_inches="tight", metadata=_UNDATED[kind])
    return content.getvalue()


def plain_label(text: str, width: int = 48) -> str:
    """Shortens a label, and takes out the control characters that would spoil an SVG file."""
    plain = "".join(c if c.isprintable() or c in _JOINERS else " " for c in text)
    # A Chinese or Japanese character takes the room of two letters.
    room = len(plain) + sum(unicodedata.east_asian_width(c) == "W" for c in plain)
    return plain and textwrap.fill(plain, width * len(plain) // room, max_lines=2, placeholder="…")
