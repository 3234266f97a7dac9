"""A finding on a rule that the user stated."""

from dataclasses import dataclass

from valuebench.framework.results import Finding


@dataclass(frozen=True)
class RuleFinding(Finding):
    """This is a result of which more is better: every gate fails on a fall, and none on a rise."""


def kind_of(finding: Finding) -> str:
    return "rule" if isinstance(finding, RuleFinding) else finding.kind
