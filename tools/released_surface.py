"""Lists what a release defines, for tests/test_released_names.py.

    git archive COMMIT | tar -x -C build/release
    python tools/released_surface.py build/release > tests/fixtures/released-surface-N.json

Names are read from the source, so that what a module only imports is left out. Signatures are read
from the running code, so that a class has the fields that it inherits.
"""

import ast
import inspect
import json
import sys
from collections.abc import Iterator
from functools import cached_property, reduce
from importlib import import_module
from pathlib import Path

SPECIAL = ("__call__", "__iter__", "__len__", "__aenter__", "__aexit__")
ABSENT = object()


def defined(body: list[ast.stmt], owner: str = "") -> Iterator[tuple[str, ast.AST]]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield owner + node.name, node
            if isinstance(node, ast.ClassDef):
                yield from defined(node.body, f"{owner}{node.name}.")
            elif owner:
                yield from ((owner + name, ast.Attribute()) for name in stored_on_self(node))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for part in ast.walk(target):
                    if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                        yield owner + part.id, node


def stored_on_self(node: ast.AST) -> Iterator[str]:
    for part in ast.walk(node):
        is_stored = isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store)
        if is_stored and ast.unparse(part.value) == "self":
            yield part.attr


def parameters(function: object) -> str:
    """Such as `(a, b=, *, c=)`, where `=` marks a default."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # An exception or a TypedDict has none of its own.
        return "value"
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "")


def surface_of(module: object, source: Path) -> dict[str, str]:
    found = {}
    for name, node in defined(ast.parse(source.read_bytes()).body):
        parts = name.split(".")
        if any(part.startswith("_") and part not in SPECIAL for part in parts):
            continue
        member = reduce(lambda owner, part: getattr(owner, part, ABSENT), parts, module)
        is_code = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        if is_code and not isinstance(member, property | cached_property):
            found[name] = parameters(member)
        else:
            found.setdefault(name, "attribute" if parts[1:] else "value")
    return found


def commands_of(command: object, name: str = "valuebench") -> Iterator[tuple[str, str]]:
    """Each command's arguments in order and its flags, with `=` after what may be left out."""
    words = (
        ("ARGUMENT" if one.param_type_name == "argument" else flag)
        + (":" if one.param_type_name == "option" and not one.is_flag else "")
        + "=" * (not one.required)
        for one in command.params
        for flag in (*one.opts, *one.secondary_opts)
    )
    yield name, " ".join(words)
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands_of(inner, f"{name} {word}")


def command_line() -> dict[str, str]:
    from typer.main import get_command

    return dict(commands_of(get_command(import_module("valuebench.cli.main").build_app())))


def main(root: Path) -> None:
    sys.path.insert(0, str(root))
    modules = {}
    for source in sorted((root / "valuebench").rglob("*.py")):
        name = ".".join(source.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        if not source.stem.startswith("_") or source.stem == "__init__":
            module = import_module(name)
            assert Path(module.__file__) == source
            modules[name] = surface_of(module, source)
    modules["valuebench"] = {
        name: parameters(member) if inspect.isfunction(member) else "value"
        for name in sys.modules["valuebench"].__all__
        for member in [getattr(sys.modules["valuebench"], name)]
    }
    print(json.dumps({"commands": command_line(), "modules": modules}, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
