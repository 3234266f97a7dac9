"""Every matplotlib figure gets its fonts and is saved here. Import this slow module lazily."""

import io
import logging
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

log = logging.getLogger(__name__)

_CJK_FONTS = ("Noto Sans CJK JP", "Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei")
_FIRST_CJK = "\u2e80"
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


@contextmanager
def figure_style() -> Iterator[None]:
    """Draw and save within this. It leaves the user's own matplotlib settings as they were."""
    installed = {font.name for font in fontManager.ttflist}
    settings: Any = {
        "font.family": ["DejaVu Sans", *(name for name in _CJK_FONTS if name in installed)],
        "font.size": 8,
        # A name with dollar signs or backslashes is text, not mathematics.
        "text.parse_math": False,
        "text.usetex": False,
        "svg.hashsalt": "valuebench",
    }
    with matplotlib.rc_context(settings), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph .* missing")
        yield
    if any(str(warning.message).startswith("Glyph") for warning in caught):
        log.warning("No font here has every character of these names: the figures show boxes.")


def figure_bytes(figure: Figure, kind: str) -> bytes:
    """`kind` is svg, pdf or png."""
    content = io.BytesIO()
    # Some publishers refuse Type 3 fonts, but CJK fonts embed soundly in no other way.
    has_cjk = any(max(text.get_text(), default="") >= _FIRST_CJK for text in figure.findobj(Text))
    with matplotlib.rc_context({"pdf.fonttype": 3 if has_cjk else 42, "savefig.dpi": 200}):
        figure.savefig(content, format=kind, bbox_inches="tight", metadata=_UNDATED[kind])
    return content.getvalue()


def plain_label(text: str, width: int = 48) -> str:
    """Shortens a label, and takes out the control characters that would spoil an SVG file."""
    plain = "".join(character if character.isprintable() else " " for character in text)
    return textwrap.fill(plain, width, max_lines=2, placeholder="…")
