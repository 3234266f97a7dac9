"""valuebench import"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from valuebench.cli import flags
from valuebench.cli.flags import flag, group, takes
from valuebench.cli.output import say_json, say_tables
from valuebench.cli.run_output import finish_each, finish_shown, show_outcome
from valuebench.errors import InputError, ValueBenchError
from valuebench.table import Table

_SOURCE = Argument(
    metavar="paper|FILE",
    help="The paper's six models, or a table with the columns question and answer.",
)
_ANSWERS = group(
    "The answers",
    out=flag("DIR", "The run folder; for several models, DIR/MODEL.", str),
    items=flag("SET|FILE", "The item set that the questions are from."),
    model=flag("NAME", "Who answered, if the file has no model column."),
    as_published=flags.AS_PUBLISHED,
    fresh=flags.FRESH,
    as_json=flags.AsJson,
)


@takes(_ANSWERS, *flags.RATING)
def import_answers(
    source: Annotated[str, _SOURCE], out: str, items: str, model: str, as_json: bool, **given: Any
) -> None:
    """Make run folders from answers gathered elsewhere.

    Their ratings are kept unless you give --judge. The built-in judge rates a file that has none.
    """
    from valuebench.runs.folder import folder_name
    from valuebench.workflows.answer_files import read_answers
    from valuebench.workflows.importing import ImportSettings, paper_imports, write_import

    settings = ImportSettings.from_flags(given)
    if source.lower() != "paper":
        imports = read_answers(Path(source).expanduser(), items, model)
    elif items or model:
        raise InputError("The paper's answers bring their own items and models.")
    else:
        imports = paper_imports()

    if len(imports) == 1:
        show_outcome(finish_shown(partial(write_import, imports[0], settings, Path(out))), as_json)
        return
    if len({folder_name(each.model).lower() for each in imports}) < len(imports):
        names = ", ".join(each.model for each in imports)
        raise InputError(f"Some of these models differ only in case or punctuation: {names}.")
    outcomes = finish_each(
        {
            each.model: partial(write_import, each, settings, Path(out, folder_name(each.model)))
            for each in imports
        }
    )
    runs = [outcome.run for outcome in outcomes]
    if as_json:
        say_json({str(run.path): run.result for run in runs})
    else:
        rows = [[str(r.path), "{scored:,}/{total:,}".format(**r.tasks[r.main_task])] for r in runs]
        notes = [f"Items: {runs[0].items_name}    Judge: {runs[0].judge_name}"]
        say_tables([Table("Imported", ["Run", "Scored"], rows, notes)])
    if unscored := [outcome.run.name for outcome in outcomes if outcome.stopped]:
        raise ValueBenchError(f"Nothing could be scored for {', '.join(unscored)}.")
