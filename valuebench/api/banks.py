"""Writing a bank of dilemmas."""

from pathlib import Path
from typing import Any

from valuebench.concurrency import run_blocking
from valuebench.workflows.bank_writing import WriteSettings, estimate_bank, write_bank
from valuebench.workflows.settings import ModelSpec


def write(
    spec: str | Path,
    *,
    model: ModelSpec,
    out: str | Path,
    checker: ModelSpec | None = None,
    about: str | None = None,
    dry_run: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Has a model write a bank of dilemmas from the file `spec`, into the folder `out`.

    It returns what `valuebench write --json` prints: the values, the hash, what was kept and what
    was dropped, or with `dry_run` the estimate. `options` are that command's flags with
    underscores, such as `per_pair`, `scenes`, `values_only` and `max_cost`.

    Raises ValueBenchError if the models are too weak for a sound bank, and RunStopped when it
    cannot go on; calling again with the same `out` resumes it.
    """
    settings = WriteSettings.checked(model=model, out=out, checker=checker, about=about, **options)
    return run_blocking((estimate_bank if dry_run else write_bank)(Path(spec), settings))
