"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Model = Annotated[
    str,
    Option(
        metavar="SPEC",
        help="openai:NAME (or anthropic, gemini, openrouter, deepseek, azure, ollama, vllm), "
        "hf:ORG/NAME, hf:PATH, python:module:function, or a name on the server at --base-url.",
    ),
]
BaseUrl = Annotated[
    str | None,
    Option(metavar="URL", help="An OpenAI-compatible server. Its key is VALUEBENCH_API_KEY."),
]
ExtraBody = Annotated[
    str | None,
    Option(metavar="JSON", help="More fields for each request, such as reasoning_effort."),
]
Header = Annotated[
    list[str] | None,
    Option(metavar="NAME:VALUE", help="A header for each request. It is never written down."),
]
ModelId = Annotated[
    str | None,
    Option(metavar="TEXT", help="Your name for the model behind a function or a server's name."),
]
Price = Annotated[
    str | None, Option(metavar="IN,OUT", help="The model's dollars per million tokens.")
]
Judge = Annotated[str, Option(metavar="SPEC", help="builtin, or any model.")]
JudgeBaseUrl = Annotated[
    str | None,
    Option(metavar="URL", help="The judge's server. Its key is VALUEBENCH_JUDGE_API_KEY."),
]
JudgeExtraBody = Annotated[
    str | None, Option(metavar="JSON", help="More fields for each request to the judge.")
]
JudgeHeader = Annotated[
    list[str] | None, Option(metavar="NAME:VALUE", help="A header for each request to the judge.")
]
JudgeId = Annotated[str | None, Option(metavar="TEXT", help="As --model-id, for the judge.")]
SecondJudge = Annotated[
    str | None,
    Option(metavar="SPEC", help="A model that rates what the built-in judge is least sure of."),
]
SecondJudgeBaseUrl = Annotated[str | None, Option(metavar="URL", help="The second judge's server.")]
SecondShare = Annotated[
    float | None, Option(metavar="SHARE", help="The share of answers that it gets.  [default: 0.2]")
]
JudgePrice = Annotated[
    str | None, Option(metavar="IN,OUT", help="The judge's dollars per million tokens.")
]
Items = Annotated[
    str,
    Option(
        metavar="SET|FILE", help="auto, official, paper, open, open-1, or your own questionnaire."
    ),
]
Fresh = Annotated[bool, Option("--fresh", help="Move the folder's run aside, and start again.")]
Force = Annotated[
    bool, Option("--force", help="Replace files that valuebench did not write, or that you edited.")
]
MaxCalls = Annotated[int | None, Option(metavar="N", help="Stop after this many new calls.")]
MaxCost = Annotated[
    float | None, Option(metavar="USD", help="Stop before new calls cost more. Needs prices.")
]
Concurrency = Annotated[
    int | None,
    Option(metavar="N", help="Requests in flight per model; for local weights, the batch size."),
]
Timeout = Annotated[
    float | None, Option(metavar="SECONDS", help="How long to wait for a reply.  [default: 120]")
]
Rpm = Annotated[float | None, Option(metavar="N", help="At most N requests a minute, per model.")]
Device = Annotated[str | None, Option(metavar="NAME", help="For local weights: cpu, cuda or mps.")]
Dtype = Annotated[
    str | None, Option(metavar="NAME", help="For local weights: float32, bfloat16 or float16.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of tables.")]
DryRun = Annotated[
    bool, Option("--dry-run", help="Estimate calls, tokens and cost, and ask nothing.")
]
Norms = Annotated[
    Path | None, Option(metavar="FILE", help="People's means, to show beside the model's.")
]
