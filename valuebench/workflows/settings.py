"""Everything that a user can ask of a run, checked before any work."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    InstanceOf,
    JsonValue,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from valuebench.errors import InputError, explain, unknown
from valuebench.framework.built_in import DEFAULT_TASK
from valuebench.framework.context import Listed, Temperature
from valuebench.framework.languages import find_language
from valuebench.framework.registry import resolve_tasks
from valuebench.io.persona_text import read_persona
from valuebench.io.settings_files import read_yaml_mapping
from valuebench.models.protocol import BackendOptions
from valuebench.prompts import PromptSet
from valuebench.runs.run import load_run
from valuebench.workflows import baseline

_SETTING_BY_FLAG = {"task": "tasks", "inventory": "inventories", "set": "overrides"}
_PLURALS = {"headers": "header", "judge_headers": "judge_header", "reader_headers": "reader_header"}


def _price_parts(price: object) -> object:
    parts = price.split(",") if isinstance(price, str) else price
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        raise ValueError("give the dollars per million input and output tokens, as in 0.15,0.60")
    return parts


def _json_object(body: object) -> object:
    try:
        body = json.loads(body) if isinstance(body, str) else body
        if isinstance(body, Mapping):
            return json.loads(json.dumps(dict(body), allow_nan=False))
    except (ValueError, TypeError, RecursionError):
        pass
    raise ValueError("""give a JSON object, as in '{"reasoning_effort": "low"}'""")


def _header_pairs(given: object) -> dict[str, str]:
    if isinstance(given, Mapping):
        given = [f"{name}:{value}" for name, value in given.items()]
    headers = {}
    for line in given if isinstance(given, list | tuple) else [given]:
        name, _, value = (part.strip() for part in str(line).partition(":"))
        if not (
            re.fullmatch(r"[\w!#$%&*+.^|~-]+", name, re.ASCII) and re.fullmatch("[ -~]+", value)
        ):
            raise ValueError("give NAME:VALUE, on one line and in ASCII")
        if name.lower() in headers:
            raise ValueError(f"{name} is given twice")
        headers[name.lower()] = value
    return headers


ExtraBody = Annotated[dict[str, JsonValue], BeforeValidator(_json_object)]
Headers = Annotated[dict[str, str], BeforeValidator(_header_pairs), Field(repr=False)]
PricePair = Annotated[tuple[NonNegativeFloat, NonNegativeFloat], BeforeValidator(_price_parts)]
ModelSpec = str | Callable[..., Any]


class CommandSettings(BaseModel):
    """Every command that calls a model has these. They follow the groups of `cli/flags.py`."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, hide_input_in_errors=True
    )

    model: ModelSpec = ""
    tokenizer: Any = None
    """It comes with a transformers model that is in memory."""
    out: Path | None = None
    fresh: bool = False
    force: bool = False

    base_url: str | None = None
    extra_body: ExtraBody = {}
    header: Headers = {}
    model_id: str | None = None
    price: PricePair | None = None
    ray: str | None = None

    judge: ModelSpec = "builtin"
    judge_base_url: str | None = None
    judge_extra_body: ExtraBody = {}
    judge_header: Headers = {}
    judge_id: str | None = None
    judge_price: PricePair | None = None

    second_judge: ModelSpec | None = None
    second_judge_base_url: str | None = None
    second_share: Annotated[float, Field(ge=0, le=1)] | None = None

    reader: ModelSpec | None = None
    reader_base_url: str | None = None
    reader_extra_body: ExtraBody = {}
    reader_header: Headers = {}
    reader_id: str | None = None
    reader_price: PricePair | None = None

    max_calls: NonNegativeInt | None = None
    max_cost: NonNegativeFloat | None = None
    concurrency: PositiveInt | None = None
    rpm: PositiveFloat | None = None
    timeout: PositiveFloat = BackendOptions.timeout

    device: str | None = None
    dtype: str | None = None

    @classmethod
    def checked(cls, typed_as: Mapping[str, str] | None = None, /, **options: Any) -> Self:
        """Raises an InputError that names any bad setting. An option of None has its default."""
        options = {_PLURALS.get(name, name): value for name, value in options.items()}
        for name in options.keys() - cls.model_fields.keys():
            raise unknown("option", name, cls.model_fields)
        try:
            return cls(**{name: value for name, value in options.items() if value is not None})
        except ValidationError as error:
            raise InputError(explain(error, typed_as=typed_as)) from error

    @classmethod
    def setting_of(cls, flag: str) -> str:
        name = flag.strip().lower().replace("-", "_")
        return name if name in cls.model_fields else _SETTING_BY_FLAG.get(name, name)

    @classmethod
    def from_flags(cls, flags: Mapping[str, Any]) -> Self:
        typed_as = {cls.setting_of(flag): "--" + flag.replace("_", "-") for flag in flags}
        return cls.checked(typed_as, **{cls.setting_of(flag): x for flag, x in flags.items()})

    def backend_options(self, **own: Any) -> BackendOptions:
        """`own` holds what belongs to one model alone."""
        limits = self.concurrency, self.timeout, self.rpm
        return BackendOptions(*limits, self.device, self.dtype, **own)


class RunSettings(CommandSettings):
    model: ModelSpec
    tasks: Listed[str] = [DEFAULT_TASK]
    items: str | Path = "auto"
    inventories: Listed[str] | None = None
    skip_flagged: bool = False
    as_published: bool = False
    reuse: bool = False
    repeats: PositiveInt | None = None
    temperature: Temperature | None = None
    max_tokens: PositiveInt | None = None
    seed: int | None = None
    limit: PositiveInt | None = None
    persona: str | None = None
    prompts: str | Path | InstanceOf[PromptSet] | None = None
    language: Annotated[str, AfterValidator(lambda given: find_language(given).code)] | None = None
    mixed_languages: bool = False
    norms: Path | None = None
    config: Path | dict[str, Any] | None = None
    overrides: dict[str, Any] = {}
    like: Path | None = None
    inherited: dict[str, Any] = {}
    """These are the task parameters of the run that `like` names."""
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] | None = None
    step: NonNegativeInt | None = None

    @classmethod
    def checked(cls, typed_as: Mapping[str, str] | None = None, /, **options: Any) -> Self:
        """What is given takes the place of what `like` would give."""
        if options.get("like") is None:
            return super().checked(typed_as, **options)
        run = load_run(options["like"])
        given = {name: x for name, x in options.items() if x is not None and x is not False}
        given["like"] = run.path
        own = super().checked(typed_as, **given)
        taken = baseline.settings_of(run, own.tasks if "tasks" in given else None)
        if own.language and own.language != taken["language"]:
            raise InputError(f"--like {run.path} was asked in {taken['language']}. Leave one out.")
        # The same items go into the same prompts, so whoever made that run has chosen.
        taken["mixed_languages"] = not (own.overrides or own.config or own.prompts)
        if any(map(run.used_a_judge, taken["tasks"])) and not given.keys() & {
            "judge",
            "second_judge",
        }:
            taken |= baseline.judge_of(run)
        if "reader" not in given:
            taken |= baseline.reader_of(run, taken["tasks"])
        if isinstance(own.model, str) and run.result["model"].get("dtype") != "auto":
            taken["dtype"] = run.result["model"].get("dtype")
        return super().checked(typed_as, **taken | given)

    @field_validator("persona", mode="before")
    @classmethod
    def _persona_text(cls, persona: object) -> object:
        return read_persona(persona) if isinstance(persona, str | Path) else persona

    @model_validator(mode="after")
    def _no_opposites(self) -> Self:
        if self.fresh and self.reuse:
            raise InputError("Give --fresh or --reuse, not both")
        if self.skip_flagged and self.as_published:
            raise InputError("Give --skip-flagged or --as-published, not both")
        return self

    def config_layers(self) -> list[Mapping[str, Any]]:
        """Returns the task parameters of --language, --like, --config and then those of --set."""
        config = read_yaml_mapping(self.config) if isinstance(self.config, Path) else self.config
        of_language = find_language(self.language).settings_for(resolve_tasks(self.tasks))
        return [of_language, self.inherited, config or {}, self.overrides]

    def task_flags(self) -> dict[str, Any]:
        return self.model_dump(include={"repeats", "temperature", "max_tokens"}, exclude_none=True)
