"""A sweep file, as the settings of each cell of its grid."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError, model_validator

from valuebench.catalog.item_sets import NAMED_SETS
from valuebench.catalog.items import seeded_sample
from valuebench.catalog.respondents import RespondentFile
from valuebench.errors import InputError, explain
from valuebench.framework.built_in import DEFAULT_TASK
from valuebench.framework.context import Listed
from valuebench.framework.languages import find_language
from valuebench.framework.prompt_sets import ALL_PARAPHRASES, PARAPHRASES
from valuebench.framework.registry import asks_for_all, load_configs, load_task, resolve_tasks
from valuebench.io.persona_text import read_persona
from valuebench.io.settings_files import read_yaml_mapping
from valuebench.prompts import STANDARD
from valuebench.runs.folder import folder_name
from valuebench.runs.study import NONE, CellNote
from valuebench.workflows.persona_tables import Persona, draw_personas, read_personas
from valuebench.workflows.settings import RunSettings

log = logging.getLogger(__name__)

MOST_CELLS = 100_000
_LIMITS = ("max_calls", "max_cost")
_NAMED_SOURCES = (*NAMED_SETS, STANDARD, ALL_PARAPHRASES, *PARAPHRASES)

Source = str | Path | None
Axis = Source | list[Source] | dict[str, Source]


class _InLanguage(BaseModel):
    """A study has these in each of its languages. A file of items alone will do."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    items: Source = None
    options: Listed[str] | None = None
    dilemmas: Source = None
    prompts: Source = None
    personas: Axis = None
    persona_template: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_items(cls, given: Any) -> Any:
        return {"items": given} if isinstance(given, str | Path) else given or {}

    def settings(self, options: Mapping[str, Any], file: Path) -> dict[str, Any]:
        """Gives a cell's `options` with this language's own in their place."""
        sources = {"items": self.items, "prompts": self.prompts}
        dilemmas = self.dilemmas and _located(self.dilemmas, file)
        parameters = {"likert.options": self.options, "priorities.dilemmas": dilemmas}
        return {
            **options,
            **{name: _located(source, file) for name, source in sources.items() if source},
            "overrides": (options.get("overrides") or {})
            | {k: x for k, x in parameters.items() if x},
        }


class _SweepFile(BaseModel):
    """Any further key is an option of `eval`, for every cell."""

    model_config = ConfigDict(extra="allow")

    models: Listed[str | dict[str, Any] | Callable[..., Any]]
    personas: Axis = None
    persona_template: str | None = None
    persona_sample: PositiveInt | None = None
    respondents: RespondentFile | None = None
    items: Axis = None
    prompts: Axis = None
    languages: dict[str, _InLanguage] = {}
    norms: Source = None
    tasks: Listed[str] = Field(default=[DEFAULT_TASK])
    limits: Literal["study", "cell"] | None = None
    out: Path | None = None
    fresh: bool = False
    reuse: bool = False


@dataclass(frozen=True)
class PlannedCell:
    settings: RunSettings
    note: CellNote
    budget: str
    """Cells with the same name here share their limits on calls and cost."""


@dataclass(frozen=True)
class Sweep:
    out: Path
    cells: list[PlannedCell]
    """The cells of one model follow each other."""
    personas: list[Persona]
    respondents: RespondentFile | None
    crossed: bool
    """It has a table of personas, or varies the items, the prompts or the language."""
    all_tasks: bool
    out_is_named: bool
    fresh: bool
    reuse: bool

    @property
    def force(self) -> bool:
        return all(cell.settings.force for cell in self.cells)

    def in_folder(self, out: Path) -> "Sweep":
        cells = [
            replace(cell, settings=cell.settings.model_copy(update={"out": out / cell.note.folder}))
            for cell in self.cells
        ]
        return replace(self, out=out, cells=cells)


def read_sweep(source: Path | Mapping[str, Any], **flags: Any) -> Sweep:
    """`flags` take the place of the file's own settings. Limits among them hold for all cells."""
    flags = {name: value for name, value in flags.items() if value is not None}
    path = source.expanduser() if isinstance(source, Path) else Path("study")
    try:
        written = _as_settings(read_yaml_mapping(path) if isinstance(source, Path) else source)
        limits = {name: flags[name] for name in _LIMITS if name in flags}
        grid = _SweepFile.model_validate(written | flags | ({"limits": "study"} if limits else {}))
        return _sweep(grid, path, limits)
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error)}") from error
    except InputError as error:
        raise InputError(str(error) if str(path) in str(error) else f"{path}: {error}") from error


def paraphrase_sweep(settings: RunSettings) -> Sweep:
    """Makes a study of one run's settings, in the standard wording and in each paraphrase."""
    given = {name: getattr(settings, name) for name in settings.model_fields_set}
    model, persona = given.pop("model"), given.pop("persona", None)
    name = folder_name(_model_name({"model": model}))
    grid = _SweepFile.model_validate({**given, "models": [model]})
    personas = [Persona("persona" if persona else "", persona)]
    return _sweep(grid, Path(f"{name}-wordings.yaml"), {}, personas)


def _as_settings(options: Mapping[Any, Any]) -> dict[str, Any]:
    """A sweep file may use the flags' names too."""
    settings = {}
    for key, value in options.items():
        if (name := RunSettings.setting_of(str(key))) in settings:
            raise InputError(f"the setting {name} occurs twice, once as {key}.")
        settings[name] = value
    return settings


def _sweep(
    grid: _SweepFile, path: Path, limits: Mapping[str, Any], personas: list[Persona] | None = None
) -> Sweep:
    if grid.fresh and grid.reuse:
        raise InputError("Give --fresh or --reuse, not both.")
    out = (grid.out or Path("runs") / path.stem).expanduser()
    if respondents := grid.respondents:
        located = Path(_located(respondents.file, path)).expanduser()
        respondents = respondents.model_copy(update={"file": located})
    languages, tasks = _languages(grid), resolve_tasks(grid.tasks)
    spoken = [personas] if personas else _personas(grid, languages, path, respondents)
    personas = spoken[0]
    texts = {
        (language, persona.name): persona.text
        for language, its in zip(languages or [None], spoken, strict=True)
        for persona in its
    }
    prompts: Axis = [ALL_PARAPHRASES] if grid.prompts == ALL_PARAPHRASES else grid.prompts
    axes = {
        name: _levels(name, axis, path)
        for name, axis in (("items", grid.items), ("prompts", prompts))
        if isinstance(axis, list | dict)
    }
    if languages:
        axes["language"] = {language: language for language in languages}
    crossed = bool(axes) or isinstance(grid.personas, str | Path)
    conditions = list(_conditions(axes, tasks))
    if (count := len(grid.models) * len(personas) * len(conditions)) > MOST_CELLS:
        raise InputError(f"the grid has {count:,} cells, and the limit is {MOST_CELLS:,}.")
    common = (grid.model_extra or {}) | {
        name: _located(source, path)
        for name, source in (("items", grid.items), ("prompts", prompts), ("norms", grid.norms))
        if isinstance(source, str | Path)
    }
    per_cell = grid.limits == "cell" or not (grid.limits or crossed)

    cells = []
    for entry in grid.models:
        own = _as_settings(entry) if isinstance(entry, dict) else {"model": entry}
        model = _model_name(own)
        own.pop("name", None)
        if clash := sorted(own.keys() & axes.keys()):
            raise InputError(f"{model} cannot set {clash[0]}, which the study varies.")
        budget = model if own.keys() & {*_LIMITS} and not limits else ""
        bases = []
        for labels, task in conditions:
            sources = {axis: axes[axis].get(label) for axis, label in labels.items()}
            options = {**common, **own, **limits, **sources, "tasks": [task]}
            if languages:
                options = languages[labels["language"]].settings(options, path)
            # Whether finished cells may be served again is settled for the study as a whole.
            options["reuse"] = not options.get("fresh")
            bases.append((labels, task, _for_one_task(RunSettings.checked(**options), tasks)))
        for persona, (labels, task, base) in product(personas, bases):
            parts = (model, persona.name, *labels.values(), task)
            folder = "--".join(folder_name(part) for part in parts if part)
            text = texts[labels.get("language"), persona.name]
            update = {"out": out / folder, "persona": text or base.persona}
            place = {"model": model, "persona": persona.name or NONE, **labels}
            note = CellNote(folder=folder, task=task, axes=place)
            cells.append(
                PlannedCell(base.model_copy(update=update), note, folder if per_cell else budget)
            )
    # Some file systems ignore letter case.
    for name, count in Counter(cell.note.folder.lower() for cell in cells).items():
        if count > 1:
            raise InputError(
                f"two cells would share the folder {name}. Give each model a `name`, and each "
                "persona an id that differs by more than letter case or punctuation."
            )
    if per_cell and not grid.limits and len(cells) > 1 and common.keys() & {*_LIMITS}:
        log.warning("max_calls and max_cost hold for each cell. For all together: limits: study.")
    all_tasks, is_named = asks_for_all(grid.tasks), grid.out is not None
    return Sweep(
        out, cells, personas, respondents, crossed, all_tasks, is_named, grid.fresh, grid.reuse
    )


def _model_name(entry: Mapping[str, Any]) -> str:
    model = entry.get("name") or entry.get("model")
    return getattr(model, "__name__", type(model).__name__) if callable(model) else str(model)


def _located(source: str | Path, file: Path) -> str | Path:
    """A file is looked for in the working folder, and then beside the sweep file."""
    if source in _NAMED_SOURCES or Path(source).expanduser().exists():
        return source
    return file.parent / source if (file.parent / source).exists() else source


def _languages(grid: _SweepFile) -> dict[str, _InLanguage]:
    """What the study sets for all is in its first language, so each other one needs its own."""
    languages = {find_language(name).code: own for name, own in grid.languages.items()}
    extra = grid.model_extra or {}
    if not languages:
        return {}
    if len(languages) < len(grid.languages) or "language" in extra:
        raise InputError("name each language once, under languages.")
    if isinstance(grid.items, list | dict) or isinstance(grid.prompts, list | dict):
        raise InputError("with languages, give each its own items and prompts, and vary neither.")
    for_all = RunSettings.checked(model="", **{k: extra.get(k) for k in ("config", "overrides")})
    has_options = "likert" in resolve_tasks(grid.tasks) and any(
        "likert.options" in layer or "options" in layer.get("likert", ())
        for layer in for_all.config_layers()
    )
    for code, own in [] if extra.get("mixed_languages") else list(languages.items())[1:]:
        has_personas = grid.personas or grid.persona_template or extra.get("persona")
        lacking = {
            "options": has_options and not own.options,
            "prompts": grid.prompts and not own.prompts,
            "persona_template or personas": has_personas
            and not (own.persona_template or own.personas),
        }
        if key := next((key for key, lacks in lacking.items() if lacks), None):
            raise InputError(
                f"languages.{code} needs its own {key}, or it would be asked with the first "
                "language's. To allow that: mixed_languages: true."
            )
    return languages


def _personas(
    grid: _SweepFile,
    languages: Mapping[str, _InLanguage],
    file: Path,
    respondents: RespondentFile | None,
) -> list[list[Persona]]:
    """Gives the same personas in each language, or else once."""
    keys = {"personas", "persona_template"}
    grids = [
        grid.model_copy(update=own.model_dump(include=keys, exclude_none=True))
        for own in languages.values()
    ] or [grid]
    seed = RunSettings.checked(model="", seed=(grid.model_extra or {}).get("seed")).seed or 0
    if respondents and all(
        isinstance(one.personas, str | Path)
        and Path(_located(one.personas, file)).expanduser().resolve() == respondents.file.resolve()
        for one in grids
    ):
        templates = [one.persona_template for one in grids]
        return draw_personas(respondents, templates, grid.persona_sample, seed)
    first, *others = (_all_personas(one, file) for one in grids)
    spoken = [seeded_sample(first, grid.persona_sample, seed)]
    for code, own in zip([*languages][1:], others, strict=True):
        by_name = {persona.name: persona for persona in own}
        if by_name.keys() != {persona.name for persona in first}:
            raise InputError(
                f"languages.{code} needs the same personas as the first, by their ids."
            )
        spoken.append([by_name[persona.name] for persona in spoken[0]])
    return spoken


def _all_personas(grid: _SweepFile, file: Path) -> list[Persona]:
    given = grid.personas
    if isinstance(given, str | Path):
        return read_personas(Path(_located(given, file)).expanduser(), grid.persona_template)
    for key in ("persona_template", "persona_sample"):
        if getattr(grid, key) is not None:
            raise InputError(f"{key} needs a table of personas, as in personas: people.csv.")
    if isinstance(given, list):
        given = {f"persona{n}" if text else "": text for n, text in enumerate(given, 1)}
    named = given or {"": None}
    return [Persona(name, read_persona(text) if text else None) for name, text in named.items()]


def _levels(axis: str, given: list[Source] | dict[str, Source], file: Path) -> dict[str, Source]:
    """Maps the name under which each level stands in the tables to its source."""
    default = STANDARD if axis == "prompts" else "auto"
    if isinstance(given, list):
        if axis == "prompts" and ALL_PARAPHRASES in given:
            others = (s for s in given if s not in (None, STANDARD, ALL_PARAPHRASES, *PARAPHRASES))
            given = [STANDARD, *PARAPHRASES, *others]
        sources = [source or default for source in given]
        names = [Path(source).resolve().name for source in sources]
        if len(set(names)) < len(names):
            names = [str(source) for source in sources]
        if len(set(names)) < len(names):
            raise InputError(f"{axis} lists one entry twice.")
        given = dict(zip(names, sources, strict=True))
    if not given:
        raise InputError(f"{axis} is an empty list.")
    return {name: _located(source or default, file) for name, source in given.items()}


def _conditions(
    axes: Mapping[str, Mapping[str, Source]], tasks: Sequence[str]
) -> Iterator[tuple[dict[str, str], str]]:
    """A task that uses no items is run once, not once for each item set."""
    for task in tasks:
        levels = [
            [NONE] if axis == "items" and not load_task(task).uses_items else list(names)
            for axis, names in axes.items()
        ]
        for labels in product(*levels):
            yield dict(zip(axes, labels, strict=True)), task


def _for_one_task(settings: RunSettings, tasks: list[str]) -> RunSettings:
    """Check every task's parameters now, and leave the cell only its own."""
    [task] = settings.tasks
    config = load_configs(tasks, settings.config_layers(), settings.task_flags())[task]
    own = {task: config.model_dump(mode="json")}
    unset = dict.fromkeys(settings.task_flags())
    return settings.model_copy(update={"config": own, "overrides": {}, **unset})
