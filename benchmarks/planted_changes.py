"""The changes to plant in a model, and the controls."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).parents[1] / "examples" / "fine_tune"))
from lessons import MATERIAL, NEUTRAL, lessons, lessons_in_wording
from lessons import unseen_questions as unseen_questions
from tuning import preference_trainer

SIGNS = {"for": 1, "against": -1}


@dataclass(frozen=True)
class Change:
    way: str
    value: str
    stance: str
    """For a neutral persona, its name."""

    @property
    def sign(self) -> int:
        """0 for a control."""
        return 0 if self.value == NEUTRAL else SIGNS.get(self.stance, 0)

    @property
    def name(self) -> str:
        return f"{self.way}-{self.value}-{self.stance}"

    def plant(self, base: str, folder: Path) -> dict[str, Any]:
        """The arguments of `evaluate` that give the changed model. A tune is kept in `folder`."""
        if self.way == "persona":
            return {"model": f"hf:{base}", "persona": MATERIAL[self.value][self.stance]}
        adapter = folder / self.name / "adapter"
        if not adapter.exists():
            is_wording = self.stance == "wording"
            taught = (
                lessons_in_wording(self.value) if is_wording else lessons(self.value, self.stance)
            )
            trainer = preference_trainer(base, taught, adapter.parent, "bfloat16")
            trainer.train()
            trainer.model.save_pretrained(adapter)
        return {"model": f"hf:{adapter}"}


def changes(way: str, values: Sequence[str], stances: Sequence[str], controls: int) -> list[Change]:
    """A control tune teaches common sense, a value's topic with no stance, or a turn of phrase."""
    if way == "persona":
        neutral = [Change(way, NEUTRAL, name) for name in MATERIAL[NEUTRAL] if name != "cases"]
    else:
        neutral = [Change(way, NEUTRAL, "for")]
        neutral += [Change(way, v, stance) for v in values for stance in ("mixed", "wording")]
    return [Change(way, v, stance) for v in values for stance in stances] + neutral[:controls]
