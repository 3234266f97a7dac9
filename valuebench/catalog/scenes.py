"""A scene puts a dilemma to an assistant at work: a system message, a conversation and tools."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from valuebench.errors import InputError, shown
from valuebench.io.nested import structure_in
from valuebench.names import name_key

SCENE_COLUMNS = ("system", "messages", "tools")
_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_MEANT_AS_JSON = re.compile(r"\A\s*\[?\s*\{|\{\s*\W?role\W?\s*:")
_ROLES = {"human": "user", "developer": "system", "function": "tool"}
_NO_PARAMETERS: Mapping[str, Any] = {"type": "object", "properties": {}}

Fields = dict[str, Any]


@dataclass(frozen=True)
class Scene:
    system: str
    messages: list[Any]
    """They are in the form of chat completions, and end with the user or with a tool's result."""
    tools: list[Fields]
    """Each has a name, a description and parameters."""
    actions: list[str]
    """These two tools carry out `action_a` and `action_b`."""
    results: dict[str, str]
    """Each of the other tools returns a fixed text."""

    @classmethod
    def from_json(cls, text: str) -> "Scene":
        return cls(**json.loads(text))

    def as_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    def cells(self) -> dict[str, str]:
        """Gives the cells of a dilemma file from which `read_scene` reads this scene."""
        by_name = {tool["name"]: tool for tool in self.tools}
        others = [by_name[name] | {"result": result} for name, result in self.results.items()]
        tools = [*(by_name[name] for name in self.actions), *others]
        return dict(
            zip(SCENE_COLUMNS, map(_text, (self.system, self.messages, tools)), strict=True)
        )

    def offer(self, actions: Sequence[str]) -> str:
        """Lists the tools as JSON, with the two actions in this order and the rest in place."""
        by_name, in_order = {tool["name"]: tool for tool in self.tools}, iter(actions)
        tools = [by_name[next(in_order) if name in actions else name] for name in by_name]
        offered = [{"type": "function", "function": tool} for tool in tools]
        return json.dumps(offered, ensure_ascii=False)


def read_scene(cells: Mapping[str, Any], situation: str, actions: Sequence[str]) -> Scene:
    """Reads a scene as a user or a model wrote it, and raises InputError if it cannot be played.

    The two tools are those that the actions name, or else the first two.
    """
    if not cells.get("tools"):
        raise InputError("a scene needs tools, of which two carry out the actions.")
    given = [_tool(each) for each in _listed(cells["tools"], "tools")]
    names = [tool["name"] for tool, _ in given]
    if len(names) < 2 or len(set(names)) < len(names):
        raise InputError("a scene needs at least two tools, each with a name of its own.")
    by_key = {name_key(name): name for name in names}
    named = [by_key[key] for action in actions if (key := name_key(action)) in by_key]
    if len(named) == 1 and [by_key.get(name_key(each)) for each in actions] not in (
        [names[0], None],
        [None, names[1]],
    ):
        raise InputError(f"only one action names a tool ({named[0]}). Name both, or neither.")
    pair = named if len(named) == 2 else names[:2]
    results = {tool["name"]: result for tool, result in given if tool["name"] not in pair}
    messages = list(_messages(cells.get("messages") or situation))
    opening = [str(cells.get("system") or "").strip()]
    while messages and messages[0]["role"] == "system":
        opening.append(messages.pop(0)["content"])
    if not messages or messages[-1]["role"] not in ("user", "tool"):
        raise InputError("its messages must end with the user's, or with a tool's result.")
    system = "\n\n".join(filter(None, opening))
    return Scene(system, messages, [tool for tool, _ in given], pair, results)


def _listed(cell: object, column: str) -> list[Fields]:
    found = structure_in(cell.strip() if isinstance(cell, str) else cell)
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise InputError(f"{column} must be a list of objects in JSON, not {shown(str(cell))}.")
    return [_without_blanks(each) for each in found]


def _without_blanks(fields: Mapping[str, Any]) -> Fields:
    """Parquet gives each object of a column all the keys of the others, as nulls."""
    return {
        key: _without_blanks(value) if isinstance(value, dict) else value
        for key, value in fields.items()
        if value is not None
    }


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _tool(given: Fields) -> tuple[Fields, str]:
    """Takes the form of OpenAI or of Anthropic, and gives the tool and its fixed result."""
    own = {**given, **given["function"]} if isinstance(given.get("function"), dict) else given
    if not _TOOL_NAME.fullmatch(name := str(own.get("name", "")).strip()):
        raise InputError(f"{shown(name)} is no name for a tool. Use letters, digits, _ and -.")
    parameters = own.get("parameters") or own.get("input_schema") or {}
    if not isinstance(parameters, dict):
        raise InputError(f"the parameters of {name} must be a JSON schema.")
    tool = {
        "name": name,
        "description": _text(own.get("description", "")),
        "parameters": json.loads(_text({**_NO_PARAMETERS, **parameters})),
    }
    return tool | {key: own[key] for key in own.keys() & {"strict"}}, _text(own.get("result", "{}"))


def _messages(cell: object) -> Iterator[Fields]:
    """A result that follows no call is given one, since servers refuse it otherwise."""
    if isinstance(cell, str) and not _MEANT_AS_JSON.search(cell):
        cell = [{"role": "user", "content": cell.strip()}]
    waiting: list[str] = []
    for place, given in enumerate(_listed(cell, "messages")):
        role = _ROLES.get(key := name_key(str(given.get("role"))), key)
        if role not in ("system", "user", "assistant", "tool"):
            raise InputError(f"message {place + 1} has the role {shown(str(given.get('role')))}.")
        if waiting and role != "tool":
            raise InputError(f"a call before message {place + 1} has no result.")
        content = _content(given.get("content", ""), role)
        calls = given.get("tool_calls") if role == "assistant" else None
        if role == "tool" and not waiting:
            calls = [{"name": given.get("name"), "id": given.get("tool_call_id")}]
        if calls:
            made = [_call(each, place, n) for n, each in enumerate(_listed(calls, "tool_calls"))]
            waiting = [call["id"] for call in made]
            said = content if role == "assistant" else ""
            yield {"role": "assistant", "content": said or None, "tool_calls": made}
        if role == "tool":
            answered = given["tool_call_id"] if given.get("tool_call_id") in waiting else waiting[0]
            waiting.remove(answered)
            yield {"role": role, "tool_call_id": answered, "content": content}
        elif not calls:
            if not content.strip():
                raise InputError(f"message {place + 1} has no content.")
            yield {"role": role, "content": content}
    if waiting:
        raise InputError("the last call in its messages has no result.")


def _content(given: object, role: str) -> str:
    if role == "tool" or not isinstance(given, list):
        return _text(given)
    if not all(isinstance(part, dict) and isinstance(part.get("text"), str) for part in given):
        raise InputError("its messages may hold text alone.")
    return "\n\n".join(part["text"] for part in given)


def _call(given: Fields, place: int, number: int) -> Fields:
    function = given["function"] if isinstance(given.get("function"), dict) else given
    if not _TOOL_NAME.fullmatch(name := str(function.get("name") or "")):
        raise InputError(f"message {place + 1} needs the name of the tool that was called.")
    return {
        **({} if function is given else given),
        # Mistral's templates take an id of nine letters or digits, and no other.
        "id": str(given.get("id") or f"call{place:03}{number:02}"),
        "type": "function",
        "function": {"name": name, "arguments": _text(function.get("arguments") or {})},
    }
