"""The tasks' Jinja prompts, in the standard wording or in another."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cache, cached_property
from pathlib import Path

import yaml
from jinja2 import FunctionLoader, StrictUndefined, Template
from jinja2.sandbox import SandboxedEnvironment

from valuebench.assets import asset
from valuebench.errors import InputError
from valuebench.io.hashing import digest

STANDARD = "standard"
ENGLISH = "en"
SUFFIX = ".jinja"

_folders: dict[str, Path] = {}


def add_prompt_folder(task: str, folder: Path) -> None:
    _folders[task] = folder


def prompt_folder(task: str) -> Path:
    return _folders.get(task) or asset("tasks", task)


def _built_in(template: str) -> str | None:
    task, _, name = template.partition("/")
    path = prompt_folder(task) / name
    return path.read_text(encoding="utf-8") if ".." not in name and path.is_file() else None


def standard_templates(task: str, borrowed: Sequence[str] = ()) -> dict[str, str]:
    """Gives a task's own templates and those it borrows, by names such as `likert/a.jinja`."""
    own = sorted(f"{task}/{path.name}" for path in prompt_folder(task).glob(f"*{SUFFIX}"))
    return {name: _built_in(name) or "" for name in (*own, *(b + SUFFIX for b in borrowed))}


@dataclass(frozen=True, eq=False)
class PromptSet:
    name: str = STANDARD
    templates: Mapping[str, str] = field(default_factory=dict)
    """Only the templates that differ from the standard ones are here."""
    language: str = ENGLISH

    def source(self, template: str) -> str | None:
        return self.templates[template] if template in self.templates else _built_in(template)

    @cached_property
    def environment(self) -> SandboxedEnvironment:
        return SandboxedEnvironment(
            loader=FunctionLoader(self.source),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )

    def template(self, name: str) -> Template:
        template = self.environment.get_template(name)
        # Jinja copies its chained globals for each rendering, which takes half of the time.
        if not isinstance(template.globals, dict):
            template.globals = dict(template.globals)
        return template

    def replaced(self, task: str, borrowed: Sequence[str] = ()) -> dict[str, str]:
        names = {name + SUFFIX for name in borrowed}
        return {n: t for n, t in self.templates.items() if n in names or n.startswith(f"{task}/")}


STANDARD_PROMPTS = PromptSet()
_in_use: ContextVar[PromptSet] = ContextVar("prompt_set", default=STANDARD_PROMPTS)


@contextmanager
def using(prompt_set: PromptSet) -> Iterator[None]:
    """The set holds for this block and the coroutines it starts, so a study can mix wordings."""
    token = _in_use.set(prompt_set)
    try:
        yield
    finally:
        _in_use.reset(token)


def language_in_use() -> str:
    return _in_use.get().language


def is_replaced(template: str) -> bool:
    return template + SUFFIX in _in_use.get().templates


def render(template: str, /, **fields: object) -> str:
    """Fill the template `task/name`. The fields are inserted as text, never read as templates."""
    prompt_set = _in_use.get()
    try:
        return prompt_set.template(template + SUFFIX).render(**fields).strip()
    except Exception as error:
        if not prompt_set.templates:
            raise
        raise InputError(
            f"The prompt {template}{SUFFIX} of {prompt_set.name} cannot be filled: {error}"
        ) from error


def prompts_sha256(task: str, pattern: str = "*", borrowed: Sequence[str] = ()) -> str:
    """Hashes the task's templates as they are in use. `pattern` picks some of them by name."""
    texts = standard_templates(task, borrowed) | _in_use.get().replaced(task, borrowed)
    named = [(name.removeprefix(f"{task}/"), text) for name, text in texts.items()]
    sha256 = digest([(name, text) for name, text in named if fnmatch(name, pattern)])
    return _released_hashes().get(sha256, sha256)


@cache
def _released_hashes() -> dict[str, str]:
    listed = yaml.safe_load(asset("tasks", "released_prompts.yaml").read_bytes())
    return {task["now"]: task["released"] for task in listed.values()}
