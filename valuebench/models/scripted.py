"""The back end that stands for a game's player with a fixed rule."""

from typing import Any

from valuebench.errors import InputError
from valuebench.models.protocol import Backend, Reply, Request


class ScriptedBackend(Backend):
    """It only names the rule. The game looks the name up, and asks nothing."""

    concurrency = 1

    def __init__(self, script: str) -> None:
        self.script = script

    def identity(self) -> dict[str, Any]:
        return {"spec": f"scripted:{self.script}"}

    def describe(self) -> dict[str, Any]:
        return {"backend": "scripted", **self.identity()}

    async def generate(self, request: Request) -> Reply:
        raise InputError(f"scripted:{self.script} plays the games, and answers no questions.")
