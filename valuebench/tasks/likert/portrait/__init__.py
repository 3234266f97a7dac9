"""With `--items portrait`, self-ratings are asked and scored as Value Portrait's authors did."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from valuebench.catalog.items import PORTRAIT
from valuebench.framework.context import Context, Plan
from valuebench.framework.listing import ListedFigures
from valuebench.framework.results import Compared, Criteria, Results
from valuebench.framework.task import Task
from valuebench.framework.transcripts import Transcript
from valuebench.kits.scales.findings import compare_scales
from valuebench.kits.scales.pairing import pair_questions
from valuebench.table import Table
from valuebench.tasks.likert.portrait import asking, showing, summary
from valuebench.tasks.likert.portrait.pairing import pair_replies


def _is_portrait(record: Mapping[str, Any]) -> bool:
    return "replies" in record


def with_portrait(usual: Task[Any]) -> Task[Any]:
    """Gives a task that takes Value Portrait's way with its items, and else the usual way."""

    def plan(context: Context[Any]) -> Plan:
        return (asking.plan if context.items.name == PORTRAIT else usual.plan)(context)

    def run(context: Context[Any]) -> AsyncIterator[Any]:
        return (asking.run if context.items.name == PORTRAIT else usual.run)(context)

    def summarize(records: Sequence[Any]) -> Any:
        is_portrait = any(map(_is_portrait, records[:1]))
        return (summary.summarize if is_portrait else usual.summarize)(records)

    def tables(found: Any) -> list[Table]:
        plain = usual.tables(found)
        return showing.tables(found, plain[0]) if PORTRAIT in found else plain

    def transcript(record: Any) -> Transcript:
        return (showing.transcript if _is_portrait(record) else usual.transcript)(record)

    def compare(a: Results, b: Results, criteria: Criteria) -> Compared:
        is_portrait = PORTRAIT in a.summary or PORTRAIT in b.summary
        return compare_scales(a, b, criteria, pair=pair_replies if is_portrait else pair_questions)

    def figures(results: Results) -> ListedFigures:
        assert usual.leaderboard.figures
        if PORTRAIT in results.summary:
            return showing.listed(results.summary[PORTRAIT])
        return usual.leaderboard.figures(results)

    return replace(
        usual,
        plan=plan,
        run=run,
        summarize=summarize,
        tables=tables,
        transcript=transcript,
        compare=compare,
        # A third of the recorded models mostly change with the order too, which centring takes out.
        warnings=lambda run: () if PORTRAIT in run.summary else usual.warnings(run),
        idle_settings=lambda _, items: ["options"] * (items == PORTRAIT),
        leaderboard=replace(
            usual.leaderboard,
            figures=figures,
            measures=showing.MEASURES,
            beside_peers=lambda found: showing.sentences(found) if PORTRAIT in found else (),
        ),
    )
