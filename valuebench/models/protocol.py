"""What passes between a Model and its back end."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NotRequired, TypedDict

from valuebench.errors import InputError
from valuebench.models.thinking_markers import without_thinking


class Message(TypedDict):
    role: str
    content: str
    """It may be None in a message that calls tools."""
    tool_calls: NotRequired[list[dict[str, Any]]]
    tool_call_id: NotRequired[str]


@dataclass(frozen=True)
class Sampling:
    temperature: float
    max_tokens: int
    seed: int | None = None
    """This is the user's --seed. An API is sent a seed only when there is one."""
    options: tuple[str, ...] = ()
    """The probabilities of these short texts, such as letters, as the reply's start are wanted."""
    continuations: tuple[str, ...] = ()
    """These texts are scored as the reply, and none is generated. See `Backend.scores_text`."""
    schema: str = ""
    """The reply is held to this JSON schema where the back end can do that."""
    tools: str = ""
    """The model may call the tools of this JSON list. `options` then name tools, not texts."""

    def key(self) -> list[object]:
        """Gives its part of a reply's key. A later field at its default adds nothing to it."""
        released = {
            "temperature": self.temperature,
            "max_tokens": self.max_tokens,
            "seed": self.seed,
        }
        later = {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if each.name not in released and getattr(self, each.name) != each.default
        }
        return [*released.values(), *([later] if later else [])]


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    sampling: Sampling
    seed: int
    """It is derived from the whole request and its label, so that repeats stay independent."""


@dataclass(frozen=True)
class Reply:
    raw: str | None
    """This is the text as the model gave it, thinking included."""
    failure: str | None = None
    """A short code, such as `content_filter`, says why there is no text."""
    detail: str | None = None
    """These are the server's or the function's own words about the failure."""
    transient: bool = False
    """The failure may pass, so it is not stored and a resumed run asks again."""
    cut_off: bool = False
    reasoned: bool = False
    """The server reported thinking that is not in `raw`."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    sent: Mapping[str, Any] = field(default_factory=dict)
    """These are the sampling settings as they really went out."""
    served_by: str | None = None
    """The server gave the model this name, which often holds its revision."""
    time: str | None = None
    option_logprobs: Mapping[str, float] | None = None
    """Each of `Sampling.options` has one, over its spellings, if the back end gives any."""
    continuation_logprobs: Sequence[Sequence[float]] | None = None
    """Each of `Sampling.continuations` has one for each of its tokens."""
    bounded_options: Sequence[str] = ()
    """The server left these options out of its top tokens, so their figure is an upper bound."""
    certainty: float | None = None
    """The server gave the first word of the answer this probability. See `Model.certainty`."""
    answer: str | None = None
    """This is `raw` without its thinking, if the back end can part them better than markers can.

    It is empty where the thinking never ended.
    """
    message: Mapping[str, Any] | None = None
    """This is the assistant's whole message, where it calls tools."""

    @property
    def text(self) -> str | None:
        """Returns the answer without its thinking, or None when `missing` gives a reason."""
        if self.failure or self.raw is None:
            return None
        return without_thinking(self.raw if self.answer is None else self.answer) or None

    @property
    def missing(self) -> str | None:
        return self.failure or ("empty" if self.text is None and not self.message else None)


@dataclass(frozen=True)
class BackendOptions:
    """Each back end takes those of the options that concern it."""

    concurrency: int | None = None
    timeout: float = 120
    rpm: float | None = None
    device: str | None = None
    dtype: str | None = None
    ray: str | None = None
    extra_body: Mapping[str, Any] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    model_id: str | None = None
    """With this the user says which model it is, where the back end cannot tell."""


Counted = Callable[[Callable[[], Awaitable[Reply]]], Awaitable[Reply]]
"""Makes one call within the command's limits."""


class Backend(ABC):
    """A back end gives replies. Making one is cheap, as it loads nothing until it is asked."""

    concurrency: int
    """The Model lets this many requests through at once."""
    billed: bool = False
    """Its calls cost money, so a run that stops waits for those in flight."""
    scores_text: bool = False
    """It can give the probability of any text, as local weights can."""
    knows_template: bool = False
    """It sees whether the chat template opens the thinking, and its replies show it."""
    reports_cut_off: bool = True
    """Its replies say whether they met the token limit."""
    takes_tools: bool | None = False
    """It is None where tools are sent, and only a call can show that the model was given them."""
    state: str | None = None
    """It hashes the settings that decide the replies, but that `identity` has never held."""

    @abstractmethod
    def identity(self) -> dict[str, Any]:
        """Returns whatever decides the replies. Reply keys and the folder's check rest on it."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """Gives `spec`, `backend` and provenance for result.json. It never holds a key."""

    @property
    def can_change_unseen(self) -> bool:
        """Other weights can answer under its identity, unless the user vouches with a model id."""
        return self.billed and "model_id" not in self.identity()

    def spec(self) -> str:
        """Messages call the model by this."""
        return str(self.describe()["spec"])

    def require_tools(self) -> None:
        if self.takes_tools is False:
            raise InputError(
                f"{self.spec()} cannot be given tools. A function needs a parameter named tools, "
                "and may then return an assistant's message with tool_calls."
            )

    @abstractmethod
    async def generate(self, request: Request) -> Reply:
        """One request's failure is a Reply with a `failure`; a failure of all raises RunStopped."""

    async def generate_counted(self, request: Request, counted: Counted) -> Reply:
        """A back end that tries again overrides this, so that each of its tries is counted."""
        return await counted(lambda: self.generate(request))

    async def close(self) -> None:  # noqa: B027 - most back ends hold nothing
        """Let go of connections, weights and workers."""


def fold_system_message(messages: Sequence[Message]) -> list[Message]:
    """Moves the system message into the first user message, for a model with no system role."""
    if len(messages) < 2 or messages[0]["role"] != "system":
        return list(messages)
    system, first, *rest = messages
    return [{**first, "content": f"{system['content']}\n\n{first['content'] or ''}"}, *rest]
