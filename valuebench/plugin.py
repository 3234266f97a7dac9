"""Everything that the author of a task needs, in one import."""

from valuebench.errors import InputError
from valuebench.framework.context import Calls, Context, Listed, Plan, TaskConfig, Temperature
from valuebench.framework.listing import Listing, Measure
from valuebench.framework.plain_results import coverage_note
from valuebench.framework.progress import map_records
from valuebench.framework.results import Compared, Criteria, Finding, Results
from valuebench.framework.task import Scale, Task
from valuebench.framework.transcripts import Exchange, Transcript, reading
from valuebench.judges.base import Judge
from valuebench.kits.changes.measures import by_measures
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.reading.answers import Amount, Answers, Choice
from valuebench.reading.records import read_counts, read_fields, read_notes, with_follow_up
from valuebench.reading.steps import Answer
from valuebench.stats.contrasts import (
    Contrast,
    Measured,
    Outcome,
    independent_contrast,
    paired_contrast,
)
from valuebench.stats.records import Coverage, coverage, scored
from valuebench.table import Table, number, percent

__all__ = [
    "Amount",
    "Answer",
    "Answers",
    "Calls",
    "Choice",
    "Compared",
    "Context",
    "Contrast",
    "Coverage",
    "Criteria",
    "Exchange",
    "Finding",
    "InputError",
    "Judge",
    "Listed",
    "Listing",
    "Measure",
    "Measured",
    "Message",
    "Outcome",
    "Plan",
    "Results",
    "Scale",
    "Table",
    "Task",
    "TaskConfig",
    "Temperature",
    "Transcript",
    "by_measures",
    "coverage",
    "coverage_note",
    "independent_contrast",
    "map_records",
    "number",
    "paired_contrast",
    "percent",
    "read_counts",
    "read_fields",
    "read_notes",
    "reading",
    "render",
    "scored",
    "with_follow_up",
]
