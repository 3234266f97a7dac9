"""Where the files that ship with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the asset folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent


def asset(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)
