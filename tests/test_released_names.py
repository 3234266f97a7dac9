"""Programs that were written against a release still work. The fixtures are never written again.

tools/released_surface.py wrote the surface, and released_program.py its own results, both under
the release's code.
"""

import ast
import inspect
import json
import runpy
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest
import released_program

from valuebench.moved.calls import CALLS, Reordered
from valuebench.moved.restoring import resolve
from valuebench.tasks.registry import load_configs, load_task

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
SURFACE = json.loads((FIXTURES / "released-surface-1.json").read_bytes())
RESULTS = json.loads((FIXTURES / "released-results-1.json").read_bytes())
TOOL = runpy.run_path(str(ROOT / "tools" / "released_surface.py"))
LOCAL = [name for name in SURFACE["modules"] if ".models.local." in name]
PARAMETER = inspect.Parameter


def signature_from(text):
    scope = {}
    exec(f"def released{text.replace('=', '=None')}: pass", scope)
    return inspect.signature(scope["released"])


def takes_every_call(now, released):
    def by_position(signature):
        return [p.name for p in signature.parameters.values() if p.kind < p.VAR_POSITIONAL]

    def gathers(signature):
        kinds = {p.kind for p in signature.parameters.values()}
        return kinds & {PARAMETER.VAR_POSITIONAL, PARAMETER.VAR_KEYWORD}

    if by_position(now)[: len(by_position(released))] != by_position(released):
        return False
    named = [p for p in released.parameters.values() if p.kind not in gathers(released)]
    try:
        for given in (named, [p for p in named if p.default is p.empty]):
            args = [0 for p in given if p.kind is p.POSITIONAL_ONLY]
            now.bind(*args, **{p.name: 0 for p in given if p.kind is not p.POSITIONAL_ONLY})
    except TypeError:
        return False
    return gathers(released) <= gathers(now)


def forms(module, name, member):
    """Today's signature, and the one that is kept for released calls."""
    yield inspect.signature(member)
    short = module.removeprefix("valuebench.")
    changes = CALLS.get(short, {})
    if name == "Overlay":  # It is adapted where it now lives.
        changes = CALLS["reports.sections"]
    change = changes.get(name) or changes.get(f"{name}.__init__")
    if isinstance(change, Reordered):
        current = inspect.signature(member).parameters
        order = dict.fromkeys([*change.parameters.split(), *current])
        yield inspect.Signature([current[key] for key in order], __validate_parameters__=False)
    elif change:
        parameters = list(inspect.signature(resolve(change.adapter)).parameters.values())
        yield inspect.Signature(parameters[2 if inspect.isclass(member) else 1 :])


def is_attribute(owner, name):
    """Of its instances: a field, a property, or one that a method stores. Not a method."""
    if hasattr(owner, name):
        return not inspect.isfunction(getattr(owner, name)) or name in owner.__annotations__
    own = [base for base in owner.__mro__ if base.__module__.startswith("valuebench")]
    return any(name in inspect.get_annotations(base) for base in own) or any(
        name in TOOL["stored_on_self"](ast.parse(inspect.getsource(base))) for base in own
    )


def fault(module, name, released):
    *path, last = name.split(".")
    try:
        owner = reduce(getattr, path, import_module(module))
        if released == "attribute":
            return None if is_attribute(owner, last) else "is no attribute"
        member = getattr(owner, last)
    except (AttributeError, ImportError) as error:
        return str(error)
    if released == "value":
        return None
    if any(takes_every_call(now, signature_from(released)) for now in forms(module, name, member)):
        return None
    return f"took {released}, and takes {TOOL['parameters'](member)}"


def faults(modules):
    return {
        f"{module}:{name}": found
        for module in modules
        for name, released in {"__name__": "value", **SURFACE["modules"][module]}.items()
        if (found := fault(module, name, released))
    }


def test_every_released_name_takes_its_released_calls():
    assert faults(name for name in SURFACE["modules"] if name not in LOCAL) == {}


@pytest.mark.slow
def test_so_do_those_of_local_models():
    torch = pytest.importorskip("torch")
    has_ray = import_module("importlib.util").find_spec("ray")
    assert faults(name for name in LOCAL if has_ray or "cluster" not in name) == {}

    from valuebench.models.local.chat import Prompt
    from valuebench.models.local.cpu_linear import PackedLinear
    from valuebench.models.local.hardware import Limits

    assert Prompt([1], False, "<think>").opening == "<think>"
    assert Limits(1, 2, 3).cache_tokens == 3
    if torch.backends.mkldnn.is_available():
        linear, inputs = torch.nn.Linear(4, 2).requires_grad_(False), torch.ones(1, 4)
        assert torch.allclose(PackedLinear(linear)(inputs), linear(inputs), atol=1e-6)


def test_every_released_command_takes_its_released_flags():
    today = TOOL["command_line"]()
    for command, released in SURFACE["commands"].items():
        now, then = today[command].split(), released.split()
        assert [w for w in then if w not in now and f"{w}=" not in now] == [], command
        assert [w for w in now if not w.endswith("=") and w not in then] == [], command


@pytest.mark.parametrize("part", released_program.PARTS, ids=lambda part: part.__name__)
def test_a_released_program_gets_its_released_results(part):
    assert released_program.results_of(part) == RESULTS[part.__name__]


@pytest.mark.parametrize(
    "task", ["likert", "relation", "extraction", "dictator", "ultimatum", "donor"]
)
def test_a_config_made_of_the_released_fields_has_the_defaults_of_the_newer_ones(task):
    result = json.loads((FIXTURES / "run-format-1" / "result.json").read_bytes())
    usual = load_configs([task], [], {})[task]
    released = {name: getattr(usual, name) for name in result["settings"]["tasks"][task]["config"]}
    assert load_task(task).config(**released) == usual


def test_a_call_that_fits_neither_form_is_told_what_is_missing_today():
    from valuebench.reports.profiles import Profile

    with pytest.raises(TypeError, match="'scales' and 'axis'"):
        Profile("PVQ40")


def test_a_star_import_brings_released_names():
    scope = {}
    exec("from valuebench.cli.options import *; from valuebench.runs.sweep_file import *", scope)
    assert {"Out", "Model", "read_sweep"} <= scope.keys()


def test_the_command_line_starts_without_any_adapter():
    code = "from valuebench.cli.main import build_app; import sys; build_app(); print(*sys.modules)"
    ended = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    assert b"valuebench.moved.calls" in ended.stdout
    assert b"moved.adapters" not in ended.stdout
