"""Players with a fixed rule, for all three games."""

from dataclasses import dataclass

from valuebench.errors import unknown
from valuebench.models.model import Model
from valuebench.models.scripted import ScriptedBackend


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

    def accepts(self, offered_share: float) -> bool:
        return offered_share >= self.lowest_accepted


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
