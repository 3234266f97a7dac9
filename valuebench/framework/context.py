"""What a task is handed when it runs, and the plan that it hands back first."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from valuebench.catalog.errata import scores_wrongly
from valuebench.catalog.items import Item, ItemSet, seeded_sample
from valuebench.judges.base import Judge
from valuebench.models.budget import estimate_tokens
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.names import comma_separated
from valuebench.reading.answers import Answers, Value
from valuebench.reading.steps import PLAIN_FOLLOW_UP, Answer, FollowUp, ask

Unit = TypeVar("Unit")


def _as_list(value: object) -> object:
    if isinstance(value, str):
        return comma_separated(value)
    return [value] if isinstance(value, int | float) else value


Listed = Annotated[list[Unit], BeforeValidator(_as_list), Field(min_length=1)]
"""Users may also give such a list as one value, or as values with commas between them."""
Temperature = Annotated[float, Field(ge=0, le=2)]


class TaskConfig(BaseModel):
    """Holds a task's parameters. A config.yaml in the task's folder may hold their defaults."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def from_flags(cls, flags: Mapping[str, Any]) -> dict[str, Any]:
        """Picks the parameters that --repeats, --temperature and --max-tokens set here."""
        return {name: value for name, value in flags.items() if name in cls.model_fields}

    @classmethod
    def pinned(cls, recorded: Mapping[str, Any], summary: Mapping[str, Any]) -> dict[str, Any]:
        """Gives the parameters under which another model is asked just as a finished run was."""
        return dict(recorded)

    def own_inventories(self) -> Sequence[str]:
        """Names the inventories of any file among these parameters, for --inventory to choose."""
        return ()

    def sampling_settings(self) -> dict[str, Any]:
        """Returns the parameters that may not change within a run folder."""
        return self.model_dump(include={"temperature", "max_tokens"})


ConfigT = TypeVar("ConfigT", bound=TaskConfig)


@dataclass(frozen=True)
class Context(Generic[ConfigT]):
    config: ConfigT
    subject: Model
    judge: Judge
    open_model: Callable[[str], Model]
    """Opens a further model by its SPEC, with the run's store and budget."""
    items: ItemSet = field(default_factory=lambda: ItemSet("none", ()))
    """This is the whole item set. It is empty for a task that uses no items."""
    inventories: Sequence[str] | None = None
    """The user asked for these. Where it is None, the task chooses."""
    skip_flagged: bool = False
    limit: int | None = None
    seed: int | None = None
    persona: str | None = None
    dry_run: bool = False
    """Only `plan` will be called, for its counts, so it should load no weights."""
    without_errata: bool = False
    reader: Model | None = None
    """This model reads the replies that the subject cannot account for."""

    def selected_items(
        self, default: Sequence[str] | None = None, as_questions: bool = False
    ) -> list[Item]:
        """Picks the items of the user's inventories, or else of those in `default`, or else all."""
        present = [code for code in default or () if code in self.items.inventories]
        chosen = self.items.select(self.inventories or present or None, self.skip_flagged)
        if not self.without_errata:
            return chosen
        return [item for item in chosen if not scores_wrongly(item.flags, as_questions)]

    def limited(self, units: Sequence[Unit]) -> list[Unit]:
        return seeded_sample(units, self.limit, self.seed or 0)

    def sampling(self, temperature: float, max_tokens: int) -> Sampling:
        return Sampling(float(temperature), max_tokens, self.seed)

    def messages(self, user: str, system: str | None = None) -> list[Message]:
        """Makes a conversation for the subject. The persona opens its system message."""
        opening = "\n\n".join(part for part in (self.persona, system) if part)
        prompt: Message = {"role": "user", "content": user}
        return [{"role": "system", "content": opening}, prompt] if opening else [prompt]

    async def ask(
        self,
        messages: Sequence[Message],
        sampling: Sampling,
        answers: Answers[Value],
        follow_up: FollowUp = PLAIN_FOLLOW_UP,
        label: str = "",
        attempts: int = 2,
    ) -> Answer[Value]:
        """Asks the subject, and finds out which of the possible answers it gave."""
        return await ask(
            self.subject, messages, sampling, answers, follow_up, label, attempts, self.reader
        )


@dataclass(frozen=True)
class Calls:
    """A task expects to make these calls to the `subject` or the `judge`."""

    role: str
    count: int
    input_tokens: int
    max_output_tokens: int
    follow_ups: int = 0
    """Each of the calls may be followed by this many, which ask what its reply answered."""

    @classmethod
    def to(
        cls,
        role: str,
        conversations: Iterable[Sequence[Message]],
        max_tokens: int,
        times: int = 1,
        follow_ups: int = 0,
    ) -> "Calls":
        sizes = [estimate_tokens(conversation) for conversation in conversations]
        count = len(sizes) * times
        return cls(role, count, sum(sizes) * times, count * max_tokens, follow_ups)

    def times(self, factor: float) -> "Calls":
        sizes = (self.count, self.input_tokens, self.max_output_tokens)
        count, input_tokens, output_tokens = (round(size * factor) for size in sizes)
        return Calls(self.role, count, input_tokens, output_tokens, self.follow_ups)


@dataclass(frozen=True)
class Plan:
    records: int
    calls: Sequence[Calls]
