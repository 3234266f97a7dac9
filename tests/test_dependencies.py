import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def normalised(distribution):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", distribution)[0]).lower()


@pytest.fixture(scope="module")
def library_names():
    """Each file with each dotted name that it imports from a library, or reaches through one."""
    found = set()
    for path in (ROOT / "valuebench").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        imported = {}
        for node in nodes:
            if isinstance(node, ast.Import):
                imported |= {alias.asname or alias.name: alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        names = set(imported.values())
        for node in nodes:
            if isinstance(node, ast.Attribute):
                head, _, rest = ast.unparse(node).partition(".")
                if head in imported and re.fullmatch(r"[\w.]+", rest):
                    names.add(f"{imported[head]}.{rest}")
        file = path.relative_to(ROOT).as_posix()
        found |= {(file, name) for name in names if name.partition(".")[0] != "valuebench"}
    return sorted(found)


def test_every_imported_package_is_declared(library_names):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    declared = {normalised(requirement) for group in groups for requirement in group}
    providers = packages_distributions()
    undeclared = {
        (file, package)
        for file, name in library_names
        if (package := name.partition(".")[0]) not in sys.stdlib_module_names
        and declared.isdisjoint(map(normalised, providers.get(package, [package])))
    }
    assert undeclared == set()


def test_no_private_name_of_a_library_is_used(library_names):
    # Python documents os._exit. PyTorch offers packed weights under no public name.
    allowed = ("os._exit", "torch.ops.mkldnn.", "torch.ops.mkl.")
    private = [
        (file, name)
        for file, name in library_names
        if re.search(r"(^|\.)_(?!_\w+__\b)", name) and not name.startswith(allowed)
    ]
    assert private == []
