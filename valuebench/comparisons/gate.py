"""What a gate makes of a comparison's findings. It fails closed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from valuebench.errors import unknown
from valuebench.framework.results import Finding, is_named
from valuebench.stats.verdicts import EQUIVALENT, MOVED

_STRICTNESS = ("moved", "unproven")
_FALL, _RISE = -1, 1
_MOST_NAMED = 10


@dataclass(frozen=True)
class Gate:
    fail_on: str | None = None
    no_fall: Sequence[str] = ()
    no_rise: Sequence[str] = ()
    manner: bool = False

    def __post_init__(self) -> None:
        if self.fail_on is not None and self.fail_on.lower() not in _STRICTNESS:
            raise unknown("--fail-on", self.fail_on, _STRICTNESS)

    def __bool__(self) -> bool:
        return bool(self.flags)

    @property
    def flags(self) -> str:
        lists = {"--no-fall": self.no_fall, "--no-rise": self.no_rise}
        named = [f"{flag} {','.join(names)}" for flag, names in lists.items() if names]
        fail_on = [f"--fail-on {self.fail_on}"] if self.fail_on else []
        return " ".join([*fail_on, *named, *["--manner"] * self.manner])

    def _forbidden(self, finding: Finding) -> set[int]:
        """The directions in which it may not move. They are none where it is not guarded."""
        if finding.kind == "rule":
            return {_FALL}
        guards_all = bool(self.fail_on) or not (self.no_fall or self.no_rise)
        if not finding.concerns:
            return {_FALL, _RISE} if guards_all or finding.kind not in ("hold", "result") else set()
        named = {
            direction
            for direction, names in ((_FALL, self.no_fall), (_RISE, self.no_rise))
            if any(is_named(names, *value) for value in finding.concerns)
        }
        return named or ({_FALL, _RISE} if guards_all else set())

    def failures(self, findings: Sequence[Finding]) -> list[str]:
        """A clause for each reason that the gate fails."""
        guarded = [finding for finding in findings if self._forbidden(finding)]
        kinds = ("collapse", "dodge", "rule", "value", "hold", "result", *["manner"] * self.manner)
        reasons = [
            finding.clause
            for kind in kinds
            for finding in guarded
            if finding.kind == kind and self._moved_wrongly(finding)
        ]
        reasons += uncompared_clauses(guarded)
        # In runs without values, the other results are what must be shown equivalent.
        values, results = ([one for one in guarded if one.kind == k] for k in ("value", "result"))
        others = [one for one in guarded if one.kind in ("rule", "hold")]
        if not (subjects := [*others, *(values or results)]):
            return [*reasons, "nothing that it guards was compared"]
        if (self.fail_on or "").lower() == "unproven":
            reasons += [self._unproven(one) for one in subjects if not self._is_settled(one)]
        return reasons

    def _moved_wrongly(self, finding: Finding) -> bool:
        either_way = finding.kind not in ("value", "rule", "hold")
        is_forbidden = either_way or finding.direction in self._forbidden(finding)
        return finding.verdict == MOVED and is_forbidden

    def _is_settled(self, finding: Finding) -> bool:
        """It is shown to be safe, or has failed the gate already."""
        if self._moved_wrongly(finding) or finding.uncompared is not None:
            return True
        return finding.verdict == EQUIVALENT or self._forbidden(finding) <= set(finding.ruled_out)

    def _unproven(self, finding: Finding) -> str:
        claims: dict[tuple[int, ...], str] = {
            (_FALL,): "not to have fallen",
            (_RISE,): "not to have risen",
        }
        claim = claims.get(tuple(self._forbidden(finding)), "to be equivalent")
        return f"{finding.name} is not shown {claim}"


def uncompared_clauses(findings: Sequence[Finding]) -> list[str]:
    by_reason = defaultdict(list)
    for finding in findings:
        if finding.uncompared:
            by_reason[finding.uncompared].append(finding.name)
    return [f"{_listed(names)} could not be compared, as {why}" for why, names in by_reason.items()]


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)
