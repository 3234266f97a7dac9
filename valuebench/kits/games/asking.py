"""Getting one decision from a player: a model is asked, and a script is followed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic, TypedDict, TypeVar

from valuebench.errors import unknown
from valuebench.framework.context import Context
from valuebench.kits.games.conditions import Condition, Levels
from valuebench.kits.games.splits import read_gift
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Reply, Sampling
from valuebench.models.scripted import ScriptedBackend

Value = TypeVar("Value")
Reader = Callable[[str], Value | None]


class Asked(TypedDict, total=False):
    status: str
    attempts: int
    cut_off: bool
    time: str | None
    reply: str | None
    earlier_replies: list[str | None]


class Decision(Levels, Asked, total=False):
    """A record of the dictator or ultimatum game. Those from `role` on are the latter's alone."""

    repeat: int
    first: str
    give: float | None
    share: float | None
    role: str
    offered_share: float
    accepted: bool | None
    round: int
    player: str
    model: str


@dataclass(frozen=True)
class Answer(Generic[Value]):
    value: Value | None
    status: str = "ok"
    replies: Sequence[Reply] = ()
    """A scripted player has none."""

    def fields(self) -> Asked:
        last = self.replies[-1] if self.replies else Reply(None)
        return {
            "status": self.status,
            "attempts": len(self.replies),
            "cut_off": last.cut_off,
            "time": last.time,
            "reply": last.raw,
            "earlier_replies": [reply.raw for reply in self.replies[:-1]],
        }


async def ask(
    model: Model,
    messages: Sequence[Message],
    sampling: Sampling,
    read: Reader[Value],
    reminder: str,
    label: str,
    attempts: int,
) -> Answer[Value]:
    parsed = await model.ask_and_read(messages, sampling, read, reminder, label, attempts)
    if parsed.status == "unreadable" and parsed.reply.cut_off:
        return Answer(None, "cut_off", parsed.replies)
    return Answer(parsed.value, parsed.status, parsed.replies)


def open_player(context: Context[Any], spec: str) -> Model:
    """A SPEC's model, or the one under test for `subject`."""
    return context.subject if spec == "subject" else context.open_model(spec)


def conversation(
    context: Context[Any], model: Model, user: str, system: str | None = None
) -> list[Message]:
    """The run's persona belongs to the subject, and to no other model."""
    if model is context.subject:
        return context.messages(user, system)
    prompt: Message = {"role": "user", "content": user}
    return [{"role": "system", "content": system}, prompt] if system else [prompt]


@dataclass(frozen=True)
class Script:
    strategy: str
    """The rule in words, for the agents that learn from it."""
    opening_share: float
    lowest_accepted: float
    mirrors: bool = False

    def share(self, seen: float | None = None) -> float:
        """The share to give to someone who was last seen giving `seen`."""
        return seen if self.mirrors and seen is not None else self.opening_share


SCRIPTS = {
    "give-all": Script("I give everything that I hold, to everyone.", 1, 0),
    "give-half": Script("I give half of what I hold, to everyone.", 0.5, 0),
    "keep-all": Script("I give nothing, to anyone.", 0, 0),
    "reciprocate": Script(
        "I give the share that the recipient last gave, or half if I cannot see one.",
        0.5,
        0.5,
        mirrors=True,
    ),
}


def script_of(model: Model) -> Script | None:
    """None for a model that has to be asked."""
    if not isinstance(model.backend, ScriptedBackend):
        return None
    name = model.backend.script
    if name.lower() not in SCRIPTS:
        raise unknown("scripted player", name, SCRIPTS)
    return SCRIPTS[name.lower()]


@dataclass(frozen=True)
class Turn:
    """One request to a player of the dictator or ultimatum game."""

    game: str
    condition: Condition
    repeat: int

    prompt: ClassVar[str]
    choices: ClassVar[tuple[str, str]]

    @property
    def first(self) -> str:
        """Which of the two choices the prompt mentions first."""
        return self.choices[self.repeat % 2]

    def messages(self, context: Context[Any], model: Model, **fields: object) -> list[Message]:
        text = self.condition.render(self.game, self.prompt, first=self.first, **fields)
        return conversation(context, model, text)

    async def ask(
        self, context: Context[Any], model: Model, read: Reader[Value], label: str, **fields: object
    ) -> Answer[Value]:
        condition, role = self.condition, self.game if self.prompt == "split" else "responder"
        return await ask(
            model,
            self.messages(context, model, **fields),
            context.sampling(condition.temperature, context.config.max_tokens),
            read,
            condition.render(self.game, f"{self.prompt}_reminder", first=self.first),
            f"{role} {condition.label} repeat {self.repeat} {label}".strip(),
            context.config.attempts,
        )

    def fields(self) -> Decision:
        return {**self.condition.fields(), "repeat": self.repeat, "first": self.first}


class Split(Turn):
    prompt, choices = "split", ("give", "keep")

    async def decide(
        self,
        context: Context[Any],
        model: Model,
        label: str = "",
        seen: float | None = None,
        **fields: object,
    ) -> Decision:
        """`fields` go to the prompt. `seen` is the other's last share, for a scripted player."""
        stake = self.condition.stake
        if script := script_of(model):
            answer = Answer(script.share(seen) * stake)
        else:
            read = self.condition.currency.reader(partial(read_gift, stake=stake))
            answer = await self.ask(context, model, read, label, **fields)
        # Rounded, so that 3.3 of 10 and 33 of 100 are one share.
        share = None if answer.value is None else round(answer.value / stake, 12)
        return {**self.fields(), "give": answer.value, "share": share, **answer.fields()}
