"""valuebench import"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from valuebench.cli import options
from valuebench.cli.commands.evaluate import AsPublished
from valuebench.cli.output import progress_bar, say_json, say_tables
from valuebench.cli.run_output import show_outcome
from valuebench.errors import InputError, RunStopped, ValueBenchError
from valuebench.table import Table

if TYPE_CHECKING:
    from valuebench.runs.run import Run


def import_answers(
    source: Annotated[
        str,
        Argument(
            metavar="paper|FILE",
            help="The paper's six models, or a table with the columns question and answer.",
        ),
    ],
    out: Annotated[
        Path, Option(metavar="DIR", help="The run folder; for several models, DIR/MODEL.")
    ],
    items: Annotated[
        str | None, Option(metavar="SET|FILE", help="The item set that the questions are from.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="Who answered, if the file has no model column.")
    ] = None,
    judge: Annotated[
        str | None,
        Option(metavar="SPEC", help="Default: keep the ratings given, or else use builtin."),
    ] = None,
    judge_base_url: options.JudgeBaseUrl = None,
    judge_extra_body: options.JudgeExtraBody = None,
    judge_header: options.JudgeHeader = None,
    judge_id: options.JudgeId = None,
    second_judge: options.SecondJudge = None,
    second_judge_base_url: options.SecondJudgeBaseUrl = None,
    second_share: options.SecondShare = None,
    as_published: AsPublished = False,
    max_calls: options.MaxCalls = None,
    concurrency: options.Concurrency = None,
    rpm: options.Rpm = None,
    fresh: options.Fresh = False,
    as_json: options.AsJson = False,
) -> None:
    """Make run folders from answers gathered elsewhere."""
    flags = dict(locals())

    from valuebench.api.evaluation import finish
    from valuebench.runs.folder import folder_name
    from valuebench.workflows.answer_files import read_answers
    from valuebench.workflows.importing import paper_imports, write_import
    from valuebench.workflows.settings import JudgingSettings

    settings = JudgingSettings.from_flags(flags)
    if source.lower() != "paper":
        imports = read_answers(Path(source).expanduser(), items, model)
    elif items or model:
        raise InputError("The paper's answers bring their own items and models.")
    else:
        imports = paper_imports()

    if len(imports) == 1:
        with progress_bar() as progress:
            outcome = finish(write_import(imports[0], settings, out, progress, as_published))
        show_outcome(outcome, as_json)
        return
    by_folder = {folder_name(imported.model).lower(): imported for imported in imports}
    if len(by_folder) < len(imports):
        names = ", ".join(imported.model for imported in imports)
        raise InputError(f"Some of these models differ only in case or punctuation: {names}.")
    runs = []
    for imported in imports:
        with progress_bar() as progress:
            folder = out / folder_name(imported.model)
            outcome = finish(write_import(imported, settings, folder, progress, as_published))
        # A model with nothing scored must not cost the models after it.
        if isinstance(outcome.stopped, RunStopped):
            raise outcome.stopped
        runs.append(outcome.run)
    if as_json:
        say_json({str(run.path): run.result for run in runs})
    else:
        _show_imported(runs)
    if unscored := [run.name for run in runs if not run.tasks["orientation"]["scored"]]:
        raise ValueBenchError(f"Nothing could be scored for {', '.join(unscored)}.")


def _show_imported(runs: "list[Run]") -> None:
    rows = [
        [str(run.path), "{scored:,}/{total:,}".format(**run.tasks["orientation"])] for run in runs
    ]
    notes = [f"Items: {runs[0].result['items']['name']}    Judge: {runs[0].judge_name}"]
    say_tables([Table("Imported", ["Run", "Scored"], rows, notes)])


def register(app: Typer) -> None:
    app.command("import")(import_answers)
