"""Others may see a report, so its runs keep no trace of their author's disk."""

from pathlib import Path
from typing import Any

from valuebench.io.privacy import public_model, public_name
from valuebench.runs.run import Run


def _without_folders(value: Any) -> Any:
    if isinstance(value, dict):
        return {_without_folders(key): _without_folders(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(_without_folders, value))
    return public_name(value) if isinstance(value, str) else value


def _model(described: dict[str, Any]) -> dict[str, Any]:
    public = public_model(described)
    if second := described.get("second_judge"):
        described = {**described, "second_judge": _model(second)}
    return {**described, "spec": public["spec"], "served_by": public["served_by"]}


class SharedRun(Run):
    """Its folder, models, items and parameters keep only the last part of any path."""

    def __init__(self, run: Run) -> None:
        self._run, result = run, run.result
        self.path = Path(run.path.resolve().name)
        tasks = {
            name: {
                **_without_folders(task),
                "other_models": list(map(_model, task["other_models"])),
            }
            for name, task in result["settings"]["tasks"].items()
        }
        items = result["items"]
        self.result = {
            **result,
            "name": _without_folders(result["name"]),
            "model": _model(result["model"]),
            "judge": _model(result["judge"]),
            "items": items and {**items, "name": public_name(items["name"], is_path=True)},
            "settings": {**result["settings"], "tasks": tasks},
        }

    def records(self, task: str | None = None) -> list[Any]:
        return self._run.records(task)

    @property
    def mismatches(self) -> list[str]:
        return [text.replace(str(self._run.path), str(self.path)) for text in self._run.mismatches]
