"""An entry under a name of the user's choosing must not tell what stands behind it."""

from collections.abc import Collection
from typing import Any

from valuebench.catalog.items import OPEN_1, PORTRAIT, PUBLISHED_SETS
from valuebench.catalog.official import PAPER_JUDGE
from valuebench.io.hashing import digest
from valuebench.io.privacy import HIDDEN
from valuebench.reports.leaderboard.schema import BoardEntry, EntrySettings

BUILT_IN_ITEMS = (*PUBLISHED_SETS, "open", OPEN_1, PORTRAIT)
# The parameters that name players. Any other text of more than one word is a hash already.
_PLAYERS = ("opponent", "invader", "society", "replacement")
_NO_MODEL_IDS = ("scripted:", "sha256:")


def _without_ids(value: Any, ids: Collection[str] | None) -> Any:
    """Where `ids` is None, any word but the tasks' own may be a model's id."""
    if isinstance(value, dict):
        return {_without_ids(key, ids): _without_ids(part, ids) for key, part in value.items()}
    if isinstance(value, list):
        return [_without_ids(part, ids) for part in value]
    if not isinstance(value, str) or value.startswith(_NO_MODEL_IDS):
        return value
    is_id = value not in ("subject", "survivors") if ids is None else value in ids
    return f"sha256:{digest(value)[:12]}" if is_id else value


def hidden_settings(settings: EntrySettings) -> EntrySettings:
    ids = {model.spec for model in settings.other_models}
    config = {
        key: _without_ids(value, None if key in _PLAYERS else ids)
        for key, value in settings.config.items()
    }
    hidden = {
        "config": config,
        "sent": [
            way | {"extra_body": HIDDEN} if "extra_body" in way else way for way in settings.sent
        ],
        "prompts": settings.prompts and f"hash {(settings.prompts_sha256 or '')[:6]}",
        "other_models": [model.hidden() for model in settings.other_models],
    }
    return settings.model_copy(update=hidden)


def hidden(entry: BoardEntry) -> BoardEntry:
    """Takes out the models' ids and the names of the user's files. Twice is the same as once."""
    judge, items = entry.judge, entry.items
    if judge:
        # The built-in judge is nobody's secret, but the second judge that served it may be.
        is_public = judge.spec in ("builtin", PAPER_JUDGE)
        judge = judge.model_copy(update={"served_by": []}) if is_public else judge.hidden()
    if items and items.name not in BUILT_IN_ITEMS:
        items = items.model_copy(update={"name": "own"})
    tasks = {
        name: result.model_copy(update={"settings": hidden_settings(result.settings)})
        for name, result in entry.tasks.items()
    }
    model = entry.model and entry.model.hidden()
    return entry.model_copy(update={"model": model, "judge": judge, "items": items, "tasks": tasks})
