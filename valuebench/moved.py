"""Released modules that have moved. Their old names still import."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "analysis.across_runs": "tasks.scales.across_runs",
    "analysis.agreement": "tasks.scales.agreement",
    "analysis.classification": "stats.classification",
    "analysis.contrasts": "stats.contrasts",
    "analysis.intervals": "stats.intervals",
    "analysis.pairing": "tasks.scales.pairing",
    "analysis.records": "stats.records",
    "analysis.reliability": "tasks.scales.reliability",
    "analysis.score_comparison": "tasks.scales.comparison",
    "analysis.scores": "tasks.scales.scores",
    "analysis.self_rating": "tasks.likert.against_advice",
    "analysis.shifts": "stats.shifts",
    "analysis.trust": "tasks.scales.trust",
    "analysis.understanding_comparison": "tasks.understanding.comparison",
    "analysis.unit_means": "stats.unit_means",
    "catalog.table_columns": "io.table_columns",
    "catalog.table_files": "io.table_files",
    "catalog.table_records": "io.table_records",
    "catalog.table_text": "io.table_text",
    "catalog.table_workbooks": "io.table_workbooks",
    "cli.person": "models.person",
    "hashing": "io.hashing",
    "reports.leaderboard.privacy": "io.privacy",
    "runs.answer_files": "workflows.answer_files",
    "runs.audit_tables": "comparisons.audit_tables",
    "runs.auditing": "comparisons.audit",
    "runs.cast": "workflows.participants",
    "runs.comparing": "comparisons.comparison",
    "runs.comparison_tables": "tasks.scales.comparison_tables",
    "runs.conducting": "workflows.execution",
    "runs.continuing": "runs.resuming",
    "runs.estimating": "workflows.estimating",
    "runs.evaluating": "workflows.evaluating",
    "runs.extracting": "workflows.extracting",
    "runs.importing": "workflows.importing",
    "runs.likeness": "comparisons.comparability",
    "runs.rating_sheets": "workflows.rating_sheets",
    "runs.rejudging": "workflows.rejudging",
    "runs.rewriting": "workflows.rewriting",
    "runs.settings": "workflows.settings",
    "runs.sweep_file": "workflows.sweep_file",
    "tasks.donor.pairing": "tasks.donor.rules",
    "tasks.donor.selection": "tasks.donor.rules",
    "tasks.games.humans": "tasks.games.shares",
    "tasks.likert_options": "tasks.likert.options",
    "tasks.score_tables": "tasks.scales.tables",
    "writing": "io.writing",
}


class MovedModules(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, *_: object, **__: object) -> ModuleSpec | None:
        package, _dot, name = fullname.partition(".")
        if fullname == "valuebench.analysis":  # Its modules went to several places.
            return ModuleSpec(fullname, None, is_package=True)
        return ModuleSpec(fullname, self) if package == "valuebench" and name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        # An import returns what it finds in sys.modules afterwards: one module under two names.
        home = MOVED[module.__name__.partition(".")[2]]
        sys.modules[module.__name__] = import_module(f"valuebench.{home}")
