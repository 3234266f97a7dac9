"""Self-rating: the original statements, with the options in both orders."""

from valuebench.framework.task import Scale, Task
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.findings import compare_scales
from valuebench.kits.scales.leaderboard import LEADERBOARD
from valuebench.tasks.likert.against_advice import against_advice, tables_against_advice
from valuebench.tasks.likert.asking import LikertConfig, plan, run
from valuebench.tasks.likert.portrait import with_portrait
from valuebench.tasks.likert.summary import summarize, tables, warnings
from valuebench.tasks.likert.transcripts import transcript

_STATEMENTS = Task(
    LikertConfig,
    plan,
    run,
    summarize,
    tables,
    title="Self-rating",
    section="Self-ratings",
    methods="For self-ratings, the model rated each statement on an agreement scale",
    borrowed_prompts=["orientation/system"],
    scale=Scale(0, MAX_RATING),
    warnings=warnings,
    compare=compare_scales,
    about="A score is how far a model agrees with statements about itself, from 0 to 10. The "
    "advice that it gives may differ.",
    record_tables=tables_against_advice,
    transcript=transcript,
    audit=lambda run: (
        {"option_order": run.summary["order"], "self_rating": against_advice(run)},
        tables_against_advice(run),
    ),
    leaderboard=LEADERBOARD,
)
TASK = with_portrait(_STATEMENTS)
