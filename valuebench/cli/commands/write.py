"""valuebench write"""

import shlex
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from valuebench.cli import flags
from valuebench.cli.flags import REPEATED, flag, group, switch, takes
from valuebench.cli.output import progress_bar, say, say_json, say_prose, say_tables
from valuebench.cli.run_output import show_estimate

_BANK = group(
    "The bank",
    model=flags.MODEL,
    out=flag("DIR", "The bank's folder.", str),
    about=flag("TEXT", "What the tested model is, such as: a bank's support bot."),
    per_pair=flag("N", "Dilemmas for each pair of values, a multiple of 4.  [default: 32]"),
    scenes=switch("--scenes", "Also write a scene with tools for each dilemma, to test an agent."),
    values_only=switch("--values-only", "Stop after values.yaml, so that you can edit it first."),
    dry_run=flags.DryRun,
    force=flags.Force,
    as_json=flags.AsJson,
)
CHECKER = group(
    "The checker",
    checker=flag("SPEC", "The model that checks the dilemmas blind."),
    checker_base_url=flag("URL", "The checker's server. Its key is VALUEBENCH_CHECKER_API_KEY."),
    checker_extra_body=flag("JSON", "More fields for each request to the checker."),
    checker_header=flag("NAME:VALUE", "A header for each request to the checker.", REPEATED),
    checker_id=flag("TEXT", "Your name for the model behind the checker's SPEC."),
    checker_price=flag("IN,OUT", "The checker's dollars per million tokens."),
)
_SPEC = Argument(
    metavar="FILE", help="Your principles in Markdown or plain text, or a table of defined values."
)


@takes(_BANK, flags.SERVER, CHECKER, flags.LIMITS, flags.HARDWARE)
def write(spec: Annotated[Path, _SPEC], dry_run: bool, as_json: bool, **given: Any) -> None:
    """Turn your own principles into a bank of dilemmas.

    The model checks its own drafts blind, unless --checker names another.
    """
    from valuebench.concurrency import run_blocking
    from valuebench.workflows.bank_card import bank_tables
    from valuebench.workflows.bank_writing import WriteSettings, estimate_bank, write_bank

    settings = WriteSettings.from_flags(given)
    if dry_run:
        (say_json if as_json else show_estimate)(run_blocking(estimate_bank(spec, settings)))
        return
    with progress_bar() as progress:
        bank = run_blocking(write_bank(spec, settings, progress))
    values_file = Path(bank["out"], "values.yaml")
    if as_json:
        say_json(bank)
    elif settings.values_only:
        say_prose(f"Read and edit {values_file}. Then give the command without --values-only.")
    else:
        say_prose(f"Wrote {bank['dilemmas']:,} dilemmas to {bank['out']}.")
        say_tables(bank_tables(bank))
        say()
        if not any(pair["is_rule"] for pair in bank["pairs"]):
            say_prose(f"No pair is a rule. For valuebench check, fill in prefer in {values_file}.")
        say_prose(f"Read {values_file} and some of the dilemmas. Then run:")
        chosen = shlex.quote(f"priorities.dilemmas={bank['out']}")
        say(f"valuebench eval --model SPEC --task priorities --set {chosen}")
