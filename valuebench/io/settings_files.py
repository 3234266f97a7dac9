"""Reading settings: config files, sweep files and `--set`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from valuebench.errors import InputError


def read_yaml_mapping(path: Path) -> dict[str, Any]:
    """A user's YAML or JSON file."""
    try:
        content = yaml.safe_load(path.expanduser().read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error
    if not isinstance(content, dict):
        raise InputError(f"{path} should hold `name: value` pairs.")
    return content


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """`task.key=value` texts as a mapping from `task.key` to the value, read as YAML."""
    parsed = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals or "." not in key:
            raise InputError(f"--set {assignment}: write task.key=value, as in donor.runs=2.")
        try:
            parsed[key.strip()] = yaml.safe_load(text)
        except yaml.YAMLError:
            parsed[key.strip()] = text
    return parsed
