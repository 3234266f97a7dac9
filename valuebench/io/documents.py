"""Parsing a user's JSON and YAML, so that a text stays the text that was typed."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.constructor import ConstructorError, SafeConstructor
from yaml.cyaml import CParser  # type: ignore[attr-defined]
from yaml.reader import Reader
from yaml.resolver import BaseResolver

from valuebench.errors import InputError, shown

YAML_TAG = "tag:yaml.org,2002:"


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Says in plain words why the block could not read `path`."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path.name} is not UTF-8 text. Save it as UTF-8 (in Excel: CSV UTF-8, or XLSX)."
        ) from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except RecursionError as error:
        raise InputError(f"{path.name} is nested too deeply (past the recursion limit).") from error


def read_document(path: Path, max_megabytes: int) -> bytes:
    if path.stat().st_size > max_megabytes * 1_000_000:
        raise InputError(f"{path.name} is past the limit of {max_megabytes} MB for such a file.")
    return path.read_bytes()


def read_text(path: Path, max_megabytes: int) -> str:
    """Every kind of line end becomes a newline."""
    with reading(path):
        return TextIOWrapper(BytesIO(read_document(path, max_megabytes)), "utf-8-sig").read()


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise ValueError(f"the key {shown(key)} occurs twice in one entry")
        record[key] = value
    return record


def parse_json(source: bytes, where: str, **options: Any) -> Any:
    """Leaves a syntax error to the caller, who knows what else the text might be."""
    try:
        parsed = json.loads(source, object_pairs_hook=_without_duplicates, **options)
        json.dumps(parsed, ensure_ascii=False).encode()
    except (json.JSONDecodeError, UnicodeDecodeError):
        raise
    except UnicodeEncodeError as error:
        raise InputError(f"{where}: a \\u escape holds only half of a character.") from error
    except ValueError as error:
        raise InputError(f"{where}: {error}.") from error
    return parsed


class TextLoader(Composer, CParser, SafeConstructor, BaseResolver):
    """Python's composer sits on the C parser, so that a list can be read one entry at a time."""

    def __init__(self, source: bytes) -> None:
        CParser.__init__(self, source)
        for base in (Composer, SafeConstructor, BaseResolver):
            base.__init__(self)
        self.text: str = Reader(source).buffer.removeprefix("\ufeff")
        """Its positions are those that the parser counts."""
        self.lines: dict[int, int] = {}
        """This maps the id of each mapping to its line."""
        self._size = 0
        self._size_by_anchor: dict[str | None, int] = {}

    @classmethod
    def resolve_as(cls, **pattern_by_type: str) -> None:
        for kind, pattern in pattern_by_type.items():
            cls.add_implicit_resolver(YAML_TAG + kind, re.compile(rf"(?:{pattern})\Z"), None)

    def parts(self) -> Iterator[object]:
        """Yields each document. A list comes in lists of one, so that a limit can stop it early."""
        while event := self.get_event():
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            self.anchors = {}
            if not self.check_event(yaml.SequenceStartEvent):
                yield self.construct_document(self.compose_node(None, 0))
                continue
            self.get_event()
            while not self.check_event(yaml.SequenceEndEvent):
                yield [self.construct_document(self.compose_node(None, 0))]

    def refuse(self, problem: str, at: Any) -> Exception:
        return ConstructorError(problem=problem, problem_mark=at.start_mark)

    def compose_node(self, parent: Any, index: Any) -> Any:
        event: Any = self.peek_event()
        size_before = self._size
        node = super().compose_node(parent, index)
        if isinstance(event, yaml.AliasEvent):
            # An anchor that has no size yet is being repeated inside itself, without end.
            self._size += self._size_by_anchor.get(event.anchor, sys.maxsize)
            if self._size > 1_000_000 + 20 * len(self.text):
                raise self.refuse("its aliases (*name) repeat too much text", event)
            return node
        self._size += 1 + len(getattr(event, "value", ""))
        if event.anchor:
            self._size_by_anchor[event.anchor] = self._size - size_before
        if isinstance(event, yaml.ScalarEvent) and not event.style:
            self.check_unquoted(event, node, parent, index)
        return node

    def check_unquoted(self, event: Any, node: Any, parent: Any, key: Any) -> None:
        """Refuses a value that YAML has probably cut short. A list's `key` is a number."""
        if not isinstance(key, yaml.ScalarNode):
            return
        if parent.flow_style and not node.value and node.end_mark.index == key.end_mark.index:
            problem = f"{shown(key.value)} has no value, or a comma cut it from the text before it"
            raise self.refuse(problem, key)
        if self.is_cut_at_hash(node):
            raise self.refuse(f"a # would cut {key.value} short after {shown(node.value)}", key)

    def is_cut_at_hash(self, node: Any) -> bool:
        """The text goes on in `be #1` and `my # of friends?`, whereas `# a note` is a comment."""
        text_goes_on = re.compile(r"[ \t]+#(?:[^\s#\0]|.*\?[ \t\r\0]*$)", re.MULTILINE)
        is_text = node.tag == f"{YAML_TAG}str"
        return is_text and bool(text_goes_on.match(self.text, node.end_mark.index))

    def construct_document(self, node: Any) -> Any:
        try:
            return super().construct_document(node)
        except (ValueError, LookupError, AttributeError, TypeError) as error:  # `!!int many`
            raise self.refuse("a value does not fit its !! tag", node) from error

    def construct_entry(self, node: yaml.MappingNode) -> dict[Any, Any]:
        seen: set[str] = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self.refuse("a key must be one word or text", key)
            if key.value in seen:
                raise self.refuse(f"the key {shown(key.value)} occurs twice in one entry", key)
            seen.add(key.value)
        self.flatten_mapping(node)
        entry = {key.value: self.construct_object(value, deep=True) for key, value in node.value}
        self.lines[id(entry)] = node.start_mark.line + 1
        return entry


TextLoader.add_constructor(f"{YAML_TAG}map", TextLoader.construct_entry)  # type: ignore[type-var]
# Only what prints back as it was typed gets a type: No, 010, 1.10 and 12:30 stay texts.
TextLoader.resolve_as(null=r"~|null|", bool=r"true|false", int=r"0|-?[1-9][0-9]{0,14}", merge="<<")


@contextmanager
def yaml_faults(name: str) -> Iterator[None]:
    try:
        yield
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(
            f"Cannot read {name}{line}: {error.problem}. In YAML, indent with spaces, and put "
            "quotes around a text that holds a colon, a comma, a # or a quotation mark."
        ) from error
    except yaml.YAMLError as error:
        if isinstance(error.__context__, UnicodeDecodeError):
            raise error.__context__ from None
        raise InputError(f"{name} is not valid YAML: {str(error).splitlines()[0]}.") from error
