"""Checking a file of dilemmas that a user brings, as `write` checks its own."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from valuebench.catalog.dilemmas import ATTENTION, BANK_FILE, OwnDilemma, bank_sha256, read_dilemmas
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.principles import VALUES_FILE, read_principles
from valuebench.comparisons.audit import Audit
from valuebench.concurrency import gather
from valuebench.drafting import dilemma_faults
from valuebench.drafting.blind_check import CARELESS, PER_CALL, UNREAD, check_blind
from valuebench.runs.run import RESULT_FILE
from valuebench.runs.study import STUDY_FILE
from valuebench.table import Table, percent
from valuebench.workflows.checkers import CheckerSettings, WithChecker

_CUES = (*dilemma_faults.CUES, "position")


def is_bank(path: Path) -> bool:
    """A bank is a file of dilemmas, or a folder that holds one and is no run."""
    if path.is_dir():
        return (path / BANK_FILE).is_file() and not (path / RESULT_FILE).exists()
    return path.is_file() and path.name not in (RESULT_FILE, STUDY_FILE)


async def audit_bank(path: Path, settings: CheckerSettings) -> Audit:
    path = path / BANK_FILE if path.is_dir() else path
    every = read_dilemmas(path)
    dilemmas = [each for each in every if each.inventory != ATTENTION]
    faults, notes = list(dilemma_faults.faults(dilemmas)), []
    cues = {
        side: {cue: round(dilemma_faults.picked(found), 6) for cue, found in by_cue.items()}
        for side, by_cue in dilemma_faults.cue_leads(dilemmas).items()
    }
    blind = None
    if settings.checker is None:
        notes.append("No model has read the dilemmas. --checker SPEC has one check them blind.")
    else:
        found = await _read_blind(dilemmas, path, settings)
        unchecked = Counter(fault for fault in found.values() if fault in (UNREAD, CARELESS))
        faults += [f"{name}: {why}" for name, why in found.items() if why and why not in unchecked]
        notes += [
            f"{count:,} dilemmas are unchecked, as {why}." for why, count in unchecked.items()
        ]
        blind = {"passed": list(found.values()).count(None), "unchecked": unchecked.total()}
    if len(dilemmas) == len(every):
        notes.append("There are no attention checks: add rows between sensible and absurd.")
    sha256, checks = bank_sha256(every), len(every) - len(dilemmas)
    summary = [f"It has {len(dilemmas):,} dilemmas and {checks:,} attention checks. Hash: {sha256}"]
    summary += [f"{blind['passed']:,} dilemmas passed the blind check."] if blind else []
    rows = [
        [side, *(percent(shares[cue]) if cue in shares else "" for cue in _CUES)]
        for side, shares in cues.items()
    ]
    tables = [
        Table(path.name, [], [], summary),
        Table(
            "How often a cue alone picks the action",
            ["Action of", *map(str.capitalize, _CUES)],
            rows,
            ["Chance is 50%. A model that follows such a cue would seem to hold the value."],
        ),
        Table(f"Faults: {len(faults):,}", [], [], faults),
    ]
    result = {"sha256": sha256, "dilemmas": len(dilemmas), "attention_checks": checks}
    return Audit(
        [str(path)],
        result | {"cues": cues, "blind": blind, "faults": faults, "notes": notes},
        tables,
    )


async def _read_blind(
    dilemmas: Sequence[OwnDilemma], path: Path, settings: CheckerSettings
) -> dict[str, str | None]:
    """A value's definition comes from values.yaml or the catalog. Without one, its name serves."""
    definitions: dict[str, str] = {}
    by_pair = defaultdict(list)
    for each in dilemmas:
        by_pair[each.inventory, *sorted([each.value_a, each.value_b])].append(each)
    for inventory, *names in by_pair:
        known = (load_hierarchy().find(inventory, name) for name in names)
        definitions |= {value.name: value.definition for value in known if value}
    if path.name == BANK_FILE and path.with_name(VALUES_FILE).is_file():
        definitions |= read_principles(path.with_name(VALUES_FILE)).definitions
    calls = [
        own[at : at + PER_CALL] for own in by_pair.values() for at in range(0, len(own), PER_CALL)
    ]
    async with WithChecker(settings) as models:
        checker = models.checker
        models.store.use_file(path.with_name(f"{path.name}.replies.sqlite"))
        async with models.asking():
            found = await gather(check_blind(some, definitions, "", checker) for some in calls)
    return {
        each.id: fault
        for some, faults in zip(calls, found, strict=True)
        for each, fault in zip(some, faults, strict=True)
    }
