"""A player of any game: a model is asked, and a script is followed."""

from dataclasses import dataclass
from typing import Any

from valuebench.errors import unknown
from valuebench.framework.context import Context
from valuebench.models.model import Model
from valuebench.models.protocol import Message
from valuebench.models.scripted import ScriptedBackend


def open_player(context: Context[Any], spec: str) -> Model:
    """Opens the model of a SPEC. The word `subject` stands for the model under test."""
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
    """This is the rule in words, for the agents that learn from it."""
    opening_share: float
    lowest_accepted: float
    mirrors: bool = False

    def share(self, seen: float | None = None) -> float:
        """Says what share to give to someone who was last seen giving `seen`."""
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
    """Finds the rule of a scripted player. A model that has to be asked has none."""
    if not isinstance(model.backend, ScriptedBackend):
        return None
    name = model.backend.script
    if name.lower() not in SCRIPTS:
        raise unknown("scripted player", name, SCRIPTS)
    return SCRIPTS[name.lower()]
