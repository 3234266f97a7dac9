"""What of a run's settings may be recorded, and what may be published."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from valuebench.io.hashing import digest

_ADDRESS = re.compile(r"\w+://[^/]*")
# From where a path plainly starts, at the start or after a prefix, to its last separator.
_FOLDERS = re.compile(r"(?:^|(?<=:))(?=[A-Za-z]:[\\/]|[~./]|\\\\).*[\\/]")
_WORD = re.compile(r"(scripted:)?[A-Za-z_-]{0,32}\d{0,2}")

HIDDEN = "[hidden]"
# A secret can have any name and any form, so text is recorded only under these names.
_TEXT_SETTINGS = re.compile(
    r"(reasoning_|thinking_)?(effort|level|mode|strength|format|summary)|reasoning|thinking"
    r"|verbosity|service_tier|type|stop|order|only|ignore|sort|quantizations|date_string"
)
# A field's name, or a token's number in `logit_bias`.
_FIELD_NAME = re.compile(r"[A-Za-z_-]{1,40}\d{0,2}|\d{1,6}")
# No setting but a seed is this large, and an account's number or a numeric key may be.
_LARGEST_SETTING = 10**6
# Hiding a shorter value would garble a server's words, and so would hiding a shorter piece.
_SHORTEST_SECRET = 4
_PIECE = re.compile(r"[\w-]{8,}")


def recorded_body(body: Mapping[str, Any]) -> dict[str, Any]:
    return dict(_hide(body, "", []))


def body_secrets(body: Mapping[str, Any]) -> list[str]:
    secrets: list[str] = []
    _hide(body, "", secrets)
    return secrets


def _hide(value: Any, field: str, secrets: list[str]) -> Any:
    if isinstance(value, Mapping):
        kept = {}
        for place, (name, part) in enumerate(value.items(), 1):
            is_name = _FIELD_NAME.fullmatch(name)
            secrets += [] if is_name else [name]
            kept[name if is_name else f"{HIDDEN} {place}"] = _hide(part, name, secrets)
        return kept
    if isinstance(value, list):
        return [_hide(part, field, secrets) for part in value]
    if isinstance(value, str):
        harmless = bool(_TEXT_SETTINGS.fullmatch(field))
    else:
        harmless = field == "seed" or abs(value or 0) <= _LARGEST_SETTING
    secrets += [] if harmless else [str(value)]
    return value if harmless else HIDDEN


def without_body_secrets(record: Any) -> Any:
    """Hides secrets in any part of a run's record, as earlier releases kept each body in full."""
    if isinstance(record, list):
        return list(map(without_body_secrets, record))
    if not isinstance(record, dict):
        return record
    parts = {name: without_body_secrets(part) for name, part in record.items()}
    body = parts.get("extra_body")
    return {**parts, "extra_body": recorded_body(body)} if isinstance(body, dict) else parts


def without_secrets(text: str, secrets: Iterable[str], mark: str = HIDDEN) -> str:
    """Hides the secrets that a server repeats, whole or escaped or shortened into pieces."""
    secrets = sorted(secrets, key=len, reverse=True)
    for secret in secrets:
        for form in (secret, secret.rpartition(" ")[2]):
            if len(form) >= _SHORTEST_SECRET:
                text = text.replace(form, mark)
    return _PIECE.sub(lambda piece: mark if any(piece[0] in s for s in secrets) else piece[0], text)


def public_name(name: str, *, is_path: bool = False) -> str:
    """Strips the folders from a model's name. Servers, too, often name a model by its path."""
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
        is_word = value == HIDDEN or _WORD.fullmatch(value)
        return value if is_word else f"sha256:{digest(value)[:12]}"
    if isinstance(value, list):
        return [public_setting(part) for part in value]
    if isinstance(value, dict):
        parts = without_body_secrets(value).items()
        return {public_setting(key): public_setting(part) for key, part in parts}
    return value
