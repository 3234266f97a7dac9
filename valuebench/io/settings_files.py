"""Reading settings: config files, sweep files and `--set`."""

import re
from collections.abc import Iterable
from json import JSONDecodeError
from pathlib import Path
from typing import Any

import yaml

from valuebench.errors import InputError, shown
from valuebench.io.documents import (
    YAML_TAG,
    TextLoader,
    parse_json,
    read_document,
    reading,
    yaml_faults,
)

MAX_MEGABYTES = 1
MAX_DEPTH = 32
# Words with a space between them, a capitalised word, or a script without spaces: not a name.
_PROSE = re.compile(r"[^,\s]\s|^[A-Z][a-z]*\W?$|[^\x00-\x7f]")
# After a comma, these go on with a sentence. "Never, a little, a lot" is a list of labels.
_GOES_ON = re.compile(
    r"(?:and|but|or|so|yet|wh\w+|with|then|if|because|since|as|though|you|they|[a-z]+ing) "
    r"|[a-z]+ .*[.!?]$|[a-z]+(?: \S+){4}"
)
_HASH_AFTER_TEXT = re.compile(r"([ \t]+)#+([^\s\0]?)|[ \t\r]*\n[ \t]+#\d")
_DECIMAL = r"[-+]?(?:(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)"
# What --set reads as YAML: a list, a mapping, a quoted text, or one word, perhaps with a count.
_YAML_VALUE = re.compile(
    r"""\[.*\]|\{.*\}|"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|~?|[-+]?\.?\w[\w.+-]*|[a-z]\S*: \d+""",
    re.DOTALL,
)
_TEXT_AFTER_BRACKETS = re.compile(r"""^[\[{][^"'\[{]*[\]}].|[\]}]\s+#""")


class _Decimal(float):
    """This number prints as it was typed, so that a model named 1.10 keeps its name."""

    typed: str

    def __str__(self) -> str:
        return self.typed


class _SettingsLoader(TextLoader):
    """Words such as `yes` stay texts, which the setting reads if it is a switch."""

    def construct_decimal(self, node: Any) -> float:
        number = _Decimal(self.construct_yaml_float(node))
        number.typed = node.value
        return number

    def check_unquoted(self, event: Any, node: Any, parent: Any, key: Any) -> None:
        super().check_unquoted(event, node, parent, key)
        text = shown(node.value)
        if self.is_cut_at_hash(node):
            raise self.refuse(f"a # would cut a text short after {text}", node)
        is_unused_anchor = event.anchor and node.value and f"*{event.anchor}" not in self.text
        if event.tag == "!" or (is_unused_anchor and node.tag == f"{YAML_TAG}str"):
            raise self.refuse(f"the & or ! that opens {text} would be dropped", node)
        if isinstance(parent, yaml.SequenceNode) and parent.flow_style and parent.value:
            before = parent.value[-1]
            is_unquoted = isinstance(before, yaml.ScalarNode) and not before.style
            if is_unquoted and before.value[:1].isupper() and _GOES_ON.match(node.value):
                raise self.refuse(f"a comma would cut {text} from the text before it", node)

    def is_cut_at_hash(self, node: Any) -> bool:
        after = _HASH_AFTER_TEXT.match(self.text, node.end_mark.index)
        if not after or (node.value and node.tag != f"{YAML_TAG}str"):
            return False
        gap, next_character = after.groups()
        is_prose = bool(_PROSE.search(node.value))
        if gap is None:  # The # opens an indented line.
            return is_prose
        if next_character:
            # `persona: #1 fan` has no value, whereas `models: #mine` has its value below.
            return is_prose or next_character.isdigit() or not node.value
        is_one_word = node.value.isascii() and " " not in node.value
        is_whole = is_one_word or node.value.endswith(tuple(".!?。！？"))
        return is_prose and gap == " " and not is_whole


_SettingsLoader.resolve_as(null="Null|NULL", bool="True|TRUE|False|FALSE", float=_DECIMAL)
_SettingsLoader.add_constructor(  # type: ignore[type-var]
    f"{YAML_TAG}float", _SettingsLoader.construct_decimal
)


def read_yaml_mapping(path: Path) -> dict[str, Any]:
    with reading(path):
        content = _parsed(read_document(path.expanduser(), MAX_MEGABYTES), str(path))
    if not isinstance(content, dict):
        raise InputError(f"{path} should hold `name: value` pairs.")
    return content


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """Reads `task.key=value` texts into a mapping from `task.key` to the value."""
    parsed = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals or "." not in key:
            raise InputError(
                f"--set {assignment}: write task.key=value, as in orientation.repeats=2."
            )
        # Under a non-UTF-8 locale, a command's arguments arrive as escaped bytes.
        text = text.encode(errors="surrogateescape").decode(errors="replace")
        is_yaml = _YAML_VALUE.fullmatch(text) and not _TEXT_AFTER_BRACKETS.search(text)
        parsed[key] = _parsed(text.encode(), f"--set {key}") if is_yaml else text
    _check_keys(parsed, "--set", (), set())
    return parsed


def _parsed(source: bytes, name: str) -> Any:
    with reading(Path(name)), yaml_faults(name):
        try:
            # JSON goes first, since YAML refuses its tabs and splits an escaped emoji in two.
            content = parse_json(source, name)
        except JSONDecodeError:
            content = _SettingsLoader(source).get_single_data()
    _check_keys(content, name, (), set())
    return content


def _check_keys(
    value: object, name: str, path: tuple[str, ...], seen: set[tuple[str, ...]]
) -> None:
    """Refuses deep nesting, and a setting given both as `a.b: 1` and as `a: {b: 2}`."""
    if len(path) > MAX_DEPTH:
        raise InputError(f"{name} is nested too deeply: the limit is {MAX_DEPTH} levels.")
    if not isinstance(value, dict):
        if path in seen:
            raise InputError(f"{name}: the key {shown('.'.join(path))} occurs twice.")
        seen.add(path)
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_keys(inner, name, (*path, *str(key).split(".")), seen)
