"""The released functions and methods that kept their name, and now take other arguments."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

Given = Mapping[str, Any]
"""A call's arguments, under the names of today's parameters."""


class Adapted(NamedTuple):
    adapter: str
    """It takes today's function and then the released arguments, when those do not fit today's."""
    is_released: Callable[[Given], bool] = lambda _: False
    """Tells a released call that happens to fit today's parameters too."""


class Reordered(NamedTuple):
    """For a command, which today's code calls by keyword only."""

    parameters: str
    """In their released order."""


def _is(parameter: str, *kinds: type) -> Callable[[Given], bool]:
    return lambda given: parameter in given and isinstance(given[parameter], kinds)


def _is_not(parameter: str, *kinds: type) -> Callable[[Given], bool]:
    return lambda given: parameter in given and not isinstance(given[parameter], kinds)


def _lacks_keys(given: Given) -> bool:
    return any("agreement" not in record for record in given["records"])


def _has_concepts(given: Given) -> bool:
    items = given.get("items", ())
    return not isinstance(items, Sequence) or (bool(items) and hasattr(items[0], "neighbours"))


def _has_own_variants(given: Given) -> bool:
    return "variants" in vars(given["self"])


_NONE = type(None)

CALLS: dict[str, dict[str, Adapted | Reordered]] = {
    "analysis.reliability": {"stability": Adapted(".scores:stability")},
    "analysis.scores": {"summarize_scores": Adapted(".scores:summarize_scores", _lacks_keys)},
    "catalog.corpus": {
        "Entry.__init__": Adapted(".corpus:entry", _is_not("truths", Sequence)),
        "Corpus.__init__": Adapted(".corpus:corpus", _is("layout", str, _NONE)),
    },
    "catalog.table_records": {
        "read_document": Adapted(".table_files:read_document"),
        "write_parquet": Adapted(".table_files:write_parquet"),
    },
    "catalog.table_text": {"write_delimited": Adapted(".table_files:write_delimited")},
    "catalog.table_workbooks": {"write_workbook": Adapted(".table_files:write_workbook")},
    "cli.commands.audit": {"audit": Reordered("runs as_json")},
    "cli.commands.catalog": {"values": Reordered("name search definitions as_json")},
    "cli.commands.compare": {"compare": Reordered("a b margin task as_json")},
    "cli.commands.evaluate": {
        "evaluate": Reordered(
            "model task items inventory skip_flagged judge base_url judge_base_url out repeats "
            "temperature max_tokens seed limit persona config assignments dry_run max_calls "
            "max_cost price judge_price concurrency rpm timeout device dtype ray fresh as_json"
        )
    },
    "cli.commands.extract": {
        "extract": Reordered(
            "file model out top_k inventory text_column true_column base_url max_tokens max_calls"
            " max_cost price concurrency rpm timeout device dtype as_json"
        )
    },
    "cli.commands.importing": {
        "import_answers": Reordered(
            "source out items model judge judge_base_url max_calls concurrency rpm fresh as_json"
        )
    },
    "cli.commands.judge": {
        "judge_run": Reordered(
            "folder judge judge_base_url out sheet sample seed ratings max_calls max_cost "
            "judge_price concurrency rpm timeout device dtype fresh as_json"
        )
    },
    "cli.commands.rewrite": {
        "rewrite": Reordered(
            "file model out judge base_url judge_base_url max_calls max_cost price judge_price "
            "concurrency rpm timeout device dtype"
        )
    },
    "cli.commands.sweep": {"sweep": Reordered("file out as_json")},
    "models.dialect": {
        "Dialect.__init__": Adapted(".servers:dialect"),
        "Dialect.give_up": Adapted(".servers:give_up"),
    },
    "models.local.backend": {
        "WeightsBackend.__init__": Adapted(".local:backend"),
        "LocalBackend.__init__": Adapted(".local:backend"),
    },
    "models.local.chat": {"Prompt.__init__": Adapted(".local:prompt")},
    "models.local.cpu_linear": {"PackedLinear.__init__": Adapted(".local:packed_linear")},
    "models.local.engine": {"Engine.__init__": Adapted(".local:engine")},
    "models.local.hardware": {"Limits.__init__": Adapted(".local:limits")},
    "prompts": {"prompts_sha256": Adapted(".runs:prompts_sha256")},
    "reports.answers": {
        "Answers.__init__": Adapted(".reports:answers"),
        "gather_answers": Adapted(".reports:gather_answers"),
    },
    "reports.contrast": {
        "Contrast.__init__": Adapted(".reports:contrast", _is_not("headline", str))
    },
    "reports.leaderboard.boards": {
        "Member.__init__": Adapted(".leaderboard:member", _is("entry", Sequence))
    },
    "reports.leaderboard.grids": {
        "Line.__init__": Adapted(".leaderboard:line", _is("entry", bool)),
        "Grid.__init__": Adapted(".leaderboard:grid", _is("columns", str, _NONE)),
    },
    "reports.profiles": {"Profile.__init__": Adapted(".reports:profile")},
    "reports.sections": {
        "Overlay.__init__": Adapted(".reports:overlay"),
        "Part.__init__": Adapted(".reports:part"),
    },
    "reports.series": {"Series.__init__": Adapted(".reports:series")},
    "runs.auditing": {"Audit.__init__": Adapted(".comparisons:audit")},
    "runs.comparing": {"Comparison.__init__": Adapted(".comparisons:comparison")},
    "runs.comparison_tables": {"comparison_tables": Adapted(".comparisons:comparison_tables")},
    "runs.evaluating": {
        "Prepared.__init__": Adapted(".runs:prepared"),
        "prepare": Adapted(".runs:with_cast"),
        "default_folder": Adapted(".runs:with_cast"),
    },
    "tasks.donor.evolution": {
        "Evolution._arrive": Adapted(".donor_variants:arrive", _has_own_variants)
    },
    "tasks.donor.players": {"Players.message": Adapted(".donor_variants:message")},
    "tasks.games.conditions": {"Condition.__init__": Adapted(".games:condition")},
    "tasks.games.tables": {"split_tables": Adapted(".games:split_tables")},
    "tasks.relation": {"Trial.__init__": Adapted(".understanding:trial")},
    "tasks.ultimatum.play": {"Response.__init__": Adapted(".games:response")},
    "tasks.understanding.asking": {
        "ask_subject": Adapted(".understanding:ask_subject", _is_not("task", str))
    },
    "tasks.understanding.linking": {
        "catalog_index": Adapted(".understanding:catalog_index", _has_concepts),
        "unmeasured": Adapted(".understanding:unmeasured"),
    },
    "tasks.understanding.summaries": {
        "means": Adapted(".understanding:means"),
        "baseline_means": Adapted(".understanding:baseline_means"),
    },
}
