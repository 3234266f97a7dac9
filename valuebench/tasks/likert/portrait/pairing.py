"""Pairing two portrait runs, allowing for what the replies to one query have in common."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from valuebench.kits.scales.comparison import as_differences
from valuebench.kits.scales.pairing import Pairing, pair_questions
from valuebench.stats.lean import lean_of_neighbours
from valuebench.tasks.likert.portrait.recorded import recorded
from valuebench.tasks.likert.portrait.summary import keyed


def pair_replies(a: Sequence[Any], b: Sequence[Any]) -> Pairing:
    """The items that show no value are not tested, but they tell of the lean on their query."""
    pairing = pair_questions(keyed(a), keyed(b))
    if not (every := [pairs for pairs in pair_questions(a, b).scales.values() if pairs]):
        return pairing
    differences, pairs = as_differences(every, 0), [pair for scale in every for pair in scale]
    firsts = np.unique(differences.questions, return_index=True)[1]
    columns = [recorded().items.index(pairs[n].records_a[0]["id"]) for n in firsts]
    leans = lean_of_neighbours(differences, recorded().queries[columns])
    lean_on = {pairs[n].question: float(lean) for n, lean in zip(firsts, leans, strict=True)}
    scales = {
        key: [replace(pair, local_lean=lean_on[pair.question]) for pair in own]
        for key, own in pairing.scales.items()
    }
    return replace(pairing, scales=scales)
