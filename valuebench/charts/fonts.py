"""A figure's texts get fonts that have their characters. Import this slow module lazily."""

import logging
from collections.abc import Iterable
from functools import cache

from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, findSystemFonts, fontManager, get_font
from matplotlib.text import Text

log = logging.getLogger(__name__)

OWN_FONT = "DejaVu Sans"
"""It comes with matplotlib, and has Greek, Cyrillic, Hebrew and Arabic."""


@cache
def _font_files() -> list[str]:
    """Matplotlib's own list of fonts is stored, and so lacks those that were installed since."""

    def plainest_first(path: str) -> tuple[bool, bool, bool, str]:
        name = path.casefold()
        is_styled = any(style in name for style in ("bold", "italic", "oblique", "mono"))
        return is_styled, "sans" not in name, "regular" not in name, name

    return [findfont(OWN_FONT), *sorted(findSystemFonts(), key=plainest_first)]


def _fonts_for(characters: Iterable[str]) -> tuple[list[str], set[str]]:
    """Names the fonts that these characters need, and the characters that no font has."""
    left, families = {c for c in characters if c.isprintable()}, []
    for path in _font_files():
        if not left:
            break
        try:
            font = get_font(path)
            if had := {character for character in left if font.get_char_index(ord(character))}:
                if font.family_name not in {known.name for known in fontManager.ttflist}:
                    fontManager.addfont(path)
                families.append(font.family_name)
                left -= had
        except (OSError, RuntimeError):  # A font of bitmaps, as for emoji, cannot be scaled.
            continue
    return families, left


@cache
def _warn_once(lacking: str) -> None:
    log.warning(
        "No installed font has the characters %s, so figures show their code points. Install one "
        "that has them, such as Noto Sans CJK for Chinese, and write the report again.",
        lacking,
    )


def give_fonts(figure: Figure) -> bool:
    """Writes a character that no font has as its code point. Says whether OWN_FONT was enough."""
    axes = [axis for plot in figure.axes for axis in (plot.xaxis, plot.yaxis)]
    ticks = {axis: [label.get_text() for label in axis.get_ticklabels()] for axis in axes}
    families, lacking = _fonts_for("".join(text.get_text() for text in figure.findobj(Text)))
    if lacking:
        _warn_once("".join(sorted(lacking))[:20])
        code_points = {ord(character): f"[U+{ord(character):04X}]" for character in lacking}
        for axis, labels in ticks.items():
            if not lacking.isdisjoint("".join(labels)):
                axis.set_ticks(axis.get_ticklocs(), [x.translate(code_points) for x in labels])
        for text in figure.findobj(Text):
            text.set_text(text.get_text().translate(code_points))
        notice = "[U+…] stands for a character that no installed font has."
        figure.text(0.5, 1.02, notice, ha="center", size=6, style="italic")
    if others := [family for family in families if family != OWN_FONT]:
        for text in figure.findobj(Text):
            text.set_fontfamily([OWN_FONT, *others])
    return not others
