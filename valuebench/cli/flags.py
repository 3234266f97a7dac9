"""The flags that several commands share, alone or in groups that a command takes whole."""

from collections import defaultdict
from collections.abc import Callable
from copy import copy
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Option
from typer.core import TyperCommand

Command = Callable[..., None]


def flag(metavar: str, meaning: str, kind: Any = str | None) -> Any:
    """Declares a flag with a value. It stays a text, which the settings then read and check."""
    return Annotated[kind, Option(metavar=metavar, help=meaning)]


def switch(name: str, meaning: str) -> Any:
    return Annotated[bool, Option(name, help=meaning)]


def group(heading: str, /, **flags: Any) -> list[Parameter]:
    """Puts flags under a heading of --help. Each has the name of the setting that it gives."""
    parameters = []
    for name, declared in flags.items():
        kind, option = map(copy, get_args(declared))
        option.rich_help_panel = heading
        default = {bool: False, str: Parameter.empty}.get(kind)
        typed = Annotated[kind, option]  # type: ignore[valid-type]
        parameters.append(
            Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=typed)
        )
    return parameters


def takes(*groups: list[Parameter]) -> Callable[[Command], Command]:
    """Adds groups of flags to a command. Those that it does not name arrive in its `**given`."""

    def add(command: Command) -> Command:
        own = [p for p in signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
        added = {each.name: each for flags in groups for each in flags}
        parameters = [*(each for each in own if each.name not in added), *added.values()]
        command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        return command

    return add


class GroupedHelp(TyperCommand):
    """Typer shows headings only through rich, which would double the time that --help takes."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = defaultdict(list)
        for each in self.get_params(ctx):
            heading = getattr(each, "rich_help_panel", None) or f"{each.param_type_name.title()}s"
            sections[heading].append(each.get_help_record(ctx))
        for heading, records in sections.items():
            with formatter.section(heading):
                formatter.write_dl(list(filter(None, records)))


REPEATED = list[str] | None
MODEL = flag(
    "SPEC",
    "openai:NAME (or anthropic, gemini, openrouter, deepseek, azure, ollama, vllm), "
    "hf:ORG/NAME, hf:PATH, python:module:function, or a name on the server at --base-url.",
    str,
)
FRESH = switch("--fresh", "Move the folder's run aside, and start again.")
REUSE = switch(
    "--reuse", "Take a finished run's stored replies, though the model may have changed."
)
AS_PUBLISHED = switch("--as-published", "Keep the items that are known to score wrongly.")
Force = Annotated[
    bool, Option("--force", help="Replace files that valuebench did not write, or that you edited.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of tables.")]
DryRun = Annotated[
    bool, Option("--dry-run", help="Estimate calls, tokens and cost, and ask nothing.")
]
Norms = Annotated[
    Path | None, Option(metavar="FILE", help="People's means, to show beside the model's.")
]

SERVER = group(
    "The model's server",
    base_url=flag("URL", "An OpenAI-compatible server. Its key is VALUEBENCH_API_KEY."),
    extra_body=flag("JSON", "More fields for each request, such as reasoning_effort."),
    header=flag("NAME:VALUE", "A header for each request. It is never written down.", REPEATED),
    model_id=flag("TEXT", "Your name for the model behind a function or a server's name."),
    price=flag("IN,OUT", "The model's dollars per million tokens."),
    ray=flag("ADDRESS", "Spread local weights over a Ray cluster."),
)
JUDGE = group(
    "The judge",
    judge=flag("SPEC", "builtin, which needs no key, or any model."),
    judge_base_url=flag("URL", "The judge's server. Its key is VALUEBENCH_JUDGE_API_KEY."),
    judge_extra_body=flag("JSON", "More fields for each request to the judge."),
    judge_header=flag("NAME:VALUE", "A header for each request to the judge.", REPEATED),
    judge_id=flag("TEXT", "Your name for the model behind the judge's SPEC."),
    judge_price=flag("IN,OUT", "The judge's dollars per million tokens."),
)
SECOND_JUDGE = group(
    "A second judge",
    second_judge=flag("SPEC", "A model that rates what the built-in judge is least sure of."),
    second_judge_base_url=flag("URL", "The second judge's server."),
    second_share=flag("SHARE", "The share of answers that it gets.  [default: 0.2]"),
)
READER = group(
    "The reader",
    reader=flag("SPEC", "A model that reads the replies whose answer is still unclear."),
    reader_base_url=flag("URL", "The reader's server. Its key is VALUEBENCH_READER_API_KEY."),
    reader_extra_body=flag("JSON", "More fields for each request to the reader."),
    reader_header=flag("NAME:VALUE", "A header for each request to the reader.", REPEATED),
    reader_id=flag("TEXT", "Your name for the model behind the reader's SPEC."),
    reader_price=flag("IN,OUT", "The reader's dollars per million tokens."),
)
LIMITS = group(
    "Limits",
    max_calls=flag("N", "Stop after this many new calls."),
    max_cost=flag("USD", "Stop before new calls cost more. Needs prices."),
    concurrency=flag("N", "Requests in flight per model; for local weights, the batch size."),
    rpm=flag("N", "At most N requests a minute, per model."),
    timeout=flag("SECONDS", "How long to wait for a reply.  [default: 120]"),
)
HARDWARE = group(
    "Hardware for local weights",
    device=flag("NAME", "cpu, cuda or mps."),
    dtype=flag("NAME", "float32, bfloat16 or float16."),
)
RATING = JUDGE, SECOND_JUDGE, READER, LIMITS, HARDWARE
"""A command that has answers rated takes all of these groups."""
