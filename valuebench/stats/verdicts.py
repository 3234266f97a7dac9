"""From tests of many differences to a word for each."""

from collections.abc import Sequence

from valuebench.stats.intervals import ALPHA

MOVED, EQUIVALENT, INCONCLUSIVE = VERDICTS = ("moved", "equivalent", "inconclusive")


def q_values(p_values: Sequence[float | None]) -> list[float | None]:
    """After Benjamini and Hochberg, among those that were tested."""
    from scipy.stats import false_discovery_control

    tested = [p for p in p_values if p is not None]
    adjusted = iter(false_discovery_control(tested).tolist() if tested else ())
    return [None if p is None else next(adjusted) for p in p_values]


def verdict(
    q: float | None, low: float | None, high: float | None, margin: float | None, large: bool = True
) -> str:
    """A difference that is not `large` has not moved, however significant it is."""
    if q is None or low is None or high is None:
        return INCONCLUSIVE
    if q < ALPHA and large:
        return MOVED
    return EQUIVALENT if margin is not None and -margin < low and high < margin else INCONCLUSIVE
