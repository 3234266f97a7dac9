"""What of a run's settings may be published."""

import re
from collections.abc import Mapping
from typing import Any

from valuebench.io.hashing import digest

_ADDRESS = re.compile(r"\w+://[^/]*")
# From where a path plainly starts, at the start or after a prefix, to its last separator.
_FOLDERS = re.compile(r"(?:^|(?<=:))(?=[A-Za-z]:[\\/]|[~./]|\\\\).*[\\/]")
_WORD = re.compile(r"(scripted:)?[A-Za-z_-]{0,32}\d{0,2}")


def public_name(name: str, *, is_path: bool = False) -> str:
    """A model's name without its folders. Servers, too, often name a model by its path."""
    name = _ADDRESS.sub("", name).rstrip("/\\")
    if is_path:
        prefix, path = ("hf:", name[3:]) if name.startswith("hf:") else ("", name)
        return prefix + re.split(r"[\\/]", path)[-1]
    return _FOLDERS.sub("", name)


def public_model(described: Mapping[str, Any]) -> dict[str, Any]:
    """Only what is named here gets through, so `base_url` and any later field stay behind."""
    revisions = ("revision", "fingerprint", "source_sha256", "version")
    return {
        "spec": public_name(described["spec"], is_path="fingerprint" in described),
        "backend": described.get("backend"),
        "revision": next(filter(None, map(described.get, revisions)), None),
        "served_by": sorted({public_name(name) for name in described.get("served_by", ())}),
    }


def public_setting(value: Any) -> Any:
    """Numbers and single words stay. Other text may be a prompt or a path, and becomes a hash."""
    if isinstance(value, str):
        return value if _WORD.fullmatch(value) else f"sha256:{digest(value)[:12]}"
    if isinstance(value, list):
        return [public_setting(part) for part in value]
    if isinstance(value, dict):
        return {public_setting(key): public_setting(part) for key, part in value.items()}
    return value
