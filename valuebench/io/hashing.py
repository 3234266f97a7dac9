"""Stable fingerprints and seeds."""

import hashlib
import json


def digest(*parts: object) -> str:
    """Returns the SHA-256 of JSON-like values, which is the same in every process and release."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def derive_seed(*parts: object) -> int:
    """Returns a seed of 31 bits, which every server and generator accepts."""
    return int(digest(*parts)[:8], 16) >> 1
