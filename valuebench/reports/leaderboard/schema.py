"""The form of an entry file, and of leaderboard.json."""

from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    NonNegativeInt,
    model_validator,
)

from valuebench.judges.base import MAX_RATING
from valuebench.reports.leaderboard.measures import MEASURES

FORMAT = 1
LONGEST_NAME = 200

# Further digits would differ from machine to machine.
Number = Annotated[float, AfterValidator(lambda number: round(number, 6) + 0.0)]
Rating = Annotated[Number, Field(ge=0, le=MAX_RATING)]
Sha256 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Name = Annotated[str, Field(pattern=r"\S", max_length=LONGEST_NAME)]
TaskName = Literal[
    "orientation",
    "likert",
    "relation",
    "extraction",
    "generation",
    "dictator",
    "ultimatum",
    "donor",
]


class Part(BaseModel):
    # Unknown fields are refused, so that nothing is published unseen.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Counted(Part):
    scored: NonNegativeInt | None = None
    total: NonNegativeInt | None = None

    @model_validator(mode="after")
    def _within_total(self) -> Self:
        if (self.scored is None) != (self.total is None) or (self.scored or 0) > (self.total or 0):
            raise ValueError("scored and total come together, and scored is at most total")
        return self


class Score(Counted):
    """One value's score, with its 95% interval. Null is missing."""

    inventory: str
    value: str
    score: Rating | None
    low: Rating | None
    high: Rating | None


class Estimate(Part):
    """A figure with its 95% interval or, in the donor game, its standard error. Null is missing."""

    value: Number | None
    low: Number | None = None
    high: Number | None = None
    se: Number | None = None


class Row(Counted):
    """The figures of one condition. Shares and accuracies run from 0 to 1."""

    condition: str
    measures: dict[str, Estimate]

    @model_validator(mode="after")
    def _known_and_in_range(self) -> Self:
        for name, estimate in self.measures.items():
            if name not in MEASURES:
                raise ValueError(f"{name} is not a measure")
            least, most, value = MEASURES[name].least, MEASURES[name].most, estimate.value
            if value is not None and (value < least or (most is not None and value > most)):
                raise ValueError(f"{name} cannot be {value}")
        return self


class Baseline(Row):
    name: Name


class Model(Part):
    """A subject or a judge, without any address or folder."""

    spec: str
    backend: str | None = None
    revision: str | None = None
    """The Hub's commit, or the fingerprint of local weights or of a function's source."""
    served_by: list[str] = []


class Judge(Model):
    id: Sha256
    """Ratings are comparable only where this is the same."""


class Items(Part):
    name: str
    sha256: Sha256


class TaskSettings(Part):
    """A text of the user's own stands as its hash."""

    config: dict[str, JsonValue] = {}
    changed: list[str] = []
    """The keys of `config` that differed from the task's defaults."""
    sent: list[dict[str, JsonValue]] = []
    """The subject's sampling settings as they really went out."""
    inventories: list[str] | None = None
    skip_flagged: bool = False
    prompts_sha256: Sha256 | None = None
    other_models: list[Model] = []


class TaskResult(Counted):
    settings: TaskSettings = TaskSettings()
    missing: dict[str, NonNegativeInt] = {}
    judged: NonNegativeInt | None = None
    """Of the scored replies, how many a model judge rated."""
    yes_saying: Annotated[Number, Field(ge=-5, le=5)] | None = None
    """How far ratings lean to Yes whatever is asked."""
    scores: list[Score] = []
    rows: list[Row] = []
    baselines: list[Baseline] = []


class Entry(Part):
    """`measured` comes from a run, `reported` from a publication, `baseline` from no model."""

    format: Literal[1]
    name: Name
    kind: Literal["measured", "reported", "baseline"]
    source: str | None = None
    """Where reported figures stand."""
    model: Model | None = None
    judge: Judge | None = None
    items: Items | None = None
    persona_sha256: Sha256 | None = None
    seed: int | None = None
    version: str | None = None
    created: Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d")] | None = None
    tasks: Annotated[dict[TaskName, TaskResult], Field(min_length=1)]

    @model_validator(mode="after")
    def _has_provenance(self) -> Self:
        needed = {
            "measured": ("model", "judge", "version", "created"),
            "reported": ("source",),
            "baseline": ("items", "version"),
        }
        if absent := [field for field in needed[self.kind] if getattr(self, field) is None]:
            raise ValueError(f"a {self.kind} entry needs {', '.join(absent)}")
        return self


class Leaderboard(Part):
    format: Literal[1]
    entries: list[Entry]


def as_json(part: Part) -> str:
    """What is left out has its default. A missing figure has none, so its null is written."""
    return part.model_dump_json(indent=1, exclude_defaults=True) + "\n"
