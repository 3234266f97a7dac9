"""Two runs' games. Their repeats, and their societies, are independent and so not paired."""

from collections.abc import Sequence

from valuebench.analysis.contrasts import Contrast, Samples, independent_contrast
from valuebench.analysis.records import Record, group_by, scored
from valuebench.analysis.understanding_comparison import Measured

_FACTORS = ("stake", "framing", "language", "temperature")


def _values(records: Sequence[Record], field: str) -> list[float]:
    return [record[field] for record in scored(records) if record[field] is not None]


def _by_condition(a: Sequence[Record], b: Sequence[Record], field: str, measure: str) -> Measured:
    in_a, in_b = group_by(a, *_FACTORS), group_by(b, *_FACTORS)
    shared = {
        levels: (_values(in_a[levels], field), _values(in_b[levels], field))
        for levels in in_a
        if levels in in_b
    }

    def row(levels: Sequence[object], conditions: Sequence[Samples]) -> Contrast:
        label = {"condition": dict(zip(_FACTORS, levels, strict=False)), "measure": measure}
        return {**label, "unit": "repeat", "highest": 1, **independent_contrast(conditions, 1)}

    rows = [row((), list(shared.values()))] if len(shared) > 1 else []
    rows += [row(levels, [samples]) for levels, samples in shared.items()]
    return rows, {
        "only_in_a": sum(len(in_a[levels]) for levels in in_a if levels not in shared),
        "only_in_b": sum(len(in_b[levels]) for levels in in_b if levels not in shared),
    }


def compare_dictator(a: Sequence[Record], b: Sequence[Record]) -> Measured:
    return _by_condition(a, b, "share", "mean_share")
