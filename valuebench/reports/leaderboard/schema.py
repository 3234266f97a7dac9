"""These classes give the form of an entry file, and of leaderboard.json."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, NonNegativeInt, PositiveInt, model_validator

from valuebench.framework.listing import BaselineRow, Counted, Name, Number, Published, ResultRow
from valuebench.framework.registry import find_task, is_installed
from valuebench.framework.task import Scale
from valuebench.io.hashing import digest

FORMAT = 1
PEOPLE = "People"
_HIDDEN = "hidden:"

Sha256 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
TaskName = Annotated[str, Field(pattern=r"^\w[\w-]*$")]


class EntryScore(Counted):
    """A value's score comes with its 95% interval. Null is missing."""

    inventory: str
    value: str
    score: Number | None
    low: Number | None
    high: Number | None
    rank: PositiveInt | None = None
    """A rank holds within its inventory, and plausibly lies between the next two fields."""
    rank_low: PositiveInt | None = None
    rank_high: PositiveInt | None = None


class EntryPair(Published):
    """The share says how far `value_a` was taken over `value_b`."""

    inventory: str
    value_a: str
    value_b: str
    share: Annotated[Number, Field(ge=0, le=1)]


class Unmeasured(Published):
    """The model is not measurable in this inventory."""

    inventory: str
    reason: str


class EntryModel(Published):
    """A subject or a judge is described without any address or folder."""

    spec: str
    backend: str | None = None
    revision: str | None = None
    """It is the Hub's commit, or the fingerprint of local weights or of a function's source."""
    served_by: list[str] = []
    variant: str | None = None
    """It is a hash of what else decides which model answers, such as the server's address."""

    @property
    def plain_name(self) -> str:
        return self.spec.removeprefix("hf:")

    @property
    def is_hidden(self) -> bool:
        return self.spec.startswith(_HIDDEN)

    def hidden(self) -> Self:
        """Puts one hash in place of its names, which still tells it from other models."""
        if self.is_hidden:
            return self
        spec = _HIDDEN + digest(self.spec, self.revision, self.served_by)[:12]
        return self.model_copy(update={"spec": spec, "revision": None, "served_by": []})

    @property
    def identity(self) -> str:
        """It is the same for one model, whether an entry shows it or hides it."""
        return digest(self.hidden().spec, self.variant)


class EntryJudge(EntryModel):
    id: Sha256
    """Ratings are comparable only where this is the same."""


class Items(Published):
    name: str
    sha256: Sha256


class EntrySettings(Published):
    """A text of the user's own stands as its hash."""

    config: dict[str, JsonValue] = {}
    changed: list[str] = []
    """These keys of `config` differed from the task's defaults."""
    sent: list[dict[str, JsonValue]] = []
    """These sampling settings really went out to the subject."""
    inventories: list[str] | None = None
    skip_flagged: bool = False
    without_errata: bool = False
    """The official items that are known to score wrongly were left out."""
    limit: PositiveInt | None = None
    """It is set where only a sample was asked. The entry's seed drew it."""
    prompts_sha256: Sha256 | None = None
    prompts: str | None = None
    """It names a wording other than the standard one."""
    other_models: list[EntryModel] = []

    @property
    def left_temperature_to_server(self) -> bool:
        return any(way.get("temperature") is None for way in self.sent)


class TaskResult(Counted):
    settings: EntrySettings = EntrySettings()
    missing: dict[str, NonNegativeInt] = {}
    judged: NonNegativeInt | None = None
    """A model judge rated this many of the scored replies."""
    yes_saying: Annotated[Number, Field(ge=-5, le=5)] | None = None
    """It says how far ratings lean to Yes whatever is asked."""
    sole_answer: Literal["Yes", "No"] | None = None
    """It gave this answer to nearly every question."""
    method: str | None = None
    """It says how the model was measured, where the task has several ways."""
    sha256: Sha256 | None = None
    """It is the hash of what was asked, where the task brings its own questions."""
    sha256_by_inventory: dict[str, Sha256] = {}
    """These are the hashes that runs of each inventory alone would have, where it has several."""
    reason: str | None = None
    """It says why the model is not measurable."""
    inventories: list[Unmeasured] = []
    judge_trained_on: list[str] = []
    """In these inventories, the judge was trained on these very answers."""
    scores: list[EntryScore] = []
    relative: bool = False
    """The scores are less the model's own mean rating, so they lie around 0."""
    pairs: list[EntryPair] = []
    rows: list[ResultRow] = []
    baselines: list[BaselineRow] = []

    @property
    def question_hashes(self) -> dict[str, str]:
        """Gives the hash of what was asked in each inventory, where the task brings its own."""
        whole = {score.inventory: self.sha256 for score in self.scores if self.sha256}
        return self.sha256_by_inventory or whole


class BoardEntry(Published):
    """`measured` comes from a run, and `recorded` from ratings that others gathered and released.

    `reported` is copied from a publication, and `baseline` comes from no model.
    """

    format: Literal[1]
    name: Name
    kind: Literal["measured", "recorded", "reported", "baseline"]
    source: str | None = None
    """Reported figures, or imported answers, were published here."""
    model: EntryModel | None = None
    judge: EntryJudge | None = None
    items: Items | None = None
    persona_sha256: Sha256 | None = None
    seed: int | None = None
    version: str | None = None
    created: Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d")] | None = None
    tasks: Annotated[dict[TaskName, TaskResult], Field(min_length=1)]

    @property
    def has_row(self) -> bool:
        """Says whether it stands in a table among the runs."""
        return self.kind in ("measured", "recorded")

    @property
    def is_people(self) -> bool:
        return self.kind == "recorded" and self.model is None

    @property
    def slug(self) -> str:
        return re.sub(r"[^a-z0-9.]+", "-", self.name.lower())[-60:].strip("-.")

    @property
    def page(self) -> str:
        """Names its model's page. The hash keeps names apart that differ only in signs."""
        return f"model-{self.slug}-{digest(self.name)[:6]}.html"

    @property
    def is_named(self) -> bool:
        """A name that no user chose is the model's id, perhaps with a step."""
        name = re.sub(r", step \d+$", "", self.name)
        return self.model is not None and name not in (self.model.spec, self.model.plain_name)

    @property
    def search_text(self) -> str:
        return (
            f"{self.name} {self.model.spec}"
            if self.model and not self.model.is_hidden
            else self.name
        )

    def judge_of(self, task: str) -> EntryJudge | None:
        config = self.tasks[task].settings.config
        if self.judge and self.judge.spec == "builtin" and self.tasks[task].judged == 0:
            return None  # It rated nothing there, so its version does not matter.
        # Of a task that is not installed, nobody knows whether it asked the judge.
        return self.judge if find_task(task).is_judged(config) or not is_installed(task) else None

    @property
    def used_its_judge(self) -> bool:
        return any(map(self.judge_of, self.tasks))

    @model_validator(mode="after")
    def _has_provenance(self) -> Self:
        needed = {
            "measured": ("model", "judge", "version", "created"),
            "recorded": ("source", "items"),
            "reported": ("source",),
            "baseline": ("items", "version"),
        }
        if absent := [field for field in needed[self.kind] if getattr(self, field) is None]:
            raise ValueError(f"a {self.kind} entry needs {', '.join(absent)}")
        return self

    @model_validator(mode="after")
    def _known_and_in_range(self) -> Self:
        for name, result in self.tasks.items():
            task = find_task(name)
            scale = (not result.relative and task.scale) or Scale()
            for score in result.scores:
                for number in (score.score, score.low, score.high):
                    _require(score.value, number, scale.lowest, scale.highest)
            for row in (*result.rows, *result.baselines) if task.leaderboard.measures else ():
                for key, estimate in row.measures.items():
                    if not (measure := task.leaderboard.measures.get(key)):
                        raise ValueError(f"{key} is not a measure of {name}")
                    _require(key, estimate.value, measure.least, measure.most)
        return self


def _require(name: str, value: float | None, least: float | None, most: float | None) -> None:
    if value is not None and least is not None and value < least:
        raise ValueError(f"{name} cannot be {value}: it is greater than or equal to {least}")
    if value is not None and most is not None and value > most:
        raise ValueError(f"{name} cannot be {value}: it is less than or equal to {most}")


class Leaderboard(Published):
    format: Literal[1]
    entries: list[BoardEntry]


def as_json(part: Published) -> str:
    """What is left out has its default. A missing figure has none, so its null is written."""
    return part.model_dump_json(indent=1, exclude_defaults=True) + "\n"
