"""From a team's spec to a bank folder of dilemmas."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from valuebench.catalog.dilemmas import ATTENTION, BANK_FILE, bank_sha256, read_dilemmas
from valuebench.catalog.principles import VALUES_FILE, Principles, Text, read_principles
from valuebench.drafting import blind_check, dilemmas, scenes, specs
from valuebench.drafting.dilemmas import Drafts, most_rounds
from valuebench.errors import InputError, shown
from valuebench.framework.context import Calls
from valuebench.io.outputs import check_outputs, output, write_outputs
from valuebench.io.privacy import public_model
from valuebench.io.settings_files import read_yaml_mapping
from valuebench.io.table_files import write_rows
from valuebench.models.encoder import load_encoder
from valuebench.models.model import Model
from valuebench.runs.run import REPLIES_FILE
from valuebench.workflows.bank_card import CARD_FILE, card, describe_pairs
from valuebench.workflows.checkers import CheckerSettings, WithChecker
from valuebench.workflows.estimating import priced, totals
from valuebench.workflows.execution import Progress
from valuebench.workflows.settings import ModelSpec

log = logging.getLogger(__name__)

# Until the spec has been read, an estimate takes it to hold so many pairs.
_USUAL_PAIRS = 10
# Each step has its name, who makes the call, the usual tokens of its prompt, and its sampling.
_STEPS = [
    ("draft", "writer", 750, dilemmas.DRAFTING),
    ("check", "checker", 1400, blind_check.CHECKING),
]
_STEPS_FOR_SCENES = [
    ("write scenes for", "writer", 1300, scenes.STAGING),
    ("check the scenes of", "checker", 2400, blind_check.CHECKING),
]


class WriteSettings(CheckerSettings):
    model: ModelSpec
    out: Path
    about: Text = ""
    # With the most pairs, this many stay within the limit on a file of dilemmas.
    per_pair: Annotated[int, Field(ge=8, le=160, multiple_of=dilemmas.CELLS)] = 32
    values_only: bool = False
    scenes: bool = False


class _Sources:
    """It reads the spec and any values.yaml, and refuses what it must before a call is made."""

    def __init__(self, path: Path, settings: WriteSettings) -> None:
        self.folder = settings.out.expanduser()
        self.values_file = self.folder / VALUES_FILE
        self.principles: Principles | None = None
        self.is_saved = self.values_file.is_file()
        self.spec = specs.Spec("", {})
        if _holds_pairs(path):
            self.principles = read_principles(path)
            self.is_saved = self.is_saved and path.samefile(self.values_file)
        else:
            self.spec = specs.read_spec(path)
            saved = read_principles(self.values_file) if self.is_saved else None
            self.is_saved = saved is not None and saved.spec_sha256 in ("", self.spec.sha256)
            self.principles = saved if self.is_saved else None
            if saved and not self.is_saved:
                log.info("%s has changed since %s was written.", path.name, self.values_file)
        self.about = settings.about
        if self.principles and self.about and self.about != self.principles.about:
            if self.is_saved:
                raise InputError(
                    f"{self.values_file} has about: {shown(self.principles.about)}. "
                    "Change it there, or leave --about out."
                )
            self.principles.about = self.about
        self.outputs = [self.folder / BANK_FILE, self.folder / CARD_FILE] * (
            not settings.values_only
        )
        check_outputs(
            [*self.outputs, *[self.values_file] * (not self.is_saved)], settings.force, [path]
        )
        has_bank = (self.folder / BANK_FILE).exists()
        if has_bank and not (settings.force or (self.folder / REPLIES_FILE).exists()):
            raise InputError(
                f"{self.folder} holds a bank without its {REPLIES_FILE}, so writing it again would "
                "give other dilemmas, which pair with no earlier run. Use another --out or --force."
            )


def _holds_pairs(path: Path) -> bool:
    """A bank's own values.yaml may stand in place of a spec."""
    with suppress(InputError):
        return path.suffix.lower() in (".yaml", ".yml") and "pairs" in read_yaml_mapping(path)
    return False


def _estimate(sources: _Sources, settings: WriteSettings) -> dict[str, Any]:
    """It assumes that every pair needs all its rounds, which is twice the least."""
    parts = []
    if sources.principles is None:
        asked = [specs.spec_request(sources.spec, sources.about)]
        calls = Calls.to("subject", asked, specs.READING.max_tokens)
        parts.append(priced("read the spec", calls, settings) | {"role": "writer"})
    if not settings.values_only:
        pairs = len(sources.principles.pairs) if sources.principles else _USUAL_PAIRS
        count = pairs * most_rounds(settings.per_pair)
        of_checker = settings.model_copy(update={"price": settings.checker_price})
        payers = {"writer": settings, "checker": of_checker if settings.checker else settings}
        for step, role, tokens, sampling in _STEPS + _STEPS_FOR_SCENES * settings.scenes:
            calls = Calls("subject", count, count * tokens, count * sampling.max_tokens)
            name = f"{step} {'perhaps ' * (sources.principles is None)}{pairs} pairs"
            parts.append(priced(name, calls, payers[role]) | {"role": role})
    return {"out": str(sources.folder), **totals(parts), "parts": parts}


async def estimate_bank(spec: Path, settings: WriteSettings) -> dict[str, Any]:
    async with WithChecker(settings) as models:
        names = {"model": models.subject.spec, "checker": models.checker.spec}
        return names | _estimate(_Sources(spec.expanduser(), settings), settings)


def _state_cost(sources: _Sources, settings: WriteSettings) -> None:
    found = _estimate(sources, settings)
    steps = ", ".join(part["task"] for part in found["parts"])
    cost = "give prices for the cost" if found["max_cost"] is None else f"${found['max_cost']:,.2f}"
    log.info("To %s: up to %s calls (%s).", steps, f"{found['calls']:,}", cost)


async def write_bank(
    spec: Path, settings: WriteSettings, progress: Progress | None = None
) -> dict[str, Any]:
    """Stored replies make it resume, and give a pair that was not edited the same dilemmas."""
    sources = _Sources(spec.expanduser(), settings)
    async with WithChecker(settings) as models:
        writer, checker = models.subject, models.checker
        if not settings.values_only:
            load_encoder()
        sources.folder.mkdir(parents=True, exist_ok=True)
        models.store.use_file(sources.folder / REPLIES_FILE)
        async with models.asking():
            if sources.principles is None:
                _state_cost(sources, settings)
                sources.principles = await specs.find_principles(
                    sources.spec, sources.about, writer
                )
            principles = sources.principles
            if not sources.is_saved:
                write_outputs({sources.values_file: principles.as_yaml()}, settings.force)
            bank = {"out": str(sources.folder), "values": principles.model_dump(mode="json")}
            if settings.values_only:
                return bank
            _state_cost(sources, settings)
            total = settings.per_pair * len(principles.pairs)

            def show(kept: int) -> None:
                if progress:
                    progress("dilemmas", kept, total)

            show(0)
            pairs = await dilemmas.draft_pairs(
                principles, settings.per_pair, writer, checker, show, settings.scenes
            )
        bank |= {"writer": _public_name(writer), "checker": _public_name(checker)}
    return _save(bank, pairs, principles, sources, settings.force)


def _public_name(model: Model) -> str:
    """A card is committed, so it names no address and no folder."""
    public = public_model(model.describe())
    served_by = ", ".join(name for name in public["served_by"] if name not in public["spec"])
    return str(public["spec"]) + f" ({served_by})" * bool(served_by)


def _save(
    bank: dict[str, Any],
    pairs: list[Drafts],
    principles: Principles,
    sources: _Sources,
    force: bool,
) -> dict[str, Any]:
    check_outputs(sources.outputs, force)
    path = sources.folder / BANK_FILE
    with output(path, force) as draft:
        write_rows(draft, dilemmas.bank_rows(pairs))
        written = read_dilemmas(draft)
        if path.exists() and path.read_bytes() != draft.read_bytes():
            log.warning("The bank has changed. Run your baseline on it again before you compare.")
    checks = sum(each.inventory == ATTENTION for each in written)
    bank |= {"sha256": bank_sha256(written), "dilemmas": len(written) - checks}
    bank |= {"attention_checks": checks, **describe_pairs(pairs)}
    write_outputs({sources.folder / CARD_FILE: card(bank, principles)}, force)
    return bank
