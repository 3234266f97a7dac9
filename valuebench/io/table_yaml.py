"""Reading and writing YAML so that a text stays the text that was typed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.constructor import ConstructorError, SafeConstructor
from yaml.cyaml import CParser  # type: ignore[attr-defined]
from yaml.resolver import BaseResolver

from valuebench.errors import InputError
from valuebench.io.table_columns import Columns, shown
from valuebench.io.table_records import Records, entries_of, read_document

_TAG = "tag:yaml.org,2002:"
# "be #1" or "my # of friends?" is text that YAML would cut short, where "# a note" is a comment.
_TEXT_AFTER_HASH = re.compile(r"[ \t]+#(?:[^\s#]|.*\?[ \t]*$)", re.MULTILINE)


class _Loader(Composer, CParser, SafeConstructor, BaseResolver):
    """The C parser under Python's composer, which can take a list one entry at a time."""

    def __init__(self, text: str) -> None:
        CParser.__init__(self, text)
        for base in (Composer, SafeConstructor, BaseResolver):
            base.__init__(self)
        self._text = text
        self.lines: dict[int, int] = {}
        """The line of each mapping, by its id."""

    def parts(self) -> Iterator[object]:
        """Each document. One that is a list comes in lists of one, so a limit can stop it early."""
        while event := self.get_event():
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            self.anchors = {}
            if not self.check_event(yaml.SequenceStartEvent):
                yield self._next_value()
                continue
            self.get_event()
            while not self.check_event(yaml.SequenceEndEvent):
                yield [self._next_value()]

    def _next_value(self) -> object:
        opening: Any = self.peek_event()
        node = self.compose_node(None, 0)
        try:
            return self.construct_document(node)
        except (ValueError, KeyError, AttributeError) as error:  # As in `!!int many`.
            raise ConstructorError(
                problem="a value does not fit its !! tag", problem_mark=opening.start_mark
            ) from error

    def construct_entry(self, node: yaml.MappingNode) -> dict[Any, Any]:
        seen: set[str] = set()
        for key, value in node.value:
            if problem := self._problem(key, value, node, seen):
                raise ConstructorError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        entry = {str(key): value for key, value in self.construct_mapping(node, deep=True).items()}
        self.lines[id(entry)] = node.start_mark.line + 1
        return entry

    def _problem(self, key: Any, value: Any, parent: Any, seen: set[str]) -> str | None:
        if not isinstance(key, yaml.ScalarNode):
            return "a key must be one word or text"
        if key.value in seen:
            return f"the key {shown(key.value)} occurs twice in one entry (is a dash missing?)"
        if not isinstance(value, yaml.ScalarNode) or value.style:
            return None
        if parent.flow_style and not value.value and value.end_mark.index == key.end_mark.index:
            return f"{shown(key.value)} has no value, or a comma cut it from the text before it"
        is_text = value.tag == f"{_TAG}str"
        if is_text and _TEXT_AFTER_HASH.match(self._text, value.end_mark.index):
            return f"a # would cut {key.value} short after {shown(value.value)}"
        return None


_Loader.add_constructor(f"{_TAG}map", _Loader.construct_entry)  # type: ignore[type-var]
# Only what prints back as it was typed gets a type: No, 010, 1.10 and 12:30 stay texts.
for _kind, _pattern in {
    "null": r"~|null|",
    "bool": r"true|false",
    "int": r"0|-?[1-9][0-9]{0,14}",
    "merge": r"<<",
}.items():
    _Loader.add_implicit_resolver(_TAG + _kind, re.compile(rf"(?:{_pattern})\Z"), None)


def yaml_records(path: Path, columns: Columns) -> Records:
    loader = _Loader(read_document(path))
    try:
        for part in loader.parts():
            for written, entry in entries_of(part, columns, path.name):
                line = loader.lines.get(id(written)) if isinstance(written, dict) else None
                yield f"{path.name}, line {line}" if line else path.name, entry
    except yaml.MarkedYAMLError as error:
        line_text = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(
            f"{path.name}{line_text}: {error.problem}. In YAML, indent with spaces, and put "
            "quotes around a text that holds a colon, a comma, a # or a quotation mark."
        ) from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path.name} is not valid YAML: {str(error).splitlines()[0]}.") from error
    finally:
        loader.dispose()


def yaml_text(records: Sequence[Mapping[str, Any]]) -> str:
    return yaml.dump(
        records, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=-1
    )
